"""The arrays that the multipole's kernels share, and how its kernels are compiled."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...compiler import Floats, Ints, kernel
from ...vectors.tracing import Memory

Indices = NDArray[np.uint32]

# No kernel here allocates, so none needs numba's reference counts.
stage = kernel(_nrt=False)

LEAF = 24  # the most bodies in a leaf: a multiple of any register's width
ORDER = 4  # of the expansions of the potential
TERMS = (ORDER + 1) * (ORDER + 2) // 2
RECORD = -(-TERMS // 8) * 8  # the terms, padded to whole registers
BATCH = 32  # the most leaves whose bodies are lined up at once for the near field
LINE = (BATCH + 2) * LEAF // 16 * 16 + 16

X, Y, GM, SOURCE = range(4)  # a body; SOURCE is its index in the caller's arrays
RADIUS, CAUTION = 2, 3  # a cell's shape, after X and Y
CHILD, START, SIZE, END = range(4)  # a cell's links
# Lists of pairs of cells: yet to judge, expansion with expansion, body with body, and the bodies
# of a wide leaf with the expansion of a small cell.
OPEN, FAR, NEAR, UNEVEN = 0, 2, 4, 6
TICKET, CELLS, SHORT = range(3)  # counters: tasks taken, cells made, tasks that ran out of room

# Tables as traced functions see them.
Fours = Annotated[Memory, 4]
Records = Annotated[Memory, RECORD]
Pulls = Annotated[Memory, 2 * LEAF]
Line = Annotated[Memory, LINE]


class Forest(NamedTuple):
    """A binary tree for each block of space.

    A cell holds the bodies from START to END. Its children are CHILD and CHILD + 1, or CHILD
    is 0. More than `LEAF` bodies on one point make a pile: a leaf of SIZE 1 whose first body
    carries the mass of all. A massless cell has a CAUTION of 0.
    """

    dealt: Floats  # (n, 4) bodies, by chunk and then by block; their pull replaces X and Y
    runs: Ints  # (chunks, blocks + 1) where each block starts in each chunk of `dealt`
    bodies: Floats  # (3, n + LEAF) in the trees' order
    slots: Indices  # (n,) the row of `dealt` for each of `bodies`
    spans: Ints  # (blocks, 2) each block's root, and its number of cells, which follow the root
    shapes: Floats  # (cells, 4)
    links: Indices  # (cells, 4)
    moments: Floats  # (cells, RECORD)


class Desk(NamedTuple):
    """One thread's room for the block in hand. Cells count from the block's root."""

    sorting: Indices  # (5, bodies)
    links: Indices  # (cells, 4)
    boxes: Floats  # (cells, 4)
    fields: Floats  # (cells, RECORD) local expansions
    pulls: Floats  # (cells, 2 * LEAF) on each body of a leaf: all x, then all y
    pairs: Indices  # (8, pairs) the lists of pairs, with a row for each side
    lengths: Ints  # (8,) of those lists
    line: NDArray[np.float32]  # (8, LINE) see `near`


def new_forest(bodies: int, cells: int) -> Forest:
    """Room for this much. `runs` and `spans` are small, and made to measure for each use."""
    return Forest(
        _aligned(np.float64, bodies, 4),
        _aligned(np.int64, 0, 0),
        _aligned(np.float64, 3, bodies + LEAF),
        _aligned(np.uint32, bodies),
        _aligned(np.int64, 0, 0),
        _aligned(np.float64, cells, 4),
        _aligned(np.uint32, cells, 4),
        _aligned(np.float64, cells, RECORD),
    )


def new_desk(bodies: int) -> Desk:
    cells, pairs = bodies // 4, 4 * bodies + 80
    return Desk(
        _aligned(np.uint32, 5, bodies),
        _aligned(np.uint32, cells, 4),
        _aligned(np.float64, cells, 4),
        _aligned(np.float64, cells, RECORD),
        _aligned(np.float64, cells, 2 * LEAF),
        _aligned(np.uint32, 8, pairs),
        _aligned(np.int64, 8),
        _aligned(np.float32, 8, LINE),
    )


def _aligned(dtype: Any, *shape: int) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no register's worth straddles two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    return raw[-raw.ctypes.data % 64 :][:size].view(dtype).reshape(shape)
