"""The solver of Kepler's equation, in universal variables, for closed and open orbits alike.

Danby, Fundamentals of Celestial Mechanics, section 6.9. This is plain Python, so that loading a
level needs no compiler; the `kepler` integrator has numba compile the same functions.
"""

import math

_LARGEST_ANOMALY = 700.0  # the hyperbolic cosine of more than this overflows


def stumpff(z: float) -> tuple[float, float]:
    """The Stumpff functions c2 and c3."""
    if abs(z) < 1:  # the closed forms lose their digits here, so sum the series
        c2 = c3 = 1.0
        for k in range(10, 0, -1):
            c2 = 1 - z * c2 / ((2 * k + 1) * (2 * k + 2))
            c3 = 1 - z * c3 / ((2 * k + 2) * (2 * k + 3))
        return c2 / 2, c3 / 6
    root = math.sqrt(abs(z))
    if z > 0:
        return 2 * math.sin(root / 2) ** 2 / z, (root - math.sin(root)) / (z * root)
    return (1 - math.cosh(root)) / z, (root - math.sinh(root)) / (z * root)


def lagrange_coefficients(
    mu: float, distance: float, radial: float, beta: float, time: float
) -> tuple[float, float, float, float]:
    """f, g and their rates, for a body that is at r and moves at v.

    After `time`, which is 0 or more, the body is at f·r + g·v. `distance` is |r|, `radial` is
    r·v, and `beta` is 2μ/|r| − |v|², which is positive for a closed orbit.
    """
    if beta > 0:
        time %= 2 * math.pi * mu / beta**1.5
    # Time rises with the universal anomaly s, so Newton's method inside a bracket cannot fail.
    low, high = 0.0, _LARGEST_ANOMALY / math.sqrt(-beta) if beta < 0 else math.inf
    s, last_move = min(time / distance, 0.5 * high), math.inf
    g0 = g1 = g2 = r = 0.0
    for _ in range(300):
        c2, c3 = stumpff(beta * s * s)
        g2, g3 = s * s * c2, s * s * s * c3
        g0, g1 = 1 - beta * g2, s - beta * g3
        r = distance * g0 + radial * g1 + mu * g2
        late = distance * g1 + radial * g2 + mu * g3 - time
        low, high = (s, high) if late < 0 else (low, s)
        better = s - late / r
        if abs(better - s) <= 4e-16 * s or high - low <= 4e-16 * s:
            break
        if not (low < better < high and abs(better - s) < 0.5 * last_move):
            better = min(0.5 * (low + high), 2 * s)
        s, last_move = better, abs(better - s)
    f, g = 1 - mu * g2 / distance, distance * g1 + radial * g2
    return f, g, -mu * g1 / (r * distance), (distance * g0 + radial * g1) / r


def eccentric_anomaly(e: float, mean: float) -> float:
    """The eccentric anomaly of a closed orbit, for a mean anomaly above 0 and at most π."""
    # Start from apoapsis, since a straight fall has its periapsis at the centre. With a = μ = 1,
    # and d as the anomaly from apoapsis, f = 1 − (1 − cos d)/r and g = r·sin d.
    apoapsis = 1 + e
    f, g, _, _ = lagrange_coefficients(1.0, apoapsis, 0.0, 1.0, max(math.pi - mean, 0.0))
    return math.pi - math.atan2(g / apoapsis, 1 - apoapsis * (1 - f))
