"""The update rules. Each takes the state at START over a time h to END, for n bodies."""

from ..compiler import Floats, inner
from ..table import AX, CARRY, END, EULER, STAGE, START, SUM, VX, X
from ..vectors.lanes import LANES, load, store


@inner(forceinline=True)
def rk4_stage(w: Floats, n: int, stage: int, h: float) -> None:
    """Lay out the state for stage 1, 2 or 3 of classical Runge-Kutta; stage 0 is START."""
    reach = h if stage == 3 else 0.5 * h
    for i in range(0, n, LANES):
        for k in range(4):  # the rate of each row stands two rows on
            if stage == 1:
                total = rate = load(w, START + k + 2, i)
            else:
                rate = load(w, STAGE + k + 2, i)
                total = load(w, SUM + k, i) + 2.0 * rate
            store(w, SUM + k, i, total)
            store(w, STAGE + k, i, load(w, START + k, i) + reach * rate)


@inner(forceinline=True)
def rk4_finish(w: Floats, n: int, h: float) -> None:
    """Add the weighted stages, carrying what rounding drops (Kahan).

    Without the carry, rounding and not the method limits a close pass far from the origin.
    """
    sixth = h / 6
    for i in range(0, n, LANES):
        for k in range(4):
            total, old = load(w, SUM + k, i) + load(w, STAGE + k + 2, i), load(w, START + k, i)
            change = sixth * total + load(w, CARRY + k, i)
            new = old + change
            store(w, END + k, i, new)
            store(w, CARRY + k, i, change - (new - old))


@inner(forceinline=True)
def drift(w: Floats, n: int, method: int, h: float) -> None:
    """v += a·h, with x += v·h + a·h²/2 (`taylor2`) or with the new v alone (`euler`)."""
    bend = h * h if method == EULER else 0.5 * h * h
    for i in range(0, n, LANES):
        for k in range(2):
            v, a = load(w, START + VX + k, i), load(w, START + AX + k, i)
            store(w, END + X + k, i, load(w, START + X + k, i) + (v * h + a * bend))
            store(w, END + VX + k, i, v + a * h)


@inner(forceinline=True)
def kick(w: Floats, n: int, h: float) -> None:
    """Turn `taylor2` into leapfrog (velocity Verlet): use the mean of both ends' accelerations."""
    for i in range(0, n, LANES):
        for k in range(2):
            halfway = load(w, START + VX + k, i) + 0.5 * h * load(w, START + AX + k, i)
            store(w, END + VX + k, i, halfway + 0.5 * h * load(w, END + AX + k, i))
