"""The systems in their order, and how a frame runs them."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from math import inf
from time import perf_counter
from typing import Any

import esper

from ..components.rules import Mode
from ..systems.core.system import System, next_multiple
from ..systems.core.world import World
from ..systems.trails import TrailSystem


def physics(mode: Mode) -> list[System]:
    """The stepping systems of a mode, in order.

    The window puts `input` before them and `rendering` last, and a mission adds `goals`.
    """
    if mode == "earth":
        from ..systems.earth import BounceSystem, DragSystem, OpenStep, WeightSystem

        step = OpenStep()
        # pymunk comes last: it answers the free flight that the other two worked out.
        return [WeightSystem(step), DragSystem(step), BounceSystem(step), TrailSystem()]

    from ..systems import space

    step = space.OpenStep()
    return [
        space.GravitySystem(step),
        space.IntegrationSystem(step),
        space.CollisionSystem(step),
        space.BorderSystem(step),  # after collisions, as the earlier contact cuts the step
        TrailSystem(),
    ]


def name_of(processor: esper.Processor) -> str:
    return getattr(processor, "name", "") or type(processor).__name__


def index(order: list[esper.Processor], name: str) -> int:
    names = [name_of(processor) for processor in order]
    if name not in names:
        raise LookupError(f"no system is named {name!r}; there are {', '.join(names)}")
    return names.index(name)


def inserted(
    order: list[esper.Processor],
    new: esper.Processor,
    before: str | None,
    after: str | None,
    replace: str | None,
) -> list[esper.Processor]:
    """The order with one more processor: by a named one, or else last before `rendering`."""
    if isinstance(new, type):
        raise TypeError(f"found the class {new.__name__}; give an instance, {new.__name__}()")
    if [before, after, replace].count(None) < 2:
        raise ValueError("give only one of before, after and replace")
    if before or after or replace:
        at = index(order, before or after or replace or "") + bool(after)
    else:
        at = len(order) - sum(name_of(processor) == "rendering" for processor in order)
    rest = order[at + bool(replace) :]
    if type(new) in map(type, order[:at] + rest):
        raise ValueError(f"there is a {type(new).__name__} already; esper keeps one of each class")
    if replace and isinstance(new, System):
        new.name = new.name or replace
    return [*order[:at], new, *rest]


def installed() -> list[esper.Processor]:
    """The current world's processors in running order. esper has no public way to list them."""
    return list(esper._processors)


def install(world: World, order: Sequence[esper.Processor]) -> None:
    """Make this the order of esper's current world.

    Priorities fall along the list, and only `rendering` is below esper's default of 0.
    """
    if _stepping(installed()) != _stepping(order):
        world.touch()
    for processor in installed():
        esper.remove_processor(type(processor))
    for place, processor in enumerate(order):
        last = name_of(processor) == "rendering"
        esper.add_processor(processor, -1000 if last else 10 * (len(order) - place))
    attached(world, order)


def attached(world: World, order: Sequence[esper.Processor]) -> list[System]:
    """The Systems among the processors, each told its world and its name."""
    systems = [processor for processor in order if isinstance(processor, System)]
    for system in systems:
        system.world, system.name = world, name_of(system)
    return systems


class _Clock(System):
    """Lets time pass where the system that moves bodies was removed, or replaced by a user's."""

    def process(self) -> None:
        self.world.time = self.world.target


class Frame:
    """One run of a list of processors, which takes a world to a time.

    Stepping systems repeat until the time is covered, periodic ones run at their times, and any
    other processor runs once: before the physics if it stands before it, else after.
    """

    def __init__(
        self,
        world: World,
        processors: list[esper.Processor],
        publish: Callable[[], bool],
        gather: Callable[[], None],
        listeners: Mapping[type, object] | None = None,
    ) -> None:
        """`publish` lets others see what the physics did and tells whether any of their code
        ran; `gather` takes in what they changed. Given `listeners`, the physics pauses only for
        the kinds of event that have any."""
        self.listeners = listeners
        self.world, self.publish, self.gather = world, publish, gather
        self.stepping = _stepping(processors)
        if not any(getattr(p, "moves_time", False) for p in self.stepping):
            self.stepping = [*attached(world, [_Clock()])]  # the others only serve the mover
        others = [p for p in processors if not getattr(p, "stepping", False)]
        self.periodic = [p for p in others if _next_time(p, world.time) < inf]
        lead = self.stepping[0].priority
        self.before = [p for p in others if p not in self.periodic and p.priority > lead]
        self.after = [p for p in others if p not in self.periodic and p.priority <= lead]

    def rest(self) -> None:
        """Run only the once-a-frame processors."""
        self.world.elapsed = 0.0
        for processor in self.before + self.after:
            self.publish()
            _process(processor, 0.0)

    def run(self, time: float, budget: float | None) -> None:
        world, began = self.world, self.world.time
        deadline = inf if budget is None else perf_counter() + budget
        for processor in self.before:
            _process(processor, time - began)
        self.gather()
        try:
            while self._step(time, deadline):
                pass
        finally:
            world.target = world.time  # so that `esper.process` cannot step on from stale columns
        world.elapsed = world.time - began
        for processor in self.after:
            _process(processor, world.elapsed)
            self.publish()

    def _step(self, time: float, deadline: float) -> bool:
        """Step until others must act, and let them. Returns whether there is more to do."""
        world = self.world
        times = [_next_time(p, world.time) for p in self.periodic]
        world.barrier = min(times, default=inf)
        world.target = min(time, world.barrier)
        try:
            while not world.halted:
                world.unsettled = False
                for system in self.stepping:
                    system.process()
                if world.events and (heard := self.listeners) is not None:
                    world.events[:] = [event for event in world.events if heard.get(type(event))]
                there = world.time >= world.target
                if world.unsettled and (there or world.events):
                    continue
                if there or world.events or perf_counter() > deadline:
                    break
        finally:
            world.mark_shown()
        acted = self.publish()
        for processor, due in zip(self.periodic, times, strict=True):
            if due == world.time:
                _process(processor, getattr(processor, "period", None) or 0.0)
                acted = True
                if world.forces.all:  # it may have changed a variable that a force reads
                    world.touch()
        if acted:
            self.gather()
        return world.time < time and not world.halted and perf_counter() <= deadline


def _stepping(processors: Sequence[esper.Processor]) -> list[esper.Processor]:
    return [p for p in processors if getattr(p, "stepping", False)]


def _next_time(processor: esper.Processor, after: float) -> float:
    if isinstance(processor, System):
        return processor.next_time(after)
    return next_multiple(getattr(processor, "period", None), after)


_takes_time: dict[type, bool] = {}


def _process(processor: Any, elapsed: float) -> None:
    """Call `process`, with the simulated time that it covers if it takes an argument."""
    kind = type(processor)
    if kind not in _takes_time:
        parameters = inspect.signature(processor.process).parameters.values()
        _takes_time[kind] = any(p.kind < inspect.Parameter.KEYWORD_ONLY for p in parameters)
    if _takes_time[kind]:
        processor.process(elapsed)
    else:
        processor.process()
