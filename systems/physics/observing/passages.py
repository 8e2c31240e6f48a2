"""Finds apsides and transits on the path of one step.

Each is the instant at which some measure of the bodies' states goes through 0. A step reports it
if the measure starts below a threshold and ends above it. The threshold lies just short of 0, by
more than rounding. So a passage on the border of two steps is reported by exactly one of them,
and one at the very start of a run is not reported. Nothing is remembered from step to step.
"""

import math
from typing import NamedTuple

import numpy as np

from ..compiler import Floats, Ints, inner, kernel
from ..contacts.curves import slope, value
from ..vectors.triples import Triple, dot, length, minus, plus, times

# What is watched for, and what is found. A watch for a transit finds the last three.
PERIAPSIS, APOAPSIS, TRANSIT, TRANSIT_MIDDLE, TRANSIT_END = range(5)
KIND, BODY, OTHER, OBSERVER = range(4)
"""The columns of `Search.watches`. Bodies are given by their index in `Search.path`."""
UNSET = -1
"""As OTHER it stands for the body's primary, and as OBSERVER for a far direction."""
MOST_IN_STEP = 3  # passages of one watch

THRESHOLD = 1e-12
ROUNDING = 4e-15  # of a coordinate on a path, as a share of its size
# An orbit with a smaller eccentricity is a circle, whose apsides would be only numerical noise.
LEAST_ECCENTRICITY = 1e-6
_TINY = 1e-300  # keeps 0 / 0 at 0


class Search(NamedTuple):
    """What `find_passages` works on."""

    watches: Ints
    directions: Floats
    """For each watch, the unit vector (x, y, z) towards a far observer."""
    candidates: Ints
    weights: Floats
    """These two are those of `primaries.tide_weights`, with a row for each watch."""
    columns: Ints
    radii: Floats
    path: Floats
    """These three have a row for each body that takes part. The path has velocities."""
    found: Floats
    """A row for each passage: its share of the step, its watch, its kind, and the other body."""


NO_SEARCH = Search(
    np.empty((0, 4), np.int64),
    np.empty((0, 3)),
    np.empty(0, np.int64),
    np.empty((0, 0)),
    np.empty(0, np.int64),
    np.empty(0),
    np.empty((0, 0, 0)),
    np.empty((0, 4)),
)


@kernel(_nrt=False)
def find_passages(search: Search, h: float) -> int:
    """Fill `search.found` for a step of length h, and return the number of passages."""
    count = 0
    for w in range(len(search.watches)):
        if search.watches[w, KIND] == TRANSIT:
            count = _find_transit(search, w, count)
        else:
            count = _find_apsis(search, w, h, count)
    return count


@inner()
def _find_apsis(search: Search, w: int, h: float, count: int) -> int:
    kind, other = search.watches[w, KIND], search.watches[w, OTHER]
    if other == UNSET:
        other = _primary(search, w)
    if other == UNSET:
        return count
    body, primary = search.path[search.watches[w, BODY]], search.path[other]
    sign = 1.0 if kind == PERIAPSIS else -1.0
    if _is_past_apsis(body, primary, sign, 0.0) or not _is_past_apsis(body, primary, sign, 1.0):
        return count
    strength = max(sign * _turning(body, primary, h, 0.0), sign * _turning(body, primary, h, 1.0))
    if not strength > LEAST_ECCENTRICITY:
        return count
    low, high = 0.0, 1.0
    while high - low > ROUNDING:
        middle = 0.5 * (low + high)
        gap, velocity = _relative(body, primary, middle)
        low, high = (middle, high) if sign * dot(gap, velocity) < 0 else (low, middle)
    return _note(search, count, high, w, kind, other)


@inner(forceinline=True)
def _primary(search: Search, w: int) -> int:
    """The body with the strongest tide at the start of the step."""
    path, body, best, strongest = search.path, search.watches[w, BODY], UNSET, 0.0
    for k in range(len(search.candidates)):
        if search.weights[w, k] > 0:
            distance2 = _TINY
            for axis in range(path.shape[1] // 2):
                distance2 += (path[body, axis, 0] - path[search.candidates[k], axis, 0]) ** 2
            if search.weights[w, k] ** 2 > strongest * distance2:
                best, strongest = search.candidates[k], search.weights[w, k] ** 2 / distance2
    return best


@inner()
def _is_past_apsis(body: Floats, primary: Floats, sign: float, s: float) -> bool:
    """Whether the two are moving apart, or for a sign of −1 together, to within rounding."""
    gap, velocity = _relative(body, primary, s)
    if sign * dot(gap, velocity) >= 0:
        return True
    own_place, own_velocity = _state(body, s)
    distance, speed = length(gap), length(velocity)
    noise = ROUNDING * (length(own_place) * speed + length(own_velocity) * distance)
    return sign * dot(gap, velocity) >= -(THRESHOLD * distance * speed + noise)


@inner()
def _turning(body: Floats, primary: Floats, h: float, s: float) -> float:
    """The rate of change of r·v, scaled so that it is ±e at the apsides of a near circle."""
    gap, velocity = _relative(body, primary, s)
    axes, pull = len(body) // 2, 0.0
    for axis in range(axes):
        pull += gap[axis] * (slope(body, axes + axis, s) - slope(primary, axes + axis, s)) / h
    speed2 = dot(velocity, velocity)
    return 2 * (speed2 + pull) / (speed2 + abs(pull) + _TINY)


@inner()
def _find_transit(search: Search, w: int, count: int) -> int:
    """A whole transit may lie inside one step, so it is split at the closest approach."""
    apart_before, parting_before, _ = _appearance(search, w, 0.0)
    apart_after, parting_after, _ = _appearance(search, w, 1.0)
    middle, overlaps = 0.0, False
    if parting_before < -THRESHOLD <= parting_after:
        middle = _crossing(search, w, TRANSIT_MIDDLE, 0.0, 1.0)
        overlaps = _appearance(search, w, middle)[0] < -THRESHOLD
    starts = apart_before > THRESHOLD and (overlaps or apart_after <= THRESHOLD)
    ends = apart_after >= -THRESHOLD and (overlaps or apart_before < -THRESHOLD)
    for kind in range(TRANSIT, TRANSIT_END + 1):
        if kind == TRANSIT and starts:
            share = _crossing(search, w, kind, 0.0, middle if overlaps else 1.0)
        elif kind == TRANSIT_MIDDLE and overlaps:
            share = middle
        elif kind == TRANSIT_END and ends:
            share = _crossing(search, w, kind, middle if overlaps else 0.0, 1.0)
        else:
            continue
        if _appearance(search, w, share)[2]:
            count = _note(search, count, share, w, kind, search.watches[w, OTHER])
    return count


@inner()
def _crossing(search: Search, w: int, kind: int, low: float, high: float) -> float:
    """The share of a transit's start, middle or end, by bisection."""
    while high - low > ROUNDING:
        middle = 0.5 * (low + high)
        apart, parting, _ = _appearance(search, w, middle)
        is_early = apart > 0 if kind == TRANSIT else apart < 0
        if kind == TRANSIT_MIDDLE:
            is_early = parting < 0
        low, high = (middle, high) if is_early else (low, middle)
    return high


@inner()
def _appearance(search: Search, w: int, s: float) -> tuple[float, float, bool]:
    """How two discs look to the observer.

    Returns the gap between their edges over the sum of their radii; how fast their centres part,
    from −1 to 1; and whether the watched body is the nearer.
    """
    path, watch = search.path, search.watches[w]
    body, other, radii = watch[BODY], watch[OTHER], search.radii
    if watch[OBSERVER] == UNSET:
        toward = search.directions[w, 0], search.directions[w, 1], search.directions[w, 2]
        gap, rate = _relative(path[body], path[other], s)
        is_nearer, scale = dot(gap, toward) > 0, length(rate)
        gap = plus(gap, -dot(gap, toward), toward)
        separation, reach = length(gap), float(radii[body] + radii[other])
    else:
        observer = path[watch[OBSERVER]]
        near, near_rate, near_distance = _direction(path[body], observer, s)
        far, far_rate, far_distance = _direction(path[other], observer, s)
        is_nearer, scale = near_distance < far_distance, length(near_rate) + length(far_rate)
        gap, rate = minus(near, far), minus(near_rate, far_rate)
        separation = 2 * math.asin(min(0.5 * length(gap), 1.0))
        reach = math.asin(min(radii[body] / near_distance, 1.0))
        reach += math.asin(min(radii[other] / far_distance, 1.0))
    parting = dot(gap, rate) / ((separation + reach) * scale + _TINY)
    return separation / (reach + _TINY) - 1, parting, is_nearer


@inner()
def _direction(body: Floats, observer: Floats, s: float) -> tuple[Triple, Triple, float]:
    """The unit vector towards a body, its rate of change, and the distance."""
    gap, velocity = _relative(body, observer, s)
    distance = length(gap) + _TINY
    unit = times(1 / distance, gap)
    return unit, times(1 / distance, plus(velocity, -dot(velocity, unit), unit)), distance


@inner(forceinline=True)
def _note(search: Search, count: int, share: float, w: int, kind: int, other: int) -> int:
    row = search.found[count]
    row[0], row[1], row[2], row[3] = share, w, kind, other
    return count + 1


@inner()
def _state(curves: Floats, s: float) -> tuple[Triple, Triple]:
    """The position and the velocity at a share. In a flat level z is 0."""
    axes = len(curves) // 2
    z, vz = (value(curves, 2, s), value(curves, 5, s)) if axes == 3 else (0.0, 0.0)
    position = value(curves, 0, s), value(curves, 1, s), z
    return position, (value(curves, axes, s), value(curves, axes + 1, s), vz)


@inner(forceinline=True)
def _relative(body: Floats, other: Floats, s: float) -> tuple[Triple, Triple]:
    (position, velocity), (origin, drift) = _state(body, s), _state(other, s)
    return minus(position, origin), minus(velocity, drift)
