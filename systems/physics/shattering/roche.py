"""Which bodies can break, which are debris, and which lie inside the Roche limit of another.

The limit of a body of mass m and radius r, near a primary of mass M, is 2.44 r (M/m)^⅓. That equals
2.44 R (ρ_primary/ρ_body)^⅓, and needs no radius for the primary, which may be a black hole.
"""

from typing import NamedTuple

import numpy as np

from ....components import BlackHole, Bodies, LeastFragment, Pinned, Sensor, Ship
from ...core.world import World
from ..compiler import Floats, Ints, kernel
from ..contacts.lasting import Limits
from .law import FEWEST_TORN_PIECES

MUCH_HEAVIER = 20.0
"""A primary has at least this many times the mass of what it tears. Bodies that are more alike
pull each other out of shape, and then touch or part."""
HEAVIER_HOLE = 2.0  # a black hole has no surface in the way, so it need not be much heavier
HARD_CORE = 0.02  # of a radius
OVERSHOOT = 1.1
"""Debris may stick again once it is outside the limit. That is noticed at the next contact of any
bodies, and at the latest when it is this many times as far out."""

Rows = Ints | slice
_ALL = slice(None)


def is_ball(bodies: Bodies, rows: Rows = _ALL) -> np.ndarray:
    """Which are free balls of matter: no points, dust, ships, holes, sensors or pinned bodies."""
    special = bodies.has(Pinned)[rows] | bodies.has(Ship)[rows] | bodies.has(BlackHole)[rows]
    special |= bodies.has(Sensor)[rows]
    return (bodies.mass[rows] > 0) & (bodies.radius[rows] > 0) & ~special


def is_debris(bodies: Bodies, rows: Rows = _ALL) -> np.ndarray:
    """Which are fragments that are too light to break again."""
    return bodies.mass[rows] < FEWEST_TORN_PIECES * bodies.column(LeastFragment)[rows]


def can_break(bodies: Bodies, rows: Rows = _ALL) -> np.ndarray:
    return is_ball(bodies, rows) & ~is_debris(bodies, rows)


def room_for_fragments(world: World) -> int:
    """One place is kept free, since a small remnant is debris too."""
    return world.rules.max_fragments - 1 - int(np.count_nonzero(is_debris(world.bodies)))


def spans(world: World, rows: Ints) -> Floats:
    """The Roche limits of some balls, near a primary with a unit of mass."""
    bodies = world.bodies
    return world.rules.roche_factor * bodies.radius[rows] / np.cbrt(bodies.mass[rows])


def heaviest_victims(world: World) -> Floats:
    """For each body, the greatest mass that its tide can tear."""
    bodies, gravity = world.bodies, world.physics.gravity()
    pulls = bool(gravity and gravity.G) & ~is_debris(bodies)
    return pulls * bodies.mass / np.where(bodies.has(BlackHole), HEAVIER_HOLE, MUCH_HEAVIER)


def ring_primaries(world: World, rows: Ints) -> Ints:
    """For each of some fragments, a body inside whose limit it lies, or -1."""
    bodies, found = world.bodies, np.full(len(rows), -1)
    balls = is_ball(bodies, rows)
    if len(rows := rows[balls]):
        victims = heaviest_victims(world)
        primaries = np.flatnonzero(victims >= bodies.mass[rows].min())
        roots = np.cbrt(bodies.mass[primaries])
        found[balls] = _deepest(
            bodies.position, bodies.mass, victims, rows, spans(world, rows), primaries, roots
        )
    return found


def core_radii(world: World, rows: Ints) -> Floats:
    """Pieces of a ring slip past each other, and rebound only when their centres come very near.

    Each rebound starts the motion afresh, so there must be few. But without any, two centres would
    now and then all but meet, where gravity has no bound. Softening bounds it too.
    """
    cores = HARD_CORE * world.bodies.radius[rows]
    return np.where(cores > world.rules.softening, cores, 0.0)


class Rings(NamedTuple):
    """The debris that lies inside a Roche limit. It does not stick to other such debris."""

    rows: Ints
    cores: Floats
    """The radii at which the pieces rebound from each other; see `core_radii`."""
    limits: Limits
    """Each piece with its primary: they touch at the inner limit, and it has left at the outer."""


def find_rings(world: World) -> Rings | None:
    bodies = world.bodies
    rows = np.flatnonzero(is_debris(bodies))
    primaries = ring_primaries(world, rows)
    rows, primaries = rows[primaries >= 0], primaries[primaries >= 0]
    if not len(rows):
        return None
    pairs = np.column_stack([np.minimum(rows, primaries), np.maximum(rows, primaries)])
    order = np.argsort(pairs @ (len(bodies), 1))
    inner = bodies.radius[rows] + bodies.radius[primaries]
    outer = OVERSHOOT * spans(world, rows) * np.cbrt(bodies.mass[primaries])
    return Rings(rows, core_radii(world, rows), Limits(pairs[order], inner[order], outer[order]))


@kernel()
def _deepest(
    position: Floats,
    mass: Floats,
    victims: Floats,
    rows: Ints,
    span: Floats,
    primaries: Ints,
    roots: Floats,
) -> Ints:
    found = np.empty(len(rows), np.int64)
    for k in range(len(rows)):
        i, least, found[k] = rows[k], 1.0, -1
        for p in range(len(primaries)):
            j, distance2 = primaries[p], 0.0
            for axis in range(position.shape[1]):
                distance2 += (position[i, axis] - position[j, axis]) ** 2
            depth2 = distance2 / (span[k] * roots[p]) ** 2
            if depth2 < least and mass[i] <= victims[j]:
                least, found[k] = depth2, j
    return found
