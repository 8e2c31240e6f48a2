"""One frame: it runs a world's systems until they have brought the world to a time."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import inf
from time import perf_counter
from typing import Any

import esper

from ..systems.core.interrupts import HELD
from ..systems.core.motion import (
    ClockSystem,
    ContactSystem,
    ForceSystem,
    MotionSystem,
    PhysicsSystem,
)
from ..systems.core.system import System, next_multiple
from ..systems.core.world import World

_NO_WORK = ForceSystem.process, ClockSystem.process


class Frame:
    """A frame has three parts.

    1. The once-a-frame systems that stand before the physics run, such as `input`.
    2. The physics runs in rounds, each of the motion and then the contact systems. It pauses for
       listeners, and for periodic and stepping systems, and takes in whatever those have edited.
    3. The other once-a-frame systems run, such as `camera` and `rendering`.
    """

    def __init__(
        self,
        world: World,
        processors: Sequence[esper.Processor],
        publish: Callable[[], bool],
        gather: Callable[[], None],
        listeners: Mapping[type, object] | None = None,
    ) -> None:
        """`publish` announces `world.events`, and returns whether anyone's code ran. `gather`
        takes in edits. Given `listeners`, the physics pauses only for events with a listener."""
        self.world, self.publish, self.gather, self.listeners = world, publish, gather, listeners
        self.before: list[esper.Processor] = []
        self.periodic: list[esper.Processor] = []
        self.stepping: list[esper.Processor] = []
        self.after: list[esper.Processor] = []
        self._due_times: list[float] = []  # of the periodic systems
        each_frame = self.before
        for processor in processors:
            is_physics, is_run_by_physics, has_own_times = _traits(type(processor))
            if is_physics:
                each_frame = self.after
            if is_run_by_physics:
                continue
            if has_own_times or getattr(processor, "period", None) is not None:
                self.periodic.append(processor)
            elif getattr(processor, "stepping", False):
                self.stepping.append(processor)
            else:
                each_frame.append(processor)

    @property
    def has_frame_work(self) -> bool:
        """Whether any system but the trails' runs once a frame."""
        return any(each is not self.world.physics.recorder for each in self.before + self.after)

    def run_paused(self) -> None:
        """Run only the once-a-frame systems, as when the game is paused."""
        self.world.elapsed = 0.0
        for processor in self.before + self.after:
            if processor is not self.world.physics.recorder:  # nothing has moved
                self.publish()
                _process(processor, 0.0)

    def run(self, time: float, budget: float | None) -> None:
        """Go to a time, or until `budget` seconds have passed on the wall clock."""
        world, began = self.world, self.world.time
        deadline = inf if budget is None else perf_counter() + budget
        if world.samples and self.has_frame_work:  # then each sample gets a frame of its own
            time = min(time, world.samples.next_time)
        for processor in self.before:
            _process(processor, time - began)
        self.gather()
        if not world.pause_each_step:
            world.last_step_end = world.time
        world.pause_each_step = bool(self.stepping)
        world.sure_until = time if budget is None else began
        try:
            while self._run_until_pause(time, deadline):
                HELD.deliver()  # between two steps, Ctrl-C does no harm
                if perf_counter() > deadline:  # only look for the contacts of what a system wrote
                    time = world.time
        finally:
            world.target = world.time  # so that `esper.process` cannot move the bodies
        world.elapsed = world.time - began
        for processor in self.after:
            _process(processor, world.elapsed)
            self.publish()
        if world.samples:
            world.samples.take_if_due(world)

    def _run_until_pause(self, time: float, deadline: float) -> bool:
        """Run the physics until others must act, and let them. Returns whether there is more."""
        world = self.world
        self._aim(time, [_next_time(processor, world.time) for processor in self.periodic])
        try:
            # A fresh start takes no step, and even the shortest frame should take one.
            limit = inf if world.physics.motion.must_start else deadline
            while not world.halted and not self._run_round(time, limit):
                limit = deadline
        finally:
            world.mark_shown()

        acted = self.publish()
        durations = []  # the time that each timed system covered; empty if none ran
        if self._step_has_ended():
            durations.append(world.time - world.last_step_end)
            world.last_step_end = world.time
            for processor in self.stepping:
                _process(processor, durations[0])
        for processor, due in zip(self.periodic, self._due_times, strict=True):
            if due == world.time:
                durations.append(getattr(processor, "period", None) or 0.0)
                _process(processor, durations[-1])
        if durations and world.has_own_forces:
            world.touch()  # the system may have changed a variable that a force reads
        if acted or durations:
            world.edit_duration = min(filter(None, durations), default=0.0)
            try:
                self.gather()
            finally:
                world.edit_duration = 0.0
        # What a timed system wrote is looked at for contacts at once, even at the frame's end.
        unchecked = bool(durations) and world.physics.motion.must_start
        if world.samples and not unchecked and world.time < time:
            world.samples.take_if_due(world)
        return not world.halted and (
            unchecked or (world.time < time and perf_counter() <= deadline)
        )

    def _aim(self, time: float, due_times: list[float]) -> None:
        """Tell the motion how far to go, if the frame ends at `time`."""
        world, self._due_times = self.world, due_times
        world.barrier = min(due_times, default=inf)
        world.target = min(time, world.barrier)
        if world.samples:
            world.target = world.samples.next_pause(world.target)

    def _run_round(self, time: float, deadline: float) -> bool:
        """Run the motion and the contact systems once. Returns whether to pause now."""
        world, layout = self.world, self.world.bodies.layout
        try:
            world.physics.motion.process()
        finally:  # a motion that fails may have moved the time first
            for clock in world.physics.clocks:
                clock.show()
        for system in world.physics.contacts:
            system.process()
        if world.physics.motion.must_start or world.bodies.layout != layout:
            world.take_writes()  # an outcome may have changed what is due next
            now, times = world.time, zip(self.periodic, self._due_times, strict=True)
            self._aim(time, [due if due == now else _next_time(each, now) for each, due in times])
        if world.events and (listeners := self.listeners) is not None:
            world.events[:] = [event for event in world.events if listeners.get(type(event))]
        if world.physics.motion.must_start:  # a contact may lead to others at the same instant
            return False
        return bool(
            world.time >= world.target
            or world.events
            or self._step_has_ended()
            or HELD.waiting
            or perf_counter() > deadline
        )

    def _step_has_ended(self) -> bool:
        """Whether the stepping systems are due."""
        world = self.world
        return (
            bool(self.stepping)
            and world.time > world.last_step_end
            and world.physics.motion.share == 1
        )


def without_idle_physics(processors: Sequence[esper.Processor]) -> list[esper.Processor]:
    """Leave out those that only the rounds run. The first stays, to mark where the physics is."""
    first = next((each for each in processors if isinstance(each, PhysicsSystem)), None)
    return [each for each in processors if each is first or not _traits(type(each))[1]]


@cache
def _traits(kind: type[esper.Processor]) -> tuple[bool, bool, bool]:
    """Whether it is part of the physics; whether the rounds do all its work; and whether it
    chooses its own times, even if it has none at present."""
    in_rounds = issubclass(kind, MotionSystem | ContactSystem) or kind.process in _NO_WORK
    has_own_times = issubclass(kind, System) and kind.next_time is not System.next_time
    return issubclass(kind, PhysicsSystem), in_rounds, has_own_times


def _next_time(processor: esper.Processor, after: float) -> float:
    if isinstance(processor, System):
        return processor.next_time(after)
    return next_multiple(getattr(processor, "period", None), after)


def _process(processor: Any, elapsed: float) -> None:
    """Call `process`, with the simulated time that it covers if it takes an argument."""
    if _takes_time(type(processor)):
        processor.process(elapsed)
    else:
        processor.process()


@cache
def _takes_time(kind: type[esper.Processor]) -> bool:
    _self, *parameters = inspect.signature(kind.process).parameters.values()
    return any(parameter.kind < inspect.Parameter.KEYWORD_ONLY for parameter in parameters)
