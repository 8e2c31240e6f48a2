"""Dense output for Gauss: the polynomial through the stages' accelerations, integrated twice.

It meets both ends of the step. Between them its order is 10 and not 16, which is good enough to
draw a trail and to find a contact.
"""

import math

import numpy as np

from ...compiler import Floats, Ints, inner, kernel
from ...table import AXES, END, POSITION, START, VELOCITY
from ...vectors.tracing import Float, Lanes, Memory, Variable, loop, traced
from ...vectors.values import LANES, Value, constant, larger, zeros
from ..interface import DenseOutput
from .coefficients import PATH_POSITION, PATH_VELOCITY, STAGES
from .stages import (
    ACCELERATIONS,
    FIRST_SHARED,
    SHARED_TOPS,
    TOP_ACCELERATION2,
    TOP_SPEED2,
    StageArray,
    stage_array,
    stages_of,
    total,
    weighted_sum,
)

TERMS = STAGES + 2
# No body bends away from its tangent by more than this times h² times its largest acceleration.
_BENDS = PATH_POSITION @ np.linspace(0, 1, 101) ** np.arange(2, TERMS)[:, None]
_GREATEST_BEND = 1.01 * float(abs(_BENDS).sum(0).max())
# The same for how far it is from its chord.
_GREATEST_SAG = 1.01 * float(abs(_BENDS - _BENDS[:, -1:] * np.linspace(0, 1, 101)).sum(0).max())


def _coefficients(accelerations: Memory, i: Value, axis: Value | int, matrix: Floats) -> Value:
    """The weights are large and cancel, so they are applied only to the changes."""
    first = accelerations[i, axis * STAGES]
    changes = (accelerations[i, axis * STAGES + j] - first for j in range(1, STAGES))
    varying = total(change * constant(row) for change, row in zip(changes, matrix[1:], strict=True))
    return varying + first * constant([round(each, 6) for each in matrix.sum(0)])


@traced
def _fill_position(
    table: Memory, accelerations: StageArray, h: Value, i: Value, curves: Memory
) -> None:
    for axis in range(AXES):
        curves[POSITION + axis, 0] = table[START + POSITION + axis, i]
        curves[POSITION + axis, 1] = h * table[START + VELOCITY + axis, i]
        curves[POSITION + axis, 2] = (h * h) * _coefficients(accelerations, i, axis, PATH_POSITION)


@traced
def _fill_velocity(
    table: Memory, accelerations: StageArray, h: Value, i: Value, curves: Memory
) -> None:
    for axis in range(AXES):
        curves[VELOCITY + axis, 0] = table[START + VELOCITY + axis, i]
        curves[VELOCITY + axis, 1] = h * _coefficients(accelerations, i, axis, PATH_VELOCITY)
        curves[VELOCITY + axis, TERMS - 1] = zeros(0)


@kernel(_nrt=False)
def _fill(table: Floats, h: float, columns: Ints, path: Floats) -> None:
    accelerations = stage_array(table, ACCELERATIONS)
    for k in range(len(columns)):
        _fill_position(table, accelerations, h, columns[k], path[k])
        if path.shape[1] > AXES:
            _fill_velocity(table, accelerations, h, columns[k], path[k])


@traced
def top_speed2(table: Memory, first: Value, last: Value) -> Float:
    top = Variable(zeros())
    for i in loop(first, last, LANES):
        velocity = [table.load((START + VELOCITY + axis, i)) for axis in range(AXES)]
        top.value = larger(top.value, total(each * each for each in velocity))
    return top.value.reduce(larger)


@traced
def top_acceleration2(accelerations: StageArray, first: Value, last: Value) -> Float:
    top = Variable(zeros(STAGES))
    for i in loop(first, last):
        top.value = larger(top.value, total(each * each for each in stages_of(accelerations, i)))
    return top.value.reduce(larger)


@inner(forceinline=True)
def _top_acceleration(table: Floats, span: int) -> float:
    last = int(table[SHARED_TOPS, FIRST_SHARED]) or span
    unshared = top_acceleration2(stage_array(table, ACCELERATIONS), 0, last)
    return math.sqrt(max(unshared, table[SHARED_TOPS, TOP_ACCELERATION2]))


@inner(forceinline=True)
def _travel(table: Floats, span: int, h: float) -> float:
    unshared = top_speed2(table, 0, int(table[SHARED_TOPS, FIRST_SHARED]) or span)
    speed = math.sqrt(max(unshared, table[SHARED_TOPS, TOP_SPEED2]))
    return h * (speed + h * _GREATEST_BEND * _top_acceleration(table, span))


@inner(forceinline=True)
def _sag(table: Floats, span: int, h: float) -> float:
    return _GREATEST_SAG * h * h * _top_acceleration(table, span)


@traced
def _bend(accelerations: StageArray, i: Value, axis: Value, shares: Lanes) -> Lanes:
    """How far a body is from its tangent at some shares, in units of h²."""
    coefficients = weighted_sum(accelerations, i, axis, [constant(row) for row in PATH_POSITION])
    squares, bend = shares * shares, zeros()
    for power in range(STAGES - 2, -1, -2):
        bend = squares * (bend + (coefficients.lane(power) + shares * coefficients.lane(power + 1)))
    return bend


@inner(forceinline=True)
def _positions(table: Floats, h: float, i: int, axis: int, shares: Lanes) -> Lanes:
    start, velocity = table[START + POSITION + axis, i], table[START + VELOCITY + axis, i]
    bend = _bend(stage_array(table, ACCELERATIONS), i, axis, shares)
    return start + h * (shares * velocity + h * bend)


@kernel(_nrt=False)
def _interpolate(
    table: Floats, _start: float, h: float, s: float, rows: Ints, position: Floats, velocity: Floats
) -> None:
    accelerations = stage_array(table, ACCELERATIONS)
    for i in range(len(rows)):
        for axis in range(AXES):
            x, v = POSITION + axis, VELOCITY + axis
            if s >= 1:
                position[rows[i], axis], velocity[rows[i], axis] = (
                    table[END + x, i],
                    table[END + v, i],
                )
                continue
            bend = kick = 0.0
            for power in range(STAGES - 1, -1, -1):
                bend, kick = bend * s, kick * s
                for j in range(STAGES):
                    bend += PATH_POSITION[j, power] * accelerations[i, axis * STAGES + j]
                    kick += PATH_VELOCITY[j, power] * accelerations[i, axis * STAGES + j]
            time = s * h
            position[rows[i], axis] = table[START + x, i] + time * (
                table[START + v, i] + time * bend
            )
            velocity[rows[i], axis] = table[START + v, i] + time * kick


COLLOCATION = DenseOutput(
    TERMS, _fill, _travel, _sag, _interpolate, linear=False, positions=_positions
)
