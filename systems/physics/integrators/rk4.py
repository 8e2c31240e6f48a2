"""The classical Runge-Kutta method of order four.

Each step carries its rounding error over to the next (Kahan summation). Without that, rounding
and not the method would limit a close pass that happens far from the origin.
"""

import math

from ..acceleration import ForceData, accelerate
from ..compiler import Floats, inner, kernel
from ..table import END, GM, OWN_ROWS, PHASE_ROWS, POSITION, RATE, START, STATE_ROWS, VELOCITY, Plan
from ..vectors.lanes import LANES, load, store
from .hermite import HERMITE
from .interface import Integrator

CARRY = OWN_ROWS  # what rounding dropped from each position and velocity
STAGE = CARRY + PHASE_ROWS  # the state at which the forces are evaluated next
SUM = STAGE + STATE_ROWS  # the weighted sum of the stages' rates so far
MANY_BODIES = 21  # with fewer, one shared step can be quicker than a step for each body


@inner(forceinline=True)
def _step(table: Floats, span: int, plan: Plan, forces: ForceData, h: float) -> bool:
    # Stage 0 is the state at START. One call of `accelerate` serves the other three and the end,
    # which keeps the code small.
    for stage in range(1, 5):
        at, share = STAGE, 0.5 if stage < 3 else 1.0
        if stage < 4:
            _lay_out_stage(table, span, stage, share * h)
        else:
            _finish(table, span, h)
            at = END
        # The last stage lies at the end too. Timing the pairs there overlaps with `_finish`.
        if not accelerate(table, span, plan, forces, at, share, stage == 3):
            return False
    return True


@inner(forceinline=True)
def _lay_out_stage(table: Floats, span: int, stage: int, time: float) -> None:
    """Go from START for a time, at the rates of the stage before, and add those to the sum."""
    for i in range(0, span, LANES):
        for row in range(PHASE_ROWS):
            if stage == 1:
                total = rate = load(table, START + row + RATE, i)
            else:
                rate = load(table, STAGE + row + RATE, i)
                total = load(table, SUM + row, i) + 2.0 * rate
            store(table, SUM + row, i, total)
            store(table, STAGE + row, i, load(table, START + row, i) + time * rate)


@inner(forceinline=True)
def _finish(table: Floats, span: int, h: float) -> None:
    sixth = h / 6
    for i in range(0, span, LANES):
        for row in range(PHASE_ROWS):
            total = load(table, SUM + row, i) + load(table, STAGE + row + RATE, i)
            old, change = load(table, START + row, i), sixth * total + load(table, CARRY + row, i)
            new = old + change
            store(table, END + row, i, new)
            store(table, CARRY + row, i, change - (new - old))


@kernel(_nrt=False)
def _begin(table: Floats, _time: float) -> None:
    for row in range(CARRY, CARRY + PHASE_ROWS):
        for i in range(table.shape[1]):
            table[row, i] = 0.0


@kernel(_nrt=False)
def _is_one_ring(table: Floats) -> bool:
    """Whether the others are in a narrow ring about the first body, where all need one step."""
    nearest, farthest, gm = math.inf, 0.0, table[GM, 0]
    for i in range(1, table.shape[1]):
        distance2 = speed2 = radial = 0.0
        for row in range(END + POSITION, END + VELOCITY):
            gap, speed = table[row, i] - table[row, 0], table[row + RATE, i] - table[row + RATE, 0]
            distance2, speed2, radial = distance2 + gap**2, speed2 + speed**2, radial + gap * speed
        distance, latus = math.sqrt(distance2), (distance2 * speed2 - radial**2) / gm
        eccentricity = math.sqrt(max(1 + latus * (speed2 / gm - 2 / distance), 0.0))
        nearest, farthest = min(nearest, latus / (1 + eccentricity)), max(farthest, distance)
    return farthest < 2 * nearest


def _substitute(table: Floats, plan: Plan, has_forces: bool) -> str | None:
    """Many bodies take steps of their own, if the pair sum is all that moves them."""
    only_pairs = plan["sources"] and not (has_forces or plan["gravity_hook"])
    pays = table.shape[1] >= MANY_BODIES and not plan["fixed_step"]
    if pays and only_pairs and not (plan["sources"] == 1 and _is_one_ring(table)):
        return ".own_steps.windows"
    return None


INTEGRATOR = Integrator(
    _step,
    HERMITE,
    evaluations=4,
    order=4,
    kept_rows=PHASE_ROWS,
    scratch_rows=STATE_ROWS + PHASE_ROWS,
    begin=_begin,
    substitute=_substitute,
    substitutes=(".own_steps.windows",),
)
