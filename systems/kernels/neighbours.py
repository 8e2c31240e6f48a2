"""The broad phase: which circles overlap, in time proportional to their number.

Circles are sorted into levels by size, each with a hashed grid whose cells fit its largest
member. A circle looks for partners on its own level and the coarser ones, so very mixed sizes
and far outliers cost nothing extra (Ericson, Real-Time Collision Detection, section 7.2).
"""

import math

import numpy as np
from numpy.typing import NDArray

from .compiler import Floats, Ints, inner, kernel

FEW = 24  # this many circles are quicker to try one by one than to look up
LEVELS = 64


def near_pairs(
    x: Floats, y: Floats, reach: Floats, solid: NDArray[np.bool_], limit: int | None = None
) -> Ints:
    """Pairs (i, j), i < j, whose circles of radius `reach` overlap and of which one is `solid`.

    Returns shape (pairs, 2), in an order that depends on the inputs alone. With a `limit`, the
    search stops at that many.
    """
    room = limit or 4 * len(x) + 64
    while True:
        pairs = np.empty((room, 2), np.int64)
        solids = np.flatnonzero(solid)
        if len(solids) <= FEW:
            count = _try_all(x, y, reach, solid, solids, pairs)
        else:
            count = _look_up(x, y, reach, solid, pairs)
        if count < room or limit:
            return pairs[:count]
        room *= 8


@inner(forceinline=True)
def _note(x: Floats, y: Floats, reach: Floats, i: int, j: int, pairs: Ints, count: int) -> int:
    if (x[i] - x[j]) ** 2 + (y[i] - y[j]) ** 2 <= (reach[i] + reach[j]) ** 2 and count < len(pairs):
        pairs[count, 0], pairs[count, 1] = min(i, j), max(i, j)
        return count + 1
    return count


@kernel()
def _try_all(
    x: Floats, y: Floats, reach: Floats, solid: NDArray[np.bool_], solids: Ints, pairs: Ints
) -> int:
    count = 0
    for i in solids:
        for j in range(len(x)):
            if j > i or not solid[j]:
                count = _note(x, y, reach, i, j, pairs, count)
    return count


@inner(forceinline=True)
def _cell(place: float, per_length: float) -> int:
    return math.floor(min(max(place * per_length, -1e18), 1e18))


@inner(forceinline=True)
def _row_hash(row: int, level: int) -> int:
    """Cells of one row get consecutive buckets, which keeps a look-up in one cache line."""
    return ((row * LEVELS + level) * 0x1E3779B97F4A7C15) >> 24


@kernel()
def _look_up(x: Floats, y: Floats, reach: Floats, solid: NDArray[np.bool_], pairs: Ints) -> int:
    n = len(x)
    level, largest = _levels(reach)
    mask = 1
    while mask < 4 * n:
        mask = 2 * mask + 1
    # Chains through `follower`: one for each bucket, or one for a whole level of few members.
    first = np.full(mask + 1 + LEVELS, -1, np.int32)
    follower = np.empty(n, np.int32)
    row_of = np.empty(n, np.int64)
    members = np.zeros(LEVELS, np.int64)
    for i in range(n):
        members[level[i]] += 1
    for i in range(n):
        own = level[i]
        per_length = 0.25 / float(largest[own])
        row_of[i] = _cell(y[i], per_length)
        bucket = (_row_hash(row_of[i], own) + _cell(x[i], per_length)) & mask
        if members[own] <= 8:
            bucket = mask + 1 + own
        follower[i], first[bucket] = first[bucket], i

    count = 0
    for other in range(LEVELS):
        if members[other] == 0:
            continue
        per_length = 0.25 / largest[other]
        for i in range(n):
            if level[i] > other:
                continue
            span = (reach[i] + largest[other]) * 1.000001
            low, high = _cell(y[i] - span, per_length), _cell(y[i] + span, per_length)
            left, right = _cell(x[i] - span, per_length), _cell(x[i] + span, per_length)
            listed = members[other] <= 8
            if listed:
                high, right = low, left
            for row in range(low, high + 1):
                for column in range(left, min(right, left + mask) + 1):
                    j = first[
                        mask + 1 + other if listed else (_row_hash(row, other) + column) & mask
                    ]
                    # Chains fall in index, and a pair on one level belongs to its lower index.
                    while j > (i if level[i] == other else -1):
                        mine = level[j] == other and (listed or row_of[j] == row)
                        if mine and (solid[i] or solid[j]):
                            count = _note(x, y, reach, i, int(j), pairs, count)
                        j = follower[j]
            if count == len(pairs):
                return count
    return count


@kernel()
def _levels(reach: Floats) -> tuple[Ints, Floats]:
    """Each circle's level, and each level's largest reach.

    Level 0 holds all up to twice the geometric mean, and each further one a factor of four.
    """
    level = np.empty(len(reach), np.int64)
    total, sized = 0, 0
    for i in range(len(reach)):
        level[i] = math.frexp(reach[i])[1]
        if reach[i] > 0:
            total, sized = total + level[i], sized + 1
    typical = total // max(sized, 1)
    largest = np.full(LEVELS, math.ldexp(0.25, typical))
    for i in range(len(reach)):
        level[i] = min(max((level[i] - typical) // 2, 0), LEVELS - 1) if reach[i] > 0 else 0
        largest[level[i]] = max(largest[level[i]], reach[i])
    return level, largest
