"""Counters through which the thread of the compiled loop shares numbered tasks with its helpers.

A step is far too short to wake a thread for. So helpers stay awake for a whole call of the loop
(see `assistance`), and watch these counters. The loop's thread takes tasks from the front and the
helpers from the back, so that most data stays in the same core's cache. Each counter is the first
number of a row of the table, from the row `at` on, and so has a cache line of its own.
"""

from .compiler import Floats, inner
from .threads import atomic_add, atomic_load, atomic_store

# How many tasks nobody has taken, the last one that a helper has taken, how many the helpers have
# finished, and whether the helpers are wanted.
UNTAKEN, LAST_TAKEN, FINISHED, WANTED, COUNTER_ROWS = range(5)


@inner(forceinline=True)
def offer(table: Floats, at: int, tasks: int) -> None:
    """Helpers see everything that was written to the table before this call."""
    table[at + LAST_TAKEN, 0], table[at + FINISHED, 0] = tasks, 0.0
    atomic_store(table, at + UNTAKEN, 0, float(tasks))


@inner(forceinline=True)
def take_first(table: Floats, at: int) -> bool:
    """Whether the loop's thread gets one more task. It counts them itself, from 0."""
    return atomic_add(table, at + UNTAKEN, 0, -1.0) > 0


@inner(forceinline=True)
def wait_for_helpers(table: Floats, at: int, tasks: int) -> None:
    """Return once the helpers have finished this many tasks."""
    while atomic_load(table, at + FINISHED, 0) < tasks:
        pass


@inner(forceinline=True)
def take_last(table: Floats, at: int) -> int:
    """Wait for a helper's next task. Returns its number, or -1 when help is no longer wanted."""
    while atomic_load(table, at + WANTED, 0):
        if atomic_load(table, at + UNTAKEN, 0) > 0 and atomic_add(table, at + UNTAKEN, 0, -1.0) > 0:
            return int(atomic_add(table, at + LAST_TAKEN, 0, -1.0)) - 1
    return -1


@inner(forceinline=True)
def finish(table: Floats, at: int) -> None:
    """A helper has finished its task."""
    atomic_add(table, at + FINISHED, 0, 1.0)
