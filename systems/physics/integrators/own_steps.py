"""A step for each body, so that a tight pair slows only itself. RK4 names it as its substitute.

Each body's step follows its own fastest pair with a body that pulls, so massless bodies never
shorten the steps of the others. `predictor_corrector` takes those steps.

A step of the compiled loop is only a window on them. It takes the bodies' steps that are due
before its end, and then predicts every body to that end. Nothing in END is read again, so it
does not matter to the motion where a window ends.
"""

from math import inf

from ..acceleration import ForceData
from ..compiler import Floats, inner, kernel
from ..gravity.jerks import pull_body, pull_vector, pull_with_snap
from ..table import AXES, FREE, GM, OWN_ROWS, PHASE_ROWS, POSITION, RATE, VELOCITY, Plan
from ..vectors.lanes import LANES, larger, largest, load, spread, store
from ..vectors.tracing import Memory, Variable, loop, traced
from ..vectors.values import Value, zeros
from .interface import Integrator
from .predictor_corrector import (
    AFTER_SUMS,
    DUE,
    RATE2,
    SERIES,
    SHARED,
    SHOWN_ROWS,
    SUMS,
    correct,
    count_due,
    next_due,
    predict,
    predict_with_jerk,
    start,
)
from .quintic import END_JERK, QUINTIC, START_JERK

# The columns of the row SHARED: whether the series have been begun, the time at which they were,
# and the position and the velocity of the centre of mass at that time.
STARTED, EPOCH, CENTER = range(3)
GROUP = 64  # columns whose rows fit into the first cache together
GROUP_DUE = AFTER_SUMS  # a scratch row with the earliest DUE of each group
WINDOW = 0.02  # of the fastest pair's time. Trails get a point at most once in a window.
LANE_SUM_COST = 4  # adding up the lanes of one body's sums takes as long as this many pairs
TICK = 2.0**-52  # a step that is a smaller share of the time than this is lost in the clock


@inner()
def _step(table: Floats, span: int, plan: Plan, _forces: ForceData, h: float) -> bool:
    if not table[SHARED, STARTED]:
        _start(table, span, plan, h)
    for i in range(0, span, LANES):
        for axis in range(AXES):
            store(table, START_JERK + axis, i, load(table, END_JERK + axis, i))

    # The error of the path goes as the sixth power of the window, and that of a step as the fourth.
    window = max(plan.accuracy, min(WINDOW, plan.accuracy ** (2 / 3)))
    now = inf
    for first in range(0, span, GROUP):
        table[GROUP_DUE, first // GROUP] = next_due(table, first, min(first + GROUP, span))
        now = min(now, table[GROUP_DUE, first // GROUP])
    while now <= plan.end:
        following, rate2 = _take_due_steps(table, span, plan, now)
        if rate2 * h * h > 4 * window * window:
            plan.end = now  # a pair has become too fast for a window of this length
        now = following

    fastest = spread(0.0)
    for i in range(0, span, LANES):
        predict_with_jerk(table, i, plan.end)
        fastest = larger(load(table, RATE2, i), fastest)
    if not plan.pinned:
        _keep_center(table, span, plan.sources, plan.end)
    # The loop makes its next step `accuracy` / √rate2 long, and stops if the clock cannot count it.
    plan.rate2 = largest(fastest)
    if plan.rate2 * (TICK * plan.end) ** 2 < plan.accuracy**2:
        plan.rate2 *= (plan.accuracy / window) ** 2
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


@inner(forceinline=True)
def _take_due_steps(table: Floats, span: int, plan: Plan, now: float) -> tuple[float, float]:
    """Step the bodies that are due now. Returns the next such time, and their largest RATE2."""
    for i in range(0, plan.sources, LANES):
        predict(table, i, now)
    following, fastest = inf, 0.0
    for first in range(0, span, GROUP):
        if table[GROUP_DUE, first // GROUP] <= now:
            last = min(first + GROUP, span)
            fastest = max(fastest, _step_group(table, first, last, plan, now))
            table[GROUP_DUE, first // GROUP] = next_due(table, first, last)
        following = min(following, table[GROUP_DUE, first // GROUP])
    return following, fastest


@inner(forceinline=True)
def _step_group(table: Floats, first: int, last: int, plan: Plan, now: float) -> float:
    """Three short loops, in place of one, let the processor work on several vectors at once."""
    sources, softening2, fastest = plan.sources, plan.softening2, spread(0.0)
    for i in range(first, last, LANES):
        if i >= sources and count_due(table, i, now):
            predict(table, i, now)
    for i in range(first, last, LANES):
        due = count_due(table, i, now)
        if due * (sources // LANES + LANE_SUM_COST) >= sources:
            pull_vector(table, i, sources, softening2, SUMS)
        elif due:
            for body in range(i, min(i + LANES, last)):
                if table[DUE, body] <= now:
                    pull_body(table, body, sources, softening2, SUMS)
    for i in range(first, last, LANES):
        if count_due(table, i, now):
            fastest = larger(correct(table, i, now, plan.accuracy), fastest)
    return largest(fastest)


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


INTEGRATOR = Integrator(
    _step,
    QUINTIC,
    evaluations=2,
    kept_rows=SUMS - OWN_ROWS,
    scratch_rows=GROUP_DUE + 1 - SUMS,
    begin=_begin,
)
