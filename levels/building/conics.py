"""Position and velocity from orbital elements. In an orbit's plane, vectors are x + iy."""

from __future__ import annotations

import cmath
import math
from typing import Any

import numpy as np

from ...systems.physics.conics import lagrange_coefficients
from ...systems.physics.elements import Floats, plane_axes
from ..errors import key_error
from ..model.body import Orbit
from .central_force import CentralForce

NOTHING_PULLS = "nothing pulls there; the primary needs a mass, and G must not be 0"
_MAX_QUICK_ECCENTRICITY = 0.99
"""Nearer to a parabola, Kepler's equation in its usual form loses digits."""


def relative_state(
    orbit: Orbit, force: CentralForce, surface: float, elapsed: float = 0.0
) -> tuple[Floats, Floats]:
    """A body's position and velocity (3,) relative to its primary, whose radius is `surface`.

    `elapsed` is the time since the orbit's anomaly held.
    """
    q, e = _shape(orbit, force, surface)
    mu, sense = force.mu, -1 if orbit.clockwise else 1
    if orbit.true_anomaly is not None and not elapsed:
        turn, p = cmath.rect(1, orbit.true_anomaly), q * (1 + e)
        position = p / (1 + e * turn.real) * turn
        velocity = math.sqrt(mu / p) * 1j * (turn + e)
    else:
        mean = orbit.mean_anomaly
        if orbit.true_anomaly is not None:
            mean = float(mean_anomaly_at(orbit.true_anomaly, e))
        elif orbit.mean_longitude is not None:
            mean = sense * (orbit.mean_longitude - orbit.periapsis_longitude)
        if elapsed:
            mean += float(mean_motion(q, e, force)) * elapsed
        position, velocity = conic_state(q, e, mean, mu)
    if not force.is_newtonian:
        velocity = force.velocity_at(position, q, e)
    return _in_space(orbit, position), _in_space(orbit, velocity)


def _in_space(orbit: Orbit, vector: complex) -> Floats:
    """A vector of the conic's own frame, which has periapsis on +x, turned as the orbit is."""
    if orbit.inclination:
        argument = orbit.periapsis_longitude - orbit.node
        to_periapsis, ahead = plane_axes(orbit.inclination, orbit.node, argument)
        return vector.real * to_periapsis + vector.imag * ahead
    vector = vector.conjugate() if orbit.clockwise else vector
    vector *= cmath.rect(1, orbit.periapsis_longitude)
    return np.array([vector.real, vector.imag, 0.0])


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
    # The units here make q and mu both 1, so no size of orbit can overflow. Then beta, which is
    # mu(1 - e)/q, is exactly 1 - e; computing it from the speed would lose digits near e = 1.
    beta, speed = 1 - e, math.sqrt(1 + e)
    if e < 1:
        mean = math.remainder(mean, math.tau)
    rate = abs(beta) ** 1.5 if beta else math.sqrt(0.5)
    f, g, f_rate, g_rate = lagrange_coefficients(1.0, 1.0, 0.0, beta, abs(mean) / rate)
    if mean < 0:  # the way to periapsis is the mirror image of the way from it
        g, f_rate = -g, -f_rate
    return q * complex(f, g * speed), math.sqrt(mu / q) * complex(f_rate, g_rate * speed)


def conic_states(q: Floats, e: Floats, mean: Floats, mu: Floats) -> tuple[Any, Any]:
    """`conic_state` for arrays. Most ellipses are solved all at once, which is far quicker."""
    is_slow = ~(e < _MAX_QUICK_ECCENTRICITY)
    quick, turn = np.where(is_slow, 0, e), mean - math.tau * np.round(mean / math.tau)
    anomaly = turn + 0.85 * quick * np.sign(turn)  # Danby's start for Newton's method
    for _ in range(30):
        step = (anomaly - quick * np.sin(anomaly) - turn) / (1 - quick * np.cos(anomaly))
        anomaly -= step
        if not (abs(step) > 1e-11).any():  # each round doubles the correct digits
            break
    a, narrow, cos, sin = q / (1 - quick), np.sqrt(1 - quick**2), np.cos(anomaly), np.sin(anomaly)
    position = a * (cos - quick + 1j * narrow * sin)
    velocity = np.sqrt(mu / a) / (1 - quick * cos) * (1j * narrow * cos - sin)
    for row in np.flatnonzero(is_slow).tolist():
        try:
            position[row], velocity[row] = conic_state(*(x.item(row) for x in (q, e, mean, mu)))
        except (ArithmeticError, ValueError):  # checking the bodies reports it
            position[row] = math.nan
    return position, velocity


def mean_anomaly_at(true_anomaly: Any, e: Any) -> Any:
    """For numbers or arrays, and for any conic."""
    tangent = np.tan(true_anomaly / 2)
    with np.errstate(all="ignore"):  # each formula is worked out for the other conics too
        half = np.sqrt(abs(1 - e) / (1 + e)) * tangent
        closed, open_ = 2 * np.arctan(half), 2 * np.arctanh(half)
        choices = [closed - e * np.sin(closed), e * np.sinh(open_) - open_]
    return np.select([np.less(e, 1), np.greater(e, 1)], choices, tangent + tangent**3 / 3)


def mean_motion(q: Any, e: Any, force: CentralForce) -> Any:
    """How fast the mean anomaly grows. Under Newton's law, the values may be arrays."""
    if not force.is_newtonian and e < 1:
        return math.tau / force.period(q / (1 - e), e)
    return np.sqrt(force.mu / q) / q * np.where(e == 1, math.sqrt(0.5), abs(1 - e) ** 1.5)
