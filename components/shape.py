"""The shape of a body that is no ball."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .checks import LARGEST, BodyError
from .outlines import crossing

Point = tuple[float, float]
MAX_CORNERS = 100
_LEAST_AREA = 1e-9
"""As a share of the square of an outline's size. Less is taken for rounding."""
_SIZES = 1e-30, 1e30
"""Of an outline. Its moment of inertia, which goes as the fourth power, must stay a number."""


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
        """From corners in either order, which are moved to have their centroid at the origin.

        Raises BodyError unless they make a simple polygon.
        """
        points = np.array(corners, float)
        if flaw := outline_flaw(points):
            raise BodyError(f"shape: {flaw}")
        return cls(anticlockwise(points - centroid(points)), depth)

    @cached_property
    def points(self) -> NDArray[np.float64]:
        """The corners, shape (k, 2). Do not write to it."""
        return np.array(self.corners, float)

    @cached_property
    def bounds(self) -> NDArray[np.float64]:
        """The lowest x and y of the corners, and then the highest, shape (2, 2)."""
        return np.array([self.points.min(0), self.points.max(0)])

    @cached_property
    def flaw(self) -> str | None:
        """Why the physics cannot use it, with the remedy; None if it can."""
        try:
            points, depth = self.points, 1.0 if self.depth is None else self.depth + 0.0
        except (TypeError, ValueError):
            return "found something other than numbers; make it with Shape.box or Shape.polygon"
        if flaw := outline_flaw(points):
            return flaw
        if self.area < 0 or not is_centered(points):
            return (
                "the corners do not run anticlockwise about their centroid; "
                "use Shape.polygon, or Shape.box with sizes above 0"
            )
        return None if 0 < depth <= LARGEST else f"depth is {depth:g}; give a length above 0"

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
    def half_width(self) -> float:
        """A size for tolerances: half the width of a long plank, and about that for others."""
        return self.area / (4 * self.radius)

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


def outline_flaw(points: NDArray[np.float64], most: int = MAX_CORNERS) -> str | None:
    """Why these corners make no simple polygon, with the remedy; None if they make one."""
    if points.ndim != 2 or points.shape[1] != 2 or len(points) < 3:
        return "a polygon needs at least 3 corners; give each as [x, y]"
    if len(points) > most:
        return f"found {len(points):,} corners; the limit is {most:,}"
    if not np.isfinite(points).all():
        return "a corner is not a finite number; give each as [x, y]"
    seen: dict[Point, int] = {}
    for number, (x, y) in enumerate(points.tolist(), 1):
        if (first := seen.setdefault((x, y), number)) != number:
            return (
                f"corners {first} and {number} are both at [{x:g}, {y:g}]; "
                "give each corner once, since the outline closes by itself"
            )
    size = float(np.ptp(points, axis=0).max())
    if not _SIZES[0] <= size <= _SIZES[1]:
        return f"it is {size:g} across; give a size from {_SIZES[0]:g} to {_SIZES[1]:g}"
    least = _LEAST_AREA * size**2
    if abs(_crosses(points - points[0])).sum() > 2 * least and (edges := crossing(points)):
        one, other = (f"from corner {edge + 1} to {(edge + 1) % len(points) + 1}" for edge in edges)
        return (
            f"the polygon crosses itself: the edge {one} meets the edge {other}; "
            "list the corners in order around the outline"
        )
    if abs(signed_area(points)) <= least:
        return "the polygon has no area, since its corners lie on one line; make it thicker"
    return None


def is_centered(points: NDArray[np.float64]) -> bool:
    """Whether a polygon's centroid is at the origin, apart from rounding."""
    return bool(abs(centroid(points)).max() <= 1e-6 * abs(points).max())


def anticlockwise(points: NDArray[np.float64]) -> tuple[Point, ...]:
    """The corners of a polygon, in the order that goes round it anticlockwise."""
    return tuple(map(tuple, (points if signed_area(points) > 0 else points[::-1]).tolist()))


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
