"""Rods, ropes, springs, hinges and welds. Reads the Joint parts, Position, Velocity and Spin.

It gives them to the motion as constraints. A spring is also a force, and has potential energy.
"""

from typing import TypeVar

from ..components import Bodies, Joint, Spring
from .core.motion import ForceSystem
from .physics.forces import Force
from .physics.rigid.springs import Springs

J = TypeVar("J", bound=Joint)


class JointSystem(ForceSystem):
    name = "joints"

    def constraints(self) -> list[Joint]:
        return _joints(self.world.bodies, Joint)

    def forces(self) -> list[Force]:
        return [Force(_springs(self.world.bodies))]

    def potential_energy(self, bodies: Bodies) -> float:
        return _springs(bodies).energy()


def _joints(bodies: Bodies, kind: type[J]) -> list[J]:
    joints = (part for part in bodies.parts.values() if isinstance(part, kind))
    return [joint for joint in joints if None not in map(bodies.find, joint.serials)]


def _springs(bodies: Bodies) -> Springs:
    return Springs(_joints(bodies, Spring), bodies)
