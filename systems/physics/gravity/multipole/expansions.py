"""Cartesian Taylor expansions of the softened 1/r law in the plane (Dehnen 2002, JCP 179, 27).

With g(r) = (r² + softening²)^-½, and n and k pairs of powers of x and y:

    a cell's moments    M[k] = Σ gm w^k / k!        for its bodies at w from its centre
    the field of B      L[n] = Σ (-1)^|k| M[k] D[n + k]     with D the derivatives of g at A - B
    the acceleration    ∇ Σ L[n] u^n / n!           at u from A's centre

Cutting off at |n| + |k| <= ORDER treats both cells alike, which conserves momentum. All of this
is float64, whose range holds any units. The centres are those of the bounding boxes, so that
massless bodies need nothing special.
"""

from functools import cache
from math import prod

from ...vectors.tracing import Memory, Variable, loop, traced
from ...vectors.values import (
    LANES,
    Value,
    lane_indices,
    larger,
    row_sums,
    smaller,
    transpose,
    vector,
    where,
    zeros,
)
from .layout import (
    FAR,
    GM,
    LEAF,
    ORDER,
    RADIUS,
    RECORD,
    SIZE,
    START,
    TERMS,
    Fours,
    Pulls,
    Records,
    X,
    Y,
)

Series = dict[tuple[int, int], Value]
POWERS = [(order - j, j) for order in range(ORDER + 1) for j in range(order + 1)]
_PARTS = range(0, RECORD, LANES)


@traced
def measure_leaf(
    shapes: Fours,
    moments: Records,
    boxes: Fours,
    root: Value,
    local: Value,
    bodies: Memory,
    start: Value,
    size: Value,
) -> None:
    """Find a leaf's box, centre, radius and moments from its bodies."""
    parts = range(0, LEAF, LANES)
    offsets = []
    for axis in (X, Y):
        first = bodies[axis, start]
        place = [
            where(lane_indices(k) < size, bodies.load((axis, start + k)), first) for k in parts
        ]
        low, high = place[0], place[0]
        for each in place[1:]:
            low, high = smaller(low, each), larger(high, each)
        centre = _set_box(
            shapes, boxes, root, local, axis, low.reduce(smaller), high.reduce(larger)
        )
        offsets.append([each - centre for each in place])
    reach, sums = zeros(), [zeros()] * RECORD
    for k, dx, dy in zip(parts, *offsets, strict=True):
        reach = larger(reach, dx * dx + dy * dy)
        along = _taylor(dx, where(lane_indices(k) < size, bodies.load((GM, start + k)), 0.0))
        up = _taylor(dy, zeros() + 1.0)
        for term, (i, j) in enumerate(POWERS):
            sums[term] += along[i] * up[j]
    shapes[root + local, RADIUS] = reach.reduce(larger).sqrt()
    for part in _PARTS:
        moments[root + local, part] = row_sums(sums[part : part + LANES])


@traced
def measure_parent(
    shapes: Fours, moments: Records, boxes: Fours, root: Value, local: Value, child: Value
) -> None:
    """Find a cell's box, centre, radius and moments from its children's, one in each lane."""

    def both(array: Memory, row: Value, column: int) -> Value:
        return vector([array[row, column], array[row + 1, column]])

    offsets, corner = [], zeros(0)
    for axis in (X, Y):
        low, high = (
            both(boxes, child, axis).reduce(smaller),
            both(boxes, child, 2 + axis).reduce(larger),
        )
        centre = _set_box(shapes, boxes, root, local, axis, low, high)
        offsets.append(both(shapes, root + child, axis) - centre)
        corner += (high - centre) * (high - centre)
    dx, dy = offsets
    reach = ((dx * dx + dy * dy).sqrt() + both(shapes, root + child, RADIUS)).reduce(larger)
    shapes[root + local, RADIUS] = smaller(reach, corner.sqrt())
    series = {power: both(moments, root + child, term) for term, power in enumerate(POWERS)}
    for term, moment in enumerate(_shift(series, dx, dy, -1).values()):
        moments[root + local, term] = moment.reduce()


@traced
def exchange(
    shapes: Fours,
    moments: Records,
    fields: Records,
    pairs: Memory,
    first: Value,
    count: Value,
    root: Value,
    cells: Value,
    softening2: Value,
) -> None:
    """Add each cell's field to the other's, for `DOUBLES` pairs, one in each lane.

    The field on a cell of another block goes to the spare row, `cells`.
    """
    a, b = ([pairs[FAR + side, first + lane] for lane in range(LANES)] for side in (0, 1))
    (xa, ya), (xb, yb) = shapes.columns(a, X, 2), shapes.columns(b, X, 2)
    dx, dy = xa - xb, ya - yb
    slopes = _derivatives(dx, dy, softening2, lane_indices(first) < count)
    for targets, sources in ((a, b), (b, a)):
        columns = [each for k in range(0, TERMS, 4) for each in moments.columns(sources, k, 4)]
        field = _field(dict(zip(POWERS, columns, strict=False)), slopes, targets is a)
        rows = [cell - root if targets is a else row_of(cell, root, cells) for cell in targets]
        for part in _PARTS:
            for row, terms in zip(rows, transpose(field[part : part + LANES]), strict=True):
                fields.add((row, part), terms)


@traced
def exchange_unevenly(
    shapes: Fours,
    links: Fours,
    moments: Records,
    bodies: Memory,
    fields: Records,
    pulls: Pulls,
    leaf: Value,
    cell: Value,
    root: Value,
    cells: Value,
    softening2: Value,
) -> Value:
    """Add a cell's pull on each body of a leaf, and their field on it. Returns Σ gm gm / s."""
    series = {power: moments[cell, term] for term, power in enumerate(POWERS)}
    energy, back = Variable(zeros()), [Variable(zeros()) for _ in range(RECORD)]
    for k in loop(0, links[leaf, SIZE], LANES):
        x, y, gm = (bodies.load((row, links[leaf, START] + k)) for row in (X, Y, GM))
        busy = lane_indices(k) < links[leaf, SIZE]
        slopes = _derivatives(x - shapes[cell, X], y - shapes[cell, Y], softening2, busy)
        potential, ax, ay, *_ = _field(series, slopes, at_a=True)
        energy.value += gm * potential
        pulls.add((row_of(leaf, root, cells), k), ax)
        pulls.add((row_of(leaf, root, cells), LEAF + k), ay)
        for total, term in zip(back, _field({(0, 0): gm}, slopes, at_a=False), strict=True):
            total.value += term
    for part in _PARTS:
        terms = row_sums([total.value for total in back[part : part + LANES]])
        fields.add((row_of(cell, root, cells), part), terms)
    return energy.value.reduce()


@traced
def pass_down(shapes: Fours, fields: Records, root: Value, local: Value, child: Value) -> None:
    """Add a cell's field to its children's, one in each lane."""
    dx, dy = (
        vector([shapes[root + child + side, axis] for side in (0, 1)]) - shapes[root + local, axis]
        for axis in (X, Y)
    )
    series = {power: fields[local, term].spread(2) for term, power in enumerate(POWERS)}
    for term, value in enumerate(_shift(series, dx, dy, 1).values()):
        for side in (0, 1) if term else ():
            fields.add((child + side, term), value.lane(side))


@traced
def apply_field(
    shapes: Fours,
    fields: Records,
    pulls: Pulls,
    root: Value,
    local: Value,
    bodies: Memory,
    start: Value,
) -> None:
    """Add a leaf's field to the pull on its bodies."""
    series = {power: fields[local, term] for term, power in enumerate(POWERS)}
    for k in range(0, LEAF, LANES):
        dx, dy = (bodies.load((axis, start + k)) - shapes[root + local, axis] for axis in (X, Y))
        there = _shift(series, dx, dy, 1)
        pulls.add((local, k), there[1, 0])
        pulls.add((local, LEAF + k), there[0, 1])


def row_of(cell: Value, root: Value, cells: Value) -> Value:
    """A cell's row on the desk: the spare one, `cells`, if it is in another block."""
    return (cell - root).unsigned_min(cells)


def _set_box(
    shapes: Fours, boxes: Fours, root: Value, local: Value, axis: int, low: Value, high: Value
) -> Value:
    boxes[local, axis], boxes[local, 2 + axis] = low, high
    shapes[root + local, axis] = centre = (low + high) * 0.5
    return centre


def _taylor(d: Value, first: Value) -> list[Value]:
    """first × d^k / k! for each k."""
    terms = [first]
    for k in range(1, ORDER + 1):
        terms.append(terms[-1] * (d * (1 / k)))
    return terms


def _shift(series: Series, dx: Value, dy: Value, way: int) -> Series:
    """Move moments (way -1) or a field (way 1) to another centre: along x, then along y."""
    for d, di, dj in ((dx, way, 0), (dy, 0, way)):
        weights, moved = _taylor(d, zeros(0) + 1.0), dict(series)
        for i, j in POWERS:
            for k in range(1, ORDER + 1):
                if (i + k * di, j + k * dj) in series:
                    moved[i, j] += series[i + k * di, j + k * dj] * weights[k]
        series = moved
    return series


def _field(moments: Series, slopes: Series, at_a: bool) -> list[Value]:
    """The record of the field at A of moments at B, or the other way round."""
    field = [zeros()] * RECORD
    for term, (i, j) in enumerate(POWERS):
        total = moments[0, 0] * slopes[i, j]
        for (p, q), moment in list(moments.items())[1:]:
            if (i + p, j + q) in slopes:
                part = moment * slopes[i + p, j + q]
                total = total - part if at_a and (p + q) % 2 else total + part
        field[term] = total * -1.0 if not at_a and (i + j) % 2 else total
    return field


def _derivatives(dx: Value, dy: Value, softening2: Value, busy: Value) -> Series:
    """D[i, j], and 0 in idle lanes. The recurrence is McMurchie and Davidson's (1978)."""
    inverse = where(busy, 1.0 / (dx * dx + dy * dy + softening2).sqrt(), 0.0)
    ux, uy = dx * inverse, dy * inverse

    @cache
    def scaled(i: int, j: int, m: int) -> Value | float:
        """The derivative of (1/r d/dr)^m g, at a softened distance of 1."""
        if i == j == 0:
            return float(prod(range(-1, -2 * m, -2)))
        u, k, di, dj = (ux, i, 1, 0) if i else (uy, j, 0, 1)
        value = u * scaled(i - di, j - dj, m + 1)
        return value + (k - 1) * scaled(i - 2 * di, j - 2 * dj, m + 1) if k > 1 else value

    scales = [inverse]
    for _ in range(ORDER):
        scales.append(scales[-1] * inverse)
    return {(i, j): scales[i + j] * scaled(i, j, 0) for i, j in POWERS}
