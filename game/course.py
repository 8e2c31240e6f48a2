"""A ship's forecast, with its highest and lowest points and its closest approach to a target."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import inf, nextafter
from time import perf_counter
from typing import Literal

from ..components import Rules, Ship
from ..components.axes import with_axes
from ..components.batch import make_batch
from ..components.vector import coordinates
from ..systems.core.observation import PassageWatch
from ..systems.core.world import World
from ..systems.events import Apoapsis, Periapsis
from ..systems.physics.compiler import Floats
from ..systems.physics.orbits import orbit_of, primary_of
from ..systems.thrust import ThrustSystem, ship_row
from .burns import PlannedBurn
from .forecast import Forecast
from .world_copy import WorldCopy

MAX_LAP = 30  # a closed orbit is followed all round, if that takes at most so many look-aheads
MAX_APSIDES = 4  # that are marked: those around two bodies
MAX_MASS_RATIO = 0.1  # a ship that is heavier than this share of a body does not orbit it
ROUND = 0.002  # an orbit whose apsides differ by a smaller share has no marks for them
PART_TIME = 7e-4  # seconds on the wall clock, for a part of a burn
KICKS = 4  # that stand for each stretch of a burn, in a draft


@dataclass(frozen=True, eq=False)
class Mark:
    kind: Literal["highest", "lowest", "closest", "impact"]
    time: float
    place: Floats | tuple[float, ...]
    """Where the ship is then, in the paths' frame of reference."""
    other: str
    """The name of the body that it is measured from."""
    other_place: Floats | None = None
    distance: float = 0.0
    """Between the centres."""
    height: float = 0.0
    """Above the other body's surface."""
    speed: float = 0.0
    """Relative to the other body."""


class Course(Forecast):
    """It looks one orbit ahead; with a burn, one orbit beyond the end of that."""

    def __init__(
        self,
        world: World,
        ship: int,
        look_ahead: float,
        target: int | None = None,
        others: Iterable[int] = (),
        until: float = -inf,
        burn: PlannedBurn | None = None,
        draft: bool = False,
    ) -> None:
        """Bodies are given by serial. An open orbit is followed for the time `look_ahead`.

        The paths of `others` are predicted too. All of them reach at least the time `until`.
        The engine is a slow force, so a `draft` gives the ship a few kicks in its place.
        """
        self.ship, self.target, self.burn, self._look_ahead = ship, target, burn, look_ahead
        self._passages: list[Mark] = []
        self.draft = draft
        self._changes = burn.changes() if burn else []
        self._kicks = _kicks_for(self._changes, world.time) if draft else []
        self._part = burn.duration / 256 if burn else inf
        self.primary: str | None = None
        """The name of what the ship orbits where its marks begin."""
        end = max((burn.cutoff if burn else world.time) + self._lap(world), until)
        super().__init__(world, end - world.time, sorted({ship, *others}), needed=[target or 0])
        self._engine = ThrustSystem(orbital=True)
        self._engine.world = self._copy.world
        if not self._changes:
            self._watch()

    @property
    def marks(self) -> list[Mark]:
        """What a pilot needs to know, the most important first."""
        impacts = [
            Mark("impact", each.time, coordinates(each.place), each.other)
            for each in self.contacts
            if each.fatal and each.serial == self.ship
        ]
        approaches = [mark for mark in self._passages if mark.kind == "closest"]
        closest = sorted(approaches, key=lambda mark: mark.distance)[:1]
        apsides: dict[tuple[str, str], Mark] = {}
        for mark in self._passages:
            if mark.kind != "closest":
                apsides.setdefault((mark.kind, mark.other), mark)
        # The closest approach to a body that the ship is orbiting already is its lowest point.
        if closest and closest[0].other == self.primary:
            closest = []
        kept = [
            mark
            for mark in apsides.values()
            if not _is_round(
                apsides.get(("lowest", mark.other)), apsides.get(("highest", mark.other))
            )
            and not any(mark.time == each.time for each in closest)
        ]
        return [*impacts, *closest, *kept[:MAX_APSIDES]]

    def _lap(self, world: World) -> float:
        """How far to look ahead from a world's present. It also notes the ship's primary."""
        bodies, longest = world.bodies, self._look_ahead
        row = bodies.find(self.ship)
        primary = None if row is None else primary_of(bodies, row)
        self.primary = None if primary is None else bodies.label(primary)
        if (
            row is None
            or primary is None
            or not (orbit := orbit_of(bodies, world.rules, row, primary))
        ):
            return longest
        if orbit.period == inf or bodies.mass[row] > MAX_MASS_RATIO * bodies.mass[primary]:
            return min(orbit.period, longest)
        return min(max(orbit.period, longest / 8), MAX_LAP * longest)

    def _watch(self) -> None:
        watches = [PassageWatch(Periapsis, self.ship), PassageWatch(Apoapsis, self.ship)]
        watches += [PassageWatch(Periapsis, self.ship, self.target)] if self.target else []
        self._copy.world.passage_watches = tuple(watches)

    def _advance_a_part(self, budget: float) -> None:
        if not (self.burn and self._changes):
            super()._advance_a_part(budget)
            return
        if self._kicks and self.time >= self._kicks[0][0]:
            self._kick(*self._kicks.pop(0)[1:])
        elif self.time < (time := min(each[0] for each in self._changes[:1] + self._kicks[:1])):
            self._advance_towards(time, budget)
        else:
            directions = self._changes.pop(0)[1]
            self._engine.steer(() if self.draft else directions)
            if not self._changes:
                self.end = self.time + self._lap(self._copy.world)
                self._watch()

    def _advance_towards(self, time: float, budget: float) -> None:
        """Under thrust it goes in quick parts, to keep to the budget. The steps are the same."""
        if not self._engine.burn:
            self._copy.advance_to(time, budget)
            return
        began = perf_counter()
        self._copy.advance_to(min(max(self.time + self._part, nextafter(self.time, inf)), time))
        self._part *= 0.7 if perf_counter() - began > PART_TIME else 1.4

    def _kick(self, directions: tuple[str, ...], duration: float) -> None:
        """Change the ship's velocity as this much thrust would, by the midpoint method."""
        bodies, burn = self._copy.world.bodies, self._engine.burn_for(directions)
        if burn and (row := ship_row(bodies)) is not None:
            before, thrust = bodies.velocity[row].copy(), bodies.column(Ship).item(row)
            for share in (0.5, 1.0):
                way = with_axes(coordinates(burn.direction(bodies, row, thrust)), bodies.axes)
                bodies.velocity[row] = before + share * duration * thrust * way

    def _on_event(self, event: object) -> None:
        if not isinstance(event, Periapsis | Apoapsis):
            super()._on_event(event)
            return
        bodies = self._copy.world.bodies
        row, other = bodies.find(self.ship), bodies.find(event.primary)
        if row is None or other is None:
            return
        kind = "lowest" if isinstance(event, Periapsis) else "highest"
        if event.watch == PassageWatch(Periapsis, self.ship, self.target) and self.target:
            kind = "closest"
        elif bodies.mass[row] > MAX_MASS_RATIO * bodies.mass[other]:
            return
        place, other_place = (self._in_frame(bodies.position[each]) for each in (row, other))
        figures = event.distance, event.distance - bodies.radius.item(other), event.speed
        self._passages.append(
            Mark(kind, event.time, place, event.primary_name, other_place, *figures)
        )


def _kicks_for(
    changes: list[tuple[float, tuple[str, ...]]], now: float
) -> list[tuple[float, tuple[str, ...], float]]:
    """The time, the directions and the duration of each kick that is still to come."""
    kicks = []
    for (start, directions), (end, _) in pairwise(changes):
        length = (end - start) / KICKS
        kicks += [(start + (k + 0.5) * length, directions, length) for k in range(KICKS)]
    return [kick for kick in kicks if kick[0] >= now]


def _is_round(lowest: Mark | None, highest: Mark | None) -> bool:
    return bool(lowest and highest and abs(highest.distance / lowest.distance - 1) < ROUND)


def compile_marks(integrator: str, axes: int) -> None:
    """A trial scene that reaches the kernels which find the marks."""
    bodies = make_batch([(0, 0), (1, 0)], [(0, 0), (0, 1.1)], (1, 0), 0.01, None, None)
    if axes == 3:
        bodies.lift()
    world = WorldCopy(World(Rules(G=1.0, integrator=integrator), bodies), bodies).world
    Course(world, bodies.serial.item(1), 10).advance()
