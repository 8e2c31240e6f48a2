"""The broad phase: which circles or spheres overlap, in time proportional to their number.

Circles are sorted into levels by size, each with a hashed grid whose cells fit its largest
member. A circle looks for partners on its own level and the coarser ones, so very mixed sizes
and far outliers cost nothing extra (Ericson, Real-Time Collision Detection, section 7.2).
"""

import math

import numpy as np
from numpy.typing import NDArray

from ..compiler import Floats, Ints, inner, kernel
from ..table import AXES, X, Y, Z
from .pairs import REACH

# With at most so many solid circles, or so many in all, testing every pair is as quick as a grid.
MAX_BRUTE_FORCE, FEW_CIRCLES = 24, 64
MAX_LEVELS = 64


def near_pairs(circles: Floats, solid: NDArray[np.bool_], limit: int | None = None) -> Ints:
    """Pairs (i, j), i < j, whose circles overlap and of which one is `solid`.

    `circles` has a row for each axis of the centres, and then the row REACH, for the radii.
    Returns shape (pairs, 2), in an order that depends on the inputs alone. With a `limit`, the
    search stops at that many.
    """
    capacity = limit or 16 * len(solid) + 64
    while True:
        pairs = np.empty((capacity, 2), np.int64)
        solids = np.flatnonzero(solid)
        if len(solids) <= MAX_BRUTE_FORCE or len(solid) <= FEW_CIRCLES:
            count = _brute_force_pairs(circles, solid, solids, pairs)
        else:
            count = grid_pairs(circles, solid, pairs)
        if count < capacity or limit:
            return pairs[:count]
        capacity *= 8


@inner(forceinline=True)
def _overlap(circles: Floats, i: int, other: Floats) -> bool:
    gap2 = 0.0
    for axis in range(AXES):
        gap2 += (circles[axis, i] - other[axis]) ** 2
    return gap2 <= (circles[REACH, i] + other[REACH]) ** 2


@kernel()
def _brute_force_pairs(circles: Floats, solid: NDArray[np.bool_], solids: Ints, pairs: Ints) -> int:
    count = 0
    for i in solids:
        for j in range(len(solid)):
            near = _overlap(circles, j, circles[:, i])
            if near and (j > i or not solid[j]) and count < len(pairs):
                pairs[count, 0], pairs[count, 1] = min(i, j), max(i, j)
                count += 1
    return count


@inner(forceinline=True)
def _cell(place: float, inverse_size: float) -> int:
    return math.floor(min(max(place * inverse_size, -1e18), 1e18))


@inner(forceinline=True)
def _layer(circles: Floats, i: int, offset: float, inverse_size: float) -> int:
    """The cell along z of a point that lies this far above a centre."""
    return _cell(circles[AXES - 1, i] + offset, inverse_size) if AXES > Z else 0


@inner(forceinline=True)
def _line_key(row: int, layer: int) -> int:
    """One number for a line of cells along x."""
    return row + layer * 0x2545F4914F6CDD1D


@inner(forceinline=True)
def _line_hash(key: int) -> int:
    """Cells of one line get consecutive buckets, so a search reads adjacent circles."""
    return (key * 0x1E3779B97F4A7C15) >> 24


@kernel(deferred=True)
def grid_pairs(circles: Floats, solid: NDArray[np.bool_], pairs: Ints) -> int:
    """Fill `pairs` as `near_pairs` describes. Returns how many there are, or fit."""
    n = len(solid)
    x, y, reach = circles[X], circles[Y], circles[REACH, :n]
    level, largest = _levels(reach)
    members = np.zeros(MAX_LEVELS, np.int64)
    for i in range(n):
        members[level[i]] += 1
    # The circles of one level, sorted by bucket, and where each bucket starts.
    in_order, index_and_line = np.empty((n, REACH + 1)), np.empty((n, 2), np.int64)
    bucket, line, starts = (
        np.empty(n, np.int64),
        np.empty(n, np.int64),
        np.empty(4 * n + 3, np.int32),
    )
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
                line[i] = _line_key(
                    _cell(y[i], inverse_size), _layer(circles, i, 0.0, inverse_size)
                )
                bucket[i] = (_line_hash(line[i]) + _cell(x[i], inverse_size)) & mask
                starts[bucket[i]] += 1
        for b in range(mask + 1):
            starts[b + 1] += starts[b]
        for i in range(n):
            if level[i] == own:
                k = starts[bucket[i]] = starts[bucket[i]] - 1
                for quantity in range(REACH + 1):
                    in_order[k, quantity] = circles[quantity, i]
                index_and_line[k, 0], index_and_line[k, 1] = i, line[i]

        for i in range(n):
            if level[i] > own:
                continue
            span, is_member = (reach[i] + largest[own]) * 1.000001, level[i] == own
            left, right = _cell(x[i] - span, inverse_size), _cell(x[i] + span, inverse_size)
            low, high = _cell(y[i] - span, inverse_size), _cell(y[i] + span, inverse_size)
            # A pair on one level is reported only once: by the circle in the earlier line of
            # cells, or, within one line, by the circle with the lower index.
            lowest = _layer(circles, i, 0.0 if is_member else -span, inverse_size)
            for layer in range(lowest, _layer(circles, i, span, inverse_size) + 1):
                from_own_row = is_member and layer == lowest
                for row in range(_cell(y[i], inverse_size) if from_own_row else low, high + 1):
                    key = _line_key(row, layer)
                    is_own_line = is_member and key == line[i]
                    first, cells = (_line_hash(key) + left) & mask, min(right - left, mask) + 1
                    while cells:  # twice, where the buckets wrap around
                        run = min(cells, mask + 1 - first)
                        for k in range(np.uint64(starts[first]), np.uint64(starts[first + run])):
                            j = index_and_line[k, 0]
                            # Always write the pair, and count it only if it overlaps. A branch
                            # here would often be mispredicted.
                            pairs[count, 0], pairs[count, 1] = min(i, j), max(i, j)
                            is_owner = (index_and_line[k, 1] == key) & ((not is_own_line) | (j > i))
                            near = _overlap(circles, i, in_order[k])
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
