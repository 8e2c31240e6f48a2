"""What the toys share. Their sizes are in window units, and their times in real seconds."""

import math

from .....components.camera import Point
from .....systems.drawing.layer import Picture
from .....systems.drawing.theme import Rgba, faded
from ...model.scene import Scene
from ...model.session import Session
from ...ui.widgets import Widgets
from ..aiming import world_point
from ..options_panel import draw_size
from ..tool import Tool

REACH = 130.0  # window units, within which a toy of size 1 acts


class Toy(Tool):
    shelf = "Toys"

    def draw_options(self, ui: Widgets) -> None:
        draw_size(ui, "The size of the toy")


def scale_under(scene: Scene, at: Point) -> float:
    """Window units per unit of length, at a point of the screen."""
    return float(scene.camera.scale_at(world_point(scene, at)))


def reach_of(session: Session) -> float:
    """How far from the pointer a toy acts, in window units."""
    return REACH * math.sqrt(session.body_options.size)


def draw_reach(session: Session, picture: Picture, color: Rgba) -> None:
    if pointer := session.gestures.pointer:
        picture.canvas.ring(pointer, reach_of(session), faded(color, 0.45), 1.2)
