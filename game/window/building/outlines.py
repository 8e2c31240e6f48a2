"""Where things are, in arrays: for picking, snapping and drawing. Points are x + iy."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....components import Bodies, Drain, Emitter, Joint, Part, Shape
from ....components.camera import as_complex
from ....components.placed import all_corners
from ....levels.model.scenery import Fixture
from ....levels.model.shapes import Ground
from ....systems.drawing.part_table import ends_of, joint_table
from ..editing.things import Things
from ..tools.solids import nearest_on_lines
from .pieces import Pieces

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
    def of(cls, pieces: Pieces) -> Outlines:
        """Joints are left out, since they take no room."""
        fixed = fixed_lines(pieces.obstacles, pieces.ground)
        return cls(np.concatenate([body_lines(pieces.bodies), outlet_lines(pieces.parts), fixed]))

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

    def gaps(self, point: complex) -> np.ndarray:
        """From a point to each line. It is negative within the line's radius."""
        nearest = nearest_on_lines(point, self.lines["start"], self.lines["end"])
        return abs(nearest - point) - self.lines["radius"]

    def around(self, point: complex) -> Things:
        """The polygons that a point is in. A ray from it crosses an odd number of their edges."""
        starts, ends = self.lines["start"] - point, self.lines["end"] - point
        crossed = self.lines["is_edge"] & ((starts.imag > 0) != (ends.imag > 0))
        crossed &= ((starts.conj() * ends).imag > 0) == (ends.imag > starts.imag)
        rows = np.flatnonzero(crossed)
        owners = self.lines["key"][rows] * 4 + self.lines["group"][rows]
        _, first, counts = np.unique(owners, return_index=True, return_counts=True)
        return self.things(rows[first[counts % 2 == 1]])

    def _among(self, things: Things) -> np.ndarray:
        among = np.zeros(len(self.lines), bool)
        for group, keys in enumerate(things):
            if keys:
                among |= (self.lines["group"] == group) & np.isin(self.lines["key"], list(keys))
        return among


def body_lines(bodies: Bodies) -> np.ndarray:
    balls = np.ones(len(bodies), bool)
    balls[list(shapes := bodies.objects(Shape))] = False
    centers = as_complex(bodies.position[balls, :2])
    rows, corners = all_corners(bodies, shapes)
    return np.concatenate(
        [
            _lines(BODY, bodies.serial[balls], centers, centers, bodies.radius[balls]),
            _edges(BODY, bodies.serial[rows], as_complex(corners)),
        ]
    )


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
    bars = [
        (OBSTACLE, index, complex(*bar.start), complex(*bar.end), bar.radius, False)
        for index, entry in obstacles.items()
        for bar in entry.obstacles()
    ]
    keys = np.repeat(list(ground), [len(piece.corners) for piece in ground.values()])
    corners = np.array([complex(*x) for piece in ground.values() for x in piece.corners], complex)
    return np.concatenate([np.array(bars, _LINE), _edges(GROUND_PIECE, keys, corners)])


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
