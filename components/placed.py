"""Where the outlines of bodies and the ends of joints are in the world."""

import numpy as np

from .bodies import Bodies
from .body import Spin
from .outlines import Floats, turned
from .parts import GROUND, Anchor
from .shape import Shape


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
