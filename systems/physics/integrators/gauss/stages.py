"""The arithmetic of a Gauss step, with one stage in each lane of a vector.

So even two bodies fill the vector. The idea is that of Antoñana, Makazaga and Murua (2022),
An implicit symplectic solver for high-precision long term integrations of the Solar System.
Where the processor's vectors have fewer lanes than there are stages, LLVM works in parts.

A *stage array* has a row for each body, which holds the stages of one axis after another.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import mul
from typing import Annotated

import numpy as np

from ...compiler import Floats, inner
from ...gravity.pairs import MIN_DISTANCE2
from ...hooks import block
from ...table import (
    ACCELERATION,
    AXES,
    END,
    FREE,
    GM,
    OWN_ROWS,
    PHASE_ROWS,
    POSITION,
    START,
    VELOCITY,
)
from ...vectors.tracing import Float, Memory, Variable, loop, traced
from ...vectors.values import LANES, Value, constant, larger, row_sums, smaller, where, zeros
from .coefficients import (
    LAGRANGE_SCALES,
    NODES,
    STAGE_POSITION,
    STAGES,
    WEIGHTS,
)

STAGE_ROWS = AXES * STAGES  # a stage array takes the memory of this many rows of the table
StageArray = Annotated[Memory, STAGE_ROWS]

# Rows that last from step to step. A carry is what rounding dropped from a position or a velocity.
START_CARRY, END_CARRY, NOTES = range(OWN_ROWS, OWN_ROWS + 3 * PHASE_ROWS, PHASE_ROWS)
SHARED_TOPS = NOTES + 1
ACCELERATIONS = SHARED_TOPS + 1  # a stage array
# The columns of NOTES: the length of the step that ACCELERATIONS belongs to, or 0 if there is
# none; the share of that step at which the next one starts; and the ratio of their lengths.
LENGTH, NEXT_START, RATIO = range(3)
# The columns of SHARED_TOPS: the first column that threads share, or 0 if they share none; and the
# largest squares of a speed and of an acceleration from there on.
FIRST_SHARED, TOP_SPEED2, TOP_ACCELERATION2 = range(3)
# Rows for use inside a step: stage arrays of how far the bodies are from where they started, and
# of the accelerations there; and then either one stage as a state, or the threads' counters.
MOVES, PULLS, STAGE = range(ACCELERATIONS + STAGE_ROWS, ACCELERATIONS + 4 * STAGE_ROWS, STAGE_ROWS)
COUNTERS = STAGE


@inner(forceinline=True, _nrt=True)  # without reference counts, numba returns no array
def stage_array(table: Floats, row: int) -> Floats:
    """The stage array whose memory begins at a row of the table."""
    return block(table, row * table.shape[1], (table.shape[1], STAGE_ROWS))


def stages_of(array: Memory, i: Value) -> list[Value]:
    """One body's row of a stage array, as a vector for each axis."""
    return [array.load((i, axis * STAGES), STAGES) for axis in range(AXES)]


def weighted_sum(array: Memory, i: Value, axis: Value | int, weights: Sequence[Value]) -> Value:
    """The sum over the stages of a body's value times a vector. Two chains halve the latency."""
    terms = [array[i, axis * STAGES + j] * weights[j] for j in range(STAGES)]
    return total(terms[::2]) + total(terms[1::2])


def total(terms: Iterable[Value]) -> Value:
    first, *others = terms
    return sum(others, first)


@traced
def guess_constant(table: Memory, accelerations: StageArray, first: Value, last: Value) -> None:
    """Give all stages the acceleration at the start."""
    for i in loop(first, last):
        for axis in range(AXES):
            accelerations[i, axis * STAGES] = table[START + ACCELERATION + axis, i].spread(STAGES)


@traced
def guess_from_last(table: Memory, accelerations: StageArray, first: Value, last: Value) -> None:
    """Evaluate the last step's polynomial at the stages of this one."""
    shares = table[NOTES, NEXT_START] + table[NOTES, RATIO] * constant(NODES)
    factors, one = [shares - node for node in NODES], constant([1.0] * STAGES)
    before = [*accumulate(factors[:-1], mul, initial=one)]
    after = [*accumulate(factors[:0:-1], mul, initial=one)][::-1]
    lagrange = [(before[j] * LAGRANGE_SCALES[j]) * after[j] for j in range(STAGES)]
    for i in loop(first, last):
        for axis in range(AXES):
            accelerations[i, axis * STAGES] = weighted_sum(accelerations, i, axis, lagrange)


@traced
def weigh(accelerations: StageArray, pulls: StageArray, first: Value, last: Value) -> None:
    """Leave in `pulls` the accelerations times their weights, which `move` and `finish` read."""
    for i in loop(first, last):
        for axis, each in enumerate(stages_of(accelerations, i)):
            pulls[i, axis * STAGES] = each * constant(WEIGHTS)


@traced
def move(table: Memory, weighted: StageArray, moves: StageArray, first: Value, last: Value) -> None:
    """Work out how far the accelerations take each body by each stage.

    No product of h and a coefficient is formed, since a fixed step would repeat its rounding error.
    """
    h, matrix = table[NOTES, LENGTH], [constant(row) for row in STAGE_POSITION]
    for i in loop(first, last):
        for axis in range(AXES):
            straight = constant(NODES) * table[START + VELOCITY + axis, i]
            mean_velocity = h * weighted_sum(weighted, i, axis, matrix) + straight
            moves[i, axis * STAGES] = h * mean_velocity + table[START_CARRY + POSITION + axis, i]


@traced
def pull(
    table: Memory,
    moves: StageArray,
    pulls: StageArray,
    first: Value,
    last: Value,
    sources: Value,
    softening2: Value,
) -> None:
    """Sum gravity at all stages. The bodies must include either all that pull, or none of them.

    A gap is that at the start plus that of the moves, so a close pair keeps its digits even far
    from the origin.
    """
    softening2 += MIN_DISTANCE2
    runs = (first, smaller(sources, last), True), (larger(sources, first), last, False)
    for begin, end, mutual in runs:
        for i in loop(begin, end):
            start = [table[START + POSITION + axis, i] for axis in range(AXES)]
            moved, own_gm = stages_of(moves, i), table[GM, i]
            sums = [Variable(zeros(STAGES)) for _ in range(AXES)]
            for j in loop(0, i if mutual else sources):
                gaps = [
                    (table[START + POSITION + axis, j] - start[axis]) + (other - moved[axis])
                    for axis, other in enumerate(stages_of(moves, j))
                ]
                per_cube = sum((gap * gap for gap in gaps), softening2).inverse_cube_of_root()
                for axis, gap in enumerate(gaps):
                    sums[axis].value += gap * (per_cube * table[GM, j])
                    if mutual:
                        place = j, axis * STAGES
                        pulls[place] = pulls.load(place, STAGES) - gap * (per_cube * own_gm)
            for axis in range(AXES):
                pulls[i, axis * STAGES] = sums[axis].value


@traced
def take_pulls(
    table: Memory, pulls: StageArray, accelerations: StageArray, first: Value, last: Value
) -> Float:
    """Make the pulls the accelerations, and `weigh` them.

    Returns the largest change, as a share of the largest acceleration.
    """
    change, size = Variable(zeros(STAGES)), Variable(zeros(STAGES) + 1e-300)
    for i in loop(first, last):
        pulled, free = stages_of(pulls, i), table[FREE, i]
        new = [each * free for each in pulled]
        changes = (abs(a - b) for a, b in zip(new, stages_of(accelerations, i), strict=True))
        change.value = larger(change.value, total(changes))
        size.value = larger(size.value, total(map(abs, new)))
        for axis in range(AXES):
            accelerations[i, axis * STAGES] = new[axis]
            pulls[i, axis * STAGES] = pulled[axis] * (free * constant(WEIGHTS))
    worst = change.value.reduce(larger) / size.value.reduce(larger)
    return where(change.value.is_nan().any(), worst + float("nan"), worst)


@traced
def finish(table: Memory, weighted: StageArray, first: Value, last: Value) -> None:
    """Fill in the positions and velocities at the end, by Kahan summation.

    Here each lane is a body, so `first` must be a multiple of LANES.
    """
    h = table[NOTES, LENGTH]
    for i in loop(first, last, LANES):
        for axis in range(AXES):
            x, v = POSITION + axis, VELOCITY + axis
            bend, kick = (_sums(weighted, i, axis, w) for w in (1 - NODES, np.ones(STAGES)))
            mean_velocity = table.load((START + v, i)) + (
                h * bend + table.load((START_CARRY + v, i))
            )
            for row, rate in ((x, mean_velocity), (v, kick)):
                old, change = (
                    table.load((START + row, i)),
                    h * rate + table.load((START_CARRY + row, i)),
                )
                new = table[END + row, i] = old + change
                table[END_CARRY + row, i] = change - (new - old)


def _sums(array: Memory, first: Value, axis: int, weights: Floats) -> Value:
    """A weighted sum over the stages, for each of LANES bodies."""
    parts = range(0, STAGES, LANES)
    return row_sums(
        [
            total(
                array.load((first + body, axis * STAGES + j)) * constant(weights[j : j + LANES])
                for j in parts
            )
            for body in range(LANES)
        ]
    )
