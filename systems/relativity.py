"""General relativity to first order, if the level asks for it.

Reads Position, Velocity, Mass, BlackHole and Pinned.
"""

from ..components import Bodies
from .core.motion import ForceSystem
from .physics.forces import Force


class RelativitySystem(ForceSystem):
    name = "relativity"
    conserves_energy = True

    def forces(self) -> list[Force]:
        if not self.world.rules.relativity:
            return []
        from .physics.perturbations.post_newtonian import READS, post_newtonian

        return [Force(post_newtonian, READS)]

    def potential_energy(self, bodies: Bodies) -> float:
        """It depends on the velocities too."""
        if not (forces := self.forces()):
            return 0.0
        from .physics.perturbations.post_newtonian import post_newtonian_energy

        rules, state = self.world.rules, (bodies.position, bodies.velocity, bodies.mass)
        return post_newtonian_energy(*state, forces[0].columns(bodies), rules.G, rules.c)
