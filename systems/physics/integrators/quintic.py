"""Dense output by quintic Hermite interpolation, for integrators that know the jerks.

Each position and each velocity follows the quintic that has the right value and the right first
and second derivatives at both ends of the step. The jerks are the integrator's first own rows.
"""

import numpy as np

from ..compiler import Floats, Ints, inner, kernel
from ..table import AXES, END, OWN_ROWS, POSITION, RATE, START, VELOCITY
from ..vectors.lanes import LANES, larger, largest, load, spread
from .interface import DenseOutput

START_JERK, END_JERK, AFTER_JERKS = range(OWN_ROWS, OWN_ROWS + 3 * AXES, AXES)
TERMS = 6


@inner(forceinline=True, fastmath={"contract"})
def _quintic(table: Floats, row: int, i: np.uint64, h: float) -> tuple[float, ...]:
    """The coefficients for one row of the position or the velocity, from the lowest power up."""
    bend_rows = START + row + 2 * RATE, END + row + 2 * RATE
    if row >= VELOCITY:
        bend_rows = START_JERK + row - VELOCITY, END_JERK + row - VELOCITY
    start, slope = table[START + row, i], h * table[START + row + RATE, i]
    bend = 0.5 * h * h * table[bend_rows[0], i]
    # What the parabola from the start misses at the end: in value, in slope and in bend.
    value = (table[END + row, i] - start) - slope - bend
    rate = h * table[END + row + RATE, i] - slope - 2 * bend
    curve = 0.5 * h * h * table[bend_rows[1], i] - bend
    third, fourth = 10 * value - 4 * rate + curve, 7 * rate - 15 * value - 2 * curve
    return start, slope, bend, third, fourth, value - third - fourth


@kernel(_nrt=False)
def _fill(table: Floats, h: float, columns: Ints, path: Floats) -> None:
    for row in range(path.shape[1]):
        for k in range(len(columns)):
            for power, coefficient in enumerate(_quintic(table, row, np.uint64(columns[k]), h)):
                path[k, row, power] = coefficient


@inner(forceinline=True)
def _travel(table: Floats, span: int, h: float) -> float:
    """A curve stays among its Bézier control points, so it gets no farther than they are."""
    farthest2 = spread(0.0)
    for i in range(0, span, LANES):
        first2 = second2 = third2 = fourth2 = rise2 = spread(0.0)
        for row in range(POSITION, VELOCITY):
            rise = load(table, END + row, i) - load(table, START + row, i)
            first = 0.2 * h * load(table, START + row + RATE, i)
            second = 2.0 * first + 0.05 * h * h * load(table, START + row + 2 * RATE, i)
            fourth = rise - 0.2 * h * load(table, END + row + RATE, i)
            third = 2.0 * fourth - rise + 0.05 * h * h * load(table, END + row + 2 * RATE, i)
            first2, second2 = first2 + first * first, second2 + second * second
            third2, fourth2 = third2 + third * third, fourth2 + fourth * fourth
            rise2 = rise2 + rise * rise
        inside2 = larger(larger(first2, second2), larger(third2, fourth2))
        farthest2 = larger(farthest2, larger(inside2, rise2))
    return np.sqrt(largest(farthest2))


@inner(forceinline=True, fastmath={"contract"})
def _value(table: Floats, row: int, i: int, h: float, s: float) -> float:
    if s >= 1:
        return table[END + row, i]
    c = _quintic(table, row, np.uint64(i), h)
    return c[0] + s * (c[1] + s * (c[2] + s * (c[3] + s * (c[4] + s * c[5]))))


@kernel(_nrt=False)
def _interpolate(
    table: Floats, _start: float, h: float, s: float, rows: Ints, position: Floats, velocity: Floats
) -> None:
    for i in range(len(rows)):
        row = np.uint64(rows[i])  # unsigned, which spares numba's test for negative indices
        for axis in range(AXES):
            position[row, axis] = _value(table, POSITION + axis, i, h, s)
            velocity[row, axis] = _value(table, VELOCITY + axis, i, h, s)


QUINTIC = DenseOutput(terms=TERMS, fill=_fill, travel=_travel, interpolate=_interpolate)
