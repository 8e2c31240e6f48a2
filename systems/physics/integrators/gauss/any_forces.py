"""The Gauss integrator under any forces, which `accelerate` evaluates one stage at a time."""

import math

from ...acceleration import ForceData, accelerate
from ...compiler import Floats, inner
from ...force_control import FIRST, LATEST, set_departure, shortest_step
from ...table import ACCELERATION, AXES, END, POSITION, START, STATE_ROWS, VELOCITY, Plan
from .coefficients import END_ACCELERATION, NODES, STAGE_VELOCITY, STAGES, START_ACCELERATION
from .iteration import MAX_ROUNDS, MAX_STALLS, PROGRESS, ROUNDING, guess, has_settled
from .stages import (
    ACCELERATIONS,
    LENGTH,
    MOVES,
    NOTES,
    PULLS,
    STAGE,
    finish,
    move,
    stage_array,
    weigh,
)
from .step import FORCE_FAILED, NOT_FINITE, SOLVED, UNSOLVED, gauss_integrator

# Rows with one for each axis: the largest change of an acceleration in the last round, and the
# polynomial through the stages' added accelerations at the start and at the end.
CHANGE = STAGE + STATE_ROWS
ADDED_AT_START, ADDED_AT_END, END_OF_ROWS = range(CHANGE + AXES, CHANGE + 4 * AXES, AXES)
POSITION_ROUNDING = 1e-14  # forces see rounded positions, so they cannot settle a move below this
MULTIPOLE_ERROR = 1e-3  # its forces jump by up to this share when a body changes cell


@inner()
def _solve(table: Floats, span: int, plan: Plan, forces: ForceData, _is_first_try: bool) -> int:
    """Take the step, with the accelerations at its end, and return how that went."""
    count, accelerations = len(forces.rows), stage_array(table, ACCELERATIONS)
    pulls = stage_array(table, PULLS)
    guess(table, 0, count)
    weigh(accelerations, pulls, 0, count)
    previous, stalls, converged, stalled = math.inf, 0, False, False
    for _ in range(MAX_ROUNDS):
        move(table, pulls, stage_array(table, MOVES), 0, count)
        for stage in range(STAGES):
            _lay_out_stage(table, count, stage)
            if not _accelerate(table, span, plan, forces, STAGE, NODES[stage]):
                return FORCE_FAILED
            _keep_stage(table, plan, forces, stage)
        change, size, noise = _take_pulls(table, count)
        weigh(accelerations, pulls, 0, count)
        if not math.isfinite(change):
            finish(table, pulls, 0, count)
            return NOT_FINITE
        stalled = change >= PROGRESS * previous
        noise = max(noise, size * (MULTIPOLE_ERROR if plan.gravity_hook else ROUNDING))
        converged = change <= noise if stalled else has_settled(change, previous, size)
        previous, stalls = change, stalls + stalled
        if converged or stalls == MAX_STALLS:
            break
    if not (converged or _is_beyond_iteration(table, span, plan, forces)):
        return UNSOLVED
    finish(table, pulls, 0, count)
    if not _accelerate(table, span, plan, forces, END, 1.0):
        return FORCE_FAILED
    if plan.controlled:
        # A fixed step is shortened only if the iteration had trouble with it.
        judged = plan.automatic or plan.rough_steps > 0 or stalled or not converged
        _report_departures(table, forces, judged, converged)
    return SOLVED


@inner()
def _is_beyond_iteration(table: Floats, span: int, plan: Plan, forces: ForceData) -> bool:
    """Whether the stages would have no solution on a shorter step either.

    That is so right on a jump in a force, and with a random force. `force_control` then gets what
    is left of the change, and judges the step by it.
    """
    if not plan.controlled:
        return False
    if table[NOTES, LENGTH] < 2 * shortest_step(plan.start):
        return True
    last, accelerations = STAGES - 1, stage_array(table, ACCELERATIONS)
    if _accelerate(table, span, plan, forces, STAGE, NODES[last]):
        for i in range(len(forces.rows)):
            for axis in range(AXES):
                if table[STAGE + ACCELERATION + axis, i] != accelerations[i, axis * STAGES + last]:
                    return True
    return False


@inner()
def _accelerate(
    table: Floats, span: int, plan: Plan, forces: ForceData, at: int, share: float
) -> bool:
    """One copy of `accelerate`, which is large, for all the calls here."""
    return accelerate(table, span, plan, forces, at, share, at == END)


@inner()
def _lay_out_stage(table: Floats, count: int, stage: int) -> None:
    accelerations, moves = stage_array(table, ACCELERATIONS), stage_array(table, MOVES)
    for i in range(count):
        for axis in range(AXES):
            x, v, kick = POSITION + axis, VELOCITY + axis, 0.0
            for j in range(STAGES):
                kick += STAGE_VELOCITY[j, stage] * accelerations[i, axis * STAGES + j]
            table[STAGE + x, i] = table[START + x, i] + moves[i, axis * STAGES + stage]
            table[STAGE + v, i] = table[START + v, i] + table[NOTES, LENGTH] * kick


@inner()
def _keep_stage(table: Floats, plan: Plan, forces: ForceData, stage: int) -> None:
    pulls = stage_array(table, PULLS)
    for i in range(len(forces.rows)):
        for axis in range(AXES):
            pulls[i, axis * STAGES + stage] = table[STAGE + ACCELERATION + axis, i]
            if plan.controlled:
                if stage == 0:
                    table[ADDED_AT_START + axis, i] = table[ADDED_AT_END + axis, i] = 0.0
                added = forces.control[LATEST, forces.rows[i], axis]
                table[ADDED_AT_START + axis, i] += START_ACCELERATION[stage] * added
                table[ADDED_AT_END + axis, i] += END_ACCELERATION[stage] * added


@inner()
def _take_pulls(table: Floats, count: int) -> tuple[float, float, float]:
    """Make the pulls the accelerations.

    Returns the largest change, the largest acceleration, and the change that rounding can cause.
    """
    accelerations, pulls = stage_array(table, ACCELERATIONS), stage_array(table, PULLS)
    worst = size = extent = total = 0.0
    for i in range(count):
        for axis in range(AXES):
            change = 0.0
            for k in range(axis * STAGES, (axis + 1) * STAGES):
                change = max(change, abs(pulls[i, k] - accelerations[i, k]))
                size, total = max(size, abs(pulls[i, k])), total + pulls[i, k]
                accelerations[i, k] = pulls[i, k]
            table[CHANGE + axis, i], worst = change, max(worst, change)
            extent = max(extent, abs(table[START + POSITION + axis, i]))
    noise = POSITION_ROUNDING * extent / table[NOTES, LENGTH] ** 2
    return worst if math.isfinite(total) else math.nan, size, noise


@inner()
def _report_departures(table: Floats, forces: ForceData, judged: bool, converged: bool) -> None:
    """A smooth force lies on the polynomial through the stages at both ends of the step too."""
    control = forces.control
    for i in range(len(forces.rows)):
        row = forces.rows[i]
        for axis in range(AXES):
            departure = 0.0 if converged else table[CHANGE + axis, i]
            if judged:
                departure += abs(table[ADDED_AT_START + axis, i] - control[FIRST, row, axis])
                departure += abs(table[ADDED_AT_END + axis, i] - control[LATEST, row, axis])
            set_departure(control, row, axis, departure)


INTEGRATOR = gauss_integrator(_solve, END_OF_ROWS)
