"""Where bodies will go, worked out by the simulation's own systems, a little at a time."""

import cmath
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from time import perf_counter

import numpy as np

from ..components import Bodies, BodyError, Pinned, Ship, Trail
from ..components.camera import as_pairs
from ..levels.building.placing import select
from ..systems.camera import pose
from ..systems.core.errors import SimulationError
from ..systems.core.system import System
from ..systems.core.world import World
from ..systems.events import Bounced, Halted, Merged
from ..systems.physics.compiler import Floats, Ints
from .rehearsal import Rehearsal

MOST = {"space": 400, "earth": 24}  # bodies whose steps fit several times into a millisecond
POINTS = 4096  # in a path
CONTACTS = 12  # a ball that has bounced this often is as good as at rest
RULING = 0.99  # the share of the mass that a crowd's heaviest must hold to stand for it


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
        rows, self.caveat = _cast(world, [*self.serials, *self.frame])
        """What was left out, in words; empty if the paths are the true ones."""
        self.done = rows is None
        self._rehearsal = Rehearsal(world, _some(world.bodies, rows))
        ahead = self._rehearsal.world
        ahead.forces.all = tuple(each for each in ahead.forces.all if Ship not in each.reads)
        self.serials = [] if rows is None else self.serials
        if new is not None and rows is not None:
            added = ahead.bodies.extend(new)
            self.serials += ahead.bodies.serial[added].tolist()
        ahead.bodies.column(Trail)[:] = POINTS * np.isin(ahead.bodies.serial, self.serials)
        self._rehearsal.add_system(_Witness(self._note), before="trails")
        self.points: dict[int, Floats] = {serial: np.empty((0, 3)) for serial in self.serials}
        """Rows of x, y and time, by serial."""
        self.colors = {s: ahead.bodies.color[ahead.bodies.row(s)].copy() for s in self.serials}
        self._names, self._heard = world.bodies, 0
        self._gather()

    @property
    def time(self) -> float:
        """How far it has looked."""
        return self._rehearsal.world.time

    def advance(self, budget: float = inf) -> None:
        """Look further, for about this many seconds on the wall clock."""
        ahead, deadline = self._rehearsal.world, perf_counter() + budget
        while not self.done:
            # In parts, so that it stops soon after the last of its bodies is gone.
            until = min(self.time + (self.end - self.start) / 4, self.end)
            try:
                self._rehearsal.advance_to(until, deadline - perf_counter())
            except (SimulationError, BodyError):  # the flight will stop there too, and say why
                self.done = True
            except Exception:
                if not ahead.forces.all:
                    raise
                self.done = True  # a user's force may count on bodies that are left out here
            self._gather()
            alive = any(ahead.bodies.find(serial) is not None for serial in self.serials)
            full = len(self.contacts) >= CONTACTS or any(
                len(points) >= POINTS for points in self.points.values()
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
        origin, angle = pose(self._rehearsal.world.bodies, *self.frame)
        return (complex(*position) - origin) * cmath.rect(1, -angle)

    def _extend(self, serial: int, position: Floats) -> complex:
        """Add what the trail has gained, and then this point."""
        ahead, known, at = self._rehearsal.world, self.points[serial], self._framed(position)
        trail = ahead.trails.path(serial)
        last = known[-1, 2] if len(known) else -inf
        gained = trail[(trail[:, 2] > last) & (trail[:, 2] < ahead.time)]
        self.points[serial] = np.vstack([known, gained, [at.real, at.imag, ahead.time]])
        return at

    def _gather(self) -> None:
        bodies = self._rehearsal.world.bodies
        for serial in self.serials:
            if (row := bodies.find(serial)) is not None:
                self._extend(serial, bodies.position[row])

    def _note(self) -> None:
        """Take in contacts as they happen, while an absorbed body still has its trail."""
        ahead, past = self._rehearsal.world, len(self._rehearsal.events)
        for event in ahead.events[max(self._heard - past, 0) :]:
            for k, pair in enumerate(_pairs(event)):
                for serial, other in (pair, pair[::-1]):
                    if serial in self.points:
                        self._meet(event, k, serial, other)
        self._heard = past + len(ahead.events)

    def _meet(self, event: object, k: int, serial: int, other: int) -> None:
        bodies = self._rehearsal.world.bodies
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


class _Witness(System):
    stepping = True

    def __init__(self, note: Callable[[], None]) -> None:
        self.note = note

    def process(self, *_: object) -> None:
        if self.world.events:
            self.note()


def _pairs(event: object) -> Iterable[tuple[int, int]]:
    if isinstance(event, Merged):
        return zip(event.absorbed.tolist(), event.survivors.tolist(), strict=True)
    if isinstance(event, Bounced):
        return zip(event.bodies.tolist(), event.others.tolist(), strict=True)
    return [event.bodies] if isinstance(event, Halted) else []


def _cast(world: World, needed: list[int]) -> tuple[Ints | None, str]:
    """The rows to simulate, or None if no few can stand for all; and what that leaves out."""
    bodies, most = world.bodies, MOST[world.rules.mode]
    if len(bodies) <= most:
        return np.arange(len(bodies)), ""
    kept = np.isin(bodies.serial, needed)
    if world.rules.mode == "earth":
        return np.flatnonzero(kept | bodies.has(Pinned)), "The path leaves out the other balls"
    if np.count_nonzero(bodies.mass) <= most:  # dust pulls nothing
        return np.flatnonzero(kept | (bodies.mass > 0)), ""
    total = bodies.mass.sum()
    heavy = bodies.mass > total / most / 100
    if np.count_nonzero(heavy) <= most and bodies.mass[heavy].sum() >= RULING * total:
        return np.flatnonzero(kept | heavy), "The path leaves out the small bodies"
    return None, "Too many bodies to work out the path"


def _some(bodies: Bodies, rows: Ints | None) -> Bodies:
    """A table of these rows, under their own serials."""
    if rows is None:
        return Bodies()
    if len(rows) == len(bodies):
        return bodies.copy()
    some = select(bodies, rows)
    some.serial, some.next_serial, some.extras = bodies.serial[rows], bodies.next_serial, {}
    some.color[:] = bodies.color[rows]
    return some
