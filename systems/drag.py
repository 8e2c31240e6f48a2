"""Drag, buoyancy, wind and lift in Earth mode.

Reads Position, Velocity, Spin, Mass, Collider, Shape and Surface.
"""

from ..components import Bodies
from .core.motion import ForceSystem
from .physics.forces import Force
from .physics.rigid.fluid import Fluid, buoyant_energy


class DragSystem(ForceSystem):
    name = "drag"

    def forces(self) -> list[Force]:
        return [Force(Fluid.around(self.world.bodies, self.world.rules))]

    def potential_energy(self, bodies: Bodies) -> float:
        return buoyant_energy(bodies, self.world.rules)
