"""The semi-implicit Euler method, for teaching: v += a·h, then x += v·h. It is of order one."""

from ..acceleration import ForceData, accelerate
from ..compiler import Floats, inner
from ..table import END, Plan
from .hermite import HERMITE
from .interface import Integrator
from .taylor2 import extrapolate


@inner(forceinline=True)
def _step(table: Floats, span: int, plan: Plan, forces: ForceData, h: float) -> bool:
    extrapolate(table, span, h, h * h)  # moving at the new velocity adds a·h² to x + v·h
    return accelerate(table, span, plan, forces, END, 1.0, True)


INTEGRATOR = Integrator(_step, HERMITE)
