"""Bounces bodies off the walls of the box. Reads Collider and Position; writes Velocity."""

from math import inf
from typing import Any

import numpy as np

from ..components import Pinned, Sensor
from .core.motion import Contact, ContactSystem
from .physics.compiler import Floats
from .physics.contacts import walls as flat_walls
from .physics.contacts.earliest import earliest
from .physics.contacts.geometry import Touching, box_of
from .physics.contacts.impacts import bounce
from .physics.contacts.lasting import LastingContacts
from .physics.contacts.support import Supports
from .physics.contacts.watch import Watch
from .physics.dimensions import for_axes

# A step takes the fastest body across at most this share of the box. A longer one would only be
# cut at a wall, and would be slow to sweep.
LONGEST_CROSSING = 0.05


class BorderSystem(ContactSystem):
    name = "borders"

    def __init__(self) -> None:
        self._lasting = LastingContacts()
        self._table: Floats = np.empty((0, flat_walls.COLUMNS))  # see `contacts.walls`

    def settle(self) -> None:
        boxed = self.world.rules.borders
        self._lasting = self._lasting.settled(self.world) if boxed else LastingContacts()

    def supports(self) -> Supports | None:
        return self._lasting.supports(self.world)

    def watch(self) -> Watch | None:
        if not self.world.rules.borders:
            return None
        bodies = self.world.bodies
        walls, box = for_axes(flat_walls, bodies.axes), box_of(self.world.rules, bodies)
        table, to_wall = np.empty((len(bodies), walls.WALLS, walls.COLUMNS)), box.repeat(2) / 2
        exempt = bodies.has(Pinned) | bodies.has(Sensor)
        speed = walls.fill_table(table, to_wall, bodies.radius, exempt, bodies.velocity)
        if len((resting := self._lasting.limits(self.world)).pairs):
            rows, wall = resting.pairs[:, 0], ~resting.pairs[:, 1]
            table[rows, wall, walls.LIMIT] = to_wall[wall] - resting.inner
            table[rows, wall, walls.SLACK] = resting.outer - resting.inner
        self._table = table.reshape(-1, walls.COLUMNS)
        longest = LONGEST_CROSSING * min(box.tolist()) / speed if speed else inf
        return Watch(walls.watch_walls, self._table, longest, memory=walls.WATCH_MEMORY)

    def first_contact(self, path: Floats) -> Contact | None:
        walls = for_axes(flat_walls, self.world.bodies.axes)
        shares = np.empty((len(path), walls.WALLS))
        walls.first_contacts(path, self._table, shares)
        rows, wall = np.nonzero(shares <= 1)
        if not len(rows):
            return None
        return earliest(np.column_stack([rows, ~wall]), shares[rows, wall], rebounds=True)

    def resolve(self, contact: Contact) -> None:
        world = self.world
        if len(contact.pairs):
            pulls = world.physics.motion.accelerations()[contact.pairs[:, 0]]
            bounce(world, contact.pairs)
            touching = Touching.of(world.bodies, world.rules, contact.pairs)
            self._lasting = self._lasting.after_impact(world, touching, pulls, solid=True)

    def save(self) -> Any:
        return self._lasting

    def load(self, saved: Any) -> None:
        self._lasting = saved
