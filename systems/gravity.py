"""Gravity: between the bodies in Space, and straight down in Earth mode.

Reads Position, Mass, BlackHole and what passes through what. The motion evaluates the forces at
every stage of every step, because a force held fixed over a step would be only first order.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

import numpy as np

from ..components import BlackHole, Bodies
from ..components.layers import CollisionFilter
from .core.motion import ForceSystem
from .physics.dimensions import for_axes
from .physics.forces import Force
from .physics.gravity.black_holes import schwarzschild
from .physics.gravity.interiors import table_of_interiors
from .physics.gravity.summation import Gravity, needs_multipole
from .physics.gravity.uniform import Weight
from .physics.table import Y

if TYPE_CHECKING:
    from .physics.gravity.multipole.method import Multipole


class GravitySystem(ForceSystem):
    """Every body attracts every other."""

    name = "gravity"
    _multipole: Multipole | None = None  # it holds only working memory

    @property
    def conserves_energy(self) -> bool:  # type: ignore[override]
        return not self.world.bodies.has(BlackHole).any()

    def forces(self) -> list[Force]:
        bodies = self.world.bodies
        forces = [Force(self._law(bodies))]
        if np.count_nonzero(bodies.has(BlackHole)):
            forces.append(Force(schwarzschild, reads=(BlackHole,)))
        return forces

    def potential_energy(self, bodies: Bodies) -> float:
        return self._law(bodies).potential_energy(bodies)

    def twin(self) -> Self:
        twin = super().twin()
        twin._multipole = None  # one serves only one caller at a time
        return twin

    def _law(self, bodies: Bodies) -> Gravity:
        rules = self.world.rules
        layers = CollisionFilter.of(bodies, rules) if rules.G else None
        if layers and (interiors := table_of_interiors(bodies, layers)) is not None:
            return Gravity(rules.G, rules.softening, interiors=interiors)
        if not needs_multipole(bodies, rules):
            return Gravity(rules.G, rules.softening)
        from .physics.gravity.multipole.method import Multipole  # few levels need its kernels

        if type(self._multipole) is not (kind := for_axes(Multipole, bodies.axes)):
            self._multipole = kind()
        return Gravity(rules.G, rules.softening, self._multipole)


class WeightSystem(ForceSystem):
    """Everything falls at the level's `gravity`. Potential energy counts from y = 0."""

    name = "gravity"
    conserves_energy = True

    def forces(self) -> list[Force]:
        return [Force(Weight(self.world.rules.gravity))]

    def potential_energy(self, bodies: Bodies) -> float:
        return self.world.rules.gravity * float((bodies.mass * bodies.position[:, Y]).sum())
