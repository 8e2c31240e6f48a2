"""What the pointer is about to do: the ball, its arrow and its speed, or the brush's reach."""

import numpy as np
from imgui_bundle import imgui

from ....components.camera import as_complex, as_pairs
from ....systems.drawing.layer import DOT, Layer, Picture
from ....systems.drawing.theme import faded
from ..model.session import Session
from ..model.tool import BRUSH, PULL
from .style import SMALL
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
        if aim is None or drag is None or not len(aim.position):
            return
        red, green, blue = aim.color.tolist()
        starts = as_complex(picture.camera.to_screen(aim.position))
        pull = complex(*drag.end) - complex(*drag.start)
        if picture.world.rules.mode == "space" and picture.world.bodies.mass.any():
            canvas.ring(as_pairs(starts[0]), PULL, faded(picture.theme.text, 0.16), 1)
        # Each copy is the first one turned about the middle of them all.
        arms = starts - starts.mean()
        for start, turn in zip(
            starts, np.exp(1j * (np.angle(arms) - np.angle(arms[0]))), strict=True
        ):
            canvas.arrow(as_pairs(start), as_pairs(start + pull * turn), (red, green, blue, 1))
        radius = np.clip(np.multiply(aim.radius, picture.camera.scale), DOT, 1e4)
        canvas.bar(as_pairs(starts), as_pairs(starts), radius, (red, green, blue, 0.9))


def draw_speed(ui: Widgets) -> None:
    session, drag = ui.session, ui.session.gestures.drag
    if drag is None or session.gestures.aim is None:
        return
    speed = abs(session.tool.throw(session.scene, drag.start, drag.end))
    world, (x, y) = session.scene.sim.world, drag.end
    flipped = x > ui.size[0] - 190
    at = x + (-14 if flipped else 14), min(max(ui.size[1] - y - 14, 60), ui.size[1])
    with ui.panel("speed", at, (flipped, 1), imgui.WindowFlags_.no_inputs), ui.font(SMALL):
        ui.text(session.readings.quantity(speed, "speed"))
        if world.rules.mode == "space" and world.rules.G and world.bodies.mass.any():
            share = abs(complex(*drag.end) - complex(*drag.start)) / PULL
            ui.text(f"{share:.0%} of circular speed", ui.theme.muted)
