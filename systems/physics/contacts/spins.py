"""A ball's own angular momentum, as a vector, to and from its `Spin` and its `Pole`."""

import math

import numpy as np

from ....components import Bodies, Pole, Spin
from ....components.environment import BALL_INERTIA
from ..compiler import Floats

UP = np.array([0.0, 0.0, 1.0])


def cross(first: Floats, second: Floats) -> Floats:
    """Of two single vectors. `np.cross` takes twenty times as long, and merges are many."""
    (a, b, c), (x, y, z) = first.tolist(), second.tolist()
    return np.array([b * z - c * y, c * x - a * z, a * y - b * x])


def unit(vector: Floats, otherwise: Floats = UP) -> Floats:
    size = math.hypot(*vector.tolist())
    return vector / size if size else otherwise


def inertia(mass: float, radius: float) -> float:
    return BALL_INERTIA * mass * radius**2


def spin_energy(spin: Floats, mass: float, radius: float) -> float:
    moment = inertia(mass, radius)
    return 0.5 * float(spin @ (spin / moment)) if moment else 0.0


def spin_of(bodies: Bodies, row: int) -> Floats:
    _, rate = bodies.column(Spin)[row].tolist()
    moment = inertia(bodies.mass.item(row), bodies.radius.item(row))
    return moment * rate * unit(bodies.column(Pole)[row])


def set_spin(bodies: Bodies, row: int, spin: Floats) -> None:
    """The body turns on from the angle that it has, and its pole does not flip."""
    moment = inertia(bodies.mass.item(row), bodies.radius.item(row))
    old_pole, (angle, old_rate) = unit(bodies.column(Pole)[row]), bodies.column(Spin)[row].tolist()
    sense = -1.0 if spin @ old_pole < 0 else 1.0
    rate = sense * math.hypot(*spin.tolist()) / moment if moment else 0.0
    pole = unit(sense * spin, old_pole)
    if rate != old_rate:
        bodies.put(Spin, row, (angle, rate))
    if pole.tolist() != old_pole.tolist():
        bodies.put(Pole, row, pole + 0.0)  # adding 0 turns -0 into 0
