"""Moves bodies by whole lengths of the box."""

import numpy as np

from ....components.wrapping import shortening
from ...core import energy
from ...core.world import World
from ..compiler import Floats, Ints

# A body that has just come in may lie outside the box by a rounding error. It is left there.
_ROUNDING = 1e-12


def jump(world: World, rows: Ints, shifts: Floats) -> None:
    """Gravity is not periodic, so a jump changes the energy. That is no error, and is booked."""
    bodies = world.bodies
    is_counted = bodies.mass[rows].any() and energy.is_conserved(world)
    before = _potential(world) if is_counted else 0.0
    _mark_trails(world, rows)
    bodies.position[rows] += shifts
    _mark_trails(world, rows)
    if is_counted and np.isfinite(lost := before - _potential(world)):
        world.lost += lost


def bring_inside(world: World) -> None:
    """Put each body that lies outside the box at its image inside."""
    shifts = shortening(world.bodies.position * (1 - _ROUNDING), world.rules)
    if shifts.any():
        rows = np.flatnonzero(shifts.any(1))
        jump(world, rows, shifts[rows])


def _potential(world: World) -> float:
    """Without that of the added forces, which `ContactSystem.process` books for every contact."""
    return sum(system.potential_energy(world.bodies) for system in world.physics.force_systems)


def _mark_trails(world: World, rows: Ints) -> None:
    if recorder := world.physics.recorder:
        recorder.store().mark_jump(world.time, world.bodies, rows)
