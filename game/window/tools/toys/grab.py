"""Grab a body, swing it about while the world runs on, and throw it."""

from collections import deque

import numpy as np

from .....components import Pinned
from .....components.axes import lengths
from .....components.camera import CENTER_OF_MASS, NOBODY, Point
from .....systems.drawing.layer import Picture
from .....systems.drawing.theme import faded
from .....systems.physics.compiler import Floats
from ...controls.gestures import Drag
from ...editing.commands import Edit
from ...model.motion import frame_velocity
from ...model.playback import LONGEST_FRAME
from ...model.scene import Scene
from ...model.session import Session
from ...ui.widgets import Widgets
from .. import room
from ..body_tool import BodyTool, Grip
from .toy import Toy

CATCH_RADIUS = 28.0  # window units: a moving body is hard to hit, so a near miss catches it too
LAG = 0.05  # seconds in which a held body would reach the pointer
THROW_TIME = 0.08  # the hand's speed is its mean over this many seconds
MAX_SPEED = 4000.0  # window units a second
HEAVY = 0.1  # a body with this share of all the mass drags the centre of mass along


class GrabTool(Toy, BodyTool):
    """A held body is steered by its velocity, so it still collides and obeys its joints.

    In a pause, or if it is pinned, it is carried as by any other tool.
    """

    name, icon = "grab", "hand_back_fist"
    key = "w"
    about = "Grab and throw"
    tooltip = "Grab a body, swing it, and let go to throw it"

    def __init__(self) -> None:
        self._track: deque[tuple[float, Point]] = deque(maxlen=64)
        self._offset = np.zeros(2)

    def on_press(self, session: Session, drag: Drag) -> None:
        scene = session.scene
        if (row := _catch(scene, drag.start)) is None:
            return
        bodies, camera = scene.sim.bodies, scene.camera
        self.grip = Grip(serial := bodies.serial.item(row), False, drag.start)
        self._track.clear()
        self._track.append((0.0, drag.start))
        # A large body is held where it was touched, and a small one by its centre.
        offset = camera.to_screen(bodies.position[row]) - drag.start
        self._offset = offset * (lengths(offset) < bodies.radius[row] * camera.scale)
        heavy = camera.follow == CENTER_OF_MASS and bodies.mass[row] > HEAVY * bodies.mass.sum()
        if heavy or serial in (camera.follow, camera.toward):  # it would never reach the pointer
            scene.camera_system.follow(NOBODY)

    def on_hold(self, session: Session, drag: Drag, elapsed: float) -> None:
        if self.grip is None:
            return
        scene = session.scene
        self._track.append((self._track[-1][0] + elapsed, drag.end))
        if not self._is_steered(scene):
            super().on_hold(session, drag, elapsed)
        else:
            bodies, self.grip.pointer = scene.sim.bodies, drag.end
            row = bodies.row(self.grip.serial)
            place = bodies.position[row]
            wanted = _beside(scene, place, drag.end + self._offset)
            wanted = room.inside(scene.sim.world.rules, wanted, bodies.radius.item(row))
            self._move(scene, drag, wanted - place, max(LAG, min(elapsed, LONGEST_FRAME)))

    def on_release(self, session: Session, drag: Drag) -> None:
        scene = session.scene
        if (
            self.grip
            and drag.moved
            and (row := scene.sim.bodies.find(self.grip.serial)) is not None
        ):
            now, end = self._track[-1]
            earlier = (each for each in reversed(self._track) if now - each[0] >= THROW_TIME)
            then, start = next(earlier, self._track[0])
            place = scene.sim.bodies.position[row]
            swing = _beside(scene, place, end) - _beside(scene, place, start)
            self._move(scene, drag, swing, (now - then) or THROW_TIME)
        self.on_cancel(session, drag)

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        bodies = picture.world.bodies
        pointer = session.gestures.pointer
        accent = picture.theme.accent
        if pointer is None:
            return
        row = bodies.find(self.grip.serial) if self.grip else _catch(session.scene, pointer)
        if row is None or (radius := float(picture.radius_of(row))) > 1e4:
            picture.canvas.ring(pointer, CATCH_RADIUS, faded(picture.theme.text, 0.25), 1)
            return
        place = picture.camera.to_screen(bodies.position[row])
        picture.canvas.ring(place, radius + 5, accent, 2.5 if self.grip else 1.5)
        if self.grip and abs(place).max() < 1e4:
            picture.canvas.bar(place - self._offset, pointer, 0.8, faded(accent, 0.7))

    def draw_options(self, ui: Widgets) -> None:
        """It has none."""

    def _is_steered(self, scene: Scene) -> bool:
        row = scene.sim.bodies.find(self.grip.serial) if self.grip else None
        running = scene.ready and not (scene.paused or scene.replaying or scene.sim.halted)
        return running and row is not None and not scene.sim.bodies.has(Pinned)[row]

    def _move(self, scene: Scene, drag: Drag, way: Floats, seconds: float) -> None:
        """Give the held body the velocity with which it is seen to cover a way in some time."""
        assert self.grip
        place = scene.sim.bodies.position[scene.sim.bodies.row(self.grip.serial)]
        seconds = max(seconds, float(lengths(way) * scene.camera.scale_at(place)) / MAX_SPEED)
        still = frame_velocity(scene.sim.world, scene.camera, place)
        velocity = still + way / (seconds * scene.pace.warp)
        scene.perform(Edit(self.grip.serial, velocity=tuple(velocity.tolist()), stroke=drag))


def _catch(scene: Scene, at: Point) -> int | None:
    """The row of the body under a point of the screen, or else of the nearest one with mass."""
    bodies = scene.sim.bodies
    if serial := scene.camera_control.body_at(at, dust=False):
        return bodies.row(serial)
    rows = np.flatnonzero(bodies.mass)
    gaps = lengths(scene.camera.to_screen(bodies.position[rows]) - at)
    return int(rows[gaps.argmin()]) if gaps.min(initial=np.inf) < CATCH_RADIUS else None


def _beside(scene: Scene, place: Floats, at: Point | Floats) -> Floats:
    """The point of the world under a point of the screen, in the work plane through a place."""
    camera = scene.camera
    return camera.to_world(at) if len(place) == 2 else camera.to_space(at, place, camera.workable())
