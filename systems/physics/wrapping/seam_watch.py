"""The watch for bodies that cross a seam or touch across it. `contacts.watch` describes its jobs.

Of two bodies that touch across a seam, at least one reaches over it. So only those few are tried,
each against the bodies that are near a side of the box.
"""

import math
from typing import Any

import numpy as np

from ..compiler import Floats, inner, kernel
from ..contacts.curves import rounding, sag, value
from ..contacts.watch import (
    CHECK_COST,
    CLEARANCE,
    CONTACT_AHEAD,
    MARGIN,
    SURVEY_COST,
    SURVEYING,
    add_to_list,
    list_in,
    memory_start,
    path_in,
    positions_in,
)
from ..hooks import DONE, block, table_at
from ..table import AXES

LOW, HIGH = range(2)
_SLACK = 1 + 1e-9  # covers rounding
_SURVEY_COST, _CHECK_COST = 4.0, 40.0  # rough nanoseconds for each body


def table_for(radius: Floats, half_box: Floats) -> Floats:
    """One row: each body's radius, half the box along each axis, and the largest radius."""
    return np.concatenate([radius, half_box, [radius.max(initial=0)]])[None]


def memory_for(count: int) -> int:
    return 2 * AXES * count + 2


@inner()
def _fill_bounds(path: Floats, rows: Floats, bounds: Floats) -> None:
    """For each of the rows, a box around all the places of its centre in the step."""
    for k in range(len(rows)):
        curve = path[int(rows[k])]
        for axis in range(AXES):
            start, end = curve[axis, 0], value(curve, axis, 1.0)
            stray = sag(curve[axis : axis + 1], 1)
            bounds[k, axis, LOW] = min(start, end) - stray
            bounds[k, axis, HIGH] = max(start, end) + stray


@inner(forceinline=True)
def _may_touch_across(bounds: Floats, a: int, b: int, reach: float, half: Floats) -> bool:
    across = False
    for axis in range(AXES):
        least = bounds[b, axis, LOW] - bounds[a, axis, HIGH] - reach
        greatest = bounds[b, axis, HIGH] - bounds[a, axis, LOW] + reach
        if max(greatest, -least) * _SLACK >= 2 * half[axis]:
            across = True
        elif least > 0 or greatest < 0:
            return False
    return across


@inner()
def _find_pairs(bounds: Floats, rows: Floats, radius: Floats, half: Floats, pairs: Floats) -> int:
    found = 0
    for a in range(len(rows)):
        own, reaches_over = radius[int(rows[a])], False
        for axis in range(AXES):
            farthest = max(bounds[a, axis, HIGH], -bounds[a, axis, LOW])
            reaches_over |= own > 0 and (farthest + own) * _SLACK >= half[axis]
        for b in range(len(rows) if reaches_over else 0):
            reach = (own + radius[int(rows[b])]) * _SLACK
            if a != b and _may_touch_across(bounds, a, b, reach, half):
                pairs[found, 0], pairs[found, 1] = rows[a], rows[b]
                found += 1
                if found == len(pairs):
                    return found
    return found


@kernel(_nrt=False)
def pairs_across(
    path: Floats, rows: Floats, radius: Floats, half: Floats, bounds: Floats, pairs: Floats
) -> int:
    """Fill `pairs` with those of the rows that may touch across a seam, some of them twice.

    Returns how many there are, or fit. `bounds`, of shape (rows, AXES, 2), is scratch space.
    """
    _fill_bounds(path, rows, bounds)
    return _find_pairs(bounds, rows, radius, half, pairs)


def watch_seams(_h: float, shared: Any, count: int, start: int) -> int:
    table, least = table_at(shared, start), shared[CLEARANCE]
    radius, half, largest = table[0, :count], table[0, count:-1], table[0, -1]
    if shared[SURVEYING]:
        positions = positions_in(shared, count)
        for i in range(count):
            room = math.inf
            for axis in range(AXES):
                room = min(room, half[axis] - abs(positions[axis, i]) - radius[i] - largest)
            if room > shared[MARGIN]:
                least = min(least, room)
            else:
                add_to_list(shared, count, i)
        shared[SURVEY_COST] += _SURVEY_COST * count
    else:
        path, rows, at = path_in(shared, count), list_in(shared, count), memory_start(start, table)
        one_pair, bounds = block(shared, at, (1, 2)), block(shared, at + 2, (len(rows), AXES, 2))
        _fill_bounds(path, rows, bounds)
        for k in range(len(rows)):
            i = int(rows[k])
            for axis in range(AXES):
                begin, side = path[i, axis, 0], half[axis] - rounding(path[i], axis)
                low, high = bounds[k, axis, LOW], bounds[k, axis, HIGH]
                if high > max(side, begin) or low < min(-side, begin):
                    return CONTACT_AHEAD
                least = min(least, half[axis] - abs(value(path[i], axis, 1.0)) - radius[i])
        if _find_pairs(bounds, rows, radius, half, one_pair):
            return CONTACT_AHEAD
        shared[CHECK_COST] += _CHECK_COST * len(rows)
    shared[CLEARANCE] = max(least, 0.0)
    return DONE
