"""Position and velocity from orbital elements. Vectors are complex numbers, x + iy."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable

from ..errors import key_error
from ..model.body import Orbit
from .central_force import CentralForce, bisect


def relative_state(orbit: Orbit, force: CentralForce, surface: float) -> tuple[complex, complex]:
    """A body's position and velocity relative to its primary, whose radius is `surface`."""
    q, e = _shape(orbit, force, surface)
    mu, sense = force.mu, -1 if orbit.clockwise else 1
    if orbit.true_anomaly is not None:
        turn, p = cmath.rect(1, orbit.true_anomaly), q * (1 + e)
        position = p / (1 + e * turn.real) * turn
        velocity = math.sqrt(mu / p) * 1j * (turn + e)
    elif orbit.mean_longitude is not None:
        position, velocity = conic_state(
            q, e, sense * (orbit.mean_longitude - orbit.periapsis_angle), mu
        )
    else:
        position, velocity = conic_state(q, e, orbit.mean_anomaly, mu)
    if not force.is_newtonian:
        velocity = force.velocity_at(position, q, e)
    if orbit.clockwise:
        position, velocity = position.conjugate(), velocity.conjugate()
    turn = cmath.rect(1, orbit.periapsis_angle)
    return position * turn, velocity * turn


def _shape(orbit: Orbit, force: CentralForce, surface: float) -> tuple[float, float]:
    """The distance of periapsis, and the eccentricity."""
    e, far = orbit.e, orbit.apoapsis
    near = orbit.periapsis if orbit.altitude is None else surface + orbit.altitude
    if near == 0:
        raise key_error(
            "altitude", "found 0 above a point; give more, or give the primary a radius"
        )
    if near and far:
        if far < near:
            raise key_error("apoapsis", f"found {far:g}, inside periapsis; give {near:g} or more")
        return near, (far - near) / (far + near)
    if near:
        return near, e
    if far:
        return far * (1 - e) / (1 + e), e
    a = orbit.a or force.semi_major_axis(orbit.period or 0, e)
    return abs(a * (1 - e)), e


def conic_state(q: float, e: float, mean: float, mu: float) -> tuple[complex, complex]:
    """The state at a mean anomaly, with periapsis `q` on +x, anticlockwise.

    For a parabola the mean anomaly is Barker's D + D³/3, with D = tan(true anomaly / 2).
    """
    if e == 1:
        d = 2 * math.sinh(math.asinh(1.5 * mean) / 3)
        return q * complex(1 - d * d, 2 * d), math.sqrt(2 * mu / q) * complex(-d, 1) / (1 + d * d)
    a = q / abs(1 - e)
    if e < 1:
        sin, cos, mean = math.sin, math.cos, math.remainder(mean, math.tau)
        anomaly = _root(lambda x: x - e * sin(x), abs(mean), min(math.pi, abs(mean) / (1 - e)))
    else:
        sin, cos = math.sinh, math.cosh
        anomaly = _root(lambda x: e * sin(x) - x, abs(mean), math.asinh(abs(mean) / (e - 1)))
    anomaly = math.copysign(anomaly, mean)
    # |1 - cos| by the half angle, which keeps its digits near periapsis when e is near 1.
    fall, p = 2 * a * sin(anomaly / 2) ** 2, q * (1 + e)
    position = complex(q - fall, math.sqrt(a * p) * sin(anomaly))
    velocity = complex(-math.sqrt(mu * a) * sin(anomaly), math.sqrt(mu * p) * cos(anomaly))
    return position, velocity / (q + e * fall)


def _root(rising: Callable[[float], float], target: float, high: float) -> float:
    """Bisect to the last bit. Newton's method can run away at high eccentricity; this cannot."""
    return bisect(lambda x: rising(x) >= target, 0.0, high)
