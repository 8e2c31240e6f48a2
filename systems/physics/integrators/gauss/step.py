"""What the two forms of the Gauss integrator share: the step around a solver, and its settings."""

from collections.abc import Callable
from typing import Any

from ...acceleration import ForceData
from ...compiler import Floats, inner, kernel
from ...table import OWN_ROWS, PHASE_ROWS, Plan
from ...vectors.lanes import copy_rows
from ..interface import Integrator, all_columns
from .coefficients import STAGES
from .path import COLLOCATION
from .stages import (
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

# At the default accuracy a step is this share of the shortest pair time, and rounding is then the
# only error left. At 0.3 a close pass loses three digits, and at 0.5 most of them.
DEFAULT_ACCURACY, DEFAULT_PACE, FASTEST_PACE = 0.005, 0.2, 0.4
MAX_HALVINGS = 60

SOLVED, UNSOLVED, NOT_FINITE, FORCE_FAILED = range(4)
Solver = Callable[[Floats, int, Plan, ForceData, bool], int]
"""A kernel (table, span, plan, forces, is_first_try), which fills the state at END, and returns
how that went."""
Unshared = Callable[[Plan, int], int]


def halving(
    solve: Solver, unshared: Unshared
) -> Callable[[Floats, int, Plan, ForceData, float], bool]:
    """An integrator's `step`, which halves the step until it has a solution."""

    def step(table: Floats, span: int, plan: Plan, forces: ForceData, h: float) -> bool:
        copy_rows(table, 0, unshared(plan, span), END_CARRY, START_CARRY, PHASE_ROWS)
        table[NOTES, RATIO] = h / table[NOTES, LENGTH]
        halvings = 0
        while True:
            table[NOTES, LENGTH] = h
            outcome = solve(table, span, plan, forces, halvings == 0)
            if outcome in (SOLVED, FORCE_FAILED):
                table[NOTES, NEXT_START] = 1.0
                return outcome == SOLVED
            shorter, halvings = plan.start + 0.5 * h, halvings + 1
            if halvings > MAX_HALVINGS or not plan.start < shorter < plan.end:
                if outcome == UNSOLVED:  # the loop sees for itself if the end is not finite
                    plan.end = plan.start
                return True
            plan.end, h = shorter, shorter - plan.start
            table[NOTES, RATIO] = float("inf")  # a failed iteration leaves no good guess
            if plan.controlled:
                plan.trusted = min(plan.trusted, 0.5 * h)

    return inner(forceinline=True)(step)


def gauss_integrator(
    solve: Solver, end_of_rows: int, unshared: Unshared = all_columns, **fields: Any
) -> Integrator:
    return Integrator(
        halving(solve, unshared),
        COLLOCATION,
        evaluations=4 * STAGES,
        kept_rows=ACCELERATIONS - OWN_ROWS,
        flat_rows=STAGE_ROWS,
        scratch_rows=end_of_rows - MOVES,
        begin=_begin,
        pace=_pace,
        smoothness=1e-7,
        implicit=True,
        order=2 * STAGES,
        rewind=_rewind,
        narrow=False,
        unshared=unshared,
        **fields,
    )


def _pace(accuracy: float) -> float:
    """The error goes with the 16th power of the step, so it follows `accuracy` as RK4's does."""
    return min(DEFAULT_PACE * (accuracy / DEFAULT_ACCURACY) ** 0.25, FASTEST_PACE)


@kernel(_nrt=False)
def _begin(table: Floats, _time: float) -> None:
    for row in range(OWN_ROWS, MOVES):
        for i in range(table.shape[1]):
            table[row, i] = 0.0


@inner()
def _rewind(table: Floats) -> None:
    copy_rows(table, 0, table.shape[1], START_CARRY, END_CARRY, PHASE_ROWS)
    table[NOTES, NEXT_START] = 0.0
