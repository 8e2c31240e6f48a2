"""Watches: compiled checks that let the loop go on for as long as a step holds no contact.

A watch is a hook. It returns DONE if the step is clear, and then lowers CLEARANCE to how far
every body may move before the watch must look again. All watches share one flat array: a header,
the path of the step, and each watch's own table.
"""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, NamedTuple

import numpy as np

from ..compiler import Floats, Ints, inner
from ..hooks import block, shipped_hook, with_shape
from ..table import AXES

CLEARANCE, _TERMS, _HEADER = range(3)
CONTACT_AHEAD = 0  # what a watch returns in place of DONE


class Watch(NamedTuple):
    """How a contact system is to be kept informed while the compiled loop runs."""

    hook: Callable[..., int] | None = None
    """Without one, the loop returns after every step, for the system to look at the step."""
    table: Floats = np.empty((0, 0))
    """What the hook needs to know. It gets this with `table_at`."""
    longest_step: float = inf
    at_start: bool = False
    """Whether bodies that overlap at a fresh start make a contact, before any step is taken."""


def pack(watches: Sequence[Watch], count: int, terms: int) -> tuple[Ints, Floats]:
    """The list of hooks and their shared array, for the compiled loop."""
    hooks, parts = np.empty((len(watches), 2), np.int64), [np.zeros(_HEADER)]
    parts[0][_TERMS] = terms
    if watches:
        parts.append(np.empty(count * AXES * terms))
    for k, watch in enumerate(watches):
        hooks[k] = shipped_hook(watch.hook).address, sum(map(len, parts))
        parts.append(with_shape(watch.table))
    return hooks, np.concatenate(parts)


@inner(forceinline=True, _nrt=True)  # without reference counts, numba returns no array
def path_in(shared: Any, count: int) -> Floats:
    """The path of the step, within the shared array."""
    return block(shared, _HEADER, (count, AXES, int(shared[_TERMS])))
