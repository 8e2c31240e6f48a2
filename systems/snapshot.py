"""A moment of a world, to go back to."""

from dataclasses import dataclass
from typing import Any

from ..components import Bodies
from .system import System
from .world import World

_KEPT = ("rules", "time", "halted", "lost", "shown", "origin")  # none is changed in place


@dataclass(frozen=True, eq=False)
class Moment:
    bodies: Bodies
    world: dict[str, Any]
    systems: dict[str, Any]

    @classmethod
    def of(cls, world: World, systems: list[System]) -> "Moment":
        kept = {name: getattr(world, name) for name in _KEPT}
        return cls(world.bodies.copy(), kept, {system.name: system.save() for system in systems})

    def restore(self, world: World, systems: list[System]) -> None:
        world.bodies.become(self.bodies)
        vars(world).update(self.world)
        world.events.clear()
        world.trails.fit(world.bodies, world.rules.trail_duration)
        world.trails.rewind(world.time)
        for system in systems:
            if system.name in self.systems:
                system.load(self.systems[system.name])
