"""Predict where bodies will go, by running a copy of the simulation a little at a time."""

import cmath
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from time import perf_counter

import numpy as np
from numpy.typing import ArrayLike

from ..components import Bodies, BodyError, Pinned, Trail
from ..components.axes import as_complex, as_pairs, with_axes
from ..components.vector import as_vector
from ..levels.building.selecting import select
from ..systems.camera import frame_of
from ..systems.core.errors import SimulationError
from ..systems.core.world import World
from ..systems.events import Bounced, Expired, Halted, Merged
from ..systems.physics.compiler import Floats, Ints
from ..systems.thrust import Burn
from .joined import joined_to
from .modes import MODES
from .world_copy import WorldCopy

MAX_POINTS = 4096  # in a path
MAX_CONTACTS = 12  # a ball that has bounced this often is as good as at rest
DOMINANT_SHARE = 0.99  # the light bodies can be left out if the rest hold this share of the mass


@dataclass(frozen=True)
class Contact:
    time: float
    place: complex
    """Where the body's centre is in the paths' frame of reference, as `as_vector` gives it."""
    other: str
    """What it meets; empty for a wall, the floor or an obstacle."""
    final: bool
    """Whether it is a merge or a halt, and not a bounce."""
    fatal: bool
    """Whether the path ends here."""
    serial: int = 0
    """The body whose path it is on."""


class Forecast:
    """The paths of some bodies from now on, with nothing steering them. All the others move too.

    Points are in the trails' frame of reference; `path` converts them to world coordinates.
    """

    def __init__(
        self,
        world: World,
        duration: float,
        serials: Iterable[int] = (),
        new: Bodies | None = None,
        needed: Iterable[int] = (),
    ) -> None:
        """Follow bodies of the world, and those of `new` as if they were spawned now.

        The serials that are `needed` are not followed, but they are never left out.
        """
        self.serials = [serial for serial in serials if world.bodies.find(serial) is not None]
        self.start, self.end, self.frame = world.time, world.time + duration, world.trails.frame
        self.contacts: list[Contact] = []
        rows, self.caveat = _rows_to_simulate(world, [*self.serials, *self.frame, *needed])
        """What was left out, in words; empty if the paths are the true ones."""
        self.done = rows is None
        self._copy = WorldCopy(world, _only_rows(world.bodies, rows))
        ahead = self._copy.world
        ahead.forces.all = tuple(x for x in ahead.forces.all if not isinstance(x.function, Burn))
        self.serials = [] if rows is None else self.serials
        if new is not None and rows is not None:
            added = ahead.bodies.extend(new)
            self.serials += ahead.bodies.serial[added].tolist()
        ahead.bodies.column(Trail)[:] = MAX_POINTS * np.isin(ahead.bodies.serial, self.serials)
        self._copy.on_event = self._on_event
        self.axes = ahead.bodies.axes
        """The paths have three if the world has, or if a new body leaves the plane."""
        self.points = {serial: np.empty((0, self.axes + 1)) for serial in self.serials}
        """Rows of the coordinates and then the time, by serial."""
        self.colors = {s: ahead.bodies.color[ahead.bodies.row(s)].copy() for s in self.serials}
        self._real_bodies = world.bodies
        self._record_paths()

    @property
    def time(self) -> float:
        """The time that the prediction has reached."""
        return self._copy.world.time

    def advance(self, budget: float = inf) -> None:
        """Continue the prediction for about `budget` seconds of real time."""
        ahead, deadline = self._copy.world, perf_counter() + budget
        while not self.done:
            try:
                self._advance_a_part(deadline - perf_counter())
            except (SimulationError, BodyError):  # the real run will stop there, and say why
                self.done = True
            except Exception:
                if not ahead.has_own_forces:
                    raise
                self.done = True  # a user's force may count on bodies that are left out here
            self._record_paths()
            alive = any(ahead.bodies.find(serial) is not None for serial in self.serials)
            full = len(self.contacts) >= MAX_CONTACTS or any(
                len(points) >= MAX_POINTS for points in self.points.values()
            )
            self.done |= self.time >= self.end or bool(ahead.halted) or full or not alive
            if perf_counter() >= deadline:
                return

    def placed(self, points: ArrayLike, world: World) -> Floats:
        """Convert points from the paths' frame to present world coordinates."""
        origin, angle = frame_of(world.bodies, *self.frame)
        return origin[: self.axes] + _turned(with_axes(points, self.axes), angle)

    def path(self, serial: int, world: World) -> Floats:
        """The future part of a path, shape (k, axes). It starts at the body, if that exists."""
        places, times = self.points[serial][:, :-1], self.points[serial][:, -1]
        row = world.bodies.find(serial)
        if row is None:
            return self.placed(places, world)
        ahead = self.placed(places[times > world.time], world)
        return np.vstack([with_axes(world.bodies.position[row], self.axes), ahead])

    def jumps(self, serial: int, world: World) -> Ints:
        """The indices of `path` at which its line begins anew, because the body wraps round."""
        times = self.points[serial][:, -1]
        if world.bodies.find(serial) is not None:
            times = np.append(world.time, times[times > world.time])
        return jumps_at(times, world)

    def place_at(self, serial: int, time: float) -> Floats:
        """Where a body is at a time, in the paths' frame. It lies on the line that is drawn."""
        *places, times = self.points[serial].T
        return np.array([np.interp(time, times, each) for each in places])

    def _advance_a_part(self, budget: float) -> None:
        """Going in parts lets the prediction stop soon after the last followed body is gone."""
        self._copy.advance_to(min(self.time + (self.end - self.start) / 4, self.end), budget)

    def _in_frame(self, position: Floats) -> Floats:
        """A position at the time that has been reached, in the paths' frame."""
        origin, angle = frame_of(self._copy.world.bodies, *self.frame)
        return _turned(with_axes(position, self.axes) - origin[: self.axes], -angle)

    def _extend(self, serial: int, position: Floats) -> complex:
        """Append the trail's new points to a path, and then this position."""
        ahead, known, at = self._copy.world, self.points[serial], self._in_frame(position)
        trail = ahead.trails.path(serial)
        last = known[-1, -1] if len(known) else -inf
        before = np.less_equal if ahead.rules.wrap else np.less  # a jump may lie at either end
        gained = trail[before(last, trail[:, -1]) & before(trail[:, -1], ahead.time)]
        gained = np.column_stack([with_axes(gained[:, :-1], self.axes), gained[:, -1]])
        self.points[serial] = np.vstack([known, gained, [*at, ahead.time]])
        return as_vector(at.tolist())

    def _record_paths(self) -> None:
        bodies = self._copy.world.bodies
        for serial in self.serials:
            if (row := bodies.find(serial)) is not None:
                self._extend(serial, bodies.position[row])

    def _on_event(self, event: object) -> None:
        """Record a contact as it happens, while an absorbed body still has its trail."""
        if isinstance(event, Expired):
            for serial, position in zip(event.bodies.tolist(), event.positions, strict=True):
                if serial in self.points:
                    self._extend(serial, position)
        for k, pair in enumerate(_pairs(event)):
            for serial, other in (pair, pair[::-1]):
                if serial in self.points:
                    self._record_contact(event, k, serial, other)

    def _record_contact(self, event: object, k: int, serial: int, other: int) -> None:
        bodies = self._copy.world.bodies
        if (row := bodies.find(serial)) is not None:
            at = self._extend(serial, bodies.position[row])
        elif isinstance(event, Merged):
            at = self._extend(serial, event.positions[k])
        else:
            return
        known = self._real_bodies.find(other)
        name = self._real_bodies.label(known) if known is not None else "another" * bool(other)
        fatal = row is None or isinstance(event, Halted)
        final = not isinstance(event, Bounced)
        self.contacts.append(Contact(self.time, at, name, final, fatal, serial))


def jumps_at(times: Floats, world: World) -> Ints:
    """Where a path with these times wraps round. It has two points of one time there."""
    return 1 + np.flatnonzero((np.diff(times) == 0) & world.rules.wrap)


def _turned(points: Floats, angle: float) -> Floats:
    """Points turned about z."""
    level = as_pairs(as_complex(points[..., :2]) * cmath.rect(1, angle))
    return np.concatenate([level, points[..., 2:]], axis=-1)


def _pairs(event: object) -> Iterable[tuple[int, int]]:
    if isinstance(event, Merged):
        return zip(event.absorbed.tolist(), event.survivors.tolist(), strict=True)
    if isinstance(event, Bounced):
        return zip(event.bodies.tolist(), event.others.tolist(), strict=True)
    return [event.bodies] if isinstance(event, Halted) else []


def _rows_to_simulate(world: World, needed: list[int]) -> tuple[Ints | None, str]:
    """The rows to simulate, or None if too many matter; and a note on what is left out."""
    bodies, limit = world.bodies, MODES[world.rules.mode].max_forecast_bodies
    if len(bodies) <= limit:
        return np.arange(len(bodies)), ""
    kept = np.isin(bodies.serial, needed)
    if not world.rules.environment.has_orbits:
        kept = np.isin(bodies.serial, joined_to(bodies, needed)) | bodies.has(Pinned)
        return np.flatnonzero(kept), "" if kept.all() else "The path leaves out the other balls"
    if np.count_nonzero(bodies.mass) <= limit:  # dust pulls nothing
        return np.flatnonzero(kept | (bodies.mass > 0)), ""
    total = bodies.mass.sum()
    heavy = bodies.mass > total / limit / 100
    if np.count_nonzero(heavy) <= limit and bodies.mass[heavy].sum() >= DOMINANT_SHARE * total:
        return np.flatnonzero(kept | heavy), "The path leaves out the small bodies"
    return None, "Too many bodies to work out the path"


def _only_rows(bodies: Bodies, rows: Ints | None) -> Bodies:
    """A table of these rows, under their own serials."""
    if rows is None:
        return Bodies()
    if len(rows) == len(bodies):
        return bodies.copy()
    some = select(bodies, rows)
    some.renumber(bodies.serial[rows])
    some.next_serial = bodies.next_serial
    some.color[:] = bodies.color[rows]
    return some
