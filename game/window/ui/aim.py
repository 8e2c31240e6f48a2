"""What the pointer is about to do: the ball, its arrow and its speed, or the brush's reach."""

import math

import numpy as np

from ....components.camera import Point, as_complex, as_pairs
from ....systems.drawing.layer import DOT, Layer, Picture
from ....systems.drawing.theme import faded
from ..controls.tool import BRUSH, PULL
from ..model.scene import Scene
from ..model.session import Session
from .widgets import Widgets


class AimLayer(Layer):
    name = "aim"

    def __init__(self, session: Session) -> None:
        self.session = session

    def draw(self, picture: Picture) -> None:
        gestures, tool, canvas = self.session.gestures, self.session.tool, picture.canvas
        if tool.kind == "brush" and gestures.pointer:
            canvas.ring(gestures.pointer, BRUSH * tool.size, faded(picture.theme.text, 0.35), 1)
        aim, drag = gestures.aim, gestures.drag
        if drag and gestures.using("ring"):
            ring = tool.ring(self.session.scene, drag.end)
            specks = picture.camera.to_screen(ring.position)
            canvas.bar(specks, specks, 1.2, (*picture.theme.paint(ring.color), 0.7))
        if aim is None or drag is None or not len(aim.position):
            return
        red, green, blue = picture.theme.paint(aim.color).tolist()
        starts = as_complex(picture.camera.to_screen(aim.position))
        pull = (complex(*drag.end) - complex(*drag.start)) * gestures.using("fling")
        if pull and picture.world.rules.mode == "space" and picture.world.bodies.mass.any():
            canvas.ring(as_pairs(starts[0]), PULL, faded(picture.theme.text, 0.16), 1)
        # Each copy is the first one turned about the middle of them all.
        arms = starts - starts.mean()
        for start, turn in zip(
            starts, np.exp(1j * (np.angle(arms) - np.angle(arms[0]))), strict=True
        ):
            canvas.arrow(as_pairs(start), as_pairs(start + pull * turn), (red, green, blue, 1))
        radius = np.clip(np.multiply(aim.radius, picture.camera.scale), DOT, 1e4)
        canvas.bar(as_pairs(starts), as_pairs(starts), radius, (red, green, blue, 0.9))


def clear_side(scene: Scene, start: Point, tip: Point) -> complex:
    """The way out from an arrow on the screen that the path ahead bends away from."""
    left, forecast = 1j * (complex(*tip) - complex(*start)), scene.preview.shown
    if forecast is None or not len(forecast.serials):
        return left if left.imag > 0 else -left
    path = as_complex(scene.camera.to_screen(forecast.path(forecast.serials[0], scene.sim.world)))
    away = path - complex(*start)
    near = away[: np.argmin(np.append(abs(away) < abs(left) + 150, False))]  # a label's reach
    return -left if (near * left.conjugate()).real.sum() > 0 else left


def draw_length(ui: Widgets) -> None:
    """The ruler's reading."""
    scene = ui.session.scene
    if scene.ruler and ui.session.tool.kind == "ruler":
        start, end = as_complex(scene.camera.to_screen(scene.ruler)).tolist()
        with ui.beside("length", (end.real, end.imag), end - start):
            ui.text(ui.session.readings.quantity(math.dist(*scene.ruler), "length"))


def draw_speed(ui: Widgets) -> None:
    session, drag = ui.session, ui.session.gestures.drag
    if drag is None or not (drag.moved and session.gestures.using("fling")):
        return
    speed = abs(session.tool.throw(session.scene, drag.start, drag.end))
    world = session.scene.sim.world
    with ui.beside("speed", drag.end, clear_side(session.scene, drag.start, drag.end)):
        ui.text("Speed " + session.readings.quantity(speed, "speed"))
        if world.rules.mode == "space" and world.rules.G and world.bodies.mass.any():
            share = abs(complex(*drag.end) - complex(*drag.start)) / PULL
            ui.text(f"{share:.0%} of circular speed", ui.theme.muted)
