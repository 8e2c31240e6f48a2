"""Arrays of points and velocities, of shape (n, 2) or (n, 3), and random draws of them."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ...components.axes import as_complex, as_pairs, lengths, with_axes
from ...systems.physics.elements import Floats

Planar = NDArray[np.complex128]
"""Vectors in a plane, as x + iy."""


def unit_vectors(angles: Floats) -> Planar:
    vectors = np.empty(len(angles), complex)
    vectors.real, vectors.imag = np.cos(angles), np.sin(angles)
    return vectors


def random_directions(random: np.random.Generator, count: int, axes: int) -> Floats:
    """Unit vectors, spread evenly over a circle or a sphere."""
    level = as_pairs(unit_vectors(random.uniform(0, 2 * np.pi, count)))
    if axes == 2:
        return level
    z = random.uniform(-1, 1, (count, 1))
    return np.hstack([level * np.sqrt(1 - z * z), z])


def gaussian_vectors(random: np.random.Generator, count: int) -> Planar:
    """Vectors whose x and y are drawn from the standard normal distribution."""
    return as_complex(random.standard_normal((count, 2)))


def in_plane(vectors: Floats) -> Planar:
    """The x and y of an array as x + iy. Writing to the result changes the array."""
    return vectors[:, :2].view(complex)[:, 0]


def recenter(vectors: Floats, mass: Floats) -> None:
    """Subtract the mass-weighted mean, which a random draw leaves slightly off zero."""
    if len(mass) > 1 and mass.any():
        for part in (in_plane(vectors), *vectors.T[2:]):
            part -= (part * mass).sum() / mass.sum()


def tilted(vectors: Planar, tilts: Planar) -> Floats:
    """Vectors of the plane z = 0, each turned about its own axis in that plane.

    A tilt points along its axis, and its length is the angle.
    """
    angle, axis = abs(tilts), np.exp(1j * np.angle(tilts))
    along = vectors / axis
    turned = with_axes(as_pairs((along.real + 1j * along.imag * np.cos(angle)) * axis), 3)
    turned[:, 2] = along.imag * np.sin(angle)
    return turned


def directions_of(vectors: Floats) -> Floats:
    """Unit vectors that point the same ways. A vector of no length gives +x."""
    if vectors.shape[1] == 2:
        return as_pairs(np.exp(1j * np.angle(as_complex(vectors))))
    size = lengths(vectors)[:, None]
    return np.where(size, vectors / np.where(size, size, 1), (1.0, 0.0, 0.0))
