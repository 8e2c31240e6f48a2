"""Watches: compiled checks that let the loop go on for as long as a step holds no contact.

A watch is a hook with two jobs, which `lookout` asks of it:

- A *survey* looks at the positions alone. It lists the bodies that could touch something if all
  moved by MARGIN, and lowers CLEARANCE to how far all may move before any other contact.
- A *check* looks at the paths of the listed bodies. It returns DONE if the step is clear, and
  lowers CLEARANCE to how far they may move from the end of the step.

All watches share one flat array: a header, the positions, the list, the path of the step, and
then each watch's own table and working memory. Bodies are in the order of their rows.
"""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, NamedTuple

import numpy as np

from ..compiler import Floats, Ints, inner
from ..hooks import block, shipped_hook
from ..table import AXES
from ..vectors.values import LANES
from . import chords

(
    CLEARANCE,
    SURVEYING,  # 1 in a survey, and 0 in a check
    MARGIN,
    LISTED,  # how many bodies are on the list
    SURVEY_COST,  # the watches add rough nanoseconds to these two, which steer the margin
    CHECK_COST,
    STEPS_AHEAD,  # the margin, in steps of the fastest body
    BEYOND,  # how much farther than `plan.clearance` all may move before the next survey
    WAIT,  # how many more steps go to the sweep without a look by the watches
    SOLIDS,  # how many solid bodies the test of `chords` tries, or 0 if it is not used
    _CHORDS,  # where its data begin
    _TERMS,
    _HEADER,
) = range(13)
CONTACT_AHEAD = 0  # what a watch returns in place of DONE
MAX_TERMS = 64  # of a path; the watches size their working memory by it
_SHAPE_LENGTH = 2  # a table begins with its shape, as `table_at` expects
_NO_DATA = np.empty(0)
_view = inner(forceinline=True, _nrt=True)  # without reference counts, numba returns no array


class Watch(NamedTuple):
    """How a contact system is to be kept informed while the compiled loop runs."""

    hook: Callable[..., int] | None = None
    """Without one, the loop returns after every step, for the system to look at the step."""
    table: Floats = np.empty((0, 0))
    """What the hook needs to know. It gets this with `table_at`."""
    longest_step: float = inf
    at_start: bool = False
    """Whether bodies that overlap at a fresh start make a contact, before any step is taken."""
    memory: int = 0
    """How many numbers the hook may keep after its table. The first is 0 at a fresh start."""
    wait: int = 0
    """How many steps after a fresh start are swept without asking the hook."""
    spheres: tuple[Floats, np.ndarray] | None = None
    """If it only looks for spheres that meet: their radii, and a mask of those that are solid.
    The loop may then spare the hook most steps, by the test of `chords`."""


def pack(watches: Sequence[Watch], rows: Ints, terms: int) -> tuple[Ints, Floats]:
    """The list of hooks and their shared array, for a loop whose table holds these rows."""
    assert terms <= MAX_TERMS
    count, (solids, for_chords) = len(rows), _chord_data(watches, rows)
    hooks, size = np.empty((len(watches), 2), np.int64), _HEADER
    if watches:
        size += count * (AXES + 2 + AXES * terms)
    for k, watch in enumerate(watches):
        hooks[k] = shipped_hook(watch.hook).address, size
        size += _SHAPE_LENGTH + watch.table.size + 1 + watch.memory
    shared = np.empty(size + len(for_chords))
    shared[:_HEADER], shared[_TERMS], shared[_CHORDS], shared[SOLIDS] = 0, terms, size, solids
    shared[size:] = for_chords
    for watch, start in zip(watches, hooks[:, 1].tolist(), strict=True):
        first, end = start + _SHAPE_LENGTH, start + _SHAPE_LENGTH + watch.table.size
        shared[start:first], shared[first:end] = watch.table.shape, watch.table.ravel()
        shared[end], shared[WAIT] = 0, max(shared[WAIT], watch.wait)
    return hooks, shared


def _chord_data(watches: Sequence[Watch], rows: Ints) -> tuple[int, Floats]:
    """The number of solid bodies and the flat data for `chords`, if that test will do."""
    if len(watches) != 1 or not watches[0].spheres:
        return 0, _NO_DATA
    (radii, is_solid), count = watches[0].spheres, len(rows)
    solids = is_solid[rows].nonzero()[0]
    if len(solids) > chords.MAX_SOLIDS and count > chords.MAX_BODIES:
        return 0, _NO_DATA
    data = np.zeros((chords.ROWS, count + LANES))
    data[chords.RADII, :count], data[chords.SOLIDS, : len(solids)] = radii[rows], solids
    return len(solids), data.ravel()


@_view
def chord_data_in(shared: Any, count: int) -> Floats:
    return block(shared, int(shared[_CHORDS]), (chords.ROWS, count + LANES))


@inner(forceinline=True)
def memory_start(start: int, table: Floats) -> int:
    """Where a watch's working memory begins, if its table begins at `start`."""
    return start + _SHAPE_LENGTH + table.size


@_view
def positions_in(shared: Any, count: int) -> Floats:
    """The positions at the start of the step, with a row for each axis. Only a survey has them."""
    return block(shared, _HEADER, (AXES, count))


@_view
def marks_in(shared: Any, count: int) -> Floats:
    """For each body, 1 if it is on the list, and else 0."""
    return block(shared, _HEADER + AXES * count, (count,))


@_view
def list_in(shared: Any, count: int) -> Floats:
    """The rows of the listed bodies."""
    return block(shared, _HEADER + (AXES + 1) * count, (int(shared[LISTED]),))


@_view
def path_in(shared: Any, count: int) -> Floats:
    """The path of the step. Only a check has it, and only for the listed bodies."""
    return block(shared, _HEADER + (AXES + 2) * count, (count, AXES, int(shared[_TERMS])))


@inner(forceinline=True)
def add_to_list(shared: Any, count: int, row: int) -> None:
    marks = marks_in(shared, count)
    if not marks[row]:
        marks[row] = 1.0
        shared[LISTED] += 1
        list_in(shared, count)[-1] = row
