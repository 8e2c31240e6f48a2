"""The pair sum for bodies that pass through each other: each pulls as a uniform sphere does.

Inside a radius R the pull is GM r / R³ (Newton's shell theorem), so it falls to 0 at the centre,
where that of a point mass has no bound. Outside, nothing changes.
"""

import math

import numpy as np

from ....components import Bodies
from ....components.layers import EVERYTHING, CollisionFilter, idle_sensors
from ..compiler import Floats, Ints, inner, kernel
from ..hooks import table_at
from ..table import ACCELERATION, AXES, GM, POSITION, VELOCITY
from .pairs import MIN_DISTANCE2

MAX_SOURCES = 64  # with more bodies that pull, the usual sum is so much quicker that it is kept
_RADIUS, _LAYER, _PASSES, _IDLE = range(4)  # the columns of a table of interiors


def table_of_interiors(bodies: Bodies, layers: CollisionFilter) -> Floats | None:
    """A row for each body; or None, unless something can pass through one of few that pull."""
    idle = idle_sensors(bodies)
    sources, others = np.flatnonzero(bodies.mass)[:, None], np.flatnonzero(~idle)
    if len(sources) > MAX_SOURCES:
        return None
    sized = bodies.radius[sources] + bodies.radius[others] > 0
    if not (~layers.meet(sources, others) & sized & (sources != others)).any():
        return None
    return np.column_stack([bodies.radius, layers.layer, layers.passes, idle]).astype(float)


@kernel(_nrt=False, deferred=True)
def sum_with_interiors(
    table: Floats, rows: Ints, at: int, sources: int, softening2: float, data: Floats, start: int
) -> tuple[float, float]:
    """As a timed `pairs.sum_pairs`. The table of interiors begins at `start` in `data`.

    It also returns the potential energy times G.
    """
    interiors, fastest, energy = table_at(data, start), 0.0, 0.0
    x, v, a = at + POSITION, at + VELOCITY, at + ACCELERATION
    for axis in range(AXES):
        for i in range(table.shape[1]):
            table[a + axis, i] = 0.0
    for i in range(sources):
        for j in range(i + 1, len(rows)):
            own, other = interiors[rows[i]], interiors[rows[j]]
            if other[_IDLE]:
                continue
            distance2, speed2 = softening2 + MIN_DISTANCE2, 0.0
            for axis in range(AXES):
                distance2 += (table[x + axis, j] - table[x + axis, i]) ** 2
                speed2 += (table[v + axis, j] - table[v + axis, i]) ** 2
            outer2 = max(distance2, _sphere(own, other, j < sources) ** 2)
            per_cube = 1 / (outer2 * math.sqrt(outer2))
            for axis in range(AXES):
                pull = (table[x + axis, j] - table[x + axis, i]) * per_cube
                table[a + axis, i] += table[GM, j] * pull
                table[a + axis, j] -= table[GM, i] * pull
            fastest = max(fastest, (table[GM, i] + table[GM, j]) * per_cube, speed2 / outer2)
            energy -= table[GM, i] * table[GM, j] * (1.5 * outer2 - 0.5 * distance2) * per_cube
    return fastest, energy


@inner(forceinline=True)
def _sphere(own: Floats, other: Floats, other_pulls: bool) -> float:
    """The radius over which a pair's mass is spread; 0 if the two cannot be inside each other."""
    passes = int(other[_PASSES])
    if int(own[_PASSES]) | passes != EVERYTHING and not int(own[_LAYER]) & passes:
        return 0.0
    # A point mass borrows the other's radius.
    return max(own[_RADIUS], other[_RADIUS]) if other_pulls or not own[_RADIUS] else own[_RADIUS]
