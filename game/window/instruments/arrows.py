"""What the arrows show, and how long they are drawn."""

import numpy as np

from ....components import Camera, Overlays
from ....components.camera import as_complex
from ....systems.core.world import World
from ....systems.physics.compiler import Ints
from ..model.motion import frame_velocity

MOST = 24  # arrows, on the heaviest bodies
USUAL, LIMITS = 80.0, (25.0, 260.0)  # window units of the longest arrow
_FAINTEST = 1e-150  # less gets no arrow, as its scale would overflow


class Scale:
    """Window units of arrow to one unit. It holds still until the longest arrow is unreadable."""

    def __init__(self) -> None:
        self.factor = 0.0

    def fit(self, longest: float) -> float:
        if longest > _FAINTEST and not LIMITS[0] <= longest * self.factor <= LIMITS[1]:
            self.factor = USUAL / longest
        return self.factor


class Arrows:
    """Each kind gives rows, and where in the world their arrows end, as x + iy."""

    def __init__(self, world: World, camera: Camera, overlays: Overlays) -> None:
        self.world, self.camera, self.overlays = world, camera, overlays
        self.frozen = False
        """While an arrow is dragged, its scale must not move."""
        self._speed, self._force = Scale(), Scale()
        self._of: object = None

    def velocities(self) -> tuple[Ints, np.ndarray]:
        """As seen from the camera's frame. The selected body always has one."""
        bodies, rows = self.world.bodies, self._rows("velocities" in self.overlays.show)
        places = as_complex(bodies.position[rows])
        speeds = as_complex(bodies.velocity[rows]) - self._frame_velocity(places)
        if self._of != (of := (self.overlays.selected, len(rows) > 1, self.camera.follow)):
            self._of, self._speed = of, Scale()
        if not self.frozen:
            self._speed.fit(abs(speeds).max(initial=0))
        return rows, places + speeds * self._speed.factor / self.camera.scale

    def forces(self) -> tuple[Ints, np.ndarray]:
        rows = self._rows(True)
        pulls = net_forces(self.world, rows) if len(rows) else np.empty(0)
        factor = self._force.fit(abs(pulls).max(initial=0)) / self.camera.scale
        return rows, as_complex(self.world.bodies.position[rows]) + pulls * factor

    def velocity_for(self, row: int, tip: complex) -> complex:
        """What a body's velocity must be for its arrow to end at a point."""
        place = as_complex(self.world.bodies.position[row])
        relative = (tip - place) * self.camera.scale / self._speed.factor
        return complex(relative + self._frame_velocity(place))

    def _frame_velocity(self, places: np.ndarray) -> np.ndarray | complex:
        """In Earth mode the arrows show the motion over the ground, as the trails do."""
        earth = self.world.rules.mode == "earth"
        return 0j if earth else frame_velocity(self.world, self.camera, places)

    def _rows(self, every: bool) -> Ints:
        bodies = self.world.bodies
        rows = np.arange(len(bodies) if every else 0)
        if len(rows) > MOST:
            rows = np.argpartition(-bodies.mass, MOST)[:MOST]
            rows = rows[bodies.mass[rows] > 0]
        row = bodies.find(self.overlays.selected or 0)
        return rows if row is None else np.union1d(rows, [row])


def net_forces(world: World, rows: Ints) -> np.ndarray:
    """As x + iy: gravity in Space; weight, drag and buoyancy in Earth mode."""
    return world.bodies.mass[rows] * as_complex(world.accelerations(world.physics.forces()))[rows]
