"""The tool of a mission: a drag from anywhere aims the launcher."""

from __future__ import annotations

import cmath
import math

import numpy as np

from ....components.axes import as_pairs, with_axes
from ....components.palette import PALETTE
from ....components.vector import as_vector, coordinates
from ....systems.drawing.layer import FAR, Picture
from ....systems.drawing.theme import faded
from ....systems.physics.compiler import Floats
from ...missions import Mission, Refused
from ...missions.aim import FULL_PULL, aim_words, thrown
from ..controls.gestures import Drag
from ..editing.commands import Spawn
from ..model.motion import AimPlane, frame_velocity
from ..model.notices import Notice
from ..model.scene import Scene
from ..model.session import Session
from ..overlays.areas import CIRCLE
from ..preview.path_preview import label_side
from ..tools.aiming import aim_plane, tilt_of
from ..tools.body_tool import draw_planned_bodies
from ..tools.tool import Tool
from ..ui.widgets import Widgets
from .moves import Launch

NEAR = 30.0  # window units: a press further than this from the launch zone starts at its centre


class LaunchTool(Tool):
    name, icon = "launch", "meteor"
    group = "Missions"
    tooltip = "Drag the way that you want to launch, and let go"

    def is_available(self, session: Session) -> bool:
        sim = session.scene.sim
        return bool(sim.mission and sim.level.goals and sim.level.launcher)

    def aimed(self, session: Session) -> Launch | None:
        """What releasing the button now would launch."""
        drag = session.gestures.drag
        try:
            return _launch(session, drag) if drag and drag.tool is self and drag.moved else None
        except Refused:
            return None

    def on_release(self, session: Session, drag: Drag) -> None:
        scene = session.scene
        if not drag.moved:
            scene.overlays.selected = scene.camera_control.body_at(drag.end)
        elif scene.ready:
            try:
                if scene.perform(_launch(session, drag)):
                    scene.paused = False
            except Refused as refused:
                scene.notices["refused"] = Notice(str(refused), "problem")

    def planned_spawn(self, session: Session, drag: Drag) -> Spawn | None:
        if (launch := self.aimed(session)) is None:
            return None
        sim = session.scene.sim
        launcher, flow = sim.level.launcher, _mission(session.scene).pad().flow(launch.place)
        color = launcher.color or PALETTE[(sim.bodies.next_serial - 1) % len(PALETTE)]
        place, velocity = (
            _array(session.scene, x)[None] for x in (launch.place, launch.velocity + flow)
        )
        return Spawn(place, velocity, launcher.mass, launcher.radius, np.array(color))

    def preview_duration(self, session: Session) -> float | None:
        return session.scene.sim.level.launcher.preview

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        scene, launch = session.scene, self.aimed(session)
        if drag is None or launch is None:
            return
        full_power = _arrow(session, launch.place, scene.sim.level.launcher.speed * CIRCLE)[1]
        if abs(full_power).max() < FAR:
            picture.canvas.line(full_power, faded(picture.theme.text, 0.16), 1)
            pale = faded(picture.theme.text, 0.45)  # a straight path runs along the arrow
            picture.canvas.arrow(*_launch_arrow(session, launch), pale, 1.5)
        if spawn := self.planned_spawn(session, drag):
            draw_planned_bodies(picture, spawn)

    def draw_labels(self, ui: Widgets, drag: Drag | None) -> None:
        if launch := self.aimed(ui.session):
            scene, speed = ui.session.scene, abs(launch.velocity)
            start, tip = map(tuple, _launch_arrow(ui.session, launch))
            with ui.beside("power", tip, label_side(scene, start, tip)):
                velocity = launch.velocity / _mission(scene).pad().turn
                ui.text(aim_words(scene.sim.level.launcher, velocity))
                ui.text(_mission(scene).referee.now.say(speed, "speed"), ui.theme.muted)


def _mission(scene: Scene) -> Mission:
    assert scene.sim.mission
    return scene.sim.mission


def _array(scene: Scene, vector: complex) -> Floats:
    return with_axes(coordinates(vector), scene.sim.bodies.axes)


def _plane(session: Session, place: complex) -> AimPlane:
    """The plane of a launch. It can be tilted only in a mission that has three axes."""
    scene = session.scene
    tilt = tilt_of(scene, session.body_options) if scene.sim.bodies.axes == 3 else 0.0
    return aim_plane(scene, _array(scene, place), tilt)


def _arrow(
    session: Session, place: complex, velocity: np.ndarray | complex
) -> tuple[Floats, Floats]:
    """The start and the tip on the screen of the arrow of a velocity in `_plane`, or of many."""
    scene, plane = session.scene, _plane(session, place)
    start = scene.camera.to_screen(_array(scene, place))
    pull = velocity * _pull_per_speed(scene) + _carried(scene, plane, place)
    return start, start + as_pairs(plane.along_screen(pull))


def _launch_arrow(session: Session, launch: Launch) -> tuple[Floats, Floats]:
    velocity = _plane(session, launch.place).flattened(_array(session.scene, launch.velocity))
    return _arrow(session, launch.place, velocity)


def _launch(session: Session, drag: Drag) -> Launch:
    """The launch that is seen to go along a drag, or the nearest that the launcher allows."""
    scene = session.scene
    pad, camera = _mission(scene).pad(), scene.camera
    if scene.sim.bodies.axes == 2:
        under = camera.to_world(drag.start)
    else:
        under = camera.to_space(drag.start, _array(scene, pad.center), camera.workable())
    start = as_vector(under.tolist())
    place = pad.nearest(start if pad.outside(start) * camera.scale < NEAR else pad.center)
    plane = _plane(session, place)
    pull = plane.along_plane(complex(*drag.end) - complex(*drag.start))
    carried = _carried(scene, plane, place)
    velocity = thrown(scene.sim.level.launcher, _within_reach(pull, carried) - carried)
    return Launch(place, as_vector(plane.in_world(velocity).tolist()))


def _carried(scene: Scene, plane: AimPlane, place: complex) -> complex:
    """How the launcher is seen to move, as the drag that would give that velocity."""
    still = frame_velocity(scene.sim.world, scene.camera, _array(scene, place))
    flow = _array(scene, _mission(scene).pad().flow(place))
    return plane.flattened(flow - still) * _pull_per_speed(scene)


def _pull_per_speed(scene: Scene) -> float:
    return FULL_PULL / scene.sim.level.launcher.speed


def _within_reach(pull: complex, carried: complex) -> complex:
    """Make a pull shorter or longer until it is within FULL_PULL of `carried`, if that can be."""
    way = cmath.rect(1, cmath.phase(pull))
    center = carried / way
    if abs(center.imag) > FULL_PULL:
        return pull
    half = math.sqrt(FULL_PULL**2 - center.imag**2)
    return way * min(max(abs(pull), center.real - half), center.real + half)
