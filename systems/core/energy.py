"""The energy of a world, and how much of its change is the integrator's error."""

import numpy as np

from ...components import Bodies, Shape, Spin
from ...components.environment import BALL_INERTIA
from ..physics.compiler import Floats
from ..physics.forces import potential_of
from .world import World


def moments_of_inertia(bodies: Bodies) -> Floats:
    """Of each body about its centre of mass: that of its Shape, or else of a solid ball."""
    for_unit_mass = BALL_INERTIA * bodies.radius**2
    for row, shape in bodies.objects(Shape).items():
        for_unit_mass[row] = shape.inertia
    return bodies.mass * for_unit_mass


def kinetic(world: World, bodies: Bodies | None = None) -> float:
    """Of the world's bodies, or of others under its rules."""
    bodies = world.bodies if bodies is None else bodies
    doubled = (bodies.mass[:, None] * np.square(bodies.velocity)).sum()
    if world.rules.environment.solid_bodies:
        rate = bodies.column(Spin)[:, Spin.fields.index("rate")]
        doubled += moments_of_inertia(bodies) @ rate**2
    return 0.5 * float(doubled)


def potential(world: World, bodies: Bodies | None = None, time: float | None = None) -> float:
    """The sum of what the force systems and the added forces give."""
    bodies = world.bodies if bodies is None else bodies
    added = potential_of(
        world.forces.all, bodies, world.rules, world.time if time is None else time
    )
    return sum((system.potential_energy(bodies) for system in world.physics.force_systems), added)


def is_conserved(world: World) -> bool:
    """Whether the total would stay the same, except for merges, if the steps were exact."""
    systems = world.physics.motion, *world.physics.force_systems
    has_potentials = all(force.potential for force in world.forces.all)
    return has_potentials and all(system.conserves_energy for system in systems)


def drift(world: World, total: float | None = None) -> float | None:
    """The relative error in energy since the last edit, with what contacts took added back.

    It is None if the energy is not meant to be kept, or is 0 or infinite. Give `total`, the
    kinetic plus the potential energy now, if it is known already.
    """
    if not is_conserved(world):
        return None
    baseline = world.baseline
    if baseline.energy is None:
        bodies = baseline.bodies()
        baseline.energy = kinetic(world, bodies), potential(world, bodies, baseline.time)
    kinetic_then, potential_then = baseline.energy
    total_then = kinetic_then + potential_then
    # Near the speed of escape the total is almost 0, and is no measure for the error.
    scale = max(abs(total_then), 0.01 * (kinetic_then + abs(potential_then)))
    if not 0 < scale < np.inf:
        return None
    total = kinetic(world) + potential(world) if total is None else total
    return (total + (world.lost - baseline.lost) - total_then) / scale
