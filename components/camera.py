"""How a simulation is looked at. Neither component changes the physics, and neither rewinds."""

import cmath
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Point = tuple[float, float]
NOBODY, CENTER_OF_MASS = -1, -2
"""What a camera may follow, other than a body's serial."""


@dataclass
class Camera:
    """A view from above. The screen is in window units from the bottom left, at any pixel ratio.

    >>> camera = Camera(center=(10, -5), scale=50, size=(1600, 900))
    >>> camera.to_world((1200, 650)).tolist()
    [18.0, -1.0]
    """

    rewinds: ClassVar[bool] = False

    center: Point = (0.0, 0.0)
    """What is in the middle of the screen, measured from `origin` along the turned axes."""
    scale: float = 1.0
    """Window units to one unit of length."""
    size: Point = (1280.0, 720.0)
    follow: int = NOBODY
    """A serial or CENTER_OF_MASS, which CameraSystem keeps `origin` on."""
    toward: int = NOBODY
    """A serial that CameraSystem keeps to the right of `origin`, by setting `angle`."""
    origin: Point = (0.0, 0.0)
    angle: float = 0.0
    extent: Point | None = None
    """A width and height that stay in view on a resize, until the player pans or zooms."""

    @property
    def turn(self) -> complex:
        """The factor that takes a world offset, as x + iy, to an offset on the screen."""
        return cmath.rect(self.scale, -self.angle)

    @property
    def middle(self) -> complex:
        """The point of the world in the middle of the screen."""
        return complex(*self.origin) + complex(*self.center) * cmath.rect(1, self.angle)

    def to_screen(self, points: ArrayLike) -> NDArray[np.float64]:
        """Where points of the world appear. Takes and gives shape (..., 2)."""
        return as_pairs((as_complex(points) - self.middle) * self.turn + complex(*self.size) / 2)

    def to_world(self, points: ArrayLike) -> NDArray[np.float64]:
        """What lies under points of the screen. Takes and gives shape (..., 2)."""
        return as_pairs((as_complex(points) - complex(*self.size) / 2) / self.turn + self.middle)

    def pan(self, dx: float, dy: float) -> None:
        """Drag the picture by this many window units."""
        self.center = self.center[0] - dx / self.scale, self.center[1] - dy / self.scale
        self.extent = None

    def zoom(self, factor: float, at: Point) -> None:
        """Magnify about a point of the screen, which keeps showing the same place."""
        dx, dy = at[0] - self.size[0] / 2, at[1] - self.size[1] / 2
        self.pan(-dx, -dy)
        self.scale *= factor
        self.pan(dx, dy)

    def frame(self, center: Point, extent: Point) -> None:
        """Show all of a rectangle. One of its sides may be 0."""
        self.center, self.extent = center, extent
        self.resize(self.size)

    def resize(self, size: Point) -> None:
        self.size = max(size[0], 1), max(size[1], 1)
        if self.extent:
            self.scale = 1 / max(self.extent[0] / self.size[0], self.extent[1] / self.size[1])


@dataclass
class Overlays:
    """What is drawn besides the bodies. Bodies are named by serial."""

    rewinds: ClassVar[bool] = False

    show: set[str] = field(default_factory=set)
    """Any of center_of_mass, orbits, swept_areas and names."""
    watched: int | None = None
    selected: int | None = None

    @property
    def subject(self) -> int | None:
        """The body that the readings are of."""
        return self.watched if self.selected is None else self.selected


def as_complex(points: ArrayLike) -> NDArray[np.complex128]:
    """Pairs (..., 2) as x + iy, without a copy. numpy is slow along an axis of length 2."""
    return np.ascontiguousarray(points, float).view(complex)[..., 0]


def as_pairs(points: ArrayLike) -> NDArray[np.float64]:
    """The reverse of `as_complex`."""
    return np.ascontiguousarray(np.asarray(points, complex)[..., None]).view(float)
