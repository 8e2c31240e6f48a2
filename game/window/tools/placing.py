"""Finding room for a ball: inside the walls, and outside all that is solid. Points are x + iy."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ....components import Rules
from ....systems.core.world import World
from .solids import Solids

CLEARANCE = 1.02  # of the distance at which two things touch; a ball is moved out to this
NEIGHBOURS = 12  # the nearest balls and edges, around which room is looked for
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
    free = _clear(world, places, radius)
    if radius:
        free &= ~np.tril(abs(places[:, None] - places) < 2 * radius, -1).any(1)
    return free


def nearest_room(
    world: World, place: complex, radius: float, moving: int | None = None
) -> complex | None:
    """The place itself if a ball fits there, or else the nearest one where it does, if any.

    `moving` is the row of the ball, if it is in the world already.
    """
    wanted, without = (
        inside(world.rules, np.array([place]), radius),
        [] if moving is None else [moving],
    )
    if _clear(world, wanted, radius, without)[0]:
        return wanted.item()
    solids = Solids(world, wanted.item(), math.inf, without)
    centers = solids.nearest(wanted.item())
    near = np.argsort(abs(wanted - centers) - solids.radii)[:NEIGHBOURS]
    outward = np.exp(1j * np.angle(wanted - centers[near]))
    arms = CLEARANCE * (solids.radii[near] + radius) * outward
    tried = (centers[near, None] + arms[:, None] * _AROUND).ravel()
    tried = inside(world.rules, tried, radius)
    tried = tried[_clear(world, tried, radius, without)]
    return tried[abs(tried - wanted).argmin()].item() if len(tried) else None


def _clear(world: World, places: np.ndarray, radius: float, without: ArrayLike = ()) -> np.ndarray:
    if not len(places):
        return np.zeros(0, bool)
    # Only what is within reach of the places is compared with each, as there may be a crowd.
    solids = Solids(world, places[0], abs(places - places[0]).max() + radius, without)
    return solids.fit_balls(places, radius) & (inside(world.rules, places, radius) == places)
