"""The compiled loop. It takes steps until one reaches a time, or may hold a contact.

There is one loop for each integrator, with that integrator's step inlined.
"""

import math
from collections.abc import Callable
from functools import cache

from .acceleration import ForceData, accelerate
from .compiler import Floats, Ints, inner, kernel
from .contacts.lookout import WatchData, lookout_for
from .force_control import accept_step, begin_controlled_step
from .integrators.interface import Integrator
from .table import AXES, END, START, STATE_ROWS, VELOCITY, Plan
from .trail_sampling import TrailData, sample
from .trail_tracing import tracer_for
from .vectors.lanes import LANES, any_nan, copy_rows, load, one_block, spread

# How the loop ended.
STEPPED, MUST_SWEEP, STEP_TOO_SHORT, FORCE_FAILED, OVERFLOWED = range(5)
SHORTEST_STEP = 1e-120  # only points on one spot ask for a shorter one


@cache
def compiled_loop(integrator: Integrator, narrow: bool) -> Callable[..., int]:
    """The loop for an integrator. It is compiled on its first call.

    A `narrow` loop serves tables that are one vector wide. Every address in it is a constant,
    which makes a step of a few bodies much quicker.
    """
    step, begin, unshared = integrator.step, integrator.begin, integrator.unshared
    is_clear, trace = lookout_for(integrator.path), tracer_for(integrator.path)
    implicit, traces = integrator.implicit, integrator.path.positions is not None

    def take_steps(
        table: Floats,
        plans: Plan,
        force_arrays: tuple[Ints, Ints, Floats, Floats],
        watches: WatchData,
        trails: TrailData,
        until: float,
        barrier: float,
        max_steps: int,
    ) -> int:
        """Take up to `max_steps`, until one ends at or after `until`. None crosses `barrier`.

        If a step fails, the table is left at the end of the last good one.
        """
        plan, forces = plans[0], ForceData(*force_arrays)
        plan.until = until
        span, has_trails = len(forces.rows), len(trails[0]) > 0
        if narrow:
            table, span = one_block(table), LANES
        if plan.stale:
            plan.start = plan.end
            if not accelerate(table, span, plan, forces, END, 1.0, True):
                return FORCE_FAILED
            plan.stale = False

        repeated, outcome = False, STEPPED
        while max_steps:
            # Open a step.
            if has_trails:
                if traces:
                    trace(table, plans, trails, 1.0)
                sample(table, END, plan.origin + plan.end, trails)
            plan.traced = 0.0
            copy_rows(table, 0, unshared(plan, span), END, START, STATE_ROWS)
            plan.start, rate2 = plan.end, plan.rate2
            plan.end = _choose_end(plan, barrier)
            h = plan.end - plan.start
            if not h > SHORTEST_STEP:
                plan.end = plan.start
                return STEP_TOO_SHORT
            if plan.controlled:
                begin_controlled_step(forces.control, repeated)

            # Take it, and take it back if it is no good.
            if not step(table, span, plan, forces, h):
                outcome = FORCE_FAILED
            elif implicit and plan.end == plan.start:
                outcome = STEP_TOO_SHORT
            elif not _is_finite(table, unshared(plan, span)):
                outcome = OVERFLOWED
            repeated = outcome != STEPPED or (
                plan.controlled > 0 and not accept_step(table, forces.rows, plan, forces.control)
            )
            if repeated:
                copy_rows(table, 0, span, START, END, STATE_ROWS)
                plan.end, plan.rate2, plan.stale = plan.start, rate2, outcome != STEPPED
                begin(table, plan.end)
                if plan.stale:
                    return outcome
                continue

            if not is_clear(table, span, plan, watches):
                return MUST_SWEEP
            if plan.end >= until:
                break
            max_steps -= 1
        return STEPPED

    # Cached code needs a name of its own.
    return kernel(_nrt=False)(take_steps)


@inner(forceinline=True)
def _choose_end(plan: Plan, barrier: float) -> float:
    """When the step that starts at `plan.start` should end."""
    now, end, fixed = plan.start, math.inf, plan.fixed_step
    if fixed > 0:  # end on a multiple of the step, so that rounding errors do not add up
        count = math.floor((now + plan.phase) / fixed + 0.5)
        passed = count * fixed < (now + plan.phase) + 1e-6 * fixed
        end = (count + 1.0 if passed else count) * fixed - plan.phase
    if plan.automatic:
        if plan.rate2 > 0:
            h = plan.pace / math.sqrt(plan.rate2)
        else:  # any step is exact when nothing pulls; this one keeps the numbers in range
            h = plan.coasting_share * max(abs(now), 1.0)
        end = min(end, now + min(h, plan.longest, plan.trusted if plan.controlled else h))
    elif plan.controlled:
        end = min(end, now + plan.trusted)
    return barrier if end + 1e-6 * (end - now) > barrier else end


@inner(forceinline=True)
def _is_finite(table: Floats, span: int) -> bool:
    """Whether the velocities and accelerations at the end are all finite."""
    total = spread(0.0)
    for i in range(0, span, LANES):
        for row in range(END + VELOCITY, END + STATE_ROWS, AXES):
            vector = load(table, row, i)
            for axis in range(1, AXES):
                vector = vector + load(table, row + axis, i)
            total = total + vector
    return not any_nan(total - total)  # infinity less itself is NaN too
