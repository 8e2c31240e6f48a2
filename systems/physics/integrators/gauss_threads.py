"""Shares out the massless bodies of a Gauss step among threads.

They do not pull, so once the others are solved, each block of them is a task of its own. The
blocks are the same for any number of threads, and so are the results. A step is far too short
to wake a thread for. So helpers stay in `assist` for a whole call of the loop, and watch a counter.
"""

from ..compiler import Floats, inner, kernel
from ..table import Plan
from ..threads import atomic_add, atomic_load, atomic_store
from ..vectors.lanes import LANES
from .gauss_coefficients import STAGES
from .gauss_iteration import solve_gravity
from .gauss_stages import COUNTERS
from .interface import Assistance

BLOCK = 32  # bodies; their stage arrays fit into the first cache, and they take a few microseconds
BLOCKS_FOR_A_THREAD = 4  # with fewer, waiting costs more than the thread saves

# Each counter has a row, and so a cache line, of its own: the blocks that nobody has taken, the
# last one that a helper has taken, how many the helpers have solved and failed to solve, the
# number of bodies, and whether the helpers are wanted.
UNTAKEN, LAST_TAKEN, SOLVED, FAILED, COUNT, WANTED, END_OF_COUNTERS = range(COUNTERS, COUNTERS + 7)

assert BLOCK % LANES == STAGES % LANES == 0  # `finish` works on whole vectors of bodies


@inner(forceinline=True)
def _first_in_blocks(plan: Plan) -> int:
    """The columns before this one are solved together with the bodies that pull."""
    return (plan.sources + STAGES - 1) // STAGES * STAGES


@inner(forceinline=True)
def _solve_block(table: Floats, plan: Plan, count: int, block: int) -> bool:
    first = _first_in_blocks(plan) + block * BLOCK
    return solve_gravity(table, plan, first, min(first + BLOCK, count))


@inner(forceinline=True)
def solve_all(table: Floats, plan: Plan, count: int) -> bool:
    """Take the step for all bodies, under gravity alone. False if that does not converge."""
    first = _first_in_blocks(plan)
    converged = solve_gravity(table, plan, 0, min(first, count))
    return converged and (first >= count or _solve_blocks(table, plan, count))


@inner()
def _solve_blocks(table: Floats, plan: Plan, count: int) -> bool:
    """This thread works from the front and helpers from the back, so data stays in its cache."""
    blocks = (count - _first_in_blocks(plan) + BLOCK - 1) // BLOCK
    table[LAST_TAKEN, 0], table[SOLVED, 0], table[FAILED, 0] = blocks, 0.0, 0.0
    table[COUNT, 0] = count
    atomic_store(table, UNTAKEN, 0, float(blocks))
    converged, own = True, 0
    while atomic_add(table, UNTAKEN, 0, -1.0) > 0:
        converged &= _solve_block(table, plan, count, own)
        own += 1
    while own + atomic_load(table, SOLVED, 0) + atomic_load(table, FAILED, 0) < blocks:
        pass
    return converged and not table[FAILED, 0]


@kernel(_nrt=False)
def _assist(table: Floats, plans: Plan) -> None:
    while atomic_load(table, WANTED, 0):
        if atomic_load(table, UNTAKEN, 0) > 0 and atomic_add(table, UNTAKEN, 0, -1.0) > 0:
            block = int(atomic_add(table, LAST_TAKEN, 0, -1.0)) - 1
            converged = _solve_block(table, plans[0], int(table[COUNT, 0]), block)
            atomic_add(table, SOLVED if converged else FAILED, 0, 1.0)


def _useful_threads(count: int, sources: int) -> int:
    """Threads must not spend most of a step waiting for the pairs of the bodies that pull."""
    massless = count - sources
    return massless // (BLOCK * BLOCKS_FOR_A_THREAD) if 0 < sources < 2 * massless else 1


ASSISTANCE = Assistance(_useful_threads, _assist, WANTED)
