"""Finding room for a ball at points with two axes or three.

With two, `placing` does it, and knows about shapes and ground. In space there are only balls.
"""

import math

import numpy as np

from ....components import Rules, Sensor
from ....components.axes import lengths, with_axes
from ....components.camera import as_complex, as_pairs
from ....systems.core.world import World
from ....systems.physics.compiler import Floats
from . import placing

_AROUND = with_axes(as_pairs(np.exp(1j * np.linspace(0, math.tau, 48, endpoint=False))), 3)


def inside(rules: Rules, places: Floats, radius: float) -> Floats:
    """The nearest places where a ball is within the walls."""
    if places.shape[-1] == 2:
        return as_pairs(placing.inside(rules, as_complex(places), radius))
    reach = np.divide(rules.box(3), 2) - radius if rules.borders else math.inf
    return np.clip(places, -reach, reach)


def vacant(world: World, places: Floats, radius: float) -> np.ndarray:
    """Which places have room for a ball, if the earlier ones get theirs first."""
    if places.shape[-1] == 2:
        return placing.vacant(world, as_complex(places), radius)
    free = _clear(world, places, radius)
    if radius:
        free &= ~np.tril(lengths(places[:, None] - places) < 2 * radius, -1).any(1)
    return free


def nearest_room(world: World, place: Floats, radius: float) -> Floats | None:
    """The place itself if a ball fits there, or else the nearest one where it does, if any."""
    if len(place) == 2:
        found = placing.nearest_room(world, complex(*place), radius)
        return None if found is None else as_pairs(found)
    wanted, bodies = inside(world.rules, place, radius), world.bodies
    if _clear(world, wanted[None], radius)[0]:
        return wanted
    near = np.argsort(lengths(bodies.position - wanted) - bodies.radius)[: placing.NEIGHBOURS]
    arms = placing.CLEARANCE * (bodies.radius[near] + radius)
    tried = bodies.position[near, None] + arms[:, None, None] * _AROUND
    tried = inside(world.rules, tried.reshape(-1, 3), radius)
    tried = tried[_clear(world, tried, radius)]
    return tried[lengths(tried - wanted).argmin()] if len(tried) else None


def _clear(world: World, places: Floats, radius: float) -> np.ndarray:
    if not len(places):
        return np.zeros(0, bool)
    centers, radii = with_axes(world.bodies.position, 3), world.bodies.radius
    # Only what is within reach of the places is compared with each, as there may be a crowd.
    reach = lengths(places - places[0]).max() + radius
    solid = (radii > 0) & ~world.bodies.has(Sensor)
    near = solid & (lengths(centers - places[0]) < reach + radii)
    apart = lengths(places[:, None] - centers[near]) >= radius + radii[near]
    return apart.all(1) & (inside(world.rules, places, radius) == places).all(1)
