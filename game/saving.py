"""Saving a running simulation, with a warning for all that a level file cannot hold."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import esper

from .. import levels
from ..levels import Level, LevelError
from ..levels.model.components import is_same_definition, known_components, name_in_files
from ..levels.model.parts import PART_LISTS
from ..systems.core.world import World
from ..systems.physics.forces import Force
from . import schedule
from .modes import MODES

_PACKAGE = __name__.partition(".")[0]
_FROM_THE_SIMULATION = (
    *("bodies", "entities", "date", "epoch", "format", "numbering", "recenter", "time"),
    "angles_at",
    *PART_LISTS,
)
"""Keys that a save takes from the simulation itself, so that a caller cannot give them."""
_HELPER_SYSTEMS = "input", "camera", "rendering", "thrust"
"""Systems that the window or a mission adds again by itself, like all those of `gravbox.game`."""


class SaveWarning(UserWarning):
    """A save was written, but it lacks something that the simulation has."""


def with_settings(level: Level, world: World, settings: Mapping[str, Any]) -> Level:
    """The level to be saved, with the caller's settings. Raises LevelError."""
    for name in settings:
        if name.lower() in _FROM_THE_SIMULATION:
            raise LevelError(f"{name}: a save takes this from the simulation; leave it out")
    # A copy does not take the place of the original in the list of levels.
    level = level.model_copy(update={"key": None, "group": ""})
    return level.changed(world.bodies, **settings) if settings else level


def save(
    path: str | Path,
    level: Level,
    world: World,
    processors: Sequence[esper.Processor],
    entities: Iterable[tuple[object, ...]],
    overwrite: bool,
) -> None:
    """Write the file, and warn of what it lacks. `entities` are those that are not bodies."""
    known, written, unregistered = known_components(), [], set()
    for parts in entities:
        savable = tuple(part for part in parts if _is_known(type(part), known))
        written += [savable] * bool(savable)
        kinds = (type(part) for part in parts if not _is_known(type(part), known))
        unregistered.update(kind.__name__ for kind in kinds if not _is_built_in(kind))
    level = level.model_copy(update={"entities": tuple(written)})
    levels.save(path, level, world.bodies, world.time, overwrite=overwrite)
    missing = [
        *(f"the force {_name_of(force.function)}" for force in _users_forces(world)),
        *_changed_systems(world, processors),
        *(f"the unregistered component {name}" for name in sorted(unregistered)),
    ]
    if missing:
        warnings.warn(
            f"{Path(path).name} does not hold {', '.join(missing)}. "
            "To carry on from it, your program must set that up again after loading.",
            SaveWarning,
            stacklevel=3,  # the caller of `Simulation.save`
        )


def _users_forces(world: World) -> list[Force]:
    """A mission's engine is a force too, but a save carries on from it without help."""
    return [force for force in world.forces.all if not _is_built_in(type(force.function))]


def _changed_systems(world: World, processors: Sequence[esper.Processor]) -> Iterator[str]:
    """How the systems differ from those that loading the save will make."""
    usual = {type(system): schedule.name_of(system) for system in MODES[world.rules.mode].systems()}
    present = {type(each): schedule.name_of(each) for each in processors if not _is_helper(each)}
    for kind, name in present.items():
        if kind not in usual:
            replaces = name in usual.values()
            yield f"the replacement of the system {name}" if replaces else f"the system {name}"
    for name in usual.values():
        if name not in present.values():
            yield f"the removal of the system {name}"
    if [kind for kind in present if kind in usual] != [kind for kind in usual if kind in present]:
        yield "the changed order of the systems"


def _is_helper(processor: esper.Processor) -> bool:
    kind = type(processor)
    return kind.__module__.startswith(f"{_PACKAGE}.game.") or (
        _is_built_in(kind) and schedule.name_of(processor) in _HELPER_SYSTEMS
    )


def _is_known(kind: type, known: Mapping[str, type]) -> bool:
    """Whether the class is registered, or is an earlier definition of a registered one."""
    match = known.get(name_in_files(kind))
    return match is not None and is_same_definition(kind, match)


def _is_built_in(kind: type) -> bool:
    return kind.__module__.startswith(f"{_PACKAGE}.")


def _name_of(function: object) -> str:
    return getattr(function, "__name__", type(function).__name__)
