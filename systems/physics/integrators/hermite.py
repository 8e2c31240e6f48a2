"""The path of a body inside the open step, and when it first touches something.

A path is the cubic with the positions and velocities of both ends, in the share s of the step.
"""

import math

import numpy as np

from ..compiler import Floats, Ints, inner, kernel
from ..table import BOUND, END, RADIUS, START, VX, VY, Plan, X, Y

Cubic = tuple[float, float, float, float]  # coefficients of 1, s, s², s³
NEVER = 2.0
CROWD = 400  # above this many bodies the broad phase beats trying every pair


@inner(forceinline=True)
def cubic(w: Floats, row: int, i: int, h: float) -> Cubic:
    """The Hermite cubic of a position or velocity row, whose rate stands two rows on."""
    rise = w[END + row, i] - w[START + row, i]
    first, last = h * w[START + row + 2, i], h * w[END + row + 2, i]
    return w[START + row, i], first, 3 * rise - 2 * first - last, first + last - 2 * rise


@inner(forceinline=True)
def value(c: Cubic, s: float) -> float:
    return c[0] + s * (c[1] + s * (c[2] + s * c[3]))


@inner(forceinline=True, fastmath={"contract"})
def state(w: Floats, row: int, i: int, h: float, s: float) -> float:
    """The `cubic` at share s, and exact at both ends. A loop works the weights out only once."""
    rise, first, last = s * s * (3 - 2 * s), h * s * (1 - s) ** 2, h * s * s * (s - 1)
    start, end = w[START + row, i], w[END + row, i]
    change = rise * (end - start) + first * w[START + row + 2, i] + last * w[END + row + 2, i]
    return end if s >= 1 else start + change


@inner(forceinline=True)
def between(w: Floats, row: int, i: int, j: int, h: float) -> Cubic:
    a, b = cubic(w, row, i, h), cubic(w, row, j, h)
    return b[0] - a[0], b[1] - a[1], b[2] - a[2], b[3] - a[3]


@kernel()
def interpolate(
    w: Floats, h: float, s: float, rows: Ints, position: Floats, velocity: Floats
) -> None:
    """Write the state at share s of the step into the columns."""
    for i in range(w.shape[1]):
        row = np.uint64(rows[i])  # unsigned, so never counted backwards
        x, y = state(w, X, i, h, s), state(w, Y, i, h, s)
        velocity[row, 0], velocity[row, 1] = state(w, VX, i, h, s), state(w, VY, i, h, s)
        position[row, 0], position[row, 1] = x, y


@inner()
def may_reach(x: Cubic, y: Cubic, reach: float, s: float, width: float) -> bool:
    """False if the path surely stays over `reach` from the origin from s to s + width."""
    x0, y0 = value(x, s), value(y, s)
    dx, dy = value(x, s + width) - x0, value(y, s + width) - y0
    length2 = dx * dx + dy * dy
    along = min(max(-(x0 * dx + y0 * dy) / length2, 0.0), 1.0) if length2 > 0 else 0.0
    # A curve strays from its chord by at most width² / 8 times its largest second derivative.
    bend = 2 * (abs(x[2]) + abs(y[2])) + 6 * (abs(x[3]) + abs(y[3]))
    rounding = 1e-15 * (abs(dx) + abs(dy))  # or a path could slip through a reach of 0
    margin = reach + 0.125 * width * width * bend + rounding
    return (x0 + along * dx) ** 2 + (y0 + along * dy) ** 2 <= margin * margin


@inner()
def first_reach(x: Cubic, y: Cubic, reach: float) -> float:
    """The first share of the step at which the path is within `reach` of the origin, or NEVER."""
    if x[0] ** 2 + y[0] ** 2 <= reach * reach:
        return 0.0
    s, width = 0.0, 1.0
    while s < 1:
        if not may_reach(x, y, reach, s, width):
            s += width
            width = min(2 * width, 1 - s)
        elif width < 1e-15:
            return s
        else:
            width *= 0.5
    return NEVER


@kernel(_nrt=False)
def bound(w: Floats, h: float) -> None:
    """Fill BOUND with a circle around all that each body covers in the step.

    A cubic lies among its Bézier control points: the ends, and a third of each end's tangent.
    """
    for i in range(w.shape[1]):
        chord = early = late = 0.0
        for k in range(2):
            half = 0.5 * (w[END + k, i] - w[START + k, i])
            w[BOUND + k, i] = w[START + k, i] + half
            chord += half * half
            early += (h / 3 * w[START + VX + k, i] - half) ** 2
            late += (h / 3 * w[END + VX + k, i] - half) ** 2
        w[BOUND + 2, i] = w[RADIUS, i] + math.sqrt(max(chord, early, late)) * (1 + 1e-9)


@inner()
def contact_possible(w: Floats, plan: Plan, h: float) -> bool:
    """Whether the step needs a proper sweep. It always does in a crowd."""
    n = w.shape[1]
    if plan.touching and n > CROWD:
        return True
    bound(w, h)
    for i in range(n):
        x, y, reach = w[BOUND + X, i], w[BOUND + Y, i], w[BOUND + 2, i]
        if abs(x) + reach >= plan.half_width or abs(y) + reach >= plan.half_height:
            return True
        for j in range(i if plan.touching else 0):
            gap2 = (w[BOUND + X, j] - x) ** 2 + (w[BOUND + Y, j] - y) ** 2
            if gap2 <= (reach + w[BOUND + 2, j]) ** 2:
                radii = w[RADIUS, i] + w[RADIUS, j]
                dx, dy = between(w, X, i, j, h), between(w, Y, i, j, h)
                if radii > 0 and may_reach(dx, dy, radii, 0.0, 1.0):
                    return True
    return False
