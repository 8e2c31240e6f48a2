"""Step control for added forces, whose time scales are unknown and which may jump.

A step is accepted only if it passes two tests.

- The acceleration changes little: h·|Δa| / |v|, which is (ωh)² for an oscillation, stays near
  the square of the integrator's pace.
- The added acceleration runs nearly straight through all the stages of the step. If it does not,
  the step is *rough*: it holds a jump or a kink, and is shortened until that does no harm. A method
  of high order expects a curve instead, and reports how far the force was from it.

No test can see a force that acts only between the stages, in a small region or for a moment. So
a step is also at most a small share of the time so far, or of the scene's crossing time.

After a rough step a body may be stuck where the force is discontinuous; see `sliding`.
"""

import math

import numpy as np
from numba.extending import register_jitable

from .compiler import Floats, Ints, inner
from .force_hooks import call_hooks, stage_in
from .sliding import JUMP, SLIDING_LAYERS, WITHOUT_FORCES, find_sliding_accelerations
from .table import ACCELERATION, AXES, END, START, VELOCITY, Plan

# The working memory has layers of shape (n, AXES). These follow those of `sliding`: the added
# acceleration at the start of the step and at the latest stage, and the least and the greatest
# slope of a line from the start to a stage.
FIRST, LATEST, LEAST_SLOPE, GREATEST_SLOPE, LAYERS = range(SLIDING_LAYERS, SLIDING_LAYERS + 5)

SLIDING_STEPS = 32  # how many steps look for sliding, after one that was rough or that slid
LEAD = 3.0  # in steps; with less than 1, leapfrog would swing about the jump
MAX_ROUGH_STEPS = 12  # each one relaxes the tolerance fourfold, so a noisy force cannot stall a run


@register_jitable
def shortest_step(time: float) -> float:
    """A step this short is always accepted, since the clock could hardly count a shorter one."""
    return 1e-12 * max(abs(time), 1e-3)


@register_jitable
def longest_step(plan: Plan, time: float) -> float:
    """A longer step might jump over a force. Growing with the time, it keeps long runs cheap."""
    return plan["probing_share"] * max(time, plan["crossing_time"])


def crossing_time(position: Floats, velocity: Floats) -> float:
    """The scene's size over the greatest speed. A lone or still body has the level's units."""
    size = float(np.ptp(position, axis=0).max()) if len(position) else 0.0
    return max(size, 1.0) / float(np.abs(velocity).max(initial=1.0))


@inner(deferred=True)
def call_controlled_forces(
    plan: Plan, hooks: Ints, buffer: Floats, control: Floats, time: float, share: float
) -> bool:
    """Call the forces on the stage buffer, and record what they added. False if one failed."""
    count = control.shape[1]
    acceleration = stage_in(buffer, time, count, 0, 0).acceleration
    for i in range(count):
        for axis in range(AXES):
            control[WITHOUT_FORCES, i, axis] = acceleration[i, axis]
    if not call_hooks(hooks, 0, plan.controlled, time, buffer, count):
        return False
    if plan.sliding_steps:
        lead = LEAD * ((plan.end - plan.start) or plan.trusted)
        if not find_sliding_accelerations(hooks, plan.controlled, buffer, control, time, lead):
            return False
    for i in range(count):
        for axis in range(AXES):
            added = acceleration[i, axis] - control[WITHOUT_FORCES, i, axis]
            slope = (added - control[FIRST, i, axis]) / share
            control[LATEST, i, axis] = added
            control[LEAST_SLOPE, i, axis] = min(control[LEAST_SLOPE, i, axis], slope)
            control[GREATEST_SLOPE, i, axis] = max(control[GREATEST_SLOPE, i, axis], slope)
    return True


@inner(deferred=True)
def begin_controlled_step(control: Floats, repeated: bool) -> None:
    """Forget the last step's stages. A `repeated` step starts where the rejected one did."""
    for i in range(control.shape[1]):
        for axis in range(AXES):
            if not repeated:
                control[FIRST, i, axis] = control[LATEST, i, axis]
            control[LEAST_SLOPE, i, axis], control[GREATEST_SLOPE, i, axis] = math.inf, -math.inf
            control[JUMP, i, axis] = 0.0


@inner()
def set_departure(control: Floats, row: int, axis: int, departure: float) -> None:
    """Replace the test for straightness by the integrator's own measure, after its last stage."""
    control[LEAST_SLOPE, row, axis], control[GREATEST_SLOPE, row, axis] = 0.0, departure


@inner(deferred=True)
def accept_step(table: Floats, rows: Ints, plan: Plan, control: Floats) -> bool:
    """Whether the step just taken is good enough. Sets `plan.trusted` for the next attempt."""
    h = plan.end - plan.start
    change, roughness, sliding = _measure(table, rows, control, h, plan.smoothness)
    # Crossing a jump may cost about as much as one of RK4's own errors, relative to the speed.
    strictest = plan.accuracy**4
    too_rough = roughness > strictest * 4.0**plan.rough_steps
    excess = math.sqrt(0.5 * change) / plan.pace if plan.automatic else 0.0
    shortest = shortest_step(plan.start)
    wanted = min(h / max(excess, 1e-9), 0.25 * h if too_rough else 2 * plan.trusted)
    plan.trusted = max(min(wanted, longest_step(plan, plan.end)), shortest)
    failed = too_rough or excess >= 2
    if failed and h >= 2 * shortest:
        return False
    # A step that came anywhere near the limit counts as rough, even though it passed.
    rough = failed or roughness > strictest / 16
    plan.rough_steps = min(max(plan.rough_steps + (1 if rough else -1), 0), MAX_ROUGH_STEPS)
    plan.sliding_steps = SLIDING_STEPS if rough or sliding else max(plan.sliding_steps - 1, 0)
    return True


@inner()
def _measure(
    table: Floats, rows: Ints, control: Floats, h: float, smoothness: float
) -> tuple[float, float, bool]:
    """The two tests' worst values, each a share of a body's speed, and whether any body slid."""
    top_speed = worst_change = worst_roughness = 0.0
    sliding = False
    for i in range(len(rows)):
        speed = 0.0
        for axis in range(AXES):
            speed += abs(table[END + VELOCITY + axis, i])
        top_speed = max(top_speed, speed)
    for i in range(len(rows)):
        own = control[:, rows[i]]
        speed = 2e-3 * top_speed + 1e-300  # a body at rest is judged by the speed of the others
        change = added = added_change = spread = jump = 0.0
        for axis in range(AXES):
            a, v = ACCELERATION + axis, VELOCITY + axis
            change += abs(table[END + a, i] - table[START + a, i])
            speed += abs(table[END + v, i]) + abs(table[START + v, i])
            added += abs(own[LATEST, axis])
            added_change += abs(own[LATEST, axis] - own[FIRST, axis])
            spread += own[GREATEST_SLOPE, axis] - own[LEAST_SLOPE, axis]
            jump += own[JUMP, axis]
        # Where forces cancel, the speed and the change are both only rounding errors.
        speed = max(speed, h * (1e-3 * added + jump))
        worst_change = max(worst_change, h * (change / speed))
        if spread > smoothness * added_change:
            worst_roughness = max(worst_roughness, h * spread / speed)
        sliding |= jump > 0
    return worst_change, worst_roughness, sliding
