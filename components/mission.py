"""The state of a mission. The `goals` system keeps it, and saves it in snapshots itself."""

from dataclasses import dataclass, field
from math import inf
from typing import Any, ClassVar, Literal

from .vector import Vector

# The directions in which a ship can thrust, for each kind of `steering`. In ORBITAL the real part
# is along the velocity, the imaginary part is away from the primary, and z is along the orbit's
# angular momentum. In FIXED they are x, y and z.
OUT_OF_PLANE = {"normal": Vector(0, 0, 1), "antinormal": Vector(0, 0, -1)}
ORBITAL = {"prograde": 1, "retrograde": -1, "outward": 1j, "inward": -1j, **OUT_OF_PLANE}
FIXED = {"right": 1, "left": -1, "up": 1j, "down": -1j, **OUT_OF_PLANE}


@dataclass(eq=False)
class Objective:
    """One goal of a level, and how far it has got."""

    rewinds: ClassVar[bool] = False

    goal: Any
    """A `gravbox.levels.missions.Goal`."""
    reached: str = ""
    """The name of the body that reached it."""
    since: dict[str, float] = field(default_factory=dict)
    """For each body that meets the goal now, by name: the time since which it has met it."""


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
    """For each launched body that is still in play, by name: the time of its launch."""
    aided: Literal["", "rewound", "edited", "watched"] = ""
    """Why a win would earn no stars."""
    parts: tuple[Any, ...] = ()
    """A `Placement` for each part of the level's kit that stands in the scene."""
    set_aside: tuple[Any, ...] | None = None
    """The player's own parts, while the solution is being shown."""
