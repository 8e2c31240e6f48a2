"""Newtonian gravity with Plummer softening, summed over every pair."""

import math

import numpy as np

from ..compiler import REORDER, Floats, inner, kernel
from .table import AX, AY, GM, VX, VY, X, Y

# Added to every squared distance, so that coincident points pull with 0 and not with NaN.
FLOOR = 1e-200
WIDE = 12  # from this many bodies on, the vectorised sum wins
_VECTOR = REORDER | {"nnan"}  # a running maximum vectorises only without NaN
_index = np.uint64  # spares the test for negative indices, which would stop vectorising


@inner(forceinline=True, fastmath={"contract"})
def _pair(w: Floats, at: int, i: int, j: int, softening2: float) -> tuple[float, float, float]:
    """The gap from i to j over the cube of the distance, and the pair's 1 / time².

    The time is that of free fall or of flying by, whichever is shorter.
    """
    dx, dy = w[at + X, j] - w[at + X, i], w[at + Y, j] - w[at + Y, i]
    distance2 = dx * dx + (dy * dy + softening2)
    distance = math.sqrt(distance2)
    per_cube = 1.0 / (distance2 * distance)
    du, dv = w[at + VX, j] - w[at + VX, i], w[at + VY, j] - w[at + VY, i]
    fall, flyby = w[GM, i] + w[GM, j], (du * du + dv * dv) * distance
    return dx * per_cube, dy * per_cube, (fall if fall > flyby else flyby) * per_cube


@inner(forceinline=True, fastmath=_VECTOR)
def _sum(w: Floats, at: int, sources: int, softening2: float, timed: bool) -> float:
    n = _index(w.shape[1])
    for i in range(n):
        w[at + AX, i] = w[at + AY, i] = 0.0
    fastest = 0.0
    for i in range(_index(sources)):
        ax = ay = 0.0
        gm = w[GM, i]
        for j in range(i + _index(1), n):
            fx, fy, rate2 = _pair(w, at, i, j, softening2)
            ax += w[GM, j] * fx
            ay += w[GM, j] * fy
            w[at + AX, j] -= gm * fx
            w[at + AY, j] -= gm * fy
            if timed:
                fastest = rate2 if rate2 > fastest else fastest
        w[at + AX, i] += ax
        w[at + AY, i] += ay
    return fastest


@kernel(_nrt=False)
def pull(w: Floats, at: int, sources: int, softening2: float, timed: bool) -> float:
    """Fill the acceleration of the state at row `at`. If `timed`, return the fastest 1 / time²."""
    if timed:
        return _sum(w, at, sources, softening2 + FLOOR, True)
    return _sum(w, at, sources, softening2 + FLOOR, False)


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
            rate2 = _pair(w, at, i, j, softening2 + FLOOR)[2]
            if rate2 > fastest:
                fastest, found = rate2, (i, j)
    return found
