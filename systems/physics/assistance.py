"""Runs the compiled loop while other threads help with its steps."""

from collections.abc import Callable
from typing import Any

from .compiler import Floats
from .integrators.interface import Assistance
from .table import Plan
from .threads import WorkerPool, usable_cores

LONGER_CALLS = 4  # waking the threads takes about 0.1 ms, so each of them gets this much more work
_POOL = WorkerPool()  # it holds only timings, which concern the whole process

Loop = Callable[..., int]


def assisted(
    loop: Loop, cost: int, assistance: Assistance, count: int, sources: int
) -> tuple[Loop, int]:
    """The loop with as many helpers as are useful, and what a step of it counts as costing."""
    threads = assistance.useful_threads(count, sources)
    if threads < 2 or (threads := min(threads, usable_cores())) < 2:
        return loop, cost

    def assisted_loop(table: Floats, plans: Plan, *arguments: Any) -> int:
        outcomes: list[int] = []

        def work(thread: int) -> None:
            if thread:
                assistance.assist(table, plans)
                return
            try:
                outcomes.append(loop(table, plans, *arguments))
            finally:
                table[assistance.wanted, 0] = 0

        table[assistance.wanted, 0] = 1
        _POOL.run(work, range(threads))
        return outcomes[0]

    return assisted_loop, max(cost // LONGER_CALLS, 1)
