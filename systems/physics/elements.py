"""The six orbital elements of a state, for many states at once, and the axes that they stand for.

Angles are in radians, and the reference plane is z = 0. An orbit in that plane has its node on +x,
and a circle has its periapsis at its node. A clockwise orbit in the plane has an inclination of π.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...components.axes import with_axes

Floats = NDArray[np.float64]
ROUNDING = 1e-11  # a smaller eccentricity, or sine of the inclination, has no direction


class Elements(NamedTuple):
    """Each is a number, or an array with one for each state."""

    periapsis: Any
    e: Any
    inclination: Any
    node: Any
    periapsis_argument: Any
    true_anomaly: Any
    """From −π to π. The two angles before it are from 0 to 2π."""


def elements_of(position: ArrayLike, velocity: ArrayLike, mu: ArrayLike) -> Elements:
    """For states relative to the primary, of shape (..., 2) or (..., 3).

    >>> [round(float(x), 4) for x in elements_of((1, 0, 0), (0, 0, 1.1), mu=1)]
    [1.0, 0.21, 1.5708, 0.0, 0.0, 0.0]
    """
    r, v = with_axes(position, 3), with_axes(velocity, 3)
    h, distance = np.cross(r, v), np.linalg.norm(r, axis=-1)
    latus, radial_speed = np.vecdot(h, h) / mu, np.vecdot(r, v) / distance
    e_cos, e_sin = latus / distance - 1, np.linalg.norm(h, axis=-1) * radial_speed / mu
    e = np.hypot(e_cos, e_sin)
    inclination, node = plane_of(r, h)
    to_node, ahead = plane_axes(inclination, node)
    from_node = np.arctan2(np.vecdot(r, ahead), np.vecdot(r, to_node))
    anomaly = np.where(e > ROUNDING, np.arctan2(e_sin, e_cos), from_node)[()]
    return Elements(latus / (1 + e), e, inclination, node, _in_turn(from_node - anomaly), anomaly)


def plane_of(position: Floats, momentum: Floats) -> tuple[Any, Any]:
    """The inclination and the node of the plane that is at right angles to an angular momentum.

    A straight fall has no such plane. It gets the least inclined one that holds its position.
    """
    x, y, z = np.moveaxis(position, -1, 0)
    least_inclined = np.stack([-x * z, -y * z, x * x + y * y], axis=-1)
    least_inclined[..., 1] -= (x == 0) & (y == 0)
    x, y, z = np.moveaxis(
        np.where(momentum.any(-1, keepdims=True), momentum, least_inclined), -1, 0
    )
    tilt = np.hypot(x, y)
    return np.arctan2(tilt, z), _in_turn(np.where(tilt > ROUNDING * abs(z), np.arctan2(x, -y), 0.0))


def plane_axes(
    inclination: ArrayLike, node: ArrayLike, argument: ArrayLike = 0.0
) -> tuple[Floats, Floats]:
    """Unit vectors (..., 3) in an orbit's plane: `argument` past the node, and 90° further on.

    With the argument of periapsis, they turn x and y of the conic's own frame into space.
    """
    inclination, node, argument = np.broadcast_arrays(inclination, node, argument)
    # The sine of a float's π is not quite 0, and would lift a clockwise orbit out of the plane.
    rise, lean = np.where(inclination == np.pi, 0.0, np.sin(inclination)), np.cos(inclination)
    to_node = np.stack([np.cos(node), np.sin(node), np.zeros(node.shape)], axis=-1)
    ahead = np.stack([-lean * np.sin(node), lean * np.cos(node), rise], axis=-1)
    cos, sin = np.cos(argument)[..., None], np.sin(argument)[..., None]
    return cos * to_node + sin * ahead, cos * ahead - sin * to_node


def _in_turn(angle: Any) -> Any:
    """The same angle, from 0 up to 2π. One that rounding has made just negative becomes 0."""
    return np.maximum((angle + ROUNDING) % (2 * np.pi) - ROUNDING, 0.0)
