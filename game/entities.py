"""Keeps an esper world and a table of bodies in step."""

import copy
import gc
import uuid
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress
from operator import is_
from typing import Any

import esper
import numpy as np

from ..components import Bodies, Columnar, Mass, Part, Position, Velocity
from ..components.bodies import STANDARD
from ..systems.core.interrupts import uninterrupted
from .part_entities import PartEntities
from .schedule import installed

_abandoned: list[str] = []


class _Sentinel:
    """No entity has one. esper returns the same empty list for it until something changes."""


class Entities:
    """An esper world in which each body is an entity whose components are views of its row."""

    def __init__(self, bodies: Bodies) -> None:
        self.bodies = bodies
        self.ids = np.empty(0, np.int64)
        """The entity of each row."""
        self._name = f"gravbox-{uuid.uuid4()}"
        # The bodies as of the last sync, to tell what either side has changed since.
        self._layout = -1
        self._serials = np.empty(0, np.int64)
        self._present: dict[type[Columnar], Any] = {}
        self._held: dict[int, tuple[object, ...]] = {}
        self._extras: dict[int, tuple[object, ...]] = {}
        self._loose: set[int] = set()
        self.parts = PartEntities(bodies)
        self.activate()
        while _abandoned:  # not in the finaliser, since esper cannot delete its current world
            esper.delete_world(_abandoned.pop())
        weakref.finalize(self, _abandoned.append, self._name)
        self._unchanged = esper.get_component(_Sentinel)

    def activate(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def processors(self) -> list[esper.Processor]:
        self.activate()
        return installed()

    def sync(self) -> None:
        """Bring each side up to date with the other. It costs nothing if neither changed."""
        self.activate()
        esper.clear_dead_entities()
        foreign = esper.get_component(_Sentinel) is not self._unchanged
        if foreign or self.bodies.layout != self._layout:
            self._reconcile(foreign)

    @uninterrupted
    def _reconcile(self, foreign: bool) -> None:
        """`foreign` says that someone else has changed the esper world."""
        changed = self._changed() if foreign else {}
        if self.bodies.layout != self._layout:
            self._update_esper()
            self.parts.update_esper()
            self._remember()
        if foreign:
            self._update_bodies(changed)
            self._remember()

    def copy_loose(self) -> dict[int, tuple[object, ...]]:
        """Copies of the components of entities that are not bodies."""
        return copy.deepcopy({e: esper.components_for_entity(e) for e in sorted(self._loose)})

    def restore_loose(self, saved: dict[int, tuple[object, ...]]) -> None:
        for entity in self._loose - saved.keys():
            esper.delete_entity(entity, immediate=True)
        self._loose &= saved.keys()
        for entity, components in copy.deepcopy(saved).items():
            if entity in self._loose:
                _exchange(entity, esper.components_for_entity(entity), components)
            else:
                self._loose.add(esper.create_entity(*components))
        self._unchanged = esper.get_component(_Sentinel)

    def __reduce__(self) -> tuple[Any, ...]:
        self.sync()
        others = set(esper.get_entities()).difference(self.ids.tolist())
        loose = {entity: esper.components_for_entity(entity) for entity in others}
        return Entities, (self.bodies,), (self.ids, loose, self.processors(), self.parts)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        """Build the world again under the same entity ids, which callers may hold."""
        ids, loose, processors, self.parts = state
        self.activate()
        wanted = {*ids.tolist(), *loose}
        for _ in range(max(wanted, default=0)):
            if (entity := esper.create_entity()) not in wanted:
                esper.delete_entity(entity, immediate=True)
        for entity, components in loose.items():
            _exchange(entity, (), components)
        self.ids, self._serials = ids, self.bodies.serial
        self._held = dict.fromkeys(ids.tolist(), ())
        for processor in processors:
            esper.add_processor(processor, processor.priority)
        self.sync()

    def _remember(self) -> None:
        bodies = self.bodies
        self._layout, self._serials = bodies.layout, bodies.serial
        self._present = {kind: bodies.has(kind).copy() for kind in bodies.kinds}
        self._unchanged = esper.get_component(_Sentinel)

    def _update_esper(self) -> None:
        bodies = self.bodies
        stayed, known = _in_common(self._serials, bodies.serial)
        for entity in self.ids[~stayed].tolist():
            del self._held[entity]
            if esper.entity_exists(entity):
                esper.delete_entity(entity, immediate=True)
        ids = np.zeros(len(bodies), np.int64)
        ids[known] = self.ids[stayed]
        self.ids = ids
        for kind in dict.fromkeys([*bodies.kinds, *self._present]):
            has = bodies.has(kind)
            differ = has[known] != (self._present[kind][stayed] if kind in self._present else False)
            for row in np.flatnonzero(known)[differ].tolist() if differ.any() else ():
                view = kind.view(bodies, bodies.serial.item(row))
                self._exchange(row, (view,), (view,) if has[row] else ())
        if not known.all():
            self._create(np.flatnonzero(~known))
        extras = self._listed_extras()
        for serial in extras.keys() | self._extras.keys():
            old, new = self._extras.get(serial, ()), extras.get(serial, ())
            if not _same(old, new) and (row := bodies.find(serial)) is not None:
                self._exchange(row, old, new)
        self._extras = extras

    def _listed_extras(self) -> dict[int, tuple[object, ...]]:
        return {serial: tuple(held.values()) for serial, held in self.bodies.extras.items()}

    def _exchange(self, row: int, old: tuple[object, ...], new: tuple[object, ...]) -> None:
        if esper.entity_exists(entity := self.ids.item(row)):
            _exchange(entity, old, new)
            self._held[entity] = esper.components_for_entity(entity)

    def _create(self, rows: Any) -> None:
        """esper makes entities one at a time; this is the only loop over new bodies."""
        bodies, kinds = self.bodies, self.bodies.kinds
        present = zip(*(bodies.has(kind)[rows].tolist() for kind in kinds), strict=True)
        ids = []
        with _no_collection():
            for serial, flags in zip(bodies.serial[rows].tolist(), present, strict=True):
                views = tuple([kind.view(bodies, serial) for kind in compress(kinds, flags)])
                ids.append(esper.create_entity(*views))
                self._held[ids[-1]] = views
        self.ids[rows] = ids

    def _changed(self) -> dict[int, tuple[object, ...]]:
        """The entities that others may have changed, with what each held before."""
        held, now = self._held, esper.components_for_entity
        entities = list(esper.get_entities())
        changed = {e: held.get(e, ()) for e in entities if not _same(now(e), held.get(e, ()))}
        return changed | dict.fromkeys(held.keys() - entities, ())

    def _update_bodies(self, changed: dict[int, tuple[object, ...]]) -> None:
        bodies, found, found_parts = self.bodies, {}, {}
        self._loose = set()
        for entity, before in changed.items():
            if not esper.entity_exists(entity):
                continue
            parts = {type(part): part for part in esper.components_for_entity(entity)}
            if Position in parts and (Velocity in parts or Mass in parts):
                found[entity] = parts
            elif joined := [part for part in parts.values() if isinstance(part, Part)]:
                found_parts[entity] = joined[0]
            elif all(map(_rewinds, parts)):
                self._loose.add(entity)
            for part in before:  # a removed component keeps its values
                if isinstance(part, Columnar) and found.get(entity, {}).get(type(part)) is not part:
                    part.release()
        if gone := [entity for entity in changed if entity in self._held and entity not in found]:
            left = np.isin(self.ids, gone)
            bodies.remove(left)
            self.ids = self.ids[~left]
            for entity in gone:
                del self._held[entity]
        if new := sorted(entity for entity in found if entity not in self._held):
            rows = bodies.append(len(new))
            for kind in STANDARD:
                bodies.drop(kind, rows)
            self.ids = np.concatenate([self.ids, new])
        for row in np.flatnonzero(np.isin(self.ids, list(found))).tolist():
            entity = self.ids.item(row)
            self._adopt(row, found[entity], changed[entity])
        self._extras = self._listed_extras()
        self.parts.update_esper()  # for the joints of bodies that were deleted
        self.parts.update_table({e: p for e, p in found_parts.items() if esper.entity_exists(e)})

    def _adopt(self, row: int, parts: dict[type, object], before: tuple[object, ...]) -> None:
        bodies, serial = self.bodies, self.bodies.serial.item(row)
        for part in before:
            if isinstance(part, Columnar) and type(part) not in parts:
                bodies.drop(type(part), row)
        views = [p.bind(bodies, row, serial) for p in parts.values() if isinstance(p, Columnar)]
        self._exchange(row, (), tuple(views))
        bodies.extras.pop(serial, None)
        for kind, part in parts.items():
            if not isinstance(part, Columnar) and _rewinds(kind):
                bodies.extras.setdefault(serial, {})[kind] = part


def _in_common(old: Any, new: Any) -> tuple[Any, Any]:
    """Masks of the serials that two sorted arrays share."""
    if len(old) <= len(new) and np.array_equal(old, new[: len(old)]):  # only spawns
        return np.ones(len(old), bool), np.arange(len(new)) < len(old)
    return np.isin(old, new, assume_unique=True), np.isin(new, old, assume_unique=True)


def _same(first: tuple[object, ...], second: tuple[object, ...]) -> bool:
    """By identity, since a user's component may compare in any way."""
    return len(first) == len(second) and all(map(is_, first, second))


def _rewinds(kind: type) -> bool:
    """A component class with `rewinds = False`, such as the camera, stays out of snapshots."""
    return getattr(kind, "rewinds", True)


def _exchange(entity: int, old: tuple[object, ...], new: tuple[object, ...]) -> None:
    for part in old:
        esper.try_remove_component(entity, type(part))
    for part in new:
        esper.add_component(entity, part)


@contextmanager
def _no_collection() -> Iterator[None]:
    """The cycle collector would walk the growing world again and again, to find nothing."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
