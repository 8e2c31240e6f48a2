"""What is solid in a level, and what stands still: the ground, obstacles, walls and the floor."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Self

import numpy as np

from ....components import Bodies, Friction, Obstacle, Rules, Surface
from ....components.layers import CollisionFilter
from ..compiler import Floats
from .layout import CORNER, EDGE, ENDLESS, FIXED, ITEM, Table

THICK = 8192.0  # m; a ball that is put inside a wall comes out on the right side
# pymunk works out a place on a line from its two ends. So that a place near the origin keeps its
# digits, an endless wall is made of pieces that grow with their distance.
_MARKS = [sign * 1024.0**power for sign in (-1, 1) for power in range(1, 7)]

Point = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Fixtures:
    """Equal rules give the same object, so `is` tells whether anything has changed."""

    items: Table
    corners: Table
    """Two for each item."""
    segments: list[Obstacle]
    """The same, for pymunk."""
    ground: list[Floats]
    """The solid outlines."""


@dataclass(frozen=True, eq=False)
class Solids:
    """The constraint that bodies do not pass through each other, nor through the fixtures."""

    fixtures: Fixtures
    bounce: Floats
    friction: Floats
    """These two are for each body."""
    rolling_resistance: float
    layers: CollisionFilter | None
    """The exceptions, if there are any."""

    @classmethod
    def of(cls, bodies: Bodies, rules: Rules) -> Self:
        bounce, friction = bodies.column(Surface)[:, 0], bodies.column(Friction)
        return cls(
            fixtures(rules.floor, rules.borders, rules.obstacles, rules.ground),
            np.where(np.isnan(bounce), rules.bounce, bounce),
            np.where(np.isnan(friction), rules.friction, friction),
            rules.rolling_resistance,
            CollisionFilter.of(bodies, rules),
        )


@lru_cache(maxsize=8)
def fixtures(
    floor: bool = False,
    borders: Point | None = None,
    obstacles: tuple[Obstacle, ...] = (),
    ground: tuple[tuple[Point, ...], ...] = (),
) -> Fixtures:
    """A box always has a floor."""
    xs, ys = [], [-THICK] if floor or borders else []
    if borders:
        width, height = borders
        xs, ys = [-width / 2 - THICK, width / 2 + THICK], [*ys, height + THICK]
    lines = [*obstacles]
    lines += [Obstacle(ring[k - 1], ring[k], 0.0) for ring in ground for k in range(len(ring))]
    walls = [Obstacle((-ENDLESS, y), (ENDLESS, y), THICK) for y in ys]
    walls += [Obstacle((x, -ENDLESS), (x, ENDLESS), THICK) for x in xs]

    ends = np.array([(line.start, line.end) for line in lines + walls], float).reshape(-1, 2, 2)
    half = (ends[:, 1] - ends[:, 0]) / 2
    length = np.hypot(*half.T)
    items, corners = np.zeros(len(ends), ITEM), np.zeros((len(ends), 2), CORNER)
    items["x"], items["y"] = ends.mean(1).T
    items["kind"], items["state"], items["size"], items["until"] = EDGE, FIXED, np.inf, np.inf
    items["pad"], items["edges"] = [line.radius for line in lines + walls], 1
    items["reach"] = length + items["pad"]
    items["corners"][: len(lines)] = 2  # the ends of a wall are out of reach
    corners["x"], corners["y"] = half.T[:, :, None] * (-1, 1)
    corners["half_length"][:, 0] = length
    corners["along_x"][:, 0], corners["along_y"][:, 0] = half.T / np.maximum(length, 1e-300)

    for near, far in pairwise(sorted(_MARKS)):
        if not borders or (near < max(borders) and far > -max(borders)):
            lines += [Obstacle((near, y), (far, y), THICK) for y in ys]
            lines += [Obstacle((x, near), (x, far), THICK) for x in xs]
    return Fixtures(items, corners.ravel(), lines, [np.array(ring, float) for ring in ground])
