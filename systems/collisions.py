"""Finds where bodies touch in a step, and applies the level's outcome there.

Reads Collider, CollisionLayer, Sensor, Pinned, BlackHole and LeastFragment. The outcome may write
any column, and add or remove bodies.
"""

from typing import Any

import numpy as np

from ..components import BlackHole, Pinned
from ..components.layers import MAX_LAYERS, CollisionFilter
from .core.motion import Contact, ContactSystem
from .physics.compiler import Floats, Ints
from .physics.contacts import merging, pair_watch, pairs
from .physics.contacts.broad_phase import near_pairs
from .physics.contacts.earliest import TOGETHER, earliest
from .physics.contacts.filtering import can_merge_in_turn, choose_searchers
from .physics.contacts.geometry import Touching
from .physics.contacts.lasting import LastingContacts, Limits
from .physics.contacts.outcomes import OUTCOMES, Outcome
from .physics.contacts.support import Supports
from .physics.contacts.watch import Watch
from .physics.dimensions import for_axes
from .physics.shattering.roche import Rings, find_rings

CROWD = 400  # with more solid bodies than this, the broad phase is quicker than trying every pair
# In a crowd one contact tends to follow another, and a watch would only find each of them twice.
# So the watch takes over after this many steps without one.
QUIET_STEPS = 8
# A long step of a gas holds many contacts, and only the first counts. So among more pairs than
# this, those that may meet in an early share of the step are tried first. No result depends on it.
MANY_CANDIDATES, EARLY = 200, 1 / 16
_TRIGGERS = {"never": pairs.NO_CONTACT, "impact": pairs.ON_IMPACT, "overlap": pairs.ON_OVERLAP}
_PINNED_LAYER = 1 << MAX_LAYERS  # two pinned bodies never make contact
_NO_MERGES = np.empty(0, merging.MERGE)


class CollisionSystem(ContactSystem):
    """A black hole swallows what it meets, whatever the level's outcome is.

    The step is cut at each contact, with one exception: a crowd on a fixed step merges without
    stopping. Its step goes on, and each merge is applied when the shown time passes it.
    """

    name = "collisions"

    def __init__(self) -> None:
        self._lasting = LastingContacts()
        self._rings: Rings | None = None
        self._planned = _NO_MERGES  # of a crowd, in the open step
        self._table: Floats = np.empty((0, pairs.COLUMNS))  # see `contacts.pairs`

    @property
    def outcome(self) -> Outcome:
        return OUTCOMES[self.world.rules.collisions]

    @property
    def _wraps(self) -> bool:
        """Whether bodies can touch across a seam. The watch of `wrapping` tells when they may."""
        contacts = self.world.physics.contacts
        return self.world.rules.wrap and any(each.name == "wrapping" for each in contacts)

    def settle(self) -> None:
        self._planned = _NO_MERGES
        rebounds = self.outcome.trigger == "impact"
        self._lasting = self._lasting.settled(self.world) if rebounds else LastingContacts()
        self._rings = find_rings(self.world) if self.outcome.tides else None

    def supports(self) -> Supports | None:
        return self._lasting.supports(self.world)

    def watch(self) -> Watch | None:
        bodies, count = self.world.bodies, len(self.world.bodies)
        holes, trigger = bodies.has(BlackHole), _TRIGGERS[self.outcome.trigger]
        any_holes = bool(np.count_nonzero(holes))
        if not (any_holes if trigger == pairs.NO_CONTACT else np.count_nonzero(bodies.radius)):
            return None
        lasting = self._limits()
        table = self._table = np.empty((count + len(lasting.pairs), pairs.COLUMNS))
        own, others = table[:count].T, table[count:].T
        own[pairs.RADIUS] = bodies.radius
        own[pairs.LAYER] = own[pairs.PASSES] = pinned = _PINNED_LAYER * bodies.has(Pinned)
        own[pairs.TRIGGER] = np.where(holes, pairs.ON_OVERLAP, trigger) if any_holes else trigger
        if rings := self._rings:
            own[pairs.RADIUS, rings.rows] = rings.cores
            own[pairs.TRIGGER, rings.rows] = pairs.ON_IMPACT
        if len(lasting.pairs):
            others[pairs.KEY] = lasting.pairs @ (count, 1)
            others[pairs.INNER], others[pairs.OUTER] = lasting.inner, lasting.outer
        searchers = (own[pairs.RADIUS] > 0) & (own[pairs.TRIGGER] != pairs.NO_CONTACT)
        if layers := CollisionFilter.of(bodies, self.world.rules):
            own[pairs.LAYER], own[pairs.PASSES] = layers.layer | pinned, layers.passes | pinned
            own[pairs.RADIUS, layers.passes < 0] = 0  # or all within a sensor would count as near
            searchers = choose_searchers(layers, searchers)
        own[pairs.SEARCHER] = searchers
        crowded = count > CROWD and np.count_nonzero(searchers) > CROWD
        watches = for_axes(pair_watch, bodies.axes)
        return Watch(
            watches.watch_crowd if crowded else watches.watch_pairs,
            table,
            at_start=trigger == pairs.ON_OVERLAP or any_holes,
            memory=watches.memory_for(count),
            wait=QUIET_STEPS if count > CROWD else 0,
            spheres=None if len(lasting.pairs) else (own[pairs.RADIUS], searchers),
        )

    def first_contact(self, path: Floats) -> Contact | None:
        contact = self._first_contact_inside(path)
        if not self._wraps:
            return contact
        from .physics.wrapping.across import first_contact_across  # few levels need it

        lasting, rebounds = self._limits().pairs, self.outcome.trigger == "impact"
        across = first_contact_across(self.world, path, self._table, lasting, rebounds)
        comes_first = contact and len(contact.pairs) and across and contact.share <= across.share
        return contact if comes_first else across or contact

    def process(self, *_: object) -> None:
        super().process()
        if len(self._planned):
            self._merge_those_due()

    def resolve(self, contact: Contact) -> None:
        if self._wraps:
            from .physics.wrapping.across import side_by_side

            with side_by_side(self.world, contact.pairs):
                self._apply_outcome(contact.pairs)
        else:
            self._apply_outcome(contact.pairs)

    def save(self) -> Any:
        return self._lasting, self._rings, self._planned

    def load(self, saved: Any) -> None:
        self._lasting, self._rings, self._planned = saved

    def _first_contact_inside(self, path: Floats) -> Contact | None:
        motion, outcome = self.world.physics.motion, self.outcome
        if not len(candidates := self._candidates(path)):
            return None
        only_merges = outcome is OUTCOMES["merge"] or outcome.trigger == "never"
        if only_merges and len(path) > CROWD and motion.can_join:
            return self._plan_merges(candidates, self._shares(path, candidates))
        rebounds = outcome.trigger == "impact"
        if len(candidates) > MANY_CANDIDATES and not len(self._limits().pairs):
            early = candidates[self._are_near_early(path, candidates)]
            contact = earliest(early, self._shares(path, early), rebounds)
            if contact and contact.share + TOGETHER < EARLY:
                return contact
        return earliest(candidates, self._shares(path, candidates), rebounds)

    def _shares(self, path: Floats, candidates: Ints) -> Floats:
        shares, kernels = np.empty(len(candidates)), for_axes(pairs, self.world.bodies.axes)
        kernels.first_contacts(path, self._table, candidates, shares)
        return shares

    def _circles(self, path: Floats) -> Floats:
        """A column for each body, with a circle around all that it covers on a path."""
        axes = self.world.bodies.axes
        circles = np.empty((axes + 1, len(path)))
        for_axes(pairs, axes).enclose(path, self._table, circles)
        return circles

    def _are_near_early(self, path: Floats, candidates: Ints) -> np.ndarray:
        """Which pairs may touch before the share EARLY of the step."""
        circles = self._circles(path * EARLY ** np.arange(path.shape[2]))
        first, second = (circles.take(rows, 1) for rows in candidates.T)
        reach = (first[-1] + second[-1]) * (1 + pairs.GRAZE)
        return np.square(first[:-1] - second[:-1]).sum(0) <= reach**2

    def _apply_outcome(self, touching: Ints) -> None:
        world, outcome = self.world, self.outcome
        swallowed = world.bodies.has(BlackHole)[touching].any(1)
        if swallowed.any() and outcome is not OUTCOMES["merge"]:
            merging.merge(world, touching[swallowed])  # the next step finds the others again
        elif len(touching) and outcome.trigger == "impact":
            self._resolve_impact(touching, outcome)
        elif len(touching):
            outcome.resolve(world, touching)

    def _limits(self) -> Limits:
        """The pairs that are looked at again once their distance leaves some bounds."""
        return self._rings.limits if self._rings else self._lasting.limits(self.world)

    def _candidates(self, path: Floats) -> Ints:
        """The pairs that may make contact in a step, and those whose contact may end."""
        count, axes, circles = len(path), self.world.bodies.axes, self._circles(path)
        # At a fresh start, n bodies on one spot have n² overlaps. Merge only some at a time.
        limited = self.outcome.trigger == "overlap" and self.world.physics.motion.share == 1
        limit = 8 * count if limited else None
        near = for_axes(near_pairs, axes)(circles, self._table[:count, pairs.SEARCHER] > 0, limit)
        if len(lasting := self._limits().pairs):
            keys = np.unique(np.vstack([near, lasting]) @ (count, 1))
            return np.column_stack(np.divmod(keys, count))
        return near

    def _resolve_impact(self, touching: Ints, outcome: Outcome) -> None:
        world, bodies, layout = self.world, self.world.bodies, self.world.bodies.layout
        # Several impacts at one instant depend on their order, so make that a fixed one.
        touching = np.unique(touching, axis=0) if len(touching) > 1 else touching
        accelerations = world.physics.motion.accelerations()
        serials, pulls = bodies.serial[touching], np.subtract(*accelerations[touching.T])
        outcome.resolve(world, touching)
        if bodies.layout != layout:  # it may have removed bodies
            left = np.isin(serials, bodies.serial).all(1)
            touching, pulls = bodies.serial.searchsorted(serials[left]), pulls[left]
        after = Touching.of(bodies, world.rules, touching)
        self._lasting = self._lasting.after_impact(world, after, pulls, outcome.solid)

    def _plan_merges(self, candidates: Ints, shares: Floats) -> Contact | None:
        found = np.flatnonzero(shares <= 1)
        if not len(found):
            return None
        found = found[np.argsort(shares[found], kind="stable")]
        if layers := CollisionFilter.of(self.world.bodies, self.world.rules):
            found = found[can_merge_in_turn(self.world.bodies, layers, candidates[found])]
        touching, shares = candidates[found], shares[found]
        rows = merging.rows_to_plan_on(self.world.bodies, touching)
        path = self.world.physics.motion.path(velocities=True, rows=rows)
        self._planned = merging.plan_merges(self.world, rows, path, touching, shares)
        return Contact(float(shares[0]), touching, cuts=False)

    def _merge_those_due(self) -> None:
        world, motion = self.world, self.world.physics.motion
        count = int(self._planned["share"].searchsorted(motion.share, "right"))
        if count:
            due, self._planned = self._planned[:count], self._planned[count:]
            time = min(motion.time_at(float(due["share"][-1])), world.time)
            motion.join(*merging.announce_merges(world, due, time), due["weight"].copy())
