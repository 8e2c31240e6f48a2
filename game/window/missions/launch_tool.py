"""The tool of a mission: a drag from anywhere aims the launcher."""

from __future__ import annotations

import cmath
import math

import numpy as np

from ....components.camera import as_pairs
from ....components.palette import PALETTE
from ....systems.drawing.layer import FAR, Picture
from ....systems.drawing.theme import faded
from ....systems.physics.compiler import Floats
from ...missions import Mission, Refused
from ...missions.aim import FULL_PULL, thrown
from ..controls.gestures import Drag
from ..editing.commands import Spawn
from ..model.motion import along_screen, along_world, frame_velocity
from ..model.notices import Notice
from ..model.scene import Scene
from ..model.session import Session
from ..overlays.areas import CIRCLE
from ..preview.path_preview import label_side
from ..tools.body_tool import draw_planned_bodies
from ..tools.tool import Tool
from ..ui.widgets import Widgets
from .moves import Launch

NEAR = 30.0  # window units: a press further than this from the launch zone starts at its centre


class LaunchTool(Tool):
    name = "launch"
    group = "Missions"

    def is_available(self, session: Session) -> bool:
        return bool(session.scene.sim.mission and session.scene.sim.level.goals)

    def aimed(self, session: Session) -> Launch | None:
        """What releasing the button now would launch."""
        drag = session.gestures.drag
        try:
            return (
                _launch(session.scene, drag) if drag and drag.tool is self and drag.moved else None
            )
        except Refused:
            return None

    def on_release(self, session: Session, drag: Drag) -> None:
        scene = session.scene
        if not drag.moved:
            scene.overlays.selected = scene.camera_control.body_at(drag.end)
        elif scene.ready:
            try:
                if scene.perform(_launch(scene, drag)):
                    scene.paused = False
            except Refused as refused:
                scene.notices["refused"] = Notice(str(refused), "problem")

    def planned_spawn(self, session: Session, drag: Drag) -> Spawn | None:
        if (launch := self.aimed(session)) is None:
            return None
        sim = session.scene.sim
        launcher, flow = sim.level.launcher, _mission(session.scene).pad().flow(launch.place)
        color = launcher.color or PALETTE[(sim.bodies.next_serial - 1) % len(PALETTE)]
        motion = as_pairs([launch.place]), as_pairs([launch.velocity + flow])
        return Spawn(*motion, launcher.mass, launcher.radius, np.array(color))

    def preview_duration(self, session: Session) -> float | None:
        return session.scene.sim.level.launcher.preview

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        scene, launch = session.scene, self.aimed(session)
        if drag is None or launch is None:
            return
        full_power = _arrow(scene, launch.place, scene.sim.level.launcher.speed * CIRCLE)[1]
        if abs(full_power).max() < FAR:
            picture.canvas.line(full_power, faded(picture.theme.text, 0.16), 1)
            picture.canvas.arrow(
                *_arrow(scene, launch.place, launch.velocity), picture.theme.accent
            )
        if spawn := self.planned_spawn(session, drag):
            draw_planned_bodies(picture, spawn)

    def draw_labels(self, ui: Widgets, drag: Drag | None) -> None:
        if launch := self.aimed(ui.session):
            scene, speed = ui.session.scene, abs(launch.velocity)
            start, tip = map(tuple, _arrow(scene, launch.place, launch.velocity))
            with ui.beside("power", tip, label_side(scene, start, tip)):
                ui.text(f"{speed / scene.sim.level.launcher.speed:.0%} power")
                ui.text(_mission(scene).referee.now.say(speed, "speed"), ui.theme.muted)


def _mission(scene: Scene) -> Mission:
    assert scene.sim.mission
    return scene.sim.mission


def _arrow(scene: Scene, place: complex, velocity: np.ndarray | complex) -> tuple[Floats, Floats]:
    """The start and the tip of a launch's arrow on the screen, or the tips of many arrows."""
    start = scene.camera.to_screen(as_pairs(place))
    pull = velocity * _pull_per_speed(scene) + _carried(scene, place)
    return start, start + as_pairs(along_screen(scene.camera, place, pull))


def _launch(scene: Scene, drag: Drag) -> Launch:
    """The launch that is seen to go along a drag, or the nearest that the launcher allows."""
    pad, camera = _mission(scene).pad(), scene.camera
    start = complex(*camera.to_world(drag.start))
    place = pad.nearest(start if pad.outside(start) * camera.scale < NEAR else pad.center)
    pull = along_world(camera, place, complex(*drag.end) - complex(*drag.start))
    carried = _carried(scene, place)
    return Launch(place, thrown(scene.sim.level.launcher, _within_reach(pull, carried) - carried))


def _carried(scene: Scene, place: complex) -> complex:
    """How the launcher is seen to move, as the drag that would give that velocity."""
    still = frame_velocity(scene.sim.world, scene.camera, np.array(place))
    return complex(_mission(scene).pad().flow(place) - still) * _pull_per_speed(scene)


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
