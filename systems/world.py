"""All that the systems of one simulation share. It needs no esper world and no window."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, repeat
from math import inf
from typing import Any

import numpy as np

from ..components import (
    BlackHole,
    Bodies,
    BodyError,
    Collider,
    Columnar,
    Mass,
    Pinned,
    Position,
    Rules,
    Spin,
    Surface,
    Velocity,
)
from ..components.checks import check_column
from .forces import Forces
from .summation import Summation
from .system import System
from .trail_store import Trails

_PHYSICAL = {
    "space": (Position, Velocity, Mass, Collider, Pinned, BlackHole),
    "earth": (Position, Velocity, Mass, Collider, Pinned, Spin, Surface),
}


@dataclass
class Origin:
    """The state after the last edit, from which drift is measured."""

    columns: list[bytes]
    lost: float
    energy: tuple[float, float] | None = None
    """Kinetic and potential, once someone has asked."""

    def bodies(self) -> Bodies:
        bodies = Bodies()
        bodies.append(len(self.columns[2]) // 8)
        for kind, held in zip((Position, Velocity, Mass), self.columns, strict=False):
            bodies.column(kind).reshape(-1)[:] = np.frombuffer(held)
        return bodies


class World:
    """The bodies, the rules and the clock.

    The columns hold the state at `time`, the shown time. The stepping systems may know a true
    state beyond it; a write to the columns makes the shown state the new start.
    """

    def __init__(self, rules: Rules, bodies: Bodies, time: float = 0.0) -> None:
        self.rules = rules
        self.bodies = bodies
        self.time = time
        self.target = time
        """The time that the stepping systems are to reach. No step may depend on it."""
        self.barrier = inf
        """A step must end here, for a periodic system. It is never before `target`."""
        self.unsettled = False
        """Set by a stepping system that needs another round although `target` is reached."""
        self.elapsed = 0.0
        """The simulated time that the last frame covered."""
        self.halted: str | None = None
        """Why time has stopped, if it has. An edit lifts it."""
        self.lost = 0.0
        """The energy that merges have removed."""
        self.events: list[object] = []
        """What has happened and is yet to be announced."""
        self.forces = Forces()
        self.trails = Trails()
        self.summation = Summation()
        self.shown: tuple[Any, list[bytes]] = (None, [])
        """The rules, the bodies and their columns as the stepping systems last left them."""
        self.origin = Origin([b""] * 3, 0.0)

    def mark_shown(self) -> None:
        self.shown = (
            self._outline(),
            list(map(_bytes, self._watched(), chain(self.shown[1], repeat(b"")))),
        )

    def touch(self) -> None:
        """Count as an edit something that the physics reads and that no column holds."""
        self.shown = None, self.shown[1]

    def edited(self) -> bool:
        """Whether anything that the physics reads has changed since `mark_shown`."""
        return self._outline() != self.shown[0] or not all(
            map(_holds, self._watched(), self.shown[1])
        )

    def take_edits(self, systems: Iterable[System]) -> None:
        """If anything was edited, check it and have the systems start again from it."""
        if self.edited():
            self.check()
            self.halted = None
            for system in systems:
                system.restart()
            self.mark_shown()
            self.origin = Origin(self.shown[1], self.lost)

    def check(self, only: Iterable[type[Columnar]] = ()) -> None:
        """Raise BodyError for bodies that the physics cannot use, and take back such a write."""
        try:
            for kind in only:
                check_column(kind, self.bodies.column(kind), self.bodies.label)
            if not only:
                check_bodies(self.bodies, self.rules)
        except BodyError:
            if self.shown[0] == self._outline():
                for array, held in zip(self._watched(), self.shown[1], strict=True):
                    array.flat = np.frombuffer(held, array.dtype)
            raise

    def _watched(self) -> list[Any]:
        kinds: tuple[type[Columnar], ...] = (*_PHYSICAL[self.rules.mode], *self.forces.reads)
        return [self.bodies.column(k) if k.fields else self.bodies.has(k) for k in kinds]

    def _outline(self) -> Any:
        return self.rules, self.forces.all, self.bodies.serial.tobytes()


def _holds(array: Any, held: bytes) -> bool:
    return array.nbytes == len(held) and held.startswith(array)  # which compares without a copy


def _bytes(array: Any, last: bytes) -> bytes:
    """An array's bytes. If unchanged they are the last ones, so that snapshots share them."""
    return last if _holds(array, last) else array.tobytes()


def check_bodies(bodies: Bodies, rules: Rules) -> None:
    """Raise BodyError, naming the body and the field, for what the rules cannot simulate."""
    bodies.check()
    if rules.mode == "earth":
        for field, column in (("mass", bodies.mass), ("radius", bodies.radius)):
            if not column.all():
                name = bodies.label(int(column.argmin()))
                raise BodyError(f"{name}: {field} is 0; in Earth mode give a number above 0")
