"""In Earth mode, the range, peak height and flight time of a ball's last throw."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ....components import Spin
from ....levels.building.selecting import select
from ....systems.core.system import System
from ....systems.core.world import World
from ....systems.physics.compiler import Floats, Ints
from ...forecast import Forecast
from ..model.scene import Attachment, Scene

MAX_FLIGHT_TIME = 600.0  # simulated seconds; a ball that meets nothing by then is afloat or at rest
BUDGET = 0.003  # seconds for each call


@dataclass(frozen=True)
class Throw:
    range: float
    peak: float
    """The greatest height of the centre."""
    duration: float


class ThrowSystem(System):
    """Notes the state in which each ball was spawned or last edited. Changes nothing."""

    name = "throws"
    transient = True

    def __init__(self) -> None:
        self._serials: Ints = np.empty(0, np.int64)
        self._launched: Floats = np.empty((0, 6))
        self._seen: Floats = np.empty((0, 6))
        self._rules: object = None
        self._asked: object = None
        self._forecast: Forecast | None = None

    def restart(self) -> None:
        self._follow(edited=True)

    def _follow(self, edited: bool) -> None:
        """Launch the new bodies and, after an edit, those that it changed."""
        bodies, now = self.world.bodies, self._states()
        launched = now.copy()
        if self.world.rules == self._rules:
            _, old, new = np.intersect1d(self._serials, bodies.serial, True, True)
            alone = (self._seen[old] == now[new]).all(1) | (not edited)
            launched[new[alone]] = self._launched[old[alone]]
        self._serials, self._launched, self._seen = bodies.serial, launched, now
        self._rules = self.world.rules

    def process(self, *_: object) -> None:
        if self.world.elapsed and np.array_equal(self._serials, self.world.bodies.serial):
            self._seen = self._states()
        else:  # while time runs, emitters and drains change the bodies without an edit
            self._follow(edited=not self.world.elapsed)

    def save(self) -> Any:
        return self._serials, self._launched, self._seen, self._rules

    def load(self, saved: Any) -> None:
        self._serials, self._launched, self._seen, self._rules = saved

    def measure(self, row: int) -> Throw | None:
        """From the launch to the first wall, floor or obstacle, as if no other ball were there.

        Each call does a little of the work. It returns None until then, or if the ball never lands.
        """
        world = self.world
        if len(self._serials) != len(world.bodies):
            return None
        launch = self._launched[row]
        asked = world.rules, launch.tobytes(), world.bodies.mass[row], world.bodies.radius[row]
        if asked != self._asked or self._forecast is None:
            alone = World(world.rules, select(world.bodies, np.array([row])))
            alone.bodies.position[0], alone.bodies.velocity[0] = launch[:2], launch[2:4]
            alone.bodies.put(Spin, 0, launch[4:])
            alone.bodies.parts.clear()
            alone.forces = world.forces
            self._asked, self._forecast = asked, Forecast(alone, MAX_FLIGHT_TIME, [1])
        forecast = self._forecast
        if not forecast.contacts:
            forecast.advance(BUDGET)
        if not forecast.contacts:
            return None
        landing, points = forecast.contacts[0], forecast.points[1]
        peak = _peak(points[points[:, 2] <= landing.time])
        return Throw(abs(landing.place.real - launch[0]), peak, landing.time)

    def _states(self) -> Floats:
        bodies = self.world.bodies
        return np.hstack([bodies.position, bodies.velocity, bodies.column(Spin)])


class Throws(Attachment):
    """Keeps a `ThrowSystem` in the scene's simulation, if that has a ground to land on."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.system = ThrowSystem() if scene.sim.world.rules.environment.has_ground else None
        if system := self.system:
            scene.sim.add_system(system)
            scene.on_close.append(lambda: scene.sim.remove_system(system))


def _peak(points: Floats) -> float:
    """The top of the parabola in time through the highest point and its neighbours."""
    times, first = np.unique(points[:, 2], return_index=True)
    heights = points[first, 1]
    top = int(heights.argmax())
    if not 0 < top < len(times) - 1:
        return float(heights[top])
    a, b, c = np.polyfit(times[top - 1 : top + 2] - times[top], heights[top - 1 : top + 2], 2)
    return float(c - b * b / (4 * a))
