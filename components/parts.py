"""Parts: what one builds with in Earth mode, besides bodies. Each is an esper entity of its own.

A part's fields may be changed at any time, which counts as an edit.
"""

from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from .shape import Point

GROUND = 0
"""Stands in for a body's serial, at an end of a joint that is fixed."""


@dataclass(kw_only=True)
class Part:
    name: str = ""

    @property
    def serials(self) -> tuple[int, ...]:
        """The bodies that it needs. When one of them is removed, so is the part."""
        return ()

    if not TYPE_CHECKING:  # with this method, a type checker would allow any name

        def __setattr__(self, name: str, value: object) -> None:
            """A write to a misspelt field would otherwise do nothing, and say nothing."""
            if name not in self.__dataclass_fields__:
                known = ", ".join(self.__dataclass_fields__)
                raise AttributeError(f"{type(self).__name__} has no field {name!r}; it has {known}")
            object.__setattr__(self, name, value)

    def __copy__(self) -> Self:
        """Every snapshot copies all parts, and this is several times as fast as the default."""
        clone = object.__new__(type(self))
        clone.__dict__.update(self.__dict__)
        return clone


class Anchor(NamedTuple):
    """One end of a joint."""

    body: int = GROUND
    """A serial."""
    at: Point = (0.0, 0.0)
    """From the body's centre of mass, when its angle is 0. On the ground, a place in the world."""


@dataclass
class Joint(Part):
    """Bodies that a hinge or a weld joins do not collide with each other. Others do."""

    first: Anchor
    second: Anchor
    breaks_at: float = inf
    """The force above which it breaks, and is removed."""

    @property
    def serials(self) -> tuple[int, ...]:
        # An end that is no Anchor, or has no serial, is left for the checks to report.
        held = getattr(self.first, "body", None), getattr(self.second, "body", None)
        return tuple(int(x) for x in held if isinstance(x, (int, np.integer)) and x != GROUND)


@dataclass(kw_only=True)
class Rod(Joint):
    """Keeps its ends a fixed distance apart. It has no mass, and turns freely at both ends."""

    length: float


@dataclass(kw_only=True)
class Rope(Joint):
    """Keeps its ends at most this far apart."""

    length: float


@dataclass(kw_only=True)
class Spring(Joint):
    length: float
    """At rest."""
    stiffness: float
    damping: float = 0.0
    """The force for each unit of the speed at which it stretches."""


@dataclass(kw_only=True)
class Hinge(Joint):
    """Keeps its ends on one spot. Angles are those of the second body less those of the first."""

    spin: float = 0.0
    """The rate that the motor tries to turn at, anticlockwise."""
    torque: float = 0.0
    """The most that the motor can give; 0 if there is none."""
    limits: tuple[float, float] | None = None
    """The least and the greatest angle."""


@dataclass(kw_only=True)
class Weld(Joint):
    """Keeps its ends on one spot, and the second body at a fixed angle to the first."""

    angle: float = 0.0


@dataclass(kw_only=True)
class Emitter(Part):
    """Makes a ball at each multiple of its period after `start`, if there is room for it."""

    position: Point
    velocity: Point = (0.0, 0.0)
    rate: float = 1.0
    """Balls in each second."""
    spread: float = 0.0
    """Each ball's direction is turned by up to this angle either way, by chance."""
    mass: float
    radius: float
    color: tuple[float, float, float] | None = None
    """With None, each ball takes the next colour of the palette."""
    start: float = 0.0
    stop: float = inf
    """It makes no ball at this time or later."""
    lifetime: float = inf
    """Each ball is removed this long after it was made."""
    seed: int = 0
    """The chance of each ball depends on only this and that ball's time."""


@dataclass(kw_only=True)
class Drain(Part):
    """Removes each body whose centre comes within its circle."""

    position: Point
    radius: float
