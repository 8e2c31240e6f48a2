"""Share numbered tasks among threads, each taking the next when it is free."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from .lanes import Value
from .tracing import Memory, traced_count


@traced_count
def take(counters: Memory, which: Value, amount: Value) -> Value:
    """Add to a counter that threads share, and return what it was."""
    return counters.increase_atomically(which, amount)


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)  # Linux only
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def share(work: Callable[..., None], desks: Sequence[Any], *arguments: Any) -> None:
    """Run `work(desk, *arguments)` with the first desk here, and the rest on other threads.

    `work` takes tasks until none is left. So a thread that another program keeps off its core
    just takes fewer, and one that has not started by the end is not waited for.
    """
    helpers = [_pool(os.getpid()).submit(work, desk, *arguments) for desk in desks[1:]]
    try:
        work(desks[0], *arguments)
    finally:
        for helper in [helper for helper in helpers if not helper.cancel()]:
            helper.result()


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, because a fork leaves the threads behind."""
    return ThreadPoolExecutor(os.cpu_count(), f"multipole-{process}")
