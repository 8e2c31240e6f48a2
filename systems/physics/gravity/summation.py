"""Newton's gravity among all bodies, summed pair by pair or by the multipole method."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ....components import Bodies, Rules
from .. import table as flat_table
from ..compiler import Floats, Ints
from ..dimensions import for_axes
from ..forces import Stage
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

    @property
    def has_own_sum(self) -> bool:
        """Whether the integrator must call `sum_on_table`, in place of its compiled pair sum."""
        return bool(self.multipole)

    def __call__(self, stage: Stage) -> None:
        gm, (count, axes) = self.G * stage.mass, stage.position.shape
        if self.multipole:
            self.multipole.accelerate(stage.position.T, gm, self.softening**2, stage.acceleration.T)
            return
        layout, rows = for_axes(flat_table, axes), sources_first(gm)
        table = layout.make_table(count)
        table[layout.POSITION : layout.VELOCITY, :count] = stage.position[rows].T
        table[layout.GM, :count], sources = gm[rows], int(np.count_nonzero(gm))
        sum_pairs = for_axes(pairs, axes).sum_pairs
        sum_pairs(table, count, layout.START, sources, self.softening**2, False)
        stage.acceleration[rows] += table[layout.ACCELERATION : layout.STATE_ROWS, :count].T

    def potential_energy(self, bodies: Bodies) -> float:
        if self.G == 0:
            return 0.0
        massive = bodies.mass > 0
        places, mass = bodies.position[massive].T.copy(), bodies.mass[massive]
        if self.multipole:
            return self.G * self.multipole.potential(places, mass, self.softening**2)
        return self.G * for_axes(pairs, bodies.axes).potential(places, mass, self.softening**2)

    def sum_on_table(self, table: Floats, rows: Ints, axes: int, at: int, timed: bool) -> float:
        """As `pairs.sum_pairs`, for a table of these rows that has no padding."""
        assert self.multipole
        layout = for_axes(flat_table, axes)
        position, velocity, acceleration = (
            table[at + quantity : at + quantity + axes]
            for quantity in (layout.POSITION, layout.VELOCITY, layout.ACCELERATION)
        )
        acceleration[:] = 0.0
        return self.multipole.accelerate(
            position, table[layout.GM], self.softening**2, acceleration, velocity if timed else None
        )
