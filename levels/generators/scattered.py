"""The `random` generator: bodies scattered over an area, or in three dimensions a volume."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import model_validator

from ...components import CollisionLayer, Sensor
from ...components.axes import as_complex, as_pairs, lengths, with_axes
from ...components.layers import layers_passed
from ..errors import key_error
from ..model.keys import key
from ..model.scenery import Box
from ..model.values import NonNegative, Range, choice, range_of
from .registry import Site
from .swarm import Count, Distances, Swarm
from .vectors import Floats, directions_of, random_directions

Heading = Literal["any", "tangential", "clockwise", "outward", "inward"]
_TURNS = {"tangential": 1j, "clockwise": -1j, "outward": 1, "inward": -1}
Circles = tuple[Floats, Floats]
"""Centres and radii."""
Indices = NDArray[np.intp]
_MAX_SEPARATED = 50_000
"""The most bodies that are kept from overlapping. More would take too long."""
_MAX_COMPARISONS = 50_000_000
"""How many pairs are compared before giving up. It takes a second or two."""


class Random(Swarm):
    """Bodies at random in a circle, a belt or a box, clear of each other and of earlier ones.
    In three dimensions they fill a ball, a shell or a box.
    """

    count: Count = key(..., "How many bodies.")
    within: Distances | None = key(None, "Their greatest distance from the centre, or a range.")
    box: Box | None = key(None, "A box about the centre, in place of `within`.")
    speed: Annotated[Range, range_of("speed")] = key(Range(0, 0), "The speed of each body.")
    direction: Annotated[Heading, choice(Heading)] = key(
        "any", "`tangential` is anticlockwise about the centre, with z as the axis."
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

    @property
    def leaves_plane(self) -> bool:
        return super().leaves_plane or bool(self.box and self.box.depth)

    def arrange(self, site: Site, mass: Floats, radius: Floats) -> tuple[Floats, Floats]:
        offset = self._draw_positions(site, radius)
        if self.separation and not self.sensor and (radius.any() or site.bodies.radius.any()):
            self._keep_apart(site, offset, radius)
        if self.direction == "any":
            heading = random_directions(site.random, self.count, site.axes)
        elif self.direction in ("outward", "inward"):
            heading = _TURNS[self.direction] * directions_of(offset)
        else:
            heading = as_pairs(_TURNS[self.direction] * as_complex(directions_of(offset[:, :2])))
        return offset, self.speed.draw(site.random, self.count)[:, None] * heading

    def _half_box(self, axes: int) -> Floats:
        assert self.box
        return (
            np.array([self.box.width, self.box.height, self.box.depth or self.box.height][:axes])
            / 2
        )

    def _draw_positions(self, site: Site, radius: Floats) -> Floats:
        random, axes, count = site.random, site.axes, len(radius)
        if self.within is None:
            room = np.maximum(self._half_box(axes) - radius[:, None], 0)
            return random.uniform(-room, room)
        near, far = self.within.min if self.within.min < self.within.max else 0, self.within.max
        if self.within.log:
            distance = self.within.draw(random, count)
        elif axes == 2:
            distance = np.sqrt(random.uniform(near**2, far**2, count))
        else:
            distance = np.cbrt(random.uniform(near**3, far**3, count))
        return distance[:, None] * random_directions(random, count, axes)

    def _keep_apart(self, site: Site, offset: Floats, radius: Floats) -> None:
        """Draw new positions for the bodies that are too close to another, until none is."""
        passed = layers_passed(site.level.rules(), self.layer)
        meet_own = self.layer not in passed
        if self.count > _MAX_SEPARATED and radius.any() and meet_own:
            raise key_error(
                "count", f"only {_MAX_SEPARATED:,} can be kept apart; set `separation: 0`"
            )
        reach = radius * self.separation
        extent = self.within.max if self.within else lengths(self._half_box(site.axes))
        if meet_own and (reach**site.axes).sum() > (extent + reach.max()) ** site.axes:
            raise key_error("count", "they cannot fit; give fewer or smaller bodies, or more space")
        others = with_axes(site.bodies.position, site.axes) - self.center(site)[1]
        other_reach = site.bodies.radius * self.separation
        near = lengths(others) < extent + reach.max() + other_reach
        near &= ~site.bodies.has(Sensor)
        for name in passed:
            near &= site.bodies.column(CollisionLayer) != name
        others, other_reach = others[near], other_reach[near]
        waiting = np.argsort(-reach, kind="stable")  # large bodies first, while there is room
        work = 0
        while len(waiting) and work < _MAX_COMPARISONS:
            new, old = (offset[waiting], reach[waiting]), (others, other_reach)
            failed = np.zeros(len(waiting), bool)
            for first, second, looked_at in _overlaps(new, new) if meet_own else ():
                failed[np.maximum(first, second)[first != second]] = True
                work += looked_at
            for first, _, looked_at in _overlaps(new, old):
                failed[first], work = True, work + looked_at
            for _, second, looked_at in _overlaps(old, new):
                failed[second], work = True, work + looked_at
            settled, waiting = waiting[~failed], waiting[failed]
            if meet_own:
                others = np.append(others, offset[settled], axis=0)
                other_reach = np.append(other_reach, reach[settled])
            offset[waiting] = self._draw_positions(site, radius[waiting])
            work += 20_000 + 5 * len(others)  # the overhead of a round, counted as pairs
        if len(waiting):
            raise key_error(
                "count",
                f"{len(waiting):,} of {self.count:,} found no room; "
                "give fewer or smaller bodies, more space, or `separation: 0`",
            )


def _overlaps(ours: Circles, theirs: Circles) -> Iterator[tuple[Indices, Indices, int]]:
    """Find overlapping circles or spheres by a sweep along x.

    Only pairs are found in which the left edge of `theirs` lies within the width of `ours`, so call
    it both ways round. Each batch holds the two arrays of indices and the number of pairs compared.
    """
    (centers, reach), (others, other_reach) = ours, theirs
    order = np.argsort(others[:, 0] - other_reach)
    lefts = (others[:, 0] - other_reach)[order]
    starts = lefts.searchsorted(centers[:, 0] - reach)
    spans = lefts.searchsorted(centers[:, 0] + reach) - starts
    for batch in np.array_split(np.arange(len(centers)), 1 + spans.sum() // 1_000_000):
        counts = spans[batch]
        first = np.repeat(batch, counts)
        skips = np.repeat(starts[batch] - (counts.cumsum() - counts), counts)
        second = order[np.arange(len(first)) + skips]
        gaps = centers.take(first, axis=0) - others.take(second, axis=0)
        touch = lengths(gaps) < reach[first] + other_reach[second]
        yield first[touch], second[touch], len(first)
