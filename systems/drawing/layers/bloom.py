"""The light that spills around bright things: stars, and bodies that an impact has left hot.

A camera's lens spreads each bright point into the same shape. So that shape is drawn around each
source, which costs software GL far less than blurring the whole picture.
"""

import numpy as np

from ....components import Star
from ..canvas import Canvas, table
from ..fire import affordable, fire
from ..impacts import find_serials
from ..layer import Layer, Picture

MAX_STARS = 12  # with more on the screen, only the largest bloom
MAX_SPREAD = 230.0  # window units beyond the edge of a body
FADES = 160.0, 320.0  # radii in window units. A body that fills the view is not glaring
STARS_FROM = 0.5  # the least quality at which stars bloom


class BloomLayer(Layer):
    """It lies behind the bodies, so an eclipse hides a star's bloom and a black hole bends it."""

    name = "bloom"

    def warm_up(self, canvas: Canvas) -> None:
        canvas.glow((0, 0), 1, (0, 0, 0, 0))
        canvas.flush()

    def draw(self, picture: Picture) -> None:
        if picture.luminous and picture.quality >= STARS_FROM:
            _draw_stars(picture)
        if picture.heat:
            _draw_hot_bodies(picture)


def _draw_stars(picture: Picture) -> None:
    stars = np.flatnonzero(picture.world.bodies.has(Star)[picture.rows])
    if not len(stars):
        return
    stars = stars[picture.within(picture.places[stars], picture.radii[stars] + MAX_SPREAD)]
    crowding = min(3 / max(len(stars), 1), 1) ** 0.5
    stars = stars[picture.radii[stars] < FADES[1]]
    stars = stars[np.argsort(-picture.radii[stars], kind="stable")[:MAX_STARS]]
    radii = picture.radii[stars]
    reaches = radii + np.minimum(30 + 6 * radii, MAX_SPREAD) * crowding
    shown = affordable(picture, reaches)
    stars, radii, reaches = stars[shown], radii[shown], reaches[shown]
    places, tints = picture.places[stars], picture.colors(picture.rows[stars])
    strengths = crowding * np.interp(radii, FADES, (1, 0))
    colors = table((tints, 3), (0.3 * strengths, 1))
    picture.glow(places, reaches, colors, ring=(radii / reaches, np.inf), sharpness=3)
    # The fine rays of a small, bright source.
    colors[:, 3] = 0.9 * strengths * np.interp(radii, (20, 60), (1, 0))
    for ray in ((1.1, 0), (0, 0.75)):
        picture.glow(places, 1.5 + 0.2 * radii, colors, along=reaches[:, None] * ray, sharpness=2)


def _draw_hot_bodies(picture: Picture) -> None:
    """This also lights up the fragments that are too small to be drawn with a surface."""
    bodies, count = picture.world.bodies, len(picture.heat)
    rows, found = find_serials(bodies.serial, np.fromiter(picture.heat, np.int64, count))
    rows, heats = rows[found], np.fromiter(picture.heat.values(), float, count)[found]
    places = picture.camera.to_screen(bodies.position[rows])
    radii = np.maximum(bodies.radius[rows] * picture.camera.scale_at(bodies.position[rows]), 1)
    reaches = radii + np.minimum(3 + 1.3 * radii, MAX_SPREAD / 2) * (0.4 + 0.6 * heats)
    shown = picture.within(places, reaches) & (radii < FADES[1])
    shown &= affordable(picture, reaches * shown)
    heats, radii, reaches = heats[shown], radii[shown], reaches[shown]
    strengths = 1.5 * heats**1.5 * np.interp(radii, FADES, (1, 0))
    colors = fire(picture, 0.3 * heats**2, strengths * (1 if picture.luminous else 0.5))
    picture.glow(places[shown], reaches, colors, ring=(0.9 * radii / reaches, np.inf), sharpness=3)
