"""The broad phase: which circles overlap, in time proportional to their number.

Circles are sorted into levels by size, each with a hashed grid whose cells fit its largest
member. A circle looks for partners on its own level and the coarser ones, so very mixed sizes
and far outliers cost nothing extra (Ericson, Real-Time Collision Detection, section 7.2).
"""

import math

import numpy as np
from numpy.typing import NDArray

from ..compiler import Floats, Ints, inner, kernel

MAX_BRUTE_FORCE = 24  # up to this many solid circles, testing every pair is quicker than a grid
MAX_LEVELS = 64


def near_pairs(
    x: Floats, y: Floats, reach: Floats, solid: NDArray[np.bool_], limit: int | None = None
) -> Ints:
    """Pairs (i, j), i < j, whose circles of radius `reach` overlap and of which one is `solid`.

    Returns shape (pairs, 2), in an order that depends on the inputs alone. With a `limit`, the
    search stops at that many.
    """
    capacity = limit or 16 * len(x) + 64
    while True:
        pairs = np.empty((capacity, 2), np.int64)
        solids = np.flatnonzero(solid)
        if len(solids) <= MAX_BRUTE_FORCE:
            count = _brute_force_pairs(x, y, reach, solid, solids, pairs)
        else:
            count = grid_pairs(x, y, reach, solid, pairs)
        if count < capacity or limit:
            return pairs[:count]
        capacity *= 8


@kernel()
def _brute_force_pairs(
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
def _cell(place: float, inverse_size: float) -> int:
    return math.floor(min(max(place * inverse_size, -1e18), 1e18))


@inner(forceinline=True)
def _row_hash(row: int) -> int:
    """Cells of one row get consecutive buckets, so a search reads adjacent circles."""
    return (row * 0x1E3779B97F4A7C15) >> 24


@kernel()
def grid_pairs(x: Floats, y: Floats, reach: Floats, solid: NDArray[np.bool_], pairs: Ints) -> int:
    """Fill `pairs` as `near_pairs` describes. Returns how many there are, or fit."""
    n = len(x)
    level, largest = _levels(reach)
    members = np.zeros(MAX_LEVELS, np.int64)
    for i in range(n):
        members[level[i]] += 1
    # The circles of one level, sorted by bucket, and where each bucket starts.
    circles, index_and_row = np.empty((n, 3)), np.empty((n, 2), np.int64)
    bucket, starts = np.empty(n, np.int64), np.empty(4 * n + 3, np.int32)
    count = 0
    for own in range(MAX_LEVELS):
        if members[own] == 0:
            continue
        inverse_size, mask = 0.5 / float(largest[own]), 0
        if members[own] <= 8:  # one cell for all
            inverse_size = 0.0
        while inverse_size and mask < 2 * members[own]:
            mask = 2 * mask + 1
        starts[: mask + 2] = 0
        for i in range(n):
            if level[i] == own:
                bucket[i] = (
                    _row_hash(_cell(y[i], inverse_size)) + _cell(x[i], inverse_size)
                ) & mask
                starts[bucket[i]] += 1
        for b in range(mask + 1):
            starts[b + 1] += starts[b]
        for i in range(n):
            if level[i] == own:
                k = starts[bucket[i]] = starts[bucket[i]] - 1
                circles[k, 0], circles[k, 1], circles[k, 2] = x[i], y[i], reach[i]
                index_and_row[k, 0], index_and_row[k, 1] = i, _cell(y[i], inverse_size)

        for i in range(n):
            if level[i] > own:
                continue
            span = (reach[i] + largest[own]) * 1.000001
            left, right = _cell(x[i] - span, inverse_size), _cell(x[i] + span, inverse_size)
            low, high = _cell(y[i] - span, inverse_size), _cell(y[i] + span, inverse_size)
            # A pair on one level is reported only once: by the circle in the lower row of cells,
            # or, within one row, by the circle with the lower index.
            own_row = _cell(y[i], inverse_size) if level[i] == own else low - 1
            for row in range(max(low, own_row), high + 1):
                first, cells = (_row_hash(row) + left) & mask, min(right - left, mask) + 1
                while cells:  # twice, where the buckets wrap around
                    run = min(cells, mask + 1 - first)
                    for k in range(np.uint64(starts[first]), np.uint64(starts[first + run])):
                        gap2 = (x[i] - circles[k, 0]) ** 2 + (y[i] - circles[k, 1]) ** 2
                        j = index_and_row[k, 0]
                        # Always write the pair, and count it only if it overlaps. A branch here
                        # would often be mispredicted.
                        pairs[count, 0], pairs[count, 1] = min(i, j), max(i, j)
                        is_owner = (index_and_row[k, 1] == row) & ((row != own_row) | (j > i))
                        near = gap2 <= (reach[i] + circles[k, 2]) ** 2
                        count += is_owner & near & (solid[i] | solid[j])
                        if count == len(pairs):
                            return count
                    first, cells = 0, cells - run
    return count


@kernel()
def _levels(reach: Floats) -> tuple[Ints, Floats]:
    """Each circle's level, and each level's largest reach.

    Level 0 holds the circles up to twice the geometric mean of the radii. Each further level
    holds circles that are up to four times as large as those of the level before.
    """
    level = np.empty(len(reach), np.int64)
    total, sized = 0, 0
    for i in range(len(reach)):
        level[i] = math.frexp(reach[i])[1]
        if reach[i] > 0:
            total, sized = total + level[i], sized + 1
    typical = total // max(sized, 1)
    largest = np.full(MAX_LEVELS, math.ldexp(0.25, typical))
    for i in range(len(reach)):
        level[i] = min(max((level[i] - typical) // 2, 0), MAX_LEVELS - 1) if reach[i] > 0 else 0
        largest[level[i]] = max(largest[level[i]], reach[i])
    return level, largest
