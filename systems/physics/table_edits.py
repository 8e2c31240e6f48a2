"""Kernels that fill the integrator's table, and that merge and drop its columns."""

import numpy as np

from .compiler import Floats, Ints, kernel
from .table import AXES, END, FREE, GM, INDEX, MASS, POSITION, START, STATE_ROWS, VELOCITY


@kernel(_nrt=False)
def join_columns(table: Floats, survivors: Ints, absorbed: Ints, weights: Floats) -> None:
    """Make each survivor a weighted mean with an absorbed column, at both ends of the step."""
    for k in range(len(weights)):
        a, b = survivors[k], absorbed[k]
        for row in range(START, END + STATE_ROWS):
            table[row, a] += weights[k] * (table[row, b] - table[row, a])
        table[MASS, a] += table[MASS, b]
        table[FREE, a] = min(table[FREE, a], table[FREE, b])


@kernel(_nrt=False)
def load_columns(
    table: Floats, rows: Ints, position: Floats, velocity: Floats, mass: Floats, pinned: np.ndarray
) -> bool:
    """Copy the columns into both ends of the step. Returns whether any body is pinned."""
    any_pinned = False
    for i in range(len(rows)):
        row = rows[i]
        for at in (START, END):
            for axis in range(AXES):
                table[at + POSITION + axis, i] = position[row, axis]
                table[at + VELOCITY + axis, i] = velocity[row, axis]
        table[MASS, i], table[FREE, i] = mass[row], not pinned[row]
        any_pinned |= bool(pinned[row])
    return any_pinned


@kernel(_nrt=False)
def set_gm(table: Floats, constant: float) -> int:
    """Returns how many columns there are up to the last one that pulls."""
    sources = 0
    for i in range(table.shape[1]):
        table[GM, i] = constant * table[MASS, i]
        sources = i + 1 if table[GM, i] else sources
    return sources


@kernel()
def without_rows(rows: Ints, removed: Ints) -> tuple[Ints, Ints]:
    """The columns that are left when some rows are removed, and those columns' new rows."""
    new_rows, left = np.empty(len(rows), np.int64), 0
    for row in range(len(rows)):
        new_rows[row] = 0
    for row in removed:
        new_rows[row] = -1
    for row in range(len(rows)):
        if new_rows[row] == 0:
            new_rows[row], left = left, left + 1
    kept, kept_rows, left = np.empty(left, np.int64), np.empty(left, np.int64), 0
    for i in range(len(rows)):
        if new_rows[rows[i]] >= 0:
            kept[left], kept_rows[left], left = i, new_rows[rows[i]], left + 1
    return kept, kept_rows


@kernel(_nrt=False)
def copy_columns(old: Floats, columns: Ints, new: Floats) -> None:
    """Copy the states and masses of some columns to the front of another table."""
    for row in range(INDEX):
        for i in range(len(columns)):
            new[row, i] = old[row, np.uint64(columns[i])]
