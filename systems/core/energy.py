"""Energy, and how much of its change is the integrator's doing."""

import numpy as np

from ...components import BlackHole, Bodies, Spin
from ..physics.compiler import Floats
from .world import World


def kinetic(world: World, bodies: Bodies | None = None) -> float:
    bodies = world.bodies if bodies is None else bodies
    doubled = (bodies.mass[:, None] * np.square(bodies.velocity)).sum()
    if world.rules.mode == "earth":  # a solid ball has I = 2/5 m r²
        rim: Floats = bodies.radius * bodies.column(Spin)[:, 1]
        doubled += 0.4 * (bodies.mass * rim**2).sum()
    return 0.5 * float(doubled)


def potential(world: World, bodies: Bodies | None = None) -> float:
    """In Earth mode it counts from y = 0, and includes the work done against buoyancy."""
    bodies = world.bodies if bodies is None else bodies
    if world.rules.mode == "earth":
        from ..earth import potential_energy

        return potential_energy(bodies, world.rules)
    return world.summation.potential(bodies, world.rules)


def drift(world: World, total: float | None = None) -> float | None:
    """The relative error in energy since the last edit, with what merges took added back.

    None where energy is not meant to be kept (Earth mode, added forces, black holes),
    or is 0 or infinite. Give `total`, kinetic plus potential now, if it is known already.
    """
    if world.rules.mode == "earth" or world.forces.all or world.bodies.has(BlackHole).any():
        return None
    origin = world.origin
    if origin.energy is None:
        bodies = origin.bodies()
        origin.energy = kinetic(world, bodies), potential(world, bodies)
    moving, held = origin.energy
    # Near escape the total is almost 0, and says nothing of the size of the error.
    scale = max(abs(moving + held), 0.01 * (moving - held))
    if not 0 < scale < np.inf:
        return None
    now = (kinetic(world) + potential(world) if total is None else total) + (
        world.lost - origin.lost
    )
    return (now - (moving + held)) / scale
