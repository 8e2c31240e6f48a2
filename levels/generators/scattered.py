"""Bodies thrown down at random: a few kept apart, or a cluster."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import model_validator

from ..model.keys import key, wrong
from ..model.level import Level
from ..model.scenery import Borders
from ..model.values import Length, Ratio, Span, choice, quantity, span
from .registry import Site
from .swarm import (
    Count,
    Distances,
    Floats,
    Swarm,
    Vectors,
    as_vectors,
    directions,
    recenter,
    scatter,
)

Heading = Literal["any", "tangential", "clockwise", "outward", "inward"]
Profile = Literal["uniform", "plummer"]
_TURNS = {"tangential": 1j, "clockwise": -1j, "outward": 1, "inward": -1}
Circles = tuple[Vectors, Floats]
Indices = NDArray[np.intp]
_MOST_APART = 50_000
_MOST_WORK = 50_000_000
"""Pairs compared before giving up: a second or two."""


class Random(Swarm):
    """Bodies at random in a circle, a belt or a box, clear of each other and of earlier ones."""

    count: Count = key(..., "How many bodies.")
    within: Distances | None = key(None, "Their greatest distance from the centre, or a range.")
    box: Borders | None = key(None, "Or `{width, height}`, about the centre.")
    speed: Annotated[Span, span("speed")] = key(Span(0, 0), "Of each.")
    direction: Annotated[Heading, choice(Heading)] = key(
        "any", "`tangential` is anticlockwise about the centre."
    )
    separation: Ratio = key(1.0, "Least distance of two, as a multiple of their radii added.")

    exclusive: ClassVar = (*Swarm.exclusive, ("within", "box"))
    alternatives: ClassVar = (("within",), ("box",))
    motion_keys: ClassVar = ("velocity", "speed", "direction")

    @model_validator(mode="after")
    def _check_keys_act(self) -> Self:
        if self.direction != "any" and not self.speed.max:
            raise wrong("direction", "does nothing to bodies at rest; give a speed, or remove it")
        return self

    def arrange(self, site: Site, mass: Floats, radius: Floats) -> tuple[Vectors, Vectors]:
        offset = self._spots(site.random, radius)
        if self.separation and (radius.any() or site.bodies.radius.any()):
            self._keep_apart(site, offset, radius)
        if self.direction == "any":
            heading = directions(site.random, self.count)
        else:
            heading = _TURNS[self.direction] * np.exp(1j * np.angle(offset))
        return offset, self.speed.draw(site.random, self.count) * heading

    def _spots(self, random: np.random.Generator, radius: Floats) -> Vectors:
        if self.within is None:
            assert self.box
            room = np.maximum(np.array([self.box.width, self.box.height]) / 2 - radius[:, None], 0)
            return as_vectors(random.uniform(-room, room))
        if self.within.log:
            return self.within.draw(random, len(radius)) * directions(random, len(radius))
        near = self.within.min if self.within.min < self.within.max else 0
        distance = np.sqrt(random.uniform(near**2, self.within.max**2, len(radius)))
        return distance * directions(random, len(radius))

    def _keep_apart(self, site: Site, offset: Vectors, radius: Floats) -> None:
        """Draw again those that are too close, until none is."""
        if self.count > _MOST_APART and radius.any():
            raise wrong("count", f"only {_MOST_APART:,} can be kept apart; set `separation: 0`")
        reach = radius * self.separation
        if self.box:
            extent = np.hypot(self.box.width, self.box.height) / 2
        else:
            extent = self.within.max if self.within else 0
        if (reach**2).sum() > (extent + reach.max()) ** 2:
            raise wrong("count", "they cannot fit; give fewer or smaller bodies, or more space")
        others = as_vectors(site.bodies.position) - self.center(site)[1]
        other_reach = site.bodies.radius * self.separation
        near = abs(others) < extent + reach.max() + other_reach
        others, other_reach = others[near], other_reach[near]
        waiting = np.argsort(-reach, kind="stable")  # the large are the hardest to fit in late
        work = 0
        while len(waiting) and work < _MOST_WORK:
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
            offset[waiting] = self._spots(site.random, radius[waiting])
            work += 20_000 + 5 * len(others)  # a round's own cost, in pairs
        if len(waiting):
            raise wrong(
                "count",
                f"{len(waiting):,} of {self.count:,} found no room; "
                "give fewer or smaller bodies, more space, or `separation: 0`",
            )


def _overlaps(ours: Circles, theirs: Circles) -> Iterator[tuple[Indices, Indices, int]]:
    """Pairs that overlap, where theirs begins within the width of ours: a sweep along x.

    They come in batches, each with the number of pairs that it looked at.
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
    virial: Ratio = key(1.0, "Kinetic energy over that of balance: 0 collapses from rest.")
    rotation: Annotated[float, quantity("number", -1, 1)] = key(
        0.0, "The share of that energy in turning; below 0, clockwise."
    )

    only: ClassVar = "space"
    motion_keys: ClassVar = ("velocity", "virial", "rotation")

    @model_validator(mode="after")
    def _check_keys_act(self) -> Self:
        if self.rotation and not self.virial:
            raise wrong("rotation", "does nothing with `virial: 0`, which is at rest; remove one")
        return self

    def arrange(self, site: Site, mass: Floats, radius: Floats) -> tuple[Vectors, Vectors]:
        random, share = site.random, site.random.random(self.count)
        if self.profile == "plummer":  # seen from above it holds r²/(r² + a²); cut at 10a
            share = 1 / (1 - share * 100 / 101) - 1
        offset = self.size_ * np.sqrt(share) * directions(random, self.count)
        recenter(offset, mass)
        weights = mass if mass.any() else np.ones(self.count)
        motion = np.zeros(self.count, complex)
        stirring, turning = scatter(random, self.count), 1j * np.sign(self.rotation) * offset
        turning /= np.hypot(abs(offset), self.size_)
        for part, energy in ((stirring, 1 - abs(self.rotation)), (turning, abs(self.rotation))):
            recenter(part, mass)
            motion += part * np.sqrt(energy / (_mean_square(part, weights) or 1))
        pull = _virial(site.level, offset, mass, random) / weights.sum()
        central = _softened(site.level, abs(offset)) * site.level.G * self.center(site)[0]
        balance = pull + np.average(central, weights=weights)
        return offset, motion * np.sqrt(
            self.virial * balance / (_mean_square(motion, weights) or 1)
        )


def _mean_square(vectors: Vectors, weights: Floats) -> float:
    return float(np.average(abs(vectors) ** 2, weights=weights))


def _softened(level: Level, distance: NDArray[Any]) -> Floats:
    """Distance times the pull of a unit GM."""
    return np.nan_to_num(distance**2 / np.hypot(distance, level.softening) ** 3)


def _virial(level: Level, offset: Vectors, mass: Floats, random: np.random.Generator) -> float:
    """The sum over pairs of distance times force, which is twice the kinetic energy in balance.

    Exact up to a thousand bodies; beyond, from a million pairs.
    """
    count = len(mass)
    if count <= 1000:
        first, second = np.triu_indices(count, 1)
    else:
        first, second = random.integers(count, size=(2, 1_000_000))
    terms = mass[first] * mass[second] * _softened(level, abs(offset[first] - offset[second]))
    return level.G * terms.sum() * (1 if count <= 1000 else count**2 / 2 / len(terms))
