"""When bodies touch each other or the borders inside the open step."""

import math

from ..compiler import Floats, Ints, inner, kernel
from ..integrators.hermite import NEVER, Cubic, between, cubic, first_reach, value
from ..table import FREE, HOLE, RADIUS, X, Y

GRAZE = 1e-9  # bodies that start this near to touching, in radii, have not met yet


@inner()
def _meeting(x: Cubic, y: Cubic, reach: float, bouncing: bool) -> float:
    """The share of the step at which a gap closes to `reach`. A bounce needs it to be closing."""
    if abs(math.hypot(x[0], y[0]) - reach) <= GRAZE * reach:
        reach *= 1 - 2 * GRAZE
    s = first_reach(x, y, reach)
    if bouncing and s < NEVER:
        dx, dy = x[1] + s * (2 * x[2] + 3 * s * x[3]), y[1] + s * (2 * y[2] + 3 * s * y[3])
        if value(x, s) * dx + value(y, s) * dy >= 0:
            return NEVER
    return s


@kernel()
def pair_contacts(w: Floats, h: float, pairs: Ints, bouncing: bool, shares: Floats) -> None:
    """Fill `shares` with the share of the step at which each pair touches, or NEVER."""
    for p in range(len(pairs)):
        i, j = pairs[p, 0], pairs[p, 1]
        reach = w[RADIUS, i] + w[RADIUS, j]
        shares[p] = NEVER
        if reach > 0 and w[FREE, i] + w[FREE, j] > 0:
            bounces = bouncing and w[HOLE, i] + w[HOLE, j] == 0
            shares[p] = _meeting(between(w, X, i, j, h), between(w, Y, i, j, h), reach, bounces)


@kernel()
def wall_contacts(
    w: Floats, h: float, half_width: float, half_height: float, shares: Floats
) -> None:
    """Fill `shares`, shape (n, 2), with when each body leaves the box along each axis, or NEVER."""
    flat = (0.0, 0.0, 0.0, 0.0)
    for i in range(w.shape[1]):
        for k in range(2):
            room = (half_height if k else half_width) - w[RADIUS, i]
            c = cubic(w, X + k, i, h)
            shares[i, k] = NEVER
            if room <= 0:  # too big for the box, it would bounce for ever
                continue
            for side in (-1.0, 1.0):
                beyond = (side * c[0] - room, side * c[1], side * c[2], side * c[3])
                if beyond[0] < -GRAZE * room:
                    shares[i, k] = min(shares[i, k], first_reach(beyond, flat, 0.0))
                elif beyond[1] > 0:
                    shares[i, k] = 0.0


@kernel()
def bounce(pairs: Ints, position: Floats, velocity: Floats, inertia: Floats) -> None:
    """Elastic bounces of touching pairs, repeated until none is closing.

    `inertia` is the mass, or infinite for a pinned body. Two massless bodies count as equals.
    """
    for _ in range(100):
        closing = False
        for p in range(len(pairs)):
            i, j = pairs[p, 0], pairs[p, 1]
            dx, dy = position[j, 0] - position[i, 0], position[j, 1] - position[i, 1]
            rate = (velocity[j, 0] - velocity[i, 0]) * dx + (velocity[j, 1] - velocity[i, 1]) * dy
            if rate < 0:
                closing = True
                equal = inertia[i] == inertia[j]
                push = 2 * rate / (dx * dx + dy * dy)
                push_i = push * (0.5 if equal else 1 / (1 + inertia[i] / inertia[j]))
                push_j = push * (0.5 if equal else 1 / (1 + inertia[j] / inertia[i]))
                velocity[i, 0] += push_i * dx
                velocity[i, 1] += push_i * dy
                velocity[j, 0] -= push_j * dx
                velocity[j, 1] -= push_j * dy
        if not closing:
            return
