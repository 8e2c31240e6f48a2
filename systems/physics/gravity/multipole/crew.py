"""Share numbered tasks among threads, each taking the next when it is free."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from time import perf_counter, thread_time
from typing import Any

from ...vectors.tracing import Integer, Memory, traced
from ...vectors.values import Value

TRIAL = 0.1  # seconds of shared work by which sharing is judged; Windows counts in 16 ms
PAYS = 1.1  # if it kept at least this many cores busy
REST = 2.0  # or else so many seconds of work are done alone


@traced
def take(counters: Memory, which: Value, amount: Value) -> Integer:
    """Add to a counter that threads share, and return what it was."""
    return counters.fetch_add(which, amount)


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)  # Linux only
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Crew:
    """Shares work while that pays. Where other programs hold the cores, the threads only take
    turns on one, and handing over costs a twentieth."""

    def __init__(self) -> None:
        self._wall = self._worked = self._alone = 0.0

    def share(self, work: Callable[..., None], desks: Sequence[Any], *arguments: Any) -> None:
        """Run `work(desk, *arguments)` with the first desk here, and the rest on other threads.

        `work` takes tasks until none is left. So a thread that another program keeps off its
        core just takes fewer, and one that has not started by the end is not waited for.
        """
        began, pool = perf_counter(), _pool(os.getpid())
        if self._alone > 0 or len(desks) == 1:
            work(desks[0], *arguments)
            self._alone -= perf_counter() - began
            return
        helpers = [pool.submit(_timed, work, desk, *arguments) for desk in desks[1:]]
        try:
            self._worked += _timed(work, desks[0], *arguments)
        finally:
            for helper in [helper for helper in helpers if not helper.cancel()]:
                self._worked += helper.result()
        self._wall += perf_counter() - began
        if self._wall > TRIAL:
            self._alone = REST if self._worked < PAYS * self._wall else 0.0
            self._wall = self._worked = 0.0


def _timed(work: Callable[..., None], *arguments: Any) -> float:
    began = thread_time()
    work(*arguments)
    return thread_time() - began


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, because a fork leaves the threads behind."""
    return ThreadPoolExecutor(os.cpu_count(), f"multipole-{process}")
