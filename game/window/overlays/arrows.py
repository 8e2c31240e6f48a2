"""What the arrows show, and how long they are drawn."""

import math

import numpy as np

from ....components.axes import lengths
from ....components.camera import Point
from ....systems.core.world import World
from ....systems.physics.compiler import Floats, Ints
from ..editing.commands import Edit
from ..model.motion import frame_velocity, without_noise
from ..model.scene import Attachment, Scene

MAX_ARROWS = 24  # arrows, on the heaviest bodies
USUAL_LENGTH, LENGTH_RANGE = 80.0, (25.0, 260.0)  # window units of the longest arrow
HANDLE_RADIUS = 11.0  # window units around the tip of an arrow, within which it can be grabbed
_MIN_MAGNITUDE = 1e-150  # less gets no arrow, as its scale would overflow


class ArrowScale:
    """The length of an arrow for each unit. It changes only if the longest gets hard to read."""

    def __init__(self) -> None:
        self.factor = 0.0

    def fit(self, longest: float) -> float:
        if (
            longest > _MIN_MAGNITUDE
            and not LENGTH_RANGE[0] <= longest * self.factor <= LENGTH_RANGE[1]
        ):
            self.factor = USUAL_LENGTH / longest
        return self.factor


class Arrows(Attachment):
    """`velocities` and `forces` return rows of bodies, and the world points of the arrows' tips."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.world, self.camera, self.overlays = scene.sim.world, scene.camera, scene.overlays
        self._speed, self._force = ArrowScale(), ArrowScale()
        self._scaled_for: object = None

    def velocities(self) -> tuple[Ints, np.ndarray]:
        """Velocities are relative to the camera. The selected body always has an arrow."""
        bodies, rows = self.world.bodies, self._rows("velocities" in self.overlays.show)
        places = bodies.position[rows]
        speeds = bodies.velocity[rows] - self._frame_velocity(places)
        speeds[without_noise(self.world, lengths(speeds), bodies.radius[rows]) == 0] = 0
        if self._scaled_for != (of := (self.overlays.selected, len(rows) > 1, self.camera.follow)):
            self._scaled_for, self._speed = of, ArrowScale()
        if not self.scene.held:  # while an arrow is dragged, its scale must not change
            self._speed.fit(lengths(speeds).max(initial=0))
        return rows, places + speeds * self._speed.factor / self.camera.scale

    def handle(self) -> Point | None:
        """Where on the screen the selected body's velocity can be dragged, if it can be."""
        row = self.world.bodies.find(selected := self.overlays.selected or 0)
        if row is None or self.scene.refusal(Edit(selected)):
            return None
        rows, tips = self.velocities()
        ends = [tips[rows == row][0], self.world.bodies.position[row]]
        tip, middle = self.camera.to_screen(ends).tolist()
        return tuple(tip) if math.dist(tip, middle) > HANDLE_RADIUS else None

    def forces(self) -> tuple[Ints, np.ndarray]:
        rows = self._rows(True)
        pulls = net_forces(self.world, rows) if len(rows) else np.empty((0, self.world.bodies.axes))
        factor = self._force.fit(lengths(pulls).max(initial=0)) / self.camera.scale
        return rows, self.world.bodies.position[rows] + pulls * factor

    def velocity_for(self, row: int, tip: Floats) -> Floats:
        """What a body's velocity must be for its arrow to end at a point."""
        place = self.world.bodies.position[row]
        relative = (tip - place) * self.camera.scale / self._speed.factor
        return relative + self._frame_velocity(place)

    def _frame_velocity(self, places: Floats) -> Floats | float:
        """Where there is a ground, the arrows show the motion over it, as the trails do."""
        if self.world.rules.environment.has_ground:
            return 0.0
        return frame_velocity(self.world, self.camera, places)

    def _rows(self, every: bool) -> Ints:
        bodies = self.world.bodies
        rows = np.arange(len(bodies) if every else 0)
        if len(rows) > MAX_ARROWS:
            rows = np.argpartition(-bodies.mass, MAX_ARROWS)[:MAX_ARROWS]
            rows = rows[bodies.mass[rows] > 0]
        row = bodies.find(self.overlays.selected or 0)
        return rows if row is None else np.union1d(rows, [row])


def net_forces(world: World, rows: Ints) -> np.ndarray:
    """Gravity in Space; weight, drag and buoyancy in Earth mode."""
    return world.bodies.mass[rows, None] * world.accelerations(world.physics.forces())[rows]
