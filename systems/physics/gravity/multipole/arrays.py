"""The tuples of arrays that Python passes to the multipole kernels. See `layout` for their sizes.

Two and three dimensions share these classes. numba tells named tuples apart only by their names,
so with a second class of the same name every call would wait for the compiler's lock.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...compiler import Floats, Ints

Indices = NDArray[np.uint32]


class Cuts(NamedTuple):
    """The k-d tree. Node 1 is the root, and the children of node k are 2k and 2k + 1."""

    axes: Indices  # (blocks,) the axis that each node cuts
    places: Floats  # (blocks,) the lowest coordinate that belongs to the second child


class Forest(NamedTuple):
    """A binary tree of cells for each block of space.

    A cell holds the bodies from START up to END. Its children are CHILD and CHILD + 1; a leaf
    has a CHILD of 0. SIZE is END - START, except in a pile, which is a leaf of more than
    `LEAF_SIZE` bodies on one point. A pile has a SIZE of 1, and its first body carries the mass
    of all. A massless cell has an OPENING_FACTOR of 0.
    """

    # (n, BINNED_COLUMNS) the bodies, sorted by chunk and then by block. In the end, each body's
    # acceleration replaces its position.
    binned: Floats
    bin_starts: Ints  # (chunks, blocks + 1) the row of `binned` where a chunk's block starts
    bodies: Floats  # (BODY_ROWS, n + LEAF_SIZE) the bodies in the order of the trees
    binned_rows: Indices  # (n,) the row of `binned` for each of `bodies`
    block_cells: Ints  # (blocks, 2) a block's cells are the CELL_COUNT cells from its ROOT on
    geometry: Floats  # (cells, GEOMETRY_COLUMNS)
    links: Indices  # (cells, LINK_COLUMNS)
    moments: Floats  # (cells, PADDED_TERMS) the multipole expansions


class ThreadScratch(NamedTuple):
    """Scratch arrays for one worker thread. Cells are counted from the root of its block."""

    work: Indices  # (WORK_ROWS, bodies) for sorting and other short-lived uses
    grid: Floats  # (GRID_ROWS, GATHERED) the grid by which a cell's bodies are sorted
    chunk: Floats  # (BODY_ROWS + AXES, CHUNK_SIZE) a chunk's bodies and their accelerations
    links: Indices  # (cells, LINK_COLUMNS) the tree while it is being built
    boxes: Floats  # (cells, 2 * AXES) the bounding boxes
    fields: Floats  # (cells, PADDED_TERMS) the local expansions
    accelerations: Floats  # (cells, AXES * LEAF_SIZE) of a leaf's bodies, axis by axis
    pairs: Indices  # (8, pairs) the lists of pairs of cells
    pair_counts: Ints  # (8,) the length of each list
    packed: NDArray[np.float32]  # (PACKED_ROWS, PACKED_SIZE) see `near_field`
