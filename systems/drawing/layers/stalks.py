"""Stalks from bodies straight to the reference plane, which show how high the bodies are."""

import math

import numpy as np

from ....components import Name
from ....components.axes import lengths
from ..layer import Layer, Picture

MAX_STALKS = 24  # more would be a thicket
FOOT_RADIUS = 4.5  # window units
FAINTER_BELOW = 0.55  # the share of its opacity that a stalk has on the far side of the plane
_ANGLES = np.linspace(0, math.tau, 17)
_FOOT = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES), 0 * _ANGLES])


class StalkLayer(Layer):
    """Among many bodies only the named ones get a stalk, and among very many only the selected."""

    name = "stalks"

    def draw(self, picture: Picture) -> None:
        bodies, camera, overlays = picture.world.bodies, picture.camera, picture.overlays
        if bodies.axes == 2 or camera.perspective is None or not overlays.plane:
            return
        chosen = picture.within(picture.places, 0)
        if len(picture.rows) > MAX_STALKS:
            chosen &= bodies.has(Name)[picture.rows]
        rows = picture.rows[chosen] if np.count_nonzero(chosen) <= MAX_STALKS else picture.rows[:0]
        if (selected := bodies.find(overlays.selected or 0)) is not None:
            rows = np.union1d(rows, [selected])
        tops = bodies.position[rows]
        feet, scales = tops * (1, 1, 0), camera.scale_at(tops)
        # A stalk fades in as it grows out of its body, and one that is far too long is no help.
        heights = abs(tops[:, 2]) * scales
        strength = np.clip((heights - picture.radius_of(rows)) / 8, 0, 1)
        strength *= np.clip(3 - 2 * heights / camera.size[1], 0, 1)
        strength *= np.where(tops[:, 2] * camera.position[2] < 0, FAINTER_BELOW, 1)
        if not (shown := strength > 0).any():
            return
        tops, feet = tops[shown], feet[shown]
        colors = np.column_stack([picture.colors(rows[shown]), 0.5 * strength[shown]])[:, None]
        picture.lines(np.stack([tops, feet], axis=1), colors, 1.1)
        sizes = FOOT_RADIUS * lengths(feet - camera.position) / camera.eye_distance
        picture.lines(feet[:, None] + sizes[:, None, None] * _FOOT, colors, 1.1)
