"""What a goal is, and how an entry of `goals` finds its kind."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Any, ClassVar, Self

from pydantic import model_validator

from ..errors import LevelError, advice, is_blank, shown
from ..model.keys import Keys, Scope, fold, key, within, wrong, wrong_mode
from ..model.values import BodyName, Duration, Flag, Text
from .situation import Situation
from .zone import Area, Zone

GOALS: dict[str, type[Goal]] = {}


@dataclass(frozen=True)
class Contact:
    """A goal's body met something. In a merge, either of the two may be gone already."""

    body: str
    other: str | None
    """None for a wall, the floor or an obstacle."""
    speed: float
    place: complex


class Goal(Keys):
    """An entry of `goals` is `kind: {keys}`. Every kind takes these keys too."""

    body: BodyName | None = key(None, "Who must do it. Left out, the ship or anything launched.")
    label: Text = key("", "What the player is told. Left out, it is worded from the keys.")
    hold: Duration | None = key(
        None, "How long it must stay true without a break. Not for a contact or for `survive`."
    )
    then: Flag = key(
        False, "It counts only after the goals above it, and for the shot that reached the last."
    )

    heading: ClassVar[str] = ""
    """The name that it is registered under."""
    forbids: ClassVar[bool] = False
    """Meeting it is a failure, and it never has to be reached."""
    only: ClassVar[str | None] = None
    """The mode that it needs."""

    def met(self, now: Situation, row: int) -> bool:
        """Whether a body meets the goal at this moment."""
        return False

    def touched(self, now: Situation, contact: Contact) -> bool | str:
        """Whether a contact meets the goal; or text, to say why it ruins the body's chance."""
        return False

    def describe(self, now: Situation) -> str:
        """What to do, in a few words."""
        return self.heading.replace("_", " ").capitalize()

    def requirement(self, now: Situation) -> str:
        """The figures to reach, shown under the label or the description."""
        return ""

    def reading(self, now: Situation, row: int) -> str:
        """How near a body is to it, in a few words."""
        return ""

    def breach(self, name: str) -> str:
        """For a goal that forbids: what a body did wrong."""
        return f"{name} broke a rule"

    def area(self, now: Situation) -> Area | None:
        """Where it is, to be drawn."""
        zone = getattr(self, "zone", None)
        return zone.at(now) if isinstance(zone, Zone) else None

    def settled_for(self, now: Situation, row: int) -> float:
        """A time within which `met` cannot change, if the usual checks could miss that."""
        return inf

    def needs(self) -> list[str]:
        """The bodies, besides `body`, without which it cannot be judged."""
        return [name for x in vars(self).values() if isinstance(x, Zone) for name in x.names()]

    @property
    def lasting(self) -> float:
        """How long `met` must stay true."""
        return self.hold or 0.0

    @model_validator(mode="after")
    def _roomy(self) -> Self:
        for name, zone in vars(self).items():
            if isinstance(zone, Zone) and not (zone.radius or zone.width):
                raise wrong(name, "has no size; give a radius, or a width and a height")
        return self

    @staticmethod
    def entry(value: Any, scope: Scope) -> Goal:
        """One entry of `goals`. Raises LevelError."""
        if isinstance(value, Goal):
            return value
        if not isinstance(value, Mapping) or not value:
            raise LevelError(f"found {shown(value)}; give a goal, as {{hit: {{target: Moon}}}}")
        name, *strays = value
        if fold(name) not in GOALS:
            raise wrong(name, f"unknown kind of goal; {advice(str(name), GOALS)}")
        if strays:
            raise wrong(strays[0], f"stands beside {name!r}; indent it under that key")
        kind = GOALS[fold(name)]
        if scope.mode and kind.only and kind.only != scope.mode:
            raise wrong(name, wrong_mode(scope.mode, kind.only))  # type: ignore
        try:
            return kind.read({} if is_blank(value[name]) else value[name], scope)
        except LevelError as error:
            raise LevelError(within((name,), error)) from None


def register_goal(name: str, kind: type[Goal]) -> None:
    """Let an entry of `goals` be `name: {keys}`, whose keys are the fields of a Goal's subclass."""
    if not (isinstance(kind, type) and issubclass(kind, Goal)):
        raise TypeError(f"{kind!r} must be a subclass of Goal")
    kind.heading = fold(name)
    GOALS[kind.heading] = kind
