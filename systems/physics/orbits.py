"""Find orbits from the bodies' state: which body goes around which, and on what conic."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ...components import BlackHole, Bodies, Pinned, Rules
from ...components.axes import with_axes
from .compiler import Floats, Ints
from .conics import eccentric_anomaly
from .elements import ROUNDING, Elements, elements_of, plane_axes

CIRCULAR_ECCENTRICITY = 0.005  # an orbit with a smaller eccentricity counts as circular
MAX_PRIMARIES = 32  # only the heaviest few bodies can be a primary
MIN_PRIMARY_RATIO = 0.1  # a body orbits nothing lighter than this share of its own mass


@dataclass(frozen=True)
class Orbit:
    """The Newtonian conic of a body relative to its primary, as of now."""

    mu: float
    """G times the mass that pulls: both bodies', or the primary's alone if it is pinned."""
    position: tuple[float, ...]
    velocity: tuple[float, ...]
    """With two axes or three. The points of the conic have as many."""

    @cached_property
    def elements(self) -> Elements:
        return elements_of(self.position, self.velocity, self.mu)

    @property
    def energy(self) -> float:
        """The orbital energy per unit mass."""
        return 0.5 * math.hypot(*self.velocity) ** 2 - self.mu / math.hypot(*self.position)

    @property
    def angular_momentum(self) -> float:
        """The angular momentum per unit mass. With two axes it is negative if clockwise."""
        r, v = self._in_plane
        return r.real * v.imag - r.imag * v.real

    @property
    def eccentricity(self) -> float:
        return abs(self._eccentricity_vector)

    @property
    def kind(self) -> Literal["circular", "elliptical", "parabolic", "hyperbolic"]:
        # Decide by energy, since a straight fall is bound although its eccentricity is 1.
        binding = self.energy * math.hypot(*self.position) / self.mu
        if abs(binding) < 1e-6 and abs(self.eccentricity - 1) < 1e-5:
            return "parabolic"
        if binding > 0:
            return "hyperbolic"
        return "circular" if self.eccentricity < CIRCULAR_ECCENTRICITY else "elliptical"

    @property
    def semi_major_axis(self) -> float:
        """Negative for a hyperbola, and infinite for a parabola."""
        return -self.mu / (2 * self.energy) if self.energy else math.inf

    @property
    def period(self) -> float:
        """Infinite for an open orbit."""
        if self.energy >= 0:
            return math.inf
        return 2 * math.pi * math.sqrt(self.semi_major_axis**3 / self.mu)

    @property
    def periapsis(self) -> float:
        """The nearest distance between the centres."""
        return self.angular_momentum**2 / (self.mu * (1 + self.eccentricity))

    @property
    def apoapsis(self) -> float:
        """The farthest distance between the centres; infinite for an open orbit."""
        return 2 * self.semi_major_axis - self.periapsis if self.energy < 0 else math.inf

    @property
    def direction(self) -> float:
        """Where periapsis lies, in radians anticlockwise from +x; 0 for an exact circle.

        With three axes it is measured in the orbit's plane, from the ascending node.
        """
        return (
            math.atan2(self._eccentricity_vector.imag, self._eccentricity_vector.real)
            if self.eccentricity > 1e-7
            else 0.0
        )

    def points(self, count: int = 256) -> Floats:
        """The conic relative to the primary, with `count` rows. An open one is cut far out."""
        if self.energy < 0:
            return self._ellipse(np.linspace(0, 2 * np.pi, count))
        # Rounding can spoil the eccentricity of a very fast body on an almost straight line.
        e, latus = max(self.eccentricity, 1.0), self.angular_momentum**2 / self.mu
        far = 20 * math.hypot(*self.position)
        if latus < 1e-12 * far:  # straight out
            return np.outer(np.linspace(0, 20, count), self.position)
        angle = np.linspace(-1, 1, count) * math.acos(min(max((latus / far - 1) / e, -1), 1))
        return self._rotated(latus / (1 + e * np.cos(angle)) * np.exp(1j * angle))

    def sectors(self, count: int = 12, points: int = 16) -> Floats:
        """Arcs of equal times, from periapsis on: shape (count, points, axes). Empty if open."""
        if self.energy >= 0:
            return np.empty((0, points, len(self.position)))
        e, means = self.eccentricity, (math.tau * k / count for k in range(1, count // 2 + 1))
        outward = np.array([0.0, *(eccentric_anomaly(e, mean) for mean in means)])
        inward = math.tau - outward[(count - 1) // 2 :: -1]  # the mirror image
        edges = np.concatenate([outward, inward])
        return self._ellipse(np.linspace(edges[:-1], edges[1:], points, axis=1))

    @cached_property
    def _plane(self) -> Floats:
        """Two unit vectors that span the orbit's plane, one in each row."""
        if len(self.position) == 2:
            return np.eye(2)
        (x, y, z), (vx, vy, vz) = self.position, self.velocity
        hx, hy, hz = y * vz - z * vy, z * vx - x * vz, x * vy - y * vx
        if (tilt := math.hypot(hx, hy)) <= ROUNDING * abs(hz):  # there is no node to speak of
            return np.array(plane_axes(self.elements.inclination, self.elements.node))
        # The same, with no angles. Each frame asks this of every orbit that is drawn.
        cos, sin, size = -hy / tilt, hx / tilt, math.hypot(tilt, hz)
        return np.array([(cos, sin, 0.0), (-hz / size * sin, hz / size * cos, tilt / size)])

    @cached_property
    def _in_plane(self) -> tuple[complex, complex]:
        """The position and the velocity along the vectors of `_plane`, each as x + iy."""
        return complex(*self._plane @ self.position), complex(*self._plane @ self.velocity)

    @property
    def _eccentricity_vector(self) -> complex:
        """The eccentricity vector, which points to periapsis."""
        r, v = self._in_plane
        return -1j * v * self.angular_momentum / self.mu - r / abs(r)

    def _ellipse(self, anomaly: Floats) -> Floats:
        a = self.semi_major_axis
        b = self.angular_momentum * math.sqrt(a / self.mu)  # its sign gives the sense
        return self._rotated(a * (np.cos(anomaly) - self.eccentricity) + 1j * b * np.sin(anomaly))

    def _rotated(self, points: np.ndarray) -> Floats:
        points = points * np.exp(1j * self.direction)
        return np.stack([np.real(points), np.imag(points)], axis=-1) @ self._plane


def orbit_of(bodies: Bodies, rules: Rules, row: int, primary: int) -> Orbit | None:
    """The orbit of one row around another; None if nothing pulls or they are on one spot."""
    mass = bodies.mass[primary] + (0 if bodies.has(Pinned)[primary] else bodies.mass[row])
    gap = bodies.position[row] - bodies.position[primary]
    if not rules.environment.has_orbits or rules.G * mass <= 0 or not gap.any():
        return None
    speed = bodies.velocity[row] - bodies.velocity[primary]
    return Orbit(float(rules.G * mass), tuple(gap.tolist()), tuple(speed.tolist()))


def primary_of(bodies: Bodies, row: int) -> int | None:
    """The row that a body orbits. The heaviest body orbits only a partner of comparable mass."""
    return _primary(bodies.position, bodies.mass, row)


def partner_of(bodies: Bodies, row: int) -> int | None:
    """The row that shares a conic with a body: its primary, or the other one of a lone pair.

    However unequal a pair is, each of the two goes round their barycentre.
    """
    return 1 - row if len(bodies) == 2 else primary_of(bodies, row)


def primaries(bodies: Bodies) -> dict[int, int | None]:
    """For each body that is heavy enough to be a primary, the row that it orbits."""
    rows = possible_primaries(bodies.mass)
    position, mass = bodies.position[rows], bodies.mass[rows]
    found = (_primary(position, mass, k) for k in range(len(rows)))
    return {
        row: None if k is None else rows.item(k)
        for row, k in zip(rows.tolist(), found, strict=True)
    }


def primary_at(bodies: Bodies, point: tuple[float, ...] | Floats) -> int | None:
    """The row that a light body at a point would orbit."""
    return strongest_tide(bodies.position, bodies.mass, with_axes(point, bodies.axes))


def possible_primaries(mass: Floats) -> Ints:
    """The rows that are heavy enough to be a primary."""
    rows = np.flatnonzero(mass > 0)
    if len(rows) > MAX_PRIMARIES:
        rows = rows[np.argpartition(mass[rows], -MAX_PRIMARIES)[-MAX_PRIMARIES:]]
    return rows


def is_swarm(bodies: Bodies) -> bool:
    """Whether there are many bodies, and none is heavy enough to dominate the others."""
    return len(bodies) > 0 and _is_swarm_member(bodies, int(bodies.mass.argmax()))


def _is_swarm_member(bodies: Bodies, row: int) -> bool:
    """Whether a body is one of many, and holds too little of their mass to dominate them."""
    return len(bodies) > 10 * MAX_PRIMARIES and bool(bodies.mass[row] < 0.01 * bodies.mass.sum())


def _primary(position: Floats, mass: Floats, row: int) -> int | None:
    candidates, weights = tide_weights(mass, np.array([row]))
    return _greatest_over_distance(candidates, weights[0], position, position[row])


def strongest_tide(position: Floats, mass: Floats, point: Floats) -> int | None:
    """The body with the strongest tide, m / r³, at a point.

    The strongest pull is the wrong test: the Sun pulls the Moon twice as hard as the Earth does.
    A much lighter body's tide must be 3 times as strong, as it is in its Hill sphere.
    """
    rows = possible_primaries(mass)
    return _greatest_over_distance(rows, _tide_weight(mass[rows]), position, point)


def _greatest_over_distance(
    rows: Ints, weights: Floats, position: Floats, point: Floats
) -> int | None:
    if not weights.any():
        return None
    distance = np.maximum(np.linalg.norm(position[rows] - point, axis=1), 1e-100)
    return int(rows[np.argmax(weights / distance)])


def tide_weights(mass: Floats, rows: Ints) -> tuple[Ints, Floats]:
    """The rows that may be primaries, and a weight for each pair of one of `rows` and of those.

    A body's primary is the one with the greatest weight over distance. It is none with weight 0.
    """
    candidates = possible_primaries(mass)
    own, others = mass[rows, None], np.where(rows[:, None] == candidates, 0.0, mass[candidates])
    least = np.where((others >= own).any(1, keepdims=True), own, MIN_PRIMARY_RATIO * own)
    return candidates, _tide_weight(np.where(others < least, 0.0, others))


def _tide_weight(mass: Floats) -> Floats:
    """For rival primaries along the last axis: what to divide by distance, to compare tides."""
    is_light = mass < 0.5 * mass.max(-1, keepdims=True, initial=0)
    return np.cbrt(mass / np.where(is_light, 3, 1))


def center_of_mass(bodies: Bodies) -> tuple[Floats, Floats]:
    """Its position and velocity. Bodies that are all massless count alike."""
    weights = bodies.mass if bodies.mass.any() else np.ones(len(bodies))
    weights = weights / (weights.sum() or 1)
    # einsum, since BLAS would wake threads that then spin against the renderer
    position, velocity = (np.einsum("i,ij", weights, v) for v in (bodies.position, bodies.velocity))
    return position, velocity


def circular_velocity(
    bodies: Bodies,
    rules: Rules,
    point: tuple[float, ...] | Floats,
    mass: float = 0.0,
    primary: int | None = None,
) -> tuple[Floats, Floats]:
    """The two parts of the velocity that puts a body of this mass at a point on a circle.

    They are the velocity of the orbit's centre, and the anticlockwise circular velocity relative
    to that centre, parallel to the plane z = 0. Both are 0 if nothing pulls. Far from a pair or a
    swarm, the centre is its centre of mass. `primary` is a row; by default, that of the strongest
    tide at the point.
    """
    primary = primary_at(bodies, point) if primary is None else primary
    if primary is None or not rules.environment.has_orbits:
        return np.zeros(bodies.axes), np.zeros(bodies.axes)
    gaps = bodies.position - with_axes(point, bodies.axes)
    distance2 = np.einsum("ij,ij->i", gaps, gaps)
    # All that lies well inside the orbit counts as part of the primary.
    from_primary = bodies.position - bodies.position[primary]
    inner = np.einsum("ij,ij->i", from_primary, from_primary) < 0.25 * distance2[primary]
    if _is_swarm_member(bodies, primary):
        inner[:] = True  # the body orbits the whole swarm
    inner[primary] = True
    weights = bodies.mass * inner
    total = weights.sum()
    inward, drift = (np.einsum("i,ij", weights / total, v) for v in (gaps, bodies.velocity))
    radius = math.hypot(*inward)
    if radius == 0:
        return drift, np.zeros(bodies.axes)
    softened = np.maximum(distance2 + rules.softening**2, 1e-160) ** -1.5
    pull = rules.G * float(np.einsum("i,ij", weights * softened, gaps) @ inward) / radius
    if not bodies.has(Pinned)[primary]:
        pull *= 1 + mass / total
    speed2 = max(pull, 0.0) * radius
    if bodies.has(BlackHole)[primary] and 3 * speed2 < rules.c**2:
        speed2 /= 1 - 3 * speed2 / rules.c**2  # from v²/r = (GM/r²)(1 + 3v²/c²)
    level = math.hypot(inward[0], inward[1])
    ahead = np.array([inward[1], -inward[0]]) / level if level else (1.0, 0.0)
    return drift, with_axes(ahead, bodies.axes) * math.sqrt(speed2)
