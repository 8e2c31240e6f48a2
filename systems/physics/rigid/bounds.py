"""Circles around the paths, roomy enough that the pairs which overlap serve for several steps."""

import math

from ..compiler import Floats, Ints, kernel
from .table import Records, X, Y, separation

MARGIN = 0.35  # radii, for a ball that is knocked aside
AHEAD = 5  # steps, for one that moves on as it does,
FURTHEST = 2  # but only this many radii


@kernel(_nrt=False)
def enclose(rows: Records, start: Floats, end: Floats, balls: int, bounds: Floats) -> bool:
    """If any path has left its circle, draw all anew. `bounds` has rows x, y and radius.

    Returns whether it did.
    """
    for redraw in (False, True):
        left = False
        for i in range(balls):
            ball, dx, dy = rows[i], end[i, X] - start[i, X], end[i, Y] - start[i, Y]
            x, y, moved = end[i, X] - 0.5 * dx, end[i, Y] - 0.5 * dy, math.sqrt(dx * dx + dy * dy)
            reach = ball.radius + 2 * ball.skin + ball.bulge + 0.5 * moved
            if redraw:
                lead = 0.5 * min(AHEAD, FURTHEST * ball.radius / (moved + 1e-300))
                bounds[0, i], bounds[1, i] = x + lead * dx, y + lead * dy
                bounds[2, i] = reach + lead * moved + MARGIN * ball.radius
            else:
                spare, off = bounds[2, i] - reach, (x - bounds[0, i]) ** 2 + (y - bounds[1, i]) ** 2
                left |= not (0 <= spare < 4 * reach and off < spare * spare)
        if not left:
            return redraw
    return True


@kernel(_nrt=False)
def narrow(rows: Records, bounds: Floats, pairs: Ints) -> int:
    """Move to the front the pairs that can touch, as a circle fits a long fixture badly.

    Returns their number.
    """
    count = 0
    for p in range(len(pairs)):
        i, j = pairs[p, 0], pairs[p, 1]
        if rows[j].half_length > 0:
            dx, dy = bounds[0, i] - bounds[0, j], bounds[1, i] - bounds[1, j]
            if separation(rows[i], rows[j], dx, dy)[0] > bounds[2, i] - rows[i].radius:
                continue
        pairs[count, 0], pairs[count, 1] = i, j
        count += 1
    return count
