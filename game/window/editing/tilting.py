"""Turning the plane of a body's orbit."""

import math
from dataclasses import dataclass

import numpy as np

from ....components import Bodies, Pinned
from ....components.axes import lengths, with_axes
from ....levels import LevelError
from ....systems.physics.compiler import Floats, Ints
from ....systems.physics.elements import ROUNDING, plane_axes, plane_of
from ...simulation import Simulation
from .commands import Command, forget_trail


def plane_angles(bodies: Bodies, row: int, primary: int) -> tuple[float, float]:
    """The inclination and the node of an orbit.

    One that lies in the plane has no node. It gets the body's own direction, so that the body
    stays where it is when the orbit is tilted.
    """
    position, velocity = _relative(bodies, row, primary)
    inclination, node = map(float, plane_of(position, np.cross(position, velocity)))
    if math.sin(inclination) <= ROUNDING:
        node = math.atan2(position[1], position[0]) % math.tau
    return inclination, node


@dataclass(frozen=True)
class Tilt(Command):
    """Give an orbit another plane. It keeps its shape and phase, and the body keeps its moons."""

    serial: int
    primary: int
    """The serial of what it orbits."""
    inclination: float
    node: float

    def apply(self, sim: Simulation) -> None:
        bodies = sim.bodies
        row, primary = bodies.find(self.serial), bodies.find(self.primary)
        if row is None or primary is None:
            raise LevelError("that body is gone")
        if not 0 <= self.inclination <= math.pi:
            raise LevelError("an inclination lies between 0 and 180 deg")
        state, rows = _relative(bodies, row, primary), _with_moons(bodies, row, primary)
        in_plane = state @ np.transpose(plane_axes(*plane_angles(bodies, row, primary)))
        change = in_plane @ np.array(plane_axes(self.inclination, self.node)) - state
        if stays := lengths(change[0]) <= ROUNDING * lengths(state[0]):
            change[0] = 0
        shift, kick = bodies.fit(change)
        bodies.position[rows] += shift
        bodies.velocity[rows] += kick
        if not stays:
            forget_trail(sim, bodies.serial[rows])


def _relative(bodies: Bodies, row: int, primary: int) -> Floats:
    """The position and the velocity relative to the primary, of shape (2, 3)."""
    return with_axes([v[row] - v[primary] for v in (bodies.position, bodies.velocity)], 3)


def _with_moons(bodies: Bodies, row: int, primary: int) -> Ints:
    """A body's row, and those of the lighter bodies that are free to move in its Hill sphere."""
    mass, distances = bodies.mass, lengths(bodies.position - bodies.position[row])
    hill = distances[primary] * np.cbrt(mass[row] / (3 * (mass[row] + mass[primary])))
    moons = (distances < hill) & (mass < mass[row]) & ~bodies.has(Pinned)
    return np.union1d(np.flatnonzero(moons), [row])
