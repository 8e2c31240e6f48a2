"""The camera and the overlays. They do not affect the physics, and are not in snapshots."""

import cmath
import math
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .axes import with_axes
from .perspective import Perspective

Point = tuple[float, float]
NOBODY, CENTER_OF_MASS = -1, -2
"""What a camera may follow, other than a body's serial."""
DEFAULT_SIZE = 1280, 720
"""The width and height of a new window, in window units."""


@dataclass
class Camera:
    """A view from above or, with a `perspective`, from the side.

    The screen is in window units from the bottom left, at any pixel ratio.

    >>> camera = Camera(center=(10, -5), scale=50, size=(1600, 900))
    >>> camera.to_world((1200, 650)).tolist()
    [18.0, -1.0]
    """

    rewinds: ClassVar[bool] = False

    center: Point = (0.0, 0.0)
    """What is in the middle of the screen, measured from `origin` along the turned axes."""
    scale: float = 1.0
    """Window units per unit of length. In 3D, this holds at the middle of the view."""
    size: Point = DEFAULT_SIZE
    follow: int = NOBODY
    """A serial or CENTER_OF_MASS, which CameraSystem keeps `origin` on."""
    toward: int = NOBODY
    """A serial that CameraSystem keeps to the right of `origin`, by setting `angle`."""
    origin: Point = (0.0, 0.0)
    angle: float = 0.0
    extent: Point | None = None
    """A width and height that stay in view on a resize, until the player pans or zooms."""
    perspective: Perspective | None = None
    """If it is set, the view is 3D, and points of the world lie on its sheet."""

    @property
    def turn(self) -> complex:
        """The complex factor that rotates and scales a world offset, as `to_plane` does."""
        return cmath.rect(self.scale, -self.angle - self._azimuth)

    @property
    def direction(self) -> NDArray[np.float64]:
        """The unit vector (x, y, z) along which it looks."""
        elevation = self.perspective.elevation if self.perspective else math.pi / 2
        ahead = 1j * cmath.rect(math.cos(elevation), self.angle + self._azimuth)
        return np.array([ahead.real, ahead.imag, -math.sin(elevation)])

    @property
    def basis(self) -> NDArray[np.float64]:
        """Three unit vectors of the world, one in each row: right, up, and towards the eye."""
        right = cmath.rect(1, self.angle + self._azimuth)
        right, back = np.array([right.real, right.imag, 0.0]), -self.direction
        return np.array([right, np.cross(back, right), back])

    @property
    def position(self) -> NDArray[np.float64]:
        """The eye (x, y, z), with z from the height that it looks at. In 2D, z is infinite."""
        target = np.array([self.middle.real, self.middle.imag, 0.0])
        if self.perspective is None:
            return np.array([*target[:2], math.inf])
        return target - self.direction * self.perspective.distance(self.size[1]) / self.scale

    @property
    def middle(self) -> complex:
        """The point of the world in the middle of the screen."""
        return complex(*self.origin) + complex(*self.center) * cmath.rect(1, self.angle)

    def to_screen(self, points: ArrayLike) -> NDArray[np.float64]:
        """Where points of the world appear. Takes and gives shape (..., 2)."""
        places = self.to_plane(points)
        if self.perspective:
            places = self.perspective.project(places, self.size[1])[0]
        return as_pairs(places + complex(*self.size) / 2)

    def to_plane(self, points: ArrayLike) -> NDArray[np.complex128]:
        """Points of the world as seen from above: x + iy, in window units from the middle."""
        return (as_complex(with_axes(points, 2)) - self.middle) * self.turn

    def scale_at(self, points: ArrayLike) -> NDArray[np.float64] | float:
        """Window units per unit of length at points of the world. In 3D it falls with depth."""
        if self.perspective is None:
            return self.scale
        return self.scale * self.perspective.project(self.to_plane(points), self.size[1])[1]

    def to_world(self, points: ArrayLike) -> NDArray[np.float64]:
        """What lies under points of the screen. Takes and gives shape (..., 2)."""
        return as_pairs(self._under(points) / self.turn + self.middle)

    def pan(self, dx: float, dy: float) -> None:
        """Drag the picture by this many window units."""
        if self.perspective:  # the plane is foreshortened
            dy /= max(math.sin(self.perspective.elevation), 0.3)
        self._shift(-complex(dx, dy))

    def orbit(self, dx: float, dy: float) -> None:
        """Rotate the 3D view about its middle by a drag. The 2D view pans instead."""
        (self.perspective.orbit if self.perspective else self.pan)(dx, dy)

    def zoom(self, factor: float, at: Point) -> None:
        """Magnify about a point of the screen, which keeps showing the same place."""
        middle = at == (self.size[0] / 2, self.size[1] / 2)
        offset = 0j if middle else complex(self._under(at))
        offset /= max(abs(offset) / math.hypot(*self.size), 1)  # in 3D it may point at the sky
        self._shift(offset)
        self.scale *= factor
        self._shift(-offset)

    def frame(self, center: Point, extent: Point) -> None:
        """Show all of a rectangle. One of its sides may be 0."""
        self.center, self.extent = center, extent
        self.resize(self.size)

    def resize(self, size: Point) -> None:
        self.size = max(size[0], 1), max(size[1], 1)
        if self.extent:
            self.scale = 1 / max(self.extent[0] / self.size[0], self.extent[1] / self.size[1])

    @property
    def _azimuth(self) -> float:
        return self.perspective.azimuth if self.perspective else 0.0

    def _under(self, points: ArrayLike) -> NDArray[np.complex128]:
        places = as_complex(points) - complex(*self.size) / 2
        return self.perspective.pick(places, self.size[1]) if self.perspective else places

    def _shift(self, offset: complex) -> None:
        """Move the middle of the view to a point of `to_plane`."""
        center = complex(*self.center) + offset * cmath.rect(1, self._azimuth) / self.scale
        self.center, self.extent = (center.real, center.imag), None


@dataclass
class Overlays:
    """What is drawn besides the bodies. Bodies are named by serial."""

    rewinds: ClassVar[bool] = False

    show: set[str] = field(default_factory=set)
    """The names of the overlays, as in a level's `show`, such as orbits and names."""
    watched: int | None = None
    selected: int | None = None

    @property
    def subject(self) -> int | None:
        """The body whose readings are shown: the selected one, or else the watched one."""
        return self.watched if self.selected is None else self.selected


def as_complex(points: ArrayLike) -> NDArray[np.complex128]:
    """Pairs (..., 2) as x + iy, without a copy. numpy is slow along an axis of length 2."""
    return np.ascontiguousarray(points, float).view(complex)[..., 0]


def as_pairs(points: ArrayLike) -> NDArray[np.float64]:
    """The reverse of `as_complex`."""
    return np.ascontiguousarray(np.asarray(points, complex)[..., None]).view(float)
