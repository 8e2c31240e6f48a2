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
    AX,
    AY,
    FAR,
    FIRST,
    GM,
    HIGH,
    LEAF_SIZE,
    LOW,
    ORDER,
    PADDED_TERMS,
    RADIUS,
    SECOND,
    SIZE,
    START,
    TERMS,
    CellTable,
    LeafTable,
    SeriesTable,
    X,
    Y,
)

Series = dict[tuple[int, int], Value]  # coefficients by their powers of x and y
_GATHERED = 4  # columns of moments that are gathered at once; no vector is narrower
# The powers of each column of `moments` and `fields`.
POWERS = [(order - j, j) for order in range(ORDER + 1) for j in range(order + 1)]
_VECTOR_STARTS = range(0, PADDED_TERMS, LANES)


@traced
def leaf_moments(
    geometry: CellTable,
    moments: SeriesTable,
    boxes: CellTable,
    root: Value,
    local: Value,
    bodies: Memory,
    start: Value,
    size: Value,
) -> None:
    """P2M: compute a leaf's bounding box, centre, radius and moments from its bodies."""
    parts = range(0, LEAF_SIZE, LANES)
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
            geometry, boxes, root, local, axis, low.reduce(smaller), high.reduce(larger)
        )
        offsets.append([each - centre for each in place])
    radius2, sums = zeros(), [zeros()] * PADDED_TERMS
    for k, dx, dy in zip(parts, *offsets, strict=True):
        radius2 = larger(radius2, dx * dx + dy * dy)
        x_terms = _taylor(dx, where(lane_indices(k) < size, bodies.load((GM, start + k)), 0.0))
        y_terms = _taylor(dy, zeros() + 1.0)
        for term, (i, j) in enumerate(POWERS):
            sums[term] += x_terms[i] * y_terms[j]
    geometry[root + local, RADIUS] = radius2.reduce(larger).sqrt()
    for part in _VECTOR_STARTS:
        moments[root + local, part] = row_sums(sums[part : part + LANES])


@traced
def parent_moments(
    geometry: CellTable,
    moments: SeriesTable,
    boxes: CellTable,
    root: Value,
    local: Value,
    child: Value,
) -> None:
    """M2M: compute a cell's bounding box, centre, radius and moments from its two children.

    Each child takes one lane.
    """

    def both(array: Memory, row: Value, column: int) -> Value:
        return vector([array[row, column], array[row + 1, column]])

    offsets, corner2 = [], zeros(0)
    for axis in (X, Y):
        low = both(boxes, child, LOW + axis).reduce(smaller)
        high = both(boxes, child, HIGH + axis).reduce(larger)
        centre = _set_box(geometry, boxes, root, local, axis, low, high)
        offsets.append(both(geometry, root + child, axis) - centre)
        corner2 += (high - centre) * (high - centre)
    dx, dy = offsets
    radius = ((dx * dx + dy * dy).sqrt() + both(geometry, root + child, RADIUS)).reduce(larger)
    geometry[root + local, RADIUS] = smaller(radius, corner2.sqrt())
    series = {power: both(moments, root + child, term) for term, power in enumerate(POWERS)}
    for term, moment in enumerate(_shift(series, dx, dy, -1).values()):
        moments[root + local, term] = moment.reduce()


@traced
def interact_cells(
    geometry: CellTable,
    moments: SeriesTable,
    fields: SeriesTable,
    pairs: Memory,
    first: Value,
    count: Value,
    root: Value,
    cells: Value,
    softening2: Value,
) -> None:
    """M2L: add each cell's field to the other's, for `LANES` far pairs from `first` on.

    Each pair takes one lane, and `count` is the length of the list. The field on a cell of another
    block is discarded; see `scratch_row`.
    """
    a, b = ([pairs[FAR + side, first + lane] for lane in range(LANES)] for side in (FIRST, SECOND))
    (xa, ya), (xb, yb) = geometry.columns(a, X, 2), geometry.columns(b, X, 2)
    dx, dy = xa - xb, ya - yb
    derivatives = _derivatives(dx, dy, softening2, lane_indices(first) < count)
    for targets, sources in ((a, b), (b, a)):
        columns = [
            each
            for k in range(0, TERMS, _GATHERED)
            for each in moments.columns(sources, k, _GATHERED)
        ]
        field = _field(dict(zip(POWERS, columns, strict=False)), derivatives, targets is a)
        rows = [cell - root if targets is a else scratch_row(cell, root, cells) for cell in targets]
        for part in _VECTOR_STARTS:
            for row, terms in zip(rows, transpose(field[part : part + LANES]), strict=True):
                fields.add((row, part), terms)


@traced
def interact_bodies_with_cell(
    geometry: CellTable,
    links: CellTable,
    moments: SeriesTable,
    bodies: Memory,
    fields: SeriesTable,
    accelerations: LeafTable,
    leaf: Value,
    cell: Value,
    root: Value,
    cells: Value,
    softening2: Value,
) -> Value:
    """M2P and P2L: accelerate a leaf's bodies by a cell's moments, and add their field to it.

    Returns the sum of gm × gm / s between the leaf and the cell.
    """
    series = {power: moments[cell, term] for term, power in enumerate(POWERS)}
    energy, on_cell = Variable(zeros()), [Variable(zeros()) for _ in range(PADDED_TERMS)]
    for k in loop(0, links[leaf, SIZE], LANES):
        x, y, gm = (bodies.load((row, links[leaf, START] + k)) for row in (X, Y, GM))
        active = lane_indices(k) < links[leaf, SIZE]
        derivatives = _derivatives(x - geometry[cell, X], y - geometry[cell, Y], softening2, active)
        potential, ax, ay, *_ = _field(series, derivatives, at_a=True)
        energy.value += gm * potential
        accelerations.add((scratch_row(leaf, root, cells), AX + k), ax)
        accelerations.add((scratch_row(leaf, root, cells), AY + k), ay)
        for total, term in zip(on_cell, _field({(0, 0): gm}, derivatives, at_a=False), strict=True):
            total.value += term
    for part in _VECTOR_STARTS:
        terms = row_sums([total.value for total in on_cell[part : part + LANES]])
        fields.add((scratch_row(cell, root, cells), part), terms)
    return energy.value.reduce()


@traced
def shift_field_to_children(
    geometry: CellTable, fields: SeriesTable, root: Value, local: Value, child: Value
) -> None:
    """L2L: add a cell's field to those of its two children. Each child takes one lane."""
    dx, dy = (
        vector([geometry[root + child + side, axis] for side in (0, 1)])
        - geometry[root + local, axis]
        for axis in (X, Y)
    )
    series = {power: fields[local, term].spread(2) for term, power in enumerate(POWERS)}
    for term, value in enumerate(_shift(series, dx, dy, 1).values()):
        # The constant term exerts no force, so it is skipped.
        for side in (0, 1) if term else ():
            fields.add((child + side, term), value.lane(side))


@traced
def evaluate_field(
    geometry: CellTable,
    fields: SeriesTable,
    accelerations: LeafTable,
    root: Value,
    local: Value,
    bodies: Memory,
    start: Value,
) -> None:
    """L2P: add the gradient of a leaf's field to the accelerations of its bodies."""
    series = {power: fields[local, term] for term, power in enumerate(POWERS)}
    for k in range(0, LEAF_SIZE, LANES):
        dx, dy = (bodies.load((axis, start + k)) - geometry[root + local, axis] for axis in (X, Y))
        at_bodies = _shift(series, dx, dy, 1)
        accelerations.add((local, AX + k), at_bodies[1, 0])
        accelerations.add((local, AY + k), at_bodies[0, 1])


def scratch_row(cell: Value, root: Value, cells: Value) -> Value:
    """A cell's row in the scratch arrays.

    All cells of other blocks share the spare row `cells`, which is never read. That saves a branch.
    """
    return (cell - root).unsigned_min(cells)


def _set_box(
    geometry: CellTable,
    boxes: CellTable,
    root: Value,
    local: Value,
    axis: int,
    low: Value,
    high: Value,
) -> Value:
    """Store a cell's bounds and centre along one axis, and return the centre."""
    boxes[local, LOW + axis], boxes[local, HIGH + axis] = low, high
    geometry[root + local, axis] = centre = (low + high) * 0.5
    return centre


def _taylor(d: Value, first: Value) -> list[Value]:
    """The terms first × d^k / k!, for k from 0 to ORDER."""
    terms = [first]
    for k in range(1, ORDER + 1):
        terms.append(terms[-1] * (d * (1 / k)))
    return terms


def _shift(series: Series, dx: Value, dy: Value, direction: int) -> Series:
    """Move moments (direction -1) or a field (direction 1) to another centre, axis by axis."""
    for d, di, dj in ((dx, direction, 0), (dy, 0, direction)):
        weights, moved = _taylor(d, zeros(0) + 1.0), dict(series)
        for i, j in POWERS:
            for k in range(1, ORDER + 1):
                if (i + k * di, j + k * dj) in series:
                    moved[i, j] += series[i + k * di, j + k * dj] * weights[k]
        series = moved
    return series


def _field(moments: Series, derivatives: Series, at_a: bool) -> list[Value]:
    """The terms of the field at A of moments at B if `at_a`, and otherwise the reverse."""
    field = [zeros()] * PADDED_TERMS
    for term, (i, j) in enumerate(POWERS):
        total = moments[0, 0] * derivatives[i, j]
        for (p, q), moment in list(moments.items())[1:]:
            if (i + p, j + q) in derivatives:
                part = moment * derivatives[i + p, j + q]
                total = total - part if at_a and (p + q) % 2 else total + part
        field[term] = total * -1.0 if not at_a and (i + j) % 2 else total
    return field


def _derivatives(dx: Value, dy: Value, softening2: Value, active: Value) -> Series:
    """D[i, j], or 0 in inactive lanes, by the recurrence of McMurchie and Davidson (1978)."""
    inverse = where(active, 1.0 / (dx * dx + dy * dy + softening2).sqrt(), 0.0)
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
