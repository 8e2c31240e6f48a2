"""The dual-tree walk: which pairs of cells meet through expansions, and which body by body.

A block lists each pair of its own cells once, and acts on both. It lists its pairs with other
blocks too, but acts only on its own side: the other block makes the same choices and does the
rest. So no two threads write to one place, and no sum depends on their timing.
"""

import numpy as np

from ..compiler import inner
from .expansions import exchange
from .lanes import DOUBLES, Value, counting, larger, vector, where
from .layout import CHILD, FAR, NEAR, OPEN, RECORD, START, Desk, Forest, Fours
from .tracing import Memory, fetch, traced

# The fifth power of a distance must fit a float64.
CLOSEST, WIDEST = 1e-50, 1e50
# The series converges more slowly when one cell has most of the two radii.
LOPSIDED = 0.2
# Softening makes cells seem further apart. Only this share of its square is counted, because
# the pulls within a softening length nearly cancel, and their errors do not.
SOFTENED = 0.4


@inner()
def walk(desk: Desk, forest: Forest, block: int, softening2: float) -> bool:
    """Fill the FAR and NEAR lists of `desk.pairs`. Returns whether there was room.

    A pair's first cell is the block's own. The near pairs begin with each leaf and itself.
    """
    pairs, lengths, spans = desk.pairs, desk.lengths, forest.spans
    root, cells = spans[block, 0], spans[block, 1]
    room = pairs.shape[1] - 3 * DOUBLES
    if cells + len(spans) > room:
        return False
    head = tail = nears = 0
    for other in range(len(spans)):
        if other != block and spans[other, 1] and cells:
            pairs[OPEN, tail], pairs[OPEN + 1, tail] = root, spans[other, 0]
            tail += 1
    for cell in range(root, root + cells):
        child = forest.links[cell, CHILD]
        fetch(forest.shapes, cell, 0)
        for term in range(0, RECORD, 8):
            fetch(forest.moments, cell, term)
        pairs[OPEN, tail], pairs[OPEN + 1, tail] = child, child + 1
        pairs[NEAR, nears] = pairs[NEAR + 1, nears] = cell
        tail, nears = tail + (child != 0), nears + (child == 0)
    lengths[OPEN], lengths[FAR], lengths[NEAR] = tail, 0, nears
    while head < lengths[OPEN]:
        if lengths[OPEN] + cells > room:
            return False
        stop = min(head + DOUBLES, lengths[OPEN])
        if stop < head + DOUBLES:
            _pad(pairs, OPEN, stop, root)
        _judge(forest.shapes, forest.links, pairs, lengths, head, stop, softening2 * SOFTENED)
        head = stop
    _pad(pairs, FAR, lengths[FAR], root)
    return True


@traced
def _pad(pairs: Memory, which: Value, length: Value, cell: Value) -> None:
    """Give the idle lanes at the end of a list a cell that is safe to read."""
    pairs[which, length] = pairs[which + 1, length] = cell.spread(DOUBLES).narrow()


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
    rows = [[pairs[OPEN + side, head + lane] for lane in range(DOUBLES)] for side in (0, 1)]
    (xa, ya, ra, caution_a), (xb, yb, rb, caution_b) = (shapes.columns(row, 0, 4) for row in rows)
    a, b = (pairs.load((OPEN + side, head)) for side in (0, 1))
    below_a, below_b = (vector([links[cell, CHILD] for cell in row]) for row in rows)
    dx, dy, caution = xa - xb, ya - yb, larger(caution_a, caution_b)
    reach = caution * (ra + rb + LOPSIDED * larger(ra - rb, rb - ra))
    apart = (dx * dx + dy * dy + slack > reach * reach + CLOSEST**2) & (reach < WIDEST)
    pulls, branches = (counting(head) < stop) & (caution > 0.0), below_a + below_b > 0
    # The wider is split. A tie must fall the same way when the other block looks at the pair.
    wider = where(ra.differs(rb), ra - rb, where(dx.differs(0.0), dx, dy)) > 0.0
    split_a = (below_a > 0) & ~((below_b > 0) & ~wider)

    def append(which: int, keep: Value, first: Value, second: Value) -> None:
        length = lengths[which]
        pairs[which, length], pairs[which + 1, length] = first.packed(keep), second.packed(keep)
        lengths[which] = length + keep.count()

    append(FAR, pulls & apart, a, b)
    append(NEAR, pulls & ~apart & ~branches, a, b)
    for child in (0, 1):
        halves = where(split_a, below_a + child, a), where(split_a, b, below_b + child)
        append(OPEN, pulls & ~apart & branches, *halves)


@inner()
def far_fields(desk: Desk, forest: Forest, block: int, softening2: float) -> None:
    """Fill `desk.fields` with what each cell receives from its far pairs."""
    root, cells = forest.spans[block, 0], forest.spans[block, 1]
    pairs, fields, fars = desk.pairs, desk.fields, desk.lengths[FAR]
    for local in range(cells + 1):
        for term in range(RECORD):
            fields[local, term] = 0.0
    start = np.int64(forest.links[root, START]) if cells else 0
    for first in range(0, fars, DOUBLES):
        # The near field comes next, and would wait on memory for these.
        for row in range(3):
            fetch(forest.bodies, row, start + first)
        exchange(forest.shapes, forest.moments, fields, pairs, first, fars, root, cells, softening2)
