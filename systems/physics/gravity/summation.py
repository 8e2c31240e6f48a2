"""Newton's gravity among all bodies, summed pair by pair or by the multipole method."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from ....components import Bodies, Rules
from .. import table as flat_table
from ..compiler import Floats
from ..dimensions import for_axes
from ..forces import Stage
from ..hooks import with_shape
from . import interiors, pairs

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
    interiors: Floats | None = field(default=None, compare=False)
    """For bodies that pass through each other; see `interiors`. Without it, all pull as points."""

    def __call__(self, stage: Stage) -> None:
        gm = self.G * stage.mass
        if self.multipole:
            self.multipole.accelerate(stage.position.T, gm, self.softening**2, stage.acceleration.T)
            return
        stage.acceleration[:] += self._sum_pairs(stage.position, gm)[0]

    def potential_energy(self, bodies: Bodies) -> float:
        if self.G == 0:
            return 0.0
        if self.interiors is not None:
            return self._sum_pairs(bodies.position, self.G * bodies.mass)[1] / self.G
        massive = bodies.mass > 0
        places, mass = bodies.position[massive].T.copy(), bodies.mass[massive]
        if self.multipole:
            return self.G * self.multipole.potential(places, mass, self.softening**2)
        return self.G * for_axes(pairs, bodies.axes).potential(places, mass, self.softening**2)

    def sum_by_multipole(self, table: Floats, axes: int, at: int, timed: bool) -> float:
        """As `pairs.sum_pairs`, for a table without its padding."""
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

    def _sum_pairs(self, position: Floats, gm: Floats) -> tuple[Floats, float]:
        """The accelerations; and, with `interiors`, the potential energy times G."""
        (count, axes), rows, energy = position.shape, sources_first(gm), 0.0
        layout, sources = for_axes(flat_table, axes), int(np.count_nonzero(gm))
        table, at, softening2 = layout.make_table(count), layout.START, self.softening**2
        table[layout.POSITION : layout.VELOCITY, :count] = position[rows].T
        table[layout.GM, :count] = gm[rows]
        if self.interiors is None:
            for_axes(pairs, axes).sum_pairs(table, count, at, sources, softening2, False)
        else:
            _, energy = for_axes(interiors, axes).sum_with_interiors(
                table, rows, at, sources, softening2, with_shape(self.interiors), 0
            )
        accelerations = np.empty_like(position)
        accelerations[rows] = table[layout.ACCELERATION : layout.STATE_ROWS, :count].T
        return accelerations, energy
