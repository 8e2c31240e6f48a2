"""The ship of a mission: how it is turned, its flame, and its wreck after a crash."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ....components import BlackHole, Ship, Star
from ....components.axes import as_pairs, with_axes
from ....components.sprite import is_sprite
from ....components.vector import coordinates
from ....levels.missions.kinds import Grow, Land
from ....systems.core.world import World
from ....systems.drawing.layer import FAR, Layer, Picture
from ....systems.drawing.ships import LANDER, ROCKET, Pose, draw_flame, draw_ship, draw_wreck
from ....systems.events import Bounced, Merged
from ....systems.physics.compiler import Floats
from ....systems.thrust import ship_row
from ..model.scene import Scene

MIN_SIZE = 14.0  # window units, the least radius that a ship is drawn with
MAX_SIZE = 2000.0
SETTLED = 4.0  # seconds after a crash, by which the smoke has risen
TURN_TIME = 0.07  # seconds in which the angle to the wanted heading falls by a factor of e
LEAN = 0.3  # radians by which a lander tilts into a sideways push


@dataclass(frozen=True, eq=False)
class Crash:
    time: float
    anchor: int
    """The serial of the body that the wreck moves with."""
    offset: Floats
    """From that body to the wreck."""
    radius: float
    """That of the ship."""


class ShipLayer(Layer):
    name = "ship"

    def __init__(self, scene: Callable[[], Scene]) -> None:
        self.scene = scene
        self.forget()

    @property
    def hears(self) -> tuple[type, ...]:  # type: ignore
        """Listeners slow the physics, so there are none without a ship."""
        mission = self.scene().sim.mission
        return (Merged, Bounced) if mission and mission.referee.ship else ()

    def forget(self) -> None:
        self._heard: Crash | None = None
        self._wrecked: float | None = None
        self._heading: tuple[complex, float] | None = None
        self._color = np.ones(3)

    def hear(self, event: Merged | Bounced) -> None:
        sim = self.scene().sim
        bodies, mission = sim.world.bodies, sim.mission
        if mission is None:
            return
        if isinstance(event, Merged) and mission.referee.ship in event.absorbed_names:
            k = event.absorbed_names.index(mission.referee.ship)
            row = bodies.find(host := event.survivors.item(k))
            solid = row is not None and not (bodies.has(Star)[row] or bodies.has(BlackHole)[row])
            if solid and event.speeds[k] > self._gentle_speed():
                offset = with_axes(event.positions[k], bodies.axes) - bodies.position[row]
                self._heard = Crash(event.time, host, offset, event.radii.item(k))
        elif isinstance(event, Bounced) and (row := ship_row(bodies)) is not None:
            serial, attempt = bodies.serial.item(row), mission.attempt
            speeds = event.speeds[(event.bodies == serial) | (event.others == serial)]
            fatal = attempt.state == "lost" and attempt.ended >= event.time
            if fatal and speeds.max(initial=0) > self._gentle_speed():
                self._heard = Crash(event.time, serial, np.zeros(2), bodies.radius.item(row))

    def claim(self, picture: Picture) -> None:
        if (row := self._row(picture.world)) is not None and not self._is_blob():
            picture.claimed[picture.rows == row] = True

    def draw(self, picture: Picture) -> None:
        world, row = picture.world, self._row(picture.world)
        if row is not None:
            self._color = picture.colors(row)
        if self._heard and world.time < self._heard.time:
            self._heard = None
        if (crash := self._heard or self._halted_crash(world, row)) and not self._is_blob():
            self._draw_wreck(picture, crash)
        elif row is not None:
            self._wrecked = None
            self._draw_ship(picture, row)

    def _row(self, world: World) -> int | None:
        """The ship's row, unless a sprite is drawn in its place."""
        bodies = world.bodies
        row = ship_row(bodies) if self.scene().sim.mission else None
        own = () if row is None else bodies.extras.get(bodies.serial.item(row), ())
        return None if any(map(is_sprite, own)) else row

    def _is_blob(self) -> bool:
        """A ship that is meant to swallow other bodies is shown as the ball that it is."""
        return any(isinstance(goal, Grow) for goal in self.scene().sim.level.goals)

    def _gentle_speed(self) -> float:
        """The greatest speed of a contact that does the ship no harm."""
        goals = self.scene().sim.level.goals
        return max((goal.below for goal in goals if isinstance(goal, Land)), default=0.0)

    def _halted_crash(self, world: World, row: int | None) -> Crash | None:
        """A halt keeps the instant of contact, so this needs no event, and outlasts a rewind."""
        bodies = world.bodies
        if row is None or not world.halted or len(bodies) < 2:
            return None
        offsets, reaches = (
            bodies.position[row] - bodies.position,
            bodies.radius[row] + bodies.radius,
        )
        gaps = np.linalg.norm(offsets, axis=1) - reaches * (1 + 1e-6)
        gaps[row] = np.inf
        other = int(gaps.argmin())
        speed = np.linalg.norm(bodies.velocity[row] - bodies.velocity[other])
        # Its engine could stop a slower ship within the ship's own length.
        gentle = self._gentle_speed() or math.sqrt(
            4 * bodies.column(Ship)[row] * bodies.radius[row]
        )
        if gaps[other] > 0 or speed <= gentle:
            return None
        return Crash(world.time, bodies.serial.item(other), offsets[other], bodies.radius.item(row))

    def _draw_wreck(self, picture: Picture, crash: Crash) -> None:
        bodies = picture.world.bodies
        if (row := bodies.find(crash.anchor)) is None:
            return
        if self._wrecked is None:  # a crash that nobody saw is over already
            self._wrecked = picture.seconds - (0 if self._heading else SETTLED)
        place = bodies.position[row] + with_axes(crash.offset, bodies.axes)
        up = _on_screen(picture, place, crash.offset) or 1j
        if pose := _standing(picture, place, crash.radius, up):
            model = ROCKET if self.scene().sim.level.orbital else LANDER
            draw_wreck(picture, model, pose, self._color, picture.seconds - self._wrecked)

    def _draw_ship(self, picture: Picture, row: int) -> None:
        mission, bodies = self.scene().sim.mission, picture.world.bodies
        assert mission is not None
        engine, place = mission.engine, bodies.position[row]
        if bodies.axes == 3 and picture.occluders.eclipse(picture.camera.to_view([place]))[0]:
            # The player must not lose sight of a ship that is behind a body.
            picture.canvas.ring(picture.camera.to_screen(place), 6, (*self._color, 0.5), 1.2)
            return
        push = _on_screen(picture, place, np.array(coordinates(engine.push)))
        if engine.orbital:  # a rocket turns its tail to the flame
            heading = push or _on_screen(picture, place, np.array(coordinates(engine.motion))) or 1j
        else:
            up = _on_screen(picture, place, np.array([0.0, 1.0])) or 1j
            heading = up * cmath.rect(1, LEAN * (push / up).imag)
        heading = self._turned(heading, picture.seconds)
        if (pose := _standing(picture, place, bodies.radius.item(row), heading)) is None:
            return
        middle = complex(*picture.camera.to_screen(place))
        if self._is_blob():
            radius = min(float(picture.radius_of(row)), MAX_SIZE)
            if push:
                draw_flame(picture, middle - push * (radius + 3), -push, MIN_SIZE + 0.1 * radius)
            picture.canvas.ring(as_pairs(middle), radius + 3, picture.theme.text, 2)
            return
        if engine.orbital:
            pose = Pose(middle, heading, pose.size)
        if push:
            way = -heading if engine.orbital else -push
            draw_flame(picture, pose.place + 0.72 * pose.size * way, way, pose.size)
        draw_ship(picture, ROCKET if engine.orbital else LANDER, pose, self._color)

    def _turned(self, wanted: complex, seconds: float) -> complex:
        """The heading on the screen, which swings round to the wanted one."""
        heading, since = self._heading or (wanted, seconds)
        share = -math.expm1(-max(seconds - since, 0) / TURN_TIME)
        heading *= cmath.rect(1, share * cmath.phase(wanted / heading))
        self._heading = heading, seconds
        return heading


def _standing(picture: Picture, place: Floats, radius: float, up: complex) -> Pose | None:
    """An enlarged ship keeps its feet where the true ones are. None if it is far off the screen."""
    at, radius = picture.camera.to_screen(place), radius * float(picture.camera.scale_at(place))
    size = min(max(radius, MIN_SIZE), MAX_SIZE)
    return Pose(complex(*at) + up * (size - radius), up, size) if abs(at).max() < FAR else None


def _on_screen(picture: Picture, place: Floats, vector: Floats) -> complex:
    """The way that a vector at a place points on the screen, of length 1; or else 0."""
    if not (length := float(np.linalg.norm(vector))):
        return 0j
    step = with_axes(vector, len(place)) / length / picture.camera.scale
    start, end = picture.camera.to_screen([place, place + step]).tolist()
    seen = complex(*end) - complex(*start)
    return seen / abs(seen) if seen else 0j
