"""Where bodies will go, worked out by the simulation's own systems, a little at a time."""

import cmath
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from time import perf_counter

import numpy as np

from ..components import Bodies, BodyError, Pinned, Ship, Trail
from ..components.camera import as_pairs
from ..levels.building.placing import select
from ..systems.camera import pose
from ..systems.core.errors import SimulationError
from ..systems.core.world import World
from ..systems.events import Bounced, Halted, Merged
from ..systems.physics.compiler import Floats, Ints
from .modes import MODES
from .world_copy import WorldCopy

MAX_POINTS = 4096  # in a path
MAX_CONTACTS = 12  # a ball that has bounced this often is as good as at rest
DOMINANT_SHARE = 0.99  # a crowd's heaviest bodies can stand for it if they hold this much mass


@dataclass(frozen=True)
class Contact:
    time: float
    place: complex
    """Of the body's centre, in the frame of the paths."""
    other: str
    """What it meets; empty for a wall, the floor or an obstacle."""
    final: bool
    """A merge or a halt, and not a bounce."""
    fatal: bool
    """Whether the path ends here."""


class Forecast:
    """The paths of some bodies from now on, with nothing steering them. All the others move too.

    Points are in the trails' frame of reference; `Forecast.path` turns them into today's world.
    """

    def __init__(
        self, world: World, duration: float, serials: Iterable[int] = (), new: Bodies | None = None
    ) -> None:
        """Follow bodies of the world, and those of `new` as if they were spawned now."""
        self.serials = [serial for serial in serials if world.bodies.find(serial) is not None]
        self.start, self.end, self.frame = world.time, world.time + duration, world.trails.frame
        self.contacts: list[Contact] = []
        rows, self.caveat = _rows_to_simulate(world, [*self.serials, *self.frame])
        """What was left out, in words; empty if the paths are the true ones."""
        self.done = rows is None
        self._copy = WorldCopy(world, _only_rows(world.bodies, rows))
        ahead = self._copy.world
        ahead.forces.all = tuple(each for each in ahead.forces.all if Ship not in each.reads)
        self.serials = [] if rows is None else self.serials
        if new is not None and rows is not None:
            added = ahead.bodies.extend(new)
            self.serials += ahead.bodies.serial[added].tolist()
        ahead.bodies.column(Trail)[:] = MAX_POINTS * np.isin(ahead.bodies.serial, self.serials)
        self._copy.on_event = self._note
        self.points: dict[int, Floats] = {serial: np.empty((0, 3)) for serial in self.serials}
        """Rows of x, y and time, by serial."""
        self.colors = {s: ahead.bodies.color[ahead.bodies.row(s)].copy() for s in self.serials}
        self._names = world.bodies
        self._gather()

    @property
    def time(self) -> float:
        """How far it has looked."""
        return self._copy.world.time

    def advance(self, budget: float = inf) -> None:
        """Look further, for about this many seconds on the wall clock."""
        ahead, deadline = self._copy.world, perf_counter() + budget
        while not self.done:
            # In parts, so that it stops soon after the last of its bodies is gone.
            until = min(self.time + (self.end - self.start) / 4, self.end)
            try:
                self._copy.advance_to(until, deadline - perf_counter())
            except (SimulationError, BodyError):  # the flight will stop there too, and say why
                self.done = True
            except Exception:
                if not ahead.has_own_forces:
                    raise
                self.done = True  # a user's force may count on bodies that are left out here
            self._gather()
            alive = any(ahead.bodies.find(serial) is not None for serial in self.serials)
            full = len(self.contacts) >= MAX_CONTACTS or any(
                len(points) >= MAX_POINTS for points in self.points.values()
            )
            self.done |= self.time >= self.end or bool(ahead.halted) or full or not alive
            if perf_counter() >= deadline:
                return

    def placed(self, points: np.ndarray | complex, world: World) -> Floats:
        """Points of the paths, as x + iy, where their frame of reference has them now."""
        origin, angle = pose(world.bodies, *self.frame)
        return as_pairs(origin + points * cmath.rect(1, angle))

    def path(self, serial: int, world: World) -> Floats:
        """What is yet to come of one path, shape (k, 2). A body that exists stands at its start."""
        x, y, time = self.points[serial].T
        row = world.bodies.find(serial)
        if row is None:
            return self.placed(x + 1j * y, world)
        ahead = self.placed((x + 1j * y)[time > world.time], world)
        return np.vstack([world.bodies.position[row], ahead])

    def _framed(self, position: Floats) -> complex:
        origin, angle = pose(self._copy.world.bodies, *self.frame)
        return (complex(*position) - origin) * cmath.rect(1, -angle)

    def _extend(self, serial: int, position: Floats) -> complex:
        """Add what the trail has gained, and then this point."""
        ahead, known, at = self._copy.world, self.points[serial], self._framed(position)
        trail = ahead.trails.path(serial)
        last = known[-1, 2] if len(known) else -inf
        gained = trail[(trail[:, 2] > last) & (trail[:, 2] < ahead.time)]
        self.points[serial] = np.vstack([known, gained, [at.real, at.imag, ahead.time]])
        return at

    def _gather(self) -> None:
        bodies = self._copy.world.bodies
        for serial in self.serials:
            if (row := bodies.find(serial)) is not None:
                self._extend(serial, bodies.position[row])

    def _note(self, event: object) -> None:
        """Take in a contact as it happens, while an absorbed body still has its trail."""
        for k, pair in enumerate(_pairs(event)):
            for serial, other in (pair, pair[::-1]):
                if serial in self.points:
                    self._meet(event, k, serial, other)

    def _meet(self, event: object, k: int, serial: int, other: int) -> None:
        bodies = self._copy.world.bodies
        if (row := bodies.find(serial)) is not None:
            at = self._extend(serial, bodies.position[row])
        elif isinstance(event, Merged):
            at = self._extend(serial, event.positions[k])
        else:
            return
        known = self._names.find(other)
        name = self._names.label(known) if known is not None else "another" * bool(other)
        fatal = row is None or isinstance(event, Halted)
        self.contacts.append(Contact(self.time, at, name, not isinstance(event, Bounced), fatal))


def _pairs(event: object) -> Iterable[tuple[int, int]]:
    if isinstance(event, Merged):
        return zip(event.absorbed.tolist(), event.survivors.tolist(), strict=True)
    if isinstance(event, Bounced):
        return zip(event.bodies.tolist(), event.others.tolist(), strict=True)
    return [event.bodies] if isinstance(event, Halted) else []


def _rows_to_simulate(world: World, needed: list[int]) -> tuple[Ints | None, str]:
    """The rows to simulate, or None if no few can stand for all; and what that leaves out."""
    bodies, most = world.bodies, MODES[world.rules.mode].max_forecast_bodies
    if len(bodies) <= most:
        return np.arange(len(bodies)), ""
    kept = np.isin(bodies.serial, needed)
    if not world.rules.environment.has_orbits:
        return np.flatnonzero(kept | bodies.has(Pinned)), "The path leaves out the other balls"
    if np.count_nonzero(bodies.mass) <= most:  # dust pulls nothing
        return np.flatnonzero(kept | (bodies.mass > 0)), ""
    total = bodies.mass.sum()
    heavy = bodies.mass > total / most / 100
    if np.count_nonzero(heavy) <= most and bodies.mass[heavy].sum() >= DOMINANT_SHARE * total:
        return np.flatnonzero(kept | heavy), "The path leaves out the small bodies"
    return None, "Too many bodies to work out the path"


def _only_rows(bodies: Bodies, rows: Ints | None) -> Bodies:
    """A table of these rows, under their own serials."""
    if rows is None:
        return Bodies()
    if len(rows) == len(bodies):
        return bodies.copy()
    some = select(bodies, rows)
    some.serial, some.next_serial, some.extras = bodies.serial[rows], bodies.next_serial, {}
    some.color[:] = bodies.color[rows]
    return some
