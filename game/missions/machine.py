"""The `kit` system: the machine that the player builds from a mission's kit."""

from __future__ import annotations

import cmath
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import Any

from ...components import Bodies
from ...components.vector import coordinates
from ...levels import LevelError
from ...levels.missions.assembly import Assembly, loose_at, names_of
from ...levels.missions.kit import Kit, Placement
from ...levels.model.keys import Scope
from ...systems.core.interrupts import uninterrupted
from ...systems.core.system import System
from .referee import GoalSystem
from .refused import Refused

Layout = tuple[Placement, ...]


class Machine(System):
    """Places, moves and takes back the parts of a kit, until the clock starts.

    The attempt holds the layout, so snapshots do too. Each change builds the whole machine again,
    so that how it runs depends only on the layout, and not on the moves that led to it.
    Whatever is not allowed raises Refused, and changes nothing.
    """

    name = "kit"
    transient = True

    def __init__(self, referee: GoalSystem) -> None:
        self._referee = referee
        self.kit: Kit = referee.level.kit
        self._kept: Layout | None = None
        """During a reset, the layout that is to be built again."""

    @property
    def layout(self) -> Layout:
        """The parts that stand, in the order of their placing."""
        return self._referee.attempt.parts

    @property
    def own_layout(self) -> Layout:
        """The player's parts, even while the solution's stand in their place."""
        aside = self._referee.attempt.set_aside
        return self.layout if aside is None else aside

    @property
    def building(self) -> bool:
        """Whether the parts may still be changed."""
        referee = self._referee
        return referee.judging and not referee.has_run and referee.attempt.aided != "watched"

    def left(self, name: str) -> int:
        """How many of a part are still in the kit."""
        part = self.kit.part(name)
        return part.count - sum(self.kit.part(each.part) is part for each in self.layout)

    def place(self, part: str, position: Any, angle: Any = None, to: Any = None) -> int:
        """Put a part in the scene, and return its index in `layout`.

        A point is complex, or is written as in a level.
        """
        self.build([*self.layout, _placement(part, position, angle, to)])
        return len(self.layout) - 1

    def move(self, index: int, position: Any, angle: Any = None, to: Any = None) -> None:
        """Put a part somewhere else. The joints on it go along."""
        new = _placement(self.layout[index].part, position, angle, to)
        self.build(self.with_moved(index, new))

    def take_back(self, index: int) -> None:
        """Return a part to the kit, with the joints on it."""
        self.build(self.without(index))

    @uninterrupted
    def build(self, layout: Sequence[Placement]) -> None:
        """Replace all the parts with these."""
        bodies, placed = self.trial(layout)
        self.world.bodies.become(bodies)
        self._referee.attempt.parts = placed

    def trial(self, layout: Sequence[Placement]) -> tuple[Bodies, Layout]:
        """The bodies and the layout that `build` would give. It changes nothing."""
        if not self.building:
            raise Refused("The machine has started. Start again to change it.")
        assembly = Assembly(self._referee.level, self.world.bodies.copy())
        assembly.remove(self.layout)
        try:
            return assembly.bodies, assembly.add(layout)
        except LevelError as error:
            reason = error.mistakes[0].message
            raise Refused(f"{reason[:1].upper()}{reason[1:]}.") from None

    def next_time(self, after: float) -> float:
        return inf  # it has no work in a frame

    def before_reset(self) -> None:
        self._kept = self.own_layout

    def on_start(self, seed: int) -> None:
        """Put the parts back for a new attempt. A level that is drawn anew may not fit them all."""
        layout, self._kept = self._kept, None
        if layout is None:
            return
        for count in range(len(layout), -1, -1):
            with suppress(Refused):
                return self.build(layout[:count])

    def with_moved(self, index: int, new: Placement) -> Layout:
        """The layout with one part in a new place, and the ends of joints carried along."""
        old, held, layout = self.layout[index], self._ends_on(index), list(self.layout)
        turn = cmath.rect(1, new.angle - old.angle)
        for joint, end in held:
            points = layout[joint].points
            points[end] = new.points[0] + turn * (points[end] - old.points[0])
            layout[joint] = layout[joint].at(*points)
        layout[index] = new
        return tuple(layout)

    def without(self, index: int) -> Layout:
        """The layout without one part and the joints on it."""
        gone = {range(len(self.layout))[index], *(joint for joint, _ in self._ends_on(index))}
        return tuple(each for k, each in enumerate(self.layout) if k not in gone)

    def _ends_on(self, index: int) -> list[tuple[int, int]]:
        """For each end of a joint that is on a part: the joint's index, and which end it is."""
        bodies, names = self.world.bodies, names_of(self.kit, self.layout)
        row = bodies.named(names[index])
        return [
            (joint, end)
            for joint, placement in enumerate(self.layout)
            if bodies.named(names[joint]) is None
            for end, point in enumerate(placement.points)
            if row in loose_at(bodies, point)
        ]


def _placement(part: str, position: Any, angle: Any, to: Any) -> Placement:
    position, to = (coordinates(x) if isinstance(x, complex) else x for x in (position, to))
    keys = {"part": part, "position": position, "angle": angle, "to": to}
    return Placement.read(keys, Scope("earth"))
