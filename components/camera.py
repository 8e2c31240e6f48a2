"""The camera and the overlays. They do not affect the physics, and are not in snapshots."""

import cmath
import math
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .axes import as_complex, as_pairs, with_axes
from .perspective import FARTHEST, NEAREST, Perspective
from .sheet import ReferencePlane

Point = tuple[float, float]
NOBODY, CENTER_OF_MASS = -1, -2
"""What a camera may follow, other than a body's serial."""
DEFAULT_SIZE = 1280, 720
"""The width and height of a new window, in window units."""
UP = 0.0, 0.0, 1.0
GRAZING = 0.3  # a plane that is seen at an angle with a smaller sine is too thin to point at
_LARGE = 0.05  # of its distance; the outline of a larger sphere is not its radius, magnified
_WIDEST = math.radians(80)  # from the line of sight, beyond which an outline is cut
_OUT_OF_SIGHT = 1e6  # window units from the middle, where points behind the eye are put


@dataclass
class Camera:
    """A view from above or, with a `perspective`, from the side.

    The screen is in window units from the bottom left, at any pixel ratio. Points of the world
    have two axes or three. In perspective, one with two lies on the sheet, and one with three is
    at its true place.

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
    """With None, the view is from straight above."""
    center_z: float = 0.0
    origin_z: float = 0.0
    """The third coordinates of `center` and of `origin`."""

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
        up = -back[2] * right[1], back[2] * right[0], back[0] * right[1] - back[1] * right[0]
        return np.array([right, up, back])

    @property
    def position(self) -> NDArray[np.float64]:
        """The eye (x, y, z). In the view from above, z is infinite."""
        if self.perspective is None:
            return np.array([*self.target[:2], math.inf])
        return self.target - self.direction * self.eye_distance / self.scale

    @property
    def eye_distance(self) -> float:
        """From the eye to `target`, in window units. It is infinite in the view from above."""
        return self.perspective.distance(self.size[1]) if self.perspective else math.inf

    @property
    def middle(self) -> complex:
        """The point of the world in the middle of the screen, as x + iy."""
        return complex(*self.origin) + complex(*self.center) * cmath.rect(1, self.angle)

    @property
    def target(self) -> NDArray[np.float64]:
        """The same point, as (x, y, z). The eye looks at it, and turns around it."""
        middle = self.middle
        return np.array([middle.real, middle.imag, self.origin_z + self.center_z])

    def to_screen(self, points: ArrayLike) -> NDArray[np.float64]:
        """Where points of the world appear. Takes shape (..., 2) or (..., 3); gives (..., 2)."""
        places = self._project(points)[0] if self.perspective else self.to_plane(points)
        return as_pairs(places + complex(*self.size) / 2)

    def to_view(self, points: ArrayLike) -> NDArray[np.float64]:
        """Points of the world along the vectors of `basis`, in window units from `target`."""
        places, heights = self.to_plane(points), self._heights(points)
        elevation = self.perspective.elevation if self.perspective else math.pi / 2
        sin, cos, y = math.sin(elevation), math.cos(elevation) * bool(self.perspective), places.imag
        return np.stack([places.real, y * sin + heights * cos, heights * sin - y * cos], axis=-1)

    def depth_of(self, points: ArrayLike) -> NDArray[np.float64]:
        """How far points lie ahead of the eye, along `direction`. From above, it is −z."""
        if self.perspective is None:
            return -with_axes(points, 3)[..., 2]
        return (self.eye_distance - self.to_view(points)[..., 2]) / self.scale

    def to_plane(self, points: ArrayLike) -> NDArray[np.complex128]:
        """Points of the world as seen from above: x + iy, in window units from the middle."""
        return (as_complex(with_axes(points, 2)) - self.middle) * self.turn

    def scale_at(self, points: ArrayLike) -> NDArray[np.float64] | float:
        """Window units per unit of length at points of the world. In 3D it falls with depth."""
        if self.perspective is None:
            return self.scale
        return self.scale * self._project(points)[1]

    def discs(
        self, centers: NDArray[np.float64], radii: NDArray[np.float64]
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The circles on the screen that n spheres cover: their middles (n, 2) and their radii.

        Close to a sphere with three axes, the circle has the sphere's true horizon as its edge.
        """
        if self.perspective is None:
            return self.to_screen(centers), radii * self.scale
        offsets, magnifications = self._project(centers)
        places = as_pairs(offsets + complex(*self.size) / 2)
        sizes = radii * self.scale * magnifications
        if centers.shape[-1] == 2:
            return places, sizes
        focal, (x, y, z) = self.eye_distance, self.to_view(centers).T
        aside, ahead, reach = np.hypot(x, y), focal - z, radii * self.scale
        distances = np.hypot(aside, ahead)
        if len(k := np.flatnonzero(reach > _LARGE * distances)):
            # The angles from the line of sight to the centre, and from the centre to the horizon.
            off = np.arctan2(aside[k], ahead[k])
            half = np.arcsin(np.minimum(reach[k] / distances[k], 1))
            near, far = focal * np.tan(np.clip([off - half, off + half], -_WIDEST, _WIDEST))
            seen = (near < far) & (reach[k] < distances[k])  # nothing is seen of it from inside
            bearings = np.exp(1j * np.arctan2(y[k], x[k]))
            middles = np.where(seen, (near + far) / 2, _OUT_OF_SIGHT) * bearings
            places[k] = as_pairs(middles + complex(*self.size) / 2)
            sizes[k] = seen * (far - near) / 2
        return places, sizes

    def to_world(self, points: ArrayLike) -> NDArray[np.float64]:
        """What lies under points of the screen, at z = 0. Takes and gives shape (..., 2)."""
        places = as_complex(points) - complex(*self.size) / 2
        if self.perspective:
            if isinstance(self.perspective.sheet, ReferencePlane):
                return self.to_space(points, (0, 0, 0))[..., :2]
            places = self.perspective.pick(places, self.size[1])
        return as_pairs(places / self.turn + self.middle)

    def to_space(
        self, points: ArrayLike, through: ArrayLike, normal: ArrayLike = UP
    ) -> NDArray[np.float64]:
        """What lies under points of the screen, in a plane through a point. Gives (..., 3).

        A line of sight that misses the plane ends far away.
        """
        basis, normal = self.basis, np.asarray(normal, float)
        offsets = (np.asarray(points, float) - np.divide(self.size, 2)) @ basis[:2] / self.scale
        starts, ways = self.target + offsets, offsets * self.scale / self.eye_distance - basis[2]
        with np.errstate(divide="ignore", invalid="ignore"):
            beyond = (with_axes(through, 3) - starts) @ normal / (ways @ normal)
        if self.perspective:
            distance = self.eye_distance / self.scale
            hits = (beyond > (NEAREST - 1) * distance) & (beyond < (FARTHEST - 1) * distance)
            beyond = np.where(hits, beyond, (FARTHEST - 1) * distance)
        return starts + np.nan_to_num(beyond, posinf=0, neginf=0)[..., None] * ways

    def workable(self, normal: ArrayLike = UP) -> NDArray[np.float64]:
        """The normal of a plane to point in: this one, or the screen's if this is seen edge-on."""
        back, normal = -self.direction, np.asarray(normal, float)
        return normal if abs(back @ normal) >= GRAZING else back

    def pan(self, dx: float, dy: float) -> None:
        """Drag the picture by this many window units."""
        if self._is_free and not np.array_equal(self.workable(), UP):
            self._move(-np.array([dx, dy]) @ self.basis[:2] / self.scale)
            return
        if self.perspective:  # the plane is foreshortened
            sin = math.sin(self.perspective.elevation)
            dy /= math.copysign(max(abs(sin), GRAZING), sin)
        self._shift(-complex(dx, dy))

    def orbit(self, dx: float, dy: float) -> None:
        """Rotate the 3D view about its middle by a drag. The 2D view pans instead."""
        (self.perspective.orbit if self.perspective else self.pan)(dx, dy)

    def zoom(self, factor: float, at: Point, through: ArrayLike | None = None) -> None:
        """Magnify about a point of the screen, which keeps showing the same place.

        Over a reference plane, the eye closes in on the depth of the point `through`, if given.
        """
        if self._is_free:
            plane = (self.target, self.workable()) if through is None else (through, self.direction)
            gap = self.to_space(at, *plane) - self.target
            if through is None:  # it may point at the sky
                gap /= max(math.hypot(*gap) * self.scale / math.hypot(*self.size), 1)
            self._move(gap * (1 - 1 / factor) * (at != (self.size[0] / 2, self.size[1] / 2)))
            self.scale *= factor
            return
        offset = complex(*at) - complex(*self.size) / 2
        if offset and self.perspective:
            offset = complex(self.perspective.pick(np.asarray(offset), self.size[1]))
        offset /= max(abs(offset) / math.hypot(*self.size), 1)  # in 3D it may point at the sky
        self._shift(offset)
        self.scale *= factor
        self._shift(-offset)

    def frame(self, center: tuple[float, ...], extent: Point) -> None:
        """Show all of a rectangle. One of its sides may be 0, and its centre may have a z."""
        self.center, self.extent = (center[0], center[1]), extent
        self.center_z = center[2] if len(center) > 2 else 0.0
        self.resize(self.size)

    def resize(self, size: Point) -> None:
        self.size = max(size[0], 1), max(size[1], 1)
        if self.extent:
            self.scale = 1 / max(self.extent[0] / self.size[0], self.extent[1] / self.size[1])

    @property
    def _azimuth(self) -> float:
        return self.perspective.azimuth if self.perspective else 0.0

    @property
    def _is_free(self) -> bool:
        """Whether the eye may be on any side of the plane z = 0."""
        return self.perspective is not None and isinstance(self.perspective.sheet, ReferencePlane)

    def _project(self, points: ArrayLike) -> tuple[NDArray[np.complex128], NDArray[np.float64]]:
        """Places on the screen from its middle, in perspective, and the magnification at each."""
        assert self.perspective is not None
        places, heights = self.to_plane(points), self._heights(points)
        places, magnifications = self.perspective.project(places, self.size[1], heights)
        if np.shape(points)[-1] == 3 and (behind := magnifications >= 1 / NEAREST).any():
            places = np.where(behind, _OUT_OF_SIGHT * np.exp(1j * np.angle(places)), places)
            magnifications = np.where(behind, 0.0, magnifications)
        return places, magnifications

    def _heights(self, points: ArrayLike) -> NDArray[np.float64]:
        """How far points of the world lie above `target`, in window units."""
        points, target = np.asarray(points, float), self.origin_z + self.center_z
        if points.shape[-1] == 2 and self.perspective:
            return self.perspective.sheet.height(self.to_plane(points)) - target * self.scale
        return (with_axes(points, 3)[..., 2] - target) * self.scale

    def _move(self, offset: NDArray[np.float64]) -> None:
        """Move the middle of the view by a vector of the world."""
        self._shift(complex(*offset[:2]) * self.turn)
        self.center_z += offset.item(2)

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
    plane: bool = True
    """Whether the perspective view shows its reference plane, and the stalks down to it."""

    @property
    def subject(self) -> int | None:
        """The body whose readings are shown: the selected one, or else the watched one."""
        return self.watched if self.selected is None else self.selected
