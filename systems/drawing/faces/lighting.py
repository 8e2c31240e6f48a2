"""Where each body's light comes from, and which bodies cast their shadows on it."""

import numpy as np

from ....components import BlackHole, Bodies, Camera, Star
from ....components.axes import with_axes
from ...physics.compiler import Floats, Ints
from ..layer import Picture

MAX_LIGHTS = 6  # the heaviest stars, which light the rest
MAX_CASTERS = 4  # as in globe.glsl
LAMP = -0.55, 0.46, 0.697
"""Where light comes from without a star: to the right, up the screen, and towards the eye."""
_TOWARD_EYE = 0.3  # from above, a flat world would show only half moons; this fills them out
_LEAST_SHADE = 0.05  # a body that hides less of the star's disc casts no shadow worth drawing


def views_of(camera: Camera, positions: Floats) -> Floats:
    """For each place, three unit vectors: right, up, and from there to the eye. Shape (n, 3, 3).

    Without a perspective they are the same everywhere, and the shape is (1, 3, 3).
    """
    basis = camera.basis
    if camera.perspective is None:
        return basis[None]
    # The least turn that takes the camera's own direction to the eye into that of each place.
    x, y, z = _unit((0, 0, camera.eye_distance) - camera.to_view(positions)).T
    k = 1 / np.maximum(1 + z, 1e-9)
    turns = [[1 - k * x * x, -k * x * y, -x], [-k * x * y, 1 - k * y * y, -y], [x, y, z]]
    return np.array(turns).transpose(2, 0, 1) @ basis


def stars_of(picture: Picture) -> Ints:
    """The rows of the stars that give light."""
    bodies = picture.world.bodies
    stars = picture.rows[bodies.has(Star)[picture.rows]]
    return stars[np.argsort(-bodies.mass[stars], kind="stable")[:MAX_LIGHTS]]


def light_directions(
    picture: Picture, rows: Ints, views: Floats, lamp: tuple[float, ...] = LAMP
) -> Floats:
    """Unit vectors towards the light, along the vectors of each body's view."""
    bodies = picture.world.bodies
    if not len(stars := stars_of(picture)):
        return np.tile(lamp, (len(rows), 1))
    directions, brightness = _starlight(bodies, stars, rows)
    light = (views @ _unit((brightness[..., None] * directions).sum(0))[..., None])[..., 0]
    if picture.camera.perspective is None and bodies.axes == 2:
        light[:, 2] = _TOWARD_EYE
    return _unit(light)


def shadows_on(picture: Picture, row: int) -> tuple[Floats, Floats]:
    """The star that lights a body most, and the bodies that hide some of it from that body.

    Each is (x, y, z, radius), from the body's centre and in its radii. The star has shape (4,).
    """
    bodies, stars = picture.world.bodies, stars_of(picture)
    if not (len(stars := stars[stars != row]) and bodies.radius[row]):
        return np.empty(0), np.empty((0, 4))
    star = stars[_starlight(bodies, stars, np.array([row]))[1].argmax()]
    others = picture.rows[~(bodies.has(Star) | bodies.has(BlackHole))[picture.rows]]
    rows = np.append(star, others[others != row])
    gaps = with_axes(bodies.position[rows] - bodies.position[row], 3)
    spheres = np.column_stack([gaps, bodies.radius[rows]]) / bodies.radius[row]
    sun, casters = spheres[0], spheres[1:]
    distance = max(float(np.linalg.norm(sun[:3])), 1e-9)
    along = casters[:, :3] @ sun[:3] / distance
    aside = np.linalg.norm(casters[:, :3] - along[:, None] * sun[:3] / distance, axis=1)
    blur = sun[3] * along / distance  # the radius of the star's disc, at the caster's distance
    shading = (along > 0) & (along < distance) & (aside < 1 + casters[:, 3] + blur)
    casters = casters[shading & (casters[:, 3] ** 2 > _LEAST_SHADE * blur**2)]
    return sun, casters[np.argsort(-casters[:, 3], kind="stable")[:MAX_CASTERS]]


def _starlight(bodies: Bodies, stars: Ints, rows: Ints) -> tuple[Floats, Floats]:
    """The direction of each star from each body, and its brightness there."""
    gaps = with_axes(bodies.position[stars, None] - bodies.position[rows], 3)
    squares = (gaps**2).sum(-1)
    brightness = (bodies.mass[stars, None] + 1e-30) / np.where(squares > 0, squares, np.inf)
    return _unit(gaps), brightness / (brightness.max(0) + 1e-300)


def _unit(vectors: Floats) -> Floats:
    return vectors / np.sqrt((vectors**2).sum(-1, keepdims=True) + 1e-300)
