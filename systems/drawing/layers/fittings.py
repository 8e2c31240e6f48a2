"""Small machine parts, such as hinges and nozzles, which `fitting.glsl` draws from their sizes."""

import numpy as np
from numpy.typing import ArrayLike

from ....components.camera import as_pairs
from ..canvas import table
from ..layer import Picture

PIN, PLATE, HINGE, WELD, MOTOR, LIMITS, NEEDLE, NOZZLE, DRAIN = range(9)  # as in fitting.glsl


def rows(
    kind: int, spots: np.ndarray, radii: ArrayLike, angles: ArrayLike = 0.0, detail: ArrayLike = 0.0
) -> np.ndarray:
    """Rows for `draw`. `spots` are on the screen, as x + iy.

    `detail` is the direction of a motor, or half the angle between two limits.
    """
    if not len(spots):
        return np.empty((0, 6))
    return table(
        (as_pairs(spots), 2), (radii, 1), (kind, 1), (np.mod(angles, 2 * np.pi), 1), (detail, 1)
    )


def draw(picture: Picture, *groups: np.ndarray) -> None:
    """Draw groups of `rows` at once, each in front of the one before."""
    canvas, theme, data = picture.canvas, picture.theme, np.concatenate(groups)
    canvas.blend("over")
    canvas.draw(
        canvas.shader("fitting", True, spot=4, turn=2),
        data[picture.within(data[:, :2], 2 * data[:, 2])],
        **{name: getattr(theme, name) for name in ("steel", "iron", "motor", "accent")},
    )
