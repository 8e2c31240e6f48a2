"""When a body first comes inside the Roche limit of a primary. `contacts.watch` has the two jobs.

The limit is a product of the two bodies' numbers, and not a sum of radii, so the watch for
contacts cannot serve. The kernels read a table with a row for each body.
"""

import math
from typing import Any

from ..compiler import Floats, Ints, inner, kernel
from ..contacts.curves import NEVER, first_reach
from ..contacts.watch import (
    CHECK_COST,
    CLEARANCE,
    CONTACT_AHEAD,
    MARGIN,
    SURVEY_COST,
    SURVEYING,
    add_to_list,
    list_in,
    marks_in,
    memory_start,
    path_in,
    positions_in,
)
from ..hooks import DONE, block, table_at
from ..table import AXES

SPAN, ROOT, MASS, HEAVIEST_VICTIM, PRIMARY, COLUMNS = range(6)
"""A pair's limit is the victim's SPAN times the primary's ROOT. A body that cannot be torn has a
SPAN of 0. The column PRIMARY lists the rows of the primaries, and ends with -1."""
_SLACK = 1 + 1e-9  # covers rounding
_SURVEY_COST, _CHECK_COST = 3.0, 20.0  # rough nanoseconds for a pair; they only steer the margin


@inner(forceinline=True)
def _limit(table: Floats, victim: int, primary: int) -> float:
    """It is 0 if the one cannot tear the other."""
    is_light = table[victim, MASS] <= table[primary, HEAVIEST_VICTIM]
    return table[victim, SPAN] * table[primary, ROOT] if is_light else 0.0


@inner()
def _entry(path: Floats, i: int, j: int, limit: float, gap: Floats) -> tuple[float, float]:
    """The first share at which two bodies are within a limit, and their room at the step's end."""
    distance2 = travel = 0.0
    for axis in range(AXES):
        end = 0.0
        for power in range(path.shape[2]):
            gap[axis, power] = term = path[j, axis, power] - path[i, axis, power]
            end, travel = end + term, travel + (abs(term) if power else 0.0)
        distance2 += end * end
    room = math.sqrt(distance2) - _SLACK * limit
    return NEVER if room > _SLACK * travel else first_reach(gap, limit, 0.0), room


@kernel(_nrt=False)
def find_entries(path: Floats, table: Floats, gap: Floats, pairs: Ints, shares: Floats) -> int:
    """Fill in the pairs that come within their limit, victim first, and when. Returns how many."""
    found = 0
    for p in range(len(path)):
        primary = int(table[p, PRIMARY])
        if primary < 0:
            break
        for victim in range(len(path)):
            limit = _limit(table, victim, primary)
            if limit > 0 and found < len(shares):
                shares[found], _ = _entry(path, victim, primary, limit, gap)
                pairs[found, 0], pairs[found, 1] = victim, primary
                found += shares[found] <= 1
    return found


@inner()
def _survey(shared: Any, table: Floats, count: int, primary: int) -> None:
    positions = positions_in(shared, count)
    for victim in range(count):
        limit = _limit(table, victim, primary)
        if limit > 0:
            distance2 = 0.0
            for axis in range(AXES):
                distance2 += (positions[axis, victim] - positions[axis, primary]) ** 2
            room = math.sqrt(distance2) - _SLACK * limit
            if room > 2 * shared[MARGIN]:
                shared[CLEARANCE] = min(shared[CLEARANCE], 0.5 * room)  # both may move
            else:
                add_to_list(shared, count, victim)
                add_to_list(shared, count, primary)
    shared[SURVEY_COST] += _SURVEY_COST * count


def watch_tides(_h: float, shared: Any, count: int, start: int) -> int:
    path, table = path_in(shared, count), table_at(shared, start)
    gap = block(shared, memory_start(start, table) + 1, (AXES, path.shape[2]))
    for p in range(count):
        primary = int(table[p, PRIMARY])
        if primary < 0:
            break
        if shared[SURVEYING]:
            _survey(shared, table, count, primary)
        elif marks_in(shared, count)[primary]:
            for victim in list_in(shared, count):
                limit = _limit(table, int(victim), primary)
                if limit > 0:
                    share, room = _entry(path, int(victim), primary, limit, gap)
                    if share <= 1:
                        return CONTACT_AHEAD
                    shared[CLEARANCE] = min(shared[CLEARANCE], 0.5 * room)
                    shared[CHECK_COST] += _CHECK_COST
    return DONE
