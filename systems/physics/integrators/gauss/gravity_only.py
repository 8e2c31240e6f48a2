"""The Gauss integrator under gravity alone."""

from ...acceleration import ForceData, accelerate
from ...compiler import Floats, inner
from ...table import END, Plan
from .blocks import ASSISTANCE, END_OF_ROWS, open_columns, solve_blocks, unshared
from .coefficients import STAGES
from .iteration import solve_gravity
from .step import SOLVED, UNSOLVED, gauss_integrator


@inner(forceinline=True)
def _solve(table: Floats, span: int, plan: Plan, forces: ForceData, is_first_try: bool) -> int:
    first = unshared(plan, span)
    if not solve_gravity(table, plan, 0, first):
        if is_first_try:
            open_columns(table, first, span)
        return UNSOLVED
    leading = ForceData(forces.rows[:first], forces.hooks, forces.buffer, forces.control)
    accelerate(table, first, plan, leading, END, 1.0, True)
    return SOLVED if first == span or solve_blocks(table, plan, span, is_first_try) else UNSOLVED


def _substitute(_table: Floats, plan: Plan, has_forces: bool) -> str | None:
    return ".gauss.any_forces" if has_forces or plan["gravity_hook"] else None


INTEGRATOR = gauss_integrator(
    _solve,
    END_OF_ROWS,
    unshared,
    evaluations_at_once=STAGES,
    assistance=ASSISTANCE,
    substitute=_substitute,
    substitutes=(".gauss.any_forces",),
)
