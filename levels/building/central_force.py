"""Orbits under the force that gravbox really applies between two bodies.

The pull is Newton's, weakened by `softening` and strengthened near a black hole (docs/physics.md).
Under either change an orbit is no conic, but it still has a nearest and a farthest distance. Those
two distances define its `a` and `e` here.

With u = 1/r, the angular momentum h and the energy E give the radial speed:

    (dr/dt)² = 2E + 2μψ(u) − h²(u² − 2mu³),  where ψ(u) = u / √(1 + ε²u²) and m = μ/c².

It is zero at both apsides, u₁ and u₂, which fixes h and E. Dividing those two roots out leaves
(dr/dt)² = (u₁ − u)(u − u₂) K(u), and under Newton's law K is simply h². Without softening these are
the usual formulas for a Schwarzschild orbit, r = p / (1 + e cos χ).
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..errors import LevelError

_ROUNDING = 1e-9
"""The last stable circle itself is allowed, even if rounding puts it just inside the limit."""
_LEAST_ECCENTRICITY = 1e-5
"""K divides by u₁ − u₂, so for a rounder orbit it is taken from an orbit of this eccentricity."""
_ANGLES = (np.arange(64) + 0.5) * math.pi / 64
"""Midpoints for integrals over half an orbit. The integrands are periodic, so few are needed."""


@dataclass(frozen=True)
class CentralForce:
    """The attraction between two bodies. Vectors are complex numbers, x + iy."""

    mu: float
    """G times the mass that pulls."""
    softening: float = 0.0
    gravitational_radius: float = 0.0
    """mu / c² if one of the two is a black hole, and otherwise 0."""

    @property
    def is_newtonian(self) -> bool:
        return not (self.softening or self.gravitational_radius)

    def least_periapsis(self, e: float) -> float:
        """Any orbit of this eccentricity that comes nearer falls into the black hole."""
        return self.gravitational_radius * max(6 + 2 * e, 3 + e * e) / (1 + e)

    def velocity_at(self, position: complex, periapsis: float, e: float) -> complex:
        """The velocity at a point of a conic that gives the body that conic's two apsides.

        The conic is anticlockwise, with periapsis on +x. Raises LevelError if no such orbit exists.
        """
        least = self.least_periapsis(e)
        if periapsis <= least * (1 + _ROUNDING if e else 1 - _ROUNDING):
            size = f" (`a` above {least / (1 - e):.6g})" if e < 1 else ""
            raise LevelError(
                f"comes within {periapsis:.6g} of the centre, and so near a black hole no orbit "
                f"with e = {e:.6g} is stable; give a periapsis above {least:.6g}{size}, "
                "or a position and a velocity for a body that is to fall in"
            )
        distance = abs(position)
        outward = position / distance
        factor = max(self._radial_factor(1 / distance, periapsis, e), 0)
        radial = e * outward.imag / (periapsis * (1 + e)) * math.sqrt(factor)
        return complex(radial, self._angular_momentum(periapsis, e) / distance) * outward

    def period(self, a: float, e: float) -> float:
        """The mean time that a closed orbit takes to go once around, through 360 degrees."""
        if self.is_newtonian:
            return math.tau * math.sqrt(a**3 / self.mu)
        periapsis = a * (1 - e)

        def slowness(distance: float) -> float:
            return max(self._radial_factor(1 / distance, periapsis, e), 1e-300) ** -0.5

        # The time is summed over the eccentric anomaly, and the angle over the true anomaly.
        time = sum(r * slowness(r) for r in (a * (1 - e * np.cos(_ANGLES))).tolist())
        angle = sum(map(slowness, (periapsis * (1 + e) / (1 + e * np.cos(_ANGLES))).tolist()))
        angle *= self._angular_momentum(periapsis, e)
        return math.tau * a * math.sqrt(1 - e * e) * time / angle

    def semi_major_axis(self, period: float, e: float) -> float:
        """The reverse of `period`. Raises LevelError if no orbit is so fast."""
        newtonian = math.cbrt(self.mu * (period / math.tau) ** 2)
        if self.is_newtonian:
            return newtonian
        # An orbit just outside the limit whirls round its periapsis many times, so keep clear.
        least = self.least_periapsis(e) / (1 - e) * (1 + 1e-3 * e) or 1e-6 * newtonian
        if period < (shortest := self.period(least, e)) * (1 - _ROUNDING):
            raise LevelError(
                f"no stable orbit with e = {e:.6g} is so fast here; "
                f"give a period above {shortest:.6g}"
            )
        most = 2 * max(newtonian, least)
        while self.period(most, e) < period:
            most *= 2
        return bisect(lambda a: self.period(a, e) >= period, least, most)

    def elements(self, position: complex, velocity: complex) -> tuple[float, float, float] | None:
        """The `a`, `e` and true anomaly of a body. None if it will escape or fall in."""
        here, radius = 1 / abs(position), self.gravitational_radius
        motion = position.conjugate() * velocity
        h2, radial = motion.imag**2, motion.real * here

        def is_forbidden(u: float) -> bool:
            """Whether the squared radial speed would be negative at the distance 1/u."""
            barrier = h2 * (u + here - 2 * radius * (u * u + u * here + here * here))
            return radial**2 + (u - here) * (2 * self.mu * self._slope(u, here) - barrier) < 0

        if not h2 or not is_forbidden(0.0):
            return None
        if radius:  # the top of the centrifugal barrier
            inmost = (1 + math.sqrt(max(1 - 12 * self.mu * radius / h2, 0))) / (6 * radius)
        else:
            inmost = 2 * max(2 * self.mu / h2, here)
        if inmost <= here or not is_forbidden(inmost):
            return None
        near = bisect(is_forbidden, here, inmost)
        far = bisect(lambda u: not is_forbidden(u), 0.0, here)
        if (e := (near - far) / (near + far)) == 1:  # a straight fall, to within rounding
            return None
        sine = radial / math.sqrt(max(self._radial_factor(here, 1 / near, e), 1e-300))
        return (1 / near + 1 / far) / 2, e, math.atan2(sine, here - (near + far) / 2)

    def _angular_momentum(self, periapsis: float, e: float) -> float:
        near, far = _inverse_apsides(periapsis, e)
        barrier = near + far - 2 * self.gravitational_radius * (near**2 + near * far + far**2)
        return math.sqrt(2 * self.mu * self._slope(near, far) / barrier)

    def _radial_factor(self, u: float, periapsis: float, e: float) -> float:
        """K(u) of the formula at the top."""
        near, far = _inverse_apsides(periapsis, e)
        factor = self._angular_momentum(periapsis, e) ** 2
        factor *= 1 - 2 * self.gravitational_radius * (u + near + far)
        if self.softening:
            near, far = _inverse_apsides(periapsis, max(e, _LEAST_ECCENTRICITY))
            factor -= 2 * self.mu * (self._slope(u, near) - self._slope(u, far)) / (near - far)
        return factor

    def _slope(self, u: float, v: float) -> float:
        """(ψ(u) − ψ(v)) / (u − v), in a form that keeps its digits when u is near v."""
        root_u, root_v = math.hypot(1, self.softening * u), math.hypot(1, self.softening * v)
        if u * v <= 0:
            return (u / root_u - v / root_v) / (u - v)
        return (u + v) / (root_u * root_v * (u * root_v + v * root_u))


def _inverse_apsides(periapsis: float, e: float) -> tuple[float, float]:
    """u₁ and u₂. For an open orbit u₂ is zero or negative."""
    return 1 / periapsis, (1 - e) / (1 + e) / periapsis


def bisect(is_past: Callable[[float], bool], low: float, high: float) -> float:
    """The first number between `low` and `high` for which `is_past` holds, to the last bit."""
    while low < (middle := (low + high) / 2) < high:
        low, high = (low, middle) if is_past(middle) else (middle, high)
    return high
