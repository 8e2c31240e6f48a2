"""The state of a mission. The `goals` system keeps it, and saves it in snapshots itself."""

from dataclasses import dataclass, field
from math import inf
from typing import Any, ClassVar, Literal


@dataclass(eq=False)
class Objective:
    """One goal of a level, and how far it has got."""

    rewinds: ClassVar[bool] = False

    goal: Any
    """A `gravbox.levels.missions.Goal`."""
    reached: str = ""
    """The name of the body that reached it."""
    since: dict[str, float] = field(default_factory=dict)
    """By name, when each body that meets the goal now began to."""


@dataclass
class Attempt:
    """One try at a mission."""

    rewinds: ClassVar[bool] = False

    state: Literal["playing", "won", "lost"] = "playing"
    reason: str = ""
    """Why it was lost; until then, why the last shot missed."""
    ended: float = inf
    """When it was won or lost."""
    stars: int = 0
    launches: int = 0
    shots: dict[str, float] = field(default_factory=dict)
    """By name, when each launched body that is still in play set off."""
    aided: Literal["", "rewound", "edited", "watched"] = ""
    """Why a win would earn no stars."""
