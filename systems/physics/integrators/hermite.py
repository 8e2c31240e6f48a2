"""Dense output by cubic Hermite interpolation, for integrators of order four or less.

Each position and each velocity follows the cubic that has the right value and the right rate of
change at both ends of the step.
"""

import numpy as np

from ..compiler import Floats, Ints, inner, kernel
from ..table import AXES, END, POSITION, RATE, START, VELOCITY
from ..vectors.lanes import LANES, larger, largest, load, spread
from .interface import DenseOutput, interpolating


@kernel(_nrt=False)
def _fill(table: Floats, h: float, columns: Ints, path: Floats) -> None:
    for k in range(len(columns)):
        i = np.uint64(columns[k])
        for axis in range(AXES):
            _fill_cubic(table, POSITION + axis, i, h, path[k, POSITION + axis])
        for axis in range(AXES if path.shape[1] > AXES else 0):
            _fill_cubic(table, VELOCITY + axis, i, h, path[k, VELOCITY + axis])


@inner(forceinline=True)
def _fill_cubic(table: Floats, row: int, i: np.uint64, h: float, cubic: Floats) -> None:
    rise = table[END + row, i] - table[START + row, i]
    first, last = h * table[START + row + RATE, i], h * table[END + row + RATE, i]
    cubic[0], cubic[1] = table[START + row, i], first
    cubic[2], cubic[3] = 3 * rise - 2 * first - last, first + last - 2 * rise


@inner(forceinline=True)
def _travel(table: Floats, span: int, h: float) -> float:
    """A cubic strays from its chord by less than a third of the longer of its end tangents."""
    chord2 = speed2 = spread(0.0)
    for i in range(0, span, LANES):
        rise2 = first2 = last2 = spread(0.0)
        for axis in range(AXES):
            rise = load(table, END + POSITION + axis, i) - load(table, START + POSITION + axis, i)
            first = load(table, START + VELOCITY + axis, i)
            last = load(table, END + VELOCITY + axis, i)
            rise2, first2, last2 = rise2 + rise * rise, first2 + first * first, last2 + last * last
        chord2, speed2 = larger(chord2, rise2), larger(speed2, larger(first2, last2))
    return 1.34 * np.sqrt(largest(larger(chord2, speed2 * (h * h))))


@inner()
def _sag(table: Floats, span: int, h: float) -> float:
    """At most a quarter of the larger difference between an end tangent and the chord."""
    farthest2 = spread(0.0)
    for i in range(0, span, LANES):
        first2 = last2 = spread(0.0)
        for row in range(POSITION, VELOCITY):
            rise = load(table, END + row, i) - load(table, START + row, i)
            first = h * load(table, START + row + RATE, i) - rise
            last = h * load(table, END + row + RATE, i) - rise
            first2, last2 = first2 + first * first, last2 + last * last
        farthest2 = larger(farthest2, larger(first2, last2))
    return 0.25 * np.sqrt(largest(farthest2))


@inner(forceinline=True, fastmath={"contract"})
def _value(table: Floats, h: float, i: int, row: int, s: float) -> float:
    """The cubic at share s. In this form, a loop over the bodies reuses the weights."""
    rise, first, last = s * s * (3 - 2 * s), h * s * (1 - s) ** 2, h * s * s * (s - 1)
    start, end = table[START + row, i], table[END + row, i]
    start_rate, end_rate = table[START + row + RATE, i], table[END + row + RATE, i]
    change = rise * (end - start) + first * start_rate + last * end_rate
    return start + change


HERMITE = DenseOutput(4, _fill, _travel, _sag, interpolating(_value))
