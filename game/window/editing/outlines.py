"""Where things are, in arrays: to pick, snap to and draw them, and to find room among them.

Points are x + iy.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....components import Bodies, Drain, Emitter, Joint, Obstacle, Part, Shape
from ....components.axes import as_complex, as_pairs
from ....components.camera import Point
from ....components.outlines import contains
from ....components.placed import all_corners
from ....levels.model.scenery import Fixture
from ....levels.model.shapes import Ground
from ....systems.drawing.part_table import ends_of, joint_table
from .things import Things

BODY, PART, OBSTACLE, GROUND_PIECE = range(4)
"""The groups, in the order of the fields of `Things`."""
_LINE = np.dtype(
    [
        ("group", np.int64),
        ("key", np.int64),
        ("start", complex),
        ("end", complex),
        ("radius", float),
        ("is_edge", bool),  # of a polygon
    ]
)


@dataclass(frozen=True, eq=False)
class Outlines:
    """Each thing is one or more lines with a radius. A ball is one with no length."""

    lines: np.ndarray

    @classmethod
    def joining(cls, *lines: np.ndarray) -> Outlines:
        # As plain bytes they are joined several times as fast as field by field.
        return cls(np.concatenate([each.view(np.uint8) for each in lines]).view(_LINE))

    def only(self, things: Things) -> Outlines:
        return Outlines(self.lines[self._among(things)])

    def without(self, things: Things) -> Outlines:
        return Outlines(self.lines[~self._among(things)]) if things else self

    def things(self, mask: np.ndarray) -> Things:
        """Those to which some lines belong."""
        groups, keys = self.lines["group"][mask], self.lines["key"][mask]
        return Things(*(frozenset(keys[groups == group].tolist()) for group in range(4)))

    @cached_property
    def points(self) -> np.ndarray:
        """Corners, ends and centres of balls."""
        return np.concatenate([self.lines["start"], self.lines["end"]])

    def bounds(self, angle: float = 0.0) -> tuple[complex, complex]:
        """The least and the greatest corner of a box round them, along axes turned by an angle."""
        points, radii = self.points * np.exp(-1j * angle), np.tile(self.lines["radius"], 2)
        x, y = np.real(points), np.imag(points)
        low = complex((x - radii).min(), (y - radii).min())
        return low, complex((x + radii).max(), (y + radii).max())

    def nearest(self, places: np.ndarray | complex) -> np.ndarray:
        """The point on the axis of each line that is nearest to each place."""
        return _nearest(np.asarray(places)[..., None], self.lines["start"], self.lines["end"])

    def gaps(self, places: np.ndarray | complex) -> np.ndarray:
        """From each place to each line. It is negative within the line's radius."""
        return abs(self.nearest(places) - np.asarray(places)[..., None]) - self.lines["radius"]

    def fit_balls(self, places: np.ndarray, radius: float) -> np.ndarray:
        """Which places have room for a ball."""
        free = np.all(self._near(places, radius).gaps(places) >= radius, axis=1)
        for corners in self._polygons:
            free[free] = ~contains(corners, as_pairs(places[free]))
        return free

    def fit_polygon(self, corners: np.ndarray) -> bool:
        """Whether there is room for a polygon."""
        if not self.fit_balls(corners, 0).all():
            return False
        near = self._near(corners, 0)
        own = corners[:, None], np.roll(corners, -1)[:, None]
        others = near.lines["start"], near.lines["end"]
        tips, radii = near.points, np.tile(near.lines["radius"], 2)
        return not (
            (_straddles(*own, *others) & _straddles(*others, *own)).any()
            or (abs(_nearest(tips, *own) - tips) < radii).any()
            or contains(as_pairs(corners), as_pairs(tips)).any()
        )

    @cached_property
    def _polygons(self) -> list[np.ndarray]:
        """The corners of each, as pairs."""
        if not len(edges := self.lines[self.lines["is_edge"]]):
            return []
        is_last = (np.diff(edges["key"]) != 0) | (np.diff(edges["group"]) != 0)
        return np.split(as_pairs(edges["start"]), np.flatnonzero(is_last) + 1)

    def _near(self, places: np.ndarray, radius: float) -> Outlines:
        """The lines that come within a radius of a circle round some places."""
        if not len(self.lines):
            return self
        reach = abs(places - places[0]).max() + radius
        return Outlines(self.lines[self.gaps(places[0]) < reach])

    def _among(self, things: Things) -> np.ndarray:
        among = np.zeros(len(self.lines), bool)
        for group, keys in enumerate(things):
            if keys:
                among |= (self.lines["group"] == group) & np.isin(self.lines["key"], list(keys))
        return among


def body_lines(bodies: Bodies) -> np.ndarray:
    balls = np.ones(len(bodies), bool)
    balls[list(shapes := bodies.objects(Shape))] = False
    return Outlines.joining(ball_lines(bodies, balls), shape_lines(bodies, shapes)).lines


def ball_lines(bodies: Bodies, mask: np.ndarray) -> np.ndarray:
    centers = as_complex(bodies.position[mask, :2])
    return _lines(BODY, bodies.serial[mask], centers, centers, bodies.radius[mask])


def shape_lines(bodies: Bodies, shapes: dict[int, Shape]) -> np.ndarray:
    """The shapes are given by row."""
    if not shapes:
        return np.empty(0, _LINE)
    rows, corners = all_corners(bodies, shapes)
    return _edges(BODY, bodies.serial[rows], as_complex(corners))


def outlet_lines(parts: Mapping[int, Part]) -> np.ndarray:
    """Of the emitters and the drains."""
    outlets = {key: part for key, part in parts.items() if isinstance(part, Emitter | Drain)}
    places = [complex(*part.position) for part in outlets.values()]
    return _lines(PART, list(outlets), places, places, [x.radius for x in outlets.values()])


class JointLines:
    """The lines of some joints. Reading the joints is slow, and placing them again is quick."""

    def __init__(self, parts: Mapping[int, Part]) -> None:
        joints = {key: part for key, part in parts.items() if isinstance(part, Joint)}
        self._keys, self._table = list(joints), joint_table(list(joints.values()))

    def on(self, bodies: Bodies) -> np.ndarray:
        places = ends_of(self._table, bodies).places if self._keys else np.empty((0, 2))
        return _lines(PART, self._keys, places[:, 0], places[:, 1], 0)


def fixed_lines(obstacles: Mapping[int, Fixture], ground: Mapping[int, Ground]) -> np.ndarray:
    """Of entries of a level, by their indices."""
    bars = ((index, bar) for index, entry in obstacles.items() for bar in entry.obstacles())
    return scenery_lines(bars, {index: piece.corners for index, piece in ground.items()})


def scenery_lines(
    bars: Iterable[tuple[int, Obstacle]], ground: Mapping[int, Sequence[Point]]
) -> np.ndarray:
    """Each bar, and the corners of each piece of ground, come with a key."""
    rows = [(OBSTACLE, k, complex(*x.start), complex(*x.end), x.radius, False) for k, x in bars]
    keys = np.repeat(list(ground), [len(corners) for corners in ground.values()])
    corners = np.array([complex(*x) for corners in ground.values() for x in corners], complex)
    return Outlines.joining(np.array(rows, _LINE), _edges(GROUND_PIECE, keys, corners)).lines


def _nearest(places: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The point of each straight line that is nearest to a place."""
    lines = ends - starts
    if not lines.any():  # only balls, as in Space
        return starts + 0 * places
    along = np.real((places - starts) * lines.conj()) / np.maximum(abs(lines) ** 2, 1e-300)
    return starts + np.clip(along, 0, 1) * lines


def _straddles(
    start: np.ndarray, end: np.ndarray, one: np.ndarray, other: np.ndarray
) -> np.ndarray:
    """Whether two points lie on opposite sides of a line."""
    line = (end - start).conj()
    return np.imag(line * (one - start)) * np.imag(line * (other - start)) < 0


def _edges(group: int, keys: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """Of polygons, whose corners follow each other and have their polygon's key."""
    following, firsts = np.arange(len(keys)) + 1, np.flatnonzero(np.diff(keys, prepend=np.nan))
    following[np.roll(firsts, -1) - 1] = firsts
    lines = _lines(group, keys, corners, corners[following], 0)
    lines["is_edge"] = True
    return lines


def _lines(group: int, keys: np.ndarray | list[int], *columns: object) -> np.ndarray:
    lines = np.zeros(len(keys), _LINE)
    for name, values in zip(_LINE.names or (), (group, keys, *columns), strict=False):
        lines[name] = values
    return lines
