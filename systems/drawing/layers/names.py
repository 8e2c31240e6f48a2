"""Names beside bodies."""

import numpy as np

from ....components import BlackHole, Name
from ..layer import Layer, Picture
from ..theme import faded
from .holes import NAMED_FROM

MAX_NAMES = 30
Box = tuple[float, float, float, float]


class NameLayer(Layer):
    """Names are placed for the selected body first, and then by mass, until there is no room."""

    name = "names"

    def __init__(self) -> None:
        self.boxes: dict[int, Box] = {}
        """Left, bottom, right and top of each name in the last frame, by serial."""

    def draw(self, picture: Picture) -> None:
        self.boxes = {}
        if "names" not in picture.overlays.show:
            return
        bodies, canvas = picture.world.bodies, picture.canvas
        # A large black hole has the names of its circles instead.
        labelled = bodies.has(BlackHole)[picture.rows] & (picture.radii >= NAMED_FROM)
        named = bodies.has(Name)[picture.rows] & ~labelled
        shown = np.flatnonzero(named & picture.within(picture.places, 0))
        if bodies.axes == 3:
            points = picture.camera.to_view(bodies.position[picture.rows[shown]])
            shown = shown[~picture.occluders.eclipse(points)]
        rows = picture.rows[shown]
        rank = np.where(bodies.serial[rows] == picture.overlays.subject, np.inf, bodies.mass[rows])
        sizes = picture.radii.copy()
        if len(picture.shapes.serials):  # a plank's name goes by its middle, not beyond its end
            sizes[picture.shapes.rows(bodies)] = picture.shapes.widths * picture.camera.scale
        taken: list[tuple[float, float]] = []
        for k in shown[np.argsort(-rank, kind="stable")[:MAX_NAMES]].tolist():
            row, (x, y) = picture.rows.item(k), picture.places[k].tolist()
            if any(abs(x - u) + abs(y - v) < 6 for u, v in taken):  # one dot gets one name
                continue
            words, gap = bodies.label(row), 0.71 * sizes.item(k) + 3
            width, height = canvas.lettering.measure(words)
            for left, bottom in (
                (x + gap, y + gap - 2),
                (x + gap, y - gap - height + 2),
                (x - gap - width, y + gap - 2),
                (x - gap - width, y - gap - height + 2),
            ):
                box = left, bottom, left + width, bottom + height
                if self._free(box, canvas.size):
                    self.boxes[bodies.serial.item(row)] = box
                    canvas.text(words, (left, bottom), faded(picture.theme.text, 0.85))
                    taken.append((x, y))
                    break

    def _free(self, box: Box, size: tuple[float, float]) -> bool:
        left, bottom, right, top = box
        inside = left >= 0 and bottom >= 0 and right <= size[0] and top <= size[1]
        return inside and not any(
            left < r and x < right and bottom < t and y < top for x, y, r, t in self.boxes.values()
        )
