"""Finding room for a ball: inside the walls, and outside every other ball. Points are x + iy."""

import math

import numpy as np

from ....components import Rules
from ....components.camera import as_complex
from ....systems.core.world import World

CLEARANCE = 1.02  # of the distance at which two balls touch; a ball is moved out to this
NEIGHBOURS = 12  # the nearest balls, around which room is looked for
_AROUND = np.exp(1j * np.linspace(0, math.tau, 48, endpoint=False))


def inside(rules: Rules, places: np.ndarray, radius: float) -> np.ndarray:
    """The nearest places where a ball is above the floor and within the walls."""
    width, height = rules.borders or (math.inf, math.inf)
    low, high = -height / 2, height / 2
    if rules.environment.has_ground:
        low, high = 0 if rules.floor else -math.inf, height
    x = np.clip(np.real(places), radius - width / 2, width / 2 - radius)
    return x + 1j * np.clip(np.imag(places), low + radius, high - radius)


def vacant(world: World, places: np.ndarray, radius: float) -> np.ndarray:
    """Which places have room for a ball, if the earlier ones get theirs first."""
    free = _clear(world.rules, places, radius, *_balls(world))
    if radius:
        free &= ~np.tril(abs(places[:, None] - places) < 2 * radius, -1).any(1)
    return free


def nearest_room(
    world: World, place: complex, radius: float, moving: int | None = None
) -> complex | None:
    """The place itself if a ball fits there, or else the nearest one where it does, if any.

    `moving` is the row of the ball, if it is in the world already.
    """
    wanted, (centers, radii) = inside(world.rules, np.array([place]), radius), _balls(world, moving)
    gaps = abs(wanted - centers) - radii
    if not (gaps < radius).any():
        return wanted.item()
    near = np.argsort(gaps)[:NEIGHBOURS]
    outward = np.exp(1j * np.angle(wanted - centers[near]))
    arms = CLEARANCE * (radii[near] + radius) * outward
    tried = (centers[near, None] + arms[:, None] * _AROUND).ravel()
    tried = inside(world.rules, tried, radius)
    tried = tried[_clear(world.rules, tried, radius, centers, radii)]
    return tried[abs(tried - wanted).argmin()].item() if len(tried) else None


def _balls(world: World, without: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The centres and radii of the bodies that take up room."""
    solid = world.bodies.radius > 0
    if without is not None:
        solid[without] = False
    return as_complex(world.bodies.position)[solid], world.bodies.radius[solid]


def _clear(
    rules: Rules, places: np.ndarray, radius: float, centers: np.ndarray, radii: np.ndarray
) -> np.ndarray:
    if not len(places):
        return np.zeros(0, bool)
    # Only the balls within reach of the places are compared with each, as there may be a crowd.
    near = abs(centers - places[0]) < abs(places - places[0]).max() + radii + radius
    apart = abs(places[:, None] - centers[near]) >= radius + radii[near]
    return apart.all(1) & (inside(rules, places, radius) == places)
