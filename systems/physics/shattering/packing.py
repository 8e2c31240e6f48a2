"""Finds room for fragments: on a close-packed lattice, each shifted at random within its cell."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..compiler import Floats
from ..contacts.spins import UP, cross, unit
from .pieces import Pieces
from .site import Site

GAP = 1.04  # a cell's radius over that of the largest fragment
SPARE = 3  # this many cells are considered for each fragment, since other bodies may fill some
SIZES = 1.0, 0.7, 0.45, 0.25, 0.12  # where there is no room, the fragments are made smaller
# A rotation. Without it the lattice's planes would be seen edge-on from the usual places.
_TILT = np.linalg.qr([[1.0, 0.37, 0.61], [-0.43, 1.0, 0.29], [0.53, -0.71, 1.0]])[0]

Cells = Callable[[float, int], Floats]
"""Given a radius and a number, the centres of at least so many cells, the best first."""


def frame_along(direction: Floats, motion: Floats, axes: int) -> Floats:
    """Three unit vectors as rows: along a direction, across it towards a motion, and the third."""
    along = unit(direction, np.array([1.0, 0.0, 0.0]))
    normal = cross(along, motion)
    if axes == 2:
        normal = -UP if normal[2] < 0 else UP
    elif math.hypot(*normal) <= 1e-9 * math.hypot(*motion):  # head-on, so any plane will do
        normal = cross(cross(along, np.eye(3)[2 if abs(along[2]) < 0.9 else 1]), along)
    across = unit(cross(normal, along))
    return np.array([along, across, cross(along, across)])


def lattice(cell: float, half_widths: Floats) -> Floats:
    """The centres of close-packed circles or spheres that fill a box, with three axes."""
    steps = (1.0, math.sqrt(3), 1.0) if len(half_widths) == 2 else (math.sqrt(2),) * 3
    counts = [*np.ceil(half_widths / cell / steps[: len(half_widths)]).astype(int), 0][:3]
    indices = np.indices([2 * count + 1 for count in counts]).reshape(3, -1).T - counts
    return indices[indices.sum(1) % 2 == 0].astype(np.float64) * (cell * np.array(steps))


class Cloud(NamedTuple):
    """An ellipsoid of cells, with holes for the cores."""

    axes: int
    frame: Floats
    stretch: float
    """Its length along the frame's first axis, over its width."""
    middle: Floats
    hole_places: Floats = np.empty((0, 3))
    hole_radii: Floats = np.empty(0)

    def cells(self, cell: float, count: int) -> Floats:
        shape = np.array([self.stretch, 1.0, 1.0])
        tilt = _TILT if self.axes == 3 else np.eye(3)
        width = 1.2 * cell * (count / self.stretch) ** (1 / self.axes)
        while True:
            half_widths = width * np.linalg.norm(tilt * shape, axis=1)
            points = lattice(cell, half_widths[: self.axes]) @ tilt
            distance = np.linalg.norm(points / shape, axis=1)
            # A trace of the index breaks the lattice's ties, which rounding would break otherwise.
            order = np.argsort(distance * (1 + 1e-6 * np.linspace(0, 1, len(points))))
            points = self.middle + points[order[distance[order] <= width]] @ self.frame
            for place, radius in zip(self.hole_places, self.hole_radii, strict=True):
                points = points[np.linalg.norm(points - place, axis=1) > radius + cell]
            if len(points) >= count:
                return points[:count]
            width *= 1.35


def pack(site: Site, cores: Pieces, masses: Floats, radii: Floats, cells: Cells) -> Pieces | None:
    """The cores and fragments at rest, with their centre of mass at 0; None if there is no room."""
    count, mass = len(masses), np.concatenate([cores.mass, masses])
    jitter = np.zeros((count, 3))
    jitter[:, : site.axes] = site.random.normal(size=(count, site.axes))
    jitter *= site.random.uniform(0.6, 0.98, (count, 1)) / np.linalg.norm(jitter, axis=1)[:, None]
    for size in SIZES:
        radius, cell = size * radii, size * GAP * float(radii.max())
        centers, shift = cells(cell, SPARE * count), np.zeros(3)
        # Centring the mass shifts all pieces, and may push some into a neighbour. Then try again.
        for margin in (1.0, 1.3, 1.7, 2.2):
            free = centers[site.is_clear(centers + shift, np.full(len(centers), margin * cell))]
            if len(free) < count:
                break
            places = free[:count] + jitter * (cell - radius)[:, None]
            position = np.vstack([cores.position, places])
            shift = -(mass @ position) / mass.sum()
            if site.is_clear(places + shift, radius).all():
                radius, still = np.concatenate([cores.radius, radius]), np.zeros_like(position)
                return Pieces(mass, radius, position + shift, still, cores.spins.copy())
    return None


def one_core(mass: float, radius: float) -> Pieces:
    """A body at rest at 0, with no spin."""
    return Pieces(np.array([mass]), np.array([radius]), *np.zeros((3, 1, 3)))
