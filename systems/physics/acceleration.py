"""The right-hand side of the equations of motion, which an integrator calls at each stage."""

from typing import NamedTuple

import numpy as np

from .compiler import Floats, Ints, inner
from .force_control import call_controlled_forces
from .force_hooks import HEADER, call_hooks
from .gravity.interiors import sum_with_interiors
from .gravity.pairs import FEW_BODIES, sum_few_pairs, sum_pairs
from .hooks import DONE, call
from .table import ACCELERATION, AXES, FREE, STATE_ROWS, Plan


class ForceData(NamedTuple):
    """What `accelerate` needs besides the table. An integrator only passes it on."""

    rows: Ints
    """For each column of the table, that body's row in `Bodies`."""
    hooks: Ints
    buffer: Floats
    """These two are those of `ForceHooks`."""
    control: Floats
    """The working memory of `force_control`."""


@inner(forceinline=True)
def accelerate(
    table: Floats, span: int, plan: Plan, forces: ForceData, at: int, share: float, timed: bool
) -> bool:
    """Fill in the accelerations of the state whose rows begin at `at`. False if a force failed.

    The state lies at a `share` of the step, from 0 to 1. `span` is how many columns to work on.
    Set `timed` for one state at the end of each step: the next step is chosen from that state.
    """
    count, timed = len(forces.rows), timed and plan.automatic
    if plan.gravity_hook:
        if call(plan.gravity_hook, 0.0, table.ctypes.data, at, timed) != DONE:
            return False
    else:
        if plan.interiors:
            rate2, _ = sum_with_interiors(
                table, forces.rows, at, plan.sources, plan.softening2, forces.buffer, plan.interiors
            )
        elif span <= FEW_BODIES:  # inlined, because the call would cost as much as the sum
            rate2 = sum_few_pairs(table, span, at, plan.sources, plan.softening2, timed)
        else:
            rate2 = sum_pairs(table, count, at, plan.sources, plan.softening2, timed)
        if timed:
            plan.rate2 = rate2
    if len(forces.hooks) and not _add_forces(table, plan, forces, at, share):
        return False
    if plan.pinned:
        for i in range(count):
            for axis in range(AXES):
                table[at + ACCELERATION + axis, i] *= table[FREE, i]
    return True


@inner(forceinline=True)
def _add_forces(table: Floats, plan: Plan, forces: ForceData, at: int, share: float) -> bool:
    """Copy the state into the stage buffer, call the forces, and copy their result back."""
    rows, hooks, buffer, control = forces
    count = len(rows)
    time = plan.origin + (plan.start + share * (plan.end - plan.start))
    for i in range(count):
        for quantity in range(0, STATE_ROWS, AXES):
            for axis in range(AXES):
                buffer[_place(count, quantity, rows[i], axis)] = table[at + quantity + axis, i]
    if plan.controlled and not call_controlled_forces(plan, hooks, buffer, control, time, share):
        return False
    if not call_hooks(hooks, plan.controlled, len(hooks), time, buffer, count):
        return False
    for i in range(count):
        for axis in range(AXES):
            table[at + ACCELERATION + axis, i] = buffer[_place(count, ACCELERATION, rows[i], axis)]
    return True


@inner(forceinline=True)
def _place(count: int, quantity: int, row: int, axis: int) -> np.uint64:
    """An index into the stage buffer. It is unsigned, which spares numba's test for negatives."""
    return np.uint64(HEADER + quantity * count + AXES * row + axis)
