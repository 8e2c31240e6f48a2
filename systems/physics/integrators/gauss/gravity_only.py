"""The Gauss integrator under gravity alone."""

from ...acceleration import ForceData, accelerate
from ...compiler import Floats, inner
from ...table import END, Plan
from .blocks import ASSISTANCE, END_OF_COUNTERS, solve_all
from .coefficients import STAGES
from .step import SOLVED, UNSOLVED, gauss_integrator


@inner(forceinline=True)
def _solve(table: Floats, span: int, plan: Plan, forces: ForceData) -> int:
    if not solve_all(table, plan, len(forces.rows)):
        return UNSOLVED
    accelerate(table, span, plan, forces, END, 1.0, True)
    return SOLVED


def _substitute(_table: Floats, plan: Plan, has_forces: bool) -> str | None:
    return ".gauss.any_forces" if has_forces or plan["gravity_hook"] else None


INTEGRATOR = gauss_integrator(
    _solve,
    END_OF_COUNTERS,
    evaluations_at_once=STAGES,
    assistance=ASSISTANCE,
    substitute=_substitute,
    substitutes=(".gauss.any_forces",),
)
