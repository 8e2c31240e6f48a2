"""The order of a simulation's systems, and how it is kept in esper."""

from collections.abc import Sequence
from itertools import dropwhile
from operator import is_
from typing import Self

import esper

from ..levels.errors import closest_match
from ..levels.model.keys import normalize_key
from ..levels.model.named import SYSTEMS
from ..systems.core.column_motion import ColumnMotion
from ..systems.core.motion import MotionSystem, Physics, PhysicsSystem
from ..systems.core.system import System
from ..systems.core.world import World
from .frame import without_idle_physics


def name_of(processor: esper.Processor) -> str:
    return getattr(processor, "name", "") or type(processor).__name__


def index(order: list[esper.Processor], name: str) -> int:
    """The place of a system, whose name may be in any letter case. Raises LookupError."""
    names = [name_of(processor) for processor in order]
    if name not in names:
        name = next((each for each in names if normalize_key(each) == normalize_key(name)), name)
    if name not in names:
        match = closest_match(name, names)
        guess = f"did you mean {match!r}? In all, " if match else ""
        raise LookupError(f"no system is named {name!r}; {guess}there are {', '.join(names)}")
    places = [place for place, each in enumerate(names) if each == name]
    # If a program's system has the name of one of gravbox's, the name means the program's.
    return min(places, key=lambda place: _is_from_gravbox(order[place]))


def _is_from_gravbox(processor: esper.Processor) -> bool:
    return isinstance(processor, System) and (processor.built_in or processor.transient)


def _identity(processor: esper.Processor) -> object:
    """Its class; or its name if it is registered, since a class may have been defined again."""
    registration = SYSTEMS.of(processor)
    return registration.name if registration else type(processor)


def inserted(
    order: list[esper.Processor],
    new: esper.Processor,
    before: str | None = None,
    after: str | None = None,
    replace: str | None = None,
) -> list[esper.Processor]:
    """The order with one more processor: next to a named one, or else last before `rendering`."""
    if isinstance(new, type):
        raise TypeError(f"found the class {new.__name__}; give an instance, {new.__name__}()")
    if not callable(getattr(new, "process", None)):
        raise TypeError(f"found {new!r}; give a System or an esper.Processor")
    if [before, after, replace].count(None) < 2:
        raise ValueError("give only one of before, after and replace")
    if before or after or replace:
        at = index(order, before or after or replace or "") + bool(after)
    else:
        at = len(order) - sum(name_of(processor) == "rendering" for processor in order)
    rest = order[at + bool(replace) :]
    if _identity(new) in map(_identity, order[:at] + rest):
        raise ValueError(f"there is a {type(new).__name__} already; esper keeps one of each class")
    if isinstance(new, MotionSystem) and any(
        isinstance(p, MotionSystem) for p in order[:at] + rest
    ):
        raise ValueError("another system moves the bodies already; give its name as `replace`")
    if replace and isinstance(new, System):
        new.name = new.name or name_of(order[at])
    return [*order[:at], new, *rest]


def in_place_of(name: str, usual: Sequence[System], order: Sequence[esper.Processor]) -> str | None:
    """The system that now stands where a removed one stood; None if that was at the end."""
    present = set(map(name_of, order))
    later = dropwhile(lambda each: each != name, map(name_of, usual))
    return next((each for each in later if each in present), None)


def installed() -> list[esper.Processor]:
    """The current world's processors in running order. esper has no public way to list them."""
    return list(esper._processors)


def install(world: World, order: Sequence[esper.Processor]) -> None:
    """Make this the order of esper's current world.

    Priorities fall along the list, and only `rendering` is below esper's default of 0.
    """
    for processor in installed():
        esper.remove_processor(type(processor))
    for place, processor in enumerate(order):
        last = name_of(processor) == "rendering"
        esper.add_processor(processor, -1000 if last else 10 * (len(order) - place))
    attached(world, order)


def attached(world: World, order: Sequence[esper.Processor]) -> list[System]:
    """Tell each System its world and its name, and tell the world its physics.

    Returns the Systems, with the motion that stands in if none of them is one.
    """
    systems: list[System] = []
    physics: list[PhysicsSystem] = []
    for system in order:
        if isinstance(system, System):
            system.world, system.name = world, system.name or name_of(system)
            systems.append(system)
            if isinstance(system, PhysicsSystem):
                physics.append(system)
    before: Physics | None = getattr(world, "physics", None)
    if before and are_same(physics, before.systems):
        return systems
    if not any(isinstance(system, MotionSystem) for system in physics):
        motion = before.motion if before and isinstance(before.motion, ColumnMotion) else None
        return attached(world, [*systems, motion or ColumnMotion()])
    world.physics = Physics(physics)
    if not world.physics.recorder:
        world.trails.clear()
    return systems


class RunningOrder:
    """What follows from a world's processors. It is worked out again only when they change."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._processors: list[esper.Processor] | None = None
        self.systems: list[System] = []
        """What `attached` returns."""
        self.added: list[System] = []
        """Those of them that did not come with the mode."""
        self.for_frames: list[esper.Processor] = []
        """The processors that a `Frame` needs to be told of."""

    def update(self, processors: list[esper.Processor]) -> Self:
        if self._processors is not None and are_same(processors, self._processors):
            for system in self.added:  # a program may use one system in several simulations
                system.world = self._world
            return self
        self.systems, self._processors = attached(self._world, processors), processors
        self.added = [system for system in self.systems if not system.built_in]
        self.for_frames = without_idle_physics(processors)
        return self


def are_same(first: Sequence[object], second: Sequence[object]) -> bool:
    """Compare by identity, since `==` of a dataclass or of a user's class looks at the values."""
    return len(first) == len(second) and all(map(is_, first, second))
