"""Keeps the parts of a table of bodies, such as joints, in step with esper entities."""

import esper
import numpy as np
from numpy.typing import ArrayLike

from ..components import Bodies
from ..components.parts import Part


class PartEntities:
    """Each part is the component of one entity in esper's current world."""

    def __init__(self, bodies: Bodies) -> None:
        self.bodies = bodies
        self.ids: dict[int, int] = {}
        """The entity of each part, by the part's key in `bodies.parts`."""
        self._held: dict[int, Part] = {}

    def named(self, name: str) -> int | None:
        """The entity of the first part with this name, or None."""
        parts = self.bodies.parts.items()
        return next((self.ids[key] for key, part in parts if name and part.name == name), None)

    def remove(self, entities: ArrayLike) -> None:
        """Remove from the table those of these entities that are parts."""
        for key in np.array(list(self.ids))[np.isin(list(self.ids.values()), entities)].tolist():
            self.bodies.remove_part(key)

    def update_esper(self) -> None:
        """Follow the parts that were added to the table, removed from it, or restored."""
        parts = self.bodies.parts
        for key in self.ids.keys() - parts.keys():
            del self._held[key]
            if esper.entity_exists(entity := self.ids.pop(key)):
                esper.delete_entity(entity, immediate=True)
        for key, part in parts.items():
            if key not in self.ids:
                self.ids[key] = esper.create_entity(part)
            elif part is not self._held[key] and esper.entity_exists(self.ids[key]):
                esper.try_remove_component(self.ids[key], type(self._held[key]))
                esper.add_component(self.ids[key], part)
            self._held[key] = part

    def update_table(self, found: dict[int, Part]) -> None:
        """Follow what others did through esper. `found` is every part there, by its entity."""
        bodies, keys = self.bodies, {entity: key for key, entity in self.ids.items()}
        for entity in keys.keys() - found.keys():
            bodies.remove_part(keys[entity])
            del self.ids[keys[entity]], self._held[keys[entity]]
        for entity, part in sorted(found.items()):
            # A joint to a body that never existed stays, so that `World.check` reports it.
            known = (serial for serial in part.serials if 0 < serial < bodies.next_serial)
            if entity not in keys and any(bodies.find(serial) is None for serial in known):
                esper.delete_entity(entity, immediate=True)  # its body went at the same time
                continue
            key = keys[entity] if entity in keys else bodies.add_part(part)
            bodies.parts[key] = self._held[key] = part
            self.ids[key] = entity
