"""What the pointer is about to do: the ball, its arrow and its speed, or the brush's reach."""

import math

import numpy as np
from imgui_bundle import imgui

from ....components.camera import Point, as_complex, as_pairs
from ....systems.drawing.layer import DOT, Layer, Picture
from ....systems.drawing.theme import faded
from ....systems.physics.orbits import primary_at
from ..controls.tool import BRUSH
from ..controls.verdict import orbit_verdict, primary_name
from ..layers.areas import CIRCLE
from ..model.motion import along_screen, frame_velocity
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
        scene, camera = self.session.scene, picture.camera
        color = picture.theme.paint(aim.color).tolist()
        places, starts = as_complex(aim.position), as_complex(camera.to_screen(aim.position))
        if gestures.using("fling") and (sling := tool.sling(scene, drag.start)):
            if sling.circular:  # an arrow that ends on this ring has circular speed
                tips = (sling.drift - sling.still + sling.circular * CIRCLE) / sling.per_unit
                ring = starts[0] + along_screen(camera, sling.place, tips)
                canvas.line(as_pairs(ring), faded(picture.theme.text, 0.16), 1)
            seen = as_complex(aim.velocity) - frame_velocity(picture.world, camera, places)
            for place, start, pull in zip(places, starts, seen / sling.per_unit, strict=True):
                tip = start + along_screen(camera, place, pull)
                canvas.arrow(as_pairs(start), as_pairs(tip), (*color, 1))
        radius = np.clip(np.multiply(aim.radius, camera.scale), DOT, 1e4)
        canvas.bar(as_pairs(starts), as_pairs(starts), radius, (*color, 0.9))


def clear_side(scene: Scene, start: Point, tip: Point) -> complex:
    """The way out from an arrow on the screen that the path ahead bends away from."""
    left, forecast = 1j * (complex(*tip) - complex(*start)), scene.preview.shown
    upward = left if left.imag > 0 else -left  # a path's own label lies under it
    if forecast is None or not len(forecast.serials):
        return upward
    path = as_complex(scene.camera.to_screen(forecast.path(forecast.serials[0], scene.sim.world)))
    away = path - complex(*start)
    near = away[: np.argmin(np.append(abs(away) < abs(left) + 150, False))]  # a label's reach
    bend = (near * left.conjugate()).real.sum()
    if abs(bend) <= len(near) * abs(left):  # by less than a window unit on average
        return upward
    return -left if bend > 0 else left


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
    scene, pull = session.scene, complex(*drag.end) - complex(*drag.start)
    if (sling := session.tool.sling(scene, drag.start)) is None:
        return
    with ui.beside("speed", drag.end, clear_side(scene, drag.start, drag.end)):
        ui.text("Speed " + session.readings.quantity(abs(pull) * sling.per_unit, "speed"))
        if sling.circular:
            share = abs(sling.velocity(pull) - sling.drift) / sling.circular
            ui.text(f"{share:.0%} of circular speed", ui.theme.muted)
        # The two lines differ when the primary moves on the screen, so then it is named.
        if 0 < 0.05 * sling.circular < abs(sling.drift - sling.still):
            primary = primary_at(scene.sim.bodies, as_pairs(sling.place)) or 0
            ui.text(f"relative to {primary_name(scene.sim.bodies, primary)}", ui.theme.muted)


def draw_orbit_verdict(ui: Widgets) -> None:
    """What a body that is put on an orbit at the pointer would go around, and if it would last."""
    session, at = ui.session, ui.session.gestures.orbit_pointer
    if at is None or imgui.get_io().want_capture_mouse:
        return
    if verdict := orbit_verdict(session.scene, session.tool, at):
        zone, away = verdict.site.zone, 1 + 1j
        if zone:  # the label must not cover the zone
            away = complex(*(at - session.scene.camera.to_screen(as_pairs(zone.center))))
        with ui.beside("orbit verdict", at, away):
            ui.text(verdict.around, ui.theme.barycenter if zone and not verdict.warning else None)
            if verdict.warning:
                ui.text(verdict.warning, ui.theme.warning, 170)
