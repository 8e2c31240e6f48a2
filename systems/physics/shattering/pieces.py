"""What some bodies become: one or two large *cores*, which stay in their rows, and fragments."""

import math
from dataclasses import dataclass

import numpy as np

from ....components.environment import BALL_INERTIA
from ..compiler import Floats
from .law import BINDING

HEAVIEST = 5.0  # the heaviest fragment of a break-up, over the lightest
MEAN_MASS = 2.0  # a fragment's mean mass over the least, where there is room for so many
MAX_SQUEEZE_FOR_SPIN = 1.25


@dataclass
class Pieces:
    """Each array has a row for each piece, the cores first. Vectors have three axes.

    Positions and velocities are relative to the centre of mass of the bodies that broke.
    """

    mass: Floats
    radius: Floats
    position: Floats
    velocity: Floats
    spins: Floats
    """The cores' own angular momenta. Fragments do not spin."""

    @property
    def cores(self) -> int:
        return len(self.spins)

    def binding(self, constant: float) -> float:
        """The energy that it would take to pull each piece apart."""
        return BINDING * constant * float(self.mass @ (self.mass / self.radius))

    def kinetic(self) -> float:
        return 0.5 * float(self.mass @ np.vecdot(self.velocity, self.velocity))

    def spin_energy(self) -> float:
        moments = (BALL_INERTIA * self.mass * self.radius**2)[: self.cores, None]
        return 0.5 * float((self.spins * (self.spins / moments)).sum())

    def angular_momentum(self) -> Floats:
        return self.mass @ np.cross(self.position, self.velocity) + self.spins.sum(0)

    def stop_drift(self) -> None:
        """Bring the centre of mass to rest."""
        self.velocity -= self.mass @ self.velocity / self.mass.sum()

    def turn(self, angular_momentum: Floats) -> None:
        """Add a rigid rotation, which is the cheapest way to carry it and brings no two nearer."""
        second_moments = (self.mass * self.position.T) @ self.position
        tensor = np.trace(second_moments) * np.eye(3) - second_moments
        self.velocity[:] += np.cross(np.linalg.solve(tensor, angular_momentum), self.position)


def fragment_masses(total: float, count: int, least: float, random: np.random.Generator) -> Floats:
    """Masses that add up to the total, with many light ones and few heavy ones, in random order."""
    shares = (random.permutation(count) + 0.5) / count
    weights = 1 / (1 - shares * (1 - 1 / HEAVIEST))  # dN/dm goes as 1/m²
    lightest = max(total / weights.sum(), least)
    return lightest + (total - count * lightest) * (weights - 1) / (weights - 1).sum()


def squeeze(binding: float, spin: float, surplus: float, spin_before: float) -> tuple[float, float]:
    """How to make no energy: a factor for the radii, and one for the angular momentum of spin.

    `binding` and `spin` are the energies of the new bodies, and `surplus` is the energy that they
    would make, without that of any spin. Smaller bodies are bound more tightly, which pays for it.
    A spin is slowed only if a modest squeeze cannot pay for that too. The old spins never pay for
    anything but the new ones.
    """
    if surplus <= min(spin_before - spin, 0):
        return 1.0, 1.0
    # With the radii divided by x, the surplus is rest - binding * x, and the spin's is spin * x².
    rest = surplus + binding
    x = max(rest / binding, 1.0) if binding else 1.0
    if spin and binding and spin * x * x > binding * x - rest + spin_before:
        best = min(least_root(rest - spin_before, binding, spin), binding / (2 * spin))
        x = min(max(best, x), MAX_SQUEEZE_FOR_SPIN * x)
    spare = max(binding * x - rest + spin_before, 0.0)
    return 1 / x, math.sqrt(min(spare / (spin * x * x), 1.0)) if spin else 1.0


def least_root(energy: float, linear: float, square: float) -> float:
    """The least x for which linear × x - square × x² is this energy; infinite if there is none."""
    if linear <= 0 or (slack2 := 1 - 4 * (square / linear) * (energy / linear)) < 0:
        return math.inf
    return 2 * energy / linear / (1 + math.sqrt(slack2))
