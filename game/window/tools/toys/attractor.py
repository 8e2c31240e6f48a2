"""The force with which the player pulls and pushes, and the system that holds it."""

from dataclasses import dataclass

import numpy as np

from .....components.axes import with_axes
from .....levels import LevelError
from .....systems.core.system import System
from .....systems.physics.compiler import Floats, Ints
from .....systems.physics.forces import Force, Stage
from ....simulation import Simulation
from ...editing.commands import Command
from ...model.scene import Attachment, Scene

CORE = 0.25  # of the reach: within about this the pull weakens, so that bodies can gather


@dataclass(frozen=True, eq=False)
class Attractor:
    """It gives every body the same acceleration, which falls smoothly to 0 at its reach."""

    transient = True

    place: Floats
    velocity: Floats
    time: float
    """When it is at `place`."""
    reach: float
    strength: float
    """About the greatest acceleration. It is negative for a push."""
    damping: float
    """The rate at which bodies near it take on its velocity."""
    period: float | None = None
    """If it is given, the attractor acts in kicks that are this far apart, and is no force.

    Under an added force all bodies share the shortest step, which would bring a galaxy to a crawl.
    """

    def __call__(self, stage: Stage) -> None:
        rows, added = self.accelerations(stage.time, stage.position, stage.velocity)
        stage.acceleration[rows] += added

    def accelerations(self, time: float, position: Floats, velocity: Floats) -> tuple[Ints, Floats]:
        """The rows of the bodies within reach, and the acceleration of each."""
        axes = position.shape[1]
        gaps = (with_axes(self.place_at(time), axes) - position) / self.reach
        squares = np.einsum("ij,ij->i", gaps, gaps)
        rows = np.flatnonzero(squares < 1)
        squares = squares[rows, None]
        pulls = self.strength * gaps[rows] / np.sqrt(squares + CORE**2)
        drags = self.damping * (with_axes(self.velocity, axes) - velocity[rows])
        return rows, (1 - squares**2) ** 2 * (pulls + drags)

    def place_at(self, time: float) -> Floats:
        return self.place + self.velocity * (time - self.time)


class AttractorSystem(System):
    """Keeps the attractor among the added forces, and in snapshots, so that a replay is true."""

    name = "attractor"
    transient = True
    attractor: Attractor | None = None

    def process(self, *_: object) -> None:
        if self.attractor and self.period:
            time, bodies = self.world.time, self.world.bodies
            rows, added = self.attractor.accelerations(time, bodies.position, bodies.velocity)
            bodies.velocity[rows] += self.period * added

    def save(self) -> Attractor | None:
        return self.attractor

    def load(self, saved: Attractor | None) -> None:
        if self.attractor:
            self.world.forces.remove(self.attractor)
        self.attractor, self.period = saved, saved.period if saved else None
        if saved and not saved.period:
            crossing = (saved.reach / abs(saved.strength)) ** 0.5
            self.world.forces.add(Force(saved, longest_step=0.2 * crossing))


class Hand(Attachment):
    """Gives a scene its `AttractorSystem`, for as long as the scene is open."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.system = AttractorSystem()
        scene.sim.add_system(self.system, after="input")
        scene.on_close.append(self._close)

    def _close(self) -> None:
        self.system.load(None)
        self.scene.sim.remove_system(self.system)


@dataclass(frozen=True)
class Attract(Command):
    """Put the attractor somewhere, or with None take it away."""

    system: AttractorSystem
    attractor: Attractor | None
    stroke: object = None

    def apply(self, sim: Simulation) -> None:
        if self.attractor and not 0 < abs(self.attractor.strength) < np.inf:
            raise LevelError("this zoom and this warp are too far apart for a pull or a push")
        self.system.load(self.attractor)
