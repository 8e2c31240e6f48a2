"""Bodies as shaded, glowing spheres, all from one buffer."""

import math

import numpy as np

from ....components import BlackHole, Spin, Star
from ....components.camera import as_complex, as_pairs
from ...physics.compiler import Floats, Ints
from ..canvas import table
from ..layer import Layer, Picture

PLANET, STAR, BALL, HOLE = range(4)  # as in body.glsl
MAX_RADIUS = 4e5  # window units: float32 places the edge of a larger circle no better than 0.05
SPLIT_RADIUS = (
    14.0  # window units: in 3D, dust and trails pass in front of a sphere from this radius
)
MAX_LIGHTS = 6  # the heaviest stars, which light the rest
_DEFAULT_LIGHT = complex(-0.6, 0.8)  # where light comes from without a star
_TOWARD_EYE = 0.62  # how far light is turned towards the eye, so that no body is wholly dark


class BodyLayer(Layer):
    name = "bodies"

    def draw(self, picture: Picture) -> None:
        balls = ~picture.claimed
        if len(picture.shapes.serials):  # then `picture.rows` holds every row
            balls[picture.shapes.rows(picture.world.bodies)] = False
        _draw_spheres(picture, np.flatnonzero(balls), upper=True)

    def draw_some(self, picture: Picture, chosen: Ints) -> None:
        """Draw the bodies at these indices of `picture.rows`, for a layer that claimed them."""
        if _is_halved(picture) and len(large := chosen[picture.radii[chosen] >= SPLIT_RADIUS]):
            _draw_spheres(picture, large, upper=False)
        _draw_spheres(picture, chosen, upper=True)


class UndersideLayer(Layer):
    """In 3D, what lies in the plane hides a sphere's lower half and is hidden by its upper half.
    So the lower halves go first, and no depth buffer is needed."""

    name = "undersides"

    def draw(self, picture: Picture) -> None:
        if (
            _is_halved(picture)
            and (large := ~picture.claimed & (picture.radii >= SPLIT_RADIUS)).any()
        ):
            _draw_spheres(picture, np.flatnonzero(large), upper=False)


def _is_halved(picture: Picture) -> bool:
    """Whether everything lies in one plane, which is seen from the side and from above."""
    view = picture.camera.perspective
    return view is not None and view.elevation > 0 and picture.world.bodies.axes == 2


def _draw_spheres(picture: Picture, chosen: Ints, upper: bool) -> None:
    """Draw the bodies at these indices of `picture.rows`: whole, or only their lower halves."""
    bodies, solid = picture.world.bodies, picture.world.rules.environment.solid_bodies
    rows, places, radii = picture.rows[chosen], picture.places[chosen], picture.radii[chosen]
    kinds = np.where(bodies.has(Star)[rows], STAR, BALL if solid else PLANET)
    kinds[bodies.has(BlackHole)[rows]] = HOLE
    halos = np.ones(len(rows)) if solid else np.minimum(5 + 0.9 * radii, 34)
    halos = np.where(kinds == STAR, np.minimum(40 + 3.6 * radii, 170), halos)
    halos = np.where(kinds == HOLE, np.minimum(16 + 2 * radii, 170), halos)
    seen = np.flatnonzero(picture.within(places, radii + halos))
    # Small bodies are drawn last. Of two equal dots the heavier is, so a planet covers its moon.
    ranks = [bodies.mass[rows[seen]], -radii[seen]]
    view = picture.camera.perspective
    if bodies.axes == 3:  # distant bodies are drawn first, but on one dot the heavier still wins
        ranks.append(np.round(picture.depths[chosen[seen]] * -picture.camera.scale / 4))
    elif view:
        near = picture.camera.scale_at(bodies.position[rows[seen]]) / picture.camera.scale
        ranks.append(np.round(near, 3))
    seen = seen[np.lexsort(ranks)]
    rows, halved = rows[seen], (upper and _is_halved(picture)) & (radii[seen] >= SPLIT_RADIUS)
    places, radii = _limit_radii(picture, places[seen], radii[seen])
    data = table(
        (places, 2),
        (radii, 1),
        (halos[seen] if upper else 1.0, 1),
        (picture.colors(rows), 3),
        (kinds[seen], 1),
        (_light_directions(picture, rows), 3),
        (halved, 1),
        (bodies.column(Spin)[rows, 0] % (2 * np.pi) if solid else bodies.serial[rows] % 97, 1),
    )
    canvas = picture.canvas
    canvas.blend("over")
    shader = canvas.shader("body", True, disc=4, look=4, lighting=4, angle=1)
    pole = (math.cos(view.elevation), math.sin(view.elevation)) if view else (0.0, 0.0)
    glow = picture.theme.photon_sphere[:3]
    canvas.draw(shader, data, luminous=float(picture.luminous), pole=pole, hole_glow=glow)


def _light_directions(picture: Picture, rows: Ints) -> Floats:
    """Where each body's light comes from: to the right, up the screen, and towards the eye."""
    bodies, camera = picture.world.bodies, picture.camera
    stars = picture.rows[bodies.has(Star)[picture.rows]]
    if not len(stars):
        return np.array([_DEFAULT_LIGHT.real, _DEFAULT_LIGHT.imag, _TOWARD_EYE])
    stars = stars[np.argsort(-bodies.mass[stars], kind="stable")[:MAX_LIGHTS]]
    gaps = camera.to_plane(bodies.position[stars])[:, None] - camera.to_plane(bodies.position[rows])
    brightness = (bodies.mass[stars, None] + 1e-30) / (abs(gaps) + 1e-9) ** 3
    light = np.exp(1j * np.angle((brightness * gaps).sum(0)))
    tilt = camera.perspective.elevation if camera.perspective else math.pi / 2
    toward = _TOWARD_EYE - light.imag * math.cos(tilt)
    return np.column_stack([light.real, light.imag * math.sin(tilt), toward])


def _limit_radii(picture: Picture, places: Floats, radii: Floats) -> tuple[Floats, Floats]:
    """Swap each circle that is too large for float32 for one whose edge is in the same place."""
    huge = radii > MAX_RADIUS
    if huge.any():
        middle = complex(*picture.camera.size) / 2
        away = as_complex(places[huge]) - middle
        gap = abs(away) - radii[huge]
        deep = -2 * abs(middle)  # the edge is out of sight: keep only the shading
        gap = np.where(gap > deep, gap, np.minimum(deep, gap * MAX_RADIUS / radii[huge]))
        places[huge] = as_pairs(middle + np.exp(1j * np.angle(away)) * (MAX_RADIUS + gap))
    return places, np.minimum(radii, MAX_RADIUS)
