"""Newton's gravity among all bodies, summed pair by pair or by the multipole method."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ....components import Bodies, Rules
from ..compiler import Floats
from ..forces import Stage
from ..table import ACCELERATION, AXES, GM, POSITION, START, VELOCITY, make_table
from . import pairs

if TYPE_CHECKING:
    from .multipole.method import Multipole

MAX_EXACT_BODIES = 2000  # with more massive bodies than this, the multipole method takes over


def needs_multipole(bodies: Bodies, rules: Rules) -> bool:
    if len(bodies) <= MAX_EXACT_BODIES or rules.forces == "exact" or rules.G == 0:
        return False
    return bool(np.count_nonzero(bodies.mass > 0) > MAX_EXACT_BODIES)


def sources_first(gm: Floats) -> np.ndarray:
    """The order of the bodies in a table: those that pull, and then the others."""
    return (gm == 0).argsort(kind="stable")


@dataclass(frozen=True)
class Gravity:
    """The function of the force of gravity.

    It works like any other. But the integrator recognises it, sums it directly on its own
    table, and takes the length of automatic steps from it.
    """

    G: float
    softening: float
    multipole: Multipole | None = None
    """Without one, every pair is summed."""

    def __call__(self, stage: Stage) -> None:
        gm, count = self.G * stage.mass, len(stage.mass)
        if self.multipole:
            (x, y), pulls = stage.position.T.copy(), np.empty((AXES, count))
            self.multipole.accelerate(x, y, gm, self.softening**2, *pulls)
            for axis, pull in enumerate(pulls):
                stage.acceleration[:, axis] += pull
            return
        rows, table = sources_first(gm), make_table(count)
        table[POSITION:VELOCITY, :count], table[GM, :count] = stage.position[rows].T, gm[rows]
        pairs.sum_pairs(table, count, START, int(np.count_nonzero(gm)), self.softening**2, False)
        stage.acceleration[rows] += table[ACCELERATION : ACCELERATION + AXES, :count].T

    def potential_energy(self, bodies: Bodies) -> float:
        if self.G == 0:
            return 0.0
        massive = bodies.mass > 0
        x, y = (coordinate[massive] for coordinate in bodies.position.T)
        method = self.multipole.potential if self.multipole else pairs.potential
        return self.G * method(x, y, bodies.mass[massive], self.softening**2)

    def sum_by_multipole(self, table: Floats, at: int, timed: bool) -> float:
        """As `pairs.sum_pairs`, for a table without its padding."""
        assert self.multipole
        (x, y), velocity, (ax, ay) = (
            table[at + quantity : at + quantity + AXES]
            for quantity in (POSITION, VELOCITY, ACCELERATION)
        )
        return self.multipole.accelerate(
            x, y, table[GM], self.softening**2, ax, ay, *(velocity if timed else ())
        )
