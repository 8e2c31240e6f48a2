"""Newtonian gravity with Plummer softening, summed over every pair of bodies."""

import math

import numpy as np

from ..compiler import REORDER, Floats, inner, kernel
from ..table import ACCELERATION, AXES, GM, INDEX, POSITION, VELOCITY
from ..vectors.tracing import Float, Memory, Variable, loop, traced
from ..vectors.values import LANES, Value, dot, larger, where, zeros

# Below this squared distance the inverse cube would overflow. It is added to every squared
# distance, so that two points on one spot pull with 0 and not with NaN.
MIN_DISTANCE2 = 1e-200
FEW_BODIES = 20  # up to this many, working out each pair twice is quicker than sharing the result
_index = np.uint64  # an unsigned index spares the test for negatives, which stops vectorising


def _gaps(table: Memory, row: Value, i: Value, j: Value, width: int) -> list[Value]:
    """A vector quantity of the `width` bodies from column j on, less that of body i."""
    return [table.load((row + axis, j), width) - table[row + axis, i] for axis in range(AXES)]


def _pair(
    table: Memory, at: Value, i: Value, j: Value, softening2: Value, width: int, many: bool
) -> tuple[list[Value], Value, Value]:
    """The gaps from body i to others, 1 / distance³, and each pair's 1 / time².

    A pair's time is that of free fall or that of flying by, whichever is shorter. Of the two ways
    to invert a distance, one is quicker for `many` in a row, and the other gives its result sooner.
    """
    gaps, speeds = (_gaps(table, at + row, i, j, width) for row in (POSITION, VELOCITY))
    distance2 = dot(gaps[::-1], gaps[::-1], softening2 + MIN_DISTANCE2)
    per_square, per_cube = distance2.inverse_square_and_cube(estimated=many)
    gm = table.load((GM, j), width) + table[GM, i]
    return gaps, per_cube, larger(gm * per_cube, dot(speeds, speeds) * per_square)


def _pull_each_vector(
    table: Memory,
    first: Value | int,
    last: Value,
    at: Value,
    sources: Value,
    softening2: Value,
    timed: bool,
) -> Value:
    """Each source pulls a whole vector of bodies at a time."""
    fastest = Variable(zeros())
    for j in loop(first, last, LANES):
        own, sums = table.load((INDEX, j)), [Variable(zeros()) for _ in range(AXES)]
        for i in loop(0, sources):
            gaps, per_cube, rate2 = _pair(table, at, i, j, softening2, LANES, many=False)
            for total, gap in zip(sums, gaps, strict=True):
                total.value = total.value - table[GM, i] * (gap * per_cube)
            if timed:  # but not a body against itself
                is_other = own.not_equal(table[INDEX, i])
                fastest.value = larger(fastest.value, where(is_other, rate2, 0.0))
        for axis, total in enumerate(sums):
            table[at + ACCELERATION + axis, j] = where(own.is_nan(), 0.0, total.value)
    return fastest.value.reduce(larger)


def _pull_both_ways(
    table: Memory, count: Value, at: Value, sources: Value, softening2: Value, timed: bool
) -> Value:
    """Each pair is worked out once, and pulls both of its bodies."""
    rows, fastest = [at + ACCELERATION + axis for axis in range(AXES)], Variable(zeros())
    for j in loop(0, count, LANES):
        for row in rows:
            table[row, j] = zeros()
    for i in loop(0, sources):
        first, own, gm = i & -LANES, table[INDEX, i], table[GM, i]
        sums = [Variable(zeros()) for _ in rows]
        for j in loop(first, count, LANES):
            is_later = table.load((INDEX, j)) > own
            gaps, per_cube, rate2 = _pair(table, at, i, j, softening2, LANES, many=True)
            per_cube = where(is_later, per_cube, 0.0)
            pull, pull_back = table.load((GM, j)) * per_cube, gm * per_cube
            for row, total, gap in zip(rows, sums, gaps, strict=True):
                total.value = total.value + pull * gap
                table[row, j] = table.load((row, j)) - pull_back * gap
            if timed:
                fastest.value = larger(where(is_later, rate2, 0.0), fastest.value)
        for row, total in zip(rows, sums, strict=True):
            table.add((row, i), total.value.reduce())
    return fastest.value.reduce(larger)


@traced
def _few(table: Memory, count: Value, at: Value, sources: Value, softening2: Value) -> Float:
    return _pull_each_vector(table, 0, count, at, sources, softening2, timed=False)


@traced
def pull_columns(
    table: Memory, first: Value, last: Value, at: Value, sources: Value, softening2: Value
) -> Float:
    """As a timed `sum_pairs`, for the vectors of columns from `first` up to `last`."""
    return _pull_each_vector(table, first, last, at, sources, softening2, timed=True)


@traced
def _many(table: Memory, count: Value, at: Value, sources: Value, softening2: Value) -> Float:
    return _pull_both_ways(table, count, at, sources, softening2, timed=False)


@traced
def _many_timed(table: Memory, count: Value, at: Value, sources: Value, softening2: Value) -> Float:
    return _pull_both_ways(table, count, at, sources, softening2, timed=True)


@traced
def _rate2(table: Memory, at: Value, i: Value, j: Value, softening2: Value) -> Float:
    return _pair(table, at, i, j, softening2, width=0, many=False)[2]


@inner(forceinline=True)
def sum_few_pairs(
    table: Floats, count: int, at: int, sources: int, softening2: float, timed: bool
) -> float:
    """As `sum_pairs`, for few bodies."""
    if timed:
        return pull_columns(table, 0, count, at, sources, softening2)
    return _few(table, count, at, sources, softening2)


@kernel(_nrt=False, deferred=True)
def sum_pairs(
    table: Floats, count: int, at: int, sources: int, softening2: float, timed: bool
) -> float:
    """Fill in the accelerations of the state whose rows begin at `at`.

    The first `sources` of the `count` bodies pull. If `timed`, returns the fastest pair's
    1 / time².
    """
    if count <= FEW_BODIES:
        return sum_few_pairs(table, count, at, sources, softening2, timed)
    if timed:
        return _many_timed(table, count, at, sources, softening2)
    return _many(table, count, at, sources, softening2)


@kernel(fastmath=REORDER)
def potential(places: Floats, mass: Floats, softening2: float) -> float:
    """The potential energy, divided by G. `places` has a row for each axis."""
    total = 0.0
    for i in range(_index(len(mass))):
        depth = 0.0
        for j in range(i):
            distance2 = softening2
            for axis in range(AXES):
                distance2 += (places[axis, j] - places[axis, i]) ** 2
            depth += mass[j] / math.sqrt(distance2)
        total -= mass[i] * depth
    return total


@kernel()
def fastest_pair(
    table: Floats, count: int, at: int, sources: int, softening2: float
) -> tuple[int, int]:
    """The columns of the pair that sets the automatic step."""
    fastest, found = -1.0, (0, 0)
    for i in range(sources):
        for j in range(i + 1, count):
            rate2 = _rate2(table, at, i, j, softening2)
            if rate2 > fastest:
                fastest, found = rate2, (i, j)
    return found
