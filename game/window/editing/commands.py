"""The player's edits. Each reaches the simulation through `Scene.perform`, and no other way."""

from dataclasses import dataclass
from itertools import count
from typing import Any, ClassVar

import numpy as np

from ....components import BlackHole, Bodies, Name, Star
from ....components.batch import make_batch
from ....components.camera import Point
from ....levels import LevelError, check_bodies
from ....levels.building.placing import select, size_black_holes
from ....levels.errors import describe_value
from ....systems.physics.compiler import Floats
from ...simulation import Simulation, Snapshot


class Command:
    stroke: object = None
    """Commands in a row that share one, such as those of a drag, are undone together."""
    modifies: ClassVar[bool | None] = True
    """Whether the scene is worth keeping afterwards. None leaves that as it was."""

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
    stroke: object = None
    light_speed: float | None = None
    """If it is given, the bodies are black holes, and it becomes the level's `c`."""
    name: str = ""
    """If it is given, each body gets this name and a number: Moon 1, Moon 2."""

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
        if self.name:
            names = (f"{self.name} {number}" for number in count(1))
            taken = set(sim.bodies.column(Name)[sim.bodies.has(Name)])
            for row in range(first, len(sim.bodies)):
                sim.bodies.put(Name, row, next(name for name in names if name not in taken))
        if self.star:
            sim.bodies.put(Star, slice(first, None))
        if self.light_speed:
            sim.bodies.put(BlackHole, slice(first, None))
            if self.light_speed != sim.world.rules.c:
                sim.configure(c=self.light_speed)

    def bodies(self) -> Bodies:
        """The bodies that this command would add, for a preview."""
        batch = make_batch(self.position, self.velocity, self.mass, self.radius, self.color, None)
        if self.light_speed:
            batch.put(BlackHole, slice(None))
        return batch


@dataclass(frozen=True)
class Edit(Command):
    """Change one body. Fields that are None stay as they are."""

    serial: int
    name: str | None = None
    mass: float | None = None
    radius: float | None = None
    position: Point | None = None
    velocity: Point | None = None
    stroke: object = None

    def apply(self, sim: Simulation) -> None:
        bodies = sim.bodies
        if (row := bodies.find(self.serial)) is None:
            raise LevelError("that body is gone")
        if self.name and bodies.named(self.name) not in (None, row):
            raise LevelError(
                f"another body is named {describe_value(self.name)}; choose a name of its own"
            )
        keys = ("mass", "radius", "position", "velocity")
        given = {key: value for key in keys if (value := getattr(self, key)) is not None}
        trial = select(bodies, np.array([row]))
        trial.serial[0] = self.serial
        for key, value in given.items():
            getattr(trial, key)[0] = value
        size_black_holes(sim.level, trial)
        moved = self.position is not None or self.radius is not None
        check_bodies(
            sim.level, trial, started=not (moved and sim.world.rules.environment.has_ground)
        )
        for key in keys:
            getattr(bodies, key)[row] = getattr(trial, key)[0]
        if self.name:
            bodies.put(Name, row, self.name)
        elif self.name == "":
            bodies.drop(Name, row)
        if self.position is not None:
            forget_trail(sim, self.serial)


def forget_trail(sim: Simulation, serial: int) -> None:
    """Clear the trail of a body that jumps, or it would show a path that the body never took."""
    trails = sim.world.trails
    trails.written[trails.serials == serial] = 0


@dataclass(frozen=True)
class Configure(Command):
    """Change settings of the level, such as `G`."""

    settings: dict[str, Any]
    stroke: object = None

    def apply(self, sim: Simulation) -> None:
        sim.configure(**self.settings)


@dataclass(frozen=True)
class Restore(Command):
    """An undo, a redo or a rewind. Guards see it; `History` applies it, between frames."""

    snapshot: Snapshot

    def apply(self, sim: Simulation) -> None:
        sim.restore(self.snapshot)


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

    modifies = False

    def apply(self, sim: Simulation) -> None:
        sim.reset()
