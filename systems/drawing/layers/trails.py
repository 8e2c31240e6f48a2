"""Fading trails, each ending at its body."""

import cmath
import math

import numpy as np

from ....components.axes import as_complex, as_pairs, with_axes
from ....components.perspective import NEAREST
from ...camera import frame_of
from ...physics.compiler import Floats
from ..layer import Layer, Picture
from ..line_rows import ALPHA, X, Y, Z
from ..space_lines import MAX_ADDED_POINTS, subdivide
from ..trail_lines import build_trail_lines

WIDER = 4.0  # screens across, the part of the sheet on which trails are shown
STRIDE = 6.0  # window units between the points of a trail on the sheet


class TrailLayer(Layer):
    name = "trails"

    def __init__(self) -> None:
        self._rows = np.empty((1 << 14, Z + 1))

    def draw(self, picture: Picture) -> None:
        camera, world = picture.camera, picture.world
        if not world.trails.written.any():  # so no kernel is called before the physics has run
            return
        half = np.divide(camera.size, 2)
        # The laps of a closed orbit overlap, and older ones must not hide the newest.
        blend = "lightest" if picture.luminous else "over"
        if world.bodies.axes == 3:
            limits = (math.inf, math.inf) if camera.perspective else half
            picture.strokes(self._trace(picture, camera.scale * camera.basis, *limits), blend)
            return
        turn = camera.turn
        from_above = np.array([[turn.real, -turn.imag, 0], [turn.imag, turn.real, 0], [0, 0, 0]])
        # For the sheet they are traced as from above, over a wider field, and then laid on it.
        reach = WIDER * max(camera.size) / 2
        rows = self._trace(picture, from_above, *((reach, reach) if camera.perspective else half))
        if not len(rows):
            return
        if camera.perspective:
            rows = subdivide(rows, STRIDE, MAX_ADDED_POINTS)
            flat = as_complex(rows[:, :2])
            places, gains = camera.perspective.project(flat, camera.size[1])
            rows[:, ALPHA] *= np.clip(5 - 5 * abs(flat) / reach, 0, 1) * (gains < 0.9 / NEAREST)
            rows[:, :2] = as_pairs(places)
        rows[:, X] += half[0]
        rows[:, Y] += half[1]
        picture.canvas.strokes(rows[:, :Z], blend)

    def _trace(
        self, picture: Picture, matrix: Floats, half_width: float, half_height: float
    ) -> Floats:
        """Rows for all trails. `matrix` takes an offset from the camera's target to the view."""
        world, target = picture.world, picture.camera.target
        trails, bodies = world.trails, world.bodies
        origin, angle = frame_of(bodies, *trails.frame)
        turn = cmath.rect(1, angle)
        to_world = np.array([[turn.real, -turn.imag, 0], [turn.imag, turn.real, 0], [0, 0, 1]])
        view = np.vstack([matrix @ to_world, (target - origin) @ to_world])
        heads = (with_axes(bodies.position[trails.rows], 3) - target) @ matrix.T
        limits = np.array([half_width, half_height, world.time, world.rules.trail_duration or 0.0])
        rings = trails.points, trails.written.copy(), trails.size.copy()
        given = *rings, heads, picture.colors(trails.rows), view, limits
        while (count := build_trail_lines(*given, self._rows)) > len(self._rows):
            self._rows = np.empty((2 * count, Z + 1))
        return self._rows[:count]
