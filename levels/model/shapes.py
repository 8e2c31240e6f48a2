"""The keys of outlines: a body's `shape`, and the fixed `ground`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from pydantic import model_validator

from ...components import Shape
from ...components.outlines import Floats
from ...components.shape import MAX_CORNERS, anticlockwise, centroid, is_centered, outline_flaw
from .. import limits
from ..errors import LevelError, Mistake, describe_value, key_error
from .keys import KeyModel, Scope, key
from .source import value_in
from .values import (
    FLAG,
    Flag,
    Length,
    ValueType,
    entries_of,
    is_list,
    pair,
    quantity,
    read_items,
    vector,
)

Corners = tuple[tuple[float, float], ...]
_POINT = vector("length", "distance")
_SMOOTH_PIECES = 8
"""A smooth profile has this many straight pieces from each of its points to the next."""
_PROFILE_DEPTH = 1.0
"""How far the ground reaches below the floor and a profile's lowest point, in metres."""


def _points(most: int, closed: bool) -> ValueType:
    """A list of points. If it is `closed`, they must be the corners of a simple polygon."""

    def read(value: Any, scope: Scope) -> Corners:
        if not is_list(value):
            raise LevelError(
                f"found {describe_value(value)}; give a list, as [[0, 0], [1, 0], ...]"
            )
        if len(value) > most:
            raise LevelError(f"found {len(value):,} corners; the limit is {most:,}")
        points = read_items(_POINT.read, value, scope)
        if closed and (flaw := outline_flaw(np.array(points), most)):
            raise LevelError(flaw)
        return points

    return ValueType(read, "list of `[x, y]`", {"type": "array", "items": _POINT.schema})


_BOX = pair(quantity("length", positive=True), "[width, height]")


class ShapeKeys(KeyModel):
    """The outline of a body that is no ball. The body is a slab with this outline."""

    box: Annotated[tuple[float, float], _BOX] | None = key(None, "A rectangle about `position`.")
    polygon: Annotated[Corners, _points(MAX_CORNERS, closed=True)] | None = key(
        None, "Its corners in order, measured from `position`. It may be concave."
    )
    depth: Length | None = key(
        None, "Gives its volume, buoyancy and drag. Left out, it is as deep as it is narrow."
    )

    exclusive: ClassVar = (("box", "polygon"),)
    alternatives: ClassVar = (("box",), ("polygon",))

    @model_validator(mode="before")
    @classmethod
    def _take_component(cls, data: Any) -> Any:
        if isinstance(data, Shape) and data.flaw:
            raise LevelError(data.flaw)
        return shape_keys(data) if isinstance(data, Shape) else data

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        if flaw := self.component.flaw:
            raise key_error("box" if self.box else "polygon", flaw)
        return self

    @cached_property
    def center(self) -> tuple[float, float]:
        """The centre of mass, measured from `position` when the angle is 0."""
        if not self.polygon or is_centered(points := np.array(self.polygon)):
            return 0.0, 0.0  # so that a saved shape and its position return bit for bit
        x, y = centroid(points).tolist()
        return x, y

    @cached_property
    def component(self) -> Shape:
        if self.box:
            shape = Shape.box(*self.box, self.depth)
        else:
            shape = Shape(anticlockwise(np.array(self.polygon) - self.center), self.depth)
        return _first_equal(shape, shape.points.tobytes())


@lru_cache(maxsize=256)
def _first_equal(shape: Shape, _bits: bytes) -> Shape:
    """Shapes that are equal to the bit share one object, which is checked and measured once."""
    return shape


def shape_keys(shape: Shape) -> dict[str, Any]:
    """The value of `shape` that gives exactly this component."""
    size = (2 * shape.points.max(0)).tolist()
    is_box = np.array_equal(shape.points, Shape.box(*size).points)
    keys = {"box": size} if is_box else {"polygon": shape.points.tolist()}
    return keys if shape.depth is None else keys | {"depth": float(shape.depth)}


class Ground(KeyModel):
    """An entry of `ground`: a fixed, solid piece of any outline."""

    polygon: Annotated[Corners, _points(limits.GROUND_CORNERS, closed=True)] | None = key(
        None, "Its corners, in order."
    )
    profile: Annotated[Corners, _points(limits.GROUND_CORNERS, closed=False)] | None = key(
        None, "The surface of hills, from left to right. All below it is solid."
    )
    smooth: Flag = key(False, "Draws a curve through the points of a `profile`.")

    exclusive: ClassVar = (("polygon", "profile"),)
    alternatives: ClassVar = (("polygon",), ("profile",))

    @classmethod
    def check_keys(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        yield from super().check_keys(given, scope)
        if "polygon" in given and _is_true(given.get("smooth")):
            yield "smooth", "suits only a `profile`; remove it"

    @model_validator(mode="after")
    def _check_profile(self) -> Self:
        if self.profile is None or "corners" in vars(self):  # then it was checked before
            return self
        if len(self.profile) < 2:
            raise key_error("profile", f"found {len(self.profile)} points; give at least 2")
        steps = np.diff([x for x, _ in self.profile])
        if (back := steps <= 0 if self.smooth else steps < 0).any():
            message = "is not to the right of the point before it; list them from left to right"
            raise LevelError([Mistake(message, ("profile", int(back.argmax()) + 1))])
        if flaw := outline_flaw(self._outline(), limits.GROUND_CORNERS):
            raise key_error("profile", flaw)
        return self

    @cached_property
    def corners(self) -> Corners:
        """Its whole outline, anticlockwise."""
        return anticlockwise(self._outline())

    def _outline(self) -> Floats:
        if self.polygon:
            return np.array(self.polygon)
        surface = _smoothed(np.array(self.profile)) if self.smooth else np.array(self.profile)
        bottom = min(surface[:, 1].min(), 0) - _PROFILE_DEPTH
        return np.vstack([surface, (surface[-1, 0], bottom), (surface[0, 0], bottom)])


def _smoothed(points: Floats) -> Floats:
    """A cubic curve through the points. It is level at both ends and at each top and bottom.

    The slope at a point is the harmonic mean of the slopes on either side, so it never overshoots.
    """
    (x, y), (width, rise) = points.T, np.diff(points, axis=0).T
    before, after = rise[:-1] / width[:-1], rise[1:] / width[1:]
    slope, steady = np.zeros(len(points)), np.sign(before) * np.sign(after) > 0
    slope[1:-1][steady] = 2 / (1 / before[steady] + 1 / after[steady])
    t = np.arange(_SMOOTH_PIECES)[:, None] / _SMOOTH_PIECES
    bend = width * t * (1 - t) * ((1 - t) * slope[:-1] - t * slope[1:])
    curve = np.stack([x[:-1] + t * width, y[:-1] + rise * t * t * (3 - 2 * t) + bend])
    return np.vstack([curve.T.reshape(-1, 2), points[-1]])


def _is_true(value: Any) -> bool:
    """Whether a flag that is not checked yet says yes."""
    try:
        return FLAG.read(value, Scope())
    except LevelError:
        return False


def _count_corners(entry: Any) -> int:
    """How many corners an entry of `ground` will have, before any time is spent on checking it."""
    keys = entry.given() if isinstance(entry, Ground) else entry
    if is_list(profile := value_in(keys, "profile")):
        pieces = _SMOOTH_PIECES if _is_true(value_in(keys, "smooth")) else 1
        return max(len(profile) - 1, 0) * pieces + 3  # the last point, and two corners below
    return len(polygon) if is_list(polygon := value_in(keys, "polygon")) else 3


def _read_ground(value: Any, scope: Scope) -> tuple[Ground, ...]:
    count = sum(map(_count_corners, value if is_list(value) else [value]))
    if count > limits.GROUND_CORNERS:
        raise LevelError(f"makes {count:,} corners; the limit is {limits.GROUND_CORNERS:,}")
    return _PIECES.read(value, scope)


_PIECES = entries_of(Ground, "ground")
GROUND_PIECES = ValueType(_read_ground, _PIECES.words, _PIECES.schema)
