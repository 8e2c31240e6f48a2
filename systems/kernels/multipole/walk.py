"""The dual-tree walk: which pairs of cells meet through expansions, and which body by body.

A block lists each pair of its own cells once, and acts on both. It lists its pairs with other
blocks too, but acts only on its own side: the other block makes the same choices and does the
rest. So no two threads write to one place, and no sum depends on their timing.
"""

import numpy as np

from ..compiler import inner
from .expansions import exchange
from .lanes import DOUBLES
from .layout import CAUTION, CHILD, RADIUS, RECORD, START, Desk, Forest, X, Y

OPEN, FAR, NEAR = range(3)  # the rows of `desk.pairs`
# The fifth power of a distance must fit a float64. Squared distances:
CLOSEST, WIDEST = 1e-100, 1e100
LOPSIDED = 0.3


@inner()
def walk(desk: Desk, forest: Forest, block: int, softening2: float) -> tuple[int, int]:
    """List the block's far pairs and near pairs, and return their counts; -1 for no room.

    A pair's first cell is the block's own. The near pairs begin with each leaf and itself.
    """
    shapes, links, spans = forest.shapes, forest.links, forest.spans
    root, cells = spans[block, 0], spans[block, 1]
    queue, far, near = desk.pairs[OPEN], desk.pairs[FAR], desk.pairs[NEAR]
    room = len(queue) - 4 * DOUBLES
    if 2 * (cells + len(spans)) > room:
        return -1, -1
    head = tail = fars = nears = 0
    for other in range(len(spans)):
        if other != block and spans[other, 1] and cells:
            queue[tail], queue[tail + 1] = root, spans[other, 0]
            tail += 2
    for cell in range(root, root + cells):
        child = links[cell, CHILD]
        queue[tail], queue[tail + 1] = child, child + 1
        near[nears] = near[nears + 1] = cell
        tail, nears = tail + 2 * (child != 0), nears + 2 * (child == 0)
    # Which way a pair goes cannot be predicted. So it is written to every list, without
    # a branch, and only the right list moves on.
    u = np.uint64
    while head < tail:
        if tail > room:
            return -1, -1
        a, b = queue[u(head)], queue[u(head + 1)]
        head += 2
        dx, dy = shapes[a, X] - shapes[b, X], shapes[a, Y] - shapes[b, Y]
        ra, rb = shapes[a, RADIUS], shapes[b, RADIUS]
        caution = max(shapes[a, CAUTION], shapes[b, CAUTION])
        reach = caution * (ra + rb + LOPSIDED * abs(ra - rb))
        apart = (dx * dx + dy * dy + softening2 > reach * reach + CLOSEST) & (reach < 1e50)
        pulls = caution > 0
        below_a, below_b = links[a, CHILD], links[b, CHILD]
        leaves = (below_a | below_b) == 0
        wider = (ra > rb) | ((ra == rb) & (links[a, START] < links[b, START]))
        split_a = (below_b == 0) | ((below_a != 0) & wider)
        far[u(fars)] = near[u(nears)] = a
        far[u(fars + 1)] = near[u(nears + 1)] = b
        next_a, next_b = a + (below_a - a) * split_a, below_b + (b - below_b) * split_a
        queue[u(tail)], queue[u(tail + 1)] = next_a, next_b
        queue[u(tail + 2)], queue[u(tail + 3)] = next_a + split_a, next_b + 1 - split_a
        fars += 2 * (pulls & apart)
        nears += 2 * (pulls & ~apart & leaves)
        tail += 4 * (pulls & ~apart & ~leaves)
    return fars // 2, nears // 2


@inner()
def far_fields(desk: Desk, forest: Forest, block: int, fars: int, softening2: float) -> None:
    """Fill `desk.fields` with what each cell receives from its far pairs."""
    root, cells = forest.spans[block, 0], forest.spans[block, 1]
    far, fields = desk.pairs[FAR], desk.fields
    for local in range(cells + 1):
        for term in range(RECORD):
            fields[local, term] = 0.0
    for first in range(0, fars, DOUBLES):
        exchange(forest.shapes, forest.moments, fields, far, first, fars, root, cells, softening2)
