"""The layout of the open step: a table with a column for each body, and a record of scalars.

Bodies that pull come first, so that the pair sum runs over unbroken rows. Rows are padded
to whole lanes with bodies that neither pull nor move.
"""

from typing import Any

import numpy as np

from .compiler import Floats
from .vectors.lanes import LANES

# A state is six rows.
X, Y, VX, VY, AX, AY = range(6)
START, END = 0, 6
GM, MASS, RADIUS = 12, 13, 14
FREE = 15  # 1, or 0 for a pinned body
HOLE = 16  # 1 for a black hole
INDEX = 17  # the column's own number; NaN in the padding
CARRY = 18  # four rows: RK4's rounding remainders, or the state at Kepler's epoch
KEPT = 22  # the rows from here on are scratch
STAGE = 22  # a state
SUM = 28  # four rows: RK4's weighted sums of velocity and acceleration
BOUND = 32  # three rows: x, y and radius of a circle around the whole path
ROWS = 35

RK4, LEAPFROG, EULER, TAYLOR2, KEPLER = range(5)

Plan = Any
PLAN = np.dtype(
    [
        ("start", "f8"),  # times of the two ends
        ("end", "f8"),
        ("rate2", "f8"),  # the fastest pair's 1 / time², at the end
        ("trusted", "f8"),  # the step that added forces are expected to allow
        ("longest", "f8"),  # the step that walls and added forces declare
        ("epoch", "f8"),
        ("step", "f8"),  # 0 for automatic
        ("accuracy", "f8"),
        ("softening2", "f8"),
        ("half_width", "f8"),  # of the borders; infinite without
        ("half_height", "f8"),
        ("method", "i8"),
        ("sources", "i8"),  # how many bodies pull
        ("gravity_hook", "i8"),  # address of what replaces the pair sum, or 0
        ("kepler_hook", "i8"),
        ("stale", "?"),  # the end's acceleration and rate are yet to be computed
        ("pinned", "?"),
        ("touching", "?"),  # some pair could collide
        ("unswept", "?"),  # a contact in this step has not been ruled out
    ],
    align=True,
)


def make_table(n: int) -> Floats:
    """An empty padded table for n bodies, each of its lanes within one cache line."""
    # There is always padding, so that `table[:, :n]` has one type for every n.
    width = n + LANES - n % LANES
    memory = np.zeros(ROWS * width + LANES)
    skip = -memory.ctypes.data // 8 % LANES
    table = memory[skip : skip + ROWS * width].reshape(ROWS, width)
    table[INDEX, :n], table[INDEX, n:] = np.arange(n), np.nan
    return table
