"""The sheet that bodies rest on in the 3D view."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

MOST_WELLS, MOST_THROATS = 40, 8  # as in perspective.glsl
_BLOCK = 1024  # points at a time, so that their distances to every well stay in the cache


@dataclass(frozen=True, eq=False)
class Sheet:
    """Heights over the plane. All lengths are those of `Camera.to_plane`, in window units.

    A well adds −strength / √(max(r, core)² + width²), which is a softened potential.
    A throat adds Flamm's paraboloid, 2√(r_s(r − r_s)).
    """

    wells: NDArray[np.float64] = field(default_factory=lambda: np.empty((0, 8)))
    """Rows of x, y, strength, width, core, and a colour."""
    throats: NDArray[np.float64] = field(default_factory=lambda: np.empty((0, 3)))
    """Rows of x, y and r_s."""
    level: float = 0.0
    """The height that the camera looks at, which counts as 0."""
    deepened: bool = False
    """Whether any well is deeper than its mass makes it."""

    def height(self, points: ArrayLike) -> NDArray[np.float64]:
        """Over points given as x + iy. perspective.glsl does the same for the mesh and for dust."""
        given = np.asarray(points, complex)
        flat, heights = given.ravel(), np.full(given.size, -self.level)
        for start in range(0, given.size, _BLOCK):
            block, out = flat[start : start + _BLOCK], heights[start : start + _BLOCK]
            x, y, strength, width, core = self.wells.T[:5, :, None]
            squares = np.maximum((np.real(block) - x) ** 2 + (np.imag(block) - y) ** 2, core**2)
            out -= (strength / np.sqrt(squares + width**2)).sum(0)
            for x, y, horizon in self.throats.tolist():
                out += 2 * np.sqrt(horizon * np.maximum(abs(block - complex(x, y)) - horizon, 0))
        return heights.reshape(given.shape)

    @property
    def label(self) -> str:
        """What the heights mean."""
        potential = "gravitational potential" + ", small wells deepened" * self.deepened
        if not len(self.throats):
            return f"Sheet: {potential}"
        flamm = "Sheet: Flamm’s paraboloid, to scale"
        return f"{flamm}; elsewhere, {potential}" if len(self.wells) else flamm
