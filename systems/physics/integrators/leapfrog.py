"""Leapfrog, in its velocity Verlet form. It is of order two, and symplectic on a fixed step.

It needs one evaluation of the forces for each step, which suits swarms.
"""

from ..acceleration import ForceData, accelerate
from ..compiler import Floats, inner
from ..table import ACCELERATION, AXES, END, START, VELOCITY, Plan
from ..vectors.lanes import LANES, load, store
from .hermite import HERMITE
from .interface import Integrator
from .swarm.heavy_few import needs_substeps
from .taylor2 import extrapolate


@inner(forceinline=True)
def _step(table: Floats, span: int, plan: Plan, forces: ForceData, h: float) -> bool:
    # The drift. It also predicts the velocity, for forces that depend on it.
    extrapolate(table, span, h, 0.5 * h * h)
    if not accelerate(table, span, plan, forces, END, 1.0, True):
        return False
    # Two half kicks, with the accelerations at the two ends.
    for i in range(0, span, LANES):
        for axis in range(AXES):
            v, a = VELOCITY + axis, ACCELERATION + axis
            halfway = load(table, START + v, i) + 0.5 * h * load(table, START + a, i)
            store(table, END + v, i, halfway + 0.5 * h * load(table, END + a, i))
    return True


def _substitute(table: Floats, plan: Plan, _has_forces: bool) -> str | None:
    """In a swarm on a fixed step, heavy bodies get shorter steps. A small scene keeps its own."""
    return ".swarm.step" if plan["fixed_step"] and needs_substeps(table, plan) else None


INTEGRATOR = Integrator(_step, HERMITE, order=2, substitute=_substitute)
