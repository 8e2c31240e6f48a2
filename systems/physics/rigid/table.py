"""The layout of the arrays that Earth mode's kernels share, and the geometry of their rows.

A row is everything within a radius of a line. The balls come first, and their lines have no
length. Then come the obstacles and the walls, which nothing moves.
"""

import math
from typing import Any

import numpy as np

from ..compiler import inner

Records = Any
"""An array of one of the record types below, or one element of it."""

X, Y, VX, VY, ANGLE, RATE = range(6)
"""The columns of a state."""

SKIN = 1e-5  # rows touch within this share of a ball's radius: far above rounding, never seen


def _record(floats: str, ints: str, flags: str) -> np.dtype[Any]:
    kinds = (floats, np.float64), (ints, np.int64), (flags, np.bool_)
    return np.dtype([(name, kind) for names, kind in kinds for name in names.split()], align=True)


ROW = _record(
    "radius skin half_length along_x along_y"  # the shape; `along` is a unit vector
    " mass bounce"  # the mass is infinite for what does not move
    " ax ay"  # weight and added forces, over mass
    " lift drag"  # in a fluid of density 1: buoyancy over mass, and drag over mass and speed²
    " gentle"  # a closing speed up to this is no impact, and does not bounce
    " stop"  # the time into the step at which the ball is parked
    " bulge",  # how far its path may stray from steady motion between its ends
    "parked",  # the last pass of the sweep in which `stop` fell
    "fixed"
    " held"  # it rests or rolls on something, so it drifts and takes its forces at the step's end
    " holding"  # it will be held in the next step
    " pushed"  # a contact changed its velocity at the step's end
    " struck",  # its island took an impact at the step's end
)

PLAN = _record(
    "density surface"  # of the fluid, and the height above which there is air
    " length"  # of the step
    " usual"  # the length of a step in which anything touches
    " gentle",  # the least that any ball's is
    "balls contacts impacts iterations",
    "cutting"  # the step may end at the first impact
    " lasting"  # something is in lasting contact
    " calm",  # the last solve converged, and the same contacts remain
)

CONTACT = _record("nx ny depth speed", "first second", "")
"""The normal points from `second` to `first`. `speed` is 0 unless the contact is an impact."""

ISLAND = _record("speed bounce mass lightest work square", "parent contacts", "")
"""Balls that touch, directly or through others. The totals stand at the root's row."""


@inner(forceinline=True)
def separation(ball: Records, other: Records, dx: float, dy: float) -> tuple[float, float, float]:
    """The gap, and the normal toward a ball whose centre is (dx, dy) from the other's."""
    along = min(max(dx * other.along_x + dy * other.along_y, -other.half_length), other.half_length)
    dx, dy = dx - along * other.along_x, dy - along * other.along_y
    distance = math.sqrt(dx * dx + dy * dy)
    gap = distance - ball.radius - other.radius
    if distance == 0:
        return gap, 1.0, 0.0
    return gap, dx / distance, dy / distance


@inner(forceinline=True)
def smaller(ball: Records, other: Records) -> float:
    """The radius by which an overlap is judged. A fixture has no skin, and does not count."""
    return min(ball.radius, other.radius) if other.skin else ball.radius
