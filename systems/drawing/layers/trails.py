"""Fading trails, each ending at its body."""

import cmath

import numpy as np

from ...camera import pose
from ..layer import Layer, Picture
from ..tracing import trace


class TrailLayer(Layer):
    name = "trails"

    def __init__(self) -> None:
        self._rows = np.empty((1 << 14, 7))

    def draw(self, picture: Picture) -> None:
        world, camera = picture.world, picture.camera
        trails, bodies = world.trails, world.bodies
        if not trails.written.any():  # so no kernel is called before the physics has run
            return
        origin, angle = pose(bodies, *trails.frame)
        middle = (camera.middle - origin) * cmath.rect(1, -angle)
        turn = camera.turn * cmath.rect(1, angle)
        times = world.time, world.rules.trail_duration or 0.0
        view = np.array([middle.real, middle.imag, turn.real, turn.imag, *camera.size, *times])
        heads, colors = camera.to_screen(bodies.position[trails.rows]), bodies.color[trails.rows]
        given = trails.points, trails.written.copy(), trails.size.copy(), heads, colors, view
        while (count := trace(*given, self._rows)) > len(self._rows):
            self._rows = np.empty((2 * count, 7))
        if count:
            # Laps of a closed orbit lie on one another; the newest must not be drowned.
            picture.canvas.strokes(self._rows[:count], "lightest" if picture.luminous else "over")
