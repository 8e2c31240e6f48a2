"""What a mission lets the player do, how a win is rated, and the actions of its solution."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import model_validator

from ..errors import key_error
from ..model.colors import COLOR, Rgb
from ..model.keys import KeyModel, Scope, key
from ..model.values import (
    Distance,
    Duration,
    Flag,
    Kilograms,
    SpatialPoint,
    SpatialVelocity,
    Speed,
    Text,
    ValueType,
    choice,
    list_of,
    quantity,
    whole_number,
)
from .kit import MAX_KIT, PLACEMENTS, Placement
from .zone import Zone

Direction = Literal[
    "prograde",
    "retrograde",
    "outward",
    "inward",
    "normal",
    "antinormal",
    "up",
    "down",
    "left",
    "right",
]
MAX_LAUNCHES = 100
"""Each launched body is judged by a Python loop, so many more would be slow."""
_COUNT, _CLOCK, _FUEL = whole_number(0, MAX_LAUNCHES), quantity("time", 0), quantity("speed", 0)


class Launcher(KeyModel):
    """What the player launches, and from where."""

    zone: Zone = key(..., "Where a launch may start. With no size, it is one point.")
    speed: Speed = key(..., "The greatest speed of a launch, relative to the zone.")
    name: Text = key("Probe", "The bodies are Probe 1, Probe 2 and so on.")
    mass: Kilograms = key(0.0, "The mass of each launched body.")
    radius: Distance = key(0.0, "The radius of each launched body.")
    color: Annotated[Rgb, COLOR] | None = key(None, "Left out, each in turn from the palette.")
    lifetime: Duration | None = key(None, "After this long, a shot has missed and is removed.")
    preview: Duration | None = key(None, "How far ahead the path is shown while aiming.")


class Allowance(KeyModel):
    """The value of `limits`: what the player may spend."""

    time: Duration | None = key(None, "The reading of the clock at which the attempt ends.")
    launches: Annotated[int, _COUNT] = key(MAX_LAUNCHES, "How many bodies may be launched.")
    fuel: Speed | None = key(None, "The ship's delta-v: its thrust times the time that it burns.")


class Stars(KeyModel):
    """The most that may be used for two stars and for three, as `[two, three]`. Any other win
    earns one.
    """

    launches: Annotated[tuple[int, ...], list_of(_COUNT)] = key((), "Bodies launched.")
    fuel: Annotated[tuple[float, ...], list_of(_FUEL)] = key((), "Delta-v used.")
    time: Annotated[tuple[float, ...], list_of(_CLOCK)] = key((), "The clock at the win.")
    parts: Annotated[tuple[int, ...], list_of(whole_number(0, MAX_KIT))] = key(
        (), "Parts of the `kit` that were placed."
    )

    @model_validator(mode="after")
    def _check_pairs(self) -> Self:
        for name, marks in self.given().items():
            if len(marks) != 2 or marks[0] < marks[1]:
                raise key_error(
                    name, "give two values, the larger first: for two stars, and for three"
                )
        return self

    def earned(self, **used: float) -> int:
        """The number of stars for a win that used this much of what each key counts."""
        given = self.given().items()
        return 1 + min((sum(used[name] <= x for x in marks) for name, marks in given), default=2)


class Action(KeyModel):
    """An entry of `solution`: a launch, a key held down for a time, or a part that is placed.
    Burns may overlap.
    """

    at: Annotated[float, _CLOCK] = key(0.0, "The time on the level's clock at which it starts.")
    launch: SpatialVelocity | None = key(None, "The velocity, relative to the launcher's zone.")
    offset: SpatialPoint = key((0.0, 0.0), "Where the launch starts, from the centre of the zone.")
    thrust: Annotated[Direction, choice(Direction)] | None = key(None, "The direction of a burn.")
    duration: Duration | None = key(None, "How long the burn lasts.", alias="for")
    place: Placement | None = key(None, "A part of the `kit`, placed before the clock starts.")

    exclusive = (
        *(("launch", "thrust"), ("launch", "for"), ("thrust", "offset")),
        *(("place", other) for other in ("at", "launch", "offset", "thrust", "for")),
    )
    alternatives = (("launch",), ("thrust", "for"), ("place",))

    @classmethod
    def check_keys(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        if "thrust" in given and not given.keys() & {"for", "launch"}:
            yield "for", "is missing; say how long the burn lasts"
        else:
            yield from super().check_keys(given, scope)


class Timestamp(KeyModel):
    """An entry of `shots`, `held` or `reached` in a saved attempt."""

    body: Text = key(..., "The name of the body.")
    time: Annotated[float, _CLOCK] = key(0.0, "When it was launched, or began to meet the goal.")
    goal: Annotated[int, whole_number(0, 10**6)] = key(
        0, "The goal's place in `goals`, counted from 0."
    )


_TIMESTAMPS = list_of(ValueType(Timestamp.read, "`{body, time, goal}`", {"type": "object"}))


class Progress(KeyModel):
    """The value of `progress`, which saving writes so that an attempt carries on."""

    launches: Annotated[int, _COUNT] = key(0, "The launches made so far.")
    fuel: Annotated[float, _FUEL] = key(0.0, "The delta-v used so far.")
    shots: Annotated[tuple[Timestamp, ...], _TIMESTAMPS] = key(
        (), "When each body in play was launched."
    )
    held: Annotated[tuple[Timestamp, ...], _TIMESTAMPS] = key(
        (), "Since when each body has met a goal."
    )
    reached: Annotated[tuple[Timestamp, ...], _TIMESTAMPS] = key(
        (), "Which body reached each goal."
    )
    aided: Flag = key(False, "Whether the attempt was rewound, edited or watched.")
    parts: Annotated[tuple[Placement, ...], PLACEMENTS] = key(
        (), "Where the parts of the `kit` were put. They are among the bodies and the joints."
    )
    running: Flag = key(False, "Whether the machine has started, so that its parts must stay.")
