"""Gauss-Legendre collocation with 8 stages: an implicit Runge-Kutta method of order 16.

It is symplectic on a fixed step, and it takes any force. The stages are solved in Nyström form,
by fixed-point iteration from the last step's polynomial. If that does not converge, the step is
halved. The files beside this one hold the parts:

- `gauss_coefficients` has the method's numbers, and `gauss_stages` the arithmetic on vectors.
- `gauss_iteration` solves a step under gravity alone, and `gauss_threads` shares that work out.
- `gauss_forces` solves a step under any other forces.
- `gauss_path` gives the path inside a step.
"""

from ..acceleration import ForceData, accelerate
from ..compiler import Floats, inner, kernel
from ..table import END, OWN_ROWS, PHASE_ROWS, Plan
from ..vectors.lanes import LANES, load, store
from .gauss_coefficients import STAGES
from .gauss_forces import CONVERGED, END_OF_ROWS, FORCE_FAILED, NOT_FINITE, solve_with_forces
from .gauss_path import COLLOCATION
from .gauss_stages import (
    ACCELERATIONS,
    END_CARRY,
    LENGTH,
    MOVES,
    NEXT_START,
    NOTES,
    RATIO,
    STAGE_ROWS,
    START_CARRY,
)
from .gauss_threads import ASSISTANCE, solve_all
from .interface import Integrator

# At the default accuracy a step is this share of the shortest pair time, and rounding is then the
# only error left. At 0.3 a close pass loses three digits, and at 0.5 most of them.
DEFAULT_ACCURACY, DEFAULT_PACE, FASTEST_PACE = 0.005, 0.2, 0.4
MAX_HALVINGS = 60


def _pace(accuracy: float) -> float:
    """The error goes with the 16th power of the step, so it follows `accuracy` as RK4's does."""
    return min(DEFAULT_PACE * (accuracy / DEFAULT_ACCURACY) ** 0.25, FASTEST_PACE)


@inner(forceinline=True)
def _step(table: Floats, span: int, plan: Plan, forces: ForceData, h: float) -> bool:
    _copy_carries(table, span, END_CARRY, START_CARRY)
    table[NOTES, RATIO] = h / table[NOTES, LENGTH]
    for halvings in range(MAX_HALVINGS + 1):
        table[NOTES, LENGTH] = h
        shorter = plan.start + 0.5 * h
        last_try = halvings == MAX_HALVINGS or not plan.start < shorter < plan.end
        if len(forces.hooks) or plan.gravity_hook:
            outcome = solve_with_forces(table, span, plan, forces)
            if outcome in (CONVERGED, FORCE_FAILED) or (outcome == NOT_FINITE and last_try):
                table[NOTES, NEXT_START] = 1.0
                return outcome != FORCE_FAILED
        elif solve_all(table, plan, len(forces.rows)):
            table[NOTES, NEXT_START] = 1.0
            return accelerate(table, span, plan, forces, END, 1.0, True)
        if last_try:
            break
        plan.end, h = shorter, shorter - plan.start
        table[NOTES, RATIO] = float("inf")  # what the failed iteration left is no good as a guess
    plan.end = plan.start
    return True


@inner(forceinline=True)
def _copy_carries(table: Floats, span: int, source: int, to: int) -> None:
    for i in range(0, span, LANES):
        for row in range(PHASE_ROWS):
            store(table, to + row, i, load(table, source + row, i))


@kernel(_nrt=False)
def _begin(table: Floats, _time: float) -> None:
    for row in range(OWN_ROWS, MOVES):
        for i in range(table.shape[1]):
            table[row, i] = 0.0


@inner()
def _rewind(table: Floats) -> None:
    _copy_carries(table, table.shape[1], START_CARRY, END_CARRY)
    table[NOTES, NEXT_START] = 0.0


INTEGRATOR = Integrator(
    _step,
    COLLOCATION,
    evaluations=4 * STAGES,
    evaluations_at_once=STAGES,
    kept_rows=ACCELERATIONS - OWN_ROWS,
    flat_rows=STAGE_ROWS,
    scratch_rows=END_OF_ROWS - MOVES,
    begin=_begin,
    pace=_pace,
    smoothness=1e-7,
    implicit=True,
    order=2 * STAGES,
    rewind=_rewind,
    assistance=ASSISTANCE,
)
