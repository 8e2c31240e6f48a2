"""The order of a simulation's systems, and how it is kept in esper."""

from collections.abc import Sequence

import esper

from ..systems.core.column_motion import ColumnMotion
from ..systems.core.motion import MotionSystem, Physics, PhysicsSystem
from ..systems.core.system import System
from ..systems.core.world import World


def name_of(processor: esper.Processor) -> str:
    return getattr(processor, "name", "") or type(processor).__name__


def index(order: list[esper.Processor], name: str) -> int:
    names = [name_of(processor) for processor in order]
    if name not in names:
        raise LookupError(f"no system is named {name!r}; there are {', '.join(names)}")
    places = [place for place, each in enumerate(names) if each == name]
    # If a program's system has the name of one of gravbox's, the name means the program's.
    return min(places, key=lambda place: type(order[place]).__module__.startswith("gravbox."))


def inserted(
    order: list[esper.Processor],
    new: esper.Processor,
    before: str | None,
    after: str | None,
    replace: str | None,
) -> list[esper.Processor]:
    """The order with one more processor: next to a named one, or else last before `rendering`."""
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
    if isinstance(new, MotionSystem) and any(
        isinstance(p, MotionSystem) for p in order[:at] + rest
    ):
        raise ValueError("another system moves the bodies already; give its name as `replace`")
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
    if before and tuple(physics) == before.systems:
        return systems
    if not any(isinstance(system, MotionSystem) for system in physics):
        motion = before.motion if before and isinstance(before.motion, ColumnMotion) else None
        return attached(world, [*systems, motion or ColumnMotion()])
    world.physics = Physics(physics)
    if not world.physics.recorder:
        world.trails.clear()
    return systems
