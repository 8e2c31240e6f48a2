"""What a black hole adds to Newton's pull."""

import math
from typing import Any

from ..compiler import kernel

_IS_HOLE = 0  # the only column that the force reads


@kernel(_nrt=False)
def schwarzschild(stage: Any) -> None:
    """A force that reads the BlackHole tag: it makes the pull (GM/r²)(1 + 3h²/c²r²).

    h is the relative angular momentum for a unit of mass. For a light body this is the radial
    geodesic equation in proper time, so the orbit's shape is exact. The hole is pulled back
    equally, which keeps momentum.
    """
    x, v, a, mass = stage.position, stage.velocity, stage.acceleration, stage.mass
    strength, axes = 3 * stage.G / stage.c**2, x.shape[1]
    for hole in range(len(mass)):
        if not stage.columns[hole, _IS_HOLE]:
            continue
        horizon2 = (2 * stage.G * mass[hole] / stage.c**2) ** 2
        for i in range(len(mass)):
            if i <= hole and stage.columns[i, _IS_HOLE]:  # itself, or a pair that is done already
                continue
            r2 = h2 = 0.0
            for axis in range(axes):
                gap, speed = x[i, axis] - x[hole, axis], v[i, axis] - v[hole, axis]
                r2 += gap * gap
                for other in range(axis):
                    other_gap, other_speed = (
                        x[i, other] - x[hole, other],
                        v[i, other] - v[hole, other],
                    )
                    h2 += (other_gap * speed - gap * other_speed) ** 2
            # The pull is capped well inside the horizon, where only a long fixed step can land.
            r2 = max(r2, 0.25 * horizon2, 1e-100)
            pull = strength * (h2 / r2) / (r2 * math.sqrt(r2))
            for axis in range(axes):
                gap = x[i, axis] - x[hole, axis]
                a[i, axis] -= mass[hole] * pull * gap
                a[hole, axis] += mass[i] * pull * gap
