"""Merges that keep angular momentum as spin, and shed what the remnant cannot hold."""

import math

import numpy as np

from ....components import BlackHole, Pinned
from ...core.world import World
from ..compiler import Floats
from ..contacts import merging
from ..contacts.spins import cross, inertia, set_spin, spin_energy, spin_of, unit
from .law import FEWEST_PIECES, Impact, binding_energy
from .packing import frame_along, lattice, one_core, pack
from .pieces import squeeze
from .site import Site

HELD_SPIN = 0.2
"""A remnant holds this share of the rate at which its equator would be in orbit. The Earth's day
was about five hours long after the impact that made the Moon, which is a share of a quarter."""
MAX_SHED = 0.08  # of the total mass; the remnant must spin faster if that carries too little

# The debris leaves in a spiral arm. Distances are in radii of the remnant, and angles in radians.
ARM_START, ARM_END, ARM_SWEEP, ARM_WIDTH = 2.2, 4.2, 2.2, 0.12


def held_spin(constant: float, mass: float, radius: float) -> float:
    """The angular momentum that a remnant can hold."""
    return HELD_SPIN * inertia(mass, radius) * math.sqrt(constant * mass / radius**3)


def merge_whole(world: World, pair: list[int], constant: float) -> None:
    """Merge any two bodies as `collisions: merge` does, but make no energy."""
    bodies = world.bodies
    serials, masses, radii = (v[pair].tolist() for v in (bodies.serial, bodies.mass, bodies.radius))
    spins = [spin_of(bodies, row) for row in pair]
    lost_before, world.lost = world.lost, 0.0  # so that this merge's own loss keeps its digits
    merging.merge(world, np.array([pair]))
    lost, world.lost = world.lost, world.lost + lost_before

    (row,) = (row for row in map(bodies.find, serials) if row is not None)
    mass, radius = bodies.mass.item(row), bodies.radius.item(row)
    if not (mass and radius) or bodies.has(BlackHole)[row]:
        return
    spin, is_free = spin_of(bodies, row), not bodies.has(Pinned)[row]
    *before, binding = (
        binding_energy(constant, m, r)
        for m, r in zip((*masses, mass), (*radii, radius), strict=True)
    )
    spun = is_free * sum(map(spin_energy, spins, masses, radii))
    surplus = sum(before) - binding - lost
    size, kept = squeeze(binding, is_free * spin_energy(spin, mass, radius), surplus, spun)
    bodies.radius[row] = size * radius
    if is_free and (size, kept) != (1, 1):
        set_spin(bodies, row, kept * spin)


def shed_mass(impact: Impact, angular_momentum: float) -> float:
    """The mass that carries off what the merged body cannot hold, in orbit at the arm's middle."""
    mass, radius = impact.mass, impact.merged_radius
    excess = angular_momentum - held_spin(impact.G, mass, radius)
    carried = math.sqrt(impact.G * mass * radius * (ARM_START + ARM_END) / 2)
    return min(excess / carried, MAX_SHED * mass, impact.projectile_mass / 2) if carried else 0.0


def merge_and_shed(site: Site, impact: Impact) -> bool:
    """Merge, and leave an arm of debris in orbit. Returns False if that cannot be done."""
    before, total = site.before, site.before.angular_momentum()
    in_orbit = total if site.axes == 3 else total * (0, 0, 1)
    masses = site.fragments(shed_mass(impact, math.hypot(*in_orbit)), FEWEST_PIECES)
    if masses is None:
        return False
    mass = site.mass - float(masses.sum())
    radius = impact.merged_radius * math.cbrt(mass / site.mass)
    radii = radius * np.cbrt(masses / mass)
    pole, gap = unit(in_orbit), before.position[1] - before.position[0]
    along = gap - pole * (gap @ pole)
    along = along if math.hypot(*along) > 1e-6 * math.hypot(*gap) else frame_along(pole, gap, 3)[1]
    frame = frame_along(along, cross(pole, along), site.axes)

    def cells(cell: float, count: int) -> Floats:
        return _arm(site, radius, cell, count) @ frame

    if not (pieces := pack(site, one_core(mass, radius), masses, radii, cells)):
        return False
    offsets = pieces.position[1:] - pieces.position[0]
    distances = np.sqrt(np.vecdot(offsets, offsets) + site.softening**2)
    rates = np.sqrt(site.G * site.mass / distances**3)
    pieces.velocity[1:] = rates[:, None] * np.cross(frame[2], offsets)
    pieces.stop_drift()
    pieces.spins[0] = total - pieces.angular_momentum()
    site.pay_for(pieces)
    site.commit(pieces, np.ones(len(masses), np.int64), "impact", impact.severity, contact(site))
    return True


def contact(site: Site) -> Floats:
    """Where two bodies touch."""
    (target, projectile), radius = site.before.position, site.before.radius
    return target + (projectile - target) * radius[0] / radius.sum()


def _arm(site: Site, radius: float, cell: float, count: int) -> Floats:
    """Cells along a trailing spiral that starts on the x axis, most of them near its spine."""
    extent = ARM_END * radius + 2 * cell * math.sqrt(count)
    points = lattice(cell, np.full(2, extent))
    distance = np.hypot(points[:, 0], points[:, 1]) / radius
    along = np.clip((distance - ARM_START) / (ARM_END - ARM_START), 0, 1)
    angle, spine = ARM_SWEEP * (0.5 - along), ARM_START + along * (ARM_END - ARM_START)
    off = np.hypot(*(points[:, :2].T / radius - spine * np.array([np.cos(angle), np.sin(angle)])))
    rank = off / ARM_WIDTH + 2 * site.random.gumbel(size=len(points))
    rank[distance < 1.3 + cell / radius] = np.inf
    if site.axes == 3:
        points[:, 2] = site.random.normal(0, 0.03, len(points)) * distance * radius
    return points[np.argsort(rank)[:count]]
