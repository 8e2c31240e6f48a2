"""Keeps an esper world and a table of bodies in step."""

import copy
import gc
import uuid
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import esper
import numpy as np

from ..components import Bodies, Columnar, Mass, Position, Velocity
from ..components.bodies import STANDARD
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
        self._views: dict[int, list[Columnar]] = {}
        self._extras: dict[int, tuple[object, ...]] = {}
        self._loose: set[int] = set()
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
        if self.bodies.layout != self._layout:
            self._update_esper()
            self._remember()
        if foreign:
            self._update_bodies()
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
        return Entities, (self.bodies,), (self.ids, loose, self.processors())

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        """Build the world again under the same entity ids, which callers may hold."""
        ids, loose, processors = state
        self.activate()
        wanted = {*ids.tolist(), *loose}
        for _ in range(max(wanted, default=0)):
            if (entity := esper.create_entity()) not in wanted:
                esper.delete_entity(entity, immediate=True)
        for entity, components in loose.items():
            _exchange(entity, (), components)
        self.ids, self._serials = ids, self.bodies.serial
        self._views = {entity: [] for entity in ids.tolist()}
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
        # Both lists of serials are sorted, so a mask on each lines the common bodies up.
        stayed = np.isin(self._serials, bodies.serial, assume_unique=True)
        known = np.isin(bodies.serial, self._serials, assume_unique=True)
        for entity in self.ids[~stayed].tolist():
            del self._views[entity]
            if esper.entity_exists(entity):
                esper.delete_entity(entity, immediate=True)
        ids = np.zeros(len(bodies), np.int64)
        ids[known] = self.ids[stayed]
        self.ids = ids
        for kind in dict.fromkeys([*bodies.kinds, *self._present]):
            had = np.zeros(len(bodies), bool)
            had[known] = self._present[kind][stayed] if kind in self._present else False
            for row in np.flatnonzero((had != bodies.has(kind)) & known).tolist():
                self._toggle(kind, row)
        if not known.all():
            self._create(np.flatnonzero(~known))
        extras = {serial: tuple(held.values()) for serial, held in bodies.extras.items()}
        for serial in extras.keys() | self._extras.keys():
            old, new, row = (
                self._extras.get(serial, ()),
                extras.get(serial, ()),
                bodies.find(serial),
            )
            if row is not None and list(map(id, old)) != list(map(id, new)):
                _exchange(ids.item(row), old, new)
        self._extras = extras

    def _toggle(self, kind: type[Columnar], row: int) -> None:
        entity = self.ids.item(row)
        views = self._views[entity] = [v for v in self._views[entity] if type(v) is not kind]
        if not self.bodies.has(kind)[row]:
            esper.try_remove_component(entity, kind)
        elif esper.entity_exists(entity):
            views.append(kind.view(self.bodies, self.bodies.serial.item(row)))
            esper.add_component(entity, views[-1])

    def _create(self, rows: Any) -> None:
        """esper makes entities one at a time; this is the only loop over new bodies."""
        bodies, kinds = self.bodies, self.bodies.kinds
        present = zip(*(bodies.has(kind)[rows].tolist() for kind in kinds), strict=True)
        ids = []
        with _no_collection():
            for serial, flags in zip(bodies.serial[rows].tolist(), present, strict=True):
                views = [k.view(bodies, serial) for k, has in zip(kinds, flags, strict=True) if has]
                ids.append(esper.create_entity(*views))
                self._views[ids[-1]] = views
        self.ids[rows] = ids

    def _update_bodies(self) -> None:
        bodies, found = self.bodies, {}
        self._loose = set()
        for entity in esper.get_entities():
            held = {type(part): part for part in esper.components_for_entity(entity)}
            if Position in held and (Velocity in held or Mass in held):
                found[entity] = held
            elif all(map(_rewinds, held)):
                self._loose.add(entity)
        for entity, views in self._views.items():
            for view in views:
                if found.get(entity, {}).get(type(view)) is not view and esper.entity_exists(
                    entity
                ):
                    view.release()  # so that it keeps its values, as a removed component should
        stayed = np.isin(self.ids, list(found))
        new = sorted(found.keys() - self._views.keys())
        bodies.remove(~stayed)
        rows = bodies.append(len(new))
        for kind in STANDARD:
            bodies.drop(kind, rows)
        self.ids = np.concatenate([self.ids[stayed], np.array(new, np.int64)])
        before, self._views, bodies.extras = self._views, {}, {}
        for row, (entity, serial) in enumerate(
            zip(self.ids.tolist(), bodies.serial.tolist(), strict=True)
        ):
            held = found[entity]
            for view in before.get(entity, ()):
                if type(view) not in held:
                    bodies.drop(type(view), row)
            views = self._views[entity] = []
            for kind, part in held.items():
                if isinstance(part, Columnar):
                    views.append(part.bind(bodies, row, serial))
                    if views[-1] is not part:
                        esper.add_component(entity, views[-1])
                elif _rewinds(kind):
                    bodies.extras.setdefault(serial, {})[kind] = part
        self._extras = {serial: tuple(held.values()) for serial, held in bodies.extras.items()}


def _rewinds(kind: type) -> bool:
    """A component class with `rewinds = False`, such as the camera, stays out of snapshots."""
    return getattr(kind, "rewinds", True)


def _exchange(entity: int, old: tuple[object, ...], new: tuple[object, ...]) -> None:
    if esper.entity_exists(entity):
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
