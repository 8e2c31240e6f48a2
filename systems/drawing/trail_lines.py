"""Turn the recorded trails into lines on the screen, with no more points than can be seen."""

import math

import numpy as np

from ..physics.compiler import Floats, Ints, inner, kernel
from .line_rows import ALPHA, BLUE, COLUMNS, GREEN, RED, WIDTH, X, Y

# Points are merged into one straight segment until one lies this many window units to the side of
# the segment's first direction. The segment is then about a quarter of that off the curve.
MAX_DEVIATION = 0.9
MARGIN = 8.0  # lines are clipped this many window units outside the screen
MIN_OPACITY = 0.02  # a fainter line cannot be seen
MAX_AGE_SPAN = 0.08  # of a segment, so that its straight fade follows the curve of `_opacity`
_TIME = 2  # the column of a trail point that follows X and Y


@kernel()
def build_trail_lines(
    points: Floats,
    written: Ints,
    sizes: Ints,
    heads: Floats,
    colors: Floats,
    view: Floats,
    out: Floats,
) -> int:
    """Fill `out` with rows for `Canvas.strokes`, and return the number of rows needed.

    If that is more than `out` has, call again with a larger array.

    `points` (trails, capacity, 3) holds a ring buffer of x, y and time for each trail. `sizes` are
    the lengths of the buffers, and `written` counts the points ever written to each. A trail is
    followed backwards from its head, which is the body's position on the screen. A point's age runs
    from 0 at the head to 1 where the trail has faded out.

    `view` holds eight numbers: the point of the trails' frame of reference that is in the middle of
    the screen, the complex factor that rotates and scales from that frame to the screen, the size
    of the screen, the current time, and the duration of a trail (0 for no limit).
    """
    x0, y0, cos, sin, width, height, now, duration = view
    n = 0
    for trail in range(len(sizes)):
        count = min(written[trail], sizes[trail])
        if count == 0:
            continue
        # A trail that is still growing does not fade completely, so that its start is visible.
        span = (now - points[trail, (written[trail] - count) % sizes[trail], _TIME]) / (
            0.6 + 0.4 * count / sizes[trail]
        )
        if duration > 0:
            span = duration if count < sizes[trail] else min(span, duration)
        if span <= 0:
            continue
        # The current segment goes from a to the latest point b. Its first direction is h.
        ax, ay, a_age = heads[trail, X], heads[trail, Y], 0.0
        bx, by, b_age, hx, hy = ax, ay, 0.0, 0.0, 0.0
        start, slot = n, written[trail] % sizes[trail]
        for _ in range(count):
            slot = slot - 1 if slot else sizes[trail] - 1
            age = (now - points[trail, slot, _TIME]) / span
            if age <= 0:  # the physics is ahead of what is shown
                continue
            dx, dy = points[trail, slot, X] - x0, points[trail, slot, Y] - y0
            x, y = cos * dx - sin * dy + width / 2, sin * dx + cos * dy + height / 2
            if age > 1:
                fraction = (1 - b_age) / (age - b_age)
                x, y, age = bx + fraction * (x - bx), by + fraction * (y - by), 1.0
            deviates = abs(hx * (y - ay) - hy * (x - ax)) > MAX_DEVIATION
            if deviates or hx * (x - bx) + hy * (y - by) < 0 or b_age - a_age > MAX_AGE_SPAN:
                n = _add_segment(
                    out, n, start, ax, ay, a_age, bx, by, b_age, width, height, colors[trail]
                )
                ax, ay, a_age, hx, hy = bx, by, b_age, 0.0, 0.0
            if hx == 0 and hy == 0:
                length = math.sqrt((x - ax) ** 2 + (y - ay) ** 2)
                if length > 0.5:
                    hx, hy = (x - ax) / length, (y - ay) / length
            bx, by, b_age = x, y, age
            if _opacity(age) < MIN_OPACITY:
                break
        n = _add_segment(out, n, start, ax, ay, a_age, bx, by, b_age, width, height, colors[trail])
    return n


@inner()
def _opacity(age: float) -> float:
    """A trail is bright just behind the body, and then fades slowly."""
    return (1 - age) * (1 - 0.3 * age) * (0.6 + 0.4 / (1 + 14 * age))


@inner()
def _add_segment(
    out: Floats,
    n: int,
    start: int,
    ax: float,
    ay: float,
    a_age: float,
    bx: float,
    by: float,
    b_age: float,
    width: float,
    height: float,
    color: Floats,
) -> int:
    """Append the visible part of the segment from a to b to the `n` rows of `out`.

    Returns the new number of rows. The rows from `start` on belong to this trail.
    """
    dx, dy = bx - ax, by - ay
    enter, leave = _clip(ax, dx, width, 0.0, 1.0)
    enter, leave = _clip(ay, dy, height, enter, leave)
    if enter >= leave or (dx == 0 and dy == 0):
        return n
    if n + 4 > len(out):
        return n + 4
    joined = False
    if n > start and enter == 0 and out[n - 1, X] == ax and out[n - 1, Y] == ay:
        ux, uy = ax - out[n - 3, X], ay - out[n - 3, Y]
        joined = ux * dx + uy * dy > abs(ux * dy - uy * dx)  # a sharper corner would pinch
    # A segment has four rows: each end, and its copy without width. To join it to the previous
    # segment, drop the last row of that one and the first two of this one.
    n -= joined
    for k in range(2 * joined, 4):
        fraction = enter if k < 2 else leave
        age = a_age + fraction * (b_age - a_age)
        out[n, X], out[n, Y] = (
            (bx, by) if fraction == 1 else (ax + fraction * dx, ay + fraction * dy)
        )
        out[n, WIDTH] = 1.3 + 1.5 / (1 + 8 * age) if k == 1 or k == 2 else 0.0
        out[n, RED], out[n, GREEN], out[n, BLUE] = color[0], color[1], color[2]
        out[n, ALPHA] = _opacity(age)
        n += 1
    return n


@inner()
def _clip(
    start: float, step: float, size: float, enter: float, leave: float
) -> tuple[float, float]:
    """Narrow the range of a segment's parameter to the screen, on one axis (Liang-Barsky)."""
    if min(start, start + step) >= -MARGIN and max(start, start + step) <= size + MARGIN:
        return enter, leave
    if step == 0:
        return 1.0, 0.0
    low, high = (-MARGIN - start) / step, (size + MARGIN - start) / step
    return max(enter, min(low, high)), min(leave, max(low, high))


def compile_trail_lines() -> None:
    """Compile the kernel, or load it from disk. This may run on a background thread."""
    no_integers, rows = np.zeros(0, np.int64), np.zeros((0, len(COLUMNS)))
    build_trail_lines(np.zeros((0, 1, 3)), no_integers, no_integers, rows, rows, np.zeros(8), rows)
