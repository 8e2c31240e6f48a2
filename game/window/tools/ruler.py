"""The ruler: a drag measures the distance between two points."""

import math

import numpy as np

from ....components.axes import as_complex, as_pairs
from ....components.camera import Point
from ....systems.drawing.layer import FAR, Picture
from ..controls.gestures import Drag
from ..inspector.readings import Readings
from ..model.scene import Attachment, Scene
from ..model.session import Session
from ..ui.widgets import Widgets
from .aiming import world_point
from .tool import Tool


class Measurement(Attachment):
    ends: tuple[tuple[float, ...], tuple[float, ...]] | None = None
    """The two points of the world that were last measured in this scene."""


class RulerTool(Tool):
    name, icon, shelf = "ruler", "ruler", "Look"
    about = "Ruler"
    tooltip = "Drag to measure a distance"
    key = "u"
    group = "Measure"

    def on_drag(self, session: Session, drag: Drag) -> None:
        scene = session.scene
        Measurement.of(scene).ends = _point(scene, drag.start), _point(scene, drag.end)

    def on_release(self, session: Session, drag: Drag) -> None:
        if not drag.moved:
            Measurement.of(session.scene).ends = None

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        if (ends := Measurement.of(session.scene).ends) is None:
            return
        start, end = as_complex(np.clip(picture.camera.to_screen(ends), -FAR, FAR)).tolist()
        aside = 7j * np.exp(1j * np.angle(end - start))
        starts, stops = [start, start - aside, end - aside], [end, start + aside, end + aside]
        picture.canvas.bar(as_pairs(starts), as_pairs(stops), 0.9, picture.theme.warning)

    def draw_labels(self, ui: Widgets, drag: Drag | None) -> None:
        scene = ui.session.scene
        if ends := Measurement.of(scene).ends:
            start, end = as_complex(scene.camera.to_screen(ends)).tolist()
            with ui.beside("length", (end.real, end.imag), end - start):
                ui.text(Readings.of(scene).quantity(math.dist(*ends), "length"))


def _point(scene: Scene, at: Point) -> tuple[float, ...]:
    """In three dimensions the pointer takes the depth of a body under it, if there is one."""
    bodies, camera = scene.sim.bodies, scene.camera
    if bodies.axes == 3 and (serial := scene.camera_control.body_at(at, dust=False)):
        center = bodies.position[bodies.row(serial)]
        return tuple(camera.to_space(at, center, camera.direction).tolist())
    return tuple(world_point(scene, at).tolist())
