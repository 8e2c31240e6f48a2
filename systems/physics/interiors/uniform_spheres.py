"""The pair sum, in which a body pulls what is inside it as a uniform sphere does.

Inside a radius R the pull is GM r / R³ (Newton's shell theorem), so it falls to 0 at the centre,
where that of a point mass has no bound. Outside, nothing changes.
"""

import math
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from ....components import Bodies, Rules
from ....components.layers import CollisionFilter
from .. import table as flat_table
from ..compiler import Floats, Ints, inner, kernel
from ..dimensions import for_axes
from ..forces import Stage
from ..gravity.pairs import MIN_DISTANCE2
from ..gravity.summation import Gravity, sources_first


@dataclass(frozen=True, eq=False)
class InteriorGravity(Gravity):
    """Each array has an entry for each body."""

    radii: Floats = field(kw_only=True)
    layers: CollisionFilter = field(kw_only=True)
    idle: np.ndarray = field(kw_only=True)
    """The bodies that neither pull nor move, and so have no say in the length of a step."""

    @classmethod
    def of(cls, bodies: Bodies, rules: Rules, layers: CollisionFilter, idle: np.ndarray) -> Self:
        return cls(rules.G, rules.softening, radii=bodies.radius.copy(), layers=layers, idle=idle)

    @property
    def has_own_sum(self) -> bool:
        return True

    def __call__(self, stage: Stage) -> None:
        stage.acceleration[:] += self._sum_in_rows(stage.position, self.G * stage.mass)[0]

    def potential_energy(self, bodies: Bodies) -> float:
        return self._sum_in_rows(bodies.position, self.G * bodies.mass)[1] / self.G

    def sum_on_table(self, table: Floats, rows: Ints, axes: int, at: int, timed: bool) -> float:
        gm = table[for_axes(flat_table, axes).GM]
        return self._sum(table[at : at + 3 * axes], gm, rows)[0]

    def _sum_in_rows(self, position: Floats, gm: Floats) -> tuple[Floats, float]:
        rows, (count, axes) = sources_first(gm), position.shape
        state = np.zeros((3 * axes, count + 1))[:, :count]  # a part of an array, as a table is
        state[:axes] = position[rows].T
        _, energy = self._sum(state, gm[rows], rows)
        return state[2 * axes :].T[rows.argsort()], energy

    def _sum(self, state: Floats, gm: Floats, rows: Ints) -> tuple[float, float]:
        return _sum_pairs(state, gm, rows, self.radii, *self.layers, self.idle, self.softening**2)


@kernel(_nrt=False)
def _sum_pairs(
    state: Floats,
    gm: Floats,
    rows: Ints,
    radii: Floats,
    layer: Ints,
    passes: Ints,
    idle: np.ndarray,
    softening2: float,
) -> tuple[float, float]:
    """Fill in the accelerations of a state, which has a column for each of the `rows`.

    Returns the fastest pair's 1 / time², and the potential energy times G.
    """
    axes, fastest, energy = len(state) // 3, 0.0, 0.0
    for axis in range(axes):
        for i in range(len(rows)):
            state[2 * axes + axis, i] = 0.0
    for i in range(len(rows)):
        for j in range(len(rows) if gm[i] else 0):
            a, b = int(rows[i]), int(rows[j])
            if (gm[j] and j <= i) or idle[b]:
                continue
            distance2, speed2 = softening2 + MIN_DISTANCE2, 0.0
            for axis in range(axes):
                distance2 += (state[axis, j] - state[axis, i]) ** 2
                speed2 += (state[axes + axis, j] - state[axes + axis, i]) ** 2
            outer2 = distance2
            if (passes[a] | passes[b]) < 0 or layer[a] & passes[b]:
                outer2 = max(distance2, _sphere(radii[a], radii[b], gm[j] > 0) ** 2)
            per_cube = 1 / (outer2 * math.sqrt(outer2))
            for axis in range(axes):
                pull = (state[axis, j] - state[axis, i]) * per_cube
                state[2 * axes + axis, i] += gm[j] * pull
                state[2 * axes + axis, j] -= gm[i] * pull
            fastest = max(fastest, (gm[i] + gm[j]) * per_cube, speed2 / outer2)
            energy -= gm[i] * gm[j] * (1.5 * outer2 - 0.5 * distance2) * per_cube
    return fastest, energy


@inner(forceinline=True)
def _sphere(own: float, other: float, other_pulls: bool) -> float:
    """The radius over which a pair's mass is spread. A point mass borrows the other's."""
    return max(own, other) if other_pulls or own == 0 else own
