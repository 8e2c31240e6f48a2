"""Find contacts along the open step, and merge, bounce or halt there.

Reads Collider; writes Position, Velocity, Mass and Collider, and removes absorbed bodies.
"""

from math import inf

import numpy as np

from ...components import Name, Pinned
from ..events import Bounced, Halted, Merged
from ..physics import table
from ..physics.compiler import Floats, Ints
from ..physics.contacts.broad_phase import near_pairs
from ..physics.contacts.merging import absorb
from ..physics.contacts.pairs import bounce, pair_contacts
from ..physics.integrators.hermite import CROWD, bound
from ..physics.table import BOUND, HOLE
from .step import SpaceSystem

TOGETHER = 1e-9  # contacts this close, as a share of the step, are simultaneous


class CollisionSystem(SpaceSystem):
    """Cuts the step at its first contact. Only a crowd on a fixed step does not stop for each
    merge: its step goes on, and each merge is applied as the shown time passes it."""

    name = "collisions"

    def process(self, *_: object) -> None:
        world, step = self.world, self.step
        if step.plan["unswept"] and step.plan["touching"]:
            self._sweep()
        # The borders may yet cut a new step, so its contacts wait for the next round.
        if step.plan["unswept"] or not len(step.times) or step.times[0] > world.time:
            return
        due = int(step.times.searchsorted(world.time, "right"))
        pairs, times = step.pairs[:due], step.times[:due]
        step.pairs, step.times = step.pairs[due:], step.times[due:]
        merging = step.w[HOLE][pairs].any(1) | (world.rules.collisions == "merge")
        if merging.any():  # any others are found again when the step restarts
            self._merge(pairs[merging], times[merging])
        elif world.rules.collisions == "bounce":
            self._bounce(step.rows[pairs])
        else:
            self._halt(np.sort(step.rows[pairs[0]]))

    def _sweep(self) -> None:
        step, rules = self.step, self.world.rules
        w, h, bouncing = step.w, step.length, rules.collisions == "bounce"
        bound(w, h)
        # A heap on one spot has n² overlaps. Merging some at a time gets through it in n.
        limit = 8 * w.shape[1] if h == 0 and rules.collisions == "merge" else None
        pairs = near_pairs(w[BOUND], w[BOUND + 1], w[BOUND + 2], step.solid(rules), limit)
        shares = np.empty(len(pairs))
        pair_contacts(w, h, pairs, bouncing, shares)
        first = shares.min(initial=inf)
        if first > 1 or (bouncing and step.wedged and h > 0):
            step.stalls *= h == 0
            return
        crowd = rules.step and h > 0 and w.shape[1] > CROWD and not rules.borders
        if crowd and rules.collisions in ("merge", "none") and rules.integrator != "kepler":
            chosen = np.flatnonzero(shares <= 1)
            chosen = chosen[np.argsort(shares[chosen], kind="stable")]
            step.pairs, step.times = pairs[chosen], step.time_at(shares[chosen])
        else:
            step.stalls = step.stalls + 1 if first < 1e-6 else 0
            step.cut(float(step.time_at(first)))
            step.pairs = pairs[shares <= first + TOGETHER]
            step.times = np.full(len(step.pairs), step.stop)
        self.world.unsettled = True

    def _merge(self, pairs: Ints, times: Floats) -> None:
        world, step, bodies = self.world, self.step, self.world.bodies
        w, n = step.w, len(step.rows)
        owner, lost = np.arange(n), np.zeros(len(pairs))
        laws = world.rules.softening**2, world.rules.horizon
        absorb(w, step.length, pairs, step.share(times), step.rows, *laws, owner, lost)
        # Summed in turn, so that the total is the same however frames split the merges.
        world.lost = float(np.cumsum(np.append(world.lost, lost[np.isfinite(lost)]))[-1])

        alive = owner == np.arange(n)
        grown = owner[~alive]
        absorbed, survivors = step.rows[~alive], step.rows[grown]
        closing = bodies.velocity[absorbed] - bodies.velocity[survivors]
        named = bodies.has(Name)[absorbed].any()
        world.events.append(
            Merged(
                float(times[-1]),
                bodies.serial[survivors],
                bodies.serial[absorbed],
                bodies.column(Name)[absorbed].tolist() if named else [""] * len(absorbed),
                bodies.position[absorbed],
                bodies.radius[absorbed],
                np.hypot(*closing.T),
            )
        )
        bodies.mass[survivors], bodies.radius[survivors] = (
            w[table.MASS, grown],
            w[table.RADIUS, grown],
        )
        bodies.put(Pinned, survivors[w[table.FREE, grown] == 0])
        step.pairs = owner[step.pairs]
        step.keep(alive)
        bodies.remove(absorbed)
        step.show(bodies, world.time)
        world.unsettled = step.spent  # the merged body may now overlap another

    def _bounce(self, pairs: Ints) -> None:
        world, bodies = self.world, self.world.bodies
        first, second = pairs.T
        gap = bodies.position[second] - bodies.position[first]
        closing = ((bodies.velocity[first] - bodies.velocity[second]) * gap).sum(1)
        speeds = closing / np.hypot(*gap.T)
        world.events.append(
            Bounced(world.time, bodies.serial[first], bodies.serial[second], speeds)
        )
        inertia = np.where(bodies.has(Pinned), inf, bodies.mass)
        bounce(pairs, bodies.position, bodies.velocity, inertia)

    def _halt(self, pair: Ints) -> None:
        world, bodies = self.world, self.world.bodies
        first, second = pair.tolist()
        world.halted = f"COLLISION: {bodies.label(first)} and {bodies.label(second)}"
        speed = float(np.hypot(*(bodies.velocity[first] - bodies.velocity[second])))
        serials = bodies.serial.item(first), bodies.serial.item(second)
        world.events.append(Halted(world.time, serials, speed))
