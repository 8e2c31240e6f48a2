"""The fourth-order Hermite predictor-corrector (Makino and Aarseth 1992, PASJ 44, 141).

Each body keeps its position and five derivatives of it, from the time of its last step. Their
Taylor series predicts the body at any time until its next step is due. Then its acceleration a
and its jerk j are summed anew, and a step of length h is corrected:

    v₁ = v₀ + h (a₀ + a₁) / 2 + h² (j₀ - j₁) / 12
    x₁ = x₀ + h (v₀ + v₁) / 2 + h² (a₀ - a₁) / 10 + h³ (j₀ + j₁) / 120

A step is a power of two, and ends on a multiple of itself. So many bodies are due together, and
every time is exact however late the clock is. The functions here work on the vector of bodies
from column i on.
"""

from math import inf

from ...gravity.jerks import SUM_ACCELERATION, SUM_JERK, SUM_RATE2, SUM_ROWS, SUM_SNAP
from ...table import AXES, END, PHASE_ROWS, STATE_ROWS
from ...vectors.tracing import Float, Integer, Lanes, Memory, Variable, loop, traced
from ...vectors.values import LANES, Value, larger, smaller, where, zeros
from .quintic import AFTER_JERKS, END_JERK

ORDERS = 6  # position, velocity, acceleration, jerk, snap and crackle
SERIES = AFTER_JERKS  # those six, each with a row for each axis
CARRY = SERIES + ORDERS * AXES  # what rounding dropped from each position and velocity
LAST, DUE, RATE2, SHARED, SUMS = range(CARRY + PHASE_ROWS, CARRY + PHASE_ROWS + 5)
"""LAST and DUE are the times of a body's last and next steps, and RATE2 is the 1 / time² of its
fastest pair. SHARED holds numbers that belong to no body. From SUMS on is scratch for `jerks`."""
AFTER_SUMS = SUMS + SUM_ROWS
SHOWN_ROWS = [*range(END, END + STATE_ROWS), *range(END_JERK, END_JERK + AXES)]
"""Where the position, the velocity, the acceleration and the jerk are predicted to."""

# A step is at most this share of the one that RK4 would take for the body's fastest pair. The error
# is then no larger than RK4's, also on eccentric orbits, where steps change by factors of two.
SAFETY = 0.75


@traced
def start(table: Memory, i: Value, now: Value, accuracy: Value, longest: Value) -> None:
    """Begin the series from the state at END and from the sums, which include the snap."""
    sums = range(SUMS + SUM_JERK, SUMS + SUM_SNAP + AXES)
    for to, row in enumerate([*range(END, END + STATE_ROWS), *sums], SERIES):
        table[to, i] = table.load((row, i))
    rate2 = table.load((SUMS + SUM_RATE2, i))
    # The crackle is not known yet, so the first step is short: between one and two of these.
    # Ending on the very next multiple could make it too short to measure the crackle from.
    least_rate = larger(rate2.sqrt() * (4.0 / accuracy), 1.0 / longest)
    table[LAST, i], table[RATE2, i] = now.spread(LANES), rate2
    table[DUE, i] = _multiple_after(now, least_rate, 2)


@traced
def predict(table: Memory, i: Value, now: Value) -> None:
    """Write the positions and the velocities at a time into END."""
    _predict(table, i, now, SHOWN_ROWS[:PHASE_ROWS])


@traced
def predict_with_jerk(table: Memory, i: Value, now: Value) -> None:
    """Write all of SHOWN_ROWS."""
    _predict(table, i, now, SHOWN_ROWS)


def _predict(table: Memory, i: Value, now: Value, rows: list[int]) -> None:
    time = now - table.load((LAST, i))
    over = {power: time * (1 / power) for power in range(1, ORDERS)}
    for axis in range(AXES):
        series = [table.load((SERIES + order * AXES + axis, i)) for order in range(ORDERS)]
        for order, row in enumerate(rows[axis::AXES]):
            rate = series[-1]
            for higher in range(ORDERS - 2, order, -1):
                rate = series[higher] + over[higher + 1 - order] * rate
            change, own = time * rate, order * AXES + axis
            if own < PHASE_ROWS:
                change = change + table.load((CARRY + own, i))
            table[row, i] = series[order] + change


@traced
def correct(table: Memory, i: Value, now: Value, accuracy: Value) -> Lanes:
    """Finish the steps that are due, from the sums, and choose the next. Returns RATE2."""
    due, h = ~(table.load((DUE, i)) > now), now - table.load((LAST, i))
    per_h, new = 1.0 / h, {}
    for axis in range(AXES):
        rows = range(SERIES + axis, SERIES + ORDERS * AXES, AXES)
        x, v, a, j = (table.load((row, i)) for row in rows[:4])
        new_a, new_j = (table.load((SUMS + row + axis, i)) for row in (SUM_ACCELERATION, SUM_JERK))
        fall, jerks = a - new_a, j + new_j
        dv = h * (0.5 * (a + new_a) + (h * (1 / 12)) * (j - new_j))
        dx = h * (v + (0.5 * dv + h * (0.1 * fall + (h * (1 / 120)) * jerks)))
        for row, old, rise in ((rows[0], x, dx), (rows[1], v, dv)):
            carry = CARRY + row - SERIES
            change = rise + table.load((carry, i))
            new[row] = old + change
            new[carry] = change - (new[row] - old)
        # The snap and the crackle are those of the cubic through both ends' a and j.
        bend = (2.0 * fall * per_h + jerks) * per_h
        snap, crackle = 3.0 * bend + (new_j - j) * per_h, 6.0 * bend * per_h
        new.update(zip(rows[2:], (new_a, new_j, snap, crackle), strict=True))
    rate2 = table.load((SUMS + SUM_RATE2, i))
    # A series is good for little more than the step that it was measured on, so steps only double.
    least_rate = larger(rate2.sqrt() * (1 / SAFETY / accuracy), 0.49 * per_h)
    new |= {LAST: now, DUE: _multiple_after(now, least_rate, 1), RATE2: rate2}
    for row, value in new.items():
        table[row, i] = where(due, value, table.load((row, i)))
    return table.load((RATE2, i))


def _multiple_after(now: Value, least_rate: Value, nth: int) -> Value:
    """The nth multiple after now of the longest power of two that is below 1 / `least_rate`.

    That power is at least one tick of the clock.
    """
    rate = smaller((2.0 * least_rate).power_of_two(), 2.0**52 / now.power_of_two())
    return ((now * rate).floor() + nth) / rate


@traced
def count_due(table: Memory, i: Value, now: Value) -> Integer:
    """How many bodies of the vector are due."""
    return (~(table.load((DUE, i)) > now)).count()


@traced
def next_due(table: Memory, first: Value, last: Value) -> Float:
    """The earliest time at which any body from column `first` up to `last` is due."""
    earliest = Variable(zeros() + inf)
    for i in loop(first, last, LANES):
        earliest.value = smaller(table.load((DUE, i)), earliest.value)
    return earliest.value.reduce(smaller)
