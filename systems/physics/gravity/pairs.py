"""Newtonian gravity with Plummer softening, summed over every pair of bodies."""

import math
from typing import Any

import numpy as np

from ..compiler import REORDER, Floats, inner, kernel
from ..table import ACCELERATION, AXES, GM, INDEX, POSITION, VELOCITY, X, Y
from ..vectors.lanes import LANES, larger, largest, load, spread, store, where_unequal

# Below this squared distance the inverse cube would overflow. It is added to every squared
# distance, so that two points on one spot pull with 0 and not with NaN.
MIN_DISTANCE2 = 1e-200
FEW_BODIES = 20  # up to this many, working out each pair twice is quicker than sharing the result
_VECTORISE = REORDER | {"nnan"}  # a running maximum is vectorised only if NaN is ruled out
_index = np.uint64  # an unsigned index spares the test for negatives, which stops vectorising
_NO_COLUMN = -1.0  # differs from every INDEX, but for the NaN of the padding


@inner(forceinline=True, fastmath={"contract"})
def _pair(table: Floats, at: int, i: int, other: tuple[Any, ...], softening2: float) -> Any:
    """The gap from body i to another, over the cube of their distance; and the pair's 1 / time².

    The pair's time is that of free fall or that of flying by, whichever is shorter. `other`
    holds x, y, vx, vy and GM, either of one body or of a vector of bodies.
    """
    x, y, vx, vy, gm = other
    dx, dy = x - table[at + POSITION + X, i], y - table[at + POSITION + Y, i]
    dvx, dvy = vx - table[at + VELOCITY + X, i], vy - table[at + VELOCITY + Y, i]
    distance2 = dx * dx + (dy * dy + softening2)
    per_square = 1.0 / distance2
    per_cube = (math.sqrt(distance2) * per_square) * per_square
    rate2 = larger((gm + table[GM, i]) * per_cube, (dvx * dvx + dvy * dvy) * per_square)
    return dx * per_cube, dy * per_cube, rate2


@inner(forceinline=True)
def _body(table: Floats, at: int, j: int) -> tuple[float, ...]:
    r, v = at + POSITION, at + VELOCITY
    return table[r + X, j], table[r + Y, j], table[v + X, j], table[v + Y, j], table[GM, j]


@inner(forceinline=True)
def sum_few_pairs(
    table: Floats, count: int, at: int, sources: int, softening2: float, timed: bool
) -> float:
    """As `sum_pairs`, for few bodies: each source pulls a whole vector of bodies at a time."""
    r, v, a = at + POSITION, at + VELOCITY, at + ACCELERATION
    fastest = spread(0.0)
    for j in range(0, count, LANES):
        x, y, own = load(table, r + X, j), load(table, r + Y, j), load(table, INDEX, j)
        others = x, y, load(table, v + X, j), load(table, v + Y, j), load(table, GM, j)
        ax = ay = spread(0.0)
        for i in range(sources):
            fx, fy, rate2 = _pair(table, at, i, others, softening2 + MIN_DISTANCE2)
            ax, ay = ax - table[GM, i] * fx, ay - table[GM, i] * fy
            if timed:  # but not a body against itself
                fastest = larger(fastest, where_unequal(own, spread(table[INDEX, i]), rate2))
        store(table, a + X, j, where_unequal(own, spread(_NO_COLUMN), ax))
        store(table, a + Y, j, where_unequal(own, spread(_NO_COLUMN), ay))
    return largest(fastest) if timed else 0.0


@inner(forceinline=True, fastmath=_VECTORISE)
def _sum_many_pairs(
    table: Floats, count: int, at: int, sources: int, softening2: float, timed: bool
) -> float:
    """Each pair is worked out once, and pulls both of its bodies."""
    a = at + ACCELERATION
    for i in range(_index(count)):
        for axis in range(AXES):
            table[a + axis, i] = 0.0
    fastest = 0.0
    for i in range(_index(sources)):
        ax = ay = 0.0
        gm = table[GM, i]
        for j in range(i + _index(1), _index(count)):
            fx, fy, rate2 = _pair(table, at, i, _body(table, at, j), softening2 + MIN_DISTANCE2)
            ax += table[GM, j] * fx
            ay += table[GM, j] * fy
            table[a + X, j] -= gm * fx
            table[a + Y, j] -= gm * fy
            if timed:
                fastest = larger(rate2, fastest)
        table[a + X, i] += ax
        table[a + Y, i] += ay
    return fastest


@kernel(_nrt=False)
def sum_pairs(
    table: Floats, count: int, at: int, sources: int, softening2: float, timed: bool
) -> float:
    """Fill in the accelerations of the state whose rows begin at `at`.

    The first `sources` of the `count` bodies pull. If `timed`, returns the fastest pair's
    1 / time².
    """
    if count <= FEW_BODIES:
        return sum_few_pairs(table, count, at, sources, softening2, timed)
    if timed:
        return _sum_many_pairs(table, count, at, sources, softening2, True)
    return _sum_many_pairs(table, count, at, sources, softening2, False)


@kernel(fastmath=REORDER)
def potential(x: Floats, y: Floats, mass: Floats, softening2: float) -> float:
    """The potential energy, divided by G."""
    total = 0.0
    for i in range(_index(len(x))):
        depth = 0.0
        for j in range(i):
            depth += mass[j] / math.sqrt((x[j] - x[i]) ** 2 + (y[j] - y[i]) ** 2 + softening2)
        total -= mass[i] * depth
    return total


@kernel()
def fastest_pair(
    table: Floats, count: int, at: int, sources: int, softening2: float
) -> tuple[int, int]:
    """The columns of the pair that sets the automatic step."""
    fastest, found = -1.0, (0, 0)
    for i in range(sources):
        for j in range(i + 1, count):
            _, _, rate2 = _pair(table, at, i, _body(table, at, j), softening2 + MIN_DISTANCE2)
            if rate2 > fastest:
                fastest, found = rate2, (i, j)
    return found
