"""The kind and the seed of each body's face.

Both come from what a save keeps: the `Face`, the name or else the serial, the colour and the size.
"""

from functools import lru_cache
from zlib import crc32

import numpy as np

from ....components import Bodies, Face, Name, Rules, Ship, Star
from ....components.face import REAL, parse_face
from ....components.rules import means_si
from ...physics.compiler import Ints
from .recipes import KINDS

VARIANTS = 12
"""How many faces of a kind there are for bodies that give no seed. They share their maps."""
_UNDECIDED = -1
# In SI: the least mass of a natural body, the least radius of one that holds air, and of a giant.
_LEAST_MASS, _WORLD_RADIUS, _GIANT_RADIUS = 1e10, 2.7e6, 1.5e7
_ICY_DENSITY, _ICY_RADIUS = 2000.0, 2e5  # a smaller body may be light because it is rubble
_RUBBLE = 0.4  # in a level's own units, a nameless body this much smaller than a planet is a rock
# For each twelfth of the circle of hues, from red on, three kinds that suit it. The last is grey.
_BY_HUE = np.array([
    [KINDS[name] for name in names.split()]
    for names in (
        "lava lava desert", "giant giant desert", "giant desert desert", "ocean desert giant",
        "ocean ocean giant", "ocean ocean ice", "ocean ocean ice", "ocean ocean ice",
        "giant giant ice", "giant ice desert", "giant ice desert", "giant desert ice",
        "rock rock ice",
    )
])  # fmt: skip
_GREY = 0.2  # a colour with less saturation has no hue to speak of


def choose_faces(bodies: Bodies, rules: Rules, rows: Ints) -> tuple[Ints, Ints, Ints]:
    """For each row: its kind, the seed of its maps, and a number of its own for its pose."""
    kinds, seeds = np.full((2, len(rows)), _UNDECIDED)
    numbers = bodies.serial[rows] * 2654435761 % 2**32 >> 8
    named, given = bodies.has(Name)[rows], bodies.has(Face)[rows]
    if len(told := np.flatnonzero(named | given)):
        texts = (
            bodies.column(kind)[rows[told]].tolist() if has.any() else [""] * len(told)
            for kind, has in ((Name, named), (Face, given))
        )
        kinds[told], seeds[told], by_name = np.array(list(map(_read, *texts))).T
        numbers[named] = by_name[named[told]]
    # A ship or a star that is called Mars is no planet.
    craft, stars = _is_craft(bodies, rules, rows), bodies.has(Star)[rows]
    kinds[~given & (craft | (stars != (kinds == KINDS["sun"])))] = _UNDECIDED
    if (open_ := kinds == _UNDECIDED).any():
        fitting = _fitting_kinds(bodies, rules, rows, numbers)
        fitting = np.where(stars, KINDS["star"], np.where(craft, KINDS["plain"], fitting))
        kinds[open_] = fitting[open_]
    own_seeds = np.where(kinds >= KINDS[REAL[0]], 1, numbers % VARIANTS)
    return kinds, np.where(seeds == _UNDECIDED, own_seeds, seeds), numbers


@lru_cache(maxsize=4096)
def _read(name: str, face: str) -> tuple[int, int, int]:
    """The kind and the seed that a name and a `Face` give, if they do, and a hash of the name."""
    known = name.strip().lower().removeprefix("the ")
    kind, seed = parse_face(face) or (known if known in REAL else "", None)
    number = crc32(name.encode(errors="replace")) >> 8
    return KINDS.get(kind, _UNDECIDED), _UNDECIDED if seed is None else seed, number


def _is_craft(bodies: Bodies, rules: Rules, rows: Ints) -> np.ndarray:
    """Ships, satellites and probes. A massless body is one unless it is as large as a moon."""
    mass, radius = bodies.mass[rows], bodies.radius[rows]
    light = (mass < _LEAST_MASS) & (radius < _ICY_RADIUS) if means_si(rules.G) else mass == 0
    return light | (radius == 0) | bodies.has(Ship)[rows]


def _fitting_kinds(bodies: Bodies, rules: Rules, rows: Ints, numbers: Ints) -> Ints:
    red, green, blue = colors = bodies.color[rows].T
    hues = np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue) * (6 / np.pi)
    grey = colors.min(0) >= (1 - _GREY) * colors.max(0)
    kinds = _BY_HUE[np.where(grey, 12, hues.round().astype(int) % 12), numbers // VARIANTS % 3]
    radius = bodies.radius[rows]
    if not means_si(rules.G):
        if (nameless := ~bodies.has(Name)[rows]).any():
            largest = bodies.radius.max(where=~bodies.has(Star), initial=0)
            kinds[nameless & (radius < _RUBBLE * largest)] = KINDS["rock"]
        return kinds
    light = bodies.mass[rows] < _ICY_DENSITY * 4 / 3 * np.pi * radius**3
    small = np.where(light & (radius > _ICY_RADIUS), KINDS["ice"], KINDS["rock"])
    kinds[kinds == KINDS["giant"]] = KINDS["desert"]
    kinds = np.where(radius < _WORLD_RADIUS, small, kinds)
    return np.where(radius > _GIANT_RADIUS, KINDS["giant"], kinds)
