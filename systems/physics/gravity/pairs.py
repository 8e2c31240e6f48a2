"""Newtonian gravity with Plummer softening, summed over every pair."""

import math
from typing import Any

import numpy as np

from ..compiler import REORDER, Floats, inner, kernel
from ..table import AX, AY, GM, INDEX, VX, VY, X, Y
from ..vectors.lanes import LANES, larger, largest, load, spread, store, where_unequal

# Added to every squared distance, so that coincident points pull with 0 and not with NaN.
FLOOR = 1e-200
FEW = 20  # up to this many bodies, summing each pair twice is quicker than sharing it
_VECTOR = REORDER | {"nnan"}  # a running maximum vectorises only without NaN
_index = np.uint64  # spares the test for negative indices, which would stop vectorising


@inner(forceinline=True, fastmath={"contract"})
def _pair(w: Floats, at: int, i: int, other: tuple[Any, ...], softening2: float) -> tuple[Any, ...]:
    """The gap from body i to another over the cube of the distance, and the pair's 1 / time².

    The time is that of free fall or of flying by, whichever is shorter. `other` is x, y, vx, vy
    and GM, as numbers or as lanes.
    """
    dx, dy = other[0] - w[at + X, i], other[1] - w[at + Y, i]
    du, dv = other[2] - w[at + VX, i], other[3] - w[at + VY, i]
    distance2 = dx * dx + (dy * dy + softening2)
    per_square = 1.0 / distance2
    per_cube = (math.sqrt(distance2) * per_square) * per_square
    rate2 = larger((other[4] + w[GM, i]) * per_cube, (du * du + dv * dv) * per_square)
    return dx * per_cube, dy * per_cube, rate2


@inner(forceinline=True)
def _body(w: Floats, at: int, j: int) -> tuple[float, ...]:
    return w[at + X, j], w[at + Y, j], w[at + VX, j], w[at + VY, j], w[GM, j]


@inner(forceinline=True)
def pull_few(w: Floats, n: int, at: int, sources: int, softening2: float, timed: bool) -> float:
    """As `pull`, for few bodies: each source acts on all lanes of bodies at a time."""
    fastest = spread(0.0)
    for j in range(0, n, LANES):
        x, y, own = load(w, at + X, j), load(w, at + Y, j), load(w, INDEX, j)
        others = x, y, load(w, at + VX, j), load(w, at + VY, j), load(w, GM, j)
        ax = ay = spread(0.0)
        for i in range(sources):
            fx, fy, rate2 = _pair(w, at, i, others, softening2 + FLOOR)
            ax, ay = ax - w[GM, i] * fx, ay - w[GM, i] * fy
            if timed:
                fastest = larger(fastest, where_unequal(own, spread(w[INDEX, i]), rate2))
        store(w, at + AX, j, where_unequal(own, spread(-1.0), ax))
        store(w, at + AY, j, where_unequal(own, spread(-1.0), ay))
    return largest(fastest) if timed else 0.0


@inner(forceinline=True, fastmath=_VECTOR)
def _pull_many(w: Floats, n: int, at: int, sources: int, softening2: float, timed: bool) -> float:
    for i in range(_index(n)):
        w[at + AX, i] = w[at + AY, i] = 0.0
    fastest = 0.0
    for i in range(_index(sources)):
        ax = ay = 0.0
        gm = w[GM, i]
        for j in range(i + _index(1), _index(n)):
            fx, fy, rate2 = _pair(w, at, i, _body(w, at, j), softening2 + FLOOR)
            ax += w[GM, j] * fx
            ay += w[GM, j] * fy
            w[at + AX, j] -= gm * fx
            w[at + AY, j] -= gm * fy
            if timed:
                fastest = larger(rate2, fastest)
        w[at + AX, i] += ax
        w[at + AY, i] += ay
    return fastest


@kernel(_nrt=False)
def pull(w: Floats, n: int, at: int, sources: int, softening2: float, timed: bool) -> float:
    """Fill the acceleration of the state at row `at`. If `timed`, return the fastest 1 / time²."""
    if n <= FEW:
        return pull_few(w, n, at, sources, softening2, timed)
    if timed:
        return _pull_many(w, n, at, sources, softening2, True)
    return _pull_many(w, n, at, sources, softening2, False)


@kernel(fastmath=REORDER)
def potential(x: Floats, y: Floats, mass: Floats, softening2: float) -> float:
    """The potential energy over G."""
    total = 0.0
    for i in range(_index(len(x))):
        depth = 0.0
        for j in range(i):
            depth += mass[j] / math.sqrt((x[j] - x[i]) ** 2 + (y[j] - y[i]) ** 2 + softening2)
        total -= mass[i] * depth
    return total


@kernel()
def fastest_pair(w: Floats, at: int, sources: int, softening2: float) -> tuple[int, int]:
    """The pair that sets the automatic step."""
    fastest, found = -1.0, (0, 0)
    for i in range(sources):
        for j in range(i + 1, w.shape[1]):
            rate2 = _pair(w, at, i, _body(w, at, j), softening2 + FLOOR)[2]
            if rate2 > fastest:
                fastest, found = rate2, (i, j)
    return found
