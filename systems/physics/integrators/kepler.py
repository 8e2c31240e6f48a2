"""Exact two-body motion in universal variables, for closed and open orbits alike.

Danby, Fundamentals of Celestial Mechanics, section 6.9.
"""

import math
from typing import Any

from numba.np.numpy_support import carray

from ..compiler import inner
from ..hooks import DONE
from ..table import CARRY, END, GM, ROWS


@inner()
def _stumpff(z: float) -> tuple[float, float]:
    """The Stumpff functions c2 and c3."""
    if abs(z) < 1:  # the closed forms cancel here
        c2 = c3 = 1.0
        for k in range(10, 0, -1):
            c2 = 1 - z * c2 / ((2 * k + 1) * (2 * k + 2))
            c3 = 1 - z * c3 / ((2 * k + 2) * (2 * k + 3))
        return c2 / 2, c3 / 6
    root = math.sqrt(abs(z))
    if z > 0:
        return 2 * math.sin(root / 2) ** 2 / z, (root - math.sin(root)) / (z * root)
    return (1 - math.cosh(root)) / z, (root - math.sinh(root)) / (z * root)


@inner()
def _lagrange(
    mu: float, x: float, y: float, vx: float, vy: float, time: float
) -> tuple[float, float, float, float]:
    """f, g and their rates: the position after `time` is f·r + g·v."""
    r0, radial = math.hypot(x, y), x * vx + y * vy
    beta = 2 * mu / r0 - (vx * vx + vy * vy)
    if beta > 0:
        time %= 2 * math.pi * mu / beta**1.5
    # Time rises with s, so Newton's method inside a shrinking bracket cannot fail.
    low, high, s, stride = 0.0, math.inf, time / r0, math.inf
    g1 = g2 = r = 0.0
    for _ in range(300):
        c2, c3 = _stumpff(beta * s * s)
        g2, g3 = s * s * c2, s**3 * c3
        g1 = s - beta * g3
        r = r0 * (1 - beta * g2) + radial * g1 + mu * g2
        late = r0 * g1 + radial * g2 + mu * g3 - time
        low, high = (s, high) if late < 0 else (low, s)
        better = s - late / r
        if abs(better - s) <= 4e-16 * s or high - low <= 4e-16 * s:
            break
        if not (low < better < high and abs(better - s) < 0.5 * stride):
            better = 0.5 * (low + high) if high < math.inf else 2 * s
        s, stride = better, abs(better - s)
    return 1 - mu * g2 / r0, r0 * g1 + radial * g2, -mu * g1 / (r * r0), 1 - mu * g2 / r


def propagate(time: float, data: Any, width: int, n: int) -> int:
    """A hook: fill END from the state at the epoch, `time` ago, so that no error builds up.

    Every body orbits the first. Either there is one other, or the others are massless.
    """
    w = carray(data, (ROWS, width))
    for k in range(2):
        w[END + k, 0] = w[CARRY + k, 0] + time * w[CARRY + 2 + k, 0]
        w[END + 2 + k, 0] = w[CARRY + 2 + k, 0]
    for i in range(1, n):
        mu = w[GM, 0] + w[GM, i]
        r = (w[CARRY, i] - w[CARRY, 0], w[CARRY + 1, i] - w[CARRY + 1, 0])
        v = (w[CARRY + 2, i] - w[CARRY + 2, 0], w[CARRY + 3, i] - w[CARRY + 3, 0])
        f, g, f_rate, g_rate = _lagrange(mu, r[0], r[1], v[0], v[1], time)
        for k in range(2):
            place, speed = f * r[k] + g * v[k], f_rate * r[k] + g_rate * v[k]
            # The centre of mass moves straight on.
            w[END + k, 0] += w[GM, i] / mu * (r[k] + time * v[k] - place)
            w[END + 2 + k, 0] += w[GM, i] / mu * (v[k] - speed)
            w[END + k, i] = w[END + k, 0] + place
            w[END + 2 + k, i] = w[END + 2 + k, 0] + speed
    return DONE
