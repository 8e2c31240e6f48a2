"""Gravity: between the bodies in Space, and straight down in Earth mode.

Reads Position, Mass, BlackHole and what passes through what. The motion evaluates the forces at
every stage of every step, because a force held fixed over a step would be only first order.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

import numpy as np

from ..components import BlackHole, Bodies
from ..components.layers import CollisionFilter, idle_sensors
from .core.motion import ForceSystem
from .physics.dimensions import for_axes
from .physics.forces import Force
from .physics.gravity.black_holes import schwarzschild
from .physics.gravity.summation import Gravity, needs_multipole
from .physics.gravity.uniform import Weight
from .physics.table import Y

if TYPE_CHECKING:
    from .physics.gravity.multipole.method import Multipole

MAX_SOURCES_WITH_INTERIORS = 64  # with more, the usual sum is so much quicker that it is kept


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
        if (
            rules.G
            and (layers := CollisionFilter.of(bodies, rules))
            and _has_interiors(bodies, layers)
        ):
            from .physics.interiors.uniform_spheres import InteriorGravity

            return InteriorGravity.of(bodies, rules, layers, idle_sensors(bodies))
        if not needs_multipole(bodies, rules):
            return Gravity(rules.G, rules.softening)
        from .physics.gravity.multipole.method import Multipole  # few levels need its kernels

        if type(self._multipole) is not (kind := for_axes(Multipole, bodies.axes)):
            self._multipole = kind()
        return Gravity(rules.G, rules.softening, self._multipole)


def _has_interiors(bodies: Bodies, layers: CollisionFilter) -> bool:
    """Whether something can pass through a body that pulls, in a scene where few bodies do."""
    sources, others = np.flatnonzero(bodies.mass), np.flatnonzero(~idle_sensors(bodies))
    if len(sources) > MAX_SOURCES_WITH_INTERIORS:
        return False
    sources = sources[:, None]
    sized = bodies.radius[sources] + bodies.radius[others] > 0
    return bool((~layers.meet(sources, others) & sized & (sources != others)).any())


class WeightSystem(ForceSystem):
    """Everything falls at the level's `gravity`. Potential energy counts from y = 0."""

    name = "gravity"
    conserves_energy = True

    def forces(self) -> list[Force]:
        return [Force(Weight(self.world.rules.gravity))]

    def potential_energy(self, bodies: Bodies) -> float:
        return self.world.rules.gravity * float((bodies.mass * bodies.position[:, Y]).sum())
