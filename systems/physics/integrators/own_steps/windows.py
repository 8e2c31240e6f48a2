"""A step for each body, so that a tight pair slows only itself. RK4 names it as its substitute.

Each body's step follows its own fastest pair with a body that pulls, so massless bodies never
shorten the steps of the others. `due_steps` takes those steps, with the method of
`predictor_corrector`.

A step of the compiled loop is only a window on them. It takes the bodies' steps that are due
before its end, and then predicts every body to that end. The motion never goes on from that
prediction, unless there is a contact or an edit.
"""

import math

from ...acceleration import ForceData
from ...compiler import Floats, inner, kernel
from ...gravity.jerks import pull_with_snap
from ...table import AXES, FREE, GM, OWN_ROWS, PHASE_ROWS, POSITION, RATE, VELOCITY, Plan
from ...vectors.lanes import LANES, larger, largest, load, spread, store
from ...vectors.tracing import Memory, Variable, loop, traced
from ...vectors.values import Value, zeros
from ..interface import Integrator
from .due_steps import AFTER_GROUPS, ASSISTANCE, first_due, take_due_steps
from .predictor_corrector import RATE2, SERIES, SHARED, SHOWN_ROWS, SUMS, predict_with_jerk, start
from .quintic import END_JERK, QUINTIC, START_JERK

# The columns of the row SHARED: whether the series have been begun, the time at which they were,
# and the position and the velocity of the centre of mass at that time.
STARTED, EPOCH, CENTER = range(3)
TICK = 2.0**-52  # a step that is a smaller share of the time than this is lost in the clock


@inner()
def _step(table: Floats, span: int, plan: Plan, _forces: ForceData, h: float) -> bool:
    if not table[SHARED, STARTED]:
        _start(table, span, plan, h)
    for i in range(0, span, LANES):
        for axis in range(AXES):
            store(table, START_JERK + axis, i, load(table, END_JERK + axis, i))

    # An edit throws the rest of a window away. So after one, windows grow from a step of RK4.
    if plan.rate2 > 0:
        shortest = max(plan.accuracy / math.sqrt(plan.rate2), 2 * TICK * plan.start)
        longest = max(shortest, plan.start - table[SHARED, EPOCH])
        if longest < h:
            plan.end, h = min(plan.start + longest, plan.end), longest

    now = first_due(table, span)
    while now <= plan.end:
        following, rate2 = take_due_steps(table, span, plan, now)
        if rate2 * h * h > 4 * plan.pace**2:
            plan.end = now  # a pair has become too fast for a window of this length
        now = following

    fastest = spread(0.0)
    for i in range(0, span, LANES):
        predict_with_jerk(table, i, plan.end)
        fastest = larger(load(table, RATE2, i), fastest)
    if not plan.pinned:
        _keep_center(table, span, plan.sources, plan.end)
    plan.rate2 = largest(fastest)
    # If the clock cannot count some body's step, ask the loop for a window as short, so it stops.
    if plan.rate2 * (TICK * plan.end) ** 2 > plan.accuracy**2:
        plan.rate2 *= (plan.pace / plan.accuracy) ** 2
    return True


@inner(forceinline=True)
def _start(table: Floats, span: int, plan: Plan, h: float) -> None:
    """Begin every body's series from END, which is still a copy of START."""
    # A body that nothing pulls, such as a lone star, could take any step. This one is in range.
    longest = 2.0**20 * h
    for i in range(0, span, LANES):
        pull_with_snap(table, i, plan.sources, plan.softening2, SUMS)
        start(table, i, plan.start, plan.accuracy, longest)
        for axis in range(AXES):
            store(table, END_JERK + axis, i, load(table, SERIES + 3 * RATE + axis, i))
    _note_center(table, plan.sources)
    table[SHARED, STARTED], table[SHARED, EPOCH] = True, plan.start


@traced
def _note_center(table: Memory, sources: Value) -> None:
    for k, mean in enumerate(_center_of_mass(table, sources, SHOWN_ROWS[:PHASE_ROWS])):
        table[SHARED, CENTER + k] = mean


@traced
def _keep_center(table: Memory, span: Value, sources: Value, now: Value) -> None:
    """Shift all predictions alike, so that the centre of mass is on its straight line.

    Two bodies with different steps feel each other at different times, so their pulls cancel
    only to the accuracy of the method. The shift changes no distance between bodies.
    """
    line = [table[SHARED, CENTER + k] for k in range(PHASE_ROWS)]
    for axis in range(AXES):
        drift = (now - table[SHARED, EPOCH]) * line[VELOCITY + axis]
        line[POSITION + axis] = line[POSITION + axis] + drift
    means = _center_of_mass(table, sources, SHOWN_ROWS)
    shifts = [(line[k] if k < PHASE_ROWS else 0.0) - mean for k, mean in enumerate(means)]
    for i in loop(0, span, LANES):
        is_body = table.load((FREE, i))  # nothing is pinned here, so only the padding is not free
        for row, shift in zip(SHOWN_ROWS, shifts, strict=True):
            table.add((row, i), is_body * shift)


def _center_of_mass(table: Memory, sources: Value, rows: list[int]) -> list[Value]:
    """The mean of each of these rows, weighted by mass."""
    total, moments = Variable(zeros()), [Variable(zeros()) for _ in rows]
    for i in loop(0, sources, LANES):
        gm = table.load((GM, i))
        total.value = total.value + gm
        for row, moment in zip(rows, moments, strict=True):
            moment.value = moment.value + gm * table.load((row, i))
    return [moment.value.reduce() / total.value.reduce() for moment in moments]


@kernel(_nrt=False)
def _begin(table: Floats, _time: float) -> None:
    for row in range(OWN_ROWS, SUMS):
        for i in range(table.shape[1]):
            table[row, i] = 0.0


def _pace(accuracy: float) -> float:
    """The window over which a quintic is about as exact as a cubic is over a step of RK4."""
    return max(accuracy, min(1.3 * accuracy ** (2 / 3), 0.2))


INTEGRATOR = Integrator(
    _step,
    QUINTIC,
    evaluations=4,
    kept_rows=SUMS - OWN_ROWS,
    scratch_rows=AFTER_GROUPS - SUMS,
    begin=_begin,
    pace=_pace,
    assistance=ASSISTANCE,
)
