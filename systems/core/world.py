"""All that the systems of one simulation share. It needs no esper world and no window."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np

from ...components import (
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
from ...components.checks import check_column
from ..physics.forces import Forces
from ..physics.gravity.summation import Summation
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
        self.origin = Origin([b""] * 3, 0.0)
        # The laws, the serials and the columns as the stepping systems last left them.
        self._laws: object = None
        self._shown: list[bytearray] = []

    def mark_shown(self) -> None:
        arrays, self._laws = self._watched(), (self.rules, self.forces.all)
        if [array.nbytes for array in arrays] != list(map(len, self._shown)):
            self._shown = [bytearray(array.nbytes) for array in arrays]
        for array, held in zip(arrays, self._shown, strict=True):
            if held:  # in place: for a crowd, fresh memory costs more than the copy
                memoryview(held)[:] = array.data.cast("B")

    def touch(self) -> None:
        """Count as an edit something that the physics reads and that no column holds."""
        self._laws = None

    def edited(self) -> bool:
        """Whether anything that the physics reads has changed since `mark_shown`."""
        same_laws = self._laws == (self.rules, self.forces.all)
        return not (same_laws and all(map(_holds, self._watched(), self._shown)))

    def take_edits(self, systems: Iterable[System]) -> None:
        """If anything was edited, check it and have the systems start again from it."""
        if self.edited():
            self.check()
            self.halted = None
            for system in systems:
                system.restart()
            self.mark_shown()
            self.origin = Origin(list(map(bytes, self._shown[1:4])), self.lost)

    def check(self, only: Iterable[type[Columnar]] = ()) -> None:
        """Raise BodyError for bodies that the physics cannot use, and take back such a write."""
        try:
            for kind in only:
                check_column(kind, self.bodies.column(kind), self.bodies.label)
            if not only:
                check_bodies(self.bodies, self.rules)
        except BodyError:
            arrays = self._watched()
            if len(arrays) == len(self._shown) and _holds(arrays[0], self._shown[0]):
                for array, held in zip(arrays, self._shown, strict=True):
                    array.flat = np.frombuffer(held, array.dtype)
            raise

    def _watched(self) -> list[Any]:
        kinds: tuple[type[Columnar], ...] = (*_PHYSICAL[self.rules.mode], *self.forces.reads)
        bodies = self.bodies
        return [bodies.serial, *(bodies.column(k) if k.fields else bodies.has(k) for k in kinds)]


def _holds(array: Any, held: bytearray) -> bool:
    return array.nbytes == len(held) and held.startswith(array)  # which compares without a copy


def check_bodies(bodies: Bodies, rules: Rules) -> None:
    """Raise BodyError, naming the body and the field, for what the rules cannot simulate."""
    bodies.check()
    if rules.mode == "earth":
        for field, column in (("mass", bodies.mass), ("radius", bodies.radius)):
            if not column.all():
                name = bodies.label(int(column.argmin()))
                raise BodyError(f"{name}: {field} is 0; in Earth mode give a number above 0")
