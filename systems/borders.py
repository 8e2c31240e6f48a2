"""Bounces bodies off the walls of the box. Reads Collider and Position; writes Velocity."""

from typing import Any

from ..components import Pinned, Sensor
from .core.motion import Contact, ContactSystem
from .physics.compiler import Floats
from .physics.contacts import walls
from .physics.contacts.geometry import Touching
from .physics.contacts.impacts import bounce
from .physics.contacts.lasting import LastingContacts
from .physics.contacts.support import Supports
from .physics.contacts.wall_table import WallTable
from .physics.contacts.watch import Watch
from .physics.dimensions import for_axes


class BorderSystem(ContactSystem):
    name = "borders"

    def __init__(self) -> None:
        self._lasting = LastingContacts()
        self._walls: WallTable | None = None

    def settle(self) -> None:
        boxed = self.world.rules.has_walls
        self._lasting = self._lasting.settled(self.world) if boxed else LastingContacts()

    def supports(self) -> Supports | None:
        return self._lasting.supports(self.world)

    def watch(self) -> Watch | None:
        world, bodies = self.world, self.world.bodies
        if not world.rules.has_walls:
            return None
        resting, kernels = self._lasting.limits(world), for_axes(walls, bodies.axes)
        exempt = bodies.has(Pinned) | bodies.has(Sensor)
        made = self._walls = WallTable(world, bodies.radius, exempt, resting)
        memory = kernels.WATCH_MEMORY
        return Watch(kernels.watch_walls, made.table, made.longest_step, memory=memory)

    def first_contact(self, path: Floats) -> Contact | None:
        return self._walls.first_contact(path, rebounds=True) if self._walls else None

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
