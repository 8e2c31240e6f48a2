"""Drag in the atmosphere of a planet.

Reads Position, Velocity, Mass, Collider, Atmosphere and Surface.
"""

from math import inf, sqrt

import numpy as np

from ..components import Atmosphere
from ..components.planet import feels_drag
from .core.motion import ForceSystem
from .physics.forces import Force
from .physics.integrators import INTEGRATORS, load_integrator

# Along a path that grazes a planet of radius R, the density is a bell curve of width √(RH), where
# H is the scale height. The stages of a step see that curve if it is at most this many widths long.
_MOST_WIDTHS = 12.0


class AtmosphereSystem(ForceSystem):
    name = "atmosphere"

    @property
    def conserves_energy(self) -> bool:  # type: ignore[override]
        return not len(feels_drag(self.world.bodies))

    def forces(self) -> list[Force]:
        if not len(slowed := feels_drag(self.world.bodies)):
            return []
        from .physics.perturbations.air_drag import READS, air_drag

        planets = np.flatnonzero(self.world.bodies.column(Atmosphere).all(axis=1)).tolist()
        return [Force(air_drag, READS, min(self._longest_step(row, slowed) for row in planets))]

    def _longest_step(self, planet: int, slowed: np.ndarray) -> float:
        """A step that cannot jump over this planet's air; infinite if no step can.

        Gravity already keeps a step near a planet to a share of its radius, the integrator's pace.
        That is enough unless the air is a very thin layer, or the planet does not pull.
        """
        world, bodies, rules = self.world, self.world.bodies, self.world.rules
        scale_height = bodies.column(Atmosphere)[planet, Atmosphere.fields.index("scale_height")]
        radius = max(bodies.radius[planet], scale_height)
        width = sqrt(radius * scale_height)
        pace = load_integrator(INTEGRATORS[rules.integrator].module).pace(rules.accuracy)
        has_gravity = any(system.name == "gravity" for system in world.physics.force_systems)
        if (
            has_gravity
            and rules.G * bodies.mass[planet] > 0
            and pace * radius <= _MOST_WIDTHS * width
        ):
            return inf
        motion = bodies.velocity[slowed] - bodies.velocity[planet]
        escape2 = 2 * rules.G * bodies.mass[planet] / radius
        fastest = sqrt(np.vecdot(motion, motion).max() + escape2)
        return width / fastest if fastest else inf
