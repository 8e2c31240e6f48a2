"""How a level looks when it opens. None of it changes the physics."""

from __future__ import annotations

import re
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import model_validator

from ...components import Trail
from ..errors import key_error
from .body import TrailLength
from .keys import KeyModel, Scope, key
from .values import (
    BODY_NAME,
    BodyName,
    Density,
    Duration,
    Length,
    Point,
    ValueType,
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

    center: Point | None = key(None, "The point in the middle of the window.")
    width: Length | None = key(None, "How much of the world the window spans.")
    follow: Annotated[str, or_word("center_of_mass", "center_of_mass", BODY_NAME)] | None = key(
        None, "What stays in the middle."
    )
    rotate_with: BodyName | None = key(
        None, "Turns the view so that the line from the followed point to this body stays level."
    )


class Spawn(KeyModel):
    """The medium planet that the player can fling. The window chooses what is left out."""

    radius: Length | None = key(None, "Its size.")
    density: Density | None = key(None, "Its density.")
