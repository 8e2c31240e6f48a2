"""A moment of a world, to go back to."""

from dataclasses import dataclass
from typing import Any

from ...components import Bodies
from .system import System
from .world import World

_KEPT = ("rules", "time", "halted", "lost", "origin")  # none is changed in place


@dataclass(frozen=True, eq=False)
class Moment:
    bodies: Bodies
    world: dict[str, Any]
    systems: dict[str, Any]
    physics: object
    """What the saved steps were taken under; None if edits were waiting."""

    @classmethod
    def of(cls, world: World, systems: list[System]) -> "Moment":
        kept = {name: getattr(world, name) for name in _KEPT}
        saved = {system.name: system.save() for system in systems}
        physics = None if world.edited() else _physics(world, systems)
        return cls(world.bodies.copy(), kept, saved, physics)

    def restore(self, world: World, systems: list[System]) -> None:
        world.bodies.become(self.bodies)
        vars(world).update(self.world)
        world.events.clear()
        world.trails.fit(world.bodies, world.rules.trail_duration)
        world.trails.rewind(world.time)
        for system in systems:
            if system.name in self.systems:
                system.load(self.systems[system.name])
        world.mark_shown()
        if self.physics != _physics(world, systems):
            world.touch()


def _physics(world: World, systems: list[System]) -> object:
    return world.forces.all, [system.name for system in systems if system.stepping]
