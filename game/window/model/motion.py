"""How motion in the world looks on the screen, and the reverse. All vectors are x + iy.

The camera may move, turn and look from the side, so the two are seldom the same. An arrow on
the screen points the way that a body is seen to go. Its length stands for the speed relative
to the camera, and is not foreshortened in 3D.
"""

import cmath

import numpy as np

from ....components import Camera
from ....components.camera import CENTER_OF_MASS, as_complex, as_pairs
from ....systems.core.world import World
from ....systems.physics.orbits import center_of_mass

_STEP = 0.01  # window units, over which the 3D view counts as flat
_NOISE = 1e-9  # of a body's size, or of its size in a second


def without_noise(world: World, values: np.ndarray, sizes: np.ndarray | float) -> np.ndarray:
    """Set to 0 the rounding errors that contacts and joints leave in bodies of these sizes."""
    if not world.rules.environment.solid_bodies:
        return values
    return np.where(abs(values) < _NOISE * sizes, 0, values)


def frame_velocity(world: World, camera: Camera, places: np.ndarray) -> np.ndarray:
    """The velocity of something at each of these places that stands still on the screen."""
    bodies, drift = world.bodies, 0j
    if camera.follow == CENTER_OF_MASS:
        drift = complex(*center_of_mass(bodies)[1])
    elif (row := bodies.find(camera.follow)) is not None:
        drift = complex(*bodies.velocity[row])
    origin, spin = complex(*camera.origin), 0.0
    if (row := bodies.find(camera.toward)) is not None and (
        arm := complex(*bodies.position[row]) - origin
    ):
        spin = ((complex(*bodies.velocity[row]) - drift) / arm).imag
    return drift + 1j * spin * (places - origin)


def along_screen(camera: Camera, place: complex, vectors: np.ndarray | complex) -> np.ndarray:
    """Vectors at a place in the world, turned to point the way that they do on the screen."""
    x, y = _axes(camera, place)
    return np.abs(vectors) * np.exp(1j * np.angle(np.real(vectors) * x + np.imag(vectors) * y))


def along_world(camera: Camera, place: complex, arrow: complex) -> complex:
    """The reverse of `along_screen`."""
    x, y = _axes(camera, place)
    way = complex(_cross(arrow, y), _cross(x, arrow))  # Cramer's rule
    return cmath.rect(abs(arrow), cmath.phase(way if _cross(x, y) >= 0 else -way))


def _axes(camera: Camera, place: complex) -> tuple[complex, complex]:
    """How small, equal steps along the world's x and y appear at a place."""
    if camera.perspective is None:
        return camera.turn, 1j * camera.turn
    steps = _STEP / camera.scale * np.array([1, -1, 1j, -1j])
    right, left, up, down = as_complex(camera.to_screen(as_pairs(place + steps))).tolist()
    return right - left, up - down


def _cross(one: complex, other: complex) -> float:
    return (one.conjugate() * other).imag
