"""The histogram of all the bodies' speeds, and the curve that a gas would give."""

import math
from dataclasses import dataclass

import numpy as np

from ....components import Pinned
from ....components.axes import lengths
from ....systems.core.world import World
from ....systems.physics.compiler import Floats

BARS = 24
MAX_COUNTED = 20_000  # bodies; of more, an even sample is counted
MIN_GAS = 20  # bodies; fewer are no gas
MIN_BOUNCE = 0.8  # with less, balls lose their energy before they can share it out
MAX_DRIFT_SHARE = 0.25  # of the kinetic energy, that a gas may have in its motion as a whole
_MASS_CLASSES = 32


@dataclass(frozen=True)
class SpeedHistogram:
    edges: Floats
    """The speeds between the bars. The last bar also holds all that is faster."""
    shares: Floats
    """The share of the bodies in each bar."""
    rms: float
    """The root mean square of the speeds."""
    thermal_energy: float
    """kT, which is twice the mean kinetic energy along one axis. Spin is left out."""
    masses: Floats | None
    """Masses that each stand for an equal share of the bodies; None if those are no gas."""
    axes: int

    def curve(self, speeds: Floats) -> Floats:
        """The share in a bar at each speed, by Maxwell and Boltzmann.

        In two dimensions the density is (m v / kT) exp(-m v² / 2kT), which is Rayleigh's. In three
        it has a further factor, v √(2m / πkT).
        """
        assert self.masses is not None
        ratios = self.masses[:, None] / self.thermal_energy
        densities = ratios * speeds * np.exp(-ratios * speeds**2 / 2)
        if self.axes == 3:
            densities *= speeds * np.sqrt(2 * ratios / math.pi)
        return self.edges[1] * densities.mean(0)


def speed_histogram(world: World) -> SpeedHistogram | None:
    """Of the bodies that are not pinned. None if none of them moves."""
    bodies, rules = world.bodies, world.rules
    rows = np.flatnonzero(~bodies.has(Pinned))
    rows = rows[:: len(rows) // MAX_COUNTED + 1]
    mass, velocity = bodies.mass[rows], bodies.velocity[rows]
    speeds = lengths(velocity)
    if not len(rows) or not 1e-12 < (rms := math.sqrt(np.square(speeds).mean())) < math.inf:
        return None
    # The axis changes in steps, so that it stands still while the temperature does.
    edges = np.linspace(0, 2 ** (math.ceil(2 * math.log2(2.4 * rms)) / 2), BARS + 1)
    counts = np.histogram(np.minimum(speeds, edges[-1]), edges)[0]
    energy = float((mass * speeds**2).mean() / 2)
    solid = rules.environment.solid_bodies
    elastic = rules.bounce >= MIN_BOUNCE if solid else rules.collisions == "bounce"
    masses = None
    if elastic and len(rows) >= MIN_GAS and mass.all() and energy > 0:
        drift = np.average(velocity, axis=0, weights=mass)
        if mass.mean() * (drift @ drift) / 2 <= MAX_DRIFT_SHARE * energy:
            masses = np.sort(mass)[
                (2 * np.arange(_MASS_CLASSES) + 1) * len(mass) // (2 * _MASS_CLASSES)
            ]
    thermal_energy = 2 * energy / bodies.axes
    return SpeedHistogram(edges, counts / len(rows), rms, thermal_energy, masses, bodies.axes)
