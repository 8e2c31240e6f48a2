"""What the perspective view draws at z = 0: a sheet that masses bend, or a flat plane."""

import math
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

MAX_WELLS, MAX_THROATS = 40, 8  # the sizes of the arrays in perspective.glsl
# Columns of `Sheet.wells`. COLOR is the first of three.
X, Y, STRENGTH, WIDTH, CORE, COLOR = range(6)
WELL_COLUMNS = COLOR + 3
# Points are handled in blocks, so that their distances to all wells stay in the CPU cache.
_BLOCK_SIZE = 1024


@dataclass(frozen=True, eq=False)
class Sheet:
    """A height for each point of the plane. Lengths are window units, as in `Camera.to_plane`.

    A well is the dip that a mass makes. At the distance r it adds −strength / √(max(r, core)² +
    width²), which is a softened potential. A throat is the funnel of a black hole with the
    Schwarzschild radius r_s. It adds Flamm's paraboloid, 2√(r_s(r − r_s)).
    """

    lowest_elevation: ClassVar[float] = math.radians(8)
    """The eye stays this far above the sheet, since from below a well would look like a hill."""

    wells: NDArray[np.float64] = field(default_factory=lambda: np.empty((0, WELL_COLUMNS)))
    """Rows of x, y, strength, width, core, and a colour."""
    throats: NDArray[np.float64] = field(default_factory=lambda: np.empty((0, 3)))
    """Rows of x, y and r_s."""
    level: float = 0.0
    """The height that the camera looks at, which counts as 0."""
    deepened: bool = False
    """Whether any well is deeper than its mass alone would make it."""

    def height(self, points: ArrayLike) -> NDArray[np.float64]:
        """The heights at points given as x + iy. perspective.glsl has the same formula."""
        given = np.asarray(points, complex)
        flat, heights = given.ravel(), np.full(given.size, -self.level)
        for start in range(0, given.size, _BLOCK_SIZE):
            block, out = flat[start : start + _BLOCK_SIZE], heights[start : start + _BLOCK_SIZE]
            x, y, strength, width, core = self.wells.T[:COLOR, :, None]
            squares = np.maximum((np.real(block) - x) ** 2 + (np.imag(block) - y) ** 2, core**2)
            out -= (strength / np.sqrt(squares + width**2)).sum(0)
            for x, y, horizon in self.throats.tolist():
                out += 2 * np.sqrt(horizon * np.maximum(abs(block - complex(x, y)) - horizon, 0))
        return heights.reshape(given.shape)

    @property
    def label(self) -> str:
        """A caption that says what the heights mean."""
        wells = "Dips show gravity’s potential" + ", small ones deepened" * self.deepened
        if not len(self.throats):
            return wells
        funnel = "The funnel shows how a black hole curves space, to scale"
        return f"{funnel}.\n{wells}" if len(self.wells) else funnel


class ReferencePlane(Sheet):
    """The plane z = 0, which nothing bends. It may be seen edge-on and from below."""

    lowest_elevation = -math.pi / 2

    @property
    def label(self) -> str:
        """Its heights mean nothing, so it has no caption."""
        return ""
