"""Tears a body into a stream.

The body becomes a long cloud that points at its primary, and swells fast enough not to fall back
together. The tide then draws it out along its orbit. The energy for this comes from the orbit, as
that of a real tide does. Angular momentum that the orbit loses goes into the primary's spin.
Where that cannot take it, the cloud is made longer, so that the orbit need lose none.
"""

import math

import numpy as np

from ....components import LeastFragment, Pinned
from ....components.axes import with_axes
from ...core.world import World
from ..compiler import Floats
from ..contacts.spins import cross, inertia, set_spin, spin_energy, spin_of
from .law import FEWEST_TORN_PIECES, binding_energy
from .packing import Cloud, frame_along, one_core, pack
from .pieces import Pieces, least_root, squeeze
from .roche import is_ball
from .site import Site

STRETCH = 2.5  # the cloud's length over its width
LONGER_STRETCHES = 4.0, 6.0, 9.0, 13.0
SWELLING = 0.2  # the kinetic energy with which it widens, in units of Gm²/r
SHARE_OF_ROOM = 0.25  # less than an impact takes, since a stream lasts
MAX_BRAKING = 0.25  # of the speed along the orbit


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
    orbit = _Orbit(site, primary, gap, motion)
    # The tide lowers the energy of a long cloud, so the orbit need pay less for it.
    for stretch in LONGER_STRETCHES:
        if orbit.can_pay(site.surplus(pieces)):
            break
        if longer := _swelling_cloud(site, masses, frame, stretch):
            pieces = min(pieces, longer, key=site.surplus)

    released = orbit.brake(site.surplus(pieces))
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


class _Orbit:
    """The orbit of the torn body about its primary, as a source of energy.

    The motion along the gap pays first, since it has no angular momentum.
    """

    def __init__(self, site: Site, primary: int, gap: Floats, motion: Floats) -> None:
        bodies, self._site, self._primary = site.world.bodies, site, primary
        self._heavy = math.inf if bodies.has(Pinned)[primary] else bodies.mass.item(primary)
        self._reduced = reduced = site.mass / (1 + site.mass / self._heavy)
        self._motion, self._radial = motion, gap * (gap @ motion) / (gap @ gap)
        self._falling, self._circling = (
            0.5 * reduced * float(v @ v) for v in (self._radial, motion - self._radial)
        )
        self._angular_momentum = reduced * cross(gap, motion)
        self._can_spin = bool(is_ball(bodies, np.array([primary]))[0])

    def can_pay(self, energy: float) -> bool:
        return self._braking(energy - self._falling) <= MAX_BRAKING

    def brake(self, wanted: float) -> float:
        """Take up to this much energy from the orbit, and return how much it was."""
        site, bodies, primary = self._site, self._site.world.bodies, self._primary
        motion, radial, falling = self._motion, self._radial, self._falling
        first = min(max(wanted, 0.0), falling)
        kick = -radial * (least_root(first, 2 * falling, falling) if first < falling else 1.0)
        if wanted > first and self._can_spin:
            if (share := self._braking(wanted - first)) > MAX_BRAKING:  # it pays for no spin then
                share = least_root(wanted - first, 2 * self._circling, self._circling)
                share = min(share, MAX_BRAKING)
            spare = self._circling * share * (2 - share) - (wanted - first)
            self._spin_up(share * self._angular_momentum, max(spare, 0.0))
            kick -= (motion - radial) * share
        site.drift += kick * (self._reduced / site.mass)
        bodies.velocity[primary] -= kick[: site.axes] * (self._reduced / self._heavy)
        return -self._reduced * float(kick @ (motion + kick / 2))

    def _spin_up(self, gained: Floats, paid: float) -> None:
        """The primary shrinks a little, where the orbit has not `paid` for its spin's energy."""
        site, bodies, primary = self._site, self._site.world.bodies, self._primary
        mass, radius, spin = self._heavy, bodies.radius.item(primary), spin_of(bodies, primary)
        old, new = (spin_energy(each, mass, radius) for each in (spin, spin + gained))
        size, kept = squeeze(binding_energy(site.G, mass, radius), new, 0.0, old + paid)
        bodies.radius[primary] = size * radius
        set_spin(bodies, primary, kept * (spin + gained))

    def _braking(self, energy: float) -> float:
        """The share of the sideways speed that pays this energy, and that of the primary's new
        spin. It is infinite if none does, as when the primary turns faster than the orbit."""
        bodies, primary, orbit = self._site.world.bodies, self._primary, self._angular_momentum
        if energy <= 0:
            return 0.0
        if not self._can_spin:
            return math.inf
        rate = orbit / inertia(self._heavy, bodies.radius.item(primary))
        linear, square = max(float(spin_of(bodies, primary) @ rate), 0), float(orbit @ rate)
        return least_root(energy, 2 * self._circling - linear, self._circling + square / 2)
