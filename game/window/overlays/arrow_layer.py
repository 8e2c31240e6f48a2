"""Arrows for velocity and force, and the handle on the selected body's."""

from collections.abc import Callable

import numpy as np

from ....components.axes import as_complex
from ....components.camera import Point
from ....systems.drawing.layer import Layer, Picture
from ....systems.drawing.theme import Rgba, faded
from ....systems.physics.compiler import Ints
from ..model.scene import Scene
from .arrows import Arrows


class ArrowLayer(Layer):
    name = "arrows"

    def __init__(
        self, scene: Callable[[], Scene], handle: Callable[[], Point | None] = lambda: None
    ) -> None:
        self.scene, self.handle = scene, handle

    def draw(self, picture: Picture) -> None:
        scene, overlays, theme = self.scene(), picture.overlays, picture.theme
        if "forces" in overlays.show and scene.ready:
            _arrows(picture, *Arrows.of(scene).forces(), theme.series[1], "F")
        if overlays.selected or "velocities" in overlays.show:
            letter = "v" * ("forces" in overlays.show)
            _arrows(picture, *Arrows.of(scene).velocities(), theme.series[0], letter)
        if overlays.selected and (handle := self.handle()):
            picture.canvas.ring(handle, 9, faded(theme.series[0], 0.7), 1.2)


def _arrows(picture: Picture, rows: Ints, tips: np.ndarray, color: Rgba, letter: str) -> None:
    starts = picture.camera.to_screen(picture.world.bodies.position[rows])
    ends = picture.camera.to_screen(tips)
    lengths = abs(as_complex(ends - starts))
    seen = np.flatnonzero(picture.within(starts, 300) & (lengths > 3) & (lengths < 1e4))
    for start, end in zip(starts[seen], ends[seen], strict=True):
        picture.canvas.arrow(start, end, color)
        if letter:
            picture.canvas.text(letter, (end[0] + 7, end[1] + 3), color)
