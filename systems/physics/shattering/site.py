"""The bodies that break, and what lies around them. It keeps the accounts of a break-up."""

import math
import zlib
from typing import Literal

import numpy as np

from ....components import Bodies, Color, Face, LeastFragment, Name, Sensor, Star, Trail
from ....components.axes import with_axes
from ....components.combining import combine_components, split_components
from ....components.face import parse_face
from ...core.world import World
from ...events import Merged, Shattered
from ..compiler import REORDER, Floats, Ints, kernel
from ..contacts.spins import set_spin, spin_of
from .pieces import MEAN_MASS, Pieces, fragment_masses, squeeze
from .roche import is_debris, room_for_fragments

Cause = Literal["impact", "graze", "tide", "blast"]
_HEAVIEST_FRAGMENT = 10  # in least fragments
_ICY = "ice", "europa", "ganymede", "callisto", "pluto"


def gravity_law(world: World) -> tuple[float, float]:
    """G and the softening. A world without a system of gravity has none."""
    gravity = world.physics.gravity()
    return (gravity.G, gravity.softening) if gravity else (0.0, 0.0)


def least_mass(world: World, rows: list[int]) -> float:
    """The mass of the lightest fragment that these bodies may give."""
    bodies = world.bodies
    own = world.rules.least_fragment * sum(map(bodies.mass.item, rows))
    return max(own, *map(bodies.column(LeastFragment).item, rows))


class Site:
    """One body, or a target and then a projectile. Each has a mass and a radius."""

    def __init__(self, world: World, rows: list[int]) -> None:
        bodies = world.bodies
        self.world, self.rows, self.axes = world, rows, bodies.axes
        self.G, self.softening = gravity_law(world)
        self.least = least_mass(world, rows)
        mass = bodies.mass[rows]
        self.mass = float(mass.sum())
        position, velocity = (with_axes(v[rows], 3) for v in (bodies.position, bodies.velocity))
        self.origin, self.drift = (
            v[0] + mass @ (v - v[0]) / self.mass for v in (position, velocity)
        )
        spins = np.array([spin_of(bodies, row) for row in rows])
        self.before = Pieces(
            mass, bodies.radius[rows], position - self.origin, velocity - self.drift, spins
        )
        # Only the first digits count. So a run that goes on from a save, whose steps round in
        # another way, gets the same fragments.
        digits = " ".join(f"{x:.4e}" for x in (*mass, *self.before.radius))
        self.random = np.random.default_rng(zlib.crc32(digits.encode()))

        radii = bodies.radius * ~bodies.has(Sensor)
        others = (bodies.mass > 0) | (radii > 0)
        others[rows] = False
        self._places = (with_axes(bodies.position[others], 3) - self.origin).T.copy()
        self._masses, self._radii = bodies.mass[others], radii[others]
        self._energy = self.before.kinetic() + self.potential(self.before)

    def fragments(self, total: float, fewest: int, share_of_room: float = 0.5) -> Floats | None:
        """The masses of the fragments; None if there is too little mass or room for `fewest`.

        A break-up takes only a share of the room that is left, so that the next one finds some.
        """
        room, possible = room_for_fragments(self.world), total / self.least
        if min(room, possible) < fewest:
            return None
        count = max(int(min(possible / MEAN_MASS, share_of_room * room)), fewest)
        return fragment_masses(total, count, self.least, self.random)

    def is_clear(self, position: Floats, radius: Floats) -> np.ndarray:
        """Which of these balls overlap no other body and no wall."""
        extent = np.abs(position).max(initial=0) + radius.max(initial=0)
        near = np.abs(self._places).max(0, initial=0) - self._radii < extent
        clear = _overlap_none(position, radius, self._places[:, near].copy(), self._radii[near])
        if self.world.rules.has_walls:
            reach = np.abs(position + self.origin)[:, : self.axes] + radius[:, None]
            clear &= (2 * reach < self.world.rules.box(self.axes)).all(1)
        return clear

    def potential(self, pieces: Pieces) -> float:
        """The energy of the pieces' pull on each other and on all other bodies."""
        if not self.G:
            return 0.0
        places = np.ascontiguousarray(np.hstack([self._places, pieces.position.T]))
        masses = np.concatenate([self._masses, pieces.mass])
        return self.G * _potential(places, masses, len(self._masses), self.softening**2)

    def surplus(self, pieces: Pieces) -> float:
        """The energy that these pieces would make, without that of any spin."""
        bound = pieces.binding(self.G) - self.before.binding(self.G)
        return pieces.kinetic() + self.potential(pieces) - self._energy - bound

    def pay_for(self, pieces: Pieces, credit: float = 0.0) -> None:
        """Squeeze the pieces if they would make more energy than the credit."""
        energies = pieces.binding(self.G), pieces.spin_energy(), self.surplus(pieces) - credit
        size, spin = squeeze(*energies, self.before.spin_energy())
        pieces.radius, pieces.spins = size * pieces.radius, spin * pieces.spins

    def commit(
        self, pieces: Pieces, parents: Ints, cause: Cause, severity: float, at: Floats
    ) -> None:
        """Turn the bodies into the pieces, and announce it.

        `parents` says for each fragment which of the bodies it comes from, as 0 or 1. If there is
        only one core, it absorbs what is left of the projectile.
        """
        world, bodies, rows = self.world, self.world.bodies, np.array(self.rows)
        serials, names = bodies.serial[rows], bodies.column(Name)[rows].tolist()
        kept, gone = rows[: pieces.cores], rows[pieces.cores :]
        speed = float(np.linalg.norm(np.diff(self.before.velocity, axis=0)))
        if len(gone):
            what = serials[:1], serials[1:], names[1:], bodies.position[gone], bodies.radius[gone]
            world.events.append(Merged(world.time, *what, np.array([speed])))
        world.lost += self._energy - pieces.kinetic() - self.potential(pieces)

        masses, new = pieces.mass[pieces.cores :], np.arange(len(parents)) + len(bodies)
        bodies.append(len(new))
        for index, row in enumerate(self.rows):
            own = parents == index
            _pass_on_looks(bodies, row, new[own])
            split_components(bodies, row, new[own], masses[own] / self.before.mass[index])
        if len(gone):
            left = np.maximum(self.before.mass - np.bincount(parents, masses, 2), 0)
            combine_components(bodies, kept, gone, left[:1], left[1:])

        written = np.concatenate([kept, new])
        bodies.mass[written], bodies.radius[written] = pieces.mass, pieces.radius
        bodies.position[written] = (self.origin + pieces.position)[:, : self.axes]
        bodies.velocity[written] = (self.drift + pieces.velocity)[:, : self.axes]
        if len(new):
            # Where room is short, fragments are heavy. They must count as debris all the same.
            least = np.maximum(pieces.mass / _HEAVIEST_FRAGMENT, self.least)
            least[: pieces.cores][pieces.mass[: pieces.cores] > 2 * masses.max()] = self.least
            bodies.put(LeastFragment, written, least)
            crumbs = kept[is_debris(bodies, kept)]
            if len(crumbs):  # what is left of a star no longer lights the scene
                bodies.put(Face, crumbs, bodies.column(Face)[new[0]])
                bodies.drop(Star, crumbs)
        for row, spin in zip(kept.tolist(), pieces.spins, strict=True):
            set_spin(bodies, row, spin)
        whole = serials, names, serials[: pieces.cores], bodies.serial[new]
        where, radius = (self.origin + at)[: self.axes], float(self.before.radius.max())
        world.events.append(Shattered(world.time, cause, *whole, where, radius, speed, severity))
        if len(gone):
            bodies.remove(gone)


def _pass_on_looks(bodies: Bodies, parent: int, fragments: Ints) -> None:
    """Fragments have their parent's colour, and no trails, which would hide the scene."""
    face, _ = parse_face(bodies.column(Face)[parent] or bodies.label(parent)) or ("", None)
    is_star = bodies.has(Star)[parent] or face in ("star", "sun")
    bodies.put(Face, fragments, "star" if is_star else "ice" if face in _ICY else "rock")
    bodies.put(Color, fragments, bodies.color[parent])
    bodies.put(Trail, fragments, 0)


@kernel(fastmath=REORDER)
def _potential(places: Floats, masses: Floats, first: int, softening2: float) -> float:
    """The potential energy over G of the pairs that have a member from column `first` on."""
    total, x, y, z = 0.0, places[0], places[1], places[2]
    for i in range(np.uint64(first), np.uint64(len(masses))):
        depth = 0.0
        for j in range(i):
            distance2 = (x[j] - x[i]) ** 2 + (y[j] - y[i]) ** 2 + (z[j] - z[i]) ** 2
            depth += masses[j] / math.sqrt(distance2 + softening2 + 1e-300)
        total -= masses[i] * depth
    return total


@kernel()
def _overlap_none(position: Floats, radius: Floats, places: Floats, radii: Floats) -> np.ndarray:
    clear = np.empty(len(radius), np.bool_)
    for i in range(len(radius)):
        clear[i] = True
        for j in range(len(radii)):
            distance2 = 0.0
            for axis in range(3):
                distance2 += (places[axis, j] - position[i, axis]) ** 2
            clear[i] &= distance2 > (radius[i] + radii[j]) ** 2
    return clear
