"""The looks of the endless game. Danger has spikes, so that it shows without its colour too."""

from collections.abc import Callable

import numpy as np

from ....components.axes import as_complex, as_pairs
from ....systems.drawing.canvas import table
from ....systems.drawing.layer import Layer, Picture
from ....systems.drawing.ships import draw_flame
from ....systems.endless import forager_row
from ..model.scene import Scene

SPIKES = np.exp(2j * np.pi * np.arange(12) / 12)


class EndlessLayer(Layer):
    name = "endless"

    def __init__(self, scene: Callable[[], Scene]) -> None:
        self.scene = scene

    def claim(self, picture: Picture) -> None:
        if self.scene().sim.endless:
            picture.claimed[:] = True

    def draw(self, picture: Picture) -> None:
        if not (game := self.scene().sim.endless):
            return
        bodies, canvas = picture.world.bodies, picture.canvas
        seen = picture.within(picture.places, 2 * picture.radii)
        rows, places, radii = picture.rows[seen], picture.places[seen], picture.radii[seen]
        if not len(rows):
            return
        colors, own = picture.colors(rows), forager_row(bodies)
        picture.glow(places, 2.0 * radii, table((colors, 3), (0.4, 1)))
        canvas.bar(places, places, radii, table((0.35 * colors + 0.65 * _sky(picture), 3), (1, 1)))
        canvas.bar(places, places, 0.4 * radii, table((colors, 3), (0.8, 1)))
        canvas.ring(places, radii - 0.8, table((colors, 3), (1, 1)), 1.6)
        if own is None:
            return
        heavy = (bodies.mass[rows] >= bodies.mass[own]) & (rows != own)
        if heavy.any():
            turn = np.exp(1j * (bodies.serial[rows[heavy]] + 0.3 * picture.world.time))
            arms = (radii[heavy] * turn)[:, None] * SPIKES
            corners = arms[..., None] * np.array([0.97 + 0.15j, 1.28, 0.97 - 0.15j])
            corners += as_complex(places[heavy])[:, None, None]
            paint = np.repeat(table((colors[heavy], 3), (1, 1)), 3 * len(SPIKES), axis=0)
            canvas.triangles(as_pairs(corners), paint)
        at = picture.camera.to_screen(bodies.position[own])
        radius, push = float(picture.radius_of(own)), game.heading * picture.camera.turn
        canvas.ring(at, radius + 3, picture.theme.text, 2)
        if push:
            way = -push / abs(push)
            draw_flame(picture, complex(*at) + way * radius, way, 6 + 12 * abs(game.heading))


def _sky(picture: Picture) -> np.ndarray:
    return np.array(picture.theme.space[:3])
