"""Borders that wrap round: a dashed line, and the far half of each body that lies on it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ....components.axes import with_axes
from ....components.wrapping import images_in_box
from ...physics.compiler import Floats, Ints
from ..layer import Layer, Picture
from ..space_lines import box_edges
from ..theme import faded

DASHES = 24  # along the longest side
_SQUARE = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)])


class SeamLayer(Layer):
    name = "seams"

    def draw(self, picture: Picture) -> None:
        rules, axes = picture.world.rules, picture.world.bodies.axes
        if not rules.wrap:
            return
        half = np.divide(rules.box(axes), 2)
        sides = box_edges(half) if axes == 3 else half * np.stack([_SQUARE[:-1], _SQUARE[1:]], 1)
        dashes = []
        for start, end in sides:  # each begins and ends with a dash, so that the corners show
            count = max(round(DASHES * abs(end - start).max() / (2 * half.max())), 2)
            dashes.append(np.linspace(start, end, 2 * count).reshape(count, 2, axes))
        picture.lines(np.concatenate(dashes), faded(picture.theme.accent, 0.45), 1.5)


class ImageLayer(Layer):
    """Has the layers of bodies draw those on a seam again."""

    name = "images"

    def __init__(self, *layers: Layer) -> None:
        self._layers = layers

    def draw(self, picture: Picture) -> None:
        if picture.world.rules.wrap:
            for image in images_of(picture, picture.rows[~picture.claimed]):
                for layer in self._layers:
                    layer.draw(image)


def images_of(picture: Picture, rows: Ints, size: Floats | float = 1.0) -> Iterator[Picture]:
    """Pictures whose `rows` are those on a seam, and whose cameras show them at the far side.

    `size` is how far what is drawn reaches from each centre, in radii of the body.
    """
    bodies, camera = picture.world.bodies, picture.camera
    for shift, shown in images_in_box(
        bodies, picture.world.rules, rows, size * bodies.radius[rows]
    ):
        x, y, z = np.subtract((*camera.origin, camera.origin_z), with_axes(shift, 3)).tolist()
        image = replace(picture, camera=replace(camera, origin=(x, y), origin_z=z))
        image.rows = shown
        yield image
