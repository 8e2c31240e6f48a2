"""Keep an esper world and a table of bodies synchronised."""

from collections.abc import Iterator
from itertools import chain, compress, repeat
from operator import eq, is_, not_
from typing import Any, TypeVar, cast

import esper
import numpy as np

from ..components import Bodies, Columnar, Mass, Part, Position, Velocity
from ..components.bodies import STANDARD
from ..components.sprite import allow_pickling, copy_but_sprites
from ..levels.garbage import gc_paused
from ..systems.core.interrupts import uninterrupted
from .esper_worlds import EsperWorld
from .part_entities import PartEntities
from .schedule import are_same, installed

P = TypeVar("P", bound=esper.Processor)


class _Sentinel:
    """A component that no entity has. A query for it detects changes to the esper world.

    esper caches the result of a query, and returns the same list until something changes.
    """


class Entities:
    """An esper world in which each body is an entity whose components are views of its row."""

    def __init__(self, bodies: Bodies, implicit: tuple[type[Columnar], ...] = ()) -> None:
        """Every body's entity has the `implicit` components, whether or not it was given them."""
        self.bodies, self._implicit = bodies, implicit
        self.ids = np.empty(0, np.int64)
        """The entity of each row."""
        self._world = EsperWorld()
        # The bodies as of the last sync, to tell what either side has changed since.
        self._layout = -1
        self._serials = np.empty(0, np.int64)
        self._present: dict[type[Columnar], Any] = {}
        self._components: dict[int, tuple[object, ...]] = {}
        self._extras: dict[int, tuple[object, ...]] = {}
        self._non_bodies: set[int] = set()
        self.parts = PartEntities(bodies)
        self._world.activate()
        self._sentinel_query = esper.get_component(_Sentinel)

    def processors(self) -> list[esper.Processor]:
        self._world.activate()
        return installed()

    def processor(self, kind: type[P]) -> P | None:
        """The processor of a class, if there is one."""
        self._world.activate()
        return cast("P | None", esper.get_processor(kind))

    def sync(self) -> None:
        """Bring each side up to date with the other. It costs nothing if neither changed."""
        self._world.activate()
        esper.clear_dead_entities()
        esper_changed = esper.get_component(_Sentinel) is not self._sentinel_query
        if esper_changed or self.bodies.layout != self._layout:
            self._reconcile(esper_changed)

    @uninterrupted
    def _reconcile(self, esper_changed: bool) -> None:
        """Copy changes both ways. `esper_changed` means that other code changed the esper world."""
        changed = self._changed_entities() if esper_changed else {}
        if self.bodies.layout != self._layout:
            self._update_esper()
            known = set(self.parts.ids.values())
            self.parts.update_esper()
            # Or a part that is new in the table would seem to have been deleted from esper.
            changed |= dict.fromkeys(set(self.parts.ids.values()) - known, ())
            self._record_synced_state()
        if esper_changed:
            self._update_bodies(changed)
            self._record_synced_state()

    def copy_non_bodies(self) -> dict[int, tuple[object, ...]]:
        """Copies of the components of entities that are not bodies."""
        return _copied({e: esper.components_for_entity(e) for e in sorted(self._non_bodies)})

    def restore_non_bodies(self, saved: dict[int, tuple[object, ...]]) -> None:
        for entity in self._non_bodies - saved.keys():
            esper.delete_entity(entity, immediate=True)
        self._non_bodies &= saved.keys()
        for entity, components in _copied(saved).items():
            if entity in self._non_bodies:
                _replace_components(entity, esper.components_for_entity(entity), components)
            else:
                self._non_bodies.add(esper.create_entity(*components))
        self._sentinel_query = esper.get_component(_Sentinel)

    def __reduce__(self) -> tuple[Any, ...]:
        self.sync()
        others = set(esper.get_entities()).difference(self.ids.tolist())
        non_bodies = {entity: esper.components_for_entity(entity) for entity in others}
        allow_pickling({type(part) for parts in non_bodies.values() for part in parts})
        state = self.ids, non_bodies, self.processors(), self.parts
        return Entities, (self.bodies, self._implicit), state

    @gc_paused()
    def __setstate__(self, state: tuple[Any, ...]) -> None:
        """Build the world again under the same entity ids, which callers may hold."""
        ids, non_bodies, processors, self.parts = state
        self._world.activate()
        self._components = dict(zip(ids.tolist(), self._views(slice(None)), strict=True))
        wanted = self._components | non_bodies
        for entity in range(1, max(wanted, default=0) + 1):  # esper counts from 1
            esper.create_entity(*wanted.get(entity, ()))
            if entity not in wanted:
                esper.delete_entity(entity, immediate=True)
        self.ids = ids
        self._remember_columns()
        for processor in processors:
            esper.add_processor(processor, processor.priority)
        self.sync()

    def _record_synced_state(self) -> None:
        self._remember_columns()
        self._layout, self._sentinel_query = self.bodies.layout, esper.get_component(_Sentinel)

    def _remember_columns(self) -> None:
        self._serials = self.bodies.serial
        self._present = {kind: self._has(kind).copy() for kind in self._kinds()}

    def _kinds(self) -> list[type[Columnar]]:
        return list(dict.fromkeys([*self.bodies.kinds, *self._implicit]))

    def _has(self, kind: type[Columnar]) -> Any:
        """Which bodies' entities should have a component."""
        return np.ones(len(self.bodies), bool) if kind in self._implicit else self.bodies.has(kind)

    def _update_esper(self) -> None:
        bodies = self.bodies
        stayed, known = _in_common(self._serials, bodies.serial)
        for entity in self.ids[~stayed].tolist():
            del self._components[entity]
            if esper.entity_exists(entity):
                esper.delete_entity(entity, immediate=True)
        for serial in self._serials[~stayed].tolist() if self._extras else ():
            self._extras.pop(serial, None)
        ids = np.zeros(len(bodies), np.int64)
        ids[known] = self.ids[stayed]
        self.ids = ids
        for kind in dict.fromkeys([*self._kinds(), *self._present]):
            has = self._has(kind)
            differ = has[known] != (self._present[kind][stayed] if kind in self._present else False)
            for row in np.flatnonzero(known)[differ].tolist() if np.count_nonzero(differ) else ():
                view = kind.view(bodies, bodies.serial.item(row))
                self._replace_components(row, (view,), (view,) if has[row] else ())
        if not known.all():
            self._create(np.flatnonzero(~known))
        for serial in _differing(self._extras, bodies.extras):
            if (row := bodies.find(serial)) is not None:
                old = self._extras.get(serial, ())
                self._replace_components(row, old, self._remember_extras(serial))

    def _remember_extras(self, serial: int) -> tuple[object, ...]:
        """Note, and return, the components of a body that have no column."""
        self._extras.pop(serial, None)
        if own := tuple(self.bodies.extras.get(serial, {}).values()):
            self._extras[serial] = own
        return own

    def _replace_components(
        self, row: int, old: tuple[object, ...], new: tuple[object, ...]
    ) -> None:
        if esper.entity_exists(entity := self.ids.item(row)):
            _replace_components(entity, old, new)
            self._components[entity] = esper.components_for_entity(entity)

    @gc_paused()
    def _create(self, rows: Any) -> None:
        """esper makes entities one at a time; this is the only loop over new bodies."""
        created = {esper.create_entity(*views): views for views in self._views(rows)}
        self._components |= created
        self.ids[rows] = list(created)

    def _views(self, rows: Any) -> Iterator[tuple[object, ...]]:
        """For each of these rows, its components that have a column."""
        bodies, kinds = self.bodies, self._kinds()
        present = zip(*(self._has(kind)[rows].tolist() for kind in kinds), strict=True)
        for serial, flags in zip(bodies.serial[rows].tolist(), present, strict=True):
            yield tuple([kind.view(bodies, serial) for kind in compress(kinds, flags)])

    def _changed_entities(self) -> dict[int, tuple[object, ...]]:
        """The entities that other code may have changed, with the components that each had."""
        known, now = self._components, esper.components_for_entity
        entities = list(esper.get_entities())
        changed = {e: known.get(e, ()) for e in entities if not are_same(now(e), known.get(e, ()))}
        return changed | dict.fromkeys(known.keys() - entities, ())

    def _update_bodies(self, changed: dict[int, tuple[object, ...]]) -> None:
        bodies, found, found_parts = self.bodies, {}, {}
        self._non_bodies = set()
        for entity, before in changed.items():
            if not esper.entity_exists(entity):
                continue
            parts = {type(part): part for part in esper.components_for_entity(entity)}
            if Position in parts and (Velocity in parts or Mass in parts):
                found[entity] = parts
            elif joined := [part for part in parts.values() if isinstance(part, Part)]:
                found_parts[entity] = joined[0]
            elif all(map(_rewinds, parts)):
                self._non_bodies.add(entity)
            for part in before:  # a removed component keeps its values
                if isinstance(part, Columnar) and found.get(entity, {}).get(type(part)) is not part:
                    part.release()
        if gone := [
            entity for entity in changed if entity in self._components and entity not in found
        ]:
            left = np.isin(self.ids, gone)
            for serial in bodies.serial[left].tolist():
                self._extras.pop(serial, None)
            bodies.remove(left)
            self.ids = self.ids[~left]
            for entity in gone:
                del self._components[entity]
        if new := sorted(entity for entity in found if entity not in self._components):
            rows = bodies.append(len(new))
            for kind in STANDARD:
                bodies.drop(kind, rows)
            self.ids = np.concatenate([self.ids, new])
        for row in np.flatnonzero(np.isin(self.ids, list(found))).tolist():
            entity = self.ids.item(row)
            self._bind_components(row, found[entity], changed[entity])
        self.parts.update_esper()  # for the joints of bodies that were deleted
        self.parts.update_table({e: p for e, p in found_parts.items() if esper.entity_exists(e)})

    def _bind_components(
        self, row: int, parts: dict[type, object], before: tuple[object, ...]
    ) -> None:
        bodies, serial = self.bodies, self.bodies.serial.item(row)
        for part in before:
            if isinstance(part, Columnar) and type(part) not in parts:
                bodies.drop(type(part), row)
        views = [p.bind(bodies, row, serial) for p in parts.values() if isinstance(p, Columnar)]
        views += [kind.view(bodies, serial) for kind in self._implicit if kind not in parts]
        self._replace_components(row, (), tuple(views))
        bodies.extras.pop(serial, None)
        for kind, part in parts.items():
            if not isinstance(part, Columnar) and _rewinds(kind):
                bodies.extras.setdefault(serial, {})[kind] = part
        self._remember_extras(serial)


def _copied(entities: dict[int, tuple[object, ...]]) -> dict[int, tuple[object, ...]]:
    return copy_but_sprites(entities, chain.from_iterable(entities.values()))


def _in_common(old: Any, new: Any) -> tuple[Any, Any]:
    """Masks of the serials that two sorted arrays share."""
    if len(old) <= len(new) and np.array_equal(old, new[: len(old)]):  # only spawns
        return np.ones(len(old), bool), np.arange(len(new)) < len(old)
    places = new.searchsorted(old)
    stayed, known = np.append(new, 0)[places] == old, np.zeros(len(new), bool)
    known[places[stayed]] = True
    return stayed, known


def _differing(known: dict[int, tuple[object, ...]], now: dict[int, Any]) -> list[int]:
    """The keys under which the tuple in `known` and the values of the dict in `now` differ.

    Most changes only add or remove components. Those are found without a loop in Python.
    """
    if not (known or now):
        return []
    old = list(map(known.get, now, repeat(())))
    as_many = list(map(eq, map(len, old), map(len, now.values())))
    before = chain.from_iterable(compress(old, as_many))
    after = chain.from_iterable(map(dict.values, compress(now.values(), as_many)))
    if all(map(is_, before, after)):
        changed = compress(now, map(not_, as_many))
    else:
        changed = (key for key in now if not are_same(known.get(key, ()), tuple(now[key].values())))
    return [*changed, *(() if all(map(now.__contains__, known)) else known.keys() - now.keys())]


def _rewinds(kind: type) -> bool:
    """A component class with `rewinds = False`, such as the camera, stays out of snapshots."""
    return getattr(kind, "rewinds", True)


def _replace_components(entity: int, old: tuple[object, ...], new: tuple[object, ...]) -> None:
    for part in old:
        esper.try_remove_component(entity, type(part))
    for part in new:
        esper.add_component(entity, part)
