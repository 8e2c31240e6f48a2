"""The arrays that the multipole kernels share, and the names of their rows and columns."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...compiler import Floats, Ints, kernel
from ...vectors.tracing import Memory

Indices = NDArray[np.uint32]

# No kernel here allocates, so none needs numba's reference counts.
stage_kernel = kernel(_nrt=False)

LEAF_SIZE = 24  # the most bodies in a leaf; it must be a multiple of LANES
ORDER = 4  # the highest power in the expansions of the potential
TERMS = (ORDER + 1) * (ORDER + 2) // 2
CACHE_LINE = 8  # in float64 numbers; no vector is wider
PADDED_TERMS = -(-TERMS // CACHE_LINE) * CACHE_LINE
MAX_BATCH = 32  # the most leaves whose bodies the near field packs together
PACKED_SIZE = (MAX_BATCH + 2) * LEAF_SIZE // 16 * 16 + 16  # padded to vectors of 16 float32

# Columns of `Forest.binned`. INPUT_INDEX is the body's index in the caller's arrays. The first
# three are also the rows of `Forest.bodies`.
X, Y, GM, INPUT_INDEX = range(4)
BODY_ROWS = 3
ROOT, CELL_COUNT = range(2)  # columns of `Forest.block_cells`
RADIUS, OPENING_FACTOR = 2, 3  # columns of `Forest.geometry`, after the centre's X and Y
CHILD, START, SIZE, END = range(4)  # columns of `links`
CELL_COLUMNS = 4  # the width of `geometry`, `links` and `boxes`
LOW, HIGH = 0, 2  # where the X and Y of each corner start in `ThreadScratch.boxes`
AX, AY = 0, LEAF_SIZE  # where each component starts in `ThreadScratch.accelerations`

# The lists in `ThreadScratch.pairs`: pairs that are not yet classified, pairs that interact
# expansion with expansion, pairs that interact body with body, and pairs in which the bodies of
# a wide leaf interact with the expansion of a small cell.
PENDING, FAR, NEAR, BODY_CELL = 0, 2, 4, 6
FIRST, SECOND = range(2)  # each list has two rows, one for each cell of a pair
PAIR_ROWS = 8
WORK_ROWS, PACKED_ROWS = 5, 8  # the modules that use these rows name them

# The counters that the threads of a stage share. OVERFLOWS counts the tasks whose scratch arrays
# were too small; the stage is then repeated with larger ones.
NEXT_TASK, CELLS_USED, OVERFLOWS = COUNTERS = range(3)

# Annotations that tell a traced function the length of a table's rows.
CellTable = Annotated[Memory, CELL_COLUMNS]
SeriesTable = Annotated[Memory, PADDED_TERMS]
LeafTable = Annotated[Memory, 2 * LEAF_SIZE]
PackedTable = Annotated[Memory, PACKED_SIZE]


class Forest(NamedTuple):
    """A binary tree of cells for each block of space.

    A cell holds the bodies from START up to END. Its children are CHILD and CHILD + 1; a leaf
    has a CHILD of 0. SIZE is END - START, except in a pile, which is a leaf of more than
    `LEAF_SIZE` bodies on one point. A pile has a SIZE of 1, and its first body carries the mass
    of all. A massless cell has an OPENING_FACTOR of 0.
    """

    # (n, 4) the bodies, sorted by chunk and then by block. In the end, each body's acceleration
    # replaces its X and Y.
    binned: Floats
    bin_starts: Ints  # (chunks, blocks + 1) the row of `binned` where a chunk's block starts
    bodies: Floats  # (3, n + LEAF_SIZE) the bodies in the order of the trees
    binned_rows: Indices  # (n,) the row of `binned` for each of `bodies`
    block_cells: Ints  # (blocks, 2) a block's cells are the CELL_COUNT cells from its ROOT on
    geometry: Floats  # (cells, 4)
    links: Indices  # (cells, 4)
    moments: Floats  # (cells, PADDED_TERMS) the multipole expansions


class ThreadScratch(NamedTuple):
    """Scratch arrays for one worker thread. Cells are counted from the root of its block."""

    work: Indices  # (5, bodies) for sorting and other short-lived uses
    links: Indices  # (cells, 4) the tree while it is being built
    boxes: Floats  # (cells, 4) the bounding boxes
    fields: Floats  # (cells, PADDED_TERMS) the local expansions
    accelerations: Floats  # (cells, 2 * LEAF_SIZE) of the bodies of each leaf
    pairs: Indices  # (8, pairs) the lists of pairs of cells
    pair_counts: Ints  # (8,) the length of each list
    packed: NDArray[np.float32]  # (8, PACKED_SIZE) see `near_field`


def new_forest(bodies: int, cells: int) -> Forest:
    """Allocate a forest. The caller replaces the small `bin_starts` and `block_cells`."""
    return Forest(
        _aligned(np.float64, bodies, 4),
        _aligned(np.int64, 0, 0),
        _aligned(np.float64, BODY_ROWS, bodies + LEAF_SIZE),
        _aligned(np.uint32, bodies),
        _aligned(np.int64, 0, 0),
        _aligned(np.float64, cells, CELL_COLUMNS),
        _aligned(np.uint32, cells, CELL_COLUMNS),
        _aligned(np.float64, cells, PADDED_TERMS),
    )


def new_scratch(bodies: int) -> ThreadScratch:
    """Allocate scratch arrays for a block of about this many bodies."""
    cells, pairs = bodies // 4, 4 * bodies + 80
    return ThreadScratch(
        _aligned(np.uint32, WORK_ROWS, bodies),
        _aligned(np.uint32, cells, CELL_COLUMNS),
        _aligned(np.float64, cells, CELL_COLUMNS),
        _aligned(np.float64, cells, PADDED_TERMS),
        _aligned(np.float64, cells, 2 * LEAF_SIZE),
        _aligned(np.uint32, PAIR_ROWS, pairs),
        _aligned(np.int64, PAIR_ROWS),
        _aligned(np.float32, PACKED_ROWS, PACKED_SIZE),
    )


def _aligned(dtype: Any, *shape: int) -> NDArray[Any]:
    """An array of zeros that starts on a cache line, so that vectors do not straddle two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    return raw[-raw.ctypes.data % 64 :][:size].view(dtype).reshape(shape)
