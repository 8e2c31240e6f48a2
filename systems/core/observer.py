"""The part of Space's motion that serves samples and passages.

The kernels are imported only when somebody asks for either.
"""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from ..physics.observing.finder import Passage, PassageFinder
    from ..physics.observing.observed_loop import ObservedLoop
    from ..physics.open_step import OpenStep
    from .world import World

MIN_COMPILED_SAMPLES = 64  # fewer are not worth loading a kernel for
MAX_SAMPLED_BODIES = 256  # with more, a sample's Python is nothing beside the rest of its cost


class Observer:
    def __init__(self, announced: tuple[Passage, ...] = ()) -> None:
        self.announced = announced
        """The passages of the last instant that had any. It is all that a snapshot must hold."""
        self._finder: PassageFinder | None = None
        self._searched: object = None  # the ends of the step that `_pending` is of
        self._pending: list[Passage] = []

    def restart(self, clock: float) -> None:
        """The motion starts afresh at this time."""
        self._finder, self._pending = None, []
        self.announced = tuple(each for each in self.announced if each.clock == clock)

    def loop(self, world: World, step: OpenStep, passage: float) -> ObservedLoop | None:
        """What is to stand in for the compiled loop, if anything. It stays short of `passage`."""
        clocks, samples = np.array([world.target - world.start_time]), world.samples
        if (
            samples
            and len(samples.times) >= MIN_COMPILED_SAMPLES
            and len(world.bodies) <= MAX_SAMPLED_BODIES
            and not world.pause_each_step
        ):
            ahead = samples.ahead() - world.start_time
            ahead = ahead[: ahead.searchsorted(passage)]
            clocks = ahead if len(ahead) else clocks
        finder = self._fitted_finder(world, step)
        if not finder and len(clocks) == 1:
            return None
        from ..physics.observing.observed_loop import ObservedLoop

        return ObservedLoop(step, clocks, finder.search if finder else None)

    def next_passage(self, world: World, step: OpenStep, clock: float) -> float:
        """The time of the first passage in the open step after `clock`; infinite if none."""
        if not (finder := self._fitted_finder(world, step)):
            return inf
        start, end = float(step.plan["start"]), float(step.plan["end"])
        if self._searched != (start, end):
            # If a listener has edited the world at a passage, the next step may find it again.
            repeats = [each[1:] for each in self.announced if each.clock == start]
            found = finder.in_step(step)
            self._pending = [
                each for each in found if each.clock > clock and each[1:] not in repeats
            ]
            self._searched = start, end
        return self._pending[0].clock if self._pending else inf

    def announce(self, world: World, clock: float) -> None:
        """Add the events for the passages that the shown time has reached."""
        if due := tuple(each for each in self._pending if each.clock <= clock):
            self.announced, self._pending = due, self._pending[len(due) :]
            world.events.extend(each.event(world) for each in due)

    def _fitted_finder(self, world: World, step: OpenStep) -> PassageFinder | None:
        if not world.passage_watches:
            self._finder, self._pending = None, []
        elif not self._finder or self._finder.key != (world.passage_watches, world.bodies.layout):
            from ..physics.observing.finder import PassageFinder

            self._finder, self._searched = PassageFinder(world, step), None
        return self._finder
