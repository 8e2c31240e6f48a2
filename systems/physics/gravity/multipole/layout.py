"""The sizes of the arrays that the multipole kernels share, and the names of their parts."""

from collections.abc import Sequence
from math import comb
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from ...table import AXES
from ...vectors.tracing import Memory
from ...vectors.values import Value
from .arrays import Forest, ThreadScratch

CHUNK_SIZE = 8192  # a chunk is this many consecutive bodies of the caller's arrays
LEAF_SIZE = {2: 24, 3: 32}[AXES]  # the most bodies in a leaf; it must be a multiple of LANES
ORDER = 4  # the highest power in the expansions of the potential
TERMS = comb(ORDER + AXES, AXES)
SOURCE_TERMS = comb(ORDER - 1 + AXES, AXES)  # the moments below ORDER; the others exert no force
CACHE_LINE = 8  # in float64 numbers; no vector is wider
PADDED_TERMS = -(-TERMS // CACHE_LINE) * CACHE_LINE
MAX_BATCH = 32  # the most leaves whose bodies the near field packs together
PACKED_SIZE = (MAX_BATCH + 2) * LEAF_SIZE // 16 * 16 + 16  # padded to vectors of 16 float32

# Columns of `Forest.binned`, after one for each axis. INPUT_INDEX is the body's index in the
# caller's arrays. All the others are also the rows of `Forest.bodies`.
GM, INPUT_INDEX, BINNED_COLUMNS = range(AXES, AXES + 3)
BODY_ROWS = AXES + 1
CHUNK_ACCELERATION = BODY_ROWS  # where the accelerations start in `ThreadScratch.chunk`
ROOT, CELL_COUNT = range(2)  # columns of `Forest.block_cells`
RADIUS, OPENING_FACTOR = AXES, AXES + 1  # columns of `Forest.geometry`, after the centre
GATHERED = 4  # columns of a table that are gathered at once; no vector is narrower
GEOMETRY_COLUMNS = -(-(AXES + 2) // GATHERED) * GATHERED
CHILD, START, SIZE, END, LINK_COLUMNS = range(5)  # columns of `links`
LOW, HIGH = 0, AXES  # where each corner starts in `ThreadScratch.boxes`

# The lists in `ThreadScratch.pairs`: pairs that are not yet classified, pairs that interact
# expansion with expansion, pairs that interact body with body, and pairs in which the bodies of
# a wide leaf interact with the expansion of a small cell.
PENDING, FAR, NEAR, BODY_CELL = 0, 2, 4, 6
FIRST, SECOND = range(2)  # each list has two rows, one for each cell of a pair
PAIR_ROWS = 8
PAIRS_PER_BODY = {2: 4, 3: 24}[AXES]  # room in each list; it is enough for most swarms
# The modules that use these rows name them.
WORK_ROWS, GRID_ROWS, PACKED_ROWS = 3 + AXES, 3, 3 * AXES + 2

# The counters that the threads of a stage share. OVERFLOWS counts the tasks whose scratch arrays
# were too small; the stage is then repeated with larger ones. NOT_FINITE counts the chunks that
# hold an infinite position or a NaN.
NEXT_TASK, CELLS_USED, OVERFLOWS, NOT_FINITE = COUNTERS = range(4)

# Annotations that tell a traced function the length of a table's rows.
BinnedTable = Annotated[Memory, BINNED_COLUMNS]
GeometryTable = Annotated[Memory, GEOMETRY_COLUMNS]
LinkTable = Annotated[Memory, LINK_COLUMNS]
BoxTable = Annotated[Memory, 2 * AXES]
ChunkTable = Annotated[Memory, CHUNK_SIZE]
SeriesTable = Annotated[Memory, PADDED_TERMS]
LeafTable = Annotated[Memory, AXES * LEAF_SIZE]
PackedTable = Annotated[Memory, PACKED_SIZE]


def new_forest(bodies: int, cells: int) -> Forest:
    """Allocate a forest. The caller replaces the small `bin_starts` and `block_cells`."""
    return Forest(
        _aligned(np.float64, bodies, BINNED_COLUMNS),
        _aligned(np.int64, 0, 0),
        _aligned(np.float64, BODY_ROWS, bodies + LEAF_SIZE),
        _aligned(np.uint32, bodies),
        _aligned(np.int64, 0, 0),
        _aligned(np.float64, cells, GEOMETRY_COLUMNS),
        _aligned(np.uint32, cells, LINK_COLUMNS),
        _aligned(np.float64, cells, PADDED_TERMS),
    )


def new_scratch(bodies: int) -> ThreadScratch:
    """Allocate scratch arrays for a block of about this many bodies."""
    cells, pairs = bodies // 4, PAIRS_PER_BODY * bodies + 80
    return ThreadScratch(
        _aligned(np.uint32, WORK_ROWS, bodies),
        _aligned(np.float64, GRID_ROWS, GATHERED),
        _aligned(np.float64, BODY_ROWS + AXES, CHUNK_SIZE),
        _aligned(np.uint32, cells, LINK_COLUMNS),
        _aligned(np.float64, cells, 2 * AXES),
        _aligned(np.float64, cells, PADDED_TERMS),
        _aligned(np.float64, cells, AXES * LEAF_SIZE),
        _aligned(np.uint32, PAIR_ROWS, pairs),
        _aligned(np.int64, PAIR_ROWS),
        _aligned(np.float32, PACKED_ROWS, PACKED_SIZE),
    )


def gather(table: Memory, rows: Sequence[Value], count: int) -> list[Value]:
    """In a traced function, the first `count` columns of a table. Lane k comes from `rows[k]`."""
    starts = range(0, count, GATHERED)
    widths = (GATHERED if count - first > 2 else 2 for first in starts)
    parts = (table.columns(rows, first, width) for first, width in zip(starts, widths, strict=True))
    return [column for part in parts for column in part][:count]


def _aligned(dtype: Any, *shape: int) -> NDArray[Any]:
    """An array of zeros that starts on a cache line, so that vectors do not straddle two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    return raw[-raw.ctypes.data % 64 :][:size].view(dtype).reshape(shape)
