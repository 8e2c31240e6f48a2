"""Build the tree of each block.

A counting sort puts the bodies in the Morton order of a grid over their bounding box. The running
counts of that sort then give every split of the tree at once. A square of the grid (a cube, in
three dimensions) that still holds too many bodies gets a grid of its own. So the depth has no
limit, and a distant body costs only one more sort of one block.
"""

import numpy as np

from ...compiler import Ints, inner
from ...table import AXES
from ...threads import fetch_add
from ...vectors.tracing import Memory, Variable, loop, prefetch, traced
from ...vectors.values import Value, larger, smaller
from .arrays import Forest, ThreadScratch
from .expansions import leaf_moments, parent_moments
from .kernels import stage_kernel
from .layout import (
    BODY_ROWS,
    CELL_COUNT,
    CELLS_USED,
    CHILD,
    END,
    GATHERED,
    GM,
    GRID_ROWS,
    LEAF_SIZE,
    NEXT_TASK,
    OVERFLOWS,
    ROOT,
    SIZE,
    START,
    BinnedTable,
)
from .opening import set_opening_factors

# Rows of `ThreadScratch.work`. _KEY_BITS starts a row for each axis.
_KEYS, _UNSORTED, _SQUARE_ENDS, _KEY_BITS = range(4)
# Rows of `ThreadScratch.grid`, which has a column for each axis: the grid's lowest corner, the side
# of a square, and the number of squares.
_CORNER, _SIDE, _DIVISIONS = range(GRID_ROWS)
# Columns of `ThreadScratch.boxes` while cells are being split: the squares that a cell covers.
_FIRST_SQUARE, _SQUARE_COUNT = range(2)


@stage_kernel
def build_trees(
    scratch: ThreadScratch,
    counters: Ints,
    forest: Forest,
    n: int,
    typical_gm: float,
    total_gm: float,
) -> None:
    """Build the cells and their moments from `forest.binned`.

    If CELLS_USED ends up larger than the forest's arrays, the forest is incomplete.
    """
    binned, bin_starts, bodies, binned_rows, block_cells, geometry, links, moments = forest
    while True:
        block = fetch_add(counters, NEXT_TASK, 1)
        if block >= len(block_cells):
            return
        start = 0
        for chunk in range(len(bin_starts)):
            start += bin_starts[chunk, block] - bin_starts[chunk, 0]
        end = start
        for chunk in range(len(bin_starts)):
            for binned_row in range(bin_starts[chunk, block], bin_starts[chunk, block + 1]):
                binned_rows[np.uint64(end)] = binned_row
                prefetch(binned, binned_row, 0)
                end += 1
        cells = _split_into_cells(scratch, forest, start, end) if end > start else 0
        # The place of a block's cells depends on thread timing, but the order of sums does not.
        root = fetch_add(counters, CELLS_USED, max(cells, 0))
        if cells < 0 or root + cells > len(links):
            fetch_add(counters, OVERFLOWS, int(cells < 0))
            continue
        block_cells[block, ROOT], block_cells[block, CELL_COUNT] = root, cells
        for k in range(start, end):
            i = np.uint64(k)
            binned_row = binned_rows[i]
            for row in range(BODY_ROWS):
                bodies[row, i] = binned[binned_row, row]
        # Children come after their parent, so going backwards is the upward pass.
        for local in range(cells - 1, -1, -1):
            cell, child = root + local, scratch.links[local, CHILD]
            first, last = scratch.links[local, START], scratch.links[local, END]
            size = np.int64(last) - np.int64(first)
            if child:
                parent_moments(geometry, moments, scratch.boxes, root, local, child)
            else:
                if size > LEAF_SIZE:  # a pile
                    size = 1
                    for k in range(first + 1, last):
                        bodies[GM, first] += bodies[GM, k]
                leaf_moments(geometry, moments, scratch.boxes, root, local, bodies, first, size)
            links[cell, CHILD], links[cell, SIZE] = root + child if child else 0, size
            links[cell, START], links[cell, END] = first, last
        set_opening_factors(scratch, forest, root, cells, n, typical_gm, total_gm)


@inner()
def _split_into_cells(scratch: ThreadScratch, forest: Forest, start: int, end: int) -> int:
    """Sort a block's part of `binned_rows` into tree order, and fill `scratch.links`.

    Returns the number of cells, or -1 if the scratch arrays are too small.
    """
    links, ends, ranges = scratch.links, scratch.work[_SQUARE_ENDS], scratch.boxes
    if end - start >= scratch.work.shape[1]:
        return -1
    links[0, CHILD], links[0, START], links[0, END] = 0, start, end
    cells, subtree = 1, 0
    while subtree < cells:
        if links[subtree, CHILD] == 0 and links[subtree, END] > links[subtree, START] + LEAF_SIZE:
            squares = _sort_by_square(scratch, forest, subtree)
            # Each cell covers a range of squares. Halve it until both halves hold bodies.
            ranges[subtree, _FIRST_SQUARE], ranges[subtree, _SQUARE_COUNT] = 0, squares
            cell, next_cell = subtree, cells
            while cell < cells:
                first, last = links[cell, START], links[cell, END]
                low, span = int(ranges[cell, _FIRST_SQUARE]), int(ranges[cell, _SQUARE_COUNT])
                while last > first + LEAF_SIZE and span > 1:
                    span //= 2
                    middle = ends[low + span - 1]
                    if middle == first:
                        low += span
                    elif middle != last:
                        if cells + 2 >= len(links):
                            return -1
                        links[cell, CHILD] = cells
                        for side in range(2):
                            links[cells, CHILD] = 0
                            links[cells, START] = middle if side else first
                            links[cells, END] = last if side else middle
                            ranges[cells, _FIRST_SQUARE] = low + side * span
                            ranges[cells, _SQUARE_COUNT] = span
                            cells += 1
                        break
                cell, next_cell = next_cell, next_cell + 1
        subtree += 1
    return cells


@inner()
def _sort_by_square(scratch: ThreadScratch, forest: Forest, cell: int) -> int:
    """Sort a cell's bodies by the square of a grid that they lie in, in Morton order.

    Returns the number of squares, which is 1 if all bodies lie on one point. The index at which
    each square's bodies end is left in the _SQUARE_ENDS row of `scratch.work`.
    """
    binned, binned_rows, work = forest.binned, forest.binned_rows, scratch.work
    start, end = np.int64(scratch.links[cell, START]), np.int64(scratch.links[cell, END])
    keys, unsorted, ends = work[_KEYS], work[_UNSORTED], work[_SQUARE_ENDS]
    grid = scratch.grid
    for k in range(end - start):
        unsorted[k] = binned_rows[np.uint64(start + k)]
    _bound(grid, binned, unsorted, end - start)
    squares = 2
    while squares * 4 < end - start:
        squares *= 2
    # Each bit of the Morton key halves the longest side. A table for each axis gives the bits of
    # the key that come from a square's place along that axis.
    for axis in range(AXES):
        grid[_DIVISIONS, axis], work[_KEY_BITS + axis, 0] = 1, 0
    bit = squares // 2
    while bit:
        longest = 0
        for axis in range(1, AXES):
            longest = axis if grid[_SIDE, axis] > grid[_SIDE, longest] else longest
        if grid[_SIDE, longest] == 0 and bit == squares // 2:
            return 1
        table = work[_KEY_BITS + longest]
        for k in range(int(grid[_DIVISIONS, longest]) - 1, -1, -1):
            table[2 * k + 1], table[2 * k] = table[k] | bit, table[k]
        grid[_SIDE, longest] /= 2
        grid[_DIVISIONS, longest] *= 2
        bit //= 2
    for k in range(end - start):
        keys[k] = 0
    for axis in range(AXES):
        corner, divisions = grid[_CORNER, axis], int(grid[_DIVISIONS, axis])
        # Scale to slightly less than the count, so that the far edge falls in the last square.
        scale = min((1 - 0.01 / divisions) / grid[_SIDE, axis], 1e300)
        for k in range(end - start):
            division = int((binned[unsorted[k], axis] - corner) * scale) & (divisions - 1)
            keys[k] |= work[_KEY_BITS + axis, np.uint64(division)]
    for square in range(squares):
        ends[square] = 0
    for k in range(end - start):
        ends[keys[k]] += 1
    place = start
    for square in range(squares):
        ends[square], place = place, place + ends[square]
    for k in range(end - start):
        binned_rows[ends[keys[k]]] = unsorted[k]
        ends[keys[k]] += 1
    return squares


@traced
def _bound(grid: Memory, binned: BinnedTable, rows: Memory, count: Value) -> None:
    """Make the grid one square: the bounding box of some bodies. Each axis takes one lane."""
    low, high = (Variable(binned.load((rows[0], 0), GATHERED)) for _ in range(2))
    for k in loop(1, count):
        place = binned.load((rows[k], 0), GATHERED)
        low.value, high.value = smaller(low.value, place), larger(high.value, place)
    grid[_CORNER, 0], grid[_SIDE, 0] = low.value, high.value - low.value
