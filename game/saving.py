"""Saving a running simulation, with a warning for all that a level file cannot hold."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any

import esper

from .. import levels
from ..components import Bodies
from ..components.layers import inside_by_place
from ..components.sprite import sprites_in
from ..levels import Level, LevelError
from ..levels.files.sprite_writer import savable
from ..levels.model.components import is_same_definition, known_components, name_in_files
from ..levels.model.keys import normalize_key
from ..levels.model.named import FORCES, SYSTEMS, Entry, Registry, Relation, has_hidden_state
from ..levels.model.parts import PART_LISTS
from ..systems.core.world import World
from ..systems.physics.forces import Force
from .named import as_force
from .schedule import name_of

_FROM_THE_SIMULATION = (
    *("bodies", "entities", "date", "epoch", "format", "numbering", "recenter", "time"),
    *("inside", "systems", "added_forces", *PART_LISTS),
)
"""Keys that a save takes from the simulation itself, so that a caller cannot give them."""


class SaveWarning(UserWarning):
    """A save was written, but it lacks something that the simulation has."""


def with_settings(level: Level, world: World, settings: Mapping[str, Any]) -> Level:
    """The level to be saved, with the caller's settings. Raises LevelError."""
    for name in settings:
        if normalize_key(name) in _FROM_THE_SIMULATION:
            raise LevelError(f"{name}: a save takes this from the simulation; leave it out")
    inside = inside_by_place(world.bodies, world.inside)
    # A copy does not take the place of the original in the list of levels.
    level = level.model_copy(update={"key": None, "group": "", "inside": inside})
    return level.changed(world.bodies, **settings) if settings else level


class Save:
    """Gathers what a level file can hold of a simulation, and notes what it cannot."""

    def __init__(self, stand_ins: Mapping[int, Any] | None = None) -> None:
        """A system or a force is saved with the fields of its stand-in, which its `id` finds."""
        self._stand_ins = stand_ins or {}
        self._keys: dict[str, tuple[Any, ...]] = {}
        self._missing: list[str] = []

    def add_entities(self, entities: Iterable[tuple[object, ...]]) -> None:
        """These are the components of the entities that are no bodies."""
        known, written, unregistered = known_components(), [], set()
        for parts in entities:
            kept = tuple(part for part in parts if _is_known(type(part), known))
            written += [kept] * bool(kept)
            unregistered.update(type(x).__name__ for x in parts if not _is_known(type(x), known))
        self._keys["entities"] = tuple(written)
        for name in sorted(unregistered):
            self._missing.append(f"the unregistered component {name} (use register_component)")

    def add_forces(self, forces: Iterable[Force]) -> None:
        entries = []
        for force in forces:
            if _is_transient(function := force.function):
                continue
            what = f"the force {getattr(function, '__name__', type(function).__name__)}"
            if entry := self._entry(FORCES, function, what):
                entries.append(entry)
                if force != as_force(function):
                    self._missing.append(f"the keywords of {what} (give them to register_force)")
        self._keys["added_forces"] = tuple(entries)

    def add_systems(
        self, present: Sequence[esper.Processor], usual: Sequence[esper.Processor]
    ) -> None:
        """Work out the entries that turn the `usual` systems, which loading makes, into these."""
        names = {type(each): name_of(each) for each in usual}
        present = [each for each in present if type(each) in names or not _is_transient(each)]
        kinds = [type(each) for each in present]
        if [kind for kind in kinds if kind in names] != [kind for kind in names if kind in kinds]:
            self._missing.append("the changed order of the built-in systems")
        gone = [name for kind, name in names.items() if kind not in kinds]
        removed = [name for name in gone if name not in map(name_of, present)]

        # Each system of the loaded save: its name there, and its entry unless it is a usual one.
        loaded: list[tuple[str, Entry | None]] = []
        for system in present:
            name = name_of(system)
            what = "the replacement of the system" if name in gone else "the system"
            if type(system) in names:
                loaded.append((name, None))
            elif entry := self._entry(SYSTEMS, system, f"{what} {name}"):
                own = _name_when_loaded(system)
                if name in gone and name != own:  # it took that name when it took that place
                    loaded.append((name, Entry(entry.registration, entry.model, "replace", name)))
                else:
                    removed += [name] * (name in gone)
                    loaded.append((own, entry))
            elif name in gone:  # the built-in one stands in, until the program replaces it again
                loaded.append((name, None))
        removals = (Entry(None, None, "remove", name) for name in dict.fromkeys(removed))
        self._keys["systems"] = (*removals, *_placed(loaded))

    def write(self, path: str | Path, level: Level, world: World, overwrite: bool) -> None:
        """Write the file, and warn of what it lacks."""
        level = level.model_copy(update=self._keys)
        levels.save(path, level, world.bodies, world.time, overwrite=overwrite)
        self._note_lost_sprites(world.bodies)
        self._warn(Path(path).name)

    def keys_for(self, subject: str) -> dict[str, tuple[Any, ...]]:
        """What was gathered, for a caller who writes it. It warns of what `subject` will lack."""
        self._warn(subject)
        return self._keys

    def _warn(self, subject: str) -> None:
        if self._missing:
            warnings.warn(
                f"{subject} does not hold {', '.join(self._missing)}. "
                "To carry on from this save, your program must set that up again after loading.",
                SaveWarning,
                stacklevel=4,  # the caller of `Simulation.save`
            )

    def _note_lost_sprites(self, bodies: Bodies) -> None:
        if lost := [k for k, sprite in sprites_in(bodies.extras).items() if not savable(sprite)]:
            who = bodies.label(bodies.row(lost[0])) + f" and {len(lost) - 1:,} more" * (
                len(lost) > 1
            )
            self._missing.append(f"the sprite of {who} (load it from a picture's file)")

    def _entry(self, registry: Registry, thing: Any, what: str) -> Entry | None:
        if not (registration := registry.of(thing)):
            self._missing.append(f"{what} (use register_{registry.noun})")
            return None
        if has_hidden_state(thing):
            self._missing.append(f"the attributes of {what} (make it a dataclass)")
        model = self._stand_ins.get(id(thing), thing)
        return Entry(registration, model if is_dataclass(thing) else None)


def _placed(loaded: list[tuple[str, Entry | None]]) -> Iterable[Entry]:
    """The entries, each told where it stands unless that is at the end."""
    fixed = [k for k, (_, entry) in enumerate(loaded) if entry is None or entry.relation]
    for place, (_, entry) in enumerate(loaded):
        if entry and (entry.relation or not fixed or place > fixed[-1]):
            yield entry
        elif entry:
            relation: Relation = "after" if place else "before"
            other, _ = loaded[place - 1 if place else fixed[0]]
            yield Entry(entry.registration, entry.model, relation, other)


def _name_when_loaded(system: esper.Processor) -> str:
    """Its class's name for it, unless the name is one of its fields."""
    is_field = "name" in getattr(system, "__dataclass_fields__", ())
    return getattr(system if is_field else type(system), "name", "") or type(system).__name__


def _is_transient(system_or_force: object) -> bool:
    return getattr(system_or_force, "transient", False) is True


def _is_known(kind: type, known: Mapping[str, type]) -> bool:
    """Whether the class is registered, or is an earlier definition of a registered one."""
    match = known.get(name_in_files(kind))
    return match is not None and is_same_definition(kind, match)
