"""The part of the compiled loop that asks the watches whether a step is free of contacts.

It does as little as it can. Most steps only use up some of the clearance. When none is left, a
scene with few solid bodies tries the test of `chords`. Otherwise the watches check the few bodies
on their list. Only when the others may have come near as well do they survey all bodies for a new
list (a neighbour list with a skin, after Verlet 1967).
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from ..compiler import Floats, Ints, inner
from ..force_hooks import call_hooks
from ..integrators.interface import DenseOutput
from ..table import AXES, POSITION, START, Plan
from .chords import least_room
from .watch import (
    BEYOND,
    CHECK_COST,
    CLEARANCE,
    LISTED,
    MARGIN,
    SOLIDS,
    STEPS_AHEAD,
    SURVEY_COST,
    SURVEYING,
    WAIT,
    chord_data_in,
    list_in,
    marks_in,
    path_in,
    positions_in,
)

WatchData = tuple[Ints, Floats, Ints]
"""The hooks and their shared array, from `watch.pack`; and each body's column in the table."""

MIN_STEPS_AHEAD, MAX_STEPS_AHEAD = 1.25, 1e6  # a margin must cover the open step, with some spare
_ENDLESS = 1e300  # in place of an infinite clearance, so that two can be subtracted


@cache
def lookout_for(path: DenseOutput) -> Callable[[Floats, int, Plan, WatchData], bool]:
    """A kernel (table, span, plan, watches), which is True if the step surely holds no contact."""
    fill, travel, sag = path.fill, path.travel, path.sag

    @inner(deferred=True)
    def ask_watches(
        table: Floats, plan: Plan, watches: WatchData, moved: float, room: float
    ) -> bool:
        """Check the listed bodies. `room` is the clearance of all that is not on the list."""
        hooks, shared, places = watches
        h, count = plan.end - plan.start, len(places)
        if not room > 0:
            room = _survey(table, hooks, shared, places, moved) - moved
        shared[SURVEYING], shared[CLEARANCE] = 0.0, room
        listed, paths = list_in(shared, count), path_in(shared, count)
        at_once = 2 * len(listed) > count
        for k in range(1 if at_once else len(listed)):
            first, last = (0, count) if at_once else (int(listed[k]), int(listed[k]) + 1)
            fill(table, h, places[first:last], paths[first:last])
        if len(listed) and not call_hooks(hooks, 0, len(hooks), h, shared, count):
            return False
        plan.clearance = max(shared[CLEARANCE], 0.0)
        shared[BEYOND] = room - plan.clearance
        return True

    @inner(forceinline=True)
    def is_clear(table: Floats, span: int, plan: Plan, watches: WatchData) -> bool:
        hooks, shared, places = watches
        if plan.sweep_always or not len(hooks):
            return not plan.sweep_always
        h = plan.end - plan.start
        moved = travel(table, span, h)
        plan.clearance -= moved
        if plan.clearance > 0:
            return True
        unlisted = plan.clearance + shared[BEYOND]
        plan.clearance = shared[BEYOND] = 0.0
        if shared[SOLIDS]:
            room = least_room(table, span, chord_data_in(shared, len(places)), int(shared[SOLIDS]))
            if room > 2 * sag(table, span, h):
                plan.clearance = 0.5 * room  # both bodies of a pair may move
                return True
        if shared[WAIT]:
            shared[WAIT] -= 1
            return False
        return ask_watches(table, plan, watches, moved, unlisted)

    return is_clear


@inner()
def _survey(table: Floats, hooks: Ints, shared: Floats, places: Ints, moved: float) -> float:
    """Make a new list. Returns the clearance of all that is not on it, at the start of the step.

    A wide margin makes surveys rare and the list long. So the margin is steered to where the
    checks between two surveys cost about as much as a survey.
    """
    count, ahead = len(places), shared[STEPS_AHEAD]
    if shared[CHECK_COST] > shared[SURVEY_COST]:
        ahead *= 0.5
    elif 2 * shared[CHECK_COST] < shared[SURVEY_COST]:
        ahead *= 1.25
    shared[STEPS_AHEAD] = min(max(ahead, MIN_STEPS_AHEAD), MAX_STEPS_AHEAD)
    shared[SURVEYING], shared[MARGIN] = 1.0, shared[STEPS_AHEAD] * moved
    shared[CLEARANCE], shared[LISTED] = _ENDLESS, 0.0
    shared[SURVEY_COST] = shared[CHECK_COST] = 0.0
    positions, marks = positions_in(shared, count), marks_in(shared, count)
    for i in range(count):
        marks[i] = 0.0
    for i in range(count):
        for axis in range(AXES):
            positions[axis, i] = table[START + POSITION + axis, np.uint64(places[i])]
    call_hooks(hooks, 0, len(hooks), 0.0, shared, count)
    return shared[CLEARANCE]
