"""Shares out the massless bodies of a Gauss step among threads.

They do not pull, so once the others are solved, each block of them is a task of its own. The
blocks are the same for any number of threads, and so are the results.
"""

from ... import tasks
from ...compiler import Floats, inner, kernel
from ...table import Plan
from ...vectors.lanes import LANES
from ..interface import Assistance
from .coefficients import STAGES
from .iteration import solve_gravity
from .stages import COUNTERS

BLOCK = 32  # bodies; their stage arrays fit into the first cache, and they take a few microseconds
BLOCKS_FOR_A_THREAD = 8  # with fewer, waiting costs more than the thread saves

# Rows after the counters, whose first numbers are the count of bodies, and whether a block failed.
COUNT = COUNTERS + tasks.COUNTER_ROWS
FAILED, END_OF_COUNTERS = COUNT + 1, COUNT + 2

assert BLOCK % LANES == STAGES % LANES == 0  # `finish` works on whole vectors of bodies


@inner(forceinline=True)
def _first_in_blocks(plan: Plan) -> int:
    """The columns before this one are solved together with the bodies that pull."""
    return (plan.sources + STAGES - 1) // STAGES * STAGES


@inner(forceinline=True)
def _solve_block(table: Floats, plan: Plan, block: int) -> None:
    first = _first_in_blocks(plan) + block * BLOCK
    if not solve_gravity(table, plan, first, min(first + BLOCK, int(table[COUNT, 0]))):
        table[FAILED, 0] = 1.0


@inner(forceinline=True)
def solve_all(table: Floats, plan: Plan, count: int) -> bool:
    """Take the step for all bodies, under gravity alone. False if that does not converge."""
    first = _first_in_blocks(plan)
    converged = solve_gravity(table, plan, 0, min(first, count))
    return converged and (first >= count or _solve_blocks(table, plan, count))


@inner()
def _solve_blocks(table: Floats, plan: Plan, count: int) -> bool:
    blocks, own = (count - _first_in_blocks(plan) + BLOCK - 1) // BLOCK, 0
    table[COUNT, 0], table[FAILED, 0] = count, 0.0
    tasks.offer(table, COUNTERS, blocks)
    while tasks.take_first(table, COUNTERS):
        _solve_block(table, plan, own)
        own += 1
    tasks.wait_for_helpers(table, COUNTERS, blocks - own)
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
