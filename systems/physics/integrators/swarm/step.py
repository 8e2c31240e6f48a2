"""Leapfrog for a swarm with a few heavy bodies, which take the shorter steps that they need.

The forces are split by how fast they change, and each part kicks at its own rate (r-RESPA;
Tuckerman, Berne and Martyna 1992). From slow to fast:

1. The swarm's pull on itself, which costs the most. It kicks once in each fixed step.
2. The forces between the heavy bodies and the swarm. They kick once in each step of the loop.
   That is the fixed step too, unless two heavy bodies are so close that one cubic could not
   describe their path. Then the fixed step is cut into parts.
3. The forces among the heavy bodies, and between them and the nearest stars: see `substeps`.

Every pair kicks both of its bodies at once, so momentum is kept.
"""

import math

import numpy as np

from ...acceleration import ForceData, accelerate
from ...compiler import Floats, inner, kernel
from ...table import (
    ACCELERATION,
    AXES,
    END,
    FREE,
    GM,
    MASS,
    OWN_ROWS,
    POSITION,
    START,
    VELOCITY,
    Plan,
)
from ...vectors.lanes import LANES, load, store
from ..hermite import HERMITE
from ..interface import Integrator
from ..taylor2 import extrapolate
from . import substeps
from .heavy_few import SWARM, heavy_columns
from .substeps import HEAVY, LONGEST_PART, NO_MORE, PULL, attract, whole

HELD = substeps.END_OF_ROWS  # the swarm's own pull, while a fixed step is taken in parts
MAX_PARTS = 1e5  # two points that fall into each other would ask for endlessly many
_START, _END = whole(START), whole(END)


@inner(forceinline=True)
def _step(table: Floats, span: int, plan: Plan, forces: ForceData, _h: float) -> bool:
    count = len(forces.rows)
    heavy_count, rate, star_step = substeps.measure_heavy(table, plan.fixed_step, plan.softening2)
    # Sharing one evaluation of the swarm's pull pays only if that is costly. Added forces may be
    # as fast as any, so they need a whole evaluation in each part.
    is_massive = plan.sources > SWARM
    lead = _choose_part(plan, rate, is_massive and not len(forces.hooks))
    h, is_cut = plan.end - plan.start, plan.start > plan.swarm_start or plan.end < plan.swarm_end

    extrapolate(table, span, h, 0.5 * h * h)
    if is_cut:
        _hold_swarm_pull(table, count, heavy_count, _START, plan.softening2)
        _add_held(table, span, END + POSITION, lead * h)
        _add_held(table, span, END + VELOCITY, lead)
    if not is_massive:  # the search for near stars would cost as much as the whole step
        star_step = math.inf
    substeps.refine(table, count, heavy_count, h, rate, star_step, plan.softening2)
    if plan.end < plan.swarm_end:
        _sum_heavy_pull(table, count, heavy_count, _END, _END + ACCELERATION, plan.softening2)
        _add_held(table, span, END + ACCELERATION, 1.0)
    elif not accelerate(table, span, plan, forces, END, 1.0, True):
        return False
    elif is_cut:
        _hold_swarm_pull(table, count, heavy_count, _END, plan.softening2)
    if is_cut:
        _add_held(table, span, END + VELOCITY, -lead)
    # The second half kick was made with the acceleration at the start. Correct it.
    for axis in range(AXES):
        v, a = END + VELOCITY + axis, ACCELERATION + axis
        for i in range(0, span, LANES):
            change = load(table, END + a, i) - load(table, START + a, i)
            store(table, v, i, load(table, v, i) + 0.5 * h * change)
    return True


@inner(forceinline=True)
def _choose_part(plan: Plan, rate: float, shares_pull: bool) -> float:
    """End the step as early as the heavy bodies need, and return the swarm's lead.

    The swarm's pull acts as two kicks, at `swarm_start` and `swarm_end`. Between them the table
    shows velocities as if it acted evenly, so that a shown or edited state is a true one. The
    lead is the time by which the kicks are ahead of that, in the middle of this part.
    """
    whole_end, left = plan.end, plan.end - plan.start
    parts = math.ceil(min(left * rate / LONGEST_PART, MAX_PARTS * left / plan.fixed_step))
    if parts > 1 and plan.start + left / parts > plan.start:
        plan.end = plan.start + left / parts
    if not shares_pull:
        plan.swarm_start, plan.swarm_end = plan.start, plan.end
    elif whole_end != plan.swarm_end or plan.start < plan.swarm_start:
        plan.swarm_start, plan.swarm_end = plan.start, whole_end
    return 0.5 * ((plan.swarm_start - plan.start) + (plan.swarm_end - plan.end))


@inner()
def _sum_heavy_pull(
    table: Floats, count: int, heavy_count: int, at: int, to: int, softening2: float
) -> None:
    """Fill the rows from `to` on with the accelerations from all pairs that have a heavy body."""
    rows = at + POSITION, whole(GM), to, whole(PULL)
    for axis in range(AXES):
        for i in range(np.uint64(count)):
            table[to + axis, i] = 0.0
    for k in range(heavy_count):
        for axis in range(AXES):
            table[PULL + axis, k] = 0.0
        source = whole(table[HEAVY, k])
        attract(table, rows, source, whole(0), count, k, 1.0, softening2)
    for axis in range(AXES):
        for k in range(heavy_count):
            table[to + axis, whole(table[HEAVY, k])] = table[PULL + axis, k]
        for i in range(np.uint64(count)):
            table[to + axis, i] *= table[FREE, i]


@inner()
def _hold_swarm_pull(
    table: Floats, count: int, heavy_count: int, at: int, softening2: float
) -> None:
    """Fill HELD with what is left of a state's accelerations without the heavy bodies' share."""
    _sum_heavy_pull(table, count, heavy_count, at, whole(HELD), softening2)
    for axis in range(AXES):
        for i in range(np.uint64(count)):
            table[HELD + axis, i] = table[at + ACCELERATION + axis, i] - table[HELD + axis, i]


@inner(forceinline=True)
def _add_held(table: Floats, span: int, to: int, weight: float) -> None:
    for axis in range(AXES):
        for i in range(0, span, LANES):
            store(
                table,
                to + axis,
                i,
                load(table, to + axis, i) + weight * load(table, HELD + axis, i),
            )


@kernel()
def _begin(table: Floats, _time: float) -> None:
    heavy = heavy_columns(table[MASS])
    for k in range(len(heavy)):
        table[HEAVY, k] = heavy[k]
    table[HEAVY, len(heavy)] = NO_MORE


INTEGRATOR = Integrator(
    _step, HERMITE, order=2, kept_rows=1, scratch_rows=HELD + AXES - OWN_ROWS - 1, begin=_begin
)
