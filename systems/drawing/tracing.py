"""Turns the trail store into lines on the screen, with no more points than can be seen."""

import math

import numpy as np

from ..physics.compiler import Floats, Ints, inner, kernel

STRAY = 0.9  # window units off a run's first heading; its chord then strays about a quarter of it
MARGIN = 8.0  # window units beyond the screen, where lines are cut
FAINTEST = 0.02  # a line with less opacity than this is not seen


@kernel()
def trace(
    points: Floats,
    written: Ints,
    sizes: Ints,
    heads: Floats,
    colors: Floats,
    view: Floats,
    out: Floats,
) -> int:
    """Write rows for `Canvas.strokes`, and return how many were needed, which may be more.

    Each trail runs back from its head, the body's place on the screen. `view` holds the point
    of the trails' frame that is in the middle of the screen, the complex factor from there to
    the screen, the screen's size, the time, and the duration of a trail or 0.
    """
    x0, y0, cos, sin, width, height, now, duration = view
    n = 0
    for t in range(len(sizes)):
        count = min(written[t], sizes[t])
        if count == 0:
            continue
        # A trail that is still growing does not fade right out, so that its start is seen.
        span = (now - points[t, (written[t] - count) % sizes[t], 2]) / (
            0.6 + 0.4 * count / sizes[t]
        )
        if duration > 0:
            span = duration if count < sizes[t] else min(span, duration)
        if span <= 0:
            continue
        # A run goes from the anchor (a) to the last point (b), along the heading (h).
        ax, ay, a_age = heads[t, 0], heads[t, 1], 0.0
        bx, by, b_age, hx, hy = ax, ay, 0.0, 0.0, 0.0
        start, slot = n, written[t] % sizes[t]
        for _ in range(count):
            slot = slot - 1 if slot else sizes[t] - 1
            age = (now - points[t, slot, 2]) / span
            if age <= 0:  # the physics is ahead of what is shown
                continue
            dx, dy = points[t, slot, 0] - x0, points[t, slot, 1] - y0
            x, y = cos * dx - sin * dy + width / 2, sin * dx + cos * dy + height / 2
            if age > 1:
                share = (1 - b_age) / (age - b_age)
                x, y, age = bx + share * (x - bx), by + share * (y - by), 1.0
            strays = abs(hx * (y - ay) - hy * (x - ax)) > STRAY
            if strays or hx * (x - bx) + hy * (y - by) < 0 or b_age - a_age > 0.08:
                n = _run(out, n, start, ax, ay, a_age, bx, by, b_age, width, height, colors[t])
                ax, ay, a_age, hx, hy = bx, by, b_age, 0.0, 0.0
            if hx == 0 and hy == 0:
                length = math.sqrt((x - ax) ** 2 + (y - ay) ** 2)
                if length > 0.5:
                    hx, hy = (x - ax) / length, (y - ay) / length
            bx, by, b_age = x, y, age
            if _opacity(age) < FAINTEST:
                break
        n = _run(out, n, start, ax, ay, a_age, bx, by, b_age, width, height, colors[t])
    return n


@inner()
def _opacity(age: float) -> float:
    """Bright just behind the body, then a long fade."""
    return (1 - age) * (1 - 0.3 * age) * (0.6 + 0.4 / (1 + 14 * age))


@inner()
def _run(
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
    """Add the part of a straight run that is on the screen. Rows from `start` are this trail's."""
    dx, dy = bx - ax, by - ay
    enter, leave = _clip(ax, dx, width, 0.0, 1.0)
    enter, leave = _clip(ay, dy, height, enter, leave)
    if enter >= leave or (dx == 0 and dy == 0):
        return n
    if n + 4 > len(out):
        return n + 4
    joined = False
    if n > start and enter == 0 and out[n - 1, 0] == ax and out[n - 1, 1] == ay:
        ux, uy = ax - out[n - 3, 0], ay - out[n - 3, 1]
        joined = ux * dx + uy * dy > abs(ux * dy - uy * dx)  # a sharper corner would pinch
    n -= joined
    for k in range(2 * joined, 4):
        share = enter if k < 2 else leave
        age = a_age + share * (b_age - a_age)
        out[n, 0], out[n, 1] = (bx, by) if share == 1 else (ax + share * dx, ay + share * dy)
        out[n, 2] = 1.3 + 1.5 / (1 + 8 * age) if k == 1 or k == 2 else 0.0
        out[n, 3], out[n, 4], out[n, 5], out[n, 6] = color[0], color[1], color[2], _opacity(age)
        n += 1
    return n


@inner()
def _clip(at: float, step: float, size: float, enter: float, leave: float) -> tuple[float, float]:
    """Narrow a range of a line's parameter to the screen along one axis (Liang and Barsky)."""
    if min(at, at + step) >= -MARGIN and max(at, at + step) <= size + MARGIN:
        return enter, leave
    if step == 0:
        return 1.0, 0.0
    low, high = (-MARGIN - at) / step, (size + MARGIN - at) / step
    return max(enter, min(low, high)), min(leave, max(low, high))


def compile_tracing() -> None:
    """Compile `trace`, or load it from disk. It suits a thread."""
    none, rows = np.zeros(0, np.int64), np.zeros((0, 7))
    trace(np.zeros((0, 1, 3)), none, none, rows, rows, np.zeros(8), rows)
