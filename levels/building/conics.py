"""Position and velocity from orbital elements. In an orbit's plane, vectors are x + iy."""

from __future__ import annotations

import cmath
import math

import numpy as np

from ...systems.physics.conics import lagrange_coefficients
from ...systems.physics.elements import Floats, plane_axes
from ..errors import key_error
from ..model.body import Orbit
from .central_force import CentralForce


def relative_state(orbit: Orbit, force: CentralForce, surface: float) -> tuple[Floats, Floats]:
    """A body's position and velocity (3,) relative to its primary, whose radius is `surface`."""
    q, e = _shape(orbit, force, surface)
    mu, sense = force.mu, -1 if orbit.clockwise else 1
    if orbit.true_anomaly is not None:
        turn, p = cmath.rect(1, orbit.true_anomaly), q * (1 + e)
        position = p / (1 + e * turn.real) * turn
        velocity = math.sqrt(mu / p) * 1j * (turn + e)
    elif orbit.mean_longitude is not None:
        position, velocity = conic_state(
            q, e, sense * (orbit.mean_longitude - orbit.periapsis_longitude), mu
        )
    else:
        position, velocity = conic_state(q, e, orbit.mean_anomaly, mu)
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
    mean_motion = abs(beta) ** 1.5 if beta else math.sqrt(0.5)
    f, g, f_rate, g_rate = lagrange_coefficients(1.0, 1.0, 0.0, beta, abs(mean) / mean_motion)
    if mean < 0:  # the way to periapsis is the mirror image of the way from it
        g, f_rate = -g, -f_rate
    return q * complex(f, g * speed), math.sqrt(mu / q) * complex(f_rate, g_rate * speed)
