"""The dual-tree walk: decide which pairs of cells are far and which are near.

A block lists each pair of its own cells once, and updates both cells. It also lists its pairs with
other blocks, but updates only its own cell; the other block makes the same decisions and updates
the other cell. So no two threads write to the same place, and no sum depends on their timing.
"""

import numpy as np

from ...compiler import Ints, inner
from ...table import AXES
from ...threads import fetch_add
from ...vectors.tracing import Memory, prefetch, traced
from ...vectors.values import LANES, Value, dot, lane_indices, larger, smaller, vector, where
from .arrays import Forest, ThreadScratch
from .expansions import interact_bodies_with_cell, interact_cells
from .layout import (
    BODY_CELL,
    BODY_ROWS,
    CACHE_LINE,
    CELL_COUNT,
    CHILD,
    FAR,
    FIRST,
    NEAR,
    NEXT_TASK,
    OPENING_FACTOR,
    OVERFLOWS,
    PADDED_TERMS,
    PENDING,
    ROOT,
    SECOND,
    SOURCE_TERMS,
    START,
    GeometryTable,
    LinkTable,
    gather,
)

# Closer cells never use expansions, because the fifth power of a distance must fit a float64.
MIN_DISTANCE = 1e-50
# The series converges more slowly when one cell is much larger than the other.
UNEQUAL_RADII_PENALTY = 0.6
# Softening makes cells act as if they were further apart. Only this fraction of its square is added
# to the squared distance, because forces within a softening length nearly cancel while their errors
# do not. It may also at most double the squared distance, because two halves of a dense core hardly
# attract each other, however wide their cells are. In a volume, the opening factors leave less to
# spare.
SOFTENING_WEIGHT = {2: 0.4, 3: 0.1}[AXES]


@inner()
def walk_next_block(
    scratch: ThreadScratch, counters: Ints, forest: Forest, softening2: float
) -> int:
    """Take the next block, list its pairs, and return its index.

    Returns -1 if no block is left, or if the lists overflowed, which is counted in OVERFLOWS.
    """
    block = fetch_add(counters, NEXT_TASK, 1)
    if block >= len(forest.block_cells):
        return -1
    if _walk(scratch, forest, block, softening2):
        return block
    fetch_add(counters, OVERFLOWS, 1)
    return -1


@inner()
def _walk(scratch: ThreadScratch, forest: Forest, block: int, softening2: float) -> bool:
    """Fill the lists of `scratch.pairs`, and return whether they fitted.

    The first cell of a pair belongs to this block, except in BODY_CELL, where it is the leaf. The
    NEAR list begins with each leaf paired with itself.
    """
    pairs, pair_counts, block_cells = scratch.pairs, scratch.pair_counts, forest.block_cells
    root, cells = block_cells[block, ROOT], block_cells[block, CELL_COUNT]
    capacity = pairs.shape[1] - 3 * LANES
    if cells + len(block_cells) > capacity:
        return False
    head = tail = near_count = 0
    for other in range(len(block_cells)):
        if other != block and block_cells[other, CELL_COUNT] and cells:
            pairs[PENDING, tail], pairs[PENDING + SECOND, tail] = root, block_cells[other, ROOT]
            tail += 1
    for cell in range(root, root + cells):
        child = forest.links[cell, CHILD]
        prefetch(forest.geometry, cell, 0)
        for term in range(0, SOURCE_TERMS, CACHE_LINE):
            prefetch(forest.moments, cell, term)
        # Write to both lists, but advance only the right one. That saves a branch.
        pairs[PENDING, tail], pairs[PENDING + SECOND, tail] = child, child + 1
        pairs[NEAR, near_count] = pairs[NEAR + SECOND, near_count] = cell
        tail, near_count = tail + (child != 0), near_count + (child == 0)
    pair_counts[PENDING] = tail
    pair_counts[FAR] = 0
    pair_counts[NEAR] = near_count
    pair_counts[BODY_CELL] = 0
    while head < pair_counts[PENDING]:
        if pair_counts[PENDING] + cells > capacity:
            return False
        stop = min(head + LANES, pair_counts[PENDING])
        if stop < head + LANES:
            _pad(pairs, PENDING, stop, root)
        _classify(
            forest.geometry,
            forest.links,
            pairs,
            pair_counts,
            head,
            stop,
            softening2 * SOFTENING_WEIGHT,
        )
        head = stop
    _pad(pairs, FAR, pair_counts[FAR], root)
    return True


@traced
def _pad(pairs: Memory, which: Value, length: Value, cell: Value) -> None:
    """Fill the unused lanes after the end of a list with a cell that is safe to read."""
    pairs[which, length] = pairs[which + SECOND, length] = cell.spread(LANES).to_int32()


@traced
def _classify(
    geometry: GeometryTable,
    links: LinkTable,
    pairs: Memory,
    pair_counts: Memory,
    head: Value,
    stop: Value,
    extra_distance2: Value,
) -> None:
    """Move each PENDING pair from `head` to `stop` to another list, or split one of its cells.

    Each pair takes one lane. A pair of two massless cells is dropped.
    """
    rows = [
        [pairs[PENDING + side, head + lane] for lane in range(LANES)] for side in (FIRST, SECOND)
    ]
    (*centre_a, ra, factor_a), (*centre_b, rb, factor_b) = (
        gather(geometry, row, OPENING_FACTOR + 1) for row in rows
    )
    a, b = (pairs.load((PENDING + side, head)) for side in (FIRST, SECOND))
    child_a, child_b = (vector([links[cell, CHILD] for cell in row]) for row in rows)
    gap = [centre_a[axis] - centre_b[axis] for axis in range(AXES)]
    opening_factor = larger(factor_a, factor_b)
    opening_distance = opening_factor * (
        ra + rb + UNEQUAL_RADII_PENALTY * (ra - rb) * (ra - rb) / (ra + rb + MIN_DISTANCE)
    )
    d2 = dot(gap, gap)
    apart = (
        d2 + smaller(extra_distance2, d2) > opening_distance * opening_distance + MIN_DISTANCE**2
    )
    interacts = (lane_indices(head) < stop) & (opening_factor > 0.0)
    splittable = child_a + child_b > 0
    # Split the wider cell. A tie must be broken the same way when the other block sees the pair.
    difference = ra - rb
    for each in gap:
        difference = where(difference.not_equal(0.0), difference, each)
    a_is_wider = difference > 0.0
    split_a = (child_a > 0) & ~((child_b > 0) & ~a_is_wider)
    # A leaf cannot be split, but each of its bodies may be far enough from the smaller cell.
    body_distance = (
        larger(ra, rb)
        + opening_factor * (1 + UNEQUAL_RADII_PENALTY) * smaller(ra, rb)
        + MIN_DISTANCE
    )
    body_cell = (where(a_is_wider, child_a, child_b) < 1) & (d2 > body_distance * body_distance)

    def append(which: int, keep: Value, first: Value, second: Value) -> None:
        length = pair_counts[which]
        pairs[which, length] = first.compress(keep)
        pairs[which + SECOND, length] = second.compress(keep)
        pair_counts[which] = length + keep.count()

    append(FAR, interacts & apart, a, b)
    append(NEAR, interacts & ~apart & ~splittable, a, b)
    append(
        BODY_CELL,
        interacts & ~apart & splittable & body_cell,
        where(a_is_wider, a, b),
        where(a_is_wider, b, a),
    )
    for child in (0, 1):
        halves = where(split_a, child_a + child, a), where(split_a, b, child_b + child)
        append(PENDING, interacts & ~apart & splittable & ~body_cell, *halves)


@inner()
def sum_far_field(scratch: ThreadScratch, forest: Forest, block: int, softening2: float) -> None:
    """Fill `scratch.fields` with each cell's local expansion from its FAR pairs."""
    root, cells = forest.block_cells[block, ROOT], forest.block_cells[block, CELL_COUNT]
    pairs, fields, far_count = scratch.pairs, scratch.fields, scratch.pair_counts[FAR]
    for local in range(cells + 1):
        for term in range(PADDED_TERMS):
            fields[local, term] = 0.0
    start = np.int64(forest.links[root, START]) if cells else 0
    for first in range(0, far_count, LANES):
        # Prefetch the bodies, or the near field, which comes next, would wait for them.
        for row in range(BODY_ROWS):
            prefetch(forest.bodies, row, start + first)
        interact_cells(
            forest.geometry,
            forest.moments,
            fields,
            pairs,
            first,
            far_count,
            root,
            cells,
            softening2,
        )


@inner()
def sum_body_cell_pairs(
    scratch: ThreadScratch, forest: Forest, block: int, softening2: float
) -> float:
    """Add the BODY_CELL pairs to `scratch.fields` and `scratch.accelerations`.

    Returns the sum of gm × gm / s over the pairs whose leaf belongs to this block.
    """
    _, _, bodies, _, block_cells, geometry, links, moments = forest
    root = block_cells[block, ROOT]
    cells = block_cells[block, CELL_COUNT]
    fields = scratch.fields
    accelerations = scratch.accelerations
    total = 0.0
    for pair in range(scratch.pair_counts[BODY_CELL]):
        leaf, cell = scratch.pairs[BODY_CELL, pair], scratch.pairs[BODY_CELL + SECOND, pair]
        energy = interact_bodies_with_cell(
            geometry,
            links,
            moments,
            bodies,
            fields,
            accelerations,
            leaf,
            cell,
            root,
            cells,
            softening2,
        )
        total += energy if root <= leaf < root + cells else 0.0
    return total
