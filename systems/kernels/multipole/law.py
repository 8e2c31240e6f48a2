"""What one pair of bodies comes to, in float64, from its softened distance squared."""

from .lanes import Value, larger, where
from .tracing import traced

# Bodies closer than the root of this are on one point: the inverse cube would overflow.
TOUCHING = 1e-200


@traced
def inverse_distance(s2: Value) -> Value:
    return where(s2 > TOUCHING, 1.0 / s2.sqrt(), 0.0)


@traced
def inverse_cube(s2: Value) -> Value:
    return where(s2 > TOUCHING, 1.0 / (s2 * s2.sqrt()), 0.0)


@traced
def pair_rate(s2: Value, gm: Value, dvx: Value, dvy: Value) -> Value:
    """The square of the faster of free fall and fly-by. `gm` is that of both bodies."""
    rate = larger(gm / s2.sqrt(), dvx * dvx + dvy * dvy) / s2
    return where(gm > 0.0, where(s2 > 0.0, rate, float("inf")), 0.0)
