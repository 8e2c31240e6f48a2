"""Small machine parts, such as hinges and nozzles, which `fitting.glsl` draws from their sizes."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ....components.axes import as_pairs
from ..canvas import table
from ..layer import Picture

Kind = Literal["pin", "plate", "hinge", "weld", "motor", "limits", "needle", "nozzle", "drain"]


def draw_fittings(
    picture: Picture,
    kind: Kind,
    spots: np.ndarray,
    radii: ArrayLike,
    angles: ArrayLike = 0.0,
    detail: ArrayLike = 0.0,
) -> None:
    """Draw fittings of one kind immediately. `spots` are on the screen, as x + iy.

    `detail` is the direction of a motor, or half the angle between two limits.
    """
    if not len(spots):
        return
    canvas, theme = picture.canvas, picture.theme
    rows = table((as_pairs(spots), 2), (radii, 1), (np.mod(angles, 2 * np.pi), 1), (detail, 1))
    canvas.blend("over")
    canvas.draw(
        canvas.shader(f"fitting {kind}", True, spot=3, turn=2),
        rows[picture.within(rows[:, :2], 2 * rows[:, 2])],
        **{name: getattr(theme, name) for name in ("steel", "iron", "motor", "accent")},
    )
