"""Bodies as shaded, glowing discs, all from one buffer."""

import numpy as np

from ....components import Spin, Star
from ....components.camera import as_complex, as_pairs
from ...kernels.compiler import Floats
from ..canvas import table
from ..layer import Layer, Picture

PLANET, STAR, BALL = range(3)  # as in body.glsl
LARGEST = 4e5  # window units: float32 places the edge of a larger circle no better than 0.05
_LAMP = complex(-0.6, 0.8)  # where light comes from without a star


class BodyLayer(Layer):
    name = "bodies"

    def draw(self, picture: Picture) -> None:
        bodies, earth = picture.world.bodies, picture.world.rules.mode == "earth"
        shines = bodies.has(Star)[picture.rows]
        halos = np.minimum(
            np.where(shines, 40 + 3.6 * picture.radii, 5 + 0.9 * picture.radii),
            np.where(shines, 170, 34),
        )
        if earth:
            halos = np.where(shines, halos, 1.0)
        seen = np.flatnonzero(picture.within(picture.places, picture.radii + halos))
        seen = seen[np.argsort(-picture.radii[seen], kind="stable")]  # the small stay in sight
        rows = picture.rows[seen]
        places, radii = _tamed(picture, picture.places[seen], picture.radii[seen])
        data = table(
            (places, 2),
            (radii, 1),
            (halos[seen], 1),
            (bodies.color[rows], 3),
            (np.where(shines[seen], STAR, BALL if earth else PLANET), 1),
            (as_pairs(_light(picture, shines, seen)), 2),
            (bodies.column(Spin)[rows, 0] % (2 * np.pi) if earth else bodies.serial[rows] % 97, 1),
        )
        canvas = picture.canvas
        canvas.blend("over")
        shader = canvas.shader("body", True, disc=4, look=4, pose=3)
        canvas.draw(shader, data, luminous=float(picture.luminous))


def _light(picture: Picture, shines: np.ndarray, seen: np.ndarray) -> np.ndarray | complex:
    """The direction on the screen from each body to the heaviest star."""
    if not shines.any():
        return _LAMP
    star = np.argmax(np.where(shines, picture.world.bodies.mass[picture.rows], -1))
    places = as_complex(picture.places)
    return np.exp(1j * np.angle(places[star] - places[seen]))


def _tamed(picture: Picture, places: Floats, radii: Floats) -> tuple[Floats, Floats]:
    """Swap each circle that is too large for float32 for one whose edge is in the same place."""
    huge = radii > LARGEST
    if huge.any():
        middle = complex(*picture.camera.size) / 2
        away = as_complex(places[huge]) - middle
        gap = abs(away) - radii[huge]
        deep = -2 * abs(middle)  # the edge is out of sight: keep only the shading
        gap = np.where(gap > deep, gap, np.minimum(deep, gap * LARGEST / radii[huge]))
        places[huge] = as_pairs(middle + np.exp(1j * np.angle(away)) * (LARGEST + gap))
    return places, np.minimum(radii, LARGEST)
