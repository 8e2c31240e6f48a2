"""In three dimensions, the parts of lines and dust that pass in front of large bodies."""

import numpy as np

from ..layer import Layer, Picture
from ..line_rows import ALPHA, WIDTH, X, Y, Z
from ..space_lines import MAX_ADDED_POINTS, STRIDE, subdivide, unproject
from .dust import DustLayer

# A surface is brighter than the sky. So over it a line is this much more opaque, and has a dark
# border with this share of its opacity.
STRONGER, BORDER = 2.0, 0.3


class ForegroundLayer(Layer):
    """It comes just after the bodies. See `occlusion`."""

    name = "foreground"

    def __init__(self, dust: DustLayer) -> None:
        self._dust = dust

    def draw(self, picture: Picture) -> None:
        picture.bodies_drawn = True
        if picture.world.bodies.axes == 2 or not (spheres := picture.occluders).large:
            return
        self._dust.draw_in_front(picture)
        if not picture.lines_in_space:
            return
        rows = _near(np.concatenate(picture.lines_in_space), spheres.discs)
        if len(rows):
            rows = subdivide(rows, STRIDE, MAX_ADDED_POINTS)
            rows[:, ALPHA] *= spheres.lie_behind(unproject(picture.camera, rows))
            rows[:, ALPHA] = np.minimum(STRONGER * rows[:, ALPHA], 1)
            border = rows[:, :Z] * (1, 1, 2.4, 0, 0, 0, BORDER)
            picture.canvas.strokes(np.concatenate([border, rows[:, :Z]]))


def _near(rows: np.ndarray, discs: np.ndarray) -> np.ndarray:
    """Of projected lines, only the runs of segments that may cross one of these discs."""
    low, high = (f(rows[:-1, X : Y + 1], rows[1:, X : Y + 1]) for f in (np.minimum, np.maximum))
    near = np.zeros(len(rows) + 1, bool)  # of the segment that ends at each row
    for x, y, radius in discs.tolist():
        across = (low[:, 0] < x + radius) & (high[:, 0] > x - radius)
        near[1:-1] |= across & (low[:, 1] < y + radius) & (high[:, 1] > y - radius)
    # The first and the last point of a run each get a copy without width.
    counts = (near[:-1] | near[1:]).astype(np.intp) + (near[:-1] != near[1:])
    kept, ends = np.repeat(rows, counts, axis=0), np.cumsum(counts)
    kept[ends[near[1:] & ~near[:-1]] - 2, WIDTH] = kept[ends[near[:-1] & ~near[1:]] - 1, WIDTH] = 0
    return kept
