"""Generators that place bodies at random: `random` and `cluster`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import model_validator

from ...components.camera import as_complex
from ..errors import key_error
from ..model.keys import key
from ..model.scenery import Borders
from ..model.settings import Settings
from ..model.values import Length, NonNegative, Range, choice, quantity, range_of
from .registry import Site
from .swarm import (
    Count,
    Distances,
    Floats,
    Swarm,
    Vectors,
    circular_speed_squared,
    gaussian_vectors,
    random_directions,
    recenter,
)

Heading = Literal["any", "tangential", "clockwise", "outward", "inward"]
Profile = Literal["uniform", "plummer"]
_TURNS = {"tangential": 1j, "clockwise": -1j, "outward": 1, "inward": -1}
Circles = tuple[Vectors, Floats]
"""Centres and radii."""
Indices = NDArray[np.intp]
_MAX_EXACT_VIRIAL = 1000
"""Up to this many bodies, the virial is summed over every pair."""
_MAX_SEPARATED = 50_000
"""The most bodies that are kept from overlapping. More would take too long."""
_MAX_COMPARISONS = 50_000_000
"""How many pairs are compared before giving up. It takes a second or two."""


class Random(Swarm):
    """Bodies at random in a circle, a belt or a box, clear of each other and of earlier ones."""

    count: Count = key(..., "How many bodies.")
    within: Distances | None = key(None, "Their greatest distance from the centre, or a range.")
    box: Borders | None = key(None, "A box about the centre, in place of `within`.")
    speed: Annotated[Range, range_of("speed")] = key(Range(0, 0), "The speed of each body.")
    direction: Annotated[Heading, choice(Heading)] = key(
        "any", "`tangential` is anticlockwise about the centre."
    )
    separation: NonNegative = key(
        1.0, "The least distance between two, as a multiple of their radii added."
    )

    exclusive: ClassVar = (*Swarm.exclusive, ("within", "box"))
    alternatives: ClassVar = (("within",), ("box",))
    motion_keys: ClassVar = ("velocity", "speed", "direction")

    @model_validator(mode="after")
    def _check_keys_act(self) -> Self:
        if self.direction != "any" and not self.speed.max:
            raise key_error(
                "direction", "does nothing to bodies at rest; give a speed, or remove it"
            )
        return self

    def arrange(self, site: Site, mass: Floats, radius: Floats) -> tuple[Vectors, Vectors]:
        offset = self._draw_positions(site.random, radius)
        if self.separation and (radius.any() or site.bodies.radius.any()):
            self._keep_apart(site, offset, radius)
        if self.direction == "any":
            heading = random_directions(site.random, self.count)
        else:
            heading = _TURNS[self.direction] * np.exp(1j * np.angle(offset))
        return offset, self.speed.draw(site.random, self.count) * heading

    def _draw_positions(self, random: np.random.Generator, radius: Floats) -> Vectors:
        if self.within is None:
            assert self.box
            room = np.maximum(np.array([self.box.width, self.box.height]) / 2 - radius[:, None], 0)
            return as_complex(random.uniform(-room, room))
        if self.within.log:
            return self.within.draw(random, len(radius)) * random_directions(random, len(radius))
        near = self.within.min if self.within.min < self.within.max else 0
        distance = np.sqrt(random.uniform(near**2, self.within.max**2, len(radius)))
        return distance * random_directions(random, len(radius))

    def _keep_apart(self, site: Site, offset: Vectors, radius: Floats) -> None:
        """Draw new positions for the bodies that are too close to another, until none is."""
        if self.count > _MAX_SEPARATED and radius.any():
            raise key_error(
                "count", f"only {_MAX_SEPARATED:,} can be kept apart; set `separation: 0`"
            )
        reach = radius * self.separation
        if self.box:
            extent = np.hypot(self.box.width, self.box.height) / 2
        else:
            extent = self.within.max if self.within else 0
        if (reach**2).sum() > (extent + reach.max()) ** 2:
            raise key_error("count", "they cannot fit; give fewer or smaller bodies, or more space")
        others = as_complex(site.bodies.position) - self.center(site)[1]
        other_reach = site.bodies.radius * self.separation
        near = abs(others) < extent + reach.max() + other_reach
        others, other_reach = others[near], other_reach[near]
        waiting = np.argsort(-reach, kind="stable")  # large bodies first, while there is room
        work = 0
        while len(waiting) and work < _MAX_COMPARISONS:
            new, old = (offset[waiting], reach[waiting]), (others, other_reach)
            failed = np.zeros(len(waiting), bool)
            for first, second, looked_at in _overlaps(new, new):
                failed[np.maximum(first, second)[first != second]] = True
                work += looked_at
            for first, _, looked_at in _overlaps(new, old):
                failed[first], work = True, work + looked_at
            for _, second, looked_at in _overlaps(old, new):
                failed[second], work = True, work + looked_at
            settled, waiting = waiting[~failed], waiting[failed]
            others = np.append(others, offset[settled])
            other_reach = np.append(other_reach, reach[settled])
            offset[waiting] = self._draw_positions(site.random, radius[waiting])
            work += 20_000 + 5 * len(others)  # the overhead of a round, counted as pairs
        if len(waiting):
            raise key_error(
                "count",
                f"{len(waiting):,} of {self.count:,} found no room; "
                "give fewer or smaller bodies, more space, or `separation: 0`",
            )


def _overlaps(ours: Circles, theirs: Circles) -> Iterator[tuple[Indices, Indices, int]]:
    """Find overlapping circles by a sweep along x.

    Only pairs are found in which the left edge of `theirs` lies within the width of `ours`, so call
    it both ways round. Each batch holds the two arrays of indices and the number of pairs compared.
    """
    (centers, reach), (others, other_reach) = ours, theirs
    order = np.argsort(others.real - other_reach)
    lefts = (others.real - other_reach)[order]
    starts = lefts.searchsorted(centers.real - reach)
    spans = lefts.searchsorted(centers.real + reach) - starts
    for batch in np.array_split(np.arange(len(centers)), 1 + spans.sum() // 1_000_000):
        counts = spans[batch]
        first = np.repeat(batch, counts)
        skips = np.repeat(starts[batch] - (counts.cumsum() - counts), counts)
        second = order[np.arange(len(first)) + skips]
        touch = abs(centers[first] - others[second]) < reach[first] + other_reach[second]
        yield first[touch], second[touch], len(first)


class Cluster(Swarm):
    """A round cloud with random motions, scaled to its own gravity."""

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

    def arrange(self, site: Site, mass: Floats, radius: Floats) -> tuple[Vectors, Vectors]:
        random, share = site.random, site.random.random(self.count)
        if self.profile == "plummer":  # a share r²/(r² + a²) lies within r; it ends at 10a
            share = 1 / (1 - share * 100 / 101) - 1
        offset = self.size_ * np.sqrt(share) * random_directions(random, self.count)
        recenter(offset, mass)
        weights = mass if mass.any() else np.ones(self.count)
        motion = np.zeros(self.count, complex)
        stirring, turning = (
            gaussian_vectors(random, self.count),
            1j * np.sign(self.rotation) * offset,
        )
        turning /= np.hypot(abs(offset), self.size_)
        for part, energy in ((stirring, 1 - abs(self.rotation)), (turning, abs(self.rotation))):
            recenter(part, mass)
            motion += part * np.sqrt(energy / (_mean_square(part, weights) or 1))
        pull = _virial(site.level, offset, mass, random) / weights.sum()
        central = _distance_times_pull(site.level, abs(offset)) * self.center(site)[0]
        balance = pull + np.average(central, weights=weights)
        return offset, motion * np.sqrt(
            self.virial * balance / (_mean_square(motion, weights) or 1)
        )


def _mean_square(vectors: Vectors, weights: Floats) -> float:
    return float(np.average(abs(vectors) ** 2, weights=weights))


def _distance_times_pull(level: Settings, distance: NDArray[Any]) -> Floats:
    """For a unit of mass that pulls. It is 0 for two bodies on one spot."""
    return np.nan_to_num(circular_speed_squared(level, 1.0, distance))


def _virial(level: Settings, offset: Vectors, mass: Floats, random: np.random.Generator) -> float:
    """The sum over pairs of distance times force. In balance it is twice the kinetic energy.

    For many bodies it is estimated from a million random pairs.
    """
    count = len(mass)
    if count <= _MAX_EXACT_VIRIAL:
        first, second = np.triu_indices(count, 1)
    else:
        first, second = random.integers(count, size=(2, 1_000_000))
    terms = (
        mass[first]
        * mass[second]
        * _distance_times_pull(level, abs(offset[first] - offset[second]))
    )
    return terms.sum() * (1 if count <= _MAX_EXACT_VIRIAL else count**2 / 2 / len(terms))
