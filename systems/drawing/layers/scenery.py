"""Walls, ramps, pegs and water."""

import numpy as np

from ....components import Obstacle
from ..layer import Layer, Picture
from ..theme import faded

_WALL = 2.0  # window units, half the thickness


class WallLayer(Layer):
    name = "walls"

    def __init__(self) -> None:
        self._obstacles: tuple[Obstacle, ...] = ()
        self._table = np.empty((0, 5))

    def draw(self, picture: Picture) -> None:
        rules, camera, canvas = picture.world.rules, picture.camera, picture.canvas
        wall = picture.theme.wall
        if rules.borders:
            width, height = rules.borders
            low = 0 if rules.mode == "earth" else -height / 2
            corners = np.array([[-1, 0], [-1, 1], [1, 1], [1, 0], [-1, 0]])
            # Each wall lies wholly outside the box, so that balls touch it and do not sink in.
            grown = _WALL / camera.scale
            outline = camera.to_screen(
                corners * (width / 2 + grown, height + 2 * grown) + (0, low - grown)
            )[: 4 if rules.mode == "earth" and rules.floor else 5]
            canvas.bar(outline[:-1], outline[1:], _WALL, wall if low == 0 else faded(wall, 0.6))
        if rules.obstacles:
            if rules.obstacles is not self._obstacles:
                self._obstacles = rules.obstacles
                self._table = np.array([(*o.start, *o.end, o.radius) for o in rules.obstacles])
            starts, ends = (
                camera.to_screen(self._table[:, :2]),
                camera.to_screen(self._table[:, 2:4]),
            )
            canvas.bar(starts, ends, np.maximum(self._table[:, 4] * camera.scale, 1), wall)


class WaterLayer(Layer):
    name = "water"

    def draw(self, picture: Picture) -> None:
        rules, camera, theme = picture.world.rules, picture.camera, picture.theme
        if rules.mode != "earth" or rules.fluid_depth is None:
            return
        half = rules.borders[0] / 2 if rules.borders else 1e30
        box = camera.to_screen([(-half, 0 if rules.floor else -1e30), (half, rules.fluid_depth)])
        (left, bottom), (right, top) = np.clip(box, -50, np.add(camera.size, 50))
        xs = np.linspace(left, right, 120)
        ripple = np.sin(xs / 37 + 1.7 * picture.seconds) + np.sin(xs / 61 - 1.1 * picture.seconds)
        surface = np.column_stack([xs, top + 0.6 * ripple])
        corners = np.array([(left, top), (right, top), (left, bottom), (right, bottom)])
        colors = np.array([theme.water, theme.water, theme.deep_water, theme.deep_water])
        order = [0, 1, 2, 1, 2, 3]
        picture.canvas.triangles(corners[order], colors[order])
        picture.canvas.line(surface, theme.foam, 2.5)
