"""Fading trails, each ending at its body."""

import cmath

import numpy as np

from ....components.camera import as_complex, as_pairs
from ....components.perspective import NEAREST
from ...camera import pose
from ..layer import Layer, Picture
from ..line_rows import ALPHA, COLUMNS, WIDTH
from ..trail_lines import build_trail_lines

WIDER = 4.0  # screens across, the part of the plane in which the 3D view shows trails
STRIDE = 6.0  # window units between the points of a trail on the sheet
MAX_ADDED_POINTS = 8000  # points; more would cost software GL too much


class TrailLayer(Layer):
    name = "trails"

    def __init__(self) -> None:
        self._rows = np.empty((1 << 14, len(COLUMNS)))

    def draw(self, picture: Picture) -> None:
        world, camera = picture.world, picture.camera
        trails, bodies = world.trails, world.bodies
        if not trails.written.any():  # so no kernel is called before the physics has run
            return
        origin, angle = pose(bodies, *trails.frame)
        middle = (camera.middle - origin) * cmath.rect(1, -angle)
        turn = camera.turn * cmath.rect(1, angle)
        times = world.time, world.rules.trail_duration or 0.0
        # In 3D they are traced as from above, over a wider field, and then laid on the sheet.
        size = WIDER * max(camera.size) * (1 + 1j) if camera.perspective else complex(*camera.size)
        view = np.array([*as_pairs([middle, turn, size]).ravel(), *times])
        heads = as_pairs(camera.to_plane(bodies.position[trails.rows]) + size / 2)
        colors = picture.colors(trails.rows)
        given = trails.points, trails.written.copy(), trails.size.copy(), heads, colors, view
        while (count := build_trail_lines(*given, self._rows)) > len(self._rows):
            self._rows = np.empty((2 * count, len(COLUMNS)))
        if count:
            rows = self._rows[:count]
            if camera.perspective:
                rows = _subdivide(rows)
                flat = as_complex(rows[:, :2]) - size / 2
                places, gains = camera.perspective.project(flat, camera.size[1])
                rows[:, :2] = as_pairs(places + complex(*camera.size) / 2)
                rows[:, ALPHA] *= np.clip(5 - 10 * abs(flat) / size.real, 0, 1) * (
                    gains < 0.9 / NEAREST
                )
            # The laps of a closed orbit overlap, and older ones must not hide the newest.
            picture.canvas.strokes(rows, "lightest" if picture.luminous else "over")


def _subdivide(rows: np.ndarray) -> np.ndarray:
    """Rows for `Canvas.strokes`, with points added along straight runs so that they can bend."""
    lengths = abs(np.diff(as_complex(rows[:, :2]))) * (rows[1:, WIDTH] * rows[:-1, WIDTH] > 0)
    stride = max(STRIDE, lengths.sum() / MAX_ADDED_POINTS)
    parts = np.maximum(np.ceil(lengths / stride), 1).astype(np.intp)
    starts = np.repeat(np.arange(len(parts)), parts)
    shares = (np.arange(len(starts)) - (np.cumsum(parts) - parts)[starts]) / parts[starts]
    divided = rows.take(starts, 0) + shares[:, None] * np.diff(rows, axis=0).take(starts, 0)
    return np.concatenate([divided, rows[-1:]])
