"""Newton's gravity among all bodies, summed pair by pair or by the multipole method."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ....components import Bodies, Rules
from .. import table as flat_table
from ..compiler import Floats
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

    def __call__(self, stage: Stage) -> None:
        gm, (count, axes) = self.G * stage.mass, stage.position.shape
        layout, rows = for_axes(flat_table, axes), sources_first(gm)
        table = layout.make_table(count)
        table[layout.POSITION : layout.VELOCITY, :count] = stage.position[rows].T
        table[layout.GM, :count], at = gm[rows], layout.START
        if self.multipole:
            self.sum_by_multipole(table[:, :count], axes, at, False)
        else:
            sources = int(np.count_nonzero(gm))
            for_axes(pairs, axes).sum_pairs(table, count, at, sources, self.softening**2, False)
        stage.acceleration[rows] += table[layout.ACCELERATION : layout.STATE_ROWS, :count].T

    def potential_energy(self, bodies: Bodies) -> float:
        if self.G == 0:
            return 0.0
        massive = bodies.mass > 0
        places, mass = bodies.position[massive].T.copy(), bodies.mass[massive]
        if self.multipole:
            x, y = places
            return self.G * self.multipole.potential(x, y, mass, self.softening**2)
        return self.G * for_axes(pairs, bodies.axes).potential(places, mass, self.softening**2)

    def sum_by_multipole(self, table: Floats, axes: int, at: int, timed: bool) -> float:
        """As `pairs.sum_pairs`, for a table without its padding."""
        assert self.multipole
        layout = for_axes(flat_table, axes)
        (x, y), velocity, (ax, ay) = (
            table[at + quantity : at + quantity + axes]
            for quantity in (layout.POSITION, layout.VELOCITY, layout.ACCELERATION)
        )
        return self.multipole.accelerate(
            x, y, table[layout.GM], self.softening**2, ax, ay, *(velocity if timed else ())
        )
