"""The flame of each engine that is on."""

import numpy as np

from ....components import Bodies, Engine, Pole, Spin
from ....components.axes import as_complex
from ...physics.compiler import Floats, Ints
from ..faces.turning import poles_and_nodes
from ..layer import Layer, Picture
from ..ships import draw_flame

MAX_FLAMES = 64
SIZES = 7.0, 60.0  # window units: a flame is drawn as for a ship with a radius in this range


class FlameLayer(Layer):
    name = "flames"

    def draw(self, picture: Picture) -> None:
        bodies, camera = picture.world.bodies, picture.camera
        if not bodies.any_has(Engine):
            return
        push = bodies.column(Engine)[picture.rows]
        near = picture.within(picture.places, picture.radii + 3 * SIZES[1])
        if not len(seen := np.flatnonzero((push != 0) & near)[:MAX_FLAMES]):
            return
        rows = picture.rows[seen]
        nudges = _headings(bodies, rows) * np.sign(push[seen, None]) / camera.scale
        places, behind = (
            as_complex(camera.to_screen(bodies.position[rows] - way)) for way in (0, nudges)
        )
        backs = np.exp(1j * np.angle(behind - places))
        for place, back, radius in zip(places, backs, picture.radii[seen], strict=True):
            draw_flame(picture, place + 0.8 * radius * back, back, np.clip(radius, *SIZES))


def _headings(bodies: Bodies, rows: Ints) -> Floats:
    angles = bodies.column(Spin)[rows, :1]
    if bodies.axes == 2:
        return np.hstack([np.cos(angles), np.sin(angles)])
    poles, nodes = poles_and_nodes(bodies.column(Pole)[rows])
    return np.cos(angles) * nodes + np.sin(angles) * np.cross(poles, nodes)
