"""The outcome `shatter`: it chooses what each contact leads to."""

import math

import numpy as np

from ....components.axes import with_axes
from ...core.world import World
from ..compiler import Ints
from ..contacts.geometry import Touching
from ..contacts.spins import cross, spin_of
from .dispersal import disperse
from .grazes import glance_off
from .law import FEWEST_PIECES, Impact, remnant_share
from .merges import merge_and_shed, merge_whole, shed_mass
from .roche import can_break, core_radii, is_ball, is_debris, ring_primaries
from .site import Site, gravity_law, least_mass

TOUCHING = 0.98  # bodies nearer than this share of their reach were put into each other
SLOWEST_REBOUND = 0.01
"""A share of the escape speed. Cores that close more slowly would rebound without end, so they
merge, unless they pass each other fast enough to part by themselves."""


def shatter(world: World, pairs: Ints) -> None:
    """Each body takes part in one contact at most. Any others are found again afterwards."""
    bodies, done = world.bodies, set()
    constant, _ = gravity_law(world)
    for serials in sorted(bodies.serial[pairs].tolist()):
        if done.isdisjoint(serials):
            rows = sorted(map(bodies.row, serials), key=lambda row: -bodies.mass.item(row))
            done.update(serials)
            if not (_stay_apart(world, rows, constant) or _break_up(world, rows, constant)):
                merge_whole(world, rows, constant)


def _stay_apart(world: World, rows: list[int], constant: float) -> bool:
    """Debris does not stick together inside a Roche limit. Returns whether this pair is such."""
    bodies, pair = world.bodies, np.array(rows)
    if not (is_debris(bodies, pair).all() and (ring_primaries(world, pair) >= 0).all()):
        return False
    touching = Touching.of(bodies, world.rules, pair[None])
    distance, closing = touching.distance.item(), touching.closing(bodies.velocity).item()
    if TOUCHING * distance > core_radii(world, pair).sum():
        return True
    touching.rebound(bodies.velocity)
    gm = constant * bodies.mass[pair].sum()
    sideways2 = np.square(touching.relative(bodies.velocity)).sum() - closing**2
    return closing**2 * distance > SLOWEST_REBOUND**2 * 2 * gm or sideways2 * distance > gm


def _break_up(world: World, rows: list[int], constant: float) -> bool:
    """Let a target and a projectile do anything but merge whole. Returns whether they did."""
    bodies, (target, projectile), both = world.bodies, rows, np.array(rows)
    if not (can_break(bodies, both[:1])[0] and is_ball(bodies, both[1:])[0]):
        return False
    gap, motion = (
        with_axes(v[projectile] - v[target], 3) for v in (bodies.position, bodies.velocity)
    )
    (heavy, light), radii = bodies.mass[rows].tolist(), bodies.radius[rows].tolist()
    swing, speed = cross(gap, motion), math.hypot(*motion)
    obliquity = min(math.hypot(*swing) / (speed * sum(radii)), 1.0) if speed else 0.0
    impact = Impact(constant, heavy, radii[0], light, radii[1], speed, obliquity)
    is_whole = not is_debris(bodies, both[1:])[0]
    least_loss = FEWEST_PIECES * least_mass(world, rows)

    if speed > impact.escape_speed:
        remnant = remnant_share(impact.severity) * impact.mass
        on_the_surface = math.hypot(*gap) > TOUCHING * impact.reach
        if is_whole and on_the_surface and impact.is_grazing and remnant >= heavy:
            glance_off(Site(world, rows), impact)
            return True
        if impact.mass - remnant >= least_loss:
            return disperse(Site(world, rows), impact)
    if not is_whole:
        return False
    total = heavy * (light / impact.mass) * swing + sum(spin_of(bodies, row) for row in rows)
    sheds = shed_mass(impact, math.hypot(*total)) >= least_loss
    return sheds and merge_and_shed(Site(world, rows), impact)
