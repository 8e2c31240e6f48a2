"""The player's edits. Each reaches the simulation through `Scene.perform`, and no other way."""

from dataclasses import dataclass

from ....components import Bodies, Star
from ....components.batch import make_batch
from ....systems.kernels.compiler import Floats
from ...simulation import Simulation


class Command:
    def apply(self, sim: Simulation) -> None:
        """Change the simulation, or raise BodyError or LevelError and leave it as it was."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Spawn(Command):
    """Add a body for each row of `position`."""

    position: Floats
    velocity: Floats
    mass: Floats | float
    radius: Floats | float
    color: Floats
    star: bool = False
    trail: bool = True

    def apply(self, sim: Simulation) -> None:
        first = len(sim.bodies)
        sim.spawn_many(
            position=self.position,
            velocity=self.velocity,
            mass=self.mass,
            radius=self.radius,
            color=self.color,
            trail=sim.level.trails.length if self.trail else 0,
        )
        if self.star:
            sim.bodies.put(Star, slice(first, None))

    def bodies(self) -> Bodies:
        """What it would add, for a preview."""
        return make_batch(self.position, self.velocity, self.mass, self.radius, self.color, None)


@dataclass(frozen=True)
class Delete(Command):
    serial: int

    def apply(self, sim: Simulation) -> None:
        if (row := sim.bodies.find(self.serial)) is not None:
            sim.delete(sim.entities[row])


@dataclass(frozen=True)
class Clear(Command):
    def apply(self, sim: Simulation) -> None:
        sim.delete(sim.entities)


@dataclass(frozen=True)
class Reset(Command):
    """It sets the clock, so it is performed between frames and never queued."""

    def apply(self, sim: Simulation) -> None:
        sim.reset()
