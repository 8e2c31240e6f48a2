"""Where a moon can last, and the orbit to give a new body so that it does.

A moon lasts only in the inner part of its planet's Hill sphere, whose radius is
a (m / 3M)^(1/3). Domingos, Winter and Yokoyama (2006, MNRAS 373, 1227) found these limits, as
shares of that radius, for a planet on an orbit of eccentricity e:

    prograde, the way that the planet goes round:  0.4895 (1 - 1.0305 e)
    retrograde, the other way:                     0.9309 (1 - 1.0764 e)

So a moon that is too far out for a prograde orbit is given a retrograde one. The star's tide
bends both, so the velocity is not that of a circle but that of Hill's variation orbit, which
is the roundest orbit that the tide allows. Points and velocities have as many axes as the
bodies have.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...components import Bodies, Pinned, Rules
from ...components.axes import as_complex, as_pairs, lengths, with_axes
from .compiler import Floats, Ints
from .orbits import center_of_mass, circular_velocity, is_swarm, orbit_of, primaries, strongest_tide

PROGRADE, RETROGRADE = (0.4895, 1.0305), (0.9309, 1.0764)
# The limits above are the outermost orbits that survived, and some that start just inside them
# are lost. These shares of them are used. The retrograde one falls to its second value for a
# planet that is eccentric or heavy, where more moons near the limit are lost.
PROGRADE_MARGIN, RETROGRADE_MARGINS = 0.75, (0.9, 0.77)
# Hill's series fails for a moon whose mean motion is less than these multiples of its planet's.
SLOWEST_PROGRADE, SLOWEST_RETROGRADE = 6.0, 1.5
SPACING = 2 * math.sqrt(3)  # mutual Hill radii; orbits any closer can meet (Gladman 1993)
WIDEST = 3.0  # the ratio of two orbits' radii beyond which even equal stars leave a planet alone


@dataclass(frozen=True, eq=False)
class MoonZone:
    """The ring or shell around a planet in which a moon of some mass and radius lasts."""

    planet: int
    """Its row."""
    star: int
    """The row of what the planet orbits."""
    center: Floats
    inner: float
    prograde: float
    """Beyond this distance only a retrograde moon lasts."""
    outer: float
    rotation: Floats
    """The planet's angular velocity around the star, with three axes."""

    def holds(self, places: Floats) -> np.ndarray:
        distance = lengths(places - self.center)
        return (self.inner <= distance) & (distance <= self.outer)


@dataclass(frozen=True)
class Site:
    """What a new body at some point would orbit."""

    primary: int
    zone: MoonZone | None = None
    """The primary's, if the body would be a moon in it."""
    threat: int | None = None
    """The row of a body that is likely to disturb the orbit."""


def moon_zones(bodies: Bodies, rules: Rules, mass: float, radius: float) -> list[MoonZone]:
    """The zones of all the bodies that can keep a moon of this mass and radius."""
    if not rules.environment.has_orbits or is_swarm(bodies):
        return []
    return _zones(bodies, rules, primaries(bodies), mass, radius)


def site_at(
    bodies: Bodies, rules: Rules, place: ArrayLike, mass: float = 0.0, radius: float = 0.0
) -> Site | None:
    """The smallest zone that holds a point decides, and outside all of them the star does.

    It is None if nothing pulls.
    """
    if not rules.environment.has_orbits or not rules.G or not (above := primaries(bodies)):
        return None
    rows, place = np.array(list(above)), with_axes(place, bodies.axes)
    row = rows.item(strongest_tide(bodies.position[rows], bodies.mass[rows], place) or 0)
    if is_swarm(bodies):
        return Site(row)
    holding = (zone for zone in _zones(bodies, rules, above, mass, radius) if zone.holds(place))
    if zone := min(holding, key=lambda zone: zone.outer, default=None):
        threat = _threat(bodies, rows[rows != zone.star], zone.planet, place, mass)
        return Site(zone.planet, zone, threat)
    while (star := above[row]) is not None and bodies.mass[star] > bodies.mass[row]:
        row = star
    threat = _threat(bodies, rows, row, place, mass)
    if threat is None and star is not None:  # one star of a pair, and outside its own zone
        at, other = bodies.position[[row, star]]
        threat = star if math.dist(place, at) < WIDEST * math.dist(other, at) else None
    return Site(row, None, threat)


def orbit_plane(bodies: Bodies, site: Site, middle: ArrayLike) -> Floats:
    """Two unit vectors, one in each row, that span the plane of a new orbit through `middle`.

    Of the planes through that point, it is the least tilted from the planet's own orbit if the
    site is in a zone, and otherwise from z = 0. A steeply tilted moon would not stay on a circle.
    """
    if bodies.axes == 2:
        return np.eye(2)
    pole = np.array([0.0, 0.0, 1.0])
    if site.zone and site.zone.rotation.any():
        pole = site.zone.rotation * (-1 if site.zone.rotation[2] < 0 else 1)
    outward = with_axes(middle, 3) - site_center(bodies, site.primary)
    if not outward.any():
        return np.eye(3)[:2]
    outward /= lengths(outward)
    ahead = np.cross(pole / lengths(pole), outward)
    if lengths(ahead) < 1e-9:  # right above the pole, any direction will do
        ahead = np.cross(np.eye(3)[abs(outward).argmin()], outward)
    return np.array([outward, ahead / lengths(ahead)])


def orbit_velocities(
    bodies: Bodies,
    rules: Rules,
    site: Site,
    middle: ArrayLike,
    places: ArrayLike,
    mass: float = 0.0,
) -> Floats:
    """Velocities of round orbits at places in the `orbit_plane`. The site was found at `middle`.

    Seen from +z they go anticlockwise, unless only clockwise ones would last.
    """
    middle, places = with_axes(middle, bodies.axes), with_axes(places, bodies.axes)
    drift, around = circular_velocity(bodies, rules, middle, mass, site.primary)
    center, plane = site_center(bodies, site.primary), orbit_plane(bodies, site, middle)
    if not around.any() or (center == middle).all() or not len(places):
        return np.tile(drift, (len(places), 1))

    def in_plane(points: Floats) -> Any:
        """As x + iy, from the centre."""
        return as_complex((points - center) @ plane.T)

    offsets = in_plane(places)
    # Far from a pair, a flat circle goes round their centre of mass, and `around` has its heading.
    heading = as_complex(around) if bodies.axes == 2 else 1j * lengths(around)
    ratio = offsets / in_plane(middle)
    motion = heading * ratio / np.where(ratio, abs(ratio), 1) ** 1.5  # Kepler's third law
    if zone := site.zone:
        spin = float(zone.rotation @ np.cross(*with_axes(plane, 3)))
        if spin > 0 and abs(offsets).max() > zone.prograde:
            motion = -motion
        starward = in_plane(bodies.position[zone.star]) or 1
        held = _series_holds(offsets, motion, spin)  # a wide cloud may reach far beyond the zone
        motion[held] = _variation_orbit(offsets[held], motion[held], starward, spin)
    return drift + as_pairs(motion) @ plane


def site_center(bodies: Bodies, primary: int) -> Floats:
    """The point that orbits go round: the primary, or the centre of mass of a swarm."""
    return center_of_mass(bodies)[0] if is_swarm(bodies) else bodies.position[primary].copy()


def _zones(
    bodies: Bodies, rules: Rules, above: dict[int, int | None], mass: float, radius: float
) -> list[MoonZone]:
    zones = (
        _zone(bodies, rules, planet, star, mass, radius)
        for planet, star in above.items()
        if star is not None and bodies.mass[planet] >= mass
    )
    return [zone for zone in zones if zone and zone.inner < zone.outer]


def _zone(
    bodies: Bodies, rules: Rules, planet: int, star: int, mass: float, radius: float
) -> MoonZone | None:
    if (orbit := orbit_of(bodies, rules, planet, star)) is None:
        return None
    distance, pair = math.hypot(*orbit.position), bodies.mass.item(planet) + mass
    hill = (pair / (3 * (pair + bodies.mass.item(star)))) ** (1 / 3)  # as a share of the distance
    pinned, closed = bodies.has(Pinned)[planet], orbit.energy < 0
    if pinned or (not closed and np.dot(orbit.position, orbit.velocity) >= 0):
        size, e = distance, 0.0  # it will never be nearer than now
    elif closed:
        size, e = orbit.semi_major_axis, orbit.eccentricity
    else:
        size, e = orbit.periapsis, 0.0
    if not size:
        return None
    if not pinned:
        # The moon brings momentum of its own, which makes the pair's orbit less round. A change
        # of speed by some share changes e by up to twice that share.
        e += 2 * mass / pair * math.sqrt(rules.G * pair / (PROGRADE[0] * hill) / orbit.mu)
    prograde = PROGRADE_MARGIN * PROGRADE[0] * (1 - PROGRADE[1] * e) * hill * size
    margin = float(np.interp(e + 3 * hill**3, (0, 0.15), RETROGRADE_MARGINS))
    retrograde = margin * RETROGRADE[0] * (1 - RETROGRADE[1] * e) * hill * size
    # Retrograde moons are held by the turning of the planet's orbit, so they need a closed one.
    outer = retrograde if closed and not pinned else prograde
    # The tide makes an orbit oval, by a share that grows as the cube of its size.
    touching = bodies.radius.item(planet) + radius
    inner = touching * (1 + 4 * min(touching / (hill * size * max(1 - e, 0.01)), 1) ** 3)
    rotation = np.cross(*with_axes([orbit.position, orbit.velocity], 3)) / distance**2
    center = bodies.position[planet].copy()
    return MoonZone(
        planet, star, center, inner, prograde, outer, 0 * rotation if pinned else rotation
    )


def _threat(bodies: Bodies, rows: Ints, primary: int, place: Floats, mass: float) -> int | None:
    """The heaviest of these rows whose distance from the primary is too like a new body's."""
    rows = rows[(rows != primary) & (bodies.mass[rows] >= 0.1 * mass)]
    center = bodies.position[primary]
    own, theirs = math.dist(place, center), lengths(bodies.position[rows] - center)
    hill = np.cbrt((bodies.mass[rows] + mass) / (3 * bodies.mass[primary]))
    ratio = np.minimum(np.exp(np.minimum(SPACING * hill, 2)), WIDEST)
    near = rows[(own < theirs * ratio) & (theirs < own * ratio)]
    return int(near[bodies.mass[near].argmax()]) if len(near) else None


def _series_holds(offsets: np.ndarray, circular: np.ndarray, spin: float) -> np.ndarray:
    """Where the circular motion is fast enough, beside the planet's, for `_variation_orbit`."""
    along = np.imag(circular * offsets.conjugate()) * math.copysign(1, spin)
    turning = abs(spin) * abs(offsets) ** 2
    return (along > SLOWEST_PROGRADE * turning) | (-along > SLOWEST_RETROGRADE * turning)


def _variation_orbit(
    offsets: np.ndarray, circular: np.ndarray, starward: complex, spin: float
) -> np.ndarray:
    """The velocities at these offsets from a planet, given the circular ones there, all as x + iy.

    With n the moon's mean motion, m = spin / (n - spin), and D its mean angle from the star,
    the orbit in the turning frame is a (e^iD + p e^3iD + q e^-iD). The series in m for a, p
    and q are those of Hill's lunar theory. A few rounds find the a and D that meet each offset.
    """
    distance = abs(offsets)
    kepler = (circular / offsets).imag  # the mean motion of a circle through each offset
    turned = offsets * abs(starward) / starward
    a, phase = distance, turned / distance
    rate = p = q = 0 * distance
    for _ in range(12):
        rate = kepler * (distance / a) ** 1.5 - spin
        m = spin / rate
        p = 3 / 16 * m**2 + 1 / 2 * m**3 + 7 / 12 * m**4
        q = -19 / 16 * m**2 - 5 / 3 * m**3 - 43 / 36 * m**4
        mean = turned / (1 + p * phase**2 + q / phase**2)
        a, phase = abs(mean) / (1 - m**2 / 6 + m**3 / 3), mean / abs(mean)
    slope = (1 + 3 * p * phase**2 - q / phase**2) / (1 + p * phase**2 + q / phase**2)
    return 1j * offsets * (spin + rate * slope)
