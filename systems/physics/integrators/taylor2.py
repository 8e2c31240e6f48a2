"""A Taylor step, for teaching: x += v·h + a·h²/2, then v += a·h. It is of order one."""

from ..acceleration import ForceData, accelerate
from ..compiler import Floats, inner
from ..table import ACCELERATION, AXES, END, POSITION, START, VELOCITY, Plan
from ..vectors.lanes import LANES, load, store
from .hermite import HERMITE
from .interface import Integrator


@inner(forceinline=True)
def extrapolate(table: Floats, span: int, h: float, bend: float) -> None:
    """Fill END with x + v·h + a·bend and v + a·h, from the state at START."""
    for i in range(0, span, LANES):
        for axis in range(AXES):
            x, v = load(table, START + POSITION + axis, i), load(table, START + VELOCITY + axis, i)
            a = load(table, START + ACCELERATION + axis, i)
            store(table, END + POSITION + axis, i, x + (v * h + a * bend))
            store(table, END + VELOCITY + axis, i, v + a * h)


@inner(forceinline=True)
def _step(table: Floats, span: int, plan: Plan, forces: ForceData, h: float) -> bool:
    extrapolate(table, span, h, 0.5 * h * h)
    return accelerate(table, span, plan, forces, END, 1.0, True)


INTEGRATOR = Integrator(_step, HERMITE)
