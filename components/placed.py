"""Where the outlines of bodies and the ends of joints are in the world, and turning bodies."""

import numpy as np

from .bodies import Bodies
from .body import Engine, Pole, Spin
from .outlines import Floats, turned
from .parts import GROUND, Anchor
from .shape import Shape
from .sprite import sprites_in


def angle_of(bodies: Bodies, serial: int) -> float:
    """How far a body has turned. The ground never turns."""
    if serial == GROUND:
        return 0.0
    return bodies.column(Spin).item(bodies.row(serial), Spin.fields.index("angle"))


def shape_of(bodies: Bodies, row: int) -> Shape | None:
    """A body's shape, or None for a ball."""
    shape = bodies.extras.get(bodies.serial.item(row), {}).get(Shape)
    return shape if isinstance(shape, Shape) else None


def corners_of(bodies: Bodies, row: int) -> Floats:
    """The corners of a body, shape (k, 2). A ball gives only its centre."""
    if (shape := shape_of(bodies, row)) is None:
        return bodies.position[[row]]
    return bodies.position[row] + turned(shape.points, angle_of(bodies, bodies.serial.item(row)))


def all_corners(bodies: Bodies, shapes: dict[int, Shape]) -> tuple[np.ndarray, Floats]:
    """The corners of many shapes, which are given by row. Returns each one's row, and its place."""
    points = [shape.points for shape in shapes.values()]
    rows = np.repeat(np.array(list(shapes), np.intp), np.array([*map(len, points)], np.intp))
    (x, y), angles = np.concatenate([np.empty((0, 2)), *points]).T, bodies.column(Spin)[rows, 0]
    cos, sin = np.cos(angles), np.sin(angles)
    return rows, bodies.position[rows, :2] + np.column_stack([x * cos - y * sin, x * sin + y * cos])


def turn_headings(bodies: Bodies, angles: Floats | float, every: bool = False) -> None:
    """Turn each body about a line along z through its centre, with its pole.

    A plain ball faces no way, so it gets no Spin unless `every` is set.
    """
    angles = np.broadcast_to(angles, len(bodies))
    faces = bodies.has(Spin) | bodies.has(Engine) | every
    drawn = [*bodies.objects(Shape), *map(bodies.row, sprites_in(bodies.extras))]
    faces[drawn] = True
    bodies.put(Spin, faces)
    bodies.column(Spin)[faces, 0] += angles[faces]
    if bodies.any_has(Pole):
        poles = bodies.column(Pole)
        level = (poles[:, 0] + 1j * poles[:, 1]) * np.exp(1j * angles)
        poles[:, 0], poles[:, 1] = level.real, level.imag


def place_of(bodies: Bodies, end: Anchor) -> Floats:
    """Where an end of a joint is."""
    at = np.array(end.at, float)
    if end.body == GROUND:
        return at
    return bodies.position[bodies.row(end.body)] + turned(at, angle_of(bodies, end.body))


def anchor_at(bodies: Bodies, serial: int, place: Floats) -> Anchor:
    """The end of a joint that holds a body, or the ground, at a place in the world."""
    if serial != GROUND:
        place = turned(place - bodies.position[bodies.row(serial)], -angle_of(bodies, serial))
    return Anchor(serial, (float(place[0]), float(place[1])))
