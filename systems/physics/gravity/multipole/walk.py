"""The dual-tree walk: which pairs of cells meet through expansions, and which body by body.

A block lists each pair of its own cells once, and acts on both. It lists its pairs with other
blocks too, but acts only on its own side: the other block makes the same choices and does the
rest. So no two threads write to one place, and no sum depends on their timing.
"""

import numpy as np

from ...compiler import Ints, inner
from ...vectors.tracing import Memory, prefetch, traced
from ...vectors.values import LANES, Value, lane_indices, larger, smaller, vector, where
from .crew import take
from .expansions import exchange, exchange_unevenly
from .layout import (
    CHILD,
    FAR,
    NEAR,
    OPEN,
    RECORD,
    SHORT,
    START,
    TICKET,
    UNEVEN,
    Desk,
    Forest,
    Fours,
)

# The fifth power of a distance must fit a float64.
CLOSEST = 1e-50
# The series converges more slowly when one cell has most of the two radii.
LOPSIDED = 0.6
# Softening makes cells seem further apart. Only this share of its square is counted, because
# the pulls within a softening length nearly cancel, and their errors do not. Nor more than the
# distance's own: two halves of a dense core hardly pull each other, however wide their cells.
SOFTENED = 0.4


@inner()
def walk_next(desk: Desk, counters: Ints, forest: Forest, softening2: float) -> int:
    """Take a block and list its pairs. Returns the block, or -1 if none is left or room ran out."""
    block = take(counters, TICKET, 1)
    if block >= len(forest.spans):
        return -1
    if _walk(desk, forest, block, softening2):
        return block
    take(counters, SHORT, 1)
    return -1


@inner()
def _walk(desk: Desk, forest: Forest, block: int, softening2: float) -> bool:
    """Fill the lists of `desk.pairs`. Returns whether there was room.

    A pair's first cell is the block's own, except that an UNEVEN pair's is the leaf. The NEAR
    pairs begin with each leaf and itself.
    """
    pairs, lengths, spans = desk.pairs, desk.lengths, forest.spans
    root, cells = spans[block, 0], spans[block, 1]
    room = pairs.shape[1] - 3 * LANES
    if cells + len(spans) > room:
        return False
    head = tail = nears = 0
    for other in range(len(spans)):
        if other != block and spans[other, 1] and cells:
            pairs[OPEN, tail], pairs[OPEN + 1, tail] = root, spans[other, 0]
            tail += 1
    for cell in range(root, root + cells):
        child = forest.links[cell, CHILD]
        prefetch(forest.shapes, cell, 0)
        for term in range(0, RECORD, 8):
            prefetch(forest.moments, cell, term)
        pairs[OPEN, tail], pairs[OPEN + 1, tail] = child, child + 1
        pairs[NEAR, nears] = pairs[NEAR + 1, nears] = cell
        tail, nears = tail + (child != 0), nears + (child == 0)
    lengths[OPEN], lengths[FAR], lengths[NEAR], lengths[UNEVEN] = tail, 0, nears, 0
    while head < lengths[OPEN]:
        if lengths[OPEN] + cells > room:
            return False
        stop = min(head + LANES, lengths[OPEN])
        if stop < head + LANES:
            _pad(pairs, OPEN, stop, root)
        _judge(forest.shapes, forest.links, pairs, lengths, head, stop, softening2 * SOFTENED)
        head = stop
    _pad(pairs, FAR, lengths[FAR], root)
    return True


@traced
def _pad(pairs: Memory, which: Value, length: Value, cell: Value) -> None:
    """Give the idle lanes at the end of a list a cell that is safe to read."""
    pairs[which, length] = pairs[which + 1, length] = cell.spread(LANES).to_int32()


@traced
def _judge(
    shapes: Fours,
    links: Fours,
    pairs: Memory,
    lengths: Memory,
    head: Value,
    stop: Value,
    slack: Value,
) -> None:
    """Send each open pair from `head` to `stop`, one in each lane, to a list, or split it."""
    rows = [[pairs[OPEN + side, head + lane] for lane in range(LANES)] for side in (0, 1)]
    (xa, ya, ra, caution_a), (xb, yb, rb, caution_b) = (shapes.columns(row, 0, 4) for row in rows)
    a, b = (pairs.load((OPEN + side, head)) for side in (0, 1))
    below_a, below_b = (vector([links[cell, CHILD] for cell in row]) for row in rows)
    dx, dy, caution = xa - xb, ya - yb, larger(caution_a, caution_b)
    reach = caution * (ra + rb + LOPSIDED * (ra - rb) * (ra - rb) / (ra + rb + CLOSEST))
    d2 = dx * dx + dy * dy
    apart = d2 + smaller(slack, d2) > reach * reach + CLOSEST**2
    pulls, branches = (lane_indices(head) < stop) & (caution > 0.0), below_a + below_b > 0
    # The wider is split. A tie must fall the same way when the other block looks at the pair.
    wider = where(ra.not_equal(rb), ra - rb, where(dx.not_equal(0.0), dx, dy)) > 0.0
    split_a = (below_a > 0) & ~((below_b > 0) & ~wider)
    # A leaf cannot be split, but each of its bodies may be far enough from the smaller cell.
    clear = larger(ra, rb) + caution * (1 + LOPSIDED) * smaller(ra, rb) + CLOSEST
    uneven = (where(wider, below_a, below_b) < 1) & (d2 > clear * clear)

    def append(which: int, keep: Value, first: Value, second: Value) -> None:
        length = lengths[which]
        pairs[which, length], pairs[which + 1, length] = first.compress(keep), second.compress(keep)
        lengths[which] = length + keep.count()

    append(FAR, pulls & apart, a, b)
    append(NEAR, pulls & ~apart & ~branches, a, b)
    append(UNEVEN, pulls & ~apart & branches & uneven, where(wider, a, b), where(wider, b, a))
    for child in (0, 1):
        halves = where(split_a, below_a + child, a), where(split_a, b, below_b + child)
        append(OPEN, pulls & ~apart & branches & ~uneven, *halves)


@inner()
def far_fields(desk: Desk, forest: Forest, block: int, softening2: float) -> None:
    """Fill `desk.fields` with what each cell receives from its far pairs."""
    root, cells = forest.spans[block, 0], forest.spans[block, 1]
    pairs, fields, fars = desk.pairs, desk.fields, desk.lengths[FAR]
    for local in range(cells + 1):
        for term in range(RECORD):
            fields[local, term] = 0.0
    start = np.int64(forest.links[root, START]) if cells else 0
    for first in range(0, fars, LANES):
        # The near field comes next, and would wait on memory for these.
        for row in range(3):
            prefetch(forest.bodies, row, start + first)
        exchange(forest.shapes, forest.moments, fields, pairs, first, fars, root, cells, softening2)


@inner()
def uneven_fields(desk: Desk, forest: Forest, block: int, softening2: float) -> float:
    """Add the UNEVEN pairs to `desk.fields` and `desk.pulls`.

    Returns Σ gm gm / s over those whose leaf is the block's own.
    """
    _, _, bodies, _, spans, shapes, links, moments = forest
    root, cells, fields, pulls = spans[block, 0], spans[block, 1], desk.fields, desk.pulls
    total = 0.0
    for pair in range(desk.lengths[UNEVEN]):
        leaf, cell = desk.pairs[UNEVEN, pair], desk.pairs[UNEVEN + 1, pair]
        energy = exchange_unevenly(
            shapes, links, moments, bodies, fields, pulls, leaf, cell, root, cells, softening2
        )
        total += energy if root <= leaf < root + cells else 0.0
    return total
