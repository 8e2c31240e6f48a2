"""What the tools that make single bodies share: a drag that starts on a body moves it."""

import math
from dataclasses import dataclass

import numpy as np

from ....components.camera import Point, as_complex
from ....systems.drawing.layer import DOT, Picture
from ..controls.gestures import Drag
from ..editing.commands import Edit, Spawn
from ..model.scene import Scene
from ..model.session import Session
from ..overlays.arrows import HANDLE_RADIUS, Arrows
from ..ui.widgets import Widgets
from .options_panel import draw_body_options
from .placing import inside, nearest_room
from .tool import Tool


@dataclass
class Grip:
    """The player's hold on a body, or on the tip of its velocity arrow."""

    serial: int
    on_arrow: bool
    pointer: Point
    """Where the pointer was at the last move."""
    lag: complex = 0j
    """How far the body is behind the pointer, because a wall or a ball is in its way."""


class BodyTool(Tool):
    """A drag moves a body or its arrow, and a click selects a body. Elsewhere it calls `make`."""

    grip: Grip | None = None

    def make(self, session: Session, drag: Drag) -> None:
        """Finish a drag or a click that did not move a body."""
        raise NotImplementedError

    def on_press(self, session: Session, drag: Drag) -> None:
        scene, handle = session.scene, Arrows.of(session.scene).handle()
        if handle and math.dist(handle, drag.start) <= HANDLE_RADIUS:
            self.grip = Grip(scene.overlays.selected or 0, True, drag.start)
        elif serial := scene.camera_control.body_at(drag.start, dust=False):
            self.grip = Grip(serial, False, drag.start)
        if self.grip and not scene.refusal(Edit(self.grip.serial)):
            scene.held = self.grip.serial

    def on_drag(self, session: Session, drag: Drag) -> None:
        if self.grip:
            _pull(session.scene, self.grip, drag)

    def on_release(self, session: Session, drag: Drag) -> None:
        grip = self.grip
        self.on_cancel(session, drag)
        if grip and (drag.moved or (grip.on_arrow and not clicked_body(session.scene, drag))):
            return
        self.make(session, drag)

    def on_cancel(self, session: Session, drag: Drag) -> None:
        self.grip = session.scene.held = None

    def draw_options(self, ui: Widgets) -> None:
        draw_body_options(ui)


def clicked_body(scene: Scene, drag: Drag) -> int | None:
    """The serial of the body under the pointer, if the drag was only a click."""
    return None if drag.moved else scene.camera_control.body_at(drag.end)


def draw_planned_bodies(picture: Picture, spawn: Spawn) -> None:
    """Draw a disc for each body that is about to be made."""
    places = picture.camera.to_screen(spawn.position)
    radius = np.clip(np.multiply(spawn.radius, picture.camera.scale), DOT, 1e4)
    picture.canvas.bar(places, places, radius, (*picture.theme.paint(spawn.color).tolist(), 0.9))


def _pull(scene: Scene, grip: Grip, drag: Drag) -> None:
    """Move the held body as far as the pointer moved, or the tip of its arrow to the pointer."""
    world = scene.sim.world
    if (row := world.bodies.find(grip.serial)) is None:
        return
    before, after = as_complex(scene.camera.to_world([grip.pointer, drag.end]))
    grip.pointer = drag.end
    if grip.on_arrow:
        new = Arrows.of(scene).velocity_for(row, after)
        scene.perform(Edit(grip.serial, velocity=(new.real, new.imag), stroke=drag))
        return
    now, radius = complex(*world.bodies.position[row]), world.bodies.radius.item(row)
    wanted = complex(now + grip.lag + after - before)
    if world.rules.environment.solid_bodies:
        room = nearest_room(world, wanted, radius, row)
        new = now if room is None else room
    else:  # dropping one body on another is a way to merge them
        new = inside(world.rules, np.array([wanted]), radius).item()
    moved = scene.perform(Edit(grip.serial, position=(new.real, new.imag), stroke=drag))
    grip.lag = wanted - (new if moved else now)
