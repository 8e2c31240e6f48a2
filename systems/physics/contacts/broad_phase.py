"""The broad phase: which circles overlap, in time proportional to their number.

Circles are sorted into levels by size, each with a hashed grid whose cells fit its largest
member. A circle looks for partners on its own level and the coarser ones, so very mixed sizes
and far outliers cost nothing extra (Ericson, Real-Time Collision Detection, section 7.2).
"""

import math

import numpy as np
from numpy.typing import NDArray

from ..compiler import Floats, Ints, inner, kernel

FEW = 24  # this many circles are quicker to try one by one than to look up
LEVELS = 64


def near_pairs(
    x: Floats, y: Floats, reach: Floats, solid: NDArray[np.bool_], limit: int | None = None
) -> Ints:
    """Pairs (i, j), i < j, whose circles of radius `reach` overlap and of which one is `solid`.

    Returns shape (pairs, 2), in an order that depends on the inputs alone. With a `limit`, the
    search stops at that many.
    """
    room = limit or 16 * len(x) + 64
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


@kernel()
def _try_all(
    x: Floats, y: Floats, reach: Floats, solid: NDArray[np.bool_], solids: Ints, pairs: Ints
) -> int:
    count = 0
    for i in solids:
        for j in range(len(x)):
            near = (x[i] - x[j]) ** 2 + (y[i] - y[j]) ** 2 <= (reach[i] + reach[j]) ** 2
            if near and (j > i or not solid[j]) and count < len(pairs):
                pairs[count, 0], pairs[count, 1] = min(i, j), max(i, j)
                count += 1
    return count


@inner(forceinline=True)
def _cell(place: float, per_length: float) -> int:
    return math.floor(min(max(place * per_length, -1e18), 1e18))


@inner(forceinline=True)
def _row_hash(row: int) -> int:
    """Cells of one row get consecutive buckets, so that a look-up reads one run of circles."""
    return (row * 0x1E3779B97F4A7C15) >> 24


@kernel()
def _look_up(x: Floats, y: Floats, reach: Floats, solid: NDArray[np.bool_], pairs: Ints) -> int:
    n = len(x)
    level, largest = _levels(reach)
    members = np.zeros(LEVELS, np.int64)
    for i in range(n):
        members[level[i]] += 1
    # The circles of one level, sorted by bucket, and where each bucket starts.
    circles, names = np.empty((n, 3)), np.empty((n, 2), np.int64)
    bucket, starts = np.empty(n, np.int64), np.empty(4 * n + 3, np.int32)
    count = 0
    for own in range(LEVELS):
        if members[own] == 0:
            continue
        per_length, mask = 0.5 / float(largest[own]), 0
        if members[own] <= 8:  # one cell for all
            per_length = 0.0
        while per_length and mask < 2 * members[own]:
            mask = 2 * mask + 1
        starts[: mask + 2] = 0
        for i in range(n):
            if level[i] == own:
                bucket[i] = (_row_hash(_cell(y[i], per_length)) + _cell(x[i], per_length)) & mask
                starts[bucket[i]] += 1
        for b in range(mask + 1):
            starts[b + 1] += starts[b]
        for i in range(n):
            if level[i] == own:
                k = starts[bucket[i]] = starts[bucket[i]] - 1
                circles[k, 0], circles[k, 1], circles[k, 2] = x[i], y[i], reach[i]
                names[k, 0], names[k, 1] = i, _cell(y[i], per_length)

        for i in range(n):
            if level[i] > own:
                continue
            span = (reach[i] + largest[own]) * 1.000001
            left, right = _cell(x[i] - span, per_length), _cell(x[i] + span, per_length)
            low, high = _cell(y[i] - span, per_length), _cell(y[i] + span, per_length)
            # A pair on one level belongs to its lower row, and in one row to its lower index.
            home = _cell(y[i], per_length) if level[i] == own else low - 1
            for row in range(max(low, home), high + 1):
                first, cells = (_row_hash(row) + left) & mask, min(right - left, mask) + 1
                while cells:  # twice, where the buckets wrap around
                    run = min(cells, mask + 1 - first)
                    for k in range(np.uint64(starts[first]), np.uint64(starts[first + run])):
                        gap2 = (x[i] - circles[k, 0]) ** 2 + (y[i] - circles[k, 1]) ** 2
                        j = names[k, 0]
                        # Written in any case and then counted, as a branch would be mispredicted.
                        pairs[count, 0], pairs[count, 1] = min(i, j), max(i, j)
                        mine = (names[k, 1] == row) & ((row != home) | (j > i))
                        near = gap2 <= (reach[i] + circles[k, 2]) ** 2
                        count += mine & near & (solid[i] | solid[j])
                        if count == len(pairs):
                            return count
                    first, cells = 0, cells - run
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
