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
from .pieces import Pieces, least_root
from .roche import is_ball
from .site import Site
from .spins import cross, inertia, set_spin, spin_of

STRETCH = 2.5  # the cloud's length over its width
LONGER_STRETCHES = 4.0, 6.0, 9.0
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
    bodies, (row,) = site.world.bodies, site.rows
    masses[[0, masses.argmax()]] = masses[[masses.argmax(), 0]]
    gap, motion = (with_axes(v[row] - v[primary], 3) for v in (bodies.position, bodies.velocity))
    frame = frame_along(gap, motion, site.axes)
    if not (pieces := _swelling_cloud(site, masses, frame, STRETCH)):
        return False
    # If the primary cannot spin, braking loses angular momentum. A longer cloud needs less of it.
    falling = 0.5 * site.mass * float(motion @ frame[0]) ** 2
    for stretch in () if is_ball(bodies, np.array([primary]))[0] else LONGER_STRETCHES:
        if site.surplus(pieces) > falling and (
            longer := _swelling_cloud(site, masses, frame, stretch)
        ):
            pieces = min(pieces, longer, key=site.surplus)

    released = _brake(site, primary, gap, motion, site.surplus(pieces))
    site.pay_for(pieces, released)
    site.world.lost += released
    site.commit(pieces, np.zeros(len(masses) - 1, np.int64), "tide", 0.0, np.zeros(3))
    return True


def _swelling_cloud(site: Site, masses: Floats, frame: Floats, stretch: float) -> Pieces | None:
    radius = site.before.radius.item()
    radii = radius * np.cbrt(masses / site.mass)
    core = one_core(masses[0], radii[0])
    cloud = Cloud(site.axes, frame, stretch, np.zeros(3), core.position, core.radius)
    if pieces := pack(site, core, masses[1:], radii[1:], cloud.cells):
        pieces.velocity = pieces.position @ frame[1:].T @ frame[1:]
        swelling = SWELLING * site.G * site.mass * (site.mass / radius)
        pieces.velocity *= math.sqrt(swelling / pieces.kinetic())
        carried = site.before.spins[0] * ((1, 1, 1) if site.axes == 3 else (0, 0, 1))
        pieces.turn(carried - pieces.angular_momentum())
    return pieces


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
    kick = -radial * (least_root(first, 2 * falling, falling) if first < falling else 1.0)

    if (rest := wanted - first) > 0:
        share = least_root(rest, 2 * circling, circling)
        if is_ball(bodies, np.array([primary]))[0]:
            spin, orbit = spin_of(bodies, primary), reduced * cross(gap, motion)
            moment = inertia(heavy, bodies.radius.item(primary))
            # The spin costs energy too. A primary that turns faster than the orbit takes none.
            linear, square = max(float(spin @ (orbit / moment)), 0), float(orbit @ (orbit / moment))
            with_spin = least_root(rest, 2 * circling - linear, circling + square / 2)
            if with_spin <= MAX_BRAKING:
                share = with_spin
                set_spin(bodies, primary, spin + share * orbit)
        kick -= (motion - radial) * min(share, MAX_BRAKING)
    site.drift += kick * (reduced / site.mass)
    bodies.velocity[primary] -= kick[: site.axes] * (reduced / heavy)
    return -reduced * float(kick @ (motion + kick / 2))
