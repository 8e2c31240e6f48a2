"""Build each block's tree.

One counting sort puts the bodies in the Morton order of a grid over their bounding box, and its
running counts then give every split at once. A square of the grid that is still crowded gets a
grid of its own, so there is no limit on depth, and a far body costs one more sort of one block.
"""

import numpy as np

from ...compiler import Ints, inner
from ...vectors.tracing import prefetch
from .caution import set_caution
from .crew import take
from .expansions import measure_leaf, measure_parent
from .layout import (
    CELLS,
    CHILD,
    END,
    GM,
    LEAF,
    SHORT,
    SIZE,
    START,
    TICKET,
    Desk,
    Forest,
    X,
    Y,
    stage,
)


@stage
def grow(
    desk: Desk, counters: Ints, forest: Forest, n: int, typical_gm: float, total_gm: float
) -> None:
    """Fill the forest from `forest.dealt`, or count a shortage of room on the desk.

    If more CELLS are counted than the forest has room for, it is incomplete.
    """
    dealt, runs, bodies, slots, spans, shapes, links, moments = forest
    while True:
        block = take(counters, TICKET, 1)
        if block >= len(spans):
            return
        start = 0
        for chunk in range(len(runs)):
            start += runs[chunk, block] - runs[chunk, 0]
        end = start
        for chunk in range(len(runs)):
            for slot in range(runs[chunk, block], runs[chunk, block + 1]):
                slots[np.uint64(end)] = slot
                prefetch(dealt, slot, 0)
                end += 1
        cells = _divide(desk, forest, start, end) if end > start else 0
        # Where a block's cells lie depends on timing. No sum's order depends on that.
        root = take(counters, CELLS, max(cells, 0))
        if cells < 0 or root + cells > len(links):
            take(counters, SHORT, int(cells < 0))
            continue
        spans[block, 0], spans[block, 1] = root, cells
        for k in range(start, end):
            i = np.uint64(k)
            slot = slots[i]
            for row in range(3):
                bodies[row, i] = dealt[slot, row]
        for local in range(cells - 1, -1, -1):
            cell, child = root + local, desk.links[local, CHILD]
            first, last = desk.links[local, START], desk.links[local, END]
            size = np.int64(last) - np.int64(first)
            if child:
                measure_parent(shapes, moments, desk.boxes, root, local, child)
            else:
                if size > LEAF:
                    size = 1
                    for k in range(first + 1, last):
                        bodies[GM, first] += bodies[GM, k]
                measure_leaf(shapes, moments, desk.boxes, root, local, bodies, first, size)
            links[cell, CHILD], links[cell, SIZE] = root + child if child else 0, size
            links[cell, START], links[cell, END] = first, last
        set_caution(desk, forest, root, cells, n, typical_gm, total_gm)


@inner()
def _divide(desk: Desk, forest: Forest, start: int, end: int) -> int:
    """Order a block's slots and fill `desk.links`. Returns the number of cells; -1 for no room."""
    links, ends, ranges = desk.links, desk.sorting[2], desk.boxes
    if end - start >= desk.sorting.shape[1]:
        return -1
    links[0, CHILD], links[0, START], links[0, END] = 0, start, end
    cells, top = 1, 0
    while top < cells:
        if links[top, CHILD] == 0 and links[top, END] > links[top, START] + LEAF:
            squares = _sort(desk, forest, top)
            # Each cell covers a range of squares. Halve it until both halves hold bodies.
            ranges[top, 0], ranges[top, 1] = 0, squares
            cell, following = top, cells
            while cell < cells:
                first, last = links[cell, START], links[cell, END]
                low, span = int(ranges[cell, 0]), int(ranges[cell, 1])
                while last > first + LEAF and span > 1:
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
                            ranges[cells, 0], ranges[cells, 1] = low + side * span, span
                            cells += 1
                        break
                cell, following = following, following + 1
        top += 1
    return cells


@inner()
def _sort(desk: Desk, forest: Forest, cell: int) -> int:
    """Sort a cell's slots by square, and return the number of squares: 1 if all are on one point.

    Leaves the end of each square's bodies in `desk.sorting[2]`.
    """
    dealt, slots, rows = forest.dealt, forest.slots, desk.sorting
    start, end = np.int64(desk.links[cell, START]), np.int64(desk.links[cell, END])
    keys, unsorted, ends, across, up = rows[0], rows[1], rows[2], rows[3], rows[4]
    left, right, low, high = np.inf, -np.inf, np.inf, -np.inf
    for k in range(end - start):
        slot = unsorted[k] = slots[np.uint64(start + k)]
        left, right = min(left, dealt[slot, X]), max(right, dealt[slot, X])
        low, high = min(low, dealt[slot, Y]), max(high, dealt[slot, Y])
    width, height = right - left, high - low
    if width == 0 and height == 0:
        return 1
    squares = 2
    while squares * 4 < end - start:
        squares *= 2
    # Each bit of the key halves the longer side. `across` has a column's bits, and `up` a line's.
    columns, lines, bit = 1, 1, squares // 2
    across[0] = up[0] = 0
    while bit:
        if width * lines >= height * columns:
            table, size, columns = across, columns, columns * 2
        else:
            table, size, lines = up, lines, lines * 2
        for k in range(size - 1, -1, -1):
            table[2 * k + 1], table[2 * k] = table[k] | bit, table[k]
        bit //= 2
    for square in range(squares):
        ends[square] = 0
    # Just short of the count, so that the far edge falls in the last square.
    per_x, per_y = min((columns - 0.01) / width, 1e300), min((lines - 0.01) / height, 1e300)
    for k in range(end - start):
        column = int((dealt[unsorted[k], X] - left) * per_x) & (columns - 1)
        line = int((dealt[unsorted[k], Y] - low) * per_y) & (lines - 1)
        keys[k] = across[np.uint64(column)] | up[np.uint64(line)]
        ends[keys[k]] += 1
    place = start
    for square in range(squares):
        ends[square], place = place, place + ends[square]
    for k in range(end - start):
        slots[ends[keys[k]]] = unsorted[k]
        ends[keys[k]] += 1
    return squares
