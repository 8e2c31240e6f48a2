"""Drag and buoyancy in Earth mode. Reads Position, Velocity, Mass, Collider and Surface."""

from math import inf, pi

import numpy as np

from ..components import Bodies, Surface
from .core.motion import ForceSystem
from .physics.forces import Force
from .physics.rigid.fluid import Fluid, buoyant_energy


class DragSystem(ForceSystem):
    name = "drag"

    def forces(self) -> list[Force]:
        bodies, rules = self.world.bodies, self.world.rules
        own = bodies.column(Surface)[:, Surface.fields.index("drag_coefficient")]
        with np.errstate(divide="ignore", invalid="ignore"):  # a mass of 0 is refused before a step
            area_per_mass = pi * bodies.radius**2 / bodies.mass
        fluid = Fluid(
            density=rules.fluid_density,
            surface=inf if rules.fluid_depth is None else rules.fluid_depth,
            lift=rules.gravity * 4 / 3 * bodies.radius * area_per_mass,
            drag=np.where(np.isnan(own), rules.drag_coefficient, own) * area_per_mass / 2,
            radius=bodies.radius,
        )
        return [Force(fluid)]

    def potential_energy(self, bodies: Bodies) -> float:
        return buoyant_energy(bodies, self.world.rules)
