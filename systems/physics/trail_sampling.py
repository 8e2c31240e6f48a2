"""Sampling of trails where paths turn, so that they stay smooth at any warp."""

import math

from .compiler import Floats, Ints, inner, kernel
from .table import MASS, VX, VY, X, Y

# Columns of `rings`: where the body stands in the table, the ring's size, points ever written.
BODY, SIZE, WRITTEN = range(3)
# The last row of `rings` is the frame of reference: its origin, and the body on its +x axis.
ORIGIN, TOWARD = range(2)
NOBODY, CENTER_OF_MASS = -1, -2
# Columns of `memory`: the velocity at the last point, and when the next is due at the latest.
# Its last row starts with the longest time between two points.
DUE = 2
TURN = math.tan(0.03)  # a chord over this angle strays 1e-4 of the radius from a circle


@kernel(_nrt=False, forceinline=True)
def sample(
    w: Floats, at: int, time: float, points: Floats, rings: Ints, memory: Floats, always: bool
) -> None:
    """Add a point (x, y, time) to each trail that has turned enough, from the state at row `at`."""
    last = len(rings) - 1
    framed = rings[last, ORIGIN] != NOBODY
    x0 = y0 = u0 = v0 = sin = spin = 0.0
    cos = 1.0
    if framed:
        x0, y0, u0, v0, cos, sin, spin = _frame(w, at, rings[last, ORIGIN], rings[last, TOWARD])
    for t in range(last):
        i = rings[t, BODY]
        x, y, u, v = w[at + X, i], w[at + Y, i], w[at + VX, i], w[at + VY, i]
        if framed:
            x, y, u, v = x - x0, y - y0, u - u0, v - v0
            x, y, u, v = cos * x + sin * y, cos * y - sin * x, cos * u + sin * v, cos * v - sin * u
            u, v = u + spin * y, v - spin * x
        ahead, aside = memory[t, 0] * u + memory[t, 1] * v, memory[t, 0] * v - memory[t, 1] * u
        if always or abs(aside) > TURN * ahead or time >= memory[t, DUE]:
            slot = rings[t, WRITTEN] % rings[t, SIZE]
            points[t, slot, 0], points[t, slot, 1], points[t, slot, 2] = x, y, time
            rings[t, WRITTEN] += 1
            # A body at rest has no heading yet: any motion will count as a turn.
            memory[t, 0], memory[t, 1] = (u, v) if u or v else (0.8, 0.6)
            memory[t, DUE] = time + memory[last, 0]


@inner()
def _frame(
    w: Floats, at: int, origin: int, toward: int
) -> tuple[float, float, float, float, float, float, float]:
    """The frame's position and velocity, the cosine and sine of its angle, and its rate."""
    x = y = u = v = total = 0.0
    for i in range(w.shape[1]) if origin == CENTER_OF_MASS else range(origin, origin + 1):
        weight = w[MASS, i] if origin == CENTER_OF_MASS else 1.0
        x, y = x + weight * w[at + X, i], y + weight * w[at + Y, i]
        u, v = u + weight * w[at + VX, i], v + weight * w[at + VY, i]
        total += weight
    if total > 0:
        x, y, u, v = x / total, y / total, u / total, v / total
    if toward != NOBODY:
        dx, dy = w[at + X, toward] - x, w[at + Y, toward] - y
        length = math.hypot(dx, dy)
        if length > 0:
            swept = dx * (w[at + VY, toward] - v) - dy * (w[at + VX, toward] - u)
            return x, y, u, v, dx / length, dy / length, swept / (length * length)
    return x, y, u, v, 1.0, 0.0, 0.0
