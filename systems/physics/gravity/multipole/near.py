"""The pull between bodies of neighbouring leaves, pair by pair.

A leaf lines up its own bodies and its neighbours' in float32, measured from its centre in a unit
of its own, so that every lane of a register is busy. Where two bodies are too close for float32
to tell their distance, the leaf is done again in float64.
"""

import math

import numpy as np

from ...compiler import inner
from ...vectors.tracing import Integer, Memory, Variable, loop, prefetch, traced
from ...vectors.values import FLOAT32_LANES, LANES, Value, lane_indices, larger, where, zeros
from .expansions import row_of
from .law import inverse_cube
from .layout import (
    BATCH,
    FAR,
    GM,
    LEAF,
    NEAR,
    OPEN,
    RADIUS,
    SIZE,
    START,
    Desk,
    Forest,
    Fours,
    Line,
    Pulls,
    X,
    Y,
)

# Rows of `desk.line` after X, Y and GM: the pull on each body as a source and as a target,
# and infinities followed by zeros, which hide a body from itself and from those before it.
BACK, FORTH, BLIND = 3, 5, 7
# Coordinates are rounded to 6e-8 of the leaf's radius. A pair this much of it apart is 1e-3 out.
RESOLVED = 1e-4
# Well inside a softening length this short, that rounding alone makes a pull that matters.
SHARP = 0.02
VAST = 1e4  # units: a neighbour this wide is left to float64, lest an inverse cube underflow
CLEAR = 1e8  # units: far from every body on the line


@inner()
def near_pulls(desk: Desk, forest: Forest, block: int, softening2: float, unit_gm: float) -> None:
    """Fill `desk.pulls` from the NEAR pairs. The other lists of pairs are used as scratch."""
    bodies, shapes, links = forest.bodies, forest.shapes, forest.links
    root, cells = forest.spans[block, 0], forest.spans[block, 1]
    pairs, others, ends = desk.pairs, desk.pairs[OPEN], desk.pairs[FAR]
    line, pulls, softening = desk.line, desk.pulls, max(math.sqrt(softening2), 1e-100)
    for k in range(LEAF):
        line[BLIND, k] = np.inf
    for local in range(cells + 1):
        ends[local] = 0
        _clear(pulls, local)
    # Sort the pairs by their first leaf: `others` gets the second, and `ends` each leaf's end.
    for pair in range(desk.lengths[NEAR]):
        a, b = pairs[NEAR, pair], pairs[NEAR + 1, pair]
        if shapes[b, RADIUS] > VAST * max(shapes[a, RADIUS], softening):
            _sum_exactly(bodies, links, pulls, root, cells, a, b, softening2)
            pairs[NEAR, pair] = root + cells
        ends[np.uint64(pairs[NEAR, pair] - root)] += 1
    place = 0
    for local in range(cells + 1):
        ends[local], place = place, place + ends[local]
    for pair in range(desk.lengths[NEAR]):
        local = np.uint64(pairs[NEAR, pair] - root)
        others[ends[local]] = pairs[NEAR + 1, pair]
        ends[local] += 1
    first = 0
    for local in range(cells):
        cell, end = root + local, np.int64(ends[local])
        if first == end:
            continue
        size, radius = links[cell, SIZE], shapes[cell, RADIUS]
        for k in range(size):
            prefetch(forest.dealt, forest.slots[links[cell, START] + np.uint64(k)], 0)
        # A power of two, so that both blocks of a pair round its inverse distance alike.
        scale = 1 / _power_of_two(max(radius, softening))
        safe = max(RESOLVED * radius, 1.05 * softening if softening < SHARP * radius else 0.0)
        seen = 0  # Each batch starts with the leaf itself, but only the first has its inner pairs.
        while first + (seen > 0) < end:
            others[first] = cell
            stop = min(first + BATCH, end)
            filled = _line_up(line, bodies, shapes, links, others, first, stop, scale, 1 / unit_gm)
            closest = 1 / _sum_pairs(line, size, seen, filled, softening2 * scale * scale)
            if closest > safe * scale:
                unit = unit_gm * scale * scale
                _hand_back(line, pulls, links, others, first, stop, root, cells, unit)
            else:
                for k in range(first + (seen > 0), stop):
                    _sum_exactly(bodies, links, pulls, root, cells, cell, others[k], softening2)
            first, seen = stop - 1, size
        first = end


@inner()
def _power_of_two(length: float) -> float:
    """The one at or just below `length`."""
    return np.int64(np.float64(length).view(np.int64) & 0x7FF << 52).view(np.float64)


@traced
def _clear(pulls: Pulls, row: Value) -> None:
    for k in range(0, 2 * LEAF, LANES):
        pulls[row, k] = zeros()


@traced
def _line_up(
    line: Line,
    bodies: Memory,
    shapes: Fours,
    links: Fours,
    leaves: Memory,
    first: Value,
    stop: Value,
    scale: Value,
    per_gm: Value,
) -> Integer:
    """Copy the leaves' bodies to the line, end to end, and return their number."""
    centre = [shapes[leaves[first], axis] for axis in (X, Y)]
    filled = Variable(first * 0)
    for index in loop(first, stop):
        start, place = links[leaves[index], START], filled.value
        filled.value += links[leaves[index], SIZE]
        for k in range(0, LEAF, LANES):
            for axis in (X, Y):
                offset = bodies.load((axis, start + k)) - centre[axis]
                line[axis, place + k] = (offset * scale).to_float32()
            line[GM, place + k] = (bodies.load((GM, start + k)) * per_gm).to_float32()
    # The last register is padded with massless bodies, clear of all the real ones.
    for row, padding in ((X, CLEAR), (Y, CLEAR), (GM, 0.0)):
        line[row, filled.value] = zeros(FLOAT32_LANES).to_float32() + padding
    return filled.value


@traced
def _sum_pairs(line: Line, size: Value, seen: Value, filled: Value, softening2: Value) -> Value:
    """Pair the first `size` bodies with those after them. Returns the largest inverse distance."""
    nothing = zeros(FLOAT32_LANES).to_float32()
    for j in loop(0, filled, FLOAT32_LANES):
        line[BACK + X, j] = line[BACK + Y, j] = nothing
    sharpest = Variable(nothing)
    for i in loop(0, size):
        x, y, gm = line[X, i], line[Y, i], line[GM, i]
        ax, ay = Variable(nothing), Variable(nothing)
        blind = LEAF - larger(i + 1, seen)
        for j in loop(0, filled, FLOAT32_LANES):
            xs, ys, gms, back_x, back_y = (
                line.load((row, j), FLOAT32_LANES) for row in range(FORTH)
            )
            dx, dy = xs - x, ys - y
            floor = line.load((BLIND, blind + j), FLOAT32_LANES) + softening2.to_float32()
            inverse = (dx * dx + (dy * dy + floor)).approximate_rsqrt()
            sharpest.value = larger(sharpest.value, inverse)
            cube = inverse * inverse * inverse
            dx, dy = dx * cube, dy * cube
            ax.value, ay.value = ax.value + dx * gms, ay.value + dy * gms
            line[BACK + X, j], line[BACK + Y, j] = back_x + dx * gm, back_y + dy * gm
        line[FORTH + X, i], line[FORTH + Y, i] = ax.value.reduce(), ay.value.reduce()
    return sharpest.value.reduce(larger).to_float64()


@traced
def _hand_back(
    line: Line,
    pulls: Pulls,
    links: Fours,
    leaves: Memory,
    first: Value,
    stop: Value,
    root: Value,
    cells: Value,
    unit: Value,
) -> None:
    """Add the line's sums to its leaves' pulls. What lands past a leaf's size is never read."""

    def add(leaf: Value, row: int, place: Value | int, factor: Value) -> None:
        for axis in (X, Y):
            for k in range(0, LEAF, LANES):
                pull = line.load((row + axis, place + k)).to_float64() * factor
                pulls.add((row_of(leaf, root, cells), axis * LEAF + k), pull)

    place = Variable(first * 0)
    for index in loop(first, stop):
        add(leaves[index], BACK, place.value, unit * -1.0)
        place.value += links[leaves[index], SIZE]
    add(leaves[first], FORTH, 0, unit)


@traced
def _sum_exactly(
    bodies: Memory,
    links: Fours,
    pulls: Pulls,
    root: Value,
    cells: Value,
    a: Value,
    b: Value,
    softening2: Value,
) -> None:
    """Add the pulls between two leaves, or within one, in float64."""
    for p in loop(0, links[a, SIZE]):
        for q in loop(0, links[b, SIZE], LANES):
            i, j = links[a, START] + p, links[b, START] + q
            real = (lane_indices(q) < links[b, SIZE]) & (
                lane_indices(q) > where(a.not_equal(b), -1, p)
            )
            dx, dy = (bodies.load((axis, j)) - bodies[axis, i] for axis in (X, Y))
            cube = inverse_cube(dx * dx + dy * dy + softening2)
            for column, pull in ((0, dx * cube), (LEAF, dy * cube)):
                forth = where(real, pull * bodies.load((GM, j)), 0.0).reduce()
                pulls.add((a - root, column + p), forth)
                back = where(real, pull * bodies[GM, i], 0.0) * -1.0
                pulls.add((row_of(b, root, cells), column + q), back)
