"""The Gauss integrator under gravity alone."""

from the last step's polynomial. If that does not converge, the step is
halved. This file is for plain gravity, and the files beside it hold the parts:

- `gauss_coefficients` has the method's numbers, and `gauss_stages` the arithmetic on vectors.
- `gauss_iteration` solves a step for some bodies, and `gauss_threads` shares that work out.
- `gauss_step` wraps the step around that, and `gauss_path` gives the path inside it.
- `gauss_forces` takes over where there are any other forces. It is compiled only then.
"""

from ...acceleration import ForceData, accelerate
from ...compiler import Floats, inner
from ...table import END, Plan
from .coefficients import STAGES
from .step import SOLVED, UNSOLVED, gauss_integrator
from .blocks import ASSISTANCE, END_OF_COUNTERS, solve_all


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
