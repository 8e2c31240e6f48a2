"""A black hole bends the light of what lies behind it.

The picture so far is redrawn by the thin-lens equation, β = θ − θE²/θ. For a source at a distance D
behind a hole whose horizon is r_s, the Einstein ring has the radius θE = √(2 r_s D). The sky gets
one such distance, and the world another. The bending is faded out a few rings away, so that only
a small part of the screen is redrawn, and bodies elsewhere are where the mouse finds them.
"""

import math

import numpy as np

from ....components import BlackHole
from ...physics.compiler import Ints
from ..canvas import Canvas
from ..layer import Layer, Picture
from .bodies import BodyLayer

MAX_LENSES = 4  # the largest on the screen
HORIZONS = 2.5, 2000.0  # window units: only a horizon within these bends light
SKY_DISTANCE = 80.0  # window units behind a hole
SKY_FROM = 0.25  # the least quality at which the sky gets a distance of its own
# In horizons behind a hole. A circle around the hole then looks about GM/c² larger, as it should.
WORLD_DISTANCE = 2.0
# In radii of the Einstein ring: the bending fades out from the first to one of the others.
FADING_FROM, WORLD_REACH, SKY_REACH = 1.3, 3.2, 2.3


def lenses(picture: Picture) -> Ints:
    """The holes that bend light, as indices of `picture.rows`, from the back to the front."""
    bodies = picture.world.bodies
    holes = np.flatnonzero(bodies.has(BlackHole)[picture.rows])
    if not len(holes):
        return holes
    rows = picture.rows[holes]
    sizes = bodies.radius[rows] * picture.camera.scale_at(bodies.position[rows])
    seen = picture.within(picture.places[holes], 60 + 6 * sizes)
    holes = holes[seen & (HORIZONS[0] <= sizes) & (sizes < HORIZONS[1])]
    holes = holes[np.argsort(-picture.radii[holes], kind="stable")[:MAX_LENSES]]
    return holes[np.argsort(-picture.depths[holes], kind="stable")]


class SkyLensLayer(Layer):
    """Bends the stars, and adds the ring of a faint source that is exactly behind the hole."""

    name = "sky lens"

    def draw(self, picture: Picture) -> None:
        for hole in lenses(picture).tolist() if picture.quality >= SKY_FROM else ():
            horizon = picture.radii.item(hole)
            einstein = math.sqrt(2 * horizon * (SKY_DISTANCE + 2 * horizon))
            _bend(
                picture,
                hole,
                einstein,
                SKY_REACH,
                gain=1.6 * picture.luminous,
                ring=picture.theme.einstein_ring,
            )


class LensLayer(Layer):
    """Bends trails, dust and bodies. It then draws the hole, and the bodies in front of it."""

    name = "lens"

    def __init__(self, bodies: BodyLayer) -> None:
        self._bodies = bodies
        self._turns: list[tuple[int, np.ndarray]] = []

    def warm_up(self, canvas: Canvas) -> None:
        canvas.bend((0, 0, 2, 2))

    def claim(self, picture: Picture) -> None:
        self._turns = []
        for hole in (holes := lenses(picture))[::-1].tolist():
            horizon = picture.world.bodies.radius[picture.rows[hole]]
            ahead = picture.depths < picture.depths[hole] - horizon
            ahead[holes], ahead[hole] = False, True
            self._turns.insert(0, (hole, ahead & ~picture.claimed))
            picture.claimed[ahead] = True

    def draw(self, picture: Picture) -> None:
        # Seen from the side, the far half of a disc is behind the hole, and the near half is not.
        tilt = 1.3 * picture.camera.basis[1, 2] * np.sign(picture.camera.basis[2, 2])
        for hole, ahead in self._turns:
            einstein = picture.radii.item(hole) * math.sqrt(2 * WORLD_DISTANCE)
            _bend(picture, hole, einstein, WORLD_REACH, tilt=tilt)
            self._bodies.draw_some(picture, np.flatnonzero(ahead))


def _bend(picture: Picture, hole: int, einstein: float, rings: float, **uniforms: object) -> None:
    (x, y), reach = picture.places[hole].tolist(), rings * einstein
    picture.canvas.bend(
        (x - reach, y - reach, x + reach, y + reach),
        center=(x, y),
        einstein=einstein,
        fading=(FADING_FROM * einstein, reach),
        luminous=float(picture.luminous),
        **{"tilt": 0.0, "gain": 0.0, "ring": (0, 0, 0, 0)} | uniforms,
    )
