"""The base class of goals, and their registry."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Any, ClassVar, Self

from pydantic import model_validator

from ..errors import LevelError, describe_value, key_error, suggestion
from ..model.keys import KeyModel, Scope, key, normalize_key, read_single_key
from ..model.values import BodyName, Duration, Flag, Text
from .situation import Situation
from .zone import NO_SIZE, Area, Zone

GOALS: dict[str, type[Goal]] = {}


@dataclass(frozen=True)
class Contact:
    """A goal's body touched something. After a merge, one of the two is gone already."""

    body: str
    other: str | None
    """None for a wall, the floor or an obstacle."""
    speed: float
    place: complex


class Goal(KeyModel):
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
    """If true, meeting the goal is a failure, and a win does not need it."""
    only: ClassVar[str | None] = None
    """The one mode in which it works, or None for both."""

    def met(self, now: Situation, row: int) -> bool:
        """Whether a body meets the goal at this moment."""
        return False

    def touched(self, now: Situation, contact: Contact) -> bool | str:
        """Whether a contact meets the goal. Text means that the body has failed, and says why."""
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
        """For a goal that forbids something: the message when the named body does it."""
        return f"{name} broke a rule"

    def area(self, now: Situation) -> Area | None:
        """The region to draw for this goal, if it has one."""
        zone = getattr(self, "zone", None)
        return zone.at(now) if isinstance(zone, Zone) else None

    def settled_for(self, now: Situation, row: int) -> float:
        """A time during which `met` cannot change. The next check comes no later than that."""
        return inf

    def needs(self) -> list[str]:
        """The names of the bodies, besides `body`, that must exist for it to be judged."""
        return [name for x in vars(self).values() if isinstance(x, Zone) for name in x.names()]

    @property
    def lasting(self) -> float:
        """How long `met` must stay true."""
        return self.hold or 0.0

    @model_validator(mode="after")
    def _check_zones_have_size(self) -> Self:
        for name, zone in vars(self).items():
            if isinstance(zone, Zone) and not zone.has_size:
                raise key_error(name, NO_SIZE)
        return self


def read_goal(value: Any, scope: Scope) -> Goal:
    """Read one entry of `goals`. Raises LevelError."""
    if isinstance(value, Goal):
        return value
    if not isinstance(value, Mapping) or not value:
        raise LevelError(
            f"found {describe_value(value)}; give a goal, as {{hit: {{target: Moon}}}}"
        )
    name = next(iter(value))
    if normalize_key(name) not in GOALS:
        raise key_error(name, f"unknown kind of goal; {suggestion(str(name), GOALS)}")
    return read_single_key(value, name, GOALS[normalize_key(name)], scope)


def register_goal(name: str, kind: type[Goal]) -> None:
    """Let an entry of `goals` be `name: {keys}`, whose keys are the fields of a Goal's subclass."""
    if not (isinstance(kind, type) and issubclass(kind, Goal)):
        raise TypeError(f"{kind!r} must be a subclass of Goal")
    kind.heading = normalize_key(name)
    GOALS[kind.heading] = kind
