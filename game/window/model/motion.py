"""How motion in the world looks on the screen, and the reverse.

The camera may move, turn and look from the side, so the two are seldom the same. An arrow on
the screen points the way that a body is seen to go. Its length stands for the speed relative
to the camera, and is not foreshortened in 3D.

Vectors of the world are arrays with two axes or three. Those of the screen are x + iy.
"""

import cmath
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ....components import Camera
from ....components.axes import as_complex, as_pairs, lengths, with_axes
from ....components.camera import CENTER_OF_MASS
from ....components.vector import cross, height
from ....systems.core.world import World
from ....systems.physics.compiler import Floats
from ....systems.physics.orbits import center_of_mass

_STEP = 0.01  # window units, over which the 3D view counts as flat
_NOISE = 1e-9  # of a body's size, or of its size in a second


def without_noise(world: World, values: np.ndarray, sizes: np.ndarray | float) -> np.ndarray:
    """Set to 0 the rounding errors that contacts and joints leave in bodies of these sizes."""
    if not world.rules.environment.solid_bodies:
        return values
    return np.where(abs(values) < _NOISE * sizes, 0, values)


def frame_velocity(world: World, camera: Camera, places: Floats) -> Floats:
    """The velocity of something at each of these places that stands still on the screen."""
    bodies, drift, axes = world.bodies, np.zeros(2), places.shape[-1]
    if camera.follow == CENTER_OF_MASS:
        drift = center_of_mass(bodies)[1]
    elif (row := bodies.find(camera.follow)) is not None:
        drift = bodies.velocity[row]
    origin, spin = complex(*camera.origin), 0.0  # the camera turns only about z
    if (row := bodies.find(camera.toward)) is not None and (
        arm := complex(*bodies.position[row, :2]) - origin
    ):
        spin = (complex(*bodies.velocity[row, :2] - drift[:2]) / arm).imag
    turning = as_pairs(1j * spin * (as_complex(places[..., :2]) - origin))
    return with_axes(drift, axes) + with_axes(turning, axes)


def along_screen(camera: Camera, place: Floats, vectors: Floats) -> np.ndarray:
    """Vectors at a place in the world, turned to point the way that they do on the screen."""
    return lengths(vectors) * np.exp(1j * np.angle(vectors @ _steps(camera, place)))


@dataclass(frozen=True, eq=False)
class AimPlane:
    """The plane through a place in which a drag aims. Vectors in it are x + iy."""

    axes: Floats
    """Its x and y as unit vectors of the world, one in each row."""
    steps: np.ndarray
    """How small, equal steps along each of the world's axes appear there."""

    @classmethod
    def at(cls, camera: Camera, place: Floats, axes: Floats | None = None) -> Self:
        """Without `axes` it is level."""
        return cls(np.eye(len(place))[:2] if axes is None else axes, _steps(camera, place))

    def in_world(self, vectors: ArrayLike) -> Floats:
        return as_pairs(vectors) @ self.axes

    def along_screen(self, vectors: ArrayLike) -> np.ndarray:
        """Vectors of the plane, turned to point the way that they do on the screen."""
        return np.abs(vectors) * np.exp(1j * np.angle(self.in_world(vectors) @ self.steps))

    def along_plane(self, arrow: complex) -> complex:
        """The reverse of `along_screen`."""
        return cmath.rect(abs(arrow), cmath.phase(self._behind(arrow)))

    def flattened(self, vector: Floats) -> complex:
        """The vector of the plane that looks the same on the screen as one of the world."""
        return complex(*vector) if len(vector) == 2 else self._behind(complex(vector @ self.steps))

    def _behind(self, seen: complex) -> complex:
        x, y = (self.axes @ self.steps).tolist()
        along_x, along_y, area = (height(cross(*pair)) for pair in ((seen, y), (x, seen), (x, y)))
        return complex(along_x, along_y) / (area or 1)  # Cramer's rule


def _steps(camera: Camera, place: Floats) -> np.ndarray:
    """How small, equal steps along each of the world's axes appear at a place."""
    if camera.perspective is None:
        return camera.turn / camera.scale * np.array([1, 1j, 0])[: len(place)]
    steps = _STEP / camera.scale * np.eye(len(place))
    ahead, behind = as_complex(camera.to_screen([place + steps, place - steps]))
    return ahead - behind
