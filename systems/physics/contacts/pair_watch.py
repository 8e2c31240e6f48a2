"""The watch for contacts between bodies. `watch` describes its two jobs.

A survey keeps a list of the near pairs, and a check goes through that list. If a step is so long
that too many pairs are near, the check searches the circles around the bodies' paths instead.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..compiler import Floats, inner
from ..hooks import DONE, block, table_at
from ..table import AXES
from ..vectors.lanes import LANES, larger, largest, load, spread
from .broad_phase import grid_pairs
from .pairs import KEY, RADIUS, REACH, SEARCHER, enclose, first_contact, pass_through
from .watch import (
    CHECK_COST,
    CLEARANCE,
    CONTACT_AHEAD,
    MARGIN,
    MAX_TERMS,
    SURVEY_COST,
    SURVEYING,
    WAIT,
    add_to_list,
    memory_start,
    path_in,
    positions_in,
)

_PAUSE, _PAIRS, _HEADER = range(3)
"""The start of the working memory: how many more surveys to leave out, and the list's length."""
_TOO_MANY = -1
_PAUSE_LENGTH = 16  # a search that found too many pairs is not tried again for this many steps
_WORK_SIZE = (AXES + 1) * 2 * MAX_TERMS
_PAIRS_FOR_EACH_BODY, _SPARE_PAIRS = 8, 64
_SLACK = 1 + 1e-9  # covers rounding

# Rough costs in nanoseconds. They steer the margin, and cannot change a result.
_BODY_COST, _VECTOR_COST, _GRID_COST, _PAIR_COST = 2.0, 1.5, 50.0, 30.0

Search = Callable[[Any, Floats, Floats, int, float, Floats], tuple[int, float]]
"""A kernel (shared, circles, table, count, within, pairs). It fills `pairs` with those that can
touch and have no more room than `within`. It returns their number or _TOO_MANY, and a bound on
the room of all others. It may spoil the circles."""


def memory_for(count: int) -> int:
    """How much working memory the watch needs for this many bodies."""
    circles, pairs = (REACH + 1) * (count + LANES), _PAIRS_FOR_EACH_BODY * count + _SPARE_PAIRS
    return _HEADER + _WORK_SIZE + circles + 2 * pairs


@inner()
def _search_all(
    shared: Any, circles: Floats, table: Floats, count: int, within: float, pairs: Floats
) -> tuple[int, float]:
    """A `Search` that tries each solid body against a vector of other bodies at a time."""
    for j in range(count, circles.shape[1]):
        for row in range(REACH + 1):
            circles[row, j] = -math.inf if row == REACH else 0.0
    found, least, done, vectors = 0, math.inf, 0, 0
    for i in range(count):
        if not table[i, SEARCHER]:
            continue
        # With no reach left, a body meets neither itself nor any body a second time.
        reach, circles[REACH, i] = circles[REACH, i], -math.inf
        done += done == i
        for first in range(done - done % LANES, count, LANES):
            apart = spread(0.0)  # along the axis with the widest gap, which needs no square root
            for axis in range(AXES):
                gap = load(circles, axis, first) - circles[axis, i]
                apart = larger(apart, larger(gap, 0.0 - gap))
            bound = -largest(load(circles, REACH, first) - apart) - reach
            vectors += 1
            if bound > within:
                least = min(least, bound)
                continue
            for j in range(first, min(first + LANES, count)):
                distance2 = 0.0
                for axis in range(AXES):
                    distance2 += (circles[axis, j] - circles[axis, i]) ** 2
                room = math.sqrt(distance2) - (reach + circles[REACH, j])
                if room > within:
                    least = min(least, room)
                elif not pass_through(table, i, j):
                    if found == len(pairs):
                        return _TOO_MANY, 0.0
                    pairs[found, 0], pairs[found, 1] = min(i, j), max(i, j)
                    found += 1
    shared[SURVEY_COST] += _BODY_COST * count + _VECTOR_COST * vectors
    return found, least


@inner(_nrt=True)
def _search_grid(
    shared: Any, circles: Floats, table: Floats, count: int, within: float, pairs: Floats
) -> tuple[int, float]:
    """A `Search` by the broad phase, for many solid bodies."""
    solid, near = np.empty(count, np.bool_), np.empty((len(pairs), 2), np.int64)
    for i in range(count):
        solid[i] = table[i, SEARCHER] > 0
        circles[REACH, i] += 0.5 * within
    found = grid_pairs(circles, solid, near)
    for p in range(found):
        pairs[p, 0], pairs[p, 1] = near[p, 0], near[p, 1]
    shared[SURVEY_COST] += _GRID_COST * count
    return (found, within) if found < len(pairs) else (_TOO_MANY, 0.0)


@inner(forceinline=True)
def _room_after(path: Floats, table: Floats, i: int, j: int, work: Floats) -> float:
    """The room between two bodies at the end of the step, or NaN if they make contact in it."""
    distance2 = travel2 = 0.0
    for axis in range(AXES):
        gap, travel = path[j, axis, 0] - path[i, axis, 0], 0.0
        for power in range(1, path.shape[2]):
            term = path[j, axis, power] - path[i, axis, power]
            gap, travel = gap + term, travel + abs(term)
        distance2, travel2 = distance2 + gap * gap, travel2 + travel * travel
    room = math.sqrt(distance2) - _SLACK * (table[i, RADIUS] + table[j, RADIUS])
    is_far = room > 0 and room * room > _SLACK * travel2
    return room if is_far or first_contact(path, table, i, j, work) > 1 else math.nan


@inner()
def _check(shared: Any, path: Floats, table: Floats, pairs: Floats, work: Floats) -> int:
    count, least = len(path), math.inf
    for p in range(len(pairs)):
        room = _room_after(path, table, int(pairs[p, 0]), int(pairs[p, 1]), work)
        if math.isnan(room):
            return CONTACT_AHEAD
        least = min(least, room)
    for lasting in range(count, len(table)):  # these may end as well
        i, j = divmod(int(table[lasting, KEY]), count)
        least = 0.0
        if first_contact(path, table, i, j, work) <= 1:
            return CONTACT_AHEAD
    shared[CLEARANCE] = min(shared[CLEARANCE], 0.5 * least)  # both bodies of a pair may move
    shared[CHECK_COST] += _PAIR_COST * len(pairs)
    return DONE


@inner()
def _list_bodies(shared: Any, table: Floats, count: int, pairs: Floats) -> None:
    """Put the members of the near pairs and of the lasting contacts on the list."""
    for p in range(len(pairs)):
        for member in range(2):
            add_to_list(shared, count, int(pairs[p, member]))
    for lasting in range(count, len(table)):
        for row in divmod(int(table[lasting, KEY]), count):
            add_to_list(shared, count, row)


def _watch_with(search: Search) -> Callable[[float, Any, int, int], int]:
    def watch(_h: float, shared: Any, count: int, start: int) -> int:
        path, table = path_in(shared, count), table_at(shared, start)
        at = memory_start(start, table)
        own, work = block(shared, at, (_HEADER,)), at + _HEADER
        circles = block(shared, work + _WORK_SIZE, (REACH + 1, count + LANES - count % LANES))
        capacity = _PAIRS_FOR_EACH_BODY * count + _SPARE_PAIRS
        pairs = block(shared, work + _WORK_SIZE + circles.size, (capacity, 2))

        if shared[SURVEYING]:
            found, least = _TOO_MANY, 0.0
            if own[_PAUSE]:
                own[_PAUSE] -= 1
            else:
                positions = positions_in(shared, count)
                for axis in range(AXES):
                    for i in range(count):
                        circles[axis, i] = positions[axis, i]
                for i in range(count):
                    circles[REACH, i] = _SLACK * table[i, RADIUS]
                few = pairs[: count + _SPARE_PAIRS]  # a longer list would save no time
                found, least = search(shared, circles, table, count, 2 * shared[MARGIN], few)
                own[_PAUSE] = _PAUSE_LENGTH if found == _TOO_MANY else 0
            own[_PAIRS], shared[CLEARANCE] = found, min(shared[CLEARANCE], 0.5 * least)
            _list_bodies(shared, table, count, pairs[: max(found, 0)])
            for i in range(count if found == _TOO_MANY else 0):
                add_to_list(shared, count, i)
            return DONE

        found = int(own[_PAIRS])
        if found == _TOO_MANY:
            enclose(path, table, circles)
            found, _ = search(shared, circles, table, count, 0.0, pairs)
            shared[CHECK_COST] = math.inf  # which narrows the margin
        if found == _TOO_MANY:
            shared[WAIT] = _PAUSE_LENGTH
            return CONTACT_AHEAD
        space = block(shared, work, (AXES + 1, 2 * path.shape[2]))
        return _check(shared, path, table, pairs[:found], space)

    return watch


watch_pairs, watch_crowd = _watch_with(_search_all), _watch_with(_search_grid)
