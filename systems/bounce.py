"""Makes bodies solid, so that they bounce, roll and stack. Reads Surface, Friction and layers.

It gives the motion the ground, the obstacles, the walls and each body's coefficients. The motion
finds the contacts, since it must solve them together with the joints.
"""

from .core.motion import ContactSystem
from .physics.rigid.fixtures import Solids


class BounceSystem(ContactSystem):
    name = "bounce"

    def constraints(self) -> list[object]:
        return [Solids.of(self.world.bodies, self.world.rules)]
