"""Calls Earth mode's loop from one event to the next, and sweeps the sensors in between.

The loop takes the same events however it is called, so the run keeps its bits.
"""

import math
from typing import Any

import numpy as np

from ..compiler import Floats, inner, kernel
from ..observing.addresses import address_of, call_at
from ..rigid import loop
from ..rigid.layout import RUN, Record, item, node, plan_at
from ..rigid.motion import Sweeper
from .sweep import Sweep, find_crossings

_PAIRS_FOR_A_UNIT_OF_WORK = 8


class RigidSweep(Sweeper):
    """The constraint through which the sensors follow a motion of rigid bodies."""

    def __init__(self, sweep: Sweep, last: tuple[float, float, float]) -> None:
        self._sweep, self._path = sweep, np.empty((len(sweep.forms), 2, 3))
        self.last = last
        """The last crossing: the start of its step and of its stretch, and its share of that."""
        self.time = 0.0
        self.crossed = 0
        """How many pairs the sweep has listed for it."""

    def advance(self, *arguments: Any) -> int:
        """As `loop.advance`. It may also return CROSSED."""
        code = address_of(loop.advance, *arguments)
        outcome, self.last, self.time, self.crossed = _advance(
            code, arguments, self._sweep, self._path, self.last
        )
        return outcome


@kernel(_nrt=False)
def _advance(
    code: int, arguments: Any, sweep: Sweep, path: Floats, last: tuple[float, float, float]
) -> tuple[int, tuple[float, float, float], float, int]:
    address, target, each_step, table, trails = arguments
    plan, work = plan_at(address), 0
    while True:
        # No path changes in the *stretch* from the last event to the next.
        end = max(min(node(plan, 1).time, plan.limit), plan.now) if plan.phase == RUN else plan.now
        if end > plan.now:
            _fill_path(plan, end - plan.now, sweep, path)
            start = last[2] if (plan.began, plan.now) == last[:2] else 0.0
            share, count = find_crossings(sweep, path, start)
            time = min(plan.now + share * (end - plan.now), end)
            if count and plan.began + time <= target:
                return loop.CROSSED, (plan.began, plan.now, share), time, count
            work += (sweep.states.size + len(path)) // _PAIRS_FOR_A_UNIT_OF_WORK
        goal = plan.began + end
        outcome = call_at(code, (address, min(goal, target), each_step, table, trails))
        if outcome != loop.REACHED or goal > target:
            return outcome, last, math.nan, 0
        work += plan.work + 1
        if work > loop.MAX_WORK:
            return loop.TIRED, last, math.nan, 0


@inner()
def _fill_path(plan: Record, h: float, sweep: Sweep, path: Floats) -> None:
    """The paths over a time h from `plan.now`."""
    for i in range(len(path)):
        body, form = item(plan, i), sweep.forms[i]
        t = plan.now - body.since
        for axis, (x, v, a) in enumerate(((body.x, body.vx, body.ax), (body.y, body.vy, body.ay))):
            path[i, axis, 0] = x + t * (v + 0.5 * t * a)
            path[i, axis, 1], path[i, axis, 2] = h * (v + t * a), 0.5 * h * h * a
        if form.corners:
            form.angle = body.angle + t * (body.rate + 0.5 * t * body.spin_up)
            form.turn = h * (body.rate + (t + 0.5 * h) * body.spin_up)
