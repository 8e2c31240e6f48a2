"""The near field (P2P): the forces between the bodies of neighbouring leaves, pair by pair.

For each leaf, its own bodies (the targets) and its neighbours' (the sources) are packed end to end
in float32, so that every lane of a vector has work. Positions are measured from the centre of the
leaf, in a unit of about its radius. If two bodies are too close for float32 to resolve their
distance, that batch is summed again in float64.
"""

import math

import numpy as np

from ...compiler import inner
from ...table import AXES
from ...vectors.tracing import Integer, Memory, Variable, loop, prefetch, traced
from ...vectors.values import FLOAT32_LANES, LANES, Value, dot, lane_indices, larger, where, zeros
from .arrays import Forest, ThreadScratch
from .expansions import scratch_row
from .layout import (
    CELL_COUNT,
    FAR,
    GM,
    LEAF_SIZE,
    MAX_BATCH,
    NEAR,
    PENDING,
    RADIUS,
    ROOT,
    SECOND,
    SIZE,
    START,
    GeometryTable,
    LeafTable,
    LinkTable,
    PackedTable,
)
from .pair_terms import inverse_cube

# Rows of `ThreadScratch.packed` after the position and GM. ON_SOURCE and ON_TARGET each start an
# acceleration. MASK holds infinities followed by zeros. A shifted part of it is added to the
# squared distances, to hide a body from itself and from the bodies before it.
ON_SOURCE, ON_TARGET, MASK = GM + 1, GM + 1 + AXES, GM + 1 + 2 * AXES
# Rounding moves a body by 6e-8 of the leaf's radius. Two bodies that are this fraction of the
# radius apart therefore have an error of about 1e-3, and closer ones need float64.
MIN_SEPARATION = 1e-4
# If the softening is below this fraction of the leaf's radius, rounding causes a noticeable force
# between bodies that lie within one softening length. They need float64 too.
SHORT_SOFTENING = 0.02
# A neighbour with a larger radius, in the leaf's units, would make an inverse cube underflow.
MAX_NEIGHBOUR_RADIUS = 1e4
PADDING_POSITION = 1e8  # in the leaf's units; far from every real body


@inner()
def sum_near_field(
    scratch: ThreadScratch, forest: Forest, block: int, softening2: float, unit_gm: float
) -> None:
    """Fill `scratch.accelerations` from the NEAR pairs. This overwrites PENDING and FAR."""
    bodies, geometry, links = forest.bodies, forest.geometry, forest.links
    root, cells = forest.block_cells[block, ROOT], forest.block_cells[block, CELL_COUNT]
    pairs, neighbours, ends = scratch.pairs, scratch.pairs[PENDING], scratch.pairs[FAR]
    packed = scratch.packed
    accelerations = scratch.accelerations
    softening = max(math.sqrt(softening2), 1e-100)
    for k in range(LEAF_SIZE):
        packed[MASK, k] = np.inf
    for local in range(cells + 1):
        ends[local] = 0
        _clear(accelerations, local)
    # Sort the pairs by their first leaf, with a counting sort. `neighbours` receives the second
    # leaf of each pair, and `ends` the index at which the neighbours of each leaf end.
    for pair in range(scratch.pair_counts[NEAR]):
        a, b = pairs[NEAR, pair], pairs[NEAR + SECOND, pair]
        if geometry[b, RADIUS] > MAX_NEIGHBOUR_RADIUS * max(geometry[a, RADIUS], softening):
            _sum_in_float64(bodies, links, accelerations, root, cells, a, b, softening2)
            pairs[NEAR, pair] = root + cells
        ends[np.uint64(pairs[NEAR, pair] - root)] += 1
    place = 0
    for local in range(cells + 1):
        ends[local], place = place, place + ends[local]
    for pair in range(scratch.pair_counts[NEAR]):
        local = np.uint64(pairs[NEAR, pair] - root)
        neighbours[ends[local]] = pairs[NEAR + SECOND, pair]
        ends[local] += 1
    first = 0
    for local in range(cells):
        cell, end = root + local, np.int64(ends[local])
        if first == end:
            continue
        size, radius = links[cell, SIZE], geometry[cell, RADIUS]
        for k in range(size):
            prefetch(forest.binned, forest.binned_rows[links[cell, START] + np.uint64(k)], 0)
        # The scale is a power of two, so that both blocks of a pair round its distance alike.
        scale = 1 / _power_of_two(max(radius, softening))
        min_distance = max(
            MIN_SEPARATION * radius,
            1.05 * softening if softening < SHORT_SOFTENING * radius else 0.0,
        )
        # Every batch starts with the leaf itself. The pairs within the leaf are summed in the first
        # batch and skipped in the others.
        skipped = 0
        while first + (skipped > 0) < end:
            neighbours[first] = cell
            stop = min(first + MAX_BATCH, end)
            filled = _pack(
                packed, bodies, geometry, links, neighbours, first, stop, scale, 1 / unit_gm
            )
            closest = 1 / _sum_pairs(packed, size, skipped, filled, softening2 * scale * scale)
            if closest > min_distance * scale:
                unit = unit_gm * scale * scale
                _unpack(packed, accelerations, links, neighbours, first, stop, root, cells, unit)
            else:
                for k in range(first + (skipped > 0), stop):
                    _sum_in_float64(
                        bodies, links, accelerations, root, cells, cell, neighbours[k], softening2
                    )
            first, skipped = stop - 1, size
        first = end


@inner()
def _power_of_two(length: float) -> float:
    """The largest power of two that does not exceed `length`. It keeps only the exponent."""
    return np.int64(np.float64(length).view(np.int64) & 0x7FF << 52).view(np.float64)


@traced
def _clear(accelerations: LeafTable, row: Value) -> None:
    for k in range(0, AXES * LEAF_SIZE, LANES):
        accelerations[row, k] = zeros()


@traced
def _pack(
    packed: PackedTable,
    bodies: Memory,
    geometry: GeometryTable,
    links: LinkTable,
    leaves: Memory,
    first: Value,
    stop: Value,
    scale: Value,
    inverse_unit_gm: Value,
) -> Integer:
    """Copy the bodies of `leaves[first:stop]` to `packed`, and return how many there are."""
    centre = [geometry[leaves[first], axis] for axis in range(AXES)]
    filled = Variable(first * 0)
    for index in loop(first, stop):
        start, place = links[leaves[index], START], filled.value
        filled.value += links[leaves[index], SIZE]
        for k in range(0, LEAF_SIZE, LANES):
            for axis in range(AXES):
                offset = bodies.load((axis, start + k)) - centre[axis]
                packed[axis, place + k] = (offset * scale).to_float32()
            packed[GM, place + k] = (bodies.load((GM, start + k)) * inverse_unit_gm).to_float32()
    # Pad the last vector with massless bodies that are far from all real ones.
    for row, padding in enumerate([PADDING_POSITION] * AXES + [0.0]):
        packed[row, filled.value] = zeros(FLOAT32_LANES).to_float32() + padding
    return filled.value


@traced
def _sum_pairs(
    packed: PackedTable, size: Value, skipped: Value, filled: Value, softening2: Value
) -> Value:
    """Sum the forces between each of the first `size` packed bodies and all bodies after it.

    The first `skipped` bodies are left out as sources. Returns the largest inverse distance.
    """
    zero = zeros(FLOAT32_LANES).to_float32()
    for j in loop(0, filled, FLOAT32_LANES):
        for axis in range(AXES):
            packed[ON_SOURCE + axis, j] = zero
    max_inverse = Variable(zero)
    for i in loop(0, size):
        *place, gm = (packed[row, i] for row in range(GM + 1))
        on_target = [Variable(zero) for _ in range(AXES)]
        mask_start = LEAF_SIZE - larger(i + 1, skipped)
        for j in loop(0, filled, FLOAT32_LANES):
            *places, gms = (packed.load((row, j), FLOAT32_LANES) for row in range(GM + 1))
            gap = [places[axis] - place[axis] for axis in range(AXES)]
            floor = packed.load((MASK, mask_start + j), FLOAT32_LANES) + softening2.to_float32()
            inverse = dot(gap, gap, floor).approximate_rsqrt()
            max_inverse.value = larger(max_inverse.value, inverse)
            cube = inverse * inverse * inverse
            by_sources, by_target = cube * gms, cube * gm
            for axis, total in enumerate(on_target):
                total.value += gap[axis] * by_sources
                packed.add((ON_SOURCE + axis, j), gap[axis] * by_target)
        for axis, total in enumerate(on_target):
            packed[ON_TARGET + axis, i] = total.value.reduce()
    return max_inverse.value.reduce(larger).to_float64()


@traced
def _unpack(
    packed: PackedTable,
    accelerations: LeafTable,
    links: LinkTable,
    leaves: Memory,
    first: Value,
    stop: Value,
    root: Value,
    cells: Value,
    unit: Value,
) -> None:
    """Add the packed sums to the accelerations of their leaves.

    Whole vectors are added. What lands beyond the SIZE of a leaf is never read.
    """

    def add(leaf: Value, row: int, place: Value | int, factor: Value) -> None:
        for axis in range(AXES):
            for k in range(0, LEAF_SIZE, LANES):
                term = packed.load((row + axis, place + k)).to_float64() * factor
                accelerations.add((scratch_row(leaf, root, cells), axis * LEAF_SIZE + k), term)

    place = Variable(first * 0)
    for index in loop(first, stop):
        add(leaves[index], ON_SOURCE, place.value, unit * -1.0)
        place.value += links[leaves[index], SIZE]
    add(leaves[first], ON_TARGET, 0, unit)


@traced
def _sum_in_float64(
    bodies: Memory,
    links: LinkTable,
    accelerations: LeafTable,
    root: Value,
    cells: Value,
    a: Value,
    b: Value,
    softening2: Value,
) -> None:
    """Add the accelerations between the bodies of two leaves, or within one leaf."""
    for p in loop(0, links[a, SIZE]):
        for q in loop(0, links[b, SIZE], LANES):
            i, j = links[a, START] + p, links[b, START] + q
            valid = (lane_indices(q) < links[b, SIZE]) & (
                lane_indices(q) > where(a.not_equal(b), -1, p)
            )
            gap = [bodies.load((axis, j)) - bodies[axis, i] for axis in range(AXES)]
            cube = inverse_cube(dot(gap, gap, softening2))
            for axis in range(AXES):
                column, term = axis * LEAF_SIZE, gap[axis] * cube
                on_a = where(valid, term * bodies.load((GM, j)), 0.0).reduce()
                accelerations.add((a - root, column + p), on_a)
                on_b = where(valid, term * bodies[GM, i], 0.0) * -1.0
                accelerations.add((scratch_row(b, root, cells), column + q), on_b)
