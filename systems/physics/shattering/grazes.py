"""A hit-and-run: the projectile glances off the target, and leaves some of itself as a spray."""

import math

import numpy as np

from ...events import Bounced
from ..contacts.spins import unit
from .law import FEWEST_PIECES, Impact
from .merges import contact
from .packing import Cloud, frame_along, pack
from .pieces import Pieces
from .site import Site

SCRAPED = 0.4  # the projectile loses this share of the part of it that overlaps
REBOUND = 0.3  # it keeps at least this share of its speed along the line of the centres
KEPT_EXCESS = 0.6  # and this share of its energy beyond that of escape
CLEARANCE = 1.001  # their distance afterwards, over that at which they touch


def glance_off(site: Site, impact: Impact) -> None:
    before, world = site.before, site.world
    gap, motion = (v[1] - v[0] for v in (before.position, before.velocity))
    frame = frame_along(gap, motion, site.axes)
    closing, sliding = -float(motion @ frame[0]), float(motion @ frame[1])
    wanted2 = KEPT_EXCESS * impact.speed**2 + (1 - KEPT_EXCESS) * impact.escape_speed**2
    parting = max(REBOUND * closing, math.sqrt(max(wanted2 - sliding**2, 0.0)))
    leaving = parting * frame[0] + sliding * frame[1]

    pieces = _with_spray(site, impact, frame) or _cores(site, impact, frame, 0.0)
    pieces.velocity[1] = leaving
    if len(spray := pieces.position[2:]):
        # It follows the projectile more slowly, outward from the target, and spreads as it goes.
        spread = (spray - spray.mean(0)) / impact.projectile_radius
        outward = unit(spray.mean(0) - pieces.position[0])
        pieces.velocity[2:] = 0.5 * leaving + impact.speed * (0.2 * outward + 0.15 * spread)
    pieces.stop_drift()
    missing = before.angular_momentum() - pieces.angular_momentum()
    # The cores keep their spins, so what is missing lies along the orbit's pole, or nearly so.
    in_orbit = float(missing @ frame[2])
    rate = in_orbit / float(pieces.mass @ ((pieces.position @ frame[:2].T) ** 2).sum(1))
    pieces.velocity += rate * np.cross(frame[2], pieces.position)
    pieces.spins[0] += before.angular_momentum() - pieces.angular_momentum()
    site.pay_for(pieces)

    target, projectile = world.bodies.serial[site.rows, None]
    world.events.append(Bounced(world.time, target, projectile, np.array([closing])))
    parents = np.ones(len(pieces.mass) - 2, np.int64)
    site.commit(pieces, parents, "graze", impact.severity, contact(site))


def _cores(site: Site, impact: Impact, frame: np.ndarray, scraped: float) -> Pieces:
    """The two bodies at rest, just apart, with their centre of mass at 0."""
    mass = site.before.mass - (0, scraped)
    radius = site.before.radius * np.cbrt(mass / site.before.mass)
    position = np.outer((-mass[1], mass[0]), frame[0]) * (CLEARANCE * impact.reach / mass.sum())
    return Pieces(mass, radius, position, np.zeros((2, 3)), site.before.spins.copy())


def _with_spray(site: Site, impact: Impact, frame: np.ndarray) -> Pieces | None:
    masses = site.fragments(SCRAPED * impact.overlap * impact.projectile_mass, FEWEST_PIECES)
    if masses is None:
        return None
    cores = _cores(site, impact, frame, float(masses.sum()))
    radii = impact.projectile_radius * np.cbrt(masses / impact.projectile_mass)
    # It starts behind the projectile, clear of its way out.
    behind = impact.reach * frame[0] - 1.3 * impact.projectile_radius * frame[1]
    cloud = Cloud(site.axes, frame, 1.0, cores.position[0] + behind, cores.position, cores.radius)
    return pack(site, cores, masses, radii, cloud.cells)
