"""Lines in three dimensions: cut to what the eye sees, and projected on the screen.

Their rows are those of `line_rows`. X, Y and Z start as the coordinates of `Camera.to_view`.
"""

import numpy as np
from numpy.typing import ArrayLike

from ...components import Camera
from ...components.perspective import NEAREST
from ..physics.compiler import Floats
from .line_rows import RED, WIDTH, X, Y, Z

MARGIN = 8.0  # lines are cut this many window units outside the screen
STRIDE = 2.0  # window units between the points at which a line is tested against the bodies
MAX_ADDED_POINTS = 8000  # more would cost software GL too much


def rows_of(camera: Camera, lines: Floats, color: ArrayLike, width: float) -> Floats:
    """Rows for points of the world, of shape (lines, n, axes). Colours broadcast against them."""
    count, length, _ = lines.shape
    rows, view = np.empty((count, length + 2, Z + 1)), camera.to_view(lines)
    inner = rows[:, 1:-1]
    inner[..., :WIDTH], inner[..., Z] = view[..., :2], view[..., 2]
    inner[..., WIDTH], inner[..., RED:Z] = width, color
    rows[:, 0], rows[:, -1] = rows[:, 1], rows[:, -2]
    rows[:, 0, WIDTH] = rows[:, -1, WIDTH] = 0
    return rows.reshape(-1, Z + 1)


def box_edges(half_sides: ArrayLike) -> Floats:
    """The twelve edges of a box around the origin, with shape (12, 2, 3)."""
    along_x = np.array([[(-1, y, z), (1, y, z)] for y in (-1, 1) for z in (-1, 1)])
    edges = np.concatenate([np.roll(along_x, axis, -1) for axis in range(3)])
    return edges * np.asarray(half_sides)


def project(camera: Camera, rows: Floats) -> Floats:
    """The visible parts of lines, with X and Y on the screen.

    Z is magnified like X and Y, so that it still changes evenly along each segment.
    """
    distance, (half_width, half_height) = camera.eye_distance, np.divide(camera.size, 2)
    rows = _cut(rows, 1 - NEAREST - rows[:, Z] / distance)
    for axis, half in ((X, half_width), (Y, half_height)):
        for side in (1, -1):
            rows = _cut(rows, (half + MARGIN) * (1 - rows[:, Z] / distance) + side * rows[:, axis])
    shown, magnifications = rows.copy(), 1 / (1 - rows[:, Z] / distance)
    for axis, middle in ((X, half_width), (Y, half_height), (Z, 0)):
        shown[:, axis] = rows[:, axis] * magnifications + middle
    return shown


def unproject(camera: Camera, rows: Floats) -> Floats:
    """The points of projected rows, back in the coordinates of `Camera.to_view`."""
    points = rows[:, [X, Y, Z]] - (camera.size[0] / 2, camera.size[1] / 2, 0)
    # A point that is very far away has been rounded to infinity.
    return points / np.maximum(1 + points[:, 2:] / camera.eye_distance, 1e-15)


def _cut(rows: Floats, inside: Floats) -> Floats:
    """Keep the parts of lines on which `inside` is not negative. It is linear along segments."""
    kept = inside >= 0
    if kept.all():
        return rows
    starts = np.flatnonzero(kept[:-1] != kept[1:])
    leaves = kept[starts]
    # Each crossing is measured from the end that is seen, for accuracy.
    near, far = starts + ~leaves, starts + leaves
    shares = inside[near] / (inside[near] - inside[far])
    ends = np.repeat(rows[near] + shares[:, None] * (rows[far] - rows[near]), 2, axis=0)
    ends[2 * np.arange(len(starts)) + leaves, WIDTH] = 0
    return np.insert(rows[kept], np.repeat(np.cumsum(kept)[starts], 2), ends, axis=0)


def subdivide(rows: Floats, stride: float, most: int) -> Floats:
    """Rows with a point at least every `stride` window units, or else with about `most` added."""
    steps = np.diff(rows, axis=0)
    lengths = np.hypot(steps[:, X], steps[:, Y]) * (rows[1:, WIDTH] * rows[:-1, WIDTH] > 0)
    parts = np.maximum(np.ceil(lengths / max(stride, lengths.sum() / most)), 1).astype(np.intp)
    starts = np.repeat(np.arange(len(parts)), parts)
    shares = (np.arange(len(starts)) - (np.cumsum(parts) - parts)[starts]) / parts[starts]
    divided = rows.take(starts, 0) + shares[:, None] * steps.take(starts, 0)
    return np.concatenate([divided, rows[-1:]])
