"""Sensors, as translucent outlines that hide nothing."""

import numpy as np

from ....components import Sensor, Spin
from ....components.outlines import turned
from ....components.placed import shape_of
from ...physics.rigid.outlines import convex_pieces
from ..layer import FAR, Layer, Picture
from .seams import images_of

FILL, OCCUPIED_FILL, OUTLINE = 0.12, 0.28, 0.75  # opacities


class SensorLayer(Layer):
    """A sensor is brighter while a body is inside it."""

    name = "sensors"

    def claim(self, picture: Picture) -> None:
        if (bodies := picture.world.bodies).any_has(Sensor):
            picture.claimed[bodies.has(Sensor)[picture.rows]] = True

    def draw(self, picture: Picture) -> None:
        if (bodies := picture.world.bodies).any_has(Sensor):
            sensors = picture.rows[bodies.has(Sensor)[picture.rows]]
            for each in (picture, *images_of(picture, sensors)):
                self._draw(each)

    def _draw(self, picture: Picture) -> None:
        bodies, canvas = picture.world.bodies, picture.canvas
        seen = picture.within(picture.places, picture.radii) & (picture.radii < FAR)
        chosen = np.flatnonzero(bodies.has(Sensor)[picture.rows] & seen)
        chosen = chosen[~np.isin(picture.rows[chosen], picture.sprite_rows)]
        rows = picture.rows[chosen]
        occupied = np.isin(bodies.serial[rows], [sensor for sensor, _ in picture.world.inside])
        colors = picture.colors(rows)
        fills = np.column_stack([colors, np.where(occupied, OCCUPIED_FILL, FILL)])
        outlines = np.column_stack([colors, np.full(len(rows), OUTLINE)])
        balls = np.ones(len(rows), bool)
        for k, row in enumerate(rows.tolist() if bodies.extras else ()):
            if (shape := shape_of(bodies, row)) and not shape.flaw:
                balls[k] = False
                fans = [
                    (piece[0], piece[at - 1], piece[at])
                    for piece in convex_pieces(shape)
                    for at in range(2, len(piece))
                ]
                canvas.triangles(_on_screen(picture, row, np.reshape(fans, (-1, 2))), fills[k])
                closed = np.vstack([shape.points, shape.points[:1]])
                canvas.line(_on_screen(picture, row, closed), outlines[k])
        if balls.any():
            places, radii = picture.places[chosen[balls]], picture.radii[chosen[balls]]
            canvas.bar(places, places, radii, fills[balls])
            canvas.ring(places, radii, outlines[balls])


def _on_screen(picture: Picture, row: int, points: np.ndarray) -> np.ndarray:
    """Where points of a body's own frame are drawn."""
    bodies = picture.world.bodies
    return picture.camera.to_screen(
        bodies.position[row] + turned(points, bodies.column(Spin)[row, 0])
    )
