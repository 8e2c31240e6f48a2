"""Draws the bodies of Space, each with the cheapest shader that does it justice."""

import numpy as np

from ....components.axes import as_complex, as_pairs
from ...physics.compiler import Floats, Ints
from ..canvas import Canvas
from ..layer import Picture
from . import maps
from .globes import GlobePainter, draw_rings
from .maps import FaceMaps, LargeMap
from .spheres import ATTRIBUTES, CELL, DISC, LIGHT, LOOK, STAR, Spheres, spheres_of
from .turning import Turning

GLOBE_RADIUS = 26.0  # pixels: from here on, a body gets a map and a draw call of its own
MAX_GLOBES = 8
MAX_RADIUS = 4e5  # window units: float32 places the edge of a larger circle no better than 0.05


class SpherePainter:
    """Keeps what lasts from frame to frame: the maps of faces, and how far bodies have turned."""

    def __init__(self) -> None:
        self.maps = FaceMaps()
        self._turning, self._globes = Turning(), GlobePainter()

    def begin(self, picture: Picture) -> None:
        """Start a frame."""
        self.maps.begin(picture)
        self._turning.begin(picture)

    def warm_up(self, canvas: Canvas) -> None:
        """Make the atlas and the shader of small faces, which a smash will need all at once."""
        maps.use(self.maps.made_atlas(canvas.ctx))
        canvas.blend("over")
        speck = np.ones((1, sum(ATTRIBUTES.values())))
        canvas.draw(canvas.shader("body mapped", True, **ATTRIBUTES), speck, form_map=1)

    def draw(self, picture: Picture, chosen: Ints, halved: np.ndarray, upper: bool) -> None:
        """Draw the bodies at these indices of `picture.rows`, in this order.

        Of those that are `halved`, only the part above the plane z = 0 or below it is needed.
        """
        if not len(chosen):
            return
        spheres = spheres_of(picture, chosen, self._turning)
        data = spheres.data
        data[:, LIGHT][:, 3] = halved & upper
        if not upper:
            data[:, DISC][:, 3] = 1e-3  # the glow comes with the upper half
        globes, ringed = self._find_maps(picture, spheres), spheres.ringed.tolist()
        picture.canvas.blend("over")
        done = 0
        for index in sorted({*globes, *(ringed if upper else ())}):
            self._draw_small(picture, spheres, data[done : index + (index not in globes)])
            if index in globes:
                box = _box(picture, data[index], halved.item(index), upper)
                self._globes.draw(picture, spheres, index, globes[index], box)
            if upper and index in ringed:
                draw_rings(picture, data[index])
            done = index + 1
        self._draw_small(picture, spheres, data[done:])

    def _find_maps(self, picture: Picture, spheres: Spheres) -> dict[int, LargeMap]:
        """Give the faces their cells of the atlas. Returns the large maps, by index."""
        faced, data = spheres.faced, spheres.data
        # A planet's glow needs no map, but the streamers of a star do.
        streamers = data[faced, DISC][:, 3] * (data[faced, LOOK][:, 3] == STAR)
        if not len(faced := faced[_reach_screen(picture, data[faced], streamers + 1)]):
            return {}
        radii, shining = data[faced, DISC][:, 2], data[faced, LOOK][:, 3] == STAR
        faces = list(zip(spheres.kinds[faced].tolist(), spheres.seeds[faced].tolist(), strict=True))
        large = np.flatnonzero(shining | (radii * picture.canvas.ratio > GLOBE_RADIUS))
        globes, small = {}, ~shining
        for k in large[np.argsort(-radii[large], kind="stable")[:MAX_GLOBES]].tolist():
            if found := self.maps.large(picture, faces[k], radii.item(k)):
                globes[faced.item(k)], small[k] = found, False
        if small.any():
            wanted = [faces[k] for k in np.flatnonzero(small).tolist()]
            data[faced[small], CELL] = self.maps.cells(picture.canvas, wanted, radii[small])
        return globes

    def _draw_small(self, picture: Picture, spheres: Spheres, data: Floats) -> None:
        if not len(data):
            return
        canvas, data = picture.canvas, limit_radii(picture, data)
        glowing = data[_reach_screen(picture, data, data[:, DISC][:, 3])]
        canvas.draw(canvas.shader("body glows", True, **ATTRIBUTES), glowing, **spheres.uniforms)
        name, data = "body", data[_reach_screen(picture, data, 1)]
        if self.maps.atlas and data[:, CELL].any():
            maps.use(self.maps.atlas)
            name = "body mapped"
        canvas.draw(canvas.shader(name, True, **ATTRIBUTES), data, **spheres.uniforms)


def _reach_screen(picture: Picture, data: Floats, margin: Floats | float) -> np.ndarray:
    """A mask of the discs that come within a margin of the screen.

    The square around a huge body may cover the screen though the body is out of sight.
    """
    return picture.within(data[:, :2], data[:, 2] + margin)


def _box(picture: Picture, data: Floats, halved: bool, upper: bool) -> Floats:
    """The part of the screen that a body covers: left, bottom, right and top."""
    x, y, radius, glow = data[DISC].tolist()
    reach = radius + max(glow, 1)
    top = y + 1 if halved and not upper else y + reach
    return np.clip([x - reach, y - reach, x + reach, top], 0, np.tile(picture.canvas.size, 2))


def limit_radii(picture: Picture, data: Floats) -> Floats:
    """Swap each circle that is too large for float32 for one whose edge is in the same place.

    Each row starts with the centre and the radius.
    """
    huge = data[:, 2] > MAX_RADIUS
    if huge.any():
        data, middle = data.copy(), complex(*picture.camera.size) / 2
        away, radii = as_complex(data[huge, :2]) - middle, data[huge, 2]
        gap = abs(away) - radii
        deep = -2 * abs(middle)  # the edge is out of sight: keep only the shading
        gap = np.where(gap > deep, gap, np.minimum(deep, gap * MAX_RADIUS / radii))
        data[huge, :2] = as_pairs(middle + np.exp(1j * np.angle(away)) * (MAX_RADIUS + gap))
        data[huge, 2] = MAX_RADIUS
    return data
