"""The shape of a body that is no ball."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    """Earth mode: the body is a slab with this outline. Its Collider then only encloses it.

    >>> plank = Shape.box(2, 0.5)
    >>> plank.area, plank.thickness, plank.inertia
    (1.0, 0.5, 0.3541666666666667)
    """

    physical: ClassVar[bool] = True

    corners: tuple[Point, ...]
    """Anticlockwise, relative to the centre of mass, when the body's angle is 0."""
    depth: float | None = None
    """At right angles to the plane. With None, the slab is as deep as it is narrow."""

    @classmethod
    def box(cls, width: float, height: float, depth: float | None = None) -> Self:
        x, y = width / 2, height / 2
        return cls(((-x, -y), (x, -y), (x, y), (-x, y)), depth)

    @classmethod
    def polygon(cls, corners: ArrayLike, depth: float | None = None) -> Self:
        """From corners in either order, which are moved to have their centroid at the origin."""
        points = np.array(corners, float)
        points = (points if signed_area(points) > 0 else points[::-1]) - centroid(points)
        return cls(tuple(map(tuple, points.tolist())), depth)

    @cached_property
    def points(self) -> NDArray[np.float64]:
        """The corners, shape (k, 2). Do not write to it."""
        return np.array(self.corners, float)

    @cached_property
    def area(self) -> float:
        return signed_area(self.points)

    @cached_property
    def radius(self) -> float:
        """Of the smallest circle about the centre of mass that encloses it."""
        return float(np.hypot(*self.points.T).max())

    @cached_property
    def thickness(self) -> float:
        """`depth`, or else the least width of the outline in any direction."""
        if self.depth is not None:
            return self.depth
        # The narrowest direction is at right angles to the line through some two corners.
        lines = (self.points[:, None] - self.points)[np.triu_indices(len(self.points), 1)]
        lines = lines[lines.any(1)]
        normals = lines[:, ::-1] * (1, -1) / np.hypot(*lines.T)[:, None]
        return float(np.ptp(normals @ self.points.T, axis=1).min())

    @property
    def volume(self) -> float:
        return self.area * self.thickness

    @cached_property
    def inertia(self) -> float:
        """The moment of inertia about the centre of mass, for each unit of mass."""
        here, there = self.points, np.roll(self.points, -1, 0)
        weights = _crosses(here)
        return float(
            weights @ (here * here + here * there + there * there).sum(1) / weights.sum() / 6
        )

    def __deepcopy__(self, _: object) -> Self:
        return self  # it never changes, so snapshots share it


def signed_area(points: NDArray[np.float64]) -> float:
    """Of a polygon; positive if its corners run anticlockwise."""
    return float(_crosses(points - points[0]).sum() / 2)


def centroid(points: NDArray[np.float64]) -> NDArray[np.float64]:
    near = points - points[0]  # which keeps the digits of a polygon far from the origin
    weights = _crosses(near)
    return points[0] + weights @ (near + np.roll(near, -1, 0)) / (3 * weights.sum())


def _crosses(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Twice the area of the triangle that each edge makes with the origin."""
    (x, y), (next_x, next_y) = points.T, np.roll(points, -1, 0).T
    return x * next_y - next_x * y
