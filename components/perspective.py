"""The perspective projection of the 3D view."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from .sheet import Sheet

ComplexPoints = NDArray[np.complex128]
Floats = NDArray[np.float64]
FIELD_OF_VIEW_LIMITS = math.radians(10), math.radians(80)
# The near and far limits, as multiples of the eye's distance. A point nearer than NEAREST, or
# behind the eye, is projected off the screen. A ray that misses the sheet ends at FARTHEST.
NEAREST = 0.05
FARTHEST = 12.0
_RADIANS_PER_UNIT = 0.006  # how far the eye turns for each window unit of a drag


@dataclass
class Perspective:
    """An eye that looks at the middle of the view from an angle.

    Its distance is such that the scale at the middle equals the camera's. Points of the plane and
    of the screen are x + iy, in window units from the middle. `field_of_view` spans
    `screen_height`.
    """

    azimuth: float = 0.0
    """The direction of the eye from the middle, anticlockwise from −y, in radians."""
    elevation: float = math.radians(36)
    field_of_view: float = math.radians(35)
    sheet: Sheet = field(default_factory=Sheet)
    """`CameraSystem` replaces it in each frame."""

    def distance(self, screen_height: float) -> float:
        """The distance from the eye to the middle of the view, in window units."""
        return screen_height / 2 / math.tan(self.field_of_view / 2)

    def orbit(self, dx: float, dy: float) -> None:
        """Turn the scene, as if it were dragged by this many window units."""
        self.azimuth = (self.azimuth - dx * _RADIANS_PER_UNIT) % math.tau
        self.elevation -= dy * _RADIANS_PER_UNIT
        self.limit_elevation()

    def limit_elevation(self) -> None:
        """Keep the eye among the places from which the sheet may be seen."""
        self.elevation = min(max(self.elevation, self.sheet.lowest_elevation), math.pi / 2)

    def widen(self, factor: float) -> None:
        """Multiply the field of view by a factor, within its limits."""
        narrowest, widest = FIELD_OF_VIEW_LIMITS
        self.field_of_view = min(max(self.field_of_view * factor, narrowest), widest)

    def project(
        self, points: ComplexPoints, screen_height: float, heights: Floats | None = None
    ) -> tuple[ComplexPoints, Floats]:
        """The screen positions of points, and the magnification at each.

        Without `heights` above the middle of the view, the points lie on the sheet.
        """
        sin, cos = math.sin(self.elevation), math.cos(self.elevation)
        heights = self.sheet.height(points) if heights is None else heights
        depths = 1 + (np.imag(points) * cos - heights * sin) / self.distance(screen_height)
        magnifications = 1 / np.maximum(depths, NEAREST)
        places = np.real(points) + 1j * (np.imag(points) * sin + heights * cos)
        return places * magnifications, magnifications

    def pick(self, points: ComplexPoints, screen_height: float) -> ComplexPoints:
        """Where the rays through points of the screen first meet the sheet."""
        sin, cos = math.sin(self.elevation), math.cos(self.elevation)
        distance = self.distance(screen_height)
        x, y = np.real(points)[..., None], np.imag(points)[..., None]
        heading, climb = x + 1j * (y * sin + distance * cos), y * cos - distance * sin
        # Sample each ray finely enough to find a small well, then refine around the first hit.
        depths = np.geomspace(NEAREST, FARTHEST, 1024) + 0 * x
        for _ in range(5):
            places = depths * heading - 1j * distance * cos
            under = distance * sin + depths * climb <= self.sheet.height(places)
            under[..., 0], under[..., -1] = False, True
            first = under.argmax(-1)[..., None]
            near, far = (np.take_along_axis(depths, k, -1) for k in (first - 1, first))
            depths = near + (far - near) * np.linspace(0, 1, 64)
        return depths[..., 32] * heading[..., 0] - 1j * distance * cos
