"""Cartesian Taylor expansions of the softened 1/r law (Dehnen 2002, JCP 179, 27).

With g(r) = (r² + softening²)^-½, and n and k multi-indices, with a power for each axis:

    a cell's moments    M[k] = Σ gm w^k / k!        for its bodies at w from its centre
    the field of B      L[n] = Σ (-1)^|k| M[k] D[n + k]     with D the derivatives of g at A - B
    the acceleration    ∇ Σ L[n] u^n / n!           at u from A's centre

Cutting off at |n| + |k| <= ORDER treats both cells alike, which conserves momentum. All of this
is float64, whose range holds any units. The centres are those of the bounding boxes, so that
massless bodies need nothing special. Moments with |k| = ORDER would add only to L[0], which exerts
no force, so they are left out of the fields; `energy` makes up for that.
"""

from functools import cache
from itertools import product
from math import prod

from ...table import AXES
from ...vectors.tracing import Memory, Variable, loop, traced
from ...vectors.values import (
    LANES,
    Value,
    dot,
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
    SOURCE_TERMS,
    START,
    BoxTable,
    GeometryTable,
    LeafTable,
    LinkTable,
    SeriesTable,
    gather,
)

Power = tuple[int, ...]  # a multi-index
Series = dict[Power, Value]  # coefficients by their powers
# The powers of each column of `moments` and `fields`: 1, x, y, x², xy, y² and so on in a plane.
POWERS = [
    power
    for order in range(ORDER + 1)
    for power in product(range(order, -1, -1), repeat=AXES)
    if sum(power) == order
]
_CONSTANT = POWERS[0]
_VECTOR_STARTS = range(0, PADDED_TERMS, LANES)


@traced
def leaf_moments(
    geometry: GeometryTable,
    moments: SeriesTable,
    boxes: BoxTable,
    root: Value,
    local: Value,
    bodies: Memory,
    start: Value,
    size: Value,
) -> None:
    """P2M: compute a leaf's bounding box, centre, radius and moments from its bodies."""
    parts = range(0, LEAF_SIZE, LANES)
    offsets = []
    for axis in range(AXES):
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
    for k, *offset in zip(parts, *offsets, strict=True):
        radius2 = larger(radius2, dot(offset, offset))
        terms = {_CONSTANT: where(lane_indices(k) < size, bodies.load((GM, start + k)), 0.0)}
        for power in POWERS[1:]:
            axis = _first_axis(power)
            terms[power] = terms[_raised(power, axis, -1)] * (offset[axis] * (1 / power[axis]))
        for column, term in enumerate(terms.values()):
            sums[column] = sums[column] + term if k else term
    geometry[root + local, RADIUS] = radius2.reduce(larger).sqrt()
    for part in _VECTOR_STARTS:
        moments[root + local, part] = row_sums(sums[part : part + LANES])


@traced
def parent_moments(
    geometry: GeometryTable,
    moments: SeriesTable,
    boxes: BoxTable,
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
    for axis in range(AXES):
        low = both(boxes, child, LOW + axis).reduce(smaller)
        high = both(boxes, child, HIGH + axis).reduce(larger)
        centre = _set_box(geometry, boxes, root, local, axis, low, high)
        offsets.append(both(geometry, root + child, axis) - centre)
        corner2 += (high - centre) * (high - centre)
    radius = (dot(offsets, offsets).sqrt() + both(geometry, root + child, RADIUS)).reduce(larger)
    geometry[root + local, RADIUS] = smaller(radius, corner2.sqrt())
    series = {power: both(moments, root + child, term) for term, power in enumerate(POWERS)}
    for term, moment in enumerate(_shift(series, offsets, -1).values()):
        moments[root + local, term] = moment.reduce()


@traced
def interact_cells(
    geometry: GeometryTable,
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
    centres = zip(gather(geometry, a, AXES), gather(geometry, b, AXES), strict=True)
    gap = [at_a - at_b for at_a, at_b in centres]
    derivatives = _derivatives(gap, softening2, lane_indices(first) < count)
    for targets, sources in ((a, b), (b, a)):
        series = dict(zip(POWERS, gather(moments, sources, SOURCE_TERMS), strict=False))
        field = _field(series, derivatives, targets is a)
        rows = [cell - root if targets is a else scratch_row(cell, root, cells) for cell in targets]
        for part in _VECTOR_STARTS:
            for row, terms in zip(rows, transpose(field[part : part + LANES]), strict=True):
                fields.add((row, part), terms)


@traced
def interact_bodies_with_cell(
    geometry: GeometryTable,
    links: LinkTable,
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
    series = {power: moments[cell, term] for term, power in enumerate(POWERS[:SOURCE_TERMS])}
    energy, on_cell = Variable(zeros()), [Variable(zeros()) for _ in range(PADDED_TERMS)]
    for k in loop(0, links[leaf, SIZE], LANES):
        *place, gm = (bodies.load((row, links[leaf, START] + k)) for row in range(GM + 1))
        gap = [place[axis] - geometry[cell, axis] for axis in range(AXES)]
        derivatives = _derivatives(gap, softening2, lane_indices(k) < links[leaf, SIZE])
        potential, *gradient = _field(series, derivatives, at_a=True)[: 1 + AXES]
        energy.value += gm * potential
        for axis, term in enumerate(gradient):
            accelerations.add((scratch_row(leaf, root, cells), axis * LEAF_SIZE + k), term)
        field = _field({_CONSTANT: gm}, derivatives, at_a=False)
        for total, term in zip(on_cell, field, strict=True):
            total.value += term
    for part in _VECTOR_STARTS:
        terms = row_sums([total.value for total in on_cell[part : part + LANES]])
        fields.add((scratch_row(cell, root, cells), part), terms)
    return energy.value.reduce()


@traced
def shift_field_to_children(
    geometry: GeometryTable, fields: SeriesTable, root: Value, local: Value, child: Value
) -> None:
    """L2L: add a cell's field to those of its two children. Each child takes one lane."""
    offsets = [
        vector([geometry[root + child + side, axis] for side in (0, 1)])
        - geometry[root + local, axis]
        for axis in range(AXES)
    ]
    series = {power: fields[local, term].spread(2) for term, power in enumerate(POWERS)}
    for term, value in enumerate(_shift(series, offsets, 1).values()):
        # The constant term exerts no force, so it is skipped.
        for side in (0, 1) if term else ():
            fields.add((child + side, term), value.lane(side))


@traced
def evaluate_field(
    geometry: GeometryTable,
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
        offsets = [
            bodies.load((axis, start + k)) - geometry[root + local, axis] for axis in range(AXES)
        ]
        at_bodies = _shift(series, offsets, 1)
        for axis in range(AXES):
            accelerations.add((local, axis * LEAF_SIZE + k), at_bodies[_raised(_CONSTANT, axis)])


def scratch_row(cell: Value, root: Value, cells: Value) -> Value:
    """A cell's row in the scratch arrays.

    All cells of other blocks share the spare row `cells`, which is never read. That saves a branch.
    """
    return (cell - root).unsigned_min(cells)


def _set_box(
    geometry: GeometryTable,
    boxes: BoxTable,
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


def _raised(power: Power, axis: int, amount: int = 1) -> Power:
    return (*power[:axis], power[axis] + amount, *power[axis + 1 :])


def _first_axis(power: Power) -> int:
    """The first axis whose power is not 0."""
    return next(axis for axis, each in enumerate(power) if each)


def _shift(series: Series, offsets: list[Value], direction: int) -> Series:
    """Move moments (direction -1) or a field (direction 1) to another centre, axis by axis."""
    for axis, offset in enumerate(offsets):
        moved, weight = dict(series), offset
        for k in range(1, ORDER + 1):
            for power in POWERS:
                if (source := _raised(power, axis, k * direction)) in series:
                    moved[power] += series[source] * weight
            weight = weight * (offset * (1 / (k + 1)))  # the next offset^k / k!
        series = moved
    return series


def _field(moments: Series, derivatives: Series, at_a: bool) -> list[Value]:
    """The terms of the field at A of moments at B if `at_a`, and otherwise the reverse."""
    field = [zeros()] * PADDED_TERMS
    for term, n in enumerate(POWERS):
        total = moments[_CONSTANT] * derivatives[n]
        for k, moment in list(moments.items())[1:]:
            if (both := tuple(map(sum, zip(n, k, strict=True)))) in derivatives:
                part = moment * derivatives[both]
                total = total - part if at_a and sum(k) % 2 else total + part
        field[term] = total * -1.0 if not at_a and sum(n) % 2 else total
    return field


def _derivatives(gap: list[Value], softening2: Value, active: Value) -> Series:
    """Every D[n], or 0 in inactive lanes, by the recurrence of McMurchie and Davidson (1978)."""
    inverse = where(active, 1.0 / dot(gap, gap, softening2).sqrt(), 0.0)
    direction = [each * inverse for each in gap]

    @cache
    def scaled(power: Power, m: int) -> Value | float:
        """The derivative of (1/r d/dr)^m g, at a softened distance of 1."""
        if power == _CONSTANT:
            return float(prod(range(-1, -2 * m, -2)))
        axis = _first_axis(power)
        value, k = direction[axis] * scaled(_raised(power, axis, -1), m + 1), power[axis]
        return value + (k - 1) * scaled(_raised(power, axis, -2), m + 1) if k > 1 else value

    scales = [inverse]
    for _ in range(ORDER):
        scales.append(scales[-1] * inverse)
    return {power: scales[sum(power)] * scaled(power, 0) for power in POWERS}
