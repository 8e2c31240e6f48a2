"""The values that a new launcher, ship or goal starts with. They suit the view and the warp."""

import math
from typing import Any

import numpy as np

from ....components.axes import lengths, with_axes
from ....levels import format_quantity, parse_quantity
from ....levels.files.writer import Unquoted
from ....levels.units import Dimension
from ....systems.physics.compiler import Floats
from ..model.scene import Scene

PLAYING_TIME = 60.0  # real seconds that the time limit gives, at the level's warp
LAUNCHES = 5
ZONE_RADIUS, KIT_ZONE_SIDE = 40.0, 240.0  # window units
_CROSSING_TIME = 8.0  # real seconds in which a typical speed crosses the window
_BALL_RADIUS, _PROBE_RADIUS = 8.0, 3.0  # window units
_BALL_MASS = 1.0  # kg
_SIZES: dict[str, Dimension] = {"mass": "mass", "radius": "length"}


def written(scene: Scene, value: float, dimension: Dimension, digits: int = 3) -> Unquoted:
    """A number as a person would type it: rounded, and with a unit if the level has them."""
    return Unquoted(format_quantity(value, dimension, scene.sim.level.si, digits))


def rounded(scene: Scene, value: float, dimension: Dimension) -> float:
    return parse_quantity(written(scene, value, dimension, 2), dimension)


def typical(scene: Scene, dimension: Dimension) -> float:
    """A value that is neither large nor small in this view."""
    length, time = ZONE_RADIUS / scene.camera.scale, _CROSSING_TIME * scene.pace.warp
    speed = _view_width(scene) / time
    mass = scene.sim.bodies.mass
    sizes = {"length": length, "time": time, "speed": speed, "acceleration": speed / time}
    return (sizes | {"mass": float(np.median(mass[mass > 0])) if mass.any() else 1}).get(
        dimension, 1.0
    )


def time_limit(scene: Scene) -> Unquoted:
    start = scene.sim.level.time
    digits = 2 + max(math.ceil(math.log10(start / scene.pace.warp / PLAYING_TIME or 1)), 0)
    return written(scene, start + PLAYING_TIME * scene.pace.warp, "time", digits)


def launcher(scene: Scene, place: Floats, zone: dict[str, Any]) -> dict[str, Any]:
    """It can throw across the view, or in Space escape from where it stands."""
    rules = scene.sim.world.rules
    is_solid = rules.environment.solid_bodies
    depth = rules.gravity * _view_width(scene) / 2 if is_solid else _potential_at(scene, place)
    speed = max(math.sqrt(2 * depth), typical(scene, "speed"))
    keys = {"zone": zone, "speed": written(scene, 1.1 * speed, "speed", 2)}
    return keys | {name: written(scene, x, _SIZES[name], 2) for name, x in size(scene).items() if x}


def size(scene: Scene) -> dict[str, float]:
    """The mass and the radius of a launched body or a new ship."""
    is_solid = scene.sim.world.rules.environment.solid_bodies
    radius = (_BALL_RADIUS if is_solid else _PROBE_RADIUS) / scene.camera.scale
    return {"mass": _BALL_MASS * is_solid, "radius": rounded(scene, radius, "length")}


def thrust(scene: Scene, place: Floats) -> float:
    """Twice a ship's weight; in Space, enough to change its orbit in a few seconds."""
    rules = scene.sim.world.rules
    if rules.environment.has_ground:
        wanted = 2 * rules.gravity
    else:
        wanted = math.sqrt(_potential_at(scene, place)) / typical(scene, "time")
    return rounded(scene, max(wanted, typical(scene, "acceleration")), "acceleration")


def _view_width(scene: Scene) -> float:
    return scene.camera.size[0] / scene.camera.scale


def _potential_at(scene: Scene, place: Floats) -> float:
    """The depth of the potential. A body at that very place does not count."""
    bodies = scene.sim.bodies
    gaps = lengths(bodies.position - with_axes(place, bodies.axes))
    return float(scene.sim.world.rules.G * (bodies.mass[gaps > 0] / gaps[gaps > 0]).sum())
