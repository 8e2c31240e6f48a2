"""What an impact does, after Leinhardt and Stewart 2012 and Chambers 2013, with no units.

M is the total mass, μ the reduced mass, γ the ratio of the masses, and R the radius that the merged
body would have. The impact's energy is Q = μv²/2M. Half of the mass is lost at
Q* = 1.9 × (3GM/5R) × (1 + γ)²/4γ. The *severity* of an impact is Q/Q*.
"""

import math
from typing import NamedTuple

BINDING = 0.6
"""A uniform ball's binding energy is this times Gm²/r."""
DISPERSAL = 1.9
"""Q* between equal bodies, over their binding energy for a unit of mass."""
SUPERCATASTROPHIC = 1.8
"""From this severity on, the largest remnant follows a power law."""

FEWEST_PIECES, FEWEST_TORN_PIECES = 10, 50
"""An impact and a tide make at least so many fragments, or none."""


class Impact(NamedTuple):
    """Two balls at the instant at which they touch. The target is the heavier."""

    G: float
    target_mass: float
    target_radius: float
    projectile_mass: float
    projectile_radius: float
    speed: float
    obliquity: float
    """The sine of the angle between the path and the line of the centres: 0 is head-on."""

    @property
    def mass(self) -> float:
        return self.target_mass + self.projectile_mass

    @property
    def reach(self) -> float:
        return self.target_radius + self.projectile_radius

    @property
    def merged_radius(self) -> float:
        return math.cbrt(self.target_radius**3 + self.projectile_radius**3)

    @property
    def escape_speed(self) -> float:
        return math.sqrt(2 * self.G * self.mass / self.reach)

    @property
    def overlap(self) -> float:
        """The share of the projectile whose path runs through the target."""
        depth = min(self.reach * (1 - self.obliquity) / self.projectile_radius, 2.0)
        return (3 * depth**2 - depth**3) / 4 if self.obliquity > self._squarely else 1.0

    @property
    def is_grazing(self) -> bool:
        """Whether the path of the projectile's centre misses the target."""
        return self.obliquity * self.reach > self.target_radius

    @property
    def energy(self) -> float:
        """The kinetic energy of the target and of the part of the projectile that overlaps."""
        hitting = self.overlap * self.projectile_mass
        return 0.5 * hitting * self.target_mass / (hitting + self.target_mass) * self.speed**2

    @property
    def severity(self) -> float:
        ratio = self.projectile_mass / self.target_mass
        among_equals = self.energy * 4 * ratio / (1 + ratio) ** 2
        return severity_of(among_equals, self.G, self.mass, self.merged_radius)

    @property
    def _squarely(self) -> float:
        """Up to this obliquity, the whole of the smaller ball lies in the path of the larger."""
        return abs(self.target_radius - self.projectile_radius) / self.reach


def binding_energy(constant: float, mass: float, radius: float) -> float:
    """That of a uniform ball. A point counts as having none."""
    return BINDING * constant * mass * (mass / radius) if radius else 0.0


def severity_of(energy: float, constant: float, mass: float, radius: float) -> float:
    """An energy over that which would disperse half of a ball. Without gravity it is infinite."""
    needed = DISPERSAL * binding_energy(constant, mass, radius)
    return energy / needed if needed else math.inf if energy else 0.0


def remnant_share(severity: float) -> float:
    """The mass of the largest remnant, as a share of the total.

    >>> remnant_share(0), remnant_share(1), round(remnant_share(7.2), 6)
    (1.0, 0.5, 0.0125)
    """
    if severity <= SUPERCATASTROPHIC:
        return 1 - severity / 2
    return 0.1 * (severity / SUPERCATASTROPHIC) ** -1.5
