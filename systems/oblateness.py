"""The pull of a planet's equatorial bulge. Reads Position, Mass, Collider, Oblateness and Pole."""

from ..components import Bodies, Oblateness
from .core.motion import ForceSystem
from .physics.forces import Force


class OblatenessSystem(ForceSystem):
    name = "oblateness"
    conserves_energy = True

    def forces(self) -> list[Force]:
        if not self.world.bodies.any_has(Oblateness):
            return []
        from .physics.perturbations.bulge import READS, bulge

        return [Force(bulge, READS)]

    def potential_energy(self, bodies: Bodies) -> float:
        if not (forces := self.forces()):
            return 0.0
        from .physics.perturbations.bulge import bulge_energy

        columns = forces[0].columns(bodies)
        return bulge_energy(bodies.position, bodies.mass, columns, self.world.rules.G)
