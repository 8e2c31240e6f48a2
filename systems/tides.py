"""Tears a body apart at the instant at which it comes inside the Roche limit of a much heavier one.

It acts only if the level's outcome of a contact has tides, as `shatter` does. Reads Mass, Collider,
Pinned, Ship, BlackHole and LeastFragment. Adds bodies.
"""

import numpy as np

from ..components.layers import can_meet
from .core.motion import Contact, ContactSystem
from .physics.compiler import Floats, Ints
from .physics.contacts.outcomes import OUTCOMES
from .physics.contacts.watch import MAX_TERMS, Watch
from .physics.dimensions import for_axes
from .physics.shattering import roche, tide_watch
from .physics.shattering.law import FEWEST_TORN_PIECES

_ENTRIES_FOR_EACH_BODY = 4  # few bodies are inside the limits of more primaries than this at once


class TideSystem(ContactSystem):
    """A body that is on a course to hit its primary is left for the impact."""

    name = "tides"

    def __init__(self) -> None:
        self._table: Floats = np.empty((0, tide_watch.COLUMNS))

    def watch(self) -> Watch | None:
        world, bodies = self.world, self.world.bodies
        if not (OUTCOMES[world.rules.collisions].tides and world.rules.roche_factor):
            return None
        victims = np.flatnonzero(roche.can_break(bodies))
        if not len(victims) or roche.room_for_fragments(world) < FEWEST_TORN_PIECES:
            return None
        heaviest = roche.heaviest_victims(world)
        primaries = np.flatnonzero(heaviest >= bodies.mass[victims].min())
        if not len(primaries):
            return None
        table = self._table = np.zeros((len(bodies), tide_watch.COLUMNS))
        table[victims, tide_watch.SPAN] = roche.spans(world, victims)
        table[:, tide_watch.ROOT], table[:, tide_watch.MASS] = np.cbrt(bodies.mass), bodies.mass
        table[:, tide_watch.HEAVIEST_VICTIM], table[:, tide_watch.PRIMARY] = heaviest, -1
        table[: len(primaries), tide_watch.PRIMARY] = primaries
        hook = for_axes(tide_watch, bodies.axes).watch_tides
        return Watch(hook, table, at_start=True, memory=bodies.axes * MAX_TERMS)

    def first_contact(self, path: Floats) -> Contact | None:
        size, axes = _ENTRIES_FOR_EACH_BODY * len(path), self.world.bodies.axes
        pairs, shares, gap = np.empty((size, 2), np.int64), np.empty(size), np.empty_like(path[0])
        found = for_axes(tide_watch, axes).find_entries(path, self._table, gap, pairs, shares)
        for k in np.argsort(shares[:found], kind="stable").tolist():
            if not self._will_hit(pairs[k], shares.item(k)):
                return Contact(shares.item(k), pairs[k : k + 1])
        return None

    def resolve(self, contact: Contact) -> None:
        from .physics.shattering.tearing import tear  # few levels need it

        tear(self.world, *contact.pairs[0].tolist())

    def _will_hit(self, pair: Ints, share: float) -> bool:
        """Whether the two bodies' orbit about each other, from this share on, makes them touch."""
        bodies, gravity = self.world.bodies, self.world.physics.gravity()
        own, other = self.world.physics.motion.path(velocities=True, rows=pair)
        gap, motion = ((own - other) @ share ** np.arange(own.shape[1])).reshape(2, -1)
        if not gap.any():
            return True
        if not can_meet(bodies, self.world.rules, *pair):
            return False
        gm, reach = (
            (gravity.G if gravity else 0) * bodies.mass[pair].sum(),
            bodies.radius[pair].sum(),
        )
        energy = motion @ motion / 2 - gm / np.sqrt(gap @ gap)
        swing2 = (gap @ gap) * (motion @ motion) - (gap @ motion) ** 2
        # It gets down to the surface if it would have some radial speed left there.
        reaches = swing2 <= 2 * reach * (energy * reach + gm)
        return bool(reaches and (gap @ motion < 0 or energy < 0))
