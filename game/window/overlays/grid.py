"""The grid with its scale bar."""

from collections.abc import Callable

import numpy as np

from ....systems.drawing.layer import Layer, Picture
from ....systems.drawing.theme import faded
from ..model.scene import Scene
from .lengths import round_length

CELL = 64  # window units, the least between lines
BAR = 40, 104  # window units from the right and the bottom: above the toolbar


class GridLayer(Layer):
    """It lies in the camera's frame of reference. The 3D view has its sheet instead."""

    name = "grid"

    def __init__(self, scene: Callable[[], Scene]) -> None:
        self.scene = scene

    def draw(self, picture: Picture) -> None:
        camera, canvas, theme = picture.camera, picture.canvas, picture.theme
        if "grid" not in picture.overlays.show or camera.perspective:
            return
        length, words = round_length(CELL / camera.scale, self.scene().sim.level.si)
        cell, (width, height) = length * camera.scale, camera.size
        for axis in (0, 1):
            zero = camera.size[axis] / 2 - camera.center[axis] * camera.scale
            for at in np.arange(zero % cell, camera.size[axis], cell).tolist():
                ends = [(0, at), (width, at)] if axis else [(at, 0), (at, height)]
                canvas.line(ends, faded(theme.text, 0.3 if abs(at - zero) < 1 else 0.11), 1)
        right, y = width - BAR[0], BAR[1]
        left = right - cell
        starts, ends = (
            [(left, y), (left, y - 5), (right, y - 5)],
            [(right, y), (left, y + 5), (right, y + 5)],
        )
        canvas.bar(starts, ends, 0.8, theme.text)
        middle = (left + right - canvas.lettering.measure(words)[0]) / 2
        canvas.text(words, (middle, y + 4), theme.text)
