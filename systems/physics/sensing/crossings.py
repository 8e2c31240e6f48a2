"""When a body crosses the boundary of a sensor. Either may be a ball or a polygon.

The *gap* of the two is their distance, or less than 0 while they overlap. It changes no faster
than they move, so the search can leap ahead by the gap over their speed (conservative advancement).
"""

import math
from typing import Any

import numpy as np

from ..compiler import Floats, inner
from ..contacts.curves import NEVER, value

Record = Any
"""One FORM."""
Table = Any
"""An array of them."""
FORM = np.dtype(
    [
        ("reach", "f8"),  # the radius of a circle about the centre that encloses it
        ("size", "f8"),  # a ball's radius, or about half of a polygon's thickness
        ("angle", "f8"),  # of a polygon, at the start of the path
        ("turn", "f8"),  # and by how much that grows along the path
        ("first_corner", "i8"),
        ("corners", "i8"),  # 0 for a ball
    ]
)
SKIN = 1e-12
"""A body enters at a gap of 0, and leaves at this share of the pair's size and of its distance from
the origin. So rounding cannot make it cross twice."""
SHORTEST_LEAP = 1e-3  # of the pair's size; along the boundary the search would otherwise stall
LEAP_GROWTH = 1.0001
"""The least share that a leap covers grows by this factor with each leap. So the search ends even
if the pair's top speed is billions of times its speed near the boundary."""


@inner(forceinline=True)
def shortest(gap: float, length: float) -> float:
    """A gap along an axis, taken across the seam if that is shorter. A `length` of 0 has none."""
    return gap - length * np.rint(gap / length) if length else gap


@inner()
def first_crossing(
    path: Floats, forms: Table, corners: Floats, box: Floats, i: int, j: int, inside: bool, s: float
) -> float:
    """The first share from s on at which a pair is no longer as `inside` says, or NEVER.

    `box` has the lengths after which the axes wrap round, or zeros.
    """
    one, other = forms[i], forms[j]
    speed2 = distance2 = extent = 0.0
    for axis in range(path.shape[1]):
        speed = 0.0
        for power in range(1, path.shape[2]):
            speed += power * abs(path[j, axis, power] - path[i, axis, power])
        speed2, extent = speed2 + speed * speed, extent + abs(path[i, axis, 0])
        distance2 += shortest(path[j, axis, 0] - path[i, axis, 0], box[axis]) ** 2
    speed, reach = math.sqrt(speed2), one.reach + other.reach
    if not inside and (reach == 0 or distance2 > (reach + speed) ** 2):
        return NEVER
    speed += abs(one.turn) * one.reach + abs(other.turn) * other.reach
    level, sign = (SKIN * (reach + extent), -1.0) if inside else (0.0, 1.0)
    least, least_share = SHORTEST_LEAP * (one.size + other.size), 4e-16

    before, after = s, NEVER  # it has not crossed at the one, and has at the other
    while True:
        room = sign * (gap_at(path, one, other, corners, box, i, j, s) - level)
        if room <= 0:
            after = s
        else:
            before = s
        if after < NEVER:  # bisect
            s = 0.5 * (before + after)
            if after - before < 4e-16:
                return after
        elif s >= 1 or not room <= speed * (1 - s) or _has_wrapped(path, box, i, j, s):
            return NEVER
        else:
            s = min(s + max(max(room, least) / speed, least_share), 1.0)
            least_share *= LEAP_GROWTH


@inner(forceinline=True)
def _has_wrapped(path: Floats, box: Floats, i: int, j: int, s: float) -> bool:
    """Whether one of a pair must have left the box before s. The step is cut there.

    Without this test, the search would follow a very fast body through every lap of its path.
    """
    for axis in range(path.shape[1]):
        if box[axis]:
            apart = value(path[j], axis, s) - value(path[i], axis, s)
            if abs(apart - (path[j, axis, 0] - path[i, axis, 0])) > 2 * box[axis]:
                return True
    return False


@inner()
def gap_at(
    path: Floats, one: Record, other: Record, corners: Floats, box: Floats, i: int, j: int, s: float
) -> float:
    if not (one.corners or other.corners):
        distance2 = 0.0
        for axis in range(path.shape[1]):
            apart = value(path[j], axis, s) - value(path[i], axis, s)
            distance2 += shortest(apart, box[axis]) ** 2
        return math.sqrt(distance2) - (one.reach + other.reach)
    x, y = value(path[j], 0, s) - value(path[i], 0, s), value(path[j], 1, s) - value(path[i], 1, s)
    own, its = _seen_from(one, other, corners, x, y, s), _seen_from(other, one, corners, -x, -y, s)
    distance = min(abs(own), abs(its))
    return -distance if min(own, its) <= 0 else distance


@inner()
def _seen_from(
    polygon: Record, other: Record, corners: Floats, x: float, y: float, s: float
) -> float:
    """How near a ball, or the corners of a polygon, come to a polygon's outline.

    `other` lies at (x, y) from it. The result is negative if they overlap, and infinite if
    `polygon` is a ball.
    """
    if not polygon.corners:
        return math.inf
    angle = polygon.angle + s * polygon.turn
    cos, sin = math.cos(angle), math.sin(angle)
    x, y = cos * x + sin * y, cos * y - sin * x
    angle = other.angle + s * other.turn - angle
    cos, sin = math.cos(angle), math.sin(angle)
    nearest2, overlap, last_x, last_y = math.inf, False, x, y
    for k in range(other.corners + 1):  # the first corner comes twice, to close the outline
        px, py = x, y
        if other.corners:
            at = other.first_corner + k % other.corners
            px += cos * corners[at, 0] - sin * corners[at, 1]
            py += sin * corners[at, 0] + cos * corners[at, 1]
        # The edge of `other` that ends at this corner, as seen from the corner.
        back_x, back_y = (last_x - px, last_y - py) if k else (0.0, 0.0)
        within, at = False, polygon.first_corner + polygon.corners - 1
        ax, ay = corners[at, 0] - px, corners[at, 1] - py
        for at in range(polygon.first_corner, polygon.first_corner + polygon.corners):
            bx, by = corners[at, 0] - px, corners[at, 1] - py
            ex, ey = bx - ax, by - ay
            along = min(max(-(ax * ex + ay * ey) / (ex * ex + ey * ey), 0.0), 1.0)
            nearest2 = min(nearest2, (ax + along * ex) ** 2 + (ay + along * ey) ** 2)
            side = ax * ey - ay * ex
            within ^= (ay > 0) != (by > 0) and side * ey > 0  # a ray along +x crosses this edge
            overlap |= (back_x * ay - back_y * ax) * (back_x * by - back_y * bx) < 0 and (
                side * (side - (back_x * ey - back_y * ex)) < 0
            )
            ax, ay = bx, by
        overlap, last_x, last_y = overlap or within, px, py
    distance = -math.sqrt(nearest2) if overlap else math.sqrt(nearest2)
    return distance if other.corners else distance - other.reach
