"""The poles and the rotation of the real bodies, in the ecliptic frame of J2000.

The Earth's follow the IAU 2000 model of precession and nutation, with UTC standing for UT1. The
others are those of the IAU's working group (Archinal et al. 2018) without their small drifts and
swings, of which the Moon's 1.5° is the largest.
"""

import math
from typing import NamedTuple

import numpy as np

from .time_scales import DAY, J2000, civil_time

_OBLIQUITY = math.radians(84_381.448 / 3600)
_COS, _SIN = math.cos(_OBLIQUITY), math.sin(_OBLIQUITY)
TO_ECLIPTIC = np.array([[1, 0, 0], [0, _COS, _SIN], [0, -_SIN, _COS]])
"""Turns a vector from the ICRF's equator to the plane that JPL calls the ecliptic of J2000."""
_EARTH_RATE = math.tau * 1.002_737_811_911_354_48 / DAY

# In degrees: the pole's right ascension and declination; how far longitude 0 lies at J2000 from
# where the body's equator rises through the Earth's; and how far it turns in a day.
_ELEMENTS = {
    "Sun": (286.13, 63.87, 84.176, 14.1844),
    "Mercury": (281.0103, 61.4155, 329.5988, 6.1385108),
    "Venus": (272.76, 67.16, 160.20, -1.4813688),
    "Moon": (269.9949, 66.5392, 38.3213, 13.17635815),
    "Mars": (317.681, 52.886, 176.632, 350.8919824),
    "Jupiter": (268.057, 64.495, 284.95, 870.536),
    "Saturn": (40.589, 83.537, 38.90, 810.7939024),
    "Uranus": (257.311, -15.175, 203.81, -501.1600928),
    "Neptune": (299.36, 43.46, 249.978, 541.1397757),
    "Pluto": (132.993, -6.163, 302.695, 56.3625225),
}


class Rotation(NamedTuple):
    """The values of the body keys of these names."""

    pole: tuple[float, ...]
    angle: float
    """From where the equator rises through the ecliptic, to longitude 0."""
    spin: float


def rotation_of(name: str, seconds: float) -> Rotation | None:
    """At a time in seconds of TDB since J2000. None if the body's rotation is not known."""
    if name == "Earth":
        import erfa

        _, day, fraction = civil_time(seconds)
        meridian, _, pole = erfa.c2t00b(J2000, seconds / DAY, day, fraction, 0.0, 0.0)
        rate = _EARTH_RATE
    elif name in _ELEMENTS:
        ascension, declination, start, daily = map(math.radians, _ELEMENTS[name])
        towards = np.array([math.cos(ascension), math.sin(ascension)])
        pole = np.array([*(math.cos(declination) * towards), math.sin(declination)])
        node, rate = np.array([-towards[1], towards[0], 0]), daily / DAY
        turned = start + rate * seconds
        meridian = math.cos(turned) * node + math.sin(turned) * np.cross(pole, node)
    else:
        return None
    pole, meridian = TO_ECLIPTIC @ pole, TO_ECLIPTIC @ meridian
    node = np.cross([0, 0, 1], pole)
    angle = math.atan2(meridian @ np.cross(pole, node), meridian @ node)
    return Rotation(tuple(pole.tolist()), angle, rate)
