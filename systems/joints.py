"""Rods, ropes, springs, hinges and welds. Reads the Joint parts, Position, Velocity and Spin.

It gives them to the motion as constraints. A spring is also a force, and has potential energy.
"""

from ..components import Bodies, Joint, Spring
from .core.motion import ForceSystem
from .physics.forces import Force
from .physics.rigid.springs import Springs


class JointSystem(ForceSystem):
    name = "joints"

    def constraints(self) -> list[Joint]:
        return [part for part in self.world.bodies.parts.values() if isinstance(part, Joint)]

    def forces(self) -> list[Force]:
        return [Force(_springs(self.world.bodies))]

    def potential_energy(self, bodies: Bodies) -> float:
        return _springs(bodies).energy()


def _springs(bodies: Bodies) -> Springs:
    """It is asked before an edit is checked, when a spring may name a body that does not exist."""
    springs = (part for part in bodies.parts.values() if isinstance(part, Spring))
    return Springs([x for x in springs if None not in map(bodies.find, x.serials)], bodies)
