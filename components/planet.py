"""What makes a body in Space more than a point mass: its bulge and its air."""

import numpy as np
from numpy.typing import NDArray

from .bodies import Bodies
from .body import Pole
from .columnar import Columnar

_UNSTOPPABLE = 1000.0  # a body this many times as heavy as an atmosphere hardly notices it


class Oblateness(Columnar):
    """Space: the bulge around a body's `Pole`, as the coefficient J2 on the body's radius."""

    physical = True
    j2: float = 0.0


class Atmosphere(Columnar):
    """Space: air that thins out by a factor of e with each `scale_height` above the surface."""

    least = 0.0
    physical = True
    density: float = 0.0
    """At the surface."""
    scale_height: float = 0.0


def tilted_bulges(bodies: Bodies) -> NDArray[np.intp]:
    """The rows of the oblate bodies whose pole is not along z. They pull out of the plane."""
    if not bodies.any_has(Oblateness):
        return np.empty(0, np.intp)
    return np.flatnonzero((bodies.column(Oblateness) != 0) & bodies.column(Pole)[:, :2].any(axis=1))


def feels_drag(bodies: Bodies) -> NDArray[np.intp]:
    """The rows of the bodies that an atmosphere can slow.

    They have a mass and a radius, and are not so heavy that all the air is nothing to them.
    """
    if not bodies.any_has(Atmosphere):
        return np.empty(0, np.intp)
    density, height = bodies.column(Atmosphere).T
    radius, mass = bodies.radius, bodies.mass
    with np.errstate(over="ignore"):
        air = 4 * np.pi * density * height * (radius**2 + 2 * radius * height + 2 * height**2)
        others = np.full(len(air), air.max())  # the most air that belongs to another body
        others[air.argmax()] = np.delete(air, air.argmax()).max(initial=0)
        return np.flatnonzero((radius > 0) & (mass > 0) & (mass < _UNSTOPPABLE * others))
