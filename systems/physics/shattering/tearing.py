"""Tears a body into a stream.

The body becomes a long cloud that points at its primary, and swells fast enough not to fall back
together. The tide then draws it out along its orbit. The energy for this comes from the orbit, as
that of a real tide does. Angular momentum that the orbit loses goes into the primary's spin.
"""

import math

import numpy as np

from ....components import LeastFragment, Pinned
from ....components.axes import with_axes
from ...core.world import World
from ..compiler import Floats
from .law import FEWEST_TORN_PIECES
from .packing import Cloud, frame_along, one_core, pack
from .roche import is_ball
from .site import Site
from .spins import cross, inertia, set_spin, spin_of

STRETCH = 2.5  # the cloud's length over its width
SWELLING = 0.2  # the kinetic energy with which it widens, in units of Gm²/r
SHARE_OF_ROOM = 0.25  # less than an impact takes, since a stream lasts
MAX_BRAKING = 0.25  # of the speed along the orbit; if that pays too little, the pieces are squeezed


def tear(world: World, row: int, primary: int) -> None:
    """The body itself goes on as the largest piece."""
    site = Site(world, [row])
    masses = site.fragments(site.mass, FEWEST_TORN_PIECES, SHARE_OF_ROOM)
    if masses is None or not _make_stream(site, masses, primary):
        # With no room for its pieces, it counts as debris, and is not tried again.
        world.bodies.put(LeastFragment, row, site.mass)


def _make_stream(site: Site, masses: Floats, primary: int) -> bool:
    bodies, (row,), radius = site.world.bodies, site.rows, site.before.radius.item()
    masses[[0, masses.argmax()]] = masses[[masses.argmax(), 0]]
    radii = radius * np.cbrt(masses / site.mass)
    gap, motion = (with_axes(v[row] - v[primary], 3) for v in (bodies.position, bodies.velocity))
    frame, core = frame_along(gap, motion, site.axes), one_core(masses[0], radii[0])
    cloud = Cloud(site.axes, frame, STRETCH, np.zeros(3), core.position, core.radius)
    if not (pieces := pack(site, core, masses[1:], radii[1:], cloud.cells)):
        return False

    pieces.velocity = pieces.position @ frame[1:].T @ frame[1:]
    swelling = SWELLING * site.G * site.mass * (site.mass / radius)
    pieces.velocity *= math.sqrt(swelling / pieces.kinetic())
    carried = site.before.spins[0] * ((1, 1, 1) if site.axes == 3 else (0, 0, 1))
    pieces.turn(carried - pieces.angular_momentum())
    released = _brake(site, primary, gap, motion, site.surplus(pieces))
    site.pay_for(pieces, released)
    site.world.lost += released
    site.commit(pieces, np.zeros(len(masses) - 1, np.int64), "tide", 0.0, np.zeros(3))
    return True


def _brake(site: Site, primary: int, gap: Floats, motion: Floats, wanted: float) -> float:
    """Take about this much energy from the orbit, and return how much it was.

    The motion along the gap goes first, since it has no angular momentum.
    """
    bodies = site.world.bodies
    heavy = math.inf if bodies.has(Pinned)[primary] else bodies.mass.item(primary)
    reduced = site.mass / (1 + site.mass / heavy)
    radial = gap * (gap @ motion) / (gap @ gap)
    falling, circling = (0.5 * reduced * float(v @ v) for v in (radial, motion - radial))
    first = min(max(wanted, 0.0), falling)
    kick = -radial * (_braking(first, 2 * falling, falling) if first < falling else 1.0)

    if (rest := wanted - first) > 0:
        share = _braking(rest, 2 * circling, circling)
        if is_ball(bodies, np.array([primary]))[0]:
            spin, orbit = spin_of(bodies, primary), reduced * cross(gap, motion)
            moment = inertia(heavy, bodies.radius.item(primary))
            # The spin costs energy too. A primary that turns faster than the orbit takes none.
            linear, square = max(spin @ (orbit / moment), 0.0), orbit @ (orbit / moment) / 2
            with_spin = _braking(rest, 2 * circling - linear, circling + square)
            if with_spin <= MAX_BRAKING:
                share = with_spin
                set_spin(bodies, primary, spin + share * orbit, site.world.time)
        kick -= (motion - radial) * min(share, MAX_BRAKING)
    site.drift += kick * (reduced / site.mass)
    bodies.velocity[primary] -= kick[: site.axes] * (reduced / heavy)
    return -reduced * float(kick @ (motion + kick / 2))


def _braking(energy: float, linear: float, square: float) -> float:
    """The least x for which linear × x - square × x² is this energy; infinite if there is none."""
    if linear <= 0 or (slack2 := 1 - 4 * (square / linear) * (energy / linear)) < 0:
        return math.inf
    return 2 * energy / linear / (1 + math.sqrt(slack2))
