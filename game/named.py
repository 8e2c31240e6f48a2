"""Runs the systems and forces that a level names, and keeps track of their fields."""

from __future__ import annotations

import copy
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, is_dataclass
from math import inf
from numbers import Number
from typing import Any

import esper
import numpy as np

from ..components import Columnar
from ..levels import Level, LevelError
from ..levels.errors import Mistake, prefix_mistakes
from ..levels.model.named import FORCES, SYSTEMS, fields_of, set_fields
from ..systems.core.world import World
from ..systems.physics.forces import AddedForces, Force, Stage
from . import schedule

Fields = dict[tuple[str, int], dict[str, Any]]
"""The values of registered dataclasses, by their name and their place among those of that name."""


def with_systems_of(level: Level, usual: Sequence[esper.Processor]) -> list[esper.Processor]:
    """The running order once each entry of `systems` has acted on it. Raises LevelError."""
    order = list(usual)
    for index, entry in enumerate(level.systems):
        place = "systems", index
        try:
            if entry.relation == "remove":
                del order[schedule.index(order, entry.other)]
            else:
                where = {entry.relation: entry.other} if entry.relation else {}
                order = schedule.inserted(order, entry.make(SYSTEMS), **where)
        except LookupError as error:
            raise level.source.error([Mistake(str(error), (*place, entry.relation))]) from None
        except ValueError as error:
            raise level.source.error([Mistake(str(error), place)]) from None
    return order


def forces_of(level: Level) -> AddedForces:
    """New forces for the entries of `added_forces`. Raises LevelError."""
    forces = AddedForces()
    for index, entry in enumerate(level.added_forces):
        try:
            function, options = entry.make(FORCES), FORCES.latest(entry.registration).options
        except LevelError as error:
            raise level.source.error(prefix_mistakes(("added_forces", index), error)) from None
        forces.add(_with_options(function, **options))
    return forces


def as_force(function: Callable[[Stage], None], **given: Any) -> Force:
    """A force with the keywords that are not None, and else those that it was registered with."""
    if isinstance(function, type):
        name = function.__name__
        raise TypeError(f"found the class {name}; give an instance, {name}()")
    given = {name: value for name, value in given.items() if value is not None}
    if registration := FORCES.of(function):
        return _with_options(function, **{**registration.options, **given})
    return Force(function, **given)


def _with_options(
    function: Any,
    reads: tuple[type[Columnar], ...] = (),
    longest_step: float = inf,
    potential: Any = None,
) -> Force:
    if potential is None and callable(method := getattr(function, "potential", None)):
        potential = method
    return Force(function, reads, longest_step, potential)


class RegisteredFields:
    """The fields of a world's registered systems and forces: for snapshots, and to notice edits."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._seen: object = []

    def copy(self, systems: Iterable[esper.Processor]) -> Fields:
        return {key: fields_of(each) for key, each in self._registered(systems).items()}

    def restore(self, systems: Iterable[esper.Processor], copied: Fields) -> None:
        """Go back to a `copy`. That is no edit, since the physics goes back with it."""
        for key, each in self._registered(systems).items():
            set_fields(each, copied.get(key, {}))
        self._seen = self._fields_of_forces()

    def earlier(self, systems: Iterable[esper.Processor], copied: Fields) -> dict[int, Any]:
        """Stand-ins that have the fields of a `copy`, by the `id` of the system or the force."""
        stand_ins = {}
        for key, each in self._registered(systems).items():
            stand_ins[id(each)] = copy.copy(each)
            set_fields(stand_ins[id(each)], copied.get(key, {}))
        return stand_ins

    def notice_edits(self) -> None:
        """Count it as an edit of the world if a field of a force has changed."""
        if self._world.has_own_forces and (now := self._fields_of_forces()) != self._seen:
            self._seen = now
            self._world.touch()

    def _fields_of_forces(self) -> object:
        forces = self._registered(self._world.physics.added_force_systems)
        return _fingerprint(list(forces.values()))

    def _registered(self, systems: Iterable[esper.Processor]) -> dict[tuple[str, int], Any]:
        """The registered dataclasses among these systems and the added forces."""
        found: dict[tuple[str, int], Any] = {}
        forces = (force.function for force in self._world.forces.all)
        for registry, things in ((SYSTEMS, systems), (FORCES, forces)):
            for thing in filter(is_dataclass, things):
                if registration := registry.of(thing):
                    name = f"{registry.noun} {registration.name}"
                    found[name, sum(name == earlier for earlier, _ in found)] = thing
        return found


def _fingerprint(value: Any) -> object:
    """Something to compare, which changes when the value does. It is quicker than a deep copy."""
    if isinstance(value, np.ndarray):
        return value.tobytes()
    if isinstance(value, dict):
        value = list(value.items())
    elif is_dataclass(type(value)):
        value = [getattr(value, field.name, None) for field in fields(value)]
    if isinstance(value, list | tuple | set | deque):
        return list(map(_fingerprint, value))
    return repr(value) if isinstance(value, Number | str) else id(value)
