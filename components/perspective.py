"""What a camera adds to see the plane from the side."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from .sheet import Sheet

Plane = NDArray[np.complex128]
ELEVATIONS = math.radians(8), math.radians(90)
FIELDS = math.radians(10), math.radians(80)
NEAREST = 0.05  # of the eye's distance; what is nearer, or behind it, is thrown off the screen
FARTHEST = 12.0  # of the eye's distance; a ray into the sky is taken to end there
_RADIANS = 0.006  # of orbiting, for each window unit of a drag


@dataclass
class Perspective:
    """An eye that looks at the middle of the view, from so far that the scale there is the
    camera's. Points of the plane and of the screen are x + iy, in window units from the middle.

    `tall` is the height of the screen, which `field_of_view` spans.
    """

    azimuth: float = 0.0
    """How far the eye has gone round, anticlockwise from −y, in radians."""
    elevation: float = math.radians(36)
    field_of_view: float = math.radians(35)
    sheet: Sheet = field(default_factory=Sheet)
    """CameraSystem shapes it each frame."""

    def distance(self, tall: float) -> float:
        return tall / 2 / math.tan(self.field_of_view / 2)

    def orbit(self, dx: float, dy: float) -> None:
        """Turn the scene, as if it were dragged by this many window units."""
        self.azimuth = (self.azimuth - dx * _RADIANS) % math.tau
        self.elevation = min(max(self.elevation - dy * _RADIANS, ELEVATIONS[0]), ELEVATIONS[1])

    def widen(self, factor: float) -> None:
        self.field_of_view = min(max(self.field_of_view * factor, FIELDS[0]), FIELDS[1])

    def project(self, points: Plane, tall: float) -> tuple[Plane, NDArray[np.float64]]:
        """Where points on the sheet appear, and how much nearness magnifies them."""
        sin, cos = math.sin(self.elevation), math.cos(self.elevation)
        heights = self.sheet.height(points)
        depths = 1 + (np.imag(points) * cos - heights * sin) / self.distance(tall)
        gains = 1 / np.maximum(depths, NEAREST)
        return (np.real(points) + 1j * (np.imag(points) * sin + heights * cos)) * gains, gains

    def pick(self, points: Plane, tall: float) -> Plane:
        """Where the rays through points of the screen first meet the sheet."""
        sin, cos, distance = math.sin(self.elevation), math.cos(self.elevation), self.distance(tall)
        x, y = np.real(points)[..., None], np.imag(points)[..., None]
        heading, climb = x + 1j * (y * sin + distance * cos), y * cos - distance * sin
        # A ray is sampled closely enough to find a small well, and then ever closer to the hit.
        depths = np.geomspace(NEAREST, FARTHEST, 1024) + 0 * x
        for _ in range(5):
            places = depths * heading - 1j * distance * cos
            under = distance * sin + depths * climb <= self.sheet.height(places)
            under[..., 0], under[..., -1] = False, True
            first = under.argmax(-1)[..., None]
            near, far = (np.take_along_axis(depths, k, -1) for k in (first - 1, first))
            depths = near + (far - near) * np.linspace(0, 1, 64)
        return depths[..., 32] * heading[..., 0] - 1j * distance * cos
