"""Adds a point to a trail wherever its path has turned, so that trails stay smooth at any warp."""

import math

import numpy as np

from ...components.camera import CENTER_OF_MASS, NOBODY
from .compiler import Floats, Ints, inner, kernel
from .table import MASS, POSITION, VELOCITY, X, Y

TrailData = tuple[Floats, Ints, Floats]
"""The `points`, `rings` and `memory` of `core.trail_store.Trails`."""
Frame = tuple[float, float, float, float, float, float, float]
"""A frame's position and velocity, the cosine and sine of its angle, and its rate of turn."""

POINT_X, POINT_Y, POINT_TIME, POINT_SIZE = range(4)
# The columns of `rings`: the body's column in the table, the ring's size, and how many points
# were ever written to it.
BODY, SIZE, WRITTEN = range(3)
# The last row of `rings` is the frame of reference: its origin, and the body on its +x axis.
ORIGIN, TOWARD = range(2)
# The columns of `memory`: the velocity at the last point, and the latest time for the next point.
HEADING_X, HEADING_Y, DUE = range(3)
LONGEST_WAIT = 0  # in the last row of `memory`: the longest time between two points
TURN = math.tan(0.03)  # a chord over this angle strays from a circle by 1e-4 of its radius
NO_TRAILS: TrailData = (
    np.empty((0, 1, POINT_SIZE)),
    np.full((1, 3), NOBODY, np.int64),
    np.empty((1, 3)),
)


@kernel(_nrt=False, forceinline=True)
def sample(table: Floats, at: int, time: float, trails: TrailData) -> None:
    """Add a point to each trail that needs one, from the state whose rows begin at `at`."""
    points, rings, memory = trails
    last = len(rings) - 1
    framed = rings[last, ORIGIN] != NOBODY
    frame = frame_at(table, at, rings[last, ORIGIN], rings[last, TOWARD])
    for t in range(last):
        x, y, vx, vy = state_in_frame(table, at, rings[t, BODY], framed, frame)
        ahead = memory[t, HEADING_X] * vx + memory[t, HEADING_Y] * vy
        aside = memory[t, HEADING_X] * vy - memory[t, HEADING_Y] * vx
        if abs(aside) > TURN * ahead or time >= memory[t, DUE]:
            slot = rings[t, WRITTEN] % rings[t, SIZE]
            points[t, slot, POINT_X], points[t, slot, POINT_Y] = x, y
            points[t, slot, POINT_TIME] = time
            rings[t, WRITTEN] += 1
            # A body at rest gets an arbitrary heading, so that almost any motion is a turn.
            memory[t, HEADING_X], memory[t, HEADING_Y] = (vx, vy) if vx or vy else (0.8, 0.6)
            memory[t, DUE] = time + memory[last, LONGEST_WAIT]


@inner(forceinline=True)
def frame_at(table: Floats, at: int, origin: int, toward: int) -> Frame:
    if origin == NOBODY:
        return 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0
    return _moving_frame(table, at, origin, toward)


@inner(forceinline=True)
def state_in_frame(
    table: Floats, at: int, i: int, framed: bool, frame: Frame
) -> tuple[float, float, float, float]:
    """A body's position and velocity in a frame of reference, if there is one."""
    x, y, vx, vy = _state(table, at, i)
    if framed:
        x0, y0, vx0, vy0, cos, sin, spin = frame
        x, y, vx, vy = x - x0, y - y0, vx - vx0, vy - vy0
        x, y = cos * x + sin * y, cos * y - sin * x
        vx, vy = cos * vx + sin * vy + spin * y, cos * vy - sin * vx - spin * x
    return x, y, vx, vy


@inner(forceinline=True)
def _state(table: Floats, at: int, i: int) -> tuple[float, float, float, float]:
    r, v = at + POSITION, at + VELOCITY
    return table[r + X, i], table[r + Y, i], table[v + X, i], table[v + Y, i]


@inner()
def _moving_frame(table: Floats, at: int, origin: int, toward: int) -> Frame:
    x = y = vx = vy = total = 0.0
    for i in range(table.shape[1]) if origin == CENTER_OF_MASS else range(origin, origin + 1):
        weight, state = table[MASS, i] if origin == CENTER_OF_MASS else 1.0, _state(table, at, i)
        own_x, own_y, own_vx, own_vy = state
        x, y = x + weight * own_x, y + weight * own_y
        vx, vy, total = vx + weight * own_vx, vy + weight * own_vy, total + weight
    if total > 0:
        x, y, vx, vy = x / total, y / total, vx / total, vy / total
    if toward != NOBODY:
        far_x, far_y, far_vx, far_vy = _state(table, at, toward)
        dx, dy = far_x - x, far_y - y
        length = math.hypot(dx, dy)
        if length > 0:
            swept = dx * (far_vy - vy) - dy * (far_vx - vx)
            return x, y, vx, vy, dx / length, dy / length, swept / (length * length)
    return x, y, vx, vy, 1.0, 0.0, 0.0


@kernel(_nrt=False)
def copy_points(source: Floats, old: Ints, rings: Ints, points: Floats) -> None:
    """Give ring t the points that ring `old[t]` has in `source`. Unused slots are not touched."""
    for t in range(len(old)):
        for slot in range(min(rings[t, WRITTEN], rings[t, SIZE], points.shape[1])):
            for k in range(POINT_SIZE):
                points[t, slot, k] = source[old[t], slot, k]
