"""A copy of a world and its systems at one time, to go back to."""

from dataclasses import dataclass
from typing import Any

from ...components import Bodies
from .system import System
from .world import World

# None of these is ever changed in place, so they need no copying.
_KEPT = ("rules", "time", "start_time", "last_step_end", "halted", "lost", "inside", "baseline")


@dataclass(frozen=True, eq=False)
class WorldSnapshot:
    bodies: Bodies
    world: dict[str, Any]
    systems: dict[str, Any]
    """What each system's `save` returned, by the system's name."""
    physics: object
    """The forces and systems under which the open step was taken; None if edits were waiting."""

    @classmethod
    def of(cls, world: World, systems: list[System]) -> "WorldSnapshot":
        kept = {name: getattr(world, name) for name in _KEPT}
        saved = {_key(system): system.save() for system in systems}
        physics = None if world.edited() else _physics(world)
        return cls(world.bodies.copy(), kept, saved, physics)

    def restore(self, world: World, systems: list[System]) -> None:
        world.bodies.become(self.bodies)
        vars(world).update(self.world)
        world.events.clear()
        world.trails.fit(world.bodies, world.rules.trail_duration)
        world.trails.rewind(world.time)
        for system in systems:
            if _key(system) in self.systems:
                system.load(self.systems[_key(system)])
            else:
                system.load_initial()
        world.mark_shown()
        if self.physics != _physics(world):
            world.touch()


def _key(system: System) -> str:
    """A replacement takes the name of the system that it replaces, but cannot use its state."""
    return f"{system.name} {type(system).__name__}"


def _physics(world: World) -> object:
    return world.forces.all, [_key(system) for system in world.physics.systems]
