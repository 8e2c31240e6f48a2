"""When a body first meets a wall of the box within a step.

Wall w lies across axis w // 2, on the negative side if w is even. In a pair it is written as ~w.
The kernels read a *wall table*, whose row i × WALLS + w is about body i and wall w.
"""

import math
from typing import Any

import numpy as np

from ..compiler import Floats, inner, kernel
from ..hooks import DONE, block, table_at
from ..table import AXES
from .curves import NEVER, first_nonpositive, rounding, value
from .pairs import RELEASED
from .watch import (
    CHECK_COST,
    CLEARANCE,
    CONTACT_AHEAD,
    MARGIN,
    MAX_TERMS,
    SURVEY_COST,
    SURVEYING,
    add_to_list,
    list_in,
    memory_start,
    path_in,
    positions_in,
)

WALLS = 2 * AXES
LIMIT, SLACK, COLUMNS = range(3)
"""A body meets a wall when its centre is LIMIT out from the middle. If it rests on that wall,
it stops doing so at SLACK inside the limit; otherwise SLACK is 0."""
WATCH_MEMORY = 2 * MAX_TERMS
_SURVEY_COST, _CHECK_COST = 4.0, 30.0  # rough nanoseconds for each body


@kernel(_nrt=False)
def fill_table(
    table: Floats, to_wall: Floats, radius: Floats, pinned: np.ndarray, velocity: Floats
) -> float:
    """Fill a wall table, of shape (n, WALLS, COLUMNS), as if no body rested on a wall.

    `to_wall` is each wall's distance from the middle. Returns the highest speed along any axis.
    """
    top_speed = 0.0
    for i in range(len(table)):
        for wall in range(WALLS):
            limit = to_wall[wall] - radius[i]
            # A body that is too big for the box would bounce for ever.
            table[i, wall, LIMIT] = limit if limit > 0 and not pinned[i] else math.inf
            table[i, wall, SLACK] = 0.0
            top_speed = max(top_speed, abs(velocity[i, wall // 2]))
    return top_speed


@inner()
def _first_contact(path: Floats, table: Floats, i: int, wall: int, work: Floats) -> float:
    """The share of the step at which body i meets a wall; or NEVER, or RELEASED."""
    axis, outward = wall // 2, 1.0 if wall % 2 else -1.0
    limit, slack = table[i * WALLS + wall, LIMIT], table[i * WALLS + wall, SLACK]
    room, parting = work[:1], work[1:]
    for power in range(path.shape[2]):
        room[0, power] = (0.0 if power else limit) - outward * path[i, axis, power]
    if limit == math.inf:
        return NEVER
    s = first_nonpositive(room, 0.0)
    if slack:
        return RELEASED if s == NEVER and value(room, 0, 1.0) > slack else s
    if s == NEVER:
        return NEVER
    # It touches at s, but may be leaving. Then wait until it turns back, and look from there.
    for power in range(path.shape[2]):
        parting[0, power] = (power + 1) * room[0, power + 1] if power + 1 < path.shape[2] else 0.0
    parting[0, 0] += rounding(path[i], axis) + 1e-300
    turn = first_nonpositive(parting, s)
    return turn if turn in (s, NEVER) else first_nonpositive(room, turn)


@kernel()
def first_contacts(path: Floats, table: Floats, shares: Floats) -> None:
    """Fill `shares`, of shape (n, WALLS), with when each body meets each wall."""
    work = np.empty((2, path.shape[2]))
    for i in range(len(path)):
        for wall in range(WALLS):
            shares[i, wall] = _first_contact(path, table, i, wall, work)


@inner(forceinline=True)
def _room(table: Floats, i: int, wall: int, coordinate: float) -> float:
    """How far body i is from meeting a wall. It is 0 if the body rests there."""
    limit, slack = table[i * WALLS + wall, LIMIT], table[i * WALLS + wall, SLACK]
    return 0.0 if slack else limit - (coordinate if wall % 2 else -coordinate)


def watch_walls(_h: float, shared: Any, count: int, start: int) -> int:
    """The watch for contacts with walls. `watch` describes its two jobs."""
    table, least = table_at(shared, start), shared[CLEARANCE]
    if shared[SURVEYING]:
        positions, margin = positions_in(shared, count), shared[MARGIN]
        for i in range(count):
            room = math.inf
            for wall in range(WALLS):
                room = min(room, _room(table, i, wall, positions[wall // 2, i]))
            if room > margin:
                least = min(least, room)
            else:
                add_to_list(shared, count, i)
        shared[SURVEY_COST] += _SURVEY_COST * count
    else:
        path, listed = path_in(shared, count), list_in(shared, count)
        work = block(shared, memory_start(start, table), (2, path.shape[2]))
        for k in range(len(listed)):
            i = int(listed[k])
            for wall in range(WALLS):
                room = _room(table, i, wall, value(path[i], wall // 2, 1.0))
                travel = 0.0
                for power in range(1, path.shape[2]):
                    travel += abs(path[i, wall // 2, power])
                is_far = room > 1.001 * travel + rounding(path[i], wall // 2)
                if not is_far and _first_contact(path, table, i, wall, work) <= 1:
                    return CONTACT_AHEAD
                least = min(least, room)
        shared[CHECK_COST] += _CHECK_COST * len(listed)
    shared[CLEARANCE] = least
    return DONE
