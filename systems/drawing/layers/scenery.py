"""Walls, ramps, pegs and water."""

import numpy as np

from ....components import Obstacle
from ..layer import Layer, Picture
from ..space_lines import box_edges
from ..theme import Rgba, faded

_WALL = 1.5  # window units, half the thickness


class WallLayer(Layer):
    name = "walls"

    def __init__(self) -> None:
        self._obstacles: tuple[Obstacle, ...] = ()
        self._table = np.empty((0, 5))

    def draw(self, picture: Picture) -> None:
        rules, camera, canvas = picture.world.rules, picture.camera, picture.canvas
        wall = picture.theme.wall
        if rules.has_walls and picture.world.bodies.axes == 3:
            picture.lines(box_edges(np.divide(rules.box(3), 2)), faded(wall, 0.45), 1.3 * _WALL)
        elif rules.borders and rules.has_walls:
            width, height = rules.borders
            low = 0 if rules.environment.has_ground else -height / 2
            corners = np.array([[-1, 0], [-1, 1], [1, 1], [1, 0], [-1, 0]])
            # Each wall lies wholly outside the box, so that balls touch it and do not sink in.
            grown = _WALL / camera.scale
            corners = corners * (width / 2 + grown, height + 2 * grown) + (0, low - grown)
            if camera.perspective:  # they bend with the sheet
                for side in np.linspace(corners[:-1], corners[1:], 100, axis=1):
                    canvas.line(camera.to_screen(side), faded(wall, 0.55), 2 * _WALL)
            else:
                ends = camera.to_screen(
                    corners[: 4 if rules.environment.has_ground and rules.floor else 5]
                )
                canvas.bar(ends[:-1], ends[1:], _WALL, faded(wall, 0.55))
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
        if box := _water(picture):
            _fill(picture, box, picture.theme.water, picture.theme.deep_water)


class SurfaceLayer(Layer):
    """The water in front of the balls, which tints what is under it, and its rippling edge."""

    name = "surface"

    def draw(self, picture: Picture) -> None:
        if box := _water(picture):
            tint = faded(picture.theme.water, 0.45)
            _fill(picture, box, tint, tint)
            xs, time = np.linspace(box[0], box[2], 120), picture.seconds
            ripple = np.sin(xs / 37 + 1.7 * time) + np.sin(xs / 61 - 1.1 * time)
            picture.canvas.line(
                np.column_stack([xs, box[3] + 0.5 * ripple]), picture.theme.foam, 2.5
            )


def _water(picture: Picture) -> list[float] | None:
    """The water's left, bottom, right and top on the screen, or None if there is no water."""
    rules, camera = picture.world.rules, picture.camera
    if rules.fluid_depth is None:
        return None
    half = rules.borders[0] / 2 if rules.borders else 1e30
    box = camera.to_screen([(-half, 0 if rules.floor else -1e30), (half, rules.fluid_depth)])
    return np.clip(box, -50, np.add(camera.size, 50)).ravel().tolist()


def _fill(picture: Picture, box: list[float], above: Rgba, below: Rgba) -> None:
    left, bottom, right, top = box
    corners = np.array([(left, top), (right, top), (left, bottom), (right, bottom)])
    order = [0, 1, 2, 1, 2, 3]
    picture.canvas.triangles(corners[order], np.array([above, above, below, below])[order])
