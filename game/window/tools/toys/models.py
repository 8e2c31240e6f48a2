"""The systems that the player can place, in units in which G, their mass and their radius are 1.

Places and velocities are x + iy. Each is at rest about its centre of mass, and in equilibrium.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from .....components.palette import PALETTE
from .....systems.physics.compiler import Floats

GALAXY_STARS = 4200
_GALAXY_COLORS = np.array([[1, 0.85, 0.6], [1, 0.74, 0.7], [0.62, 0.7, 1], [0.36, 0.72, 1]])


class Group(NamedTuple):
    """Bodies of one kind. Those with no name are massless dust."""

    name: str
    places: np.ndarray
    velocities: np.ndarray
    masses: Floats
    radii: Floats
    colors: Floats
    shines: bool = False


class Model(NamedTuple):
    radius: float
    """In window units, at size 1."""
    period: float
    """The real seconds that an orbit at this radius takes."""
    groups: tuple[Group, ...]
    """The first holds nearly all the mass."""


@cache
def binary() -> Model:
    masses, colors = np.array([0.6, 0.4]), np.array([[0.62, 0.78, 1], [1, 0.66, 0.36]])
    places = np.array([-0.4, 0.6], complex)
    stars = Group("Star", places, 1j * places, masses, np.array([0.13, 0.1]), colors, True)
    return Model(85, 3.5, (stars,))


@cache
def solar_system() -> Model:
    """Neighbours are eight or more mutual Hill radii apart, so the orbits last."""
    distances = np.array([0.19, 0.27, 0.37, 0.66, 1])
    masses = np.array([1, 3, 2, 20, 10]) * 1e-5
    places = distances * np.exp(2.4j * np.arange(5))
    velocities = 1j * places * np.sqrt((1 - masses.sum() + masses) / distances**3)
    radii = np.array([0.014, 0.02, 0.017, 0.036, 0.029])
    offset, drift = complex(masses @ places), complex(masses @ velocities)
    colors = PALETTE[np.arange(5)]
    planets = Group("Planet", places - offset, velocities - drift, masses, radii, colors)
    random = np.random.default_rng(0)
    belt = random.uniform(0.44, 0.52, 160) * np.exp(2j * np.pi * random.random(160))
    dust = _dust(belt - offset, 1j * belt / abs(belt) ** 1.5 - drift, np.array([0.7, 0.66, 0.6]))
    sun = _star("Star", 0.06, (1, 0.8, 0.5), 1 - masses.sum(), -offset, -drift)
    return Model(190, 16, (sun, planets, dust))


@cache
def galaxy() -> Model:
    """Massless stars around a core that stands for the bulge and the halo, so steps are cheap.

    Arms made of particular stars would wind up at once. These are a standing density wave: the
    orbits are ellipses, each turned a little further than the one inside it, and the arms are
    where they crowd together. Ellipses around a point mass do not turn, so the arms last.
    """
    random, count = np.random.default_rng(0), GALAXY_STARS
    shares = random.random(count) ** 1.35
    axes, eccentricity = 0.2 + 0.62 * shares, 0.3
    mean = random.uniform(0, 2 * np.pi, count)
    anomaly = mean.copy()
    for _ in range(20):  # Kepler's equation
        anomaly = mean + eccentricity * np.sin(anomaly)
    turns = -3.0 * np.log(axes) + np.pi * (np.arange(count) % 2) + random.normal(0, 0.1, count)
    cos, sin, flat = np.cos(anomaly), np.sin(anomaly), np.sqrt(1 - eccentricity**2)
    places = axes * (cos - eccentricity + 1j * flat * sin) * np.exp(1j * turns)
    velocities = (1j * flat * cos - sin) * np.exp(1j * turns) * np.sqrt(axes) / abs(places)
    stops = np.linspace(0, 0.8, len(_GALAXY_COLORS))
    colors = np.column_stack([np.interp(shares, stops, each) for each in _GALAXY_COLORS.T])
    colors *= random.uniform(0.55, 1, (count, 1))
    return Model(185, 14, (_star("Core", 0.035, (1, 0.9, 0.75)), _dust(places, velocities, colors)))


def _star(
    name: str,
    radius: float,
    color: tuple[float, float, float],
    mass: float = 1.0,
    place: complex = 0j,
    velocity: complex = 0j,
) -> Group:
    motion = np.array([place]), np.array([velocity])
    return Group(name, *motion, np.array([mass]), np.array([radius]), np.array([color]), True)


def _dust(places: np.ndarray, velocities: np.ndarray, colors: Floats) -> Group:
    nothing = np.zeros(len(places))
    return Group(
        "", places, velocities, nothing, nothing, np.broadcast_to(colors, (len(places), 3))
    )
