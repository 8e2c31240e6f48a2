"""Scenes for the tests of shattering, and the quantities that they must keep."""

import math
from typing import NamedTuple

import numpy as np

from gravbox.components import Pole, Spin
from gravbox.components.axes import with_axes
from gravbox.game import Simulation


class Units(NamedTuple):
    G: float = 1.0
    mass: float = 1.0
    length: float = 1.0

    @property
    def speed(self):
        return math.sqrt(self.G * self.mass / self.length)

    @property
    def time(self):
        return self.length / self.speed


PLAIN, SI = Units(), Units(6.6743e-11, 6e24, 6.4e6)


def basis(axes, seed):
    """Two random unit vectors at right angles."""
    return np.linalg.qr(np.random.default_rng(seed).normal(size=(axes, axes)))[0][:2]


def speed_for(severity, ratio):
    """From Q = μv²/2M and Q* = 1.9 (3GM/5R) (1 + γ)²/4γ, for G = M = R = 1."""
    reduced = ratio / (1 + ratio) ** 2
    return math.sqrt(2 * severity * 1.9 * 0.6 / (4 * reduced) / reduced)


def escape_speed(ratio):
    return math.sqrt(2 * (1 + ratio) ** (1 / 3) / (1 + ratio ** (1 / 3)))


def impact(ratio, speed, obliquity=0.0, axes=2, units=PLAIN, seed=0, density=1.0, **settings):
    """Two balls that are about to touch. Together they have a mass of 1 and a radius of about 1."""
    sim = Simulation(G=units.G, **{"collisions": "shatter"} | settings)
    masses = np.array([1, ratio]) / (1 + ratio)
    radii = np.cbrt(masses / (1, density))
    along, across = basis(axes, seed)
    gap = 1.0001 * radii.sum() * (obliquity * across - math.sqrt(1 - obliquity**2) * along)
    for name, mass, radius, side in zip("AB", masses, radii, (-masses[1], masses[0]), strict=True):
        sim.spawn(
            name=name,
            mass=mass * units.mass,
            radius=radius * units.length,
            position=tuple((side * gap + 3 * across) * units.length),
            velocity=tuple((side * speed * along + 0.2 * across) * units.speed),
        )
    return sim


def moon(periapsis, start=None, ratio=1e-3, axes=2, units=PLAIN, seed=0, primary=None, **settings):
    """A moon as dense as its planet, so that the limit is at 2.44. It is on a circle, or at the
    apoapsis `start`."""
    sim = Simulation(G=units.G, **{"collisions": "shatter"} | settings)
    start, (along, across) = start or periapsis, basis(axes, seed)
    speed = math.sqrt(2 * (1 + ratio) * periapsis / start / (start + periapsis))
    sim.spawn(name="Planet", mass=units.mass, **(primary or {"radius": units.length}))
    sim.spawn(
        name="Moon",
        mass=ratio * units.mass,
        radius=ratio ** (1 / 3) * units.length,
        position=tuple(start * along * units.length),
        velocity=tuple(speed * across * units.speed),
    )
    return sim


class Totals(NamedTuple):
    mass: float
    momentum: np.ndarray
    first_center: np.ndarray
    """Where the centre of mass was at time 0."""
    angular_momentum: np.ndarray
    energy: float
    """With each body's binding energy."""
    spin_energy: float

    @classmethod
    def of(cls, sim, units=PLAIN):
        bodies = sim.bodies
        mass, radius = bodies.mass / units.mass, bodies.radius / units.length
        x, v = with_axes(bodies.position / units.length, 3), with_axes(bodies.velocity, 3)
        v, rate = v / units.speed, bodies.column(Spin)[:, 1] * units.time
        spin = 0.4 * mass * radius**2 * rate
        binding = 0.6 * (mass**2 / radius).sum() * bool(sim.world.rules.G)
        return cls(
            mass.sum(),
            mass @ v,
            mass @ (x - v * sim.time / units.time),
            mass @ np.cross(x, v) + spin @ bodies.column(Pole),
            sim.energy() / (units.mass * units.speed**2) - binding,
            0.5 * spin @ rate,
        )

    def check_against(self, before, error=1e-9):
        """`error` allows for the steps between the two."""
        assert abs(self.mass - before.mass) < 1e-14
        assert np.abs(self.momentum - before.momentum).max() < 1e-12
        assert np.abs(self.first_center - before.first_center).max() < 1e-10
        assert np.abs(self.angular_momentum - before.angular_momentum).max() < error
        assert self.energy < before.energy + error
        assert self.energy + self.spin_energy < before.energy + before.spin_energy + error


def overlaps(sim):
    distance = np.linalg.norm(sim.positions[:, None] - sim.positions, axis=2)
    touching = distance < sim.bodies.radius[:, None] + sim.bodies.radius
    return int(np.triu(touching, 1).sum())
