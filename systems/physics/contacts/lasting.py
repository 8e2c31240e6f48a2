"""Contacts that last: bodies at rest on something, and bodies on their way through each other.

A body that lies on another would bounce infinitely often, each time infinitely little. So a
bounce too low to matter is stopped, and from then on `support` holds the body up, until it lifts
off or is knocked away.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from ....components import Bodies, Pinned, Sensor
from ....components.layers import can_meet
from ..compiler import Floats, Ints, kernel
from .geometry import Touching, box_of
from .support import STABLE_STEP, Supports

if TYPE_CHECKING:
    from ...core.world import World

# Heights, as shares of the smaller body's radius.
LOWEST_BOUNCE = 1e-8
LOWEST_IN_A_PILE = 1e-4  # in a pile every bounce sets off more
LIFT_OFF = 1e-3  # how far a resting body may rise before it counts as having lifted off
MAX_SINKING = 0.1  # of a pair's distance; only a crude integrator or a crushed body gets there
STIFFNESS = 30.0  # the rate at which a gap is corrected, in units of the pair's free-fall rate

# After this many contacts in a row, at shrinking intervals, something is being crushed. The
# contacts then stop being elastic; if that does not help either, the bodies pass through.
CRUSHED, HOPELESS = 2000, 2050

RECORD = np.dtype(
    [
        ("serials", np.int64, 2),  # the second is negative for a wall
        ("rest", float),  # the distance at which the pair is held; NaN if it passes through
        ("pull", float),  # the acceleration that pressed the pair together when it came to rest
        ("inner", float),  # see `Limits`
        ("outer", float),
    ]
)


class Limits(NamedTuple):
    """A lasting contact is looked at again once its distance leaves these bounds."""

    pairs: Ints
    inner: Floats
    outer: Floats


@dataclass(frozen=True, eq=False)
class LastingContacts:
    """Those of one contact system. It never changes, so that snapshots can share it."""

    records: np.ndarray = field(default_factory=lambda: np.empty(0, RECORD))
    recent_times: tuple[float, float, float] = (-np.inf, -np.inf, -np.inf)
    quickening: int = 0
    """How many contacts in a row came after a shorter interval than the last but one."""

    def after_impact(self, world: World, touching: Touching, pulls: Floats, solid: bool) -> Self:
        """Take in the pairs whose impact has just been resolved.

        `pulls` are their relative accelerations. Unless they are `solid`, pairs that are still
        closing pass through each other.
        """
        bodies, pull = world.bodies, np.sqrt(np.vecdot(pulls, pulls))
        counted, closing = self._counted(world), touching.closing(bodies.velocity)
        heights = _Heights.of(bodies, touching, pull)
        resting = closing**2 < 2 * pull * heights.lowest_in_a_pile
        if solid and counted.quickening <= CRUSHED and not np.count_nonzero(resting):
            return counted
        for p in np.flatnonzero(resting):
            low = closing[p] ** 2 < 2 * pull[p] * heights.lowest[p]
            resting[p] = low or _is_in_a_pile(world, touching.pairs[p], heights.lift_off[p])
        passing = ~resting & (closing > 0) & (not solid)
        if counted.quickening > CRUSHED:
            passing = (touching.pairs[:, 1] >= 0) & (counted.quickening > HOPELESS)
            resting = ~passing
            _stop(world, touching.select(resting))

        new = np.zeros(len(closing), RECORD)
        new["serials"], new["pull"] = _serials(bodies, touching.pairs), pull
        # A pair that was made overlapping stays as it is, but a slight overlap is eased out.
        slight = touching.reach - touching.distance < 4 * heights.lift_off
        new["rest"] = np.where(passing, np.nan, np.where(slight, touching.reach, touching.distance))
        # For a pair that has a record already: passing replaces it, and resting keeps its distance.
        records = np.concatenate([new[passing], self.records, new[resting]])
        _, first_of_each = np.unique(records["serials"], axis=0, return_index=True)
        return replace(counted, records=records[first_of_each])

    def settled(self, world: World) -> Self:
        """Drop the contacts that have ended, and stop what motion the resting ones have left."""
        if not len(self.records):
            return self
        bodies, serials = world.bodies, self.records["serials"]
        records = self.records[(np.isin(serials, bodies.serial) | (serials < 0)).all(1)]
        pairs = _rows(bodies, records["serials"])
        # An edit may have changed the layers. Only sensors pass through walls.
        on_wall, first = pairs[:, 1] < 0, pairs[:, 0]
        meet = can_meet(bodies, world.rules, first, np.where(on_wall, first, pairs[:, 1]))
        meet[on_wall] = ~bodies.has(Sensor)[first[on_wall]]
        records, touching = records[meet], Touching.of(bodies, world.rules, pairs[meet])
        heights, rest = _Heights.of(bodies, touching, records["pull"]), records["rest"]
        closing, passing = touching.closing(bodies.velocity), np.isnan(rest)
        slow = closing**2 <= 2 * records["pull"] * heights.lowest_in_a_pile
        gap, sinking = touching.distance - rest, MAX_SINKING * touching.reach + heights.lift_off
        near = (-2 * sinking < gap) & (gap < 0.5 * heights.lift_off)
        resting = slow & near & (rest <= touching.reach)  # an edit may have shrunk a body
        _stop(world, touching.select(resting))
        records["inner"] = np.minimum(rest, touching.distance) - sinking
        records["outer"] = np.where(passing, touching.reach, rest) + heights.lift_off
        overlapping = touching.distance <= touching.reach + 0.5 * heights.lift_off
        return replace(self, records=records[resting | (passing & overlapping)])

    def limits(self, world: World) -> Limits:
        """In rising order of the pairs' rows. Passing pairs have an inner limit of NaN."""
        records = self.records
        pairs = _rows(world.bodies, records["serials"]) if len(records) else records["serials"]
        return Limits(pairs, records["inner"], records["outer"])

    def supports(self, world: World) -> Supports | None:
        if not len(self.records):
            return None
        bodies, rules = world.bodies, world.rules
        records = self.records[~np.isnan(self.records["rest"])]
        touching = Touching.of(bodies, rules, _rows(bodies, records["serials"]))
        box = box_of(rules, bodies)
        length = np.where(touching.pairs[:, 1] < 0, box.min(), touching.reach)
        rate = STIFFNESS * np.sqrt(records["pull"] / length)
        if rules.step:
            rate = np.minimum(rate, STABLE_STEP / rules.step)
        supports = Supports.of(touching, records["rest"], rate, box, bodies.has(Pinned))
        return supports if len(records) else None

    def _counted(self, world: World) -> Self:
        """With one more contact, which happens now."""
        (oldest, older, last), now = self.recent_times, world.physics.motion.clock
        sooner = now - last <= (1 - 1e-4) * (older - oldest) < np.inf
        quickening = self.quickening + 1 if sooner else 0
        return type(self)(self.records, (older, last, now), quickening)


class _Heights(NamedTuple):
    """For each pair: the lowest bounce that is followed, and the gap at which it has lifted off."""

    lowest: Floats
    lowest_in_a_pile: Floats
    lift_off: Floats

    @classmethod
    def of(cls, bodies: Bodies, touching: Touching, pull: Floats) -> Self:
        made = cls(np.empty(len(pull)), np.empty(len(pull)), np.empty(len(pull)))
        velocity = touching.relative(bodies.velocity)
        pairs, reach, pull = touching.pairs, touching.reach, np.ascontiguousarray(pull)
        _measure_heights(pairs, reach, velocity, pull, bodies.position, bodies.radius, *made)
        return made


@kernel(_nrt=False)
def _measure_heights(
    pairs: Ints,
    reach: Floats,
    relative_velocity: Floats,
    pull: Floats,
    position: Floats,
    radius: Floats,
    lowest: Floats,
    lowest_in_a_pile: Floats,
    lift_off: Floats,
) -> None:
    for p in range(len(pairs)):
        i, j = pairs[p]
        size, extent, speed2 = min(radius[i], radius[j if j >= 0 else i]), reach[p], 0.0
        for axis in range(position.shape[1]):
            extent, speed2 = (
                extent + abs(position[i, axis]),
                speed2 + relative_velocity[p, axis] ** 2,
            )
        # No height is known better than the positions are rounded, or than the integrator
        # follows a body that slides around another.
        # `sliding` runs from 0 at rest to the pair's distance at speeds above that of an orbit.
        sliding = reach[p] * speed2 / max(speed2 + pull[p] * reach[p], 1e-300)
        error = 1e-13 * extent + 5e-7 * sliding
        lowest[p], lowest_in_a_pile[p] = (
            LOWEST_BOUNCE * size + error,
            LOWEST_IN_A_PILE * size + error,
        )
        lift_off[p] = LIFT_OFF * size + 1e-9 * reach[p] + 100 * error


def _serials(bodies: Bodies, pairs: Ints) -> Ints:
    return np.where(pairs < 0, pairs, bodies.serial[np.maximum(pairs, 0)])


def _rows(bodies: Bodies, serials: Ints) -> Ints:
    return np.where(serials < 0, serials, bodies.serial.searchsorted(serials))


def _is_in_a_pile(world: World, pair: Ints, within: float) -> bool:
    """Whether a third body all but touches one of a pair."""
    bodies, members = world.bodies, pair[pair >= 0]
    distance = np.linalg.norm(bodies.position[:, None] - bodies.position[members], axis=2)
    near = distance - bodies.radius[:, None] - bodies.radius[members] < within
    near &= can_meet(bodies, world.rules, np.arange(len(bodies))[:, None], members)
    near[members] = False
    return bool(near.any())


def _stop(world: World, touching: Touching) -> None:
    """Stop the pairs' motion along their normals, and count the energy that this takes."""
    mass, velocity = world.bodies.mass, world.bodies.velocity
    rows = np.unique(touching.pairs[touching.pairs >= 0])
    before = np.square(velocity[rows]).sum(1)
    touching.stop(velocity)
    world.lost += 0.5 * float(mass[rows] @ (before - np.square(velocity[rows]).sum(1)))
