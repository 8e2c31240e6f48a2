"""Tears a body into a stream.

The body becomes a cloud that points at its primary and turns with its orbit, as a fluid moon does
at its limit. The tide's pull on that long cloud, and the turning, which it takes from the orbit,
release the energy that it takes to loosen the body.
"""

import math

import numpy as np

from ....components import LeastFragment, Pinned
from ....components.axes import with_axes
from ...core.world import World
from ..compiler import Floats
from .law import FEWEST_TORN_PIECES
from .packing import Cloud, frame_along, one_core, pack
from .site import Site
from .spins import cross

STRETCHES = 2.0, 3.0, 4.5, 7.0, 10.0  # length over width; the first that makes no energy is taken
SHARE_OF_ROOM = 0.25  # a stream lasts, while the debris of an impact flies off


def tear(world: World, row: int, primary: int) -> None:
    """The body itself goes on as the largest piece."""
    bodies, site = world.bodies, Site(world, [row])
    masses = site.fragments(site.mass, FEWEST_TORN_PIECES, SHARE_OF_ROOM)
    if masses is None or not _stream(site, masses, primary):
        bodies.put(LeastFragment, row, site.mass)  # it counts as debris, and is not tried again


def _stream(site: Site, masses: Floats, primary: int) -> bool:
    """Returns False if the neighbours leave no room for the fragments."""
    world, bodies, (row,) = site.world, site.world.bodies, site.rows
    masses[[0, masses.argmax()]] = masses[[masses.argmax(), 0]]
    radii = bodies.radius[row] * np.cbrt(masses / site.mass)
    gap, motion = (with_axes(v[row] - v[primary], 3) for v in (bodies.position, bodies.velocity))
    frame, core = frame_along(gap, motion, site.axes), one_core(masses[0], radii[0])
    rate = cross(gap, motion) / (gap @ gap)
    heavy = math.inf if bodies.has(Pinned)[primary] else bodies.mass.item(primary)
    reduced = site.mass / (1 + site.mass / heavy)
    own_spin = site.before.spins[0] * ((1, 1, 1) if site.axes == 3 else (0, 0, 1))

    tried = []
    for stretch in STRETCHES:
        cloud = Cloud(site.axes, frame, stretch, np.zeros(3), core.position, core.radius)
        if not (pieces := pack(site, core, masses[1:], radii[1:], cloud.cells)):
            continue
        pieces.velocity = np.cross(rate, pieces.position)
        # The orbit can give or take no angular momentum about the line to the primary.
        pieces.turn(frame[0] * (frame[0] @ (own_spin - pieces.angular_momentum())))
        kick = cross(own_spin - pieces.angular_momentum(), gap) / (reduced * (gap @ gap))
        released = -reduced * float(kick @ (motion + kick / 2))
        tried.append((site.surplus(pieces) - released, pieces, kick, released))
        if tried[-1][0] <= 0:
            break
    if not tried:
        return False

    _, pieces, kick, released = min(tried, key=lambda each: each[0])
    site.pay_for(pieces, released)
    site.drift += kick * (reduced / site.mass)
    bodies.velocity[primary] -= kick[: site.axes] * (reduced / heavy)
    world.lost += released
    site.commit(pieces, np.zeros(len(masses) - 1, np.int64), "tide", 0.0, np.zeros(3))
    return True
