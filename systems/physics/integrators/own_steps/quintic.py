"""Dense output by quintic Hermite interpolation, for integrators that know the jerks.

Each position and each velocity follows the quintic that has the right value and the right first
and second derivatives at both ends of the step. The jerks are the integrator's first own rows.
"""

from typing import Any

import numpy as np

from ...compiler import Floats, Ints, inner, kernel
from ...table import AXES, END, OWN_ROWS, POSITION, RATE, START, VELOCITY
from ...vectors.lanes import LANES, larger, largest, load, spread
from ..interface import DenseOutput, interpolating

START_JERK, END_JERK, AFTER_JERKS = range(OWN_ROWS, OWN_ROWS + 3 * AXES, AXES)


@inner(forceinline=True)
def _ends(table: Floats, row: int, i: np.uint64) -> tuple[float, ...]:
    """A row's value and its two derivatives at the start, and then those three at the end."""
    bends = START + row + 2 * RATE, END + row + 2 * RATE
    if row >= VELOCITY:
        bends = START_JERK + row - VELOCITY, END_JERK + row - VELOCITY
    start = table[START + row, i], table[START + row + RATE, i], table[bends[0], i]
    return (*start, table[END + row, i], table[END + row + RATE, i], table[bends[1], i])


@kernel(_nrt=False, fastmath={"contract"})
def _fill(table: Floats, h: float, columns: Ints, path: Floats) -> None:
    for row in range(path.shape[1]):
        for k in range(len(columns)):
            start, slope, bend, end, end_slope, end_bend = _ends(table, row, np.uint64(columns[k]))
            c, first, second = path[k, row], h * slope, 0.5 * h * h * bend
            c[0], c[1], c[2] = start, first, second
            # What that parabola misses at the end: in value, in slope and in bend.
            value, rate = (end - start) - first - second, h * end_slope - first - 2 * second
            curve = 0.5 * h * h * end_bend - second
            third, fourth = 10 * value - 4 * rate + curve, 7 * rate - 15 * value - 2 * curve
            c[3], c[4], c[5] = third, fourth, value - third - fourth


@inner()
def _farthest(table: Floats, span: int, h: float, along: float) -> float:
    """A bound on how far any body gets from a point that moves `along` times its chord.

    A curve stays among its Bézier control points, so it gets no farther than they are.
    """
    farthest2 = spread(0.0)
    for i in range(0, span, LANES):
        first2 = second2 = third2 = fourth2 = rise2 = spread(0.0)
        for row in range(POSITION, VELOCITY):
            chord = load(table, END + row, i) - load(table, START + row, i)
            rise, drift = (1.0 - along) * chord, along * chord
            first = 0.2 * (h * load(table, START + row + RATE, i) - drift)
            second = 2.0 * first + 0.05 * h * h * load(table, START + row + 2 * RATE, i)
            fourth = rise - 0.2 * (h * load(table, END + row + RATE, i) - drift)
            third = 2.0 * fourth - rise + 0.05 * h * h * load(table, END + row + 2 * RATE, i)
            first2, second2 = first2 + first * first, second2 + second * second
            third2, fourth2 = third2 + third * third, fourth2 + fourth * fourth
            rise2 = rise2 + rise * rise
        inside2 = larger(larger(first2, second2), larger(third2, fourth2))
        farthest2 = larger(farthest2, larger(inside2, rise2))
    return np.sqrt(largest(farthest2))


@inner(forceinline=True)
def _travel(table: Floats, span: int, h: float) -> float:
    return _farthest(table, span, h, 0.0)


@inner(forceinline=True)
def _sag(table: Floats, span: int, h: float) -> float:
    return _farthest(table, span, h, 1.0)


@inner(forceinline=True, fastmath={"contract"})
def _along(table: Floats, h: float, i: int, row: int, s: Any) -> Any:
    """One row of a body's position or velocity at a share, or at a share in each lane."""
    start, slope, bend, end, end_slope, end_bend = _ends(table, row, np.uint64(i))
    # In this form, a loop over the bodies reuses the weights.
    r = 1.0 - s
    early, late = h * s * (r * r * r), h * r * (s * s * s)
    change = (s * s * s * (1.0 + 3.0 * r + 6.0 * r * r)) * (end - start)
    change = change + (early * (1.0 + 3.0 * s)) * slope - (late * (1.0 + 3.0 * r)) * end_slope
    return start + (change + (0.5 * h * s * early) * bend + (0.5 * h * r * late) * end_bend)


QUINTIC = DenseOutput(6, _fill, _travel, _sag, interpolating(_along), positions=_along)
