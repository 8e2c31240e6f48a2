"""Polynomial curves over one step: where they are, and when they first come near the origin.

A curve has shape (axes, terms). Its parameter s is the share of the step, from 0 to 1.
"""

import math

from ..compiler import Floats, inner

NEVER = math.inf


@inner(forceinline=True)
def value(curve: Floats, axis: int, s: float) -> float:
    total = 0.0
    for power in range(curve.shape[1] - 1, -1, -1):
        total = curve[axis, power] + s * total
    return total


@inner(forceinline=True)
def slope(curve: Floats, axis: int, s: float) -> float:
    total = 0.0
    for power in range(curve.shape[1] - 1, 0, -1):
        total = power * curve[axis, power] + s * total
    return total


@inner(forceinline=True)
def distance(curve: Floats, s: float) -> float:
    """From the origin."""
    total = 0.0
    for axis in range(len(curve)):
        total += value(curve, axis, s) ** 2
    return math.sqrt(total)


@inner(forceinline=True)
def sag(curve: Floats, axes: int) -> float:
    """How far the curve can stray from its chord: an eighth of its largest second derivative."""
    bend = 0.0
    for axis in range(axes):
        for power in range(2, curve.shape[1]):
            bend += power * (power - 1) * abs(curve[axis, power])
    return 0.125 * bend


@inner(forceinline=True)
def rounding(curve: Floats, axis: int) -> float:
    """How much of a coordinate's motion in one step may be only rounding error."""
    size = 0.0
    for power in range(curve.shape[1]):
        size += abs(curve[axis, power])
    return 4e-15 * size


@inner()
def _may_reach(curve: Floats, reach: float, s: float, width: float) -> bool:
    """False if the curve surely stays farther than `reach` from the origin, from s to s + width."""
    length2 = toward = slack = 0.0
    for axis in range(len(curve)):
        start = value(curve, axis, s)
        rise = value(curve, axis, s + width) - start
        length2, toward = length2 + rise * rise, toward - start * rise
        slack += 1e-15 * abs(rise)  # without this, rounding could let a curve slip past a point
    along = min(max(toward / length2, 0.0), 1.0) if length2 > 0 else 0.0
    nearest2 = 0.0  # of the chord
    for axis in range(len(curve)):
        start = value(curve, axis, s)
        nearest2 += (start + along * (value(curve, axis, s + width) - start)) ** 2
    return nearest2 <= (reach + width * width * sag(curve, len(curve)) + slack) ** 2


@inner()
def first_reach(curve: Floats, reach: float, s: float) -> float:
    """The first share from s on at which the curve is within `reach` of the origin, or NEVER."""
    if distance(curve, s) <= reach:
        return s
    width = 1 - s
    while s < 1:
        if not _may_reach(curve, reach, s, width):
            s += width
            width = min(2 * width, 1 - s)
        elif width < 1e-15:
            return s
        else:
            width *= 0.5
    return NEVER


@inner()
def first_nonpositive(polynomial: Floats, s: float) -> float:
    """The first share from s on at which a curve of one axis is 0 or less, or NEVER."""
    return s if value(polynomial, 0, s) <= 0 else first_reach(polynomial, 0.0, s)
