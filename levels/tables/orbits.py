"""Rows of orbital elements, and the states that they stand for. It works on whole columns."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from ...components import BlackHole, Bodies, Pinned
from ...components.axes import as_pairs
from ...systems.physics.elements import Floats, plane_axes
from ..building.central_force import CentralForce
from ..building.conics import NOTHING_PULLS, conic_states, mean_anomaly_at, mean_motion
from ..errors import LevelError, key_error
from ..model.settings import Settings
from .headings import ORBIT_SIZES
from .records import Destination, Lines, Records, first_given


@dataclass(frozen=True, eq=False)
class Instants:
    """A column of times. It has NaN for each blank."""

    heading: str
    seconds: Floats
    are_dates: bool
    """Whether they count from J2000, and not from time 0 of the level's clock."""

    def time_to_start(self, level: Settings, lines: Lines) -> Floats:
        """From each to the time at which the level's states hold."""
        if not self.are_dates:
            return level.time_of_states - self.seconds
        if not level.date:
            message = "found a date, but this level has no `date`; add one, or remove the column"
            raise LevelError([lines.mistake(0, message, self.heading)])
        return level.date.seconds + level.time_of_states - self.seconds


@dataclass(eq=False)
class Orbits(Records):
    """Tables often give one thing in several ways, such as `a` and `period`. The first counts, in
    the order of `ORBIT_SIZES` for the size, and in that of `_mean_anomalies` for the place.
    """

    elements: dict[str, Floats]
    instants: dict[str, Instants]

    def _get(self, name: str, blank: float = math.nan) -> Floats:
        return first_given(self.elements.get(name, np.full(len(self), blank)), blank)

    def check(self) -> None:
        """Raise LevelError for the rows that are no orbit, whatever they go around."""
        e, a, refuse = self._get("e", 0), self._get("a"), self.lines.refuse
        refuse(e < 0, "e", "give 0 or more")
        for name in ("periapsis", "period", "apoapsis"):
            refuse(self._get(name) <= 0, name, "give more than 0")
        refuse(self._get("altitude") < 0, "altitude", "give 0 or more")
        near = first_given(self._get("periapsis"), self._get("altitude"))
        sizes = first_given(*map(self._get, ORBIT_SIZES))
        refuse(np.isnan(sizes), "", "the orbit has no size; give a, periapsis or period")
        unfit = np.where(np.isnan(a), e >= 1, (e == 1) | (a == 0) | ((a < 0) & (e < 1)))
        refuse(
            np.isnan(near) & unfit,
            "",
            lambda row: f"its size does not go with e = {e[row]:g}; give a periapsis",
        )
        inclination = self._get("inclination", 0)
        bad = (inclination <= -math.pi) | (inclination > math.pi)
        refuse(bad, "inclination", "give an angle from 0 to 180 deg")
        beyond = 1 + e * np.cos(self._get("true_anomaly")) < 1e-12
        refuse(beyond, "true_anomaly", "this open orbit never gets there; give a smaller angle")

    def states(self, destination: Destination, new: Bodies) -> Floats:
        level, bodies, center = destination.level, destination.bodies, destination.center
        destination.refuse_plane()
        if not level.environment.has_orbits:
            raise key_error("file", "holds orbits, which need `mode: space`; give x, y, vx and vy")
        if center is None:
            raise key_error("around", "is missing; name the body that these orbits go around")
        if not level.G * bodies.mass[center]:
            raise key_error("around", NOTHING_PULLS)
        mu = level.G * (bodies.mass[center] + new.mass * (not bodies.has(Pinned)[center]))
        near_hole = new.has(BlackHole) | bodies.has(BlackHole)[center]
        # Only under another force than Newton's is there a loop over the rows.
        forces = {
            row: CentralForce(mu.item(row), level.softening, near_hole[row] * mu[row] / level.c**2)
            for row in np.flatnonzero(near_hole | (level.softening > 0)).tolist()
        }
        surface = bodies.radius.item(center)
        periapsis, e = self._shapes(mu, surface, forces)
        node = self._get("node", 0)
        argument = first_given(
            self._get("periapsis_argument"), self._get("periapsis_angle") - node, 0.0
        )
        rate = mean_motion(periapsis, e, CentralForce(mu))  # type: ignore
        for row, force in forces.items() if self.instants else ():
            rate[row] = mean_motion(periapsis.item(row), e.item(row), force)
        mean = self._mean_anomalies(level, e, node + argument, rate)
        position, velocity = conic_states(periapsis, e, mean, mu)
        for row, force in forces.items():
            with self.lines.at(row):
                velocity[row] = force.velocity_at(position[row], periapsis[row], e[row])
        self.lines.refuse(
            (abs(position) < surface) & (level.collisions != "none"),
            "",
            lambda row: (
                f"starts {abs(position[row]):g} from the centre of {bodies.label(center)}, whose "
                f"radius is {surface:g}; check the unit in the heading, such as `a (AU)`"
            ),
        )
        axes = np.stack(plane_axes(self._get("inclination", 0), node, argument), axis=1)
        flat = as_pairs(np.stack([position, velocity], axis=1))
        return np.einsum("nsi,nij->nsj", flat, axes) + destination.state_of(center)

    def _shapes(
        self, mu: Floats, surface: float, forces: dict[int, CentralForce]
    ) -> tuple[Floats, Floats]:
        """The distance of each periapsis, and each eccentricity."""
        near = first_given(self._get("periapsis"), surface + self._get("altitude"))
        a, period, far = map(self._get, ("a", "period", "apoapsis"))
        e = first_given(self._get("e"), (far - near) / (far + near), 1 - near / a, far / a - 1, 0.0)
        self.lines.refuse((e < 0) | (near == 0), "", "these distances make no orbit; give a and e")
        timed = np.cbrt(mu * (period / math.tau) ** 2)
        for row, force in forces.items():
            if np.isnan([near[row], a[row]]).all() and period[row] > 0:
                with self.lines.at(row):
                    timed[row] = force.semi_major_axis(period.item(row), e.item(row))
        a = first_given(a, timed, far / (1 + e))
        return first_given(near, abs(a * (1 - e))), e

    def _mean_anomalies(
        self, level: Settings, e: Floats, periapsis_longitude: Floats, rate: Floats
    ) -> Floats:
        """At the time at which the level's states hold."""
        since = {name: x.time_to_start(level, self.lines) for name, x in self.instants.items()}
        moved = rate * np.nan_to_num(since.get("epoch", 0.0))
        return first_given(
            rate * since.get("periapsis_time", math.nan),
            mean_anomaly_at(self._get("true_anomaly"), e) + moved,
            self._get("mean_anomaly") + moved,
            self._get("mean_longitude") - periapsis_longitude + moved,
            moved,
        )
