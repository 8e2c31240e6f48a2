"""What a black hole adds to Newton's pull."""

import math
from typing import Any

from ..compiler import kernel


@kernel(_nrt=False)
def schwarzschild(stage: Any) -> None:
    """A force that reads the BlackHole tag: it makes the pull (GM/r²)(1 + 3h²/c²r²).

    h is the relative angular momentum for a unit of mass. For a light body this is the radial
    geodesic equation in proper time, so the orbit's shape is exact. The hole is pulled back
    equally, which keeps momentum.
    """
    x, v, a, mass = stage.position, stage.velocity, stage.acceleration, stage.mass
    strength = 3 * stage.G / stage.c**2
    for hole in range(len(mass)):
        if not stage.columns[hole, 0]:
            continue
        horizon2 = (2 * stage.G * mass[hole] / stage.c**2) ** 2
        for i in range(len(mass)):
            if i <= hole and stage.columns[i, 0]:  # itself, or a pair of holes already done
                continue
            dx, dy = x[i, 0] - x[hole, 0], x[i, 1] - x[hole, 1]
            h = dx * (v[i, 1] - v[hole, 1]) - dy * (v[i, 0] - v[hole, 0])
            # Held finite well inside the horizon, where only a long fixed step can land.
            r2 = max(dx * dx + dy * dy, 0.25 * horizon2, 1e-100)
            pull = strength * (h * h / r2) / (r2 * math.sqrt(r2))
            a[i, 0] -= mass[hole] * pull * dx
            a[i, 1] -= mass[hole] * pull * dy
            a[hole, 0] += mass[i] * pull * dx
            a[hole, 1] += mass[i] * pull * dy
