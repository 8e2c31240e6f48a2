"""Regions of the world, which may move and turn with bodies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import hypot
from typing import Any, Self

from pydantic import model_validator

from ...components.vector import Vector, as_vector, cross, dot, height
from ..errors import key_error
from ..model.keys import KeyModel, Scope, key
from ..model.values import BodyName, Distance, Length, SpatialPoint
from .situation import Situation

MIN_DETECTED_DEPTH = 0.02
"""As a share of a zone's width. A body that goes in less deep may be missed between checks."""
NO_SIZE = "has no size; give a radius, or a width and a height"
UP = Vector(0, 0, 1)


@dataclass(frozen=True)
class Area:
    """A zone at one time: a disc, a ring or a box. Points are x + iy, or each a `Vector`.

    In three dimensions a disc is a ball, and a ring is a shell.
    """

    center: complex
    radius: float = 0.0
    inner: float = 0.0
    half: complex = 0j
    """Half of a box's width and height."""
    turn: complex = 1 + 0j
    """The direction of its x axis."""
    drift: complex = 0j
    """The velocity of its centre."""
    spin: float = 0.0
    """How fast it turns about `pole`."""
    half_depth: float = 0.0
    """Half of a box's length along `pole`."""
    pole: complex = UP
    """The direction of its z axis."""

    def turned(self, local: complex) -> complex:
        """A vector that is given along the zone's own axes, along those of the world."""
        if self.pole == UP:
            return local * self.turn
        ahead = cross(self.pole, self.turn)
        return local.real * self.turn + local.imag * ahead + height(local) * self.pole

    def unturned(self, vector: complex) -> complex:
        """The reverse of `turned`."""
        if self.pole == UP:
            return vector / self.turn
        axes = self.turn, cross(self.pole, self.turn), self.pole
        return as_vector([dot(vector, axis) for axis in axes])

    def _local(self, point: complex) -> complex:
        """A point of the world, from the zone's centre and along its axes."""
        return self.unturned(point - self.center)

    def outside(self, point: complex) -> float:
        """How far a point is from the edge; below 0 inside."""
        local = self._local(point)
        if self.half:
            gaps = [abs(local.real) - self.half.real, abs(local.imag) - self.half.imag]
            gaps += [abs(height(local)) - self.half_depth] if self.half_depth else []
            return hypot(*(max(gap, 0) for gap in gaps)) + min(max(gaps), 0)
        beyond = abs(local) - self.radius
        return max(beyond, self.inner - abs(local)) if self.inner else beyond

    def nearest(self, point: complex) -> complex:
        """The point itself, or else the nearest one inside."""
        local, half = self._local(point), self.half
        if half:
            pairs = (
                (local.real, half.real),
                (local.imag, half.imag),
                (height(local), self.half_depth),
            )
            local = as_vector([min(max(at, -limit), limit) for at, limit in pairs])
        else:
            size = abs(local)
            local = min(max(size, self.inner), self.radius) * (local / size if size else 1)
        return self.center + self.turned(local)

    def flow(self, point: complex) -> complex:
        """The velocity of a point that moves and turns with the zone."""
        return self.drift + self.spin * cross(self.pole, point - self.center)

    def settled_for(self, now: Situation, row: int) -> float:
        """A time during which a body cannot cross the edge by more than MIN_DETECTED_DEPTH."""
        place, sides = now.place(row), (self.half.real, self.half.imag, self.half_depth)
        narrowest = min(filter(None, sides), default=self.radius - self.inner)
        room = max(abs(self.outside(place)), MIN_DETECTED_DEPTH * narrowest)
        # Keep a margin, since the pull and the zone's own motion change too.
        return 0.7 * now.time_to_cover(row, room, abs(now.motion(row) - self.flow(place)))


class Zone(KeyModel):
    """A disc, a ring or a box; in three dimensions a ball, a shell or a box. A body is in it when
    its centre is.
    """

    center: SpatialPoint = key((0.0, 0.0), "Measured from `around`, if that is given.")
    radius: Distance = key(0.0, "The radius of a disc, or of a ring's outer edge.")
    inner: Distance = key(0.0, "The radius of a ring's inner edge.")
    width: Length | None = key(None, "The width of a box.")
    height: Length | None = key(None, "The height of a box.")
    depth: Length | None = key(None, "A box's length along z. Left out, `height`.", "space")
    around: BodyName | None = key(None, "The body that it moves with.")
    toward: BodyName | None = key(None, "It turns so that +x points from `around` to this body.")

    exclusive = (("width", "radius"), ("width", "inner"))

    @classmethod
    def check_keys(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        yield from super().check_keys(given, scope)
        needs = {"width": "height", "height": "width", "depth": "width", "toward": "around"}
        for name, needed in needs.items():
            if name in given and needed not in given:
                yield needed, f"is missing; `{name}` needs it"

    @model_validator(mode="after")
    def _check_values(self) -> Self:
        if self.inner and self.inner >= self.radius:
            raise key_error("inner", "leaves no ring; give a larger `radius`")
        if self.toward and self.toward == self.around:
            raise key_error("toward", "is the same body as `around`; name another")
        return self

    @property
    def has_size(self) -> bool:
        return bool(self.radius or self.width)

    def names(self) -> list[str]:
        """The names of the bodies that it moves with."""
        return [name for name in (self.around, self.toward) if name]

    def at(self, now: Situation) -> Area:
        """Where the zone is now. Raises LookupError if a body that it moves with is gone."""
        origin, drift, turn, spin, pole = 0j, 0j, 1 + 0j, 0.0, UP
        if self.around:
            row = now.row(self.around)
            origin, drift = now.place(row), now.motion(row)
        if self.toward and (arm := now.place(row := now.row(self.toward)) - origin):
            turn = arm / abs(arm)
            spin, pole = _rotation(arm, now.motion(row) - drift)
        half = complex(self.width or 0, self.height or 0) / 2
        is_solid = now.bodies.axes == 3 or any(self.center[2:])
        half_depth = (self.depth or self.height or 0) / 2 if is_solid else 0.0
        area = Area(origin, self.radius, self.inner, half, turn, drift, spin, half_depth, pole)
        offset = area.turned(as_vector(self.center))
        return replace(area, center=origin + offset, drift=drift + spin * cross(pole, offset))


def _rotation(arm: complex, motion: complex) -> tuple[float, complex]:
    """How fast an arm turns, and about which axis. Of the axis's two ends, it is the upper one."""
    if not (height(arm) or height(motion)):
        return (motion / arm).imag, UP
    momentum = cross(arm, motion)
    axis = momentum or cross(arm, cross(UP, arm)) or 1j  # an arm that does not turn stays level
    # A polar orbit has no upper end, and rounding must not choose between the two.
    pole = axis / abs(axis) * (-1 if height(axis) < -1e-9 * abs(axis) else 1)
    return dot(momentum, pole) / dot(arm, arm), pole
