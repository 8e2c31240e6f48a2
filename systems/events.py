"""What happens in a simulation. Listen with `Simulation.on`.

Bodies are named by serial. One event covers all the bodies of one instant or step, as arrays,
so that many bodies need no Python loop.
"""

from dataclasses import dataclass, field
from typing import Literal

from ..components.parts import Joint
from .physics.compiler import Floats, Ints


@dataclass(frozen=True, eq=False)
class Spawned:
    time: float
    bodies: Ints


@dataclass(frozen=True, eq=False)
class Merged:
    time: float
    survivors: Ints
    absorbed: Ints
    """The body that each of `survivors` absorbed. These bodies no longer exist."""
    absorbed_names: list[str]
    """The names of the absorbed bodies. The text is empty for a body without a name."""
    positions: Floats
    """The positions of the absorbed bodies, with a row for each."""
    radii: Floats
    """The radii of the absorbed bodies."""
    speeds: Floats
    """The speed of each absorbed body relative to its survivor."""


@dataclass(frozen=True, eq=False)
class Shattered:
    """Bodies broke into pieces."""

    time: float
    cause: Literal["impact", "graze", "tide", "blast"]
    bodies: Ints
    """Those that broke. Any that is not among `remnants` no longer exists."""
    names: list[str]
    """The name of each of `bodies`; empty text for one without a name."""
    remnants: Ints
    """The large bodies that are left, heaviest first."""
    fragments: Ints
    """The new bodies."""
    position: Floats
    """Where it happened."""
    radius: float
    """That of the largest of `bodies`."""
    speed: float
    """The relative speed of the impact; 0 for a tide."""
    severity: float
    """The energy of the impact, over the energy that would disperse half the mass."""


@dataclass(frozen=True, eq=False)
class Exploded:
    """The player set off a bomb."""

    time: float
    position: Floats
    radius: float
    """That of its fireball."""
    speed: float
    """The kick that it gave to the nearest bodies."""


@dataclass(frozen=True, eq=False)
class Bounced:
    time: float
    bodies: Ints
    others: Ints
    """What each of `bodies` hit: a serial, or 0 for a wall, the floor or an obstacle."""
    speeds: Floats
    """The closing speeds."""


@dataclass(frozen=True, eq=False)
class Halted:
    """Under `collisions: halt`, two bodies touched."""

    time: float
    bodies: tuple[int, int]
    speed: float


@dataclass(frozen=True, eq=False)
class _Crossing:
    time: float
    sensors: Ints
    bodies: Ints
    """The body that crossed the boundary of each of `sensors`."""


class Entered(_Crossing):
    """Bodies have begun to overlap sensors."""


class Exited(_Crossing):
    """Bodies have stopped overlapping sensors. The body or the sensor may no longer exist."""


@dataclass(frozen=True, eq=False)
class _Apsis:
    time: float
    body: int
    primary: int
    name: str
    primary_name: str
    """A body without a name is called by its serial, as in "body 7"."""
    distance: float
    speed: float
    """Relative to the primary."""
    watch: object = field(default=None, repr=False)
    """What was asked for, so that the event reaches only those who asked."""


class Periapsis(_Apsis):
    """A body is at its nearest to its primary, or to the body that the listener has named."""


class Apoapsis(_Apsis):
    """A body is at its farthest from its primary, or from the body that the listener has named."""


@dataclass(frozen=True, eq=False)
class Transit:
    """A body passes in front of another, as the listener's observer sees them."""

    time: float
    phase: Literal["start", "middle", "end"]
    """The discs touch at the start and at the end. In the middle their centres are closest."""
    body: int
    across: int
    name: str
    across_name: str
    watch: object = field(default=None, repr=False)
    """What was asked for, so that the event reaches only those who asked."""


@dataclass(frozen=True, eq=False)
class Broke:
    """A joint broke, and no longer exists."""

    time: float
    joint: Joint
    position: tuple[float, float]
    force: float


@dataclass(frozen=True, eq=False)
class Drained:
    """Bodies went down a drain, and no longer exist."""

    time: float
    bodies: Ints
    names: list[str]
    """Empty text for a body without a name."""


@dataclass(frozen=True, eq=False)
class Expired:
    """Bodies came to the end of their `Lifetime`, and no longer exist."""

    time: float
    bodies: Ints
    names: list[str]
    """Empty text for a body without a name."""
    positions: Floats
    """Where each was at the end."""


@dataclass(frozen=True, eq=False)
class Splashed:
    """Bodies fell through the surface of the fluid."""

    time: float
    bodies: Ints
    positions: Floats
    """Where each met the surface, shape (k, 2)."""
    radii: Floats
    speeds: Floats


@dataclass(frozen=True, eq=False)
class Launched:
    """In a mission, the player launched a body."""

    time: float
    body: int


@dataclass(frozen=True, eq=False)
class Missed:
    """A launched body is out of play, and the attempt may go on."""

    time: float
    name: str
    reason: str


@dataclass(frozen=True, eq=False)
class GoalReached:
    time: float
    index: int
    """Its place among the level's `goals`, from 0."""
    name: str
    """The name of the body that reached it."""


@dataclass(frozen=True, eq=False)
class Won:
    time: float
    stars: int
    """From 1 to 3; 0 if the attempt was rewound, edited or watched."""


@dataclass(frozen=True, eq=False)
class Lost:
    time: float
    reason: str
