"""The terms of one pair of bodies, in float64. `s2` is their softened distance squared."""

import math

from ...vectors.tracing import Variable, if_any, traced
from ...vectors.values import Value, larger, where
from ..pairs import MIN_DISTANCE2


@traced
def inverse_distance(s2: Value) -> Value:
    return where(s2 > MIN_DISTANCE2, 1.0 / s2.sqrt(), 0.0)


@traced
def inverse_cube(s2: Value) -> Value:
    return where(s2 > MIN_DISTANCE2, 1.0 / (s2 * s2.sqrt()), 0.0)


@traced
def max_rate(rate: Value, s2: Value, gm: Value, speed2: Value) -> Value:
    """The largest of `rate` and the squared rates of these pairs, which are one in each lane.

    A pair's squared rate is 1 / time² for free fall (gm / s³) or for a fly-by (speed² / s²),
    whichever is larger. `gm` is the sum for both bodies; a pair where it is 0 does not count.
    """
    limit, fastest = rate * s2, Variable(rate)
    # Few pairs exceed the maximum so far, and this test needs no square root or division.
    beats = (gm > 0.0) & ((speed2 > limit) | (gm * gm > limit * limit * s2))
    for _ in if_any(beats):
        rates = where(s2 > 0.0, larger(gm / s2.sqrt(), speed2) / s2, math.inf)
        fastest.value = where(beats, rates, rate).reduce(larger)
    return larger(fastest.value, rate)
