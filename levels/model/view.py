"""How a level looks when it opens. None of it changes the physics."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import model_validator

from ...components import Trail
from ...components.perspective import FIELD_OF_VIEW_LIMITS
from ..errors import LevelError, describe_value, key_error
from .body import TrailLength
from .keys import KeyModel, Scope, key
from .values import (
    BODY_NAME,
    Angle,
    BodyName,
    Density,
    Duration,
    Flag,
    Length,
    SpatialPoint,
    ValueType,
    choice,
    or_word,
    quantity,
)

Overlay = Literal[
    "center_of_mass", "orbits", "swept_areas", "names", "velocities", "forces", "grid", "path"
]
Graph = Literal[
    "energy", "losses", "momentum", "angular_momentum", "distance", "height", "speed", "speeds"
]
_TIME = quantity("time", positive=True)


def _rate(value: Any, scope: Scope) -> float:
    if isinstance(value, str):
        value = re.sub(r"(?i)(x|×|/ ?s|per second)$", "", value.strip())
    return _TIME.read(value, scope)


Rate = Annotated[float, ValueType(_rate, "time", _TIME.schema)]


def _angle_between(low: float, high: float) -> ValueType:
    angle = quantity("angle")

    def read(value: Any, scope: Scope) -> float:
        if not low <= (found := angle.read(value, scope)) <= high:
            limits = f"{math.degrees(low):g} deg to {math.degrees(high):g} deg"
            raise LevelError(f"found {describe_value(value)}; give an angle from {limits}")
        return found

    return ValueType(read, "angle", angle.schema)


View = Literal["2d", "3d"]
EYE_KEYS = "elevation", "azimuth", "field_of_view"


class Trails(KeyModel):
    """The paths that bodies leave behind. A single value sets `length`."""

    length: TrailLength = key(int(Trail.defaults[0]), "Points in each; 0 for none.")
    duration: Duration | None = key(None, "They fade over this time. Left out, over their length.")

    shorthand: ClassVar = "length"


class Warp(KeyModel):
    """How much simulated time passes in a real second, such as `1000` or `2 days`. A single value
    sets `start`. The window chooses what is left out.
    """

    start: Rate | None = key(None, "When the level opens.")
    min: Rate | None = key(None, "The slowest that the player can set.")
    max: Rate | None = key(None, "The fastest that the player can set.")

    shorthand: ClassVar = "start"

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        rates = [rate for rate in (self.min, self.start, self.max) if rate is not None]
        if rates != sorted(rates):
            found = ", ".join(f"{rate:g}" for rate in rates)
            raise key_error("start", f"found {found}; min, start and max must rise in that order")
        return self


class Camera(KeyModel):
    """The first view. What is left out is fitted to the bodies."""

    center: SpatialPoint | None = key(None, "The point in the middle of the window.")
    width: Length | None = key(None, "How much of the world the window spans.")
    follow: Annotated[str, or_word("center_of_mass", "center_of_mass", BODY_NAME)] | None = key(
        None, "What stays in the middle."
    )
    rotate_with: BodyName | None = key(
        None, "Turns the view so that the line from the followed point to this body stays level."
    )
    view: Annotated[View, choice(View)] | None = key(
        None,
        "From above, or in perspective. Left out, `3d` if the level has three axes or an eye.",
        "space",
    )
    elevation: Annotated[float, _angle_between(-math.pi / 2, math.pi / 2)] | None = key(
        None, "The eye's angle above the plane. Over a bent sheet it is at least 8 deg.", "space"
    )
    azimuth: Angle | None = key(None, "Where the eye stands, anticlockwise from −y.", "space")
    field_of_view: Annotated[float, _angle_between(*FIELD_OF_VIEW_LIMITS)] | None = key(
        None, "The angle that the window's height spans.", "space"
    )
    plane: Flag = key(True, "Whether the reference plane and the stalks are drawn.", "space")

    @classmethod
    def check_keys(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        yield from super().check_keys(given, scope)
        if str(given.get("view")).lower() == "2d":
            for name in (name for name in EYE_KEYS if name in given):
                yield name, "does nothing with `view: 2d`; remove one of the two"

    @property
    def eye(self) -> dict[str, float]:
        """Those fields of a `Perspective` that are given."""
        return {name: value for name in EYE_KEYS if (value := getattr(self, name)) is not None}


class Spawn(KeyModel):
    """The medium planet that the player can fling. The window chooses what is left out."""

    radius: Length | None = key(None, "Its size.")
    density: Density | None = key(None, "Its density.")
