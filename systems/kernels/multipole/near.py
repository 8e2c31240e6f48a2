"""The pull between bodies of neighbouring leaves, pair by pair.

A leaf lines up its own bodies and its neighbours' in float32, measured from its centre in a unit
of its own, so that every lane of a register is busy. Where two bodies are too close for float32
to tell their distance, the leaf is done again in float64.
"""

import math

import numpy as np

from ..compiler import inner
from .expansions import row_of
from .lanes import (
    DOUBLES,
    SINGLES,
    Memory,
    Value,
    Variable,
    larger,
    loop,
    traced,
    traced_count,
    zeros,
)
from .law import inverse_cube
from .layout import BATCH, GM, LEAF, RADIUS, SIZE, START, Desk, Forest, X, Y
from .walk import FAR, NEAR, OPEN

# Rows of `desk.line` after X, Y and GM: the pull on each body as a source and as a target,
# and infinities followed by zeros, which hide a body from itself and from those before it.
BACK, FORTH, BLIND = 3, 5, 7
# Coordinates are rounded to 6e-8 of the leaf's radius, so pairs this close are 1e-3 out.
RESOLVED = 1e-4
SMALLEST = 1e-9  # of the unit: the inverse cube must fit a float32


@inner()
def near_pulls(
    desk: Desk, forest: Forest, block: int, nears: int, softening2: float, mean_gm: float
) -> None:
    """Fill `desk.pulls` from the near pairs. The other lists of pairs are used as scratch."""
    bodies, shapes, links = forest.bodies, forest.shapes, forest.links
    root, cells = forest.spans[block, 0], forest.spans[block, 1]
    near, others, ends = desk.pairs[NEAR], desk.pairs[OPEN], desk.pairs[FAR]
    line, pulls = desk.line, desk.pulls
    for k in range(LEAF):
        line[BLIND, k] = np.inf
    # Group the pairs by their first leaf.
    for local in range(cells):
        ends[local] = 0
    for pair in range(nears):
        ends[np.uint64(near[2 * pair] - root)] += 1
    place = 0
    for local in range(cells):
        ends[local], place = place, place + ends[local]
        _clear(pulls, local)
    for pair in range(nears):
        local = np.uint64(near[2 * pair] - root)
        others[ends[local]] = near[2 * pair + 1]
        ends[local] += 1
    softening, per_gm, first = math.sqrt(softening2), 1 / mean_gm, 0
    for local in range(cells):
        cell, end = root + local, np.int64(ends[local])
        size = np.int64(links[cell, SIZE])
        seen = 0  # the leaf's own pairs go with its first batch only
        while first + (seen > 0) < end:
            others[first] = cell
            stop = min(first + BATCH, end)
            reach = max(softening, 1e-100)
            for k in range(first, stop):
                reach = max(reach, shapes[others[np.uint64(k)], RADIUS])
            # A power of two, so that both blocks of a pair round its inverse distance alike.
            scale = 1 / np.int64(np.float64(reach).view(np.int64) & 0x7FF << 52).view(np.float64)
            filled = _line_up(line, bodies, shapes, links, others, first, stop, scale, per_gm)
            closest = 1 / _sum_pairs(line, size, seen, filled, softening2 * scale * scale)
            if closest > max(RESOLVED * shapes[cell, RADIUS] * scale, SMALLEST):
                unit = mean_gm * scale * scale
                _hand_back(line, pulls, links, others, first, stop, root, cells, unit)
            else:
                for k in range(first + (seen > 0), stop):
                    _sum_exactly(desk, forest, block, cell, np.int64(others[k]), softening2)
            first, seen = stop - 1, size
        first = end


@traced
def _clear(pulls: Memory, row: Value) -> None:
    for k in range(0, 2 * LEAF, DOUBLES):
        pulls[row, k] = zeros()


@traced_count
def _line_up(
    line: Memory,
    bodies: Memory,
    shapes: Memory,
    links: Memory,
    leaves: Memory,
    first: Value,
    stop: Value,
    scale: Value,
    per_gm: Value,
) -> Value:
    """Copy the leaves' bodies to the line, end to end, and return their number."""
    centre = [shapes[leaves[first], axis] for axis in (X, Y)]
    filled = Variable(first * 0)
    for index in loop(first, stop):
        start, place = links[leaves[index], START], filled.value
        filled.value += links[leaves[index], SIZE]
        for k in range(0, LEAF, DOUBLES):
            for axis in (X, Y):
                offset = bodies.load((axis, start + k)) - centre[axis]
                line[axis, place + k] = (offset * scale).single()
            line[GM, place + k] = (bodies.load((GM, start + k)) * per_gm).single()
    # The last register is padded with massless bodies, clear of all the real ones.
    for row, padding in ((X, 64.0), (Y, 64.0), (GM, 0.0)):
        line[row, filled.value] = zeros(SINGLES).single() + padding
    return filled.value


@traced
def _sum_pairs(line: Memory, size: Value, seen: Value, filled: Value, softening2: Value) -> Value:
    """Pair the first `size` bodies with those after them. Returns the largest inverse distance."""
    nothing = zeros(SINGLES).single()
    for j in loop(0, filled, SINGLES):
        line[BACK + X, j] = line[BACK + Y, j] = nothing
    sharpest = Variable(nothing)
    for i in loop(0, size):
        x, y, gm = line[X, i], line[Y, i], line[GM, i]
        ax, ay = Variable(nothing), Variable(nothing)
        blind = LEAF - larger(i + 1, seen)
        for j in loop(0, filled, SINGLES):
            dx, dy = line.load((X, j), SINGLES) - x, line.load((Y, j), SINGLES) - y
            floor = line.load((BLIND, blind + j), SINGLES) + softening2.single()
            inverse = (dx * dx + (dy * dy + floor)).rough_inverse_sqrt()
            sharpest.value = larger(sharpest.value, inverse)
            cube = inverse * inverse * inverse
            forth, back = cube * line.load((GM, j), SINGLES), cube * gm
            ax.value += dx * forth
            ay.value += dy * forth
            line.add((BACK + X, j), dx * back)
            line.add((BACK + Y, j), dy * back)
        line[FORTH + X, i], line[FORTH + Y, i] = ax.value.fold(), ay.value.fold()
    return sharpest.value.fold(larger).double()


@traced
def _hand_back(
    line: Memory,
    pulls: Memory,
    links: Memory,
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
            for k in range(0, LEAF, DOUBLES):
                pull = line.load((row + axis, place + k)).double() * factor
                pulls.add((row_of(leaf, root, cells), axis * LEAF + k), pull)

    place = Variable(first * 0)
    for index in loop(first, stop):
        add(leaves[index], BACK, place.value, unit * -1.0)
        place.value += links[leaves[index], SIZE]
    add(leaves[first], FORTH, 0, unit)


@inner()
def _sum_exactly(desk: Desk, forest: Forest, block: int, a: int, b: int, softening2: float) -> None:
    bodies, links, pulls = forest.bodies, forest.links, desk.pulls
    root, cells = forest.spans[block, 0], forest.spans[block, 1]
    row_a, row_b = a - root, b - root if root <= b < root + cells else cells
    for p in range(links[a, SIZE]):
        for q in range(p + 1 if a == b else 0, links[b, SIZE]):
            i, j = links[a, START] + p, links[b, START] + q
            dx, dy = bodies[X, j] - bodies[X, i], bodies[Y, j] - bodies[Y, i]
            cube = inverse_cube(dx * dx + dy * dy + softening2)
            pulls[row_a, p] += dx * cube * bodies[GM, j]
            pulls[row_a, LEAF + p] += dy * cube * bodies[GM, j]
            pulls[row_b, q] -= dx * cube * bodies[GM, i]
            pulls[row_b, LEAF + q] -= dy * cube * bodies[GM, i]
