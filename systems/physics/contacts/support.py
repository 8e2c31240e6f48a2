"""The normal force, which holds up bodies that rest on each other or on a wall.

It is applied after all other forces, at every stage. Each contact pushes just hard enough that
its gap g obeys g″ ≥ −2ωg′ − ω²g, and never pulls. So a resting body stays where it is, a gap that
rounding has made heals (Baumgarte stabilisation), and a body is free to slide or to lift off.
The pushes are found together, by projected Gauss-Seidel iteration.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ..compiler import Floats, inner
from ..force_hooks import stage_in
from ..hooks import DONE, table_at
from ..table import AXES
from .geometry import Touching

# The columns of a row of the table. For a wall, SECOND is negative and NORMAL is given.
# NORMAL has a column for each axis, and so has the pair's `Touching.shift`, which follows it.
FIRST, SECOND, YIELDS, FIRST_FREE, SECOND_FREE, REST, RATE, ALLOWED, PUSH, NORMAL = range(10)
MAX_ITERATIONS = 200
STABLE_STEP = 0.3  # ω times the longest step


class Supports(NamedTuple):
    """The resting contacts of one contact system."""

    table: Floats

    @classmethod
    def of(
        cls, touching: Touching, rest: Floats, rate: Floats, box: Floats, pinned: np.ndarray
    ) -> "Supports":
        """`rest` is the distance that each pair is held at, and `rate` its ω."""
        table, (first, second) = np.zeros((len(rest), NORMAL + 2 * len(box))), touching.pairs.T
        table[:, FIRST], table[:, SECOND], table[:, YIELDS] = first, second, touching.yields
        table[:, FIRST_FREE] = ~pinned[first]
        table[:, SECOND_FREE] = (second >= 0) & ~pinned[np.maximum(second, 0)]
        # For a wall, distances are counted from the middle of the box.
        wall = abs(touching.normal) @ box / 2
        table[:, REST] = np.where(second < 0, rest - wall, rest)
        table[:, RATE], table[:, NORMAL:] = rate, np.hstack([touching.normal, touching.shift])
        return cls(table)

    @property
    def longest_step(self) -> float:
        fastest = self.table[:, RATE].max()
        return STABLE_STEP / fastest if fastest else math.inf


def push_apart(time: float, data: Any, count: int, start: int) -> int:
    """The hook that adds the normal forces to the stage buffer."""
    stage, table = stage_in(data, time, count, 0, 0), table_at(data, start)
    for contact in table:
        _prepare(contact, stage.position, stage.velocity)
    for _ in range(MAX_ITERATIONS):
        largest_change = largest_push = 0.0
        for contact in table:
            largest_change = max(largest_change, _adjust_push(contact, stage.acceleration))
            largest_push = max(largest_push, contact[PUSH])
        if largest_change <= 1e-14 * largest_push:
            break
    return DONE


@inner()
def _prepare(contact: Floats, position: Floats, velocity: Floats) -> None:
    """Work out the normal, and how fast the forces may be allowed to close the gap."""
    i, j = int(contact[FIRST]), int(contact[SECOND])
    distance = parting = speed2 = 0.0
    if j < 0:
        for axis in range(AXES):
            distance -= contact[NORMAL + axis] * position[i, axis]
            parting -= contact[NORMAL + axis] * velocity[i, axis]
    else:
        for axis in range(AXES):
            gap = position[j, axis] - position[i, axis] + contact[NORMAL + AXES + axis]
            contact[NORMAL + axis], distance = gap, distance + gap**2
        distance = math.sqrt(distance) + 1e-300
        for axis in range(AXES):
            contact[NORMAL + axis] /= distance
            parting += contact[NORMAL + axis] * (velocity[j, axis] - velocity[i, axis])
            speed2 += (velocity[j, axis] - velocity[i, axis]) ** 2
    centrifugal = 0.0 if j < 0 else (speed2 - parting * parting) / distance
    rate, gap = contact[RATE], distance - contact[REST]
    contact[ALLOWED], contact[PUSH] = centrifugal + rate * (2 * parting + rate * gap), 0.0


@inner()
def _adjust_push(contact: Floats, acceleration: Floats) -> float:
    """Make one contact's push right, given all the others. Returns how much it changed."""
    i, j = int(contact[FIRST]), max(int(contact[SECOND]), 0)
    closing = 0.0
    for axis in range(AXES):
        first, second = acceleration[i, axis], acceleration[j, axis]
        relative = contact[FIRST_FREE] * first - contact[SECOND_FREE] * second
        closing += contact[NORMAL + axis] * relative
    change = max(closing - contact[ALLOWED], -contact[PUSH])
    contact[PUSH] += change
    for axis in range(AXES):
        acceleration[i, axis] -= contact[YIELDS] * change * contact[NORMAL + axis]
        acceleration[j, axis] += (1 - contact[YIELDS]) * change * contact[NORMAL + axis]
    return abs(change)
