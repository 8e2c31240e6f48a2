"""What the mouse makes: the player's choices, and the bodies that follow from them."""

import math
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from ....components import BlackHole, Camera, Rules
from ....components.camera import Point, as_pairs
from ....components.palette import PALETTE
from ....systems.physics.moons import orbit_velocities, site_at, site_center
from ....systems.physics.orbits import center_of_mass, circular_velocity, is_swarm, primary_at
from ..editing.commands import Spawn
from ..model.motion import along_world, frame_velocity
from ..model.scene import Scene
from .placing import nearest_room, vacant

Kind = Literal["fling", "orbit", "ring", "brush", "ruler"]
PULL = 100.0  # window units of drag that give circular speed
BRUSH = 34.0  # window units, the radius of the spray
RING, RING_WIDTH = 240, 0.04  # specks in a ring, and its half width as a share of its radius
SIZES = 0.3, 3.0
FOLDS = 1, 2, 3, 4, 5, 6, 8, 12
_PLANET = 7.0  # window units, a planet's radius where the level gives none
_BALL = 16.0  # window units, a ball's radius in the opening view
_HOLE = 0.5  # of the mass of all the bodies, a black hole's
_SHARE = 1e-3  # of what it orbits, a planet's mass where the level gives none: Jupiter's
_NOWHERE = np.empty(0, complex)


@dataclass(frozen=True)
class Material:
    name: str
    about: str
    radius: float
    """Relative to a planet or a ball."""
    density: float
    """In Earth mode kg/m³; in Space, relative to a planet's."""
    shines: bool = False
    swallows: bool = False


MATERIALS = {
    "space": (
        Material("Moon", "Small and light: it barely disturbs the others", 0.5, 0.4),
        Material("Planet", "Heavy enough to hold a moon", 1, 1),
        Material("Star", "It shines, and pulls every orbit out of shape", 2.4, 20, shines=True),
        Material("Black hole", "Half as heavy as all the rest together", 1, 0, swallows=True),
    ),
    "earth": (
        Material("Beach ball", "Hardly heavier than air: it drifts down, and floats high", 1.5, 8),
        Material("Wood", "600 kg/m³: it floats", 1, 600),
        Material("Steel", "7 850 kg/m³: it ploughs through the rest, and sinks", 0.75, 7850),
    ),
}


@dataclass(frozen=True)
class Sling:
    """What a drag from one place does. Points and velocities are x + iy."""

    camera: Camera
    place: complex
    still: complex
    """The velocity of a ball that stands still on the screen there."""
    per_unit: float
    """The speed that each window unit of the drag adds."""
    drift: complex
    """The velocity of what the ball would orbit."""
    circular: float
    """The circular speed around that; 0 if nothing pulls."""

    def velocity(self, pull: complex) -> complex:
        """For a drag on the screen."""
        return self.still + along_world(self.camera, self.place, pull) * self.per_unit


@dataclass
class Tool:
    kind: Kind = "fling"
    material: int = 1
    """An index into the mode's MATERIALS."""
    size: float = 1.0
    color: int | None = None
    """An index into the palette, or None for each in turn."""
    folds: int = 1
    """In Space, so many copies are made, turned about the middle of the scene."""
    turn: int = 0
    """The next colour, when each comes in turn."""
    random: np.random.Generator = field(default_factory=np.random.default_rng)

    def fling(self, scene: Scene, start: Point, end: Point) -> Spawn:
        """What a drag between two points of the screen would make.

        The ball is seen to leave along the drag, whatever the camera does. Where there is no
        room for a ball, the Spawn has no rows.
        """
        if (sling := self.sling(scene, start)) is None:
            return self._spawn(scene, start, _NOWHERE, _NOWHERE)
        velocity = sling.velocity(complex(*end) - complex(*start))
        return self._spawn(scene, start, np.array([sling.place]), np.array([velocity]))

    def orbit(self, scene: Scene, at: Point) -> Spawn:
        """A body at a point of the screen, on a round orbit around what can keep it there."""
        place, (radius, mass) = self.place(scene, at), self.ball(scene, at)
        if place is None:
            return self._spawn(scene, at, _NOWHERE, _NOWHERE)
        return self._spawn(scene, at, *_orbiting(scene, place, np.array([place]), mass, radius))

    def ring(self, scene: Scene, at: Point) -> Spawn:
        """Dust on orbits through a point of the screen, around what can keep it there."""
        world, middle, turns = scene.sim.world, _under(scene, at), np.arange(RING)
        site = site_at(world.bodies, world.rules, middle)
        center = site_center(world.bodies, site.primary) if site else 0j
        # The golden ratio spreads the specks evenly across the ring.
        spread = RING_WIDTH * self.size * (2 * (turns * 0.618034 % 1) - 1)
        places = center + (middle - center) * (1 + spread) * np.exp(2j * np.pi * turns / RING)
        places, velocities = _orbiting(scene, middle, places[vacant(world, places, 0)])
        color = self._paint(scene)
        return Spawn(as_pairs(places), as_pairs(velocities), 0.0, 0.0, color, trail=False)

    def spray(self, scene: Scene, at: Point, count: int) -> Spawn:
        """In Space, dust on round orbits. In Earth mode, small balls where there is room."""
        world, middle = scene.sim.world, _under(scene, at)
        turns, depths = self.random.random((2, count))
        spread = BRUSH * self.size / scene.camera.scale
        places = middle + spread * np.sqrt(depths) * np.exp(2j * np.pi * turns)
        radius, mass = self.ball(scene, at, 0.4) if world.rules.mode == "earth" else (0.0, 0.0)
        places, velocities = self._folded(scene, *_orbiting(scene, middle, places), radius)
        color = self._paint(scene) * self.random.uniform(0.8, 1, (len(places), 1))
        if world.rules.mode == "earth" and self.color is None:
            color = PALETTE[self.random.integers(0, len(PALETTE), len(places))]
        return Spawn(places, velocities, mass, radius, color, trail=False)

    def place(self, scene: Scene, at: Point) -> complex | None:
        """Where in the world a ball starts that is made at a point of the screen, if it fits."""
        return nearest_room(scene.sim.world, _under(scene, at), self.ball(scene, at)[0])

    def ball(self, scene: Scene, at: Point, shrink: float = 1.0) -> tuple[float, float]:
        """The radius and the mass of a ball that is made at a point of the screen."""
        material, given = self._made_of(scene), scene.sim.level.spawn
        size = material.radius * self.size * shrink
        if scene.sim.world.rules.mode == "earth":
            radius = size * (given.radius or _BALL / scene.view.opening_scale)
            return radius, material.density * _volume(radius)
        if material.swallows:
            mass = _HOLE * (float(scene.sim.bodies.mass.sum()) or _ruling(scene, at))
            horizon = 2 * scene.sim.world.rules.G * mass / _light_speed(scene, mass) ** 2
            return size * horizon, size * mass
        planet = given.radius or _PLANET / scene.camera.scale
        mass = given.density * _volume(planet) if given.density else _SHARE * _ruling(scene, at)
        return size * planet, mass * material.density * size**3

    def sling(self, scene: Scene, start: Point) -> Sling | None:
        """How drags from a point of the screen become velocities. None if no ball fits there."""
        camera, world = scene.camera, scene.sim.world
        if (place := self.place(scene, start)) is None:
            return None
        still = complex(frame_velocity(world, camera, np.array(place)))
        if world.rules.mode == "earth":  # thrown straight up, it rises three times the pull
            drift, circular = 0j, 0.0
            speed = math.sqrt(6 * world.rules.gravity * PULL / camera.scale)
        else:
            mass = self.ball(scene, start)[1]
            motion = circular_velocity(world.bodies, world.rules, as_pairs(place), mass)
            drift, circular = complex(*motion[0]), math.hypot(*motion[1])
            # Beside a primary that moves fast, a drag must be able to keep up with it.
            speed = circular and max(circular, abs(drift - still))
        speed = speed or PULL / camera.scale / scene.pace.start  # it covers the drag in a second
        return Sling(camera, place, still, speed / PULL, drift, circular)

    def _spawn(self, scene: Scene, at: Point, places: np.ndarray, velocities: np.ndarray) -> Spawn:
        """A ball of the chosen material, and its turned copies."""
        (radius, mass), made_of = self.ball(scene, at), self._made_of(scene)
        light = _light_speed(scene, mass / self.size) if made_of.swallows else None
        motion, color = self._folded(scene, places, velocities, radius), self._paint(scene)
        return Spawn(
            *motion, mass, radius, color, made_of.shines, light_speed=light, name=made_of.name
        )

    def _made_of(self, scene: Scene) -> Material:
        materials = MATERIALS[scene.sim.world.rules.mode]
        return materials[min(self.material, len(materials) - 1)]

    def _paint(self, scene: Scene) -> np.ndarray:
        if self.color is not None:
            return PALETTE[self.color]
        if self._made_of(scene).shines and self.kind in ("fling", "orbit"):
            return np.array([1.0, 0.8, 0.5])
        return PALETTE[self.turn % len(PALETTE)]

    def _folded(
        self, scene: Scene, places: np.ndarray, velocities: np.ndarray, radius: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Add the turned copies, and keep the bodies that there is room for."""
        world = scene.sim.world
        bodies = world.bodies
        if self.folds > 1 and world.rules.mode == "space":
            pivot, drift = scene.camera.middle, 0j
            if len(bodies) and bodies.mass.max() > 0.5 * bodies.mass.sum():
                row = bodies.mass.argmax()
                pivot, drift = complex(*bodies.position[row]), complex(*bodies.velocity[row])
            elif len(bodies):
                pivot, drift = (complex(*v) for v in center_of_mass(bodies))
            turns = np.exp(1j * math.tau * np.arange(1, self.folds) / self.folds)[:, None]
            places = np.append(places, pivot + turns * (places - pivot))
            velocities = np.append(velocities, drift + turns * (velocities - drift))
        free = vacant(world, places, radius)
        return as_pairs(places[free]), as_pairs(velocities[free])


def _light_speed(scene: Scene, mass: float) -> float:
    """The level's. One in its own units that sets none gets one that makes a horizon visible."""
    world = scene.sim.world
    if scene.sim.level.si or world.rules.c != Rules.c or world.bodies.has(BlackHole).any():
        return world.rules.c
    return (
        float(f"{math.sqrt(2 * world.rules.G * mass * scene.camera.scale / _PLANET):.3g}")
        or Rules.c
    )


def _volume(radius: float) -> float:
    return 4 / 3 * math.pi * radius**3


def _under(scene: Scene, at: Point) -> complex:
    return complex(*scene.camera.to_world(at))


def _ruling(scene: Scene, at: Point) -> float:
    """The mass that a new body's is measured against: that of what it would orbit.

    In an empty scene it is such that a star is circled at 200 window units in some ten seconds.
    """
    bodies = scene.sim.bodies
    if (row := primary_at(bodies, scene.camera.to_world(at))) is not None:
        return float(bodies.mass.sum() if is_swarm(bodies) else bodies.mass[row])
    constant, reach = scene.sim.world.rules.G, 200 / scene.camera.scale
    return reach**3 * (math.tau / (5 * scene.pace.start)) ** 2 / constant if constant else 1.0


def _orbiting(
    scene: Scene, middle: complex, places: np.ndarray, mass: float = 0.0, radius: float = 0.0
) -> tuple[np.ndarray, np.ndarray]:
    """Places near a point, with their velocities around what can keep a body at that point.

    Around a planet, the places where no moon lasts are left out.
    """
    world = scene.sim.world
    if (site := site_at(world.bodies, world.rules, middle, mass, radius)) is None:
        return places, np.zeros_like(places)
    if site.zone:
        places = places[site.zone.holds(places)]
    return places, orbit_velocities(world.bodies, world.rules, site, middle, places, mass)
