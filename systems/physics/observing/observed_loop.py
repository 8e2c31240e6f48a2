"""Calls an integrator's compiled loop again and again, and looks at the run between the calls.

The loop takes the same steps however it is called, so the run keeps its bits. Each sample comes
from the code that `OpenStep.show` calls, so it has the bits that a frame would show.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numba import int64

from ..compiler import Floats, Ints, inner, kernel
from ..stepping import FORCE_FAILED, STEPPED
from ..table import Plan
from .addresses import Callee, call, callee
from .passages import NO_SEARCH, Search, find_passages

if TYPE_CHECKING:
    from ..open_step import OpenStep

LONGER_CALLS = 4  # each return costs some Python, so a call does this many times the loop's work
SAMPLES_PER_STEP = 4  # about this many interpolated samples cost as much as a step


class _Code(NamedTuple):
    """The kernels that `_observe` calls. It takes the run and the search from their examples."""

    loop: Callee
    interpolate: Callee
    set_up_side_step: Callee
    fill: Callee
    find_passages: Callee


class ObservedLoop:
    """Stands in for the loop in one call of `OpenStep.take_steps`.

    It goes to each of the `clocks` in turn, and keeps the state at all but the last. It returns
    early for any reason that the loop has, and after a step that holds a passage.
    """

    def __init__(self, step: OpenStep, clocks: Floats, search: Search | None) -> None:
        self._step, self._clocks, self._search = step, clocks, search
        self.positions, self.velocities = np.empty((2, len(clocks) - 1, len(step.rows), step.axes))
        self.wanted, self.taken = len(clocks) - 1, 0
        """How many samples it is to take, and how many it has taken."""

    def around(self, loop: Callable[..., int]) -> Callable[..., int]:
        """A function that is called as the loop is."""

        def observed(*arguments: Any) -> int:
            step = self._step
            samples = self._clocks, step.rows, self.positions, self.velocities
            code = self._code(callee(loop, arguments, int64))
            outcome, self.taken, failed = _observe(code, step.side_step_data(), samples)
            if failed:
                step.drop_side_step_error()
            return outcome

        return observed

    def _code(self, loop: Callee) -> _Code:
        step, search, searches = self._step, self._search or NO_SEARCH, bool(self._search)
        table, plans, path, state = step.table, step.plans, step.integrator.path, np.empty((0, 0))
        return _Code(
            loop,
            callee(path.interpolate, (table, 0.0, 0.0, 0.0, step.rows, state, state)),
            callee(step.side_step_setup, (table, plans, table, plans)),
            callee(path.fill if searches else None, (table, 0.0, search.columns, search.path)),
            callee(find_passages if searches else None, (search, 0.0), int64),
        )


@kernel(_nrt=False)
def _observe(
    code: _Code,
    side_step: Any,
    samples: tuple[Floats, Ints, Floats, Floats],
) -> tuple[int, int, bool]:
    """Returns the loop's outcome, the number of samples, and whether a side step's force failed."""
    table, plans, forces, watches, trails, _, barrier, max_steps = code.loop.example
    (clocks, rows, positions, velocities), (search, _) = samples, code.find_passages.example
    plan, taken = plans[0], 0
    steps_left = float(LONGER_CALLS * max_steps if max_steps > 1 else 1)
    at_once = 1 if code.find_passages.address else max_steps
    while True:
        until = clocks[taken]
        while plan.end < until:
            if steps_left <= 0:
                return STEPPED, taken, False
            before = plan.end
            arguments = table, plans, forces, watches, trails, until, barrier, at_once
            outcome = call(code.loop, arguments)
            if outcome != STEPPED:
                return outcome, taken, False
            h = plan.end - plan.start
            steps_left -= at_once if plan.end < until else min((plan.end - before) / h, at_once)
            if code.find_passages.address:
                call(code.fill, (table, h, search.columns, search.path))
                if call(code.find_passages, (search, h)):
                    return STEPPED, taken, False
        if taken == len(positions) or steps_left <= 0:
            return STEPPED, taken, False
        if not _show(
            code, table, plans, side_step, until, rows, positions[taken], velocities[taken]
        ):
            return STEPPED, taken, True
        taken += 1
        steps_left -= 1 if code.set_up_side_step.address else 1 / SAMPLES_PER_STEP


@inner(forceinline=True)
def _show(
    code: _Code,
    table: Floats,
    plans: Plan,
    side_step: Any,
    clock: float,
    rows: Ints,
    position: Floats,
    velocity: Floats,
) -> bool:
    """As `OpenStep.show`, for a time. It gives up, and returns False, if a force fails."""
    plan, (spare, spare_plans, forces, watches, trails) = plans[0], side_step
    h = plan.end - plan.start
    share = 1.0 if plan.end <= clock else (clock - plan.start) / h
    slides = plan.controlled and plan.sliding_steps
    if code.set_up_side_step.address and 0 < share < 1 and not slides:
        call(code.set_up_side_step, (table, plans, spare, spare_plans))
        duration = share * h
        arguments = spare, spare_plans, forces, watches, trails, duration, duration, 1
        outcome = call(code.loop, arguments)
        if outcome == FORCE_FAILED:
            return False
        if outcome == STEPPED and spare_plans[0].end == duration:
            call(code.interpolate, (spare, 0.0, 0.0, 1.0, rows, position, velocity))
            return True
    call(code.interpolate, (table, plan.start, h, share, rows, position, velocity))
    return True
