"""Choosing a view and a speed for a scene."""

import cmath
import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ....components import GROUND, Bodies, Camera, Drain, Emitter, Joint, Pinned, Rod, Rope, Shape
from ....components.axes import as_complex, as_pairs, lengths
from ....components.camera import CENTER_OF_MASS, NOBODY, Point
from ....components.placed import corners_of
from ....levels import Level
from ....levels.missions import Area, Situation
from ....systems.camera import CameraSystem
from ....systems.core.world import World
from ....systems.drawing.space_lines import box_edges
from ....systems.drawing.wells import opening_perspective
from ....systems.physics.compiler import Floats
from ....systems.physics.orbits import orbit_of, primary_of

MAX_FRAMED = 40  # up to so many bodies, all are framed, with their orbits
MARGINS = 1.12, 1.36  # across and up: the toolbar lies over the bottom of the screen
ORBIT_SECONDS = 12.0  # seconds that an orbit across the view takes, where the level names no warp
_AXES = np.concatenate([np.eye(3), -np.eye(3)])
_CIRCLE = np.exp(2j * np.pi * np.arange(16) / 16)
_WANDERING = 0.002  # energy of drift over that of binding: for a pair, the ratio of its masses


def open_view(level: Level, camera_system: CameraSystem) -> None:
    """Put a camera_system's camera on the view that a level opens with."""
    given, camera, world = level.camera, camera_system.camera, camera_system.world
    wandering = not given.follow and wanders(level, world)
    centered = wandering or given.follow == "center_of_mass"
    follow = CENTER_OF_MASS if centered else serial(world.bodies, given.follow)
    toward = serial(world.bodies, given.rotate_with) or NOBODY
    camera_system.follow(follow or (NOBODY if toward == NOBODY else CENTER_OF_MASS), toward)
    camera_system.process()
    camera.center, camera.center_z, camera.extent = (0, 0), 0, (20, 0)
    camera_system.overlays.plane, in_space = given.plane, world.bodies.axes == 3
    view = given.view or ("3d" if in_space or given.eye else None)
    if view == "2d":
        camera.perspective = None
    elif view and in_space:  # where what fits depends on the eye
        look_from_side(level, world, camera)
    center, extent = fit(level, world, camera)
    if wandering:  # a planet of two stars has no two-body orbit to fit, but goes all round
        extent = extent[0], max(extent[1], extent[0] * MARGINS[1] / MARGINS[0])
    if given.width:
        if world.rules.environment.has_ground and camera.follow == NOBODY:
            center = center[0], center[1] + 0.33 * (given.width * 9 / 16 - extent[1])
        extent = given.width, given.width * 9 / 16
    camera.frame(given.center or center, extent)
    if view == "3d" and not in_space:  # where the eye depends on the zoom
        look_from_side(level, world, camera)
    camera_system.process()


def look_from_side(level: Level, world: World, camera: Camera) -> None:
    """Give a camera the perspective that a level opens with."""
    camera.perspective = replace(opening_perspective(world, camera), **level.camera.eye)
    camera.perspective.limit_elevation()


def wanders(level: Level, world: World) -> bool:
    """Whether a few bound bodies would leave a fixed view together, as a star at rest and its
    companion do. A level that gives the view's centre has asked for a fixed one.
    """
    bodies, rules, heavy = world.bodies, world.rules, world.bodies.mass > 0
    held = not rules.environment.has_orbits or rules.borders or bodies.has(Pinned).any()
    if held or level.camera.center or not 2 <= np.count_nonzero(heavy) <= MAX_FRAMED:
        return False
    mass = bodies.mass[heavy]
    places, speeds = bodies.position[heavy], bodies.velocity[heavy]
    drift, (one, other) = np.average(speeds, axis=0, weights=mass), np.triu_indices(len(mass), 1)
    with np.errstate(all="ignore"):  # two at one point
        depth = rules.G * (mass[one] * mass[other] / lengths(places[one] - places[other])).sum()
        binding = depth - (mass * lengths(speeds - drift) ** 2).sum() / 2
        return bool(0 < _WANDERING * binding < mass.sum() * lengths(drift) ** 2 / 2)


def serial(bodies: Bodies, name: str | None) -> int | None:
    row = None if name is None else bodies.named(name)
    return None if row is None else bodies.serial.item(row)


def fit(level: Level, world: World, camera: Camera) -> tuple[tuple[float, ...], Point]:
    """The centre and extent that show the scene, for `Camera.frame`."""
    if world.bodies.axes == 3 and (len(world.bodies) or world.rules.borders):
        return _fit_in_space(world, camera)
    points = _points_to_show(world)
    if not world.rules.borders:
        points = np.concatenate([points, *zone_outlines(level, world)])
    points = (points - complex(*camera.origin)) * cmath.rect(1, -camera.angle)
    if camera.follow != NOBODY:
        points = np.concatenate([points, -points])
    if not len(points):
        return camera.center, camera.extent or (camera.size[0] / camera.scale, 0)
    low = complex(points.real.min(), points.imag.min())
    span = complex(points.real.max(), points.imag.max()) - low
    middle = low + span / 2
    if not span:  # a single point
        span = complex(20, 10)
    extent = MARGINS[0] * span.real, MARGINS[1] * span.imag
    if world.rules.environment.has_ground and camera.follow == NOBODY:
        height = max(extent[1], extent[0] * camera.size[1] / camera.size[0])
        return (middle.real, low.imag + 0.33 * height), (extent[0], height)
    return (middle.real, middle.imag), extent


def _fit_in_space(world: World, camera: Camera) -> tuple[tuple[float, ...], Point]:
    """The same for three axes, as the camera's eye sees them."""
    bodies, basis = world.bodies, camera.basis
    if world.rules.borders:
        points = box_edges(np.divide(world.rules.box(3), 2)).reshape(-1, 3)
    elif len(bodies) > MAX_FRAMED:  # a few escapers must not shrink a swarm to a dot
        low, high = np.quantile(bodies.position @ basis.T, [0.02, 0.98], axis=0)
        points = ((low + high) / 2 + _AXES * (high - low) / 2) @ basis
    else:
        room = bodies.radius[:, None, None] * (_AXES @ basis) * (4 if len(bodies) == 1 else 1)
        points = np.concatenate([*(bodies.position[:, None] + room), *_orbits(world)])
    origin = np.array([*camera.origin, camera.origin_z])
    seen = (points - origin) @ basis.T
    middle = (seen.min(0) + seen.max(0)) / 2 if camera.follow == NOBODY else np.zeros(3)
    seen -= middle
    # What is nearer than the middle looks larger, and so needs a wider view.
    nearer = seen[:, 2:] * camera.size / camera.eye_distance
    width, height = (2 * abs(seen[:, :2]) * MARGINS + nearer).max(0).tolist()
    x, y, z = (middle @ basis).tolist()
    center = complex(x, y) * cmath.rect(1, -camera.angle)
    return (center.real, center.imag, z), (width, height) if max(width, height) > 0 else (20, 10)


def outlines(world: World) -> list[Floats]:
    """Points around each body, closed orbit and obstacle. A crowd is left out."""
    bodies, found = world.bodies, []
    if len(bodies) <= MAX_FRAMED:
        for row in range(len(bodies)):
            corners, rim = corners_of(bodies, row), bodies.radius[row] * _AXES[:, : bodies.axes]
            found.append(corners if len(corners) > 1 else corners + rim)
        found += _orbits(world)
    return found + [np.array([bar.start, bar.end]) for bar in world.rules.obstacles[:MAX_FRAMED]]


def zone_outlines(level: Level, world: World) -> list[np.ndarray]:
    """Points, as x + iy, around each zone of a mission that has an outer edge."""
    now, found = Situation(world.bodies, world.rules, world.time), []
    zones = [level.launcher.zone] if level.launcher else []
    zones += map(level.kit.zone_of, level.kit.stock) if level.kit else []
    for area_at in (*(zone.at for zone in zones), *(goal.area for goal in level.goals)):
        with suppress(LookupError):  # it moves with a body that is gone
            if (area := area_at(now)) and math.isfinite(area.radius):
                found.append(_rim(area))
    return found


def _rim(area: Area) -> np.ndarray:
    corners = as_complex([(1, 1), (1, -1), (-1, -1), (-1, 1)] * as_pairs(area.half))
    rim = corners if area.half else area.radius * _CIRCLE
    center, turn = (complex(each.real, each.imag) for each in (area.center, area.turn))
    return center + rim * turn


def natural_warp(world: World, width: float) -> float:
    """A warp at which a view of this width is lively."""
    bodies, rules, reach = world.bodies, world.rules, width / 6
    if not rules.environment.has_orbits or not len(bodies):
        return 1.0
    speed = math.sqrt(rules.G * bodies.mass.sum() / reach)
    speed = max(speed, float(np.median(lengths(bodies.velocity))))
    return math.tau * reach / speed / ORBIT_SECONDS if speed else 1.0


def _points_to_show(world: World) -> np.ndarray:
    """Points, as x + iy, that must be in view."""
    bodies, rules = world.bodies, world.rules
    if rules.borders:
        corner = complex(*rules.borders) / 2
        return np.array([-corner, corner]) + (
            1j * corner.imag if rules.environment.has_ground else 0
        )
    places = as_complex(bodies.position[:, :2])
    if len(bodies) > MAX_FRAMED:  # a few escapers must not shrink a swarm to a dot
        parts = [np.quantile(bodies.position, [0.02, 0.98], axis=0) @ [1, 1j]]
    else:
        room = bodies.radius * (1 + 1j) * (4 if len(bodies) == 1 else 1)
        shaped = list(bodies.objects(Shape))
        room[shaped] = 0
        parts = [places - room, places + room, *_paths(world)]
        parts += [as_complex(corners_of(bodies, row)) for row in shaped]
    parts.append(built := _built_points(world))
    for each in rules.obstacles:
        parts.append(np.array([complex(*each.start), complex(*each.end)]))
    if rules.environment.has_ground and rules.floor:
        first = np.append(places[:1], built[:1])[:1]
        parts.append(first.real + np.array([0, 1j]) if len(first) else np.array([-4, 4 + 4j]))
    return np.concatenate(parts)


def _built_points(world: World) -> np.ndarray:
    """Points that enclose the ground, emitters, drains, anchors and what swings from those."""
    points = [complex(*corner) for piece in world.rules.ground for corner in piece]
    for part in world.bodies.parts.values():
        if isinstance(part, Emitter | Drain):
            points += [complex(*part.position) + part.radius * way for way in (1 + 1j, -1 - 1j)]
        elif isinstance(part, Joint):
            length = part.length if isinstance(part, Rod | Rope) else 0
            fixed = (complex(*end.at) for end in (part.first, part.second) if end.body == GROUND)
            points += [place + length * way for place in fixed for way in (1, -1, -1j)]
    found = np.array(points, complex)
    return np.real(found) + 1j * np.maximum(np.imag(found), 0) if world.rules.floor else found


def _paths(world: World) -> list[np.ndarray]:
    """Where the bodies are bound to go."""
    bodies, rules, paths = world.bodies, world.rules, []
    if rules.environment.has_ground:
        places = as_complex(bodies.position)
        if rules.gravity:  # the top and the end of a throw in a vacuum
            speeds = as_complex(bodies.velocity)
            rise = np.maximum(speeds.imag, 0) / rules.gravity
            fall = np.sqrt(rise**2 + 2 * np.maximum(places.imag, 0) / rules.gravity)
            paths.append(places + speeds.real * (rise + fall) + 0.5j * rules.gravity * rise**2)
        return paths
    return [as_complex(path) for path in _orbits(world)]


def _orbits(world: World) -> list[Floats]:
    """Points around each closed orbit."""
    bodies, rules, paths = world.bodies, world.rules, []
    for row in range(len(bodies)):
        primary = primary_of(bodies, row)
        orbit = None if primary is None else orbit_of(bodies, rules, row, primary)
        if orbit and orbit.apoapsis < 100 * math.hypot(*orbit.position):
            share = bodies.mass[primary] / (bodies.mass[primary] + bodies.mass[row])
            paths.append(bodies.position[row] + share * (orbit.points(33) - orbit.position))
    return paths
