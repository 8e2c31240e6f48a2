"""Calls Earth mode's loop from one event to the next, and sweeps the sensors in between.

The loop takes the same events however it is called, so the run keeps its bits.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numba import types

from ..compiler import Floats, Ints, inner, kernel
from ..observing.addresses import Callee, call, callee
from ..rigid import loop
from ..rigid.layout import RUN, Record, item, node, plan_at
from ..rigid.motion import Sweeper
from .crossings import gap_at
from .sweep import Sweep, find_crossings, is_inside, notices

_PAIRS_FOR_A_UNIT_OF_WORK = 8
_SAFE_SHARE = 0.99  # of a gap; the rest covers rounding


class _Memory(NamedTuple):
    """Each array has an entry for each body."""

    path: Floats
    clearance: Floats
    """How far it and the sensors may move from the start of their paths, before it can cross."""
    rows: Ints
    """Room for the list of those that may cross."""


class RigidSweep(Sweeper):
    """The constraint through which the sensors follow a motion of rigid bodies."""

    def __init__(self, sweep: Sweep, last: tuple[float, float, float]) -> None:
        self.sweep, count = sweep, len(sweep.forms)
        self._memory = _Memory(np.zeros((count, 2, 3)), np.zeros(count), np.empty(count, np.int64))
        self.last = last
        """The last crossing: the start of its step and of its stretch, and its share of that."""
        self.time = 0.0
        self.crossed = 0
        """How many pairs the sweep has listed for it."""

    def advance(self, *arguments: Any) -> int:
        """As `loop.advance`. It may also return CROSSED."""
        code = callee(loop.advance, arguments, types.int64)
        outcome, self.last, self.time, self.crossed = _advance(
            code, arguments, self.sweep, self._memory, self.last
        )
        return outcome


@kernel(_nrt=False)
def _advance(
    code: Callee, arguments: Any, sweep: Sweep, memory: _Memory, last: tuple[float, float, float]
) -> tuple[int, tuple[float, float, float], float, int]:
    address, target, each_step, table, trails = arguments
    plan, work = plan_at(address), 0
    while True:
        # No path changes in the *stretch* from the last event to the next.
        end = max(min(node(plan, 1).time, plan.limit), plan.now) if plan.phase == RUN else plan.now
        if end > plan.now:
            near = memory.rows[: _list_near_bodies(plan, end - plan.now, sweep, memory)]
            start = last[2] if (plan.began, plan.now) == last[:2] else 0.0
            share, count = find_crossings(sweep, memory.path, near, start)
            time = min(plan.now + share * (end - plan.now), end)
            if count and plan.began + time <= target:
                return loop.CROSSED, (plan.began, plan.now, share), time, count
            work += (len(sweep.sensors) * len(near) + len(memory.path)) // _PAIRS_FOR_A_UNIT_OF_WORK
        goal = plan.began + end
        outcome = call(code, (address, min(goal, target), each_step, table, trails))
        if outcome != loop.REACHED or goal > target:
            return outcome, last, math.nan, 0
        work += plan.work + 1
        if work > loop.MAX_WORK:
            return loop.TIRED, last, math.nan, 0


@inner()
def _list_near_bodies(plan: Record, h: float, sweep: Sweep, memory: _Memory) -> int:
    """Fill in the paths over a time h from `plan.now`, and list the bodies that may cross in it.

    Returns how many those are. Each body uses up its clearance as it and the sensors move, and is
    measured again only when none is left.
    """
    path, clearance, rows = memory
    sensors_moved = sensors_travel = 0.0
    for i in sweep.sensors:
        moved, travel = _fill_path(plan, h, sweep.forms[i], path, i)
        sensors_moved, sensors_travel = max(sensors_moved, moved), max(sensors_travel, travel)
    count = 0
    for j in range(len(path)):
        moved, travel = _fill_path(plan, h, sweep.forms[j], path, j)
        clearance[j] -= moved + sensors_moved
        if clearance[j] <= travel + sensors_travel:
            clearance[j] = _clearance(sweep, path, j)
            rows[count], count = j, count + (clearance[j] <= travel + sensors_travel)
    return count


@inner(forceinline=True)
def _fill_path(plan: Record, h: float, form: Record, path: Floats, i: int) -> tuple[float, float]:
    """Returns bounds on how far any part of it has moved since the last path began, and will."""
    body, moved, travel = item(plan, i), 0.0, 0.0
    t = plan.now - body.since
    for axis, (x, v, a) in enumerate(((body.x, body.vx, body.ax), (body.y, body.vy, body.ay))):
        start, rise, bend = x + t * (v + 0.5 * t * a), h * (v + t * a), 0.5 * h * h * a
        moved, travel = moved + abs(start - path[i, axis, 0]), travel + abs(rise) + abs(bend)
        path[i, axis, 0], path[i, axis, 1], path[i, axis, 2] = start, rise, bend
    if form.corners:
        angle = body.angle + t * (body.rate + 0.5 * t * body.spin_up)
        moved += abs(angle - form.angle) * form.reach
        form.angle, form.turn = angle, h * (body.rate + (t + 0.5 * h) * body.spin_up)
    return moved, travel + abs(form.turn) * form.reach


@inner()
def _clearance(sweep: Sweep, path: Floats, j: int) -> float:
    """How far a body is from crossing any boundary, at the start of its path."""
    least, forms = math.inf, sweep.forms
    for i in sweep.sensors:
        if notices(sweep, i, j):
            gap = gap_at(path, forms[i], forms[j], sweep.corners, sweep.box, i, j, 0.0)
            least = min(least, -gap if is_inside(sweep, i, j) else gap)
    return _SAFE_SHARE * least
