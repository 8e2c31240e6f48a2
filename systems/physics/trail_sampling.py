"""Adds a point to a trail wherever its path has turned, so that trails stay smooth at any warp."""

import math

import numpy as np

from ...components.camera import CENTER_OF_MASS, NOBODY
from .compiler import Floats, Ints, inner, kernel
from .table import AXES, MASS, POSITION, VELOCITY, X, Y, Z
from .vectors.triples import ZERO, Triple, minus, plus, times

TrailData = tuple[Floats, Ints, Floats]
"""The `points`, `rings` and `memory` of `core.trail_store.Trails`."""
Frame = tuple[Triple, Triple, float, float, float]
"""A frame's position and velocity, the cosine and sine of its angle about z, and its spin."""

POINT_TIME, POINT_SIZE = AXES, AXES + 1  # a point is its coordinates, and then its time
# The columns of `rings`: the body's column in the table, the ring's size, and how many points
# were ever written to it.
BODY, SIZE, WRITTEN = range(3)
# The last row of `rings` is the frame of reference: its origin, and the body on its +x axis.
ORIGIN, TOWARD = range(2)
# The columns of `memory`: the direction at the last point, and the latest time for the next.
HEADING, DUE, MEMORY_SIZE = 0, 3, 4
LONGEST_WAIT = 0  # in the last row of `memory`: the longest time between two points
TURN = math.tan(0.03)  # a chord over this angle strays from a circle by 1e-4 of its radius
_COSINE2 = 1 / (1 + TURN**2)
NO_TRAILS: TrailData = (
    np.empty((0, 1, POINT_SIZE)),
    np.full((1, 3), NOBODY, np.int64),
    np.empty((1, MEMORY_SIZE)),
)


@kernel(_nrt=False, forceinline=True)
def sample(table: Floats, at: int, time: float, trails: TrailData) -> None:
    """Add a point to each trail that needs one, from the state whose rows begin at `at`."""
    points, rings, memory = trails
    last = len(rings) - 1
    framed = rings[last, ORIGIN] != NOBODY
    frame = frame_at(table, at, rings[last, ORIGIN], rings[last, TOWARD])
    for t in range(last):
        place, velocity = state_in_frame(table, at, rings[t, BODY], framed, frame)
        heading = memory[t, HEADING + X], memory[t, HEADING + Y], memory[t, HEADING + Z]
        ahead, speed2 = _dot(heading, velocity), _dot(velocity, velocity)
        if ahead * abs(ahead) < _COSINE2 * speed2 or time >= memory[t, DUE]:
            slot = rings[t, WRITTEN] % rings[t, SIZE]
            # A body at rest gets an arbitrary heading, so that almost any motion is a turn.
            heading = times(1 / math.sqrt(speed2), velocity) if speed2 else (0.8, 0.6, 0.0)
            for axis in range(AXES):
                points[t, slot, axis], memory[t, HEADING + axis] = place[axis], heading[axis]
            points[t, slot, POINT_TIME], memory[t, DUE] = time, time + memory[last, LONGEST_WAIT]
            rings[t, WRITTEN] += 1


@inner(forceinline=True, fastmath={"contract"})
def _dot(a: Triple, b: Triple) -> float:
    """It runs for each trail in each step, so in a plane it leaves out the product of zeros."""
    level = a[X] * b[X] + a[Y] * b[Y]
    return level + a[Z] * b[Z] if AXES > Z else level


@inner(forceinline=True)
def turn(a: Triple, b: Triple) -> tuple[float, float]:
    """The cosine and the sine of the angle between two vectors, times their lengths."""
    about_z = a[X] * b[Y] - a[Y] * b[X]
    if AXES <= Z:
        return _dot(a, b), abs(about_z)
    about_x, about_y = a[Y] * b[Z] - a[Z] * b[Y], a[Z] * b[X] - a[X] * b[Z]
    return _dot(a, b), math.sqrt(about_x**2 + about_y**2 + about_z**2)


@inner(forceinline=True)
def frame_at(table: Floats, at: int, origin: int, toward: int) -> Frame:
    if origin == NOBODY:
        return ZERO, ZERO, 1.0, 0.0, 0.0
    return _moving_frame(table, at, origin, toward)


@inner(forceinline=True)
def state_in_frame(
    table: Floats, at: int, i: int, framed: bool, frame: Frame
) -> tuple[Triple, Triple]:
    """A body's position and velocity in a frame of reference, if there is one."""
    place, velocity = _read(table, at + POSITION, i), _read(table, at + VELOCITY, i)
    if not framed:
        return place, velocity
    origin, drift, cos, sin, spin = frame
    (x, y, z), (vx, vy, vz) = minus(place, origin), minus(velocity, drift)
    x, y = cos * x + sin * y, cos * y - sin * x
    return (x, y, z), (cos * vx + sin * vy + spin * y, cos * vy - sin * vx - spin * x, vz)


@inner(forceinline=True)
def _read(table: Floats, row: int, i: int) -> Triple:
    return table[row + X, i], table[row + Y, i], table[row + Z, i] if AXES > Z else 0.0


@inner(deferred=True)
def _moving_frame(table: Floats, at: int, origin: int, toward: int) -> Frame:
    place, velocity, total = ZERO, ZERO, 0.0
    for i in range(table.shape[1]) if origin == CENTER_OF_MASS else range(origin, origin + 1):
        weight = table[MASS, i] if origin == CENTER_OF_MASS else 1.0
        place = plus(place, weight, _read(table, at + POSITION, i))
        velocity, total = plus(velocity, weight, _read(table, at + VELOCITY, i)), total + weight
    if total > 0:
        place, velocity = times(1 / total, place), times(1 / total, velocity)
    if toward != NOBODY:
        dx, dy, _ = minus(_read(table, at + POSITION, toward), place)
        dvx, dvy, _ = minus(_read(table, at + VELOCITY, toward), velocity)
        length = math.hypot(dx, dy)
        if length > 0:
            return place, velocity, dx / length, dy / length, (dx * dvy - dy * dvx) / length**2
    return place, velocity, 1.0, 0.0, 0.0


@kernel(_nrt=False)
def copy_points(source: Floats, old: Ints, rings: Ints, points: Floats) -> None:
    """Give ring t the points that ring `old[t]` has in `source`. Unused slots are not touched."""
    for t in range(len(old)):
        for slot in range(min(rings[t, WRITTEN], rings[t, SIZE], points.shape[1])):
            for k in range(points.shape[2]):
                points[t, slot, k] = source[old[t], slot, k]
