"""What the mouse makes: the player's choices, and the bodies that follow from them."""

import cmath
import math
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from ....components import BlackHole, Rules
from ....components.camera import Point, as_complex, as_pairs
from ....components.palette import PALETTE
from ....systems.drawing.layer import CROWD
from ....systems.physics.orbits import center_of_mass, circular_velocity, primary_at
from ..editing.commands import Spawn
from ..model.scene import Scene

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
        """What a drag between two points of the screen would make."""
        world = scene.sim.world
        radius, mass = self._ball(scene, scene.camera.to_world(start))
        place = inside(world.rules, as_complex(scene.camera.to_world([start])), radius)
        drift, _ = circular_velocity(world.bodies, world.rules, as_pairs(place[0]), mass)
        velocity = complex(*drift) + self.throw(scene, start, end)
        places, velocities = self._folded(scene, place, np.array([velocity]))
        made_of = self._made_of(scene)
        light = _light_speed(scene, mass / self.size) if made_of.swallows else None
        color = self._paint(scene)
        return Spawn(places, velocities, mass, radius, color, made_of.shines, light_speed=light)

    def orbit(self, scene: Scene, at: Point) -> Spawn:
        """A body at a point of the screen, on a circle around what rules there."""
        world, place = scene.sim.world, scene.camera.to_world(at)
        still = self.fling(scene, at, at)
        drift, around = circular_velocity(
            world.bodies, world.rules, place, float(np.max(still.mass))
        )
        places, velocities = self._folded(scene, as_complex([place]), as_complex([drift + around]))
        return replace(still, position=places, velocity=velocities)

    def ring(self, scene: Scene, at: Point) -> Spawn:
        """Dust on circles through a point of the screen, around what rules there."""
        middle, turns = scene.camera.to_world(at), np.arange(RING)
        center = _ruler(scene, middle)[0]
        spread = (
            RING_WIDTH * self.size * (2 * (turns * 0.618034 % 1) - 1)
        )  # evenly, by the golden ratio
        places = center + (complex(*middle) - center) * (1 + spread) * np.exp(
            2j * np.pi * turns / RING
        )
        places = places[inside(scene.sim.world.rules, places, 0) == places]
        velocities = as_pairs(_orbiting(scene, middle, places))
        return Spawn(as_pairs(places), velocities, 0.0, 0.0, self._paint(scene), trail=False)

    def throw(self, scene: Scene, start: Point, end: Point) -> complex:
        """The velocity that a drag gives, relative to what the ball would orbit."""
        camera, world = scene.camera, scene.sim.world
        place, pulled = camera.to_world([start, end])
        if world.rules.mode == "earth":  # thrown straight up, it rises three times the pull
            speed = math.sqrt(6 * world.rules.gravity * PULL / camera.scale)
        else:
            mass = self._ball(scene, place)[1]
            speed = math.hypot(*circular_velocity(world.bodies, world.rules, place, mass)[1])
        speed = speed or PULL / camera.scale / scene.pace.start  # it covers the drag in a second
        # The length is the drag's on the screen, which in 3D is not its length in the world.
        return cmath.rect(
            math.dist(start, end) / PULL * speed, cmath.phase(complex(*(pulled - place)))
        )

    def spray(self, scene: Scene, at: Point, count: int) -> Spawn:
        """In Space, dust on circular orbits. In Earth mode, small balls where there is room."""
        world, middle = scene.sim.world, scene.camera.to_world(at)
        turns, depths = self.random.random((2, count))
        spread = BRUSH * self.size / scene.camera.scale
        places = complex(*middle) + spread * np.sqrt(depths) * np.exp(2j * np.pi * turns)
        color = self._paint(scene) * self.random.uniform(0.8, 1, (count, 1))
        radius = mass = 0.0
        if world.rules.mode == "earth":
            radius, mass = self._ball(scene, middle, 0.4)
            color = (
                PALETTE[self.random.integers(0, len(PALETTE), count)]
                if self.color is None
                else color
            )
        free = inside(world.rules, places, radius) == places
        if radius:
            others = as_complex(world.bodies.position)
            free &= (abs(places[:, None] - others) > radius + world.bodies.radius).all(1)
            free &= ~np.tril(abs(places[:, None] - places) < 2 * radius, -1).any(1)
        places, color = places[free], color[free]
        positions, velocities = self._folded(scene, places, _orbiting(scene, middle, places))
        color = np.tile(color, (len(positions) // max(len(places), 1), 1))
        return Spawn(positions, velocities, mass, radius, color, trail=False)

    def _made_of(self, scene: Scene) -> Material:
        materials = MATERIALS[scene.sim.world.rules.mode]
        return materials[min(self.material, len(materials) - 1)]

    def _paint(self, scene: Scene) -> np.ndarray:
        if self.color is not None:
            return PALETTE[self.color]
        if self._made_of(scene).shines and self.kind in ("fling", "orbit"):
            return np.array([1.0, 0.8, 0.5])
        return PALETTE[self.turn % len(PALETTE)]

    def _ball(self, scene: Scene, place: np.ndarray, shrink: float = 1.0) -> tuple[float, float]:
        """The radius and the mass."""
        material, given = self._made_of(scene), scene.sim.level.spawn
        size = material.radius * self.size * shrink
        if scene.sim.world.rules.mode == "earth":
            radius = size * (given.radius or _BALL / scene.view.opening_scale)
            return radius, material.density * _volume(radius)
        if material.swallows:
            mass = _HOLE * (float(scene.sim.bodies.mass.sum()) or _ruling(scene, place))
            horizon = 2 * scene.sim.world.rules.G * mass / _light_speed(scene, mass) ** 2
            return size * horizon, size * mass
        planet = given.radius or _PLANET / scene.camera.scale
        mass = given.density * _volume(planet) if given.density else _SHARE * _ruling(scene, place)
        return size * planet, mass * material.density * size**3

    def _folded(
        self, scene: Scene, places: np.ndarray, velocities: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        world = scene.sim.world
        bodies = world.bodies
        if self.folds > 1 and world.rules.mode == "space":
            pivot, drift = scene.camera.middle, 0j
            if len(bodies) and bodies.mass.max() > 0.5 * bodies.mass.sum():
                row = bodies.mass.argmax()
                pivot, drift = complex(*bodies.position[row]), complex(*bodies.velocity[row])
            elif len(bodies):
                pivot, drift = (complex(*v) for v in center_of_mass(bodies))
            turns = np.array(
                [[cmath.rect(1, math.tau * k / self.folds)] for k in range(self.folds)]
            )
            places = (pivot + turns * (places - pivot)).ravel()
            velocities = (drift + turns * (velocities - drift)).ravel()
            free = inside(world.rules, places, 0) == places
            places, velocities = places[free], velocities[free]
        return as_pairs(places), as_pairs(velocities)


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


def _ruler(scene: Scene, place: np.ndarray) -> tuple[complex, float]:
    """The place and mass of what a body here would orbit: one body, or a whole swarm."""
    bodies = scene.sim.world.bodies
    row = primary_at(bodies, place)
    if row is None:
        return 0j, 0.0
    if np.count_nonzero(bodies.mass) > CROWD and bodies.mass[row] < 0.01 * bodies.mass.sum():
        return complex(*center_of_mass(bodies)[0]), float(bodies.mass.sum())
    return complex(*bodies.position[row]), float(bodies.mass[row])


def _ruling(scene: Scene, place: np.ndarray) -> float:
    """The mass that a new body's is measured against.

    In an empty scene it is such that a star is circled at 200 window units in some ten seconds.
    """
    constant, reach = scene.sim.world.rules.G, 200 / scene.camera.scale
    lively = reach**3 * (math.tau / (5 * scene.pace.start)) ** 2 / constant if constant else 1.0
    return _ruler(scene, place)[1] or lively


def _orbiting(scene: Scene, middle: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Circular velocities near a point, from the one at that point and Kepler's third law."""
    world = scene.sim.world
    drift, around = circular_velocity(world.bodies, world.rules, middle)
    center = _ruler(scene, middle)[0]
    if not around.any() or center == complex(*middle):
        return np.full(len(places), complex(*drift))
    ratio = (places - center) / (complex(*middle) - center)
    return complex(*drift) + complex(*around) * ratio / np.where(ratio, abs(ratio), 1) ** 1.5


def inside(rules: Rules, places: np.ndarray, radius: float) -> np.ndarray:
    """The nearest places where a ball is above the floor and within the walls."""
    width, height = rules.borders or (math.inf, math.inf)
    low, high = -height / 2, height / 2
    if rules.mode == "earth":
        low, high = 0 if rules.floor else -math.inf, height
    x = np.clip(np.real(places), radius - width / 2, width / 2 - radius)
    return x + 1j * np.clip(np.imag(places), low + radius, high - radius)
