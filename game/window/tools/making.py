"""The size, mass and place of the bodies that tools make.

Places and velocities are arrays with two axes or three. With a tilt they have three.
"""

import math

import numpy as np

from ....components import BlackHole, Rules
from ....components.axes import as_complex, as_pairs, with_axes
from ....components.camera import Point
from ....levels.model.body import sphere_mass
from ....levels.units import significant
from ....systems.drawing.faces.star_colors import star_color
from ....systems.physics.compiler import Floats
from ....systems.physics.moons import orbit_plane, orbit_velocities, site_at, site_center
from ....systems.physics.orbits import center_of_mass, circular_velocity, is_swarm, primary_at
from ..editing.commands import Spawn
from ..model.notices import Notice
from ..model.scene import Scene
from ..model.session import Session
from .aiming import turned, world_point
from .body_options import BodyOptions
from .room import NO_ROOM, nearest_room, vacant

Size = tuple[float, float]
"""A radius and a mass."""
NOWHERE = np.empty((0, 2))
_HOLE_SHARE = 0.5  # a black hole's mass, as a share of the mass of all the bodies
_PLANET_SHARE = 1e-3  # a planet's mass as a share of what it orbits; this is Jupiter's


def radius_and_mass(scene: Scene, options: BodyOptions, at: Point, shrink: float = 1.0) -> Size:
    """The radius and the mass of a body that is made at a point of the screen."""
    material, given = options.material_in(scene.mode), scene.sim.level.spawn
    rules = scene.sim.world.rules
    size = material.radius * options.size * shrink
    if not rules.environment.has_orbits:
        radius = size * (
            given.radius or scene.mode.body_radius / scene.camera_control.opening_scale
        )
        return radius, sphere_mass(radius, material.density)
    if material.swallows:
        mass = _HOLE_SHARE * (float(scene.sim.bodies.mass.sum()) or _reference_mass(scene, at))
        horizon = 2 * rules.G * mass / _light_speed(scene, mass) ** 2
        return size * horizon, size * mass
    planet = given.radius or scene.mode.body_radius / scene.camera.scale
    mass = (
        sphere_mass(planet, given.density)
        if given.density
        else _PLANET_SHARE * _reference_mass(scene, at)
    )
    return size * planet, mass * material.density * size**3


def free_place(scene: Scene, at: Point, radius: float) -> Floats | None:
    """Where in the world a body starts that is made at a point of the screen, if it fits."""
    return nearest_room(scene.sim.world, world_point(scene, at), radius)


def body_spawn(
    scene: Scene, options: BodyOptions, size: Size, places: np.ndarray, velocities: np.ndarray
) -> Spawn:
    """The command that makes a body of the chosen material, and its turned copies."""
    (radius, mass), material = size, options.material_in(scene.mode)
    light = _light_speed(scene, mass / options.size) if material.swallows else None
    motion = with_symmetry(scene, options, places, velocities, radius)
    world, by_mass = scene.sim.world, material.shines and options.color is None
    return Spawn(
        *motion,
        mass,
        radius,
        star_color(world.bodies, world.rules, mass) if by_mass else options.rgb(),
        material.shines,
        light_speed=light,
        name=material.name,
        invented_names=world.rules.environment.has_orbits,
        face=material.face,
        colored_by_mass=by_mass,
    )


def submit_spawn(session: Session, spawn: Spawn) -> None:
    """Make the bodies, or tell the player that there was no room for any."""
    if len(spawn.position):
        session.scene.submit(spawn)
        session.body_options.made += 1
    else:
        session.scene.notices["hint"] = Notice(NO_ROOM)


def with_symmetry(
    scene: Scene, options: BodyOptions, places: np.ndarray, velocities: np.ndarray, radius: float
) -> tuple[np.ndarray, np.ndarray]:
    """Add the turned copies, and keep the bodies that there is room for."""
    world = scene.sim.world
    bodies = world.bodies
    if options.symmetry > 1 and world.rules.environment.has_orbits:
        pivot, drift = scene.camera.target, np.zeros(2)
        if len(bodies) and bodies.mass.max() > 0.5 * bodies.mass.sum():
            row = bodies.mass.argmax()
            pivot, drift = bodies.position[row], bodies.velocity[row]
        elif len(bodies):
            pivot, drift = center_of_mass(bodies)
        places = _with_copies(places, pivot, options.symmetry)
        velocities = _with_copies(velocities, drift, options.symmetry)
    free = vacant(world, places, radius) if len(places) else slice(None)
    return places[free], velocities[free]


def _with_copies(vectors: Floats, pivot: Floats, count: int) -> Floats:
    """The vectors, and then their copies, turned about a line along z."""
    turns, middle = np.exp(1j * math.tau * np.arange(1, count) / count), complex(*pivot[:2])
    copies = np.tile(vectors, (count, 1))
    level = middle + turns[:, None] * (as_complex(vectors[:, :2]) - middle)
    copies[len(vectors) :, :2] = as_pairs(level.ravel())
    return copies


def _light_speed(scene: Scene, mass: float) -> float:
    """The level's speed of light. If it has none, one that makes a horizon visible."""
    world = scene.sim.world
    if scene.sim.level.si or world.rules.c != Rules.c or world.bodies.has(BlackHole).any():
        return world.rules.c
    horizon = scene.mode.body_radius / scene.camera.scale
    return significant(math.sqrt(2 * world.rules.G * mass / horizon), 3) or Rules.c


def _reference_mass(scene: Scene, at: Point) -> float:
    """The mass of what a new body would orbit. Its own mass is a share of this.

    In an empty scene, it is chosen so that an orbit 200 window units from a star takes about ten
    seconds.
    """
    bodies = scene.sim.bodies
    if (row := primary_at(bodies, world_point(scene, at))) is not None:
        return float(bodies.mass.sum() if is_swarm(bodies) else bodies.mass[row])
    constant, reach = scene.sim.world.rules.G, 200 / scene.camera.scale
    return reach**3 * (math.tau / (5 * scene.pace.start)) ** 2 / constant if constant else 1.0


def orbit_frame(scene: Scene, middle: Floats) -> tuple[Floats, Floats]:
    """The centre of the orbit of dust through a point, and two unit vectors of its plane."""
    world = scene.sim.world
    if (site := site_at(world.bodies, world.rules, middle)) is None:
        return np.zeros(len(middle)), np.eye(len(middle))[:2]
    return site_center(world.bodies, site.primary), orbit_plane(world.bodies, site, middle)


def with_orbit_velocities(
    scene: Scene,
    middle: Floats,
    places: Floats,
    mass: float = 0.0,
    radius: float = 0.0,
    tilt: float = 0.0,
) -> tuple[Floats, Floats]:
    """Places near a point, with their velocities around what can keep a body at that point.

    Around a planet, the places where no moon lasts are left out. A tilt turns the orbits about
    the line from their centre to the point.
    """
    bodies, rules = scene.sim.bodies, scene.sim.world.rules
    if (site := site_at(bodies, rules, middle, mass, radius)) is None:
        return places, np.zeros_like(places)
    if site.zone:
        places = places[site.zone.holds(places)]
    velocities = orbit_velocities(bodies, rules, site, middle, places, mass)
    center = site_center(bodies, site.primary)
    if not tilt or (center == middle).all():
        return places, velocities
    drift = circular_velocity(bodies, rules, middle, mass, site.primary)[0]
    axis = with_axes(middle - center, 3)
    places, velocities = (
        with_axes(pivot, 3) + turned(with_axes(vectors - pivot, 3), axis, tilt)
        for vectors, pivot in ((places, center), (velocities, drift))
    )
    return places, velocities
