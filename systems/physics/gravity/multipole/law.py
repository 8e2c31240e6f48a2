"""What one pair of bodies comes to, in float64, from its softened distance squared."""

import math

from ...vectors.tracing import Variable, if_any, traced
from ...vectors.values import Value, larger, where

# Bodies closer than the root of this are on one point: the inverse cube would overflow.
TOUCHING = 1e-200


@traced
def inverse_distance(s2: Value) -> Value:
    return where(s2 > TOUCHING, 1.0 / s2.sqrt(), 0.0)


@traced
def inverse_cube(s2: Value) -> Value:
    return where(s2 > TOUCHING, 1.0 / (s2 * s2.sqrt()), 0.0)


@traced
def faster(rate: Value, s2: Value, gm: Value, dvx: Value, dvy: Value) -> Value:
    """The largest of `rate` and the squared rates of free fall and fly-by of these pairs.

    `gm` is that of both bodies. A pair with none does not count.
    """
    speed2, limit, fastest = dvx * dvx + dvy * dvy, rate * s2, Variable(rate)
    # Few pairs beat the record, and telling which needs no root or division.
    beats = (gm > 0.0) & ((speed2 > limit) | (gm * gm > limit * limit * s2))
    for _ in if_any(beats):
        rates = where(s2 > 0.0, larger(gm / s2.sqrt(), speed2) / s2, math.inf)
        fastest.value = where(beats, rates, rate).reduce(larger)
    return larger(fastest.value, rate)
