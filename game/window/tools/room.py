"""Finding room for a ball: inside the walls, and outside all that is solid.

Places have two axes or three. With three there are only balls to keep clear of.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ....components import Bodies, Obstacle, Rules, Sensor
from ....components.axes import as_complex, as_pairs, lengths, with_axes
from ....components.camera import Point
from ....components.placed import shape_of
from ....systems.core.world import World
from ....systems.physics.compiler import Floats
from ..editing.outlines import Outlines, ball_lines, scenery_lines, shape_lines

NO_ROOM = "There is no room for it there."
CLEARANCE = 1.02  # of the distance at which two things touch; a ball is moved out to this
NEIGHBOURS = 12  # the nearest balls and edges, around which room is looked for
_AROUND = np.exp(1j * np.linspace(0, math.tau, 48, endpoint=False))


def walls(rules: Rules, axes: int = 2) -> tuple[Floats, Floats]:
    """The least and the greatest coordinates that the floor and the walls allow."""
    high = np.divide(rules.box(axes), 2) if rules.borders else np.full(axes, math.inf)
    low = -high
    if rules.environment.has_ground and (rules.floor or rules.borders):
        low[1], high[1] = 0, 2 * high[1]
    return low, high


def inside(rules: Rules, places: Floats, radius: float) -> Floats:
    """The nearest places where a ball is above the floor and within the walls."""
    low, high = walls(rules, places.shape[-1])
    return np.clip(places, low + radius, high - radius)


def way_inside(rules: Rules, low: complex, high: complex) -> complex:
    """The least shift that brings a box above the floor and within the walls, as x + iy."""
    least, most = walls(rules)
    return complex(*np.maximum(least - as_pairs(low), np.minimum(most - as_pairs(high), 0)))


def vacant(world: World, places: Floats, radius: float) -> np.ndarray:
    """Which places have room for a ball, if the earlier ones get theirs first."""
    free = _is_clear(world, places, radius)
    if radius:
        free &= ~np.tril(lengths(places[:, None] - places) < 2 * radius, -1).any(1)
    return free


def nearest_room(
    world: World, place: Floats, radius: float, without: ArrayLike = ()
) -> Floats | None:
    """The place itself if a ball fits there, or else the nearest one where it does, if any.

    `without` are the rows of bodies that take no room, such as that of a ball that is moved.
    """
    wanted = inside(world.rules, place, radius)
    if _is_clear(world, wanted[None], radius, without)[0]:
        return wanted
    if len(place) == 2:
        solids = solids_near(world, wanted, math.inf, without)
        centers, radii = as_pairs(solids.nearest(complex(*wanted))), solids.lines["radius"]
    else:
        centers, radii = _spheres(world, wanted, math.inf, without)
    near = np.argsort(lengths(wanted - centers) - radii)[:NEIGHBOURS]
    outward = np.exp(1j * np.angle(as_complex((wanted - centers[near])[:, :2])))
    arms = (CLEARANCE * (radii[near] + radius) * outward)[:, None] * _AROUND
    tried = centers[near, None] + with_axes(as_pairs(arms), len(place))
    tried = inside(world.rules, tried.reshape(-1, len(place)), radius)
    tried = tried[_is_clear(world, tried, radius, without)]
    return tried[lengths(tried - wanted).argmin()] if len(tried) else None


def solids_near(world: World, place: Floats, reach: float, without: ArrayLike = ()) -> Outlines:
    """What takes up room in the plane: the scenery, and the bodies within `reach` of a place."""
    bodies, rules, shapes = world.bodies, world.rules, {}
    near = _bodies_near(bodies, place, reach, without)
    if rules.environment.solid_bodies and bodies.extras:
        shapes = {row: x for row in np.flatnonzero(near).tolist() if (x := shape_of(bodies, row))}
        near[list(shapes)] = False
    scenery = _scenery(rules.obstacles, rules.ground)
    return Outlines.joining(ball_lines(bodies, near), shape_lines(bodies, shapes), scenery)


@lru_cache(1)
def _scenery(obstacles: tuple[Obstacle, ...], ground: tuple[tuple[Point, ...], ...]) -> np.ndarray:
    return scenery_lines(enumerate(obstacles), dict(enumerate(ground)))


def _bodies_near(bodies: Bodies, place: Floats, reach: float, without: ArrayLike) -> np.ndarray:
    """Which bodies take up room within `reach` of a place."""
    distances = lengths(with_axes(bodies.position, len(place)) - place)
    near = (bodies.radius > 0) & ~bodies.has(Sensor) & (distances < reach + bodies.radius)
    near[np.asarray(without, np.intp)] = False
    return near


def _is_clear(world: World, places: Floats, radius: float, without: ArrayLike = ()) -> np.ndarray:
    if not len(places):
        return np.zeros(0, bool)
    # Only what is within reach of the places is compared with each, as there may be a crowd.
    reach = lengths(places - places[0]).max() + radius
    if places.shape[-1] == 2:
        solids = solids_near(world, places[0], reach, without)
        free = solids.fit_balls(as_complex(places), radius)
    else:
        centers, radii = _spheres(world, places[0], reach, without)
        free = (lengths(places[:, None] - centers) >= radius + radii).all(1)
    return free & (inside(world.rules, places, radius) == places).all(1)


def _spheres(
    world: World, place: Floats, reach: float, without: ArrayLike
) -> tuple[Floats, Floats]:
    """The centres and the radii of the bodies within `reach` of a place with three axes."""
    near = _bodies_near(world.bodies, place, reach, without)
    return with_axes(world.bodies.position[near], 3), world.bodies.radius[near]
