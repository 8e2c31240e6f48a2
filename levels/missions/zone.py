"""Regions of the world, which may move and turn with bodies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import hypot
from typing import Any, Self

from pydantic import model_validator

from ..errors import key_error
from ..model.keys import KeyModel, Scope, key
from ..model.values import BodyName, Distance, Length, Point
from .situation import Situation

MIN_DETECTED_DEPTH = 0.02
"""As a share of a zone's width. A body that goes in less deep may be missed between checks."""


@dataclass(frozen=True)
class Area:
    """A zone at one time: a disc, a ring or a box. Points are x + iy."""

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

    def outside(self, point: complex) -> float:
        """How far a point is from the edge; below 0 inside."""
        local = (point - self.center) / self.turn
        if self.half:
            x, y = abs(local.real) - self.half.real, abs(local.imag) - self.half.imag
            return hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0)
        beyond = abs(local) - self.radius
        return max(beyond, self.inner - abs(local)) if self.inner else beyond

    def nearest(self, point: complex) -> complex:
        """The point itself, or else the nearest one inside."""
        local, half = (point - self.center) / self.turn, self.half
        if half:
            x = min(max(local.real, -half.real), half.real)
            local = complex(x, min(max(local.imag, -half.imag), half.imag))
        else:
            size = abs(local)
            local = min(max(size, self.inner), self.radius) * (local / size if size else 1)
        return self.center + local * self.turn

    def flow(self, point: complex) -> complex:
        """The velocity of a point that moves and turns with the zone."""
        return self.drift + 1j * self.spin * (point - self.center)

    def settled_for(self, now: Situation, row: int) -> float:
        """A time during which a body cannot cross the edge by more than MIN_DETECTED_DEPTH."""
        place = now.place(row)
        narrowest = min(self.half.real, self.half.imag) or self.radius - self.inner
        room = max(abs(self.outside(place)), MIN_DETECTED_DEPTH * narrowest)
        # Keep a margin, since the pull and the zone's own motion change too.
        return 0.7 * now.time_to_cover(row, room, abs(now.motion(row) - self.flow(place)))


class Zone(KeyModel):
    """A disc, a ring or a box. A body is in it when its centre is."""

    center: Point = key((0.0, 0.0), "Measured from `around`, if that is given.")
    radius: Distance = key(0.0, "The radius of a disc, or of a ring's outer edge.")
    inner: Distance = key(0.0, "The radius of a ring's inner edge.")
    width: Length | None = key(None, "The width of a box.")
    height: Length | None = key(None, "The height of a box.")
    around: BodyName | None = key(None, "The body that it moves with.")
    toward: BodyName | None = key(None, "It turns so that +x points from `around` to this body.")

    exclusive = (("width", "radius"), ("width", "inner"))

    @classmethod
    def check_keys(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        yield from super().check_keys(given, scope)
        for name, needed in (("width", "height"), ("height", "width"), ("toward", "around")):
            if name in given and needed not in given:
                yield needed, f"is missing; `{name}` needs it"

    @model_validator(mode="after")
    def _check_values(self) -> Self:
        if self.inner and self.inner >= self.radius:
            raise key_error("inner", "leaves no ring; give a larger `radius`")
        if self.toward and self.toward == self.around:
            raise key_error("toward", "is the same body as `around`; name another")
        return self

    def names(self) -> list[str]:
        """The names of the bodies that it moves with."""
        return [name for name in (self.around, self.toward) if name]

    def at(self, now: Situation) -> Area:
        """Where the zone is now. Raises LookupError if a body that it moves with is gone."""
        origin, drift, turn, spin = 0j, 0j, 1 + 0j, 0.0
        if self.around:
            row = now.row(self.around)
            origin, drift = now.place(row), now.motion(row)
        if self.toward and (arm := now.place(row := now.row(self.toward)) - origin):
            turn, spin = arm / abs(arm), ((now.motion(row) - drift) / arm).imag
        offset, half = complex(*self.center) * turn, complex(self.width or 0, self.height or 0) / 2
        drift += 1j * spin * offset
        return Area(origin + offset, self.radius, self.inner, half, turn, drift, spin)
