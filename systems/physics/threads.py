"""Run a kernel on several threads. Each thread takes the next task when it is free."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from time import perf_counter, thread_time
from typing import Any

from .vectors.tracing import Float, Integer, Memory, traced
from .vectors.values import Value

# Parallel work is timed for this long before its speed-up is judged. It cannot be much shorter,
# because Windows counts CPU time in steps of 16 ms.
TRIAL_SECONDS = 0.1
MIN_SPEEDUP = 1.1  # threads are worth using if they keep at least this many cores busy
# If they do not, one thread does the work for a time, which doubles with each trial that fails.
# So a short disturbance costs little.
SHORTEST_SERIAL, LONGEST_SERIAL = 0.02, 2.0  # seconds


@traced
def fetch_add(counters: Memory, index: Value, amount: Value) -> Integer:
    """In a kernel, add to a shared int64 counter atomically, and return its earlier value."""
    return counters.fetch_add(index, amount)


@traced
def atomic_add(table: Memory, row: Value, column: Value, amount: Value) -> Float:
    """In a kernel, add to a shared float, and return its earlier value.

    A thread that sees the result of this function or of `atomic_store` also sees all that was
    written before it.
    """
    return table.synchronised_add((row, column), amount)


@traced
def atomic_load(table: Memory, row: Value, column: Value) -> Float:
    return table.synchronised_load((row, column))


@traced
def atomic_store(table: Memory, row: Value, column: Value, value: Value) -> None:
    table.synchronised_store((row, column), value)


def usable_cores() -> int:
    """The number of cores that this process may run on."""
    affinity = getattr(os, "sched_getaffinity", None)  # Linux only
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class WorkerPool:
    """Runs work on several threads for as long as that is faster than one thread.

    When other programs occupy the cores, our threads only take turns on one core, and switching
    between them costs about 5%. The pool notices this, and uses only the calling thread for a
    while.
    """

    def __init__(self) -> None:
        self._wall_time = self._cpu_time = self._serial_time_left = 0.0
        self._serial_time = SHORTEST_SERIAL

    def run(self, work: Callable[..., None], scratches: Sequence[Any], *arguments: Any) -> None:
        """Call `work(scratch, *arguments)` for each scratch, the first on the calling thread.

        `work` must release the GIL, and take tasks with `fetch_add` until none is left. A slow
        thread then simply takes fewer tasks. A call that has not started when the first one returns
        is cancelled, so the first call must be able to do all the work.
        """
        began, executor = perf_counter(), _executor(os.getpid())
        if self._serial_time_left > 0 or len(scratches) == 1:
            work(scratches[0], *arguments)
            self._serial_time_left -= perf_counter() - began
            return
        futures = [
            executor.submit(_cpu_time_of, work, scratch, *arguments) for scratch in scratches[1:]
        ]
        try:
            self._cpu_time += _cpu_time_of(work, scratches[0], *arguments)
        finally:
            for future in [future for future in futures if not future.cancel()]:
                self._cpu_time += future.result()
        self._wall_time += perf_counter() - began
        if self._wall_time > TRIAL_SECONDS:
            if self._cpu_time < MIN_SPEEDUP * self._wall_time:
                self._serial_time_left = self._serial_time
                self._serial_time = min(2 * self._serial_time, LONGEST_SERIAL)
            else:
                self._serial_time = SHORTEST_SERIAL
            self._wall_time = self._cpu_time = 0.0


def _cpu_time_of(work: Callable[..., None], *arguments: Any) -> float:
    began = thread_time()
    work(*arguments)
    return thread_time() - began


@cache
def _executor(process_id: int) -> ThreadPoolExecutor:
    """One executor for each process, because a forked process does not inherit threads."""
    return ThreadPoolExecutor(os.cpu_count(), f"gravbox-worker-{process_id}")
