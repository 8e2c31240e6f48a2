"""The part of a simulation that finds, adds and removes its bodies."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import levels
from ..components import Bodies, CollisionLayer, Columnar, Mass, Position, Spin, Velocity
from ..components.batch import make_batch
from ..levels import Level
from ..levels.model.colors import one_color_or_array
from ..systems.core.interrupts import uninterrupted
from ..systems.core.world import World
from ..systems.physics.compiler import Floats, Ints
from . import spawning
from .entities import Entities


class Population:
    """The base class of `Simulation`. It keeps the bodies and their esper entities in step."""

    def __init__(self, level: Level, world: World) -> None:
        self.level = level
        """The level, with the seed that was drawn and any later `configure`."""
        self.world = world
        """What systems read and write."""
        all_turn = world.rules.environment.solid_bodies
        self._entities = Entities(world.bodies, implicit=(Spin,) if all_turn else ())
        self._lent: set[type[Columnar]] = set()

    @property
    def bodies(self) -> Bodies:
        """The table behind the components, for work on whole columns."""
        self._entities.sync()
        return self.world.bodies

    @property
    def entities(self) -> Ints:
        """The esper entity of each body, in order of spawning."""
        self._entities.sync()
        return self._entities.ids.copy()

    def row(self, entity: int) -> int:
        """Where an entity stands in the arrays. Raises LookupError if it is no body now."""
        rows = np.flatnonzero(self.entities == entity)
        if not len(rows):
            raise LookupError(f"entity {entity} is not a body: it may be absorbed or deleted")
        return int(rows[0])

    def entities_of(self, serials: ArrayLike) -> list[int]:
        """The entities of the bodies that an event names, in order of spawning, and each once.

        Serials that name no body now are left out, such as the ground's 0.
        """
        return self.entities[np.isin(self.bodies.serial, serials)].tolist()

    def find(self, name: str) -> int:
        """The entity of the body or part with this name. Raises LookupError if there is none."""
        row = self.bodies.named(name)
        entity = self._entities.parts.named(name) if row is None else self._entities.ids.item(row)
        if entity is None:
            raise LookupError(f"no body is named {name!r}: it may be absorbed or deleted")
        return entity

    @uninterrupted
    def spawn(self, *components: object, **keys: Any) -> int:
        """Add a body from a level's body keys and any further components. Returns its entity."""
        row = spawning.add_body(self.level, self.bodies, self.world.time, components, keys)
        self._entities.sync()
        return self._entities.ids.item(row)

    @uninterrupted
    def spawn_many(
        self,
        *components: Columnar,
        mass: ArrayLike,
        position: ArrayLike,
        velocity: ArrayLike | None = None,
        radius: ArrayLike | None = None,
        color: ArrayLike | None = None,
        trail: ArrayLike | None = None,
        layer: str | None = None,
    ) -> Ints:
        """Add a body for each row of `position` or `velocity`, and return their entities.

        One value may stand for all. Each body gets the values of the `components`.
        """
        color = one_color_or_array(color)
        if layer is not None:
            components = *components, CollisionLayer(layer)
        batch = make_batch(position, velocity, mass, radius, color, trail, components)
        spawning.check_batch(batch, self.bodies, self.level, self.world.rules)
        rows = self.bodies.extend(batch)
        return self.entities[rows]

    @uninterrupted
    def add_part(self, **spec: Any) -> int:
        """Add a joint, an emitter or a drain from a level's keys. Returns its entity.

        A body is given by its name or its entity: `add_part(rod={"from": (0, 3), "to": bob})`.
        """
        key = levels.add_part(self.level, self.bodies, **spawning.with_indices(spec, self.row))
        self._entities.sync()
        return self._entities.parts.ids[key]

    @uninterrupted
    def delete(self, entities: ArrayLike) -> None:
        """Remove one body or part, or many. A body takes its joints with it."""
        doomed = np.isin(self.entities, entities)
        self._entities.parts.remove(entities)
        self.bodies.remove(doomed)
        self._entities.sync()

    # An array may be written to until the next advance, and keeps its values after it.

    @property
    def masses(self) -> Floats:
        return self._lend(Mass)

    @property
    def positions(self) -> Floats:
        return self._lend(Position)

    @property
    def velocities(self) -> Floats:
        return self._lend(Velocity)

    def _lend(self, kind: type[Columnar]) -> Floats:
        """A column for the caller to keep. The next frame works on a copy of it."""
        self._lent.add(kind)
        return self.bodies.column(kind)
