"""Which points lie behind the large bodies on the screen, and which in front of them.

Layers are painted from back to front, with no depth buffer, because glows and smooth edges are
translucent. So lines and dust are drawn behind all bodies, and those of their parts that lie in
front of a large one are drawn again afterwards.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...components import Camera
from ...components.axes import lengths
from ..physics.compiler import Floats

LARGE_FROM = 7.0  # window units of radius; nobody misses a line in front of a smaller body
MAX_LARGE, MAX_SMALL = 12, 12
RIM = 2.0  # window units beyond its edge that still count as over a sphere


@dataclass(frozen=True, eq=False)
class Occluders:
    """The large bodies in view, and the small ones that overlap those on the screen.

    Points and lengths are those of `Camera.to_view`.
    """

    eye_distance: float
    centers: Floats
    radii: Floats
    large: int
    """The first so many are the large ones."""
    discs: Floats
    """The x, y and radius of each large one on the screen."""

    @classmethod
    def of(cls, camera: Camera, positions: Floats, radii: Floats, discs: Floats) -> Self:
        """From bodies of the world, and the discs that they are drawn as."""
        large = np.argsort(-discs[:, 2], kind="stable")[:MAX_LARGE]
        large = large[discs[large, 2] >= LARGE_FROM]
        over = (lengths(discs[:, None, :2] - discs[large, :2]) < discs[large, 2]).any(1)
        over[large] = False
        chosen = np.append(large, np.flatnonzero(over)[:MAX_SMALL])
        centers, sizes = camera.to_view(positions[chosen]), radii[chosen] * camera.scale
        # A small body may be drawn larger than it is.
        drawn = discs[chosen, 2] * (1 - centers[:, 2] / camera.eye_distance)
        sizes[len(large) :] = drawn[len(large) :]
        return cls(camera.eye_distance, centers, sizes, len(large), discs[large])

    def hide(self, points: Floats) -> np.ndarray:
        """Which points are behind a sphere, or inside one."""
        hidden = np.zeros(len(points), bool)
        for k, radius in enumerate(self.radii.tolist()):
            miss2, ahead = self._passes(points, k)
            hidden |= miss2 + np.maximum(ahead, 0) ** 2 < radius**2
        return hidden

    def eclipse(self, centers: Floats) -> np.ndarray:
        """Which centres of bodies are behind a large sphere, other than their own."""
        hidden = np.zeros(len(centers), bool)
        for k, radius in enumerate(self.radii[: self.large].tolist()):
            miss2, ahead = self._passes(centers, k)
            hidden |= (miss2 < radius**2) & (ahead < -1e-6 * radius)
        return hidden

    def lie_behind(self, points: Floats) -> np.ndarray:
        """Which points are seen against a large sphere, with nothing in front of them."""
        over = np.zeros(len(points), bool)
        for k in range(self.large):
            reach = self.radii[k] * (1 + RIM / self.discs[k, 2])
            over |= self._passes(points, k)[0] < reach**2
        over[over] = ~self.hide(points[over])
        return over

    def _passes(self, points: Floats, k: int) -> tuple[Floats, Floats]:
        """How the lines of sight through points pass a sphere's centre.

        Gives the squared distance by which each misses it, and how far beyond the point that is.
        """
        (x, y, z), (cx, cy, cz) = points.T, self.centers[k]
        dx, dy, dz = cx - x, cy - y, cz - z
        u, v, w = x / self.eye_distance, y / self.eye_distance, z / self.eye_distance - 1
        ahead = (dx * u + dy * v + dz * w) / np.sqrt(u * u + v * v + w * w + 1e-30)
        return dx * dx + dy * dy + dz * dz - ahead * ahead, ahead
