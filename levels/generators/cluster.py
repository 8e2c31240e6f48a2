"""The `cluster` generator: a round cloud, or in three dimensions a sphere, in virial balance."""

from __future__ import annotations

import math
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import model_validator

from ...components.axes import lengths
from ..errors import key_error
from ..model.keys import key
from ..model.settings import Settings
from ..model.values import Length, NonNegative, choice, quantity
from .registry import Site
from .swarm import Count, Swarm, circular_speed_squared
from .vectors import Floats, in_plane, random_directions, recenter

Profile = Literal["uniform", "plummer"]
_MAX_EXACT_VIRIAL = 1000
"""Up to this many bodies, the virial is summed over every pair."""
_PLUMMER_SCALE = math.sqrt(2 ** (2 / 3) - 1)
"""The scale length a of a Plummer sphere, as a share of the radius that holds half its mass."""
_PLUMMER_KEPT = 0.999
"""A Plummer sphere has no edge. This share of its mass is drawn, which lies within 39a."""


class Cluster(Swarm):
    """A round cloud with random motions, scaled to its own gravity. In three dimensions it is a
    sphere.
    """

    count: Count = key(..., "How many bodies.")
    size_: Length = key(
        ..., "Its radius; for `plummer`, the radius that holds half of it.", alias="size"
    )
    profile: Annotated[Profile, choice(Profile)] = key("uniform", "Even, or dense in the middle.")
    virial: NonNegative = key(
        1.0, "Kinetic energy as a multiple of that in balance. 0 starts at rest."
    )
    rotation: Annotated[float, quantity("number", -1, 1)] = key(
        0.0, "The share of that energy that is in rotation; below 0, clockwise."
    )

    only: ClassVar = "space"
    motion_keys: ClassVar = ("velocity", "virial", "rotation")

    @model_validator(mode="after")
    def _check_keys_act(self) -> Self:
        if self.rotation and not self.virial:
            raise key_error(
                "rotation", "does nothing with `virial: 0`, which is at rest; remove one"
            )
        return self

    def arrange(self, site: Site, mass: Floats, radius: Floats) -> tuple[Floats, Floats]:
        random, distance = site.random, self._draw_distances(site)
        offset = distance[:, None] * random_directions(random, self.count, site.axes)
        recenter(offset, mass)
        weights = mass if mass.any() else np.ones(self.count)
        motion, turning = np.zeros(offset.shape), np.zeros(offset.shape)
        in_plane(turning)[:] = 1j * np.sign(self.rotation) * in_plane(offset)
        in_plane(turning)[:] /= np.hypot(lengths(offset), self.size_)
        if self.profile == "plummer" and site.axes == 3:
            # Plummer's distribution function is (-E)^(7/2). So everywhere, a speed's squared share
            # of the escape speed has the same beta distribution.
            escape = self._escape_speeds(site, mass.sum(), distance)[:, None]
            shares = np.sqrt(random.beta(3 / 2, 9 / 2, (self.count, 1)))
            stirring = escape * shares * random_directions(random, self.count, 3)
            turning *= escape
        else:
            stirring = random.standard_normal(offset.shape)
        for part, energy in ((stirring, 1 - abs(self.rotation)), (turning, abs(self.rotation))):
            recenter(part, mass)
            motion += part * np.sqrt(energy / (_mean_square(part, weights) or 1))
        pull = _virial(site.level, offset, mass, random) / weights.sum()
        central = _distance_times_pull(site.level, lengths(offset)) * self.center(site)[0]
        balance = pull + np.average(central, weights=weights)
        return offset, motion * np.sqrt(
            self.virial * balance / (_mean_square(motion, weights) or 1)
        )

    def _draw_distances(self, site: Site) -> Floats:
        """Each comes from the share of the mass that lies within it, which is drawn evenly."""
        share = site.random.random(self.count)
        if self.profile == "uniform":
            return self.size_ * (np.sqrt(share) if site.axes == 2 else np.cbrt(share))
        if site.axes == 2:  # a share r²/(r² + a²) lies within r; it ends at 10a
            return self.size_ * np.sqrt(1 / (1 - share * 100 / 101) - 1)
        root = np.cbrt(share * _PLUMMER_KEPT)  # this is r / √(r² + a²)
        return self.size_ * _PLUMMER_SCALE * root / np.sqrt(1 - root * root)

    def _escape_speeds(self, site: Site, total_mass: float, distance: Floats) -> Floats:
        """From a Plummer sphere and the body at its centre, but for a common factor."""
        own = total_mass / np.hypot(distance, self.size_ * _PLUMMER_SCALE)
        return np.sqrt(own + self.center(site)[0] / np.hypot(distance, site.level.softening))


def _mean_square(vectors: Floats, weights: Floats) -> float:
    return float(np.average(lengths(vectors) ** 2, weights=weights))


def _distance_times_pull(level: Settings, distance: NDArray[Any]) -> Floats:
    """For a unit of mass that pulls. It is 0 for two bodies on one spot."""
    return np.nan_to_num(circular_speed_squared(level, 1.0, distance))


def _virial(level: Settings, offset: Floats, mass: Floats, random: np.random.Generator) -> float:
    """The sum over pairs of distance times force. In balance it is twice the kinetic energy.

    For many bodies it is estimated from a million random pairs.
    """
    count = len(mass)
    if count <= _MAX_EXACT_VIRIAL:
        first, second = np.triu_indices(count, 1)
    else:
        first, second = random.integers(count, size=(2, 1_000_000))
    gaps = lengths(offset.take(first, axis=0) - offset.take(second, axis=0))
    terms = mass[first] * mass[second] * _distance_times_pull(level, gaps)
    return terms.sum() * (1 if count <= _MAX_EXACT_VIRIAL else count**2 / 2 / len(terms))
