"""The update rules. Each takes the state at START over a time h to END."""

from ..compiler import Floats, inner
from .table import AX, CARRY, END, EULER, STAGE, START, SUM, VX, X


@inner(forceinline=True, fastmath={"contract"})
def rk4_stage(w: Floats, stage: int, h: float) -> None:
    """Lay out the state for stage 1, 2 or 3 of classical Runge-Kutta; stage 0 is START."""
    last = START if stage == 1 else STAGE
    reach = h if stage == 3 else 0.5 * h
    for i in range(w.shape[1]):
        for k in range(2):
            v, a = w[last + VX + k, i], w[last + AX + k, i]
            w[SUM + k, i] = v if stage == 1 else w[SUM + k, i] + 2 * v
            w[SUM + 2 + k, i] = a if stage == 1 else w[SUM + 2 + k, i] + 2 * a
            w[STAGE + X + k, i] = w[START + X + k, i] + reach * v
            w[STAGE + VX + k, i] = w[START + VX + k, i] + reach * a


@inner(forceinline=True)
def rk4_finish(w: Floats, h: float) -> None:
    """Add the weighted stages, carrying what rounding drops (Kahan).

    Without the carry, rounding and not the method limits a close pass far from the origin.
    """
    sixth = h / 6
    for i in range(w.shape[1]):
        for k in range(4):
            change = sixth * (w[SUM + k, i] + w[STAGE + VX + k, i]) + w[CARRY + k, i]
            w[END + k, i] = w[START + k, i] + change
            w[CARRY + k, i] = change - (w[END + k, i] - w[START + k, i])


@inner(forceinline=True, fastmath={"contract"})
def drift(w: Floats, method: int, h: float) -> None:
    """v += a·h, with x += v·h + a·h²/2 (`taylor2`) or with the new v alone (`euler`)."""
    bend = h * h if method == EULER else 0.5 * h * h
    for i in range(w.shape[1]):
        for k in range(2):
            v, a = w[START + VX + k, i], w[START + AX + k, i]
            w[END + X + k, i] = w[START + X + k, i] + (v * h + a * bend)
            w[END + VX + k, i] = v + a * h


@inner(forceinline=True, fastmath={"contract"})
def kick(w: Floats, h: float) -> None:
    """Turn `taylor2` into leapfrog (velocity Verlet): use the mean of both ends' accelerations."""
    for i in range(w.shape[1]):
        for k in range(2):
            mean = 0.5 * h * (w[START + AX + k, i] + w[END + AX + k, i])
            w[END + VX + k, i] = w[START + VX + k, i] + mean
