"""Shares out the massless bodies of a Gauss step among threads.

They do not pull, so once the others are solved, each block of them is a task of its own. The
blocks are the same for any number of threads, and so are the results.
"""

from ... import tasks
from ...compiler import Floats, inner, kernel
from ...gravity.pairs import pull_columns
from ...table import ACCELERATION, END, FREE, PHASE_ROWS, START, STATE_ROWS, Plan
from ...vectors.lanes import LANES, copy_rows
from ..interface import Assistance
from .coefficients import STAGES
from .iteration import solve_gravity
from .path import top_acceleration2, top_speed2
from .stages import (
    ACCELERATIONS,
    COUNTERS,
    END_CARRY,
    FIRST_SHARED,
    SHARED_TOPS,
    START_CARRY,
    TOP_ACCELERATION2,
    TOP_SPEED2,
    stage_array,
)

BLOCK = 32  # bodies; their stage arrays fit into the first cache, and they take a few microseconds
BLOCKS_FOR_A_THREAD = 8  # with fewer, waiting costs more than the thread saves

# Rows after the counters. The first numbers of three are the count of bodies, whether this is the
# first try at the step, and whether a block failed. The others have a column for each block: the
# 1 / time² of its fastest pair, and the largest squares of a speed and of an acceleration.
_AFTER_COUNTERS = COUNTERS + tasks.COUNTER_ROWS
COUNT, IS_FIRST_TRY, FAILED, RATE2, SPEED2, ACCELERATION2, END_OF_ROWS = range(
    _AFTER_COUNTERS, _AFTER_COUNTERS + 7
)

assert BLOCK % LANES == STAGES % LANES == 0  # `finish` works on whole vectors of bodies


@inner(forceinline=True)
def unshared(plan: Plan, span: int) -> int:
    """The columns before this one are solved together with the bodies that pull."""
    return min(max((plan.sources + STAGES - 1) // STAGES, 1) * STAGES, span)


@inner()
def open_columns(table: Floats, first: int, last: int) -> None:
    """Make the end of the last step the start of this one."""
    copy_rows(table, first, last, END, START, STATE_ROWS)
    copy_rows(table, first, last, END_CARRY, START_CARRY, PHASE_ROWS)


@inner()
def _solve_block(table: Floats, plan: Plan, block: int) -> None:
    """Do all that a step needs of a block, so that no other core has to fetch its data."""
    count = int(table[COUNT, 0])
    first = unshared(plan, count) + block * BLOCK
    last = min(first + BLOCK, count)
    if table[IS_FIRST_TRY, 0]:
        open_columns(table, first, last)
    if not solve_gravity(table, plan, first, last):
        table[FAILED, 0] = 1.0
    table[RATE2, block] = pull_columns(table, first, last, END, plan.sources, plan.softening2)
    table[SPEED2, block] = top_speed2(table, first, last)
    table[ACCELERATION2, block] = top_acceleration2(stage_array(table, ACCELERATIONS), first, last)
    for i in range(first, last if plan.pinned else first):
        for row in range(END + ACCELERATION, END + STATE_ROWS):
            table[row, i] *= table[FREE, i]


@inner()
def solve_blocks(table: Floats, plan: Plan, count: int, is_first_try: bool) -> bool:
    """Take the step for the shared columns, after the others. False if that does not converge."""
    first = unshared(plan, count)
    blocks, own = (count - first + BLOCK - 1) // BLOCK, 0
    table[COUNT, 0], table[IS_FIRST_TRY, 0], table[FAILED, 0] = count, is_first_try, 0.0
    tasks.offer(table, COUNTERS, blocks)
    while tasks.take_first(table, COUNTERS):
        _solve_block(table, plan, own)
        own += 1
    tasks.wait_for_helpers(table, COUNTERS, blocks - own)
    rate2 = speed2 = acceleration2 = 0.0
    for block in range(blocks):
        rate2, speed2 = max(rate2, table[RATE2, block]), max(speed2, table[SPEED2, block])
        acceleration2 = max(acceleration2, table[ACCELERATION2, block])
    if plan.automatic:
        plan.rate2 = max(plan.rate2, rate2)
    tops = table[SHARED_TOPS]
    tops[FIRST_SHARED], tops[TOP_SPEED2], tops[TOP_ACCELERATION2] = first, speed2, acceleration2
    return not table[FAILED, 0]


@kernel(_nrt=False)
def _assist(table: Floats, plans: Plan) -> None:
    while True:
        block = tasks.take_last(table, COUNTERS)
        if block < 0:
            return
        _solve_block(table, plans[0], block)
        tasks.finish(table, COUNTERS)


def _useful_threads(count: int, sources: int) -> int:
    """Threads must not spend most of a step waiting for the pairs of the bodies that pull."""
    massless = count - sources
    return massless // (BLOCK * BLOCKS_FOR_A_THREAD) if 0 < sources < 2 * massless else 1


ASSISTANCE = Assistance(_useful_threads, _assist, COUNTERS + tasks.WANTED)
