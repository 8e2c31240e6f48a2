"""How a command tells a guard what it adds and what it changes. Points are x + iy."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....components import Bodies
from ....components.axes import as_complex
from ....components.placed import corners_of, shape_of
from ....levels.model.shapes import shape_keys

Keys = frozenset[int]


@dataclass(frozen=True)
class Things:
    """Some of what a scene holds. Combine two with `|`, `&` and `-`, as sets."""

    bodies: Keys = frozenset()
    """Serials."""
    parts: Keys = frozenset()
    """Keys of `bodies.parts`: joints, emitters and drains."""
    obstacles: Keys = frozenset()
    ground: Keys = frozenset()
    """These two are indices into the level's lists. What is added goes at the end of its list."""

    def __iter__(self) -> Iterator[Keys]:
        return iter((self.bodies, self.parts, self.obstacles, self.ground))

    def __len__(self) -> int:
        return sum(map(len, self))

    def __or__(self, other: "Things") -> "Things":
        return self._combined(other, frozenset.union)

    def __and__(self, other: "Things") -> "Things":
        return self._combined(other, frozenset.intersection)

    def __sub__(self, other: "Things") -> "Things":
        return self._combined(other, frozenset.difference)

    def _combined(self, other: "Things", combine: Callable[[Keys, Keys], Keys]) -> "Things":
        return Things(*map(combine, self, other))


class Footprint(NamedTuple):
    """What one thing is, and where: all that lies within `radius` of its points."""

    kind: str
    """ball, box, polygon, ground, ramp, peg, emitter, drain, rod, rope, spring, hinge, motor or
    weld. The tool that makes it has the same name."""
    points: np.ndarray
    """One for a disc, two for a line, and more for the corners of a polygon."""
    radius: float = 0.0


def body_footprint(bodies: Bodies, row: int) -> Footprint:
    corners = as_complex(corners_of(bodies, row)[:, :2])
    if shape := shape_of(bodies, row):
        return Footprint("box" if "box" in shape_keys(shape) else "polygon", corners)
    return Footprint("ball", corners, bodies.radius.item(row))
