"""Finds the bodies whose own steps are due, and takes those steps.

The table is cut into groups of columns, and each group knows when its first body is due. So a
step of one fast body hardly looks at the others. The groups depend on each other only through the
predicted states of the bodies that pull, so threads can share them, with the same result.
"""

from math import inf

from ... import tasks
from ...compiler import Floats, inner, kernel
from ...gravity.jerks import pull_body, pull_vector
from ...table import Plan
from ...vectors.lanes import LANES, larger, largest, spread
from ..interface import Assistance
from .predictor_corrector import AFTER_SUMS, DUE, SUMS, correct, count_due, next_due, predict

GROUP = 64  # columns whose rows fit into the first cache together
GROUPS_IN_TASK = 8  # massless ones then take a few microseconds, which is worth handing over
MIN_TASKS = 16  # for each thread; with fewer, moving data between cores costs what is saved
LANE_SUM_COST = 4  # adding up the lanes of one body's sums takes as long as this many pairs

# Scratch rows. Two have a column for each group: its earliest DUE, and the largest RATE2 of the
# vectors that it stepped last. ORDER holds what helpers must know, and COUNTERS are for `tasks`.
GROUP_DUE, GROUP_RATE2, ORDER, COUNTERS = range(AFTER_SUMS, AFTER_SUMS + 4)
AFTER_GROUPS = COUNTERS + tasks.COUNTER_ROWS
NOW, SPAN = range(2)  # the columns of ORDER


@inner(forceinline=True)
def first_due(table: Floats, span: int) -> float:
    """Set the groups up, and return the earliest time at which a body is due."""
    for padding in range(span, table.shape[1]):
        table[DUE, padding] = inf
    earliest = inf
    for first in range(0, span, GROUP):
        table[GROUP_DUE, first // GROUP] = due = next_due(table, first, min(first + GROUP, span))
        earliest = min(earliest, due)
    return earliest


@inner(forceinline=True)
def take_due_steps(table: Floats, span: int, plan: Plan, now: float) -> tuple[float, float]:
    """Step the bodies that are due now. Returns the next such time, and their largest RATE2."""
    for i in range(0, plan.sources, LANES):
        predict(table, i, now)
    groups, due_groups = (span + GROUP - 1) // GROUP, 0
    for group in range(groups):
        due_groups += table[GROUP_DUE, group] <= now
    if due_groups < 2 * MIN_TASKS * GROUPS_IN_TASK:
        _step_groups(table, span, plan, now, 0, groups)
    else:
        _share_groups(table, span, plan, now, groups)
    following, fastest = inf, 0.0
    for group in range(groups):
        following = min(following, table[GROUP_DUE, group])
        fastest = max(fastest, table[GROUP_RATE2, group])
    return following, fastest


@inner(deferred=True)
def _share_groups(table: Floats, span: int, plan: Plan, now: float, groups: int) -> None:
    """Step all the groups, together with any helper threads."""
    table[ORDER, NOW], table[ORDER, SPAN] = now, span
    count, own = (groups + GROUPS_IN_TASK - 1) // GROUPS_IN_TASK, 0
    tasks.offer(table, COUNTERS, count)
    while tasks.take_first(table, COUNTERS):
        _step_groups(table, span, plan, now, own * GROUPS_IN_TASK, (own + 1) * GROUPS_IN_TASK)
        own += 1
    tasks.wait_for_helpers(table, COUNTERS, count - own)


@inner()
def _step_groups(table: Floats, span: int, plan: Plan, now: float, start: int, stop: int) -> None:
    sources, softening2, accuracy = plan.sources, plan.softening2, plan.accuracy
    for first in range(start * GROUP, min(stop * GROUP, span), GROUP):
        group, last, fastest = first // GROUP, min(first + GROUP, span), spread(0.0)
        table[GROUP_RATE2, group] = 0.0
        if table[GROUP_DUE, group] > now:
            continue
        # Three short loops, in place of one, let the processor work on several vectors at once.
        for i in range(first, last, LANES):
            if i >= sources and count_due(table, i, now):
                predict(table, i, now)
        for i in range(first, last, LANES):
            due = count_due(table, i, now)
            if due * (sources // LANES + LANE_SUM_COST) >= sources:
                pull_vector(table, i, sources, softening2, SUMS)
            elif due:
                for body in range(i, i + LANES):
                    if table[DUE, body] <= now:
                        pull_body(table, body, sources, softening2, SUMS)
        for i in range(first, last, LANES):
            if count_due(table, i, now):
                fastest = larger(correct(table, i, now, accuracy), fastest)
        table[GROUP_RATE2, group] = largest(fastest)
        table[GROUP_DUE, group] = next_due(table, first, last)


@kernel(_nrt=False)
def _assist(table: Floats, plans: Plan) -> None:
    task = tasks.take_last(table, COUNTERS)
    while task >= 0:
        span, now = int(table[ORDER, SPAN]), table[ORDER, NOW]
        _step_groups(table, span, plans[0], now, task * GROUPS_IN_TASK, (task + 1) * GROUPS_IN_TASK)
        tasks.finish(table, COUNTERS)
        task = tasks.take_last(table, COUNTERS)


def _useful_threads(count: int, _sources: int) -> int:
    return count // (MIN_TASKS * GROUPS_IN_TASK * GROUP)


ASSISTANCE = Assistance(_useful_threads, _assist, COUNTERS + tasks.WANTED)
