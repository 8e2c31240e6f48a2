"""The integrator's working data: a table of all bodies, and a record of numbers about the step.

The table has one column for each body and one row for each quantity, so that a vector
instruction can load a quantity of several bodies at once. Bodies that pull come first, so the
pair sum runs over an unbroken part of each row. Rows are padded to a whole number of vectors
with bodies that neither pull nor move.
"""

from typing import Any

import numpy as np

from .compiler import Floats
from .vectors.lanes import LANES

AXES: int = 3 if ".physics_3d." in __name__ else 2
"""A constant for the compiler. `dimensions` says how one source serves both values."""
X, Y, Z = range(3)

# A state is a block of rows. These are offsets into it, and each quantity has a row for each axis.
POSITION, VELOCITY, ACCELERATION, STATE_ROWS = range(0, 4 * AXES, AXES)
RATE = AXES
"""The rate of change of a position or a velocity stands this many rows further on."""
PHASE_ROWS = 2 * AXES
"""Position and velocity together: the rows that an integrator moves."""

START, END = 0, STATE_ROWS
"""Where the states at the two ends of the step begin."""
GM, MASS, FREE, INDEX, OWN_ROWS = range(END + STATE_ROWS, END + STATE_ROWS + 5)
"""GM is G times the mass. FREE is 1, or 0 for a pinned body. INDEX is the column's own number,
and NaN in the padding. The rows from OWN_ROWS on belong to the integrator."""

Plan = Any
"""One record of the type PLAN. Its times count from `origin`."""
PLAN = np.dtype(
    [
        ("origin", "f8"),  # the level's starting time; a late one would swallow short steps
        ("start", "f8"),  # the times of the step's two ends
        ("end", "f8"),
        # What decides the length of a step.
        ("fixed_step", "f8"),  # 0 if there is none
        ("phase", "f8"),  # how far `origin` lies past a multiple of the fixed step
        ("accuracy", "f8"),
        ("pace", "f8"),  # an automatic step's share of the shortest time of any pair
        ("rate2", "f8"),  # 1 / time² of the fastest pair, at the end of the step
        ("coasting_share", "f8"),  # where nothing pulls, a step is this share of the time so far
        ("longest", "f8"),  # the longest step that forces and contacts allow
        ("trusted", "f8"),  # the step over which the added forces are expected to be smooth
        # Gravity.
        ("softening2", "f8"),
        ("sources", "i8"),  # how many bodies pull
        ("gravity_hook", "i8"),  # the address of what takes the pair sum's place, or 0
        ("interiors", "i8"),  # where their table begins in the buffer of the forces, or 0
        ("swarm_start", "f8"),  # the times of the last and next kicks by a swarm's own pull
        ("swarm_end", "f8"),
        # Added forces; see `force_control`.
        ("controlled", "i8"),  # how many of the forces take part in choosing the step
        ("probing_share", "f8"),  # a step is at most this share of the time so far, or of the next
        ("crossing_time", "f8"),  # of the scene; infinite if all forces are gravbox's own
        ("smoothness", "f8"),  # that of the integrator
        ("rough_steps", "i8"),  # rises with each step in which a force jumped, and else falls
        ("sliding_steps", "i8"),  # for this many more, a body may be caught on a jump
        # The rest.
        ("until", "f8"),  # the loop returns after the step that holds this time
        ("sure_until", "f8"),  # the frame will go on at least to this time, unless it halts
        ("traced", "f8"),  # the share of the step up to which the trails have their points
        ("clearance", "f8"),  # how far any body may move from the end before it can touch anything
        ("automatic", "?"),  # the length of a step follows the fastest pair
        ("stale", "?"),  # the accelerations at the end are yet to be computed
        ("pinned", "?"),  # some body is pinned
        ("sweep_always", "?"),  # each step must be swept for contacts outside the compiled loop
    ],
    align=True,
)


def make_table(count: int, own_rows: int = 0) -> Floats:
    """An empty table for `count` bodies, aligned so that no vector spans two cache lines."""
    rows, width = OWN_ROWS + own_rows, count + LANES - count % LANES
    memory = np.zeros(rows * width + LANES)
    skip = -memory.ctypes.data // memory.itemsize % LANES
    table = memory[skip : skip + rows * width].reshape(rows, width)
    table[INDEX, :count], table[INDEX, count:] = np.arange(count), np.nan
    return table
