"""Turn the recorded trails into lines on the screen, with no more points than can be seen."""

import numpy as np

from ..physics.compiler import Floats, Ints, inner, kernel
from ..physics.vectors.triples import ZERO, Triple, dot, length, minus, plus, times
from .line_rows import ALPHA, BLUE, GREEN, RED, WIDTH, X, Y, Z
from .space_lines import MARGIN

# Points are merged into one straight segment until one lies this many window units to the side of
# the segment's first direction. The segment is then about a quarter of that off the curve.
MAX_DEVIATION = 0.9
# An older lap that stays this many window units from a newer one is hidden by it, and is left out.
LAP_TOLERANCE = 0.4
MIN_OPACITY = 0.02  # a fainter line cannot be seen
MAX_AGE_SPAN = 0.08  # of a segment, so that its straight fade follows the curve of `_opacity`
_NO_LAP = -1
_LAP_ROWS = 5  # how many rows ahead a newer lap is searched for the next point of an older one


@kernel()
def build_trail_lines(
    points: Floats,
    written: Ints,
    sizes: Ints,
    heads: Floats,
    colors: Floats,
    view: Floats,
    limits: Floats,
    out: Floats,
) -> int:
    """Fill `out` with rows as `line_rows` describes them, and return the number of rows needed.

    If that is more than `out` has, call again with a larger array.

    `points` (trails, capacity, axes + 1) holds a ring buffer of coordinates and time for each
    trail. `sizes` are the lengths of the buffers, and `written` counts the points ever written to
    each. A trail is followed backwards from its head, which is the body's place in the view. A
    point's age runs from 0 at the head to 1 where the trail has faded out.

    `view` (4, 3) takes a point of the trails' frame of reference to the view: its last row is
    subtracted, and the result is multiplied by the matrix of the other three. `limits` holds half
    the width and height to which lines are clipped, the current time, and the duration of a trail
    (0 for no limit).
    """
    half_width, half_height, now, duration = limits
    axes = points.shape[2] - 1
    n = 0
    for trail in range(len(sizes)):
        count = min(written[trail], sizes[trail])
        if count == 0:
            continue
        # A trail that is still growing does not fade completely, so that its start is visible.
        span = (now - points[trail, (written[trail] - count) % sizes[trail], axes]) / (
            0.6 + 0.4 * count / sizes[trail]
        )
        if duration > 0:
            span = duration if count < sizes[trail] else min(span, duration)
        if span <= 0:
            continue
        # The current segment goes from a to the latest point b. Its first direction is h.
        a = b = heads[trail, 0], heads[trail, 1], heads[trail, 2]
        a_age, b_age, h = 0.0, 0.0, ZERO
        start, slot, color = n, written[trail] % sizes[trail], colors[trail]
        b_time, lap = np.nan, _NO_LAP  # `lap` is the row of a newer lap that passes through a
        for _ in range(count):
            slot = slot - 1 if slot else sizes[trail] - 1
            time = points[trail, slot, axes]
            age = (now - time) / span
            if age < 0:  # the physics is ahead of what is shown
                continue
            dx, dy = points[trail, slot, 0] - view[3, 0], points[trail, slot, 1] - view[3, 1]
            dz = points[trail, slot, 2] - view[3, 2] if axes == 3 else 0.0
            p = (
                view[0, 0] * dx + view[0, 1] * dy + view[0, 2] * dz,
                view[1, 0] * dx + view[1, 1] * dy + view[1, 2] * dz,
                view[2, 0] * dx + view[2, 1] * dy + view[2, 2] * dz,
            )
            if time == b_time:  # the body jumped, so the line begins anew
                n = _add_segment(out, n, start, a, a_age, b, b_age, half_width, half_height, color)
                a, b, a_age, h, lap = p, p, age, ZERO, _NO_LAP
            if age > 1:
                p, age = _between(b, p, (1 - b_age) / (age - b_age)), 1.0
            gap = minus(p, a)
            deviates = dot(gap, gap) * dot(h, h) - dot(gap, h) ** 2 > MAX_DEVIATION**2
            if deviates or dot(h, minus(p, b)) < 0 or b_age - a_age > MAX_AGE_SPAN:
                # A segment is left out if both its ends lie on a newer lap.
                a_lap, lap = lap, _NO_LAP if lap == _NO_LAP else _row_passing(out, lap, n, b)
                if lap == _NO_LAP:  # a lap begins where the trail passes its own head
                    lap = _row_passing(out, start, n, b)
                if a_lap == _NO_LAP or lap == _NO_LAP:
                    n = _add_segment(
                        out, n, start, a, a_age, b, b_age, half_width, half_height, color
                    )
                a, a_age, h, gap = b, b_age, ZERO, minus(p, b)
            if dot(h, h) == 0 and length(gap) > 0.5:
                h = times(1 / length(gap), gap)
            b, b_age, b_time = p, age, time
            if _opacity(age) < MIN_OPACITY:
                break
        n = _add_segment(out, n, start, a, a_age, b, b_age, half_width, half_height, color)
    return n


@inner()
def _between(a: Triple, b: Triple, share: float) -> Triple:
    return plus(a, share, minus(b, a))


@inner()
def _opacity(age: float) -> float:
    """A trail is bright just behind the body, and then fades slowly."""
    return (1 - age) * (1 - 0.3 * age) * (0.6 + 0.4 / (1 + 14 * age))


@inner()
def _row_passing(out: Floats, first: int, n: int, point: Triple) -> int:
    """The row, from `first` on, whose segment passes through a point; or else _NO_LAP."""
    for row in range(first, min(first + _LAP_ROWS, n - 1, len(out) - 1)):
        if out[row, WIDTH] > 0 and out[row + 1, WIDTH] > 0:
            a = out[row, X], out[row, Y], out[row, Z]
            step = minus((out[row + 1, X], out[row + 1, Y], out[row + 1, Z]), a)
            gap = minus(point, a)
            share = min(max(dot(gap, step) / (dot(step, step) + 1e-30), 0.0), 1.0)
            miss = plus(gap, -share, step)
            if dot(miss, miss) < LAP_TOLERANCE**2:
                return row
    return _NO_LAP


@inner()
def _add_segment(
    out: Floats,
    n: int,
    start: int,
    a: Triple,
    a_age: float,
    b: Triple,
    b_age: float,
    half_width: float,
    half_height: float,
    color: Floats,
) -> int:
    """Append the visible part of the segment from a to b to the `n` rows of `out`.

    Returns the new number of rows. The rows from `start` on belong to this trail.
    """
    ax, ay, dx, dy = a[0], a[1], b[0] - a[0], b[1] - a[1]
    enter, leave = _clip(ax, dx, half_width + MARGIN, 0.0, 1.0)
    enter, leave = _clip(ay, dy, half_height + MARGIN, enter, leave)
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
        out[n, X], out[n, Y], out[n, Z] = b if fraction == 1 else _between(a, b, fraction)
        out[n, WIDTH] = 1.3 + 1.5 / (1 + 8 * age) if k == 1 or k == 2 else 0.0
        out[n, RED], out[n, GREEN], out[n, BLUE] = color[0], color[1], color[2]
        out[n, ALPHA] = _opacity(age)
        n += 1
    return n


@inner()
def _clip(
    start: float, step: float, half: float, enter: float, leave: float
) -> tuple[float, float]:
    """Narrow the range of a segment's parameter to ±half, on one axis (Liang-Barsky)."""
    if min(start, start + step) >= -half and max(start, start + step) <= half:
        return enter, leave
    if step == 0:
        return 1.0, 0.0
    low, high = (-half - start) / step, (half - start) / step
    return max(enter, min(low, high)), min(leave, max(low, high))


def compile_trail_lines() -> None:
    """Compile the kernel, or load it from disk. This may run on a background thread."""
    no_integers, rows = np.zeros(0, np.int64), np.zeros((0, Z + 1))
    points = np.zeros((0, 1, 3))
    build_trail_lines(points, no_integers, no_integers, rows, rows, rows, np.zeros(4), rows)
