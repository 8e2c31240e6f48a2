"""Making a body the ship, or placing a new one."""

import math
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from ....components import Name, Pinned, Ship
from ....components.axes import with_axes
from ....levels import LevelError
from ....systems.physics.compiler import Floats
from ....systems.physics.orbits import primary_at
from ...simulation import Simulation
from ..editing.commands import Command


@dataclass(frozen=True)
class MakeShip(Command):
    """Give one body an engine, and take it from any other. With no serial, there is no ship."""

    serial: int | None
    thrust: float = 0.0

    def apply(self, sim: Simulation) -> None:
        bodies = sim.bodies
        row = bodies.find(self.serial or 0)
        if row is not None and bodies.has(Pinned)[row]:
            raise LevelError(f"{bodies.label(row)} is pinned, and cannot fly. Choose another body.")
        bodies.drop(Ship, slice(None))
        if row is not None:
            bodies.put(Ship, row, self.thrust)
            if not bodies.column(Name)[row]:
                names = chain(["Ship"], (f"Ship {number}" for number in count(2)))
                bodies.put(Name, row, next(x for x in names if bodies.named(x) is None))


@dataclass(frozen=True, eq=False)
class PlaceShip(Command):
    """Add a ship. In Space it starts on a circular orbit."""

    position: Floats
    thrust: float
    size: dict[str, float]

    def apply(self, sim: Simulation) -> None:
        bodies, rules = sim.bodies, sim.world.rules
        position, velocity = with_axes(self.position, bodies.axes), np.zeros(bodies.axes)
        if rules.environment.has_orbits and (row := primary_at(bodies, position)) is not None:
            arm = position - bodies.position[row]
            rate = math.sqrt(rules.G * bodies.mass[row] / math.hypot(*arm) ** 3)
            velocity = bodies.velocity[row] + rate * with_axes([-arm[1], arm[0]], bodies.axes)
        sim.spawn(position=position, velocity=velocity, color="white", **self.size)
        MakeShip(sim.bodies.serial.item(-1), self.thrust).apply(sim)
