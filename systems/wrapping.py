"""Brings a body whose centre leaves the box in at the opposite side, if the borders wrap round.

Reads Collider and Pinned; writes Position. Its watch also tells when bodies may touch across a
seam, and `collisions` then finds those contacts. Forces do not act across a seam.
"""

import numpy as np

from ..components import BlackHole, Pinned
from .core.motion import Contact, ContactSystem
from .physics.compiler import Floats
from .physics.contacts.geometry import box_of
from .physics.contacts.outcomes import OUTCOMES
from .physics.contacts.wall_table import WallTable
from .physics.contacts.watch import Watch
from .physics.dimensions import for_axes


class WrappingSystem(ContactSystem):
    """A crossing is found as the contact of a point with a wall."""

    name = "wrapping"

    def __init__(self) -> None:
        self._sides: WallTable | None = None

    def settle(self) -> None:
        if self.world.rules.wrap:  # an edit, or a break-up, may have put bodies outside
            from .physics.wrapping.jumps import bring_inside

            before = self.added_potential()
            bring_inside(self.world)
            self.world.lost += before - self.added_potential()

    def watch(self) -> Watch | None:
        world, bodies = self.world, self.world.bodies
        if not world.rules.wrap:
            return None
        from .physics.wrapping import seam_watch  # few levels need it

        self._sides = WallTable(world, np.zeros(len(bodies)), bodies.has(Pinned))
        touch = OUTCOMES[world.rules.collisions].trigger != "never" or bodies.any_has(BlackHole)
        seams = for_axes(seam_watch, bodies.axes)
        table = seams.table_for(bodies.radius * touch, box_of(world.rules, bodies) / 2)
        memory = seams.memory_for(len(bodies))
        return Watch(seams.watch_seams, table, self._sides.longest_step, memory=memory)

    def first_contact(self, path: Floats) -> Contact | None:
        return self._sides.first_contact(path, rebounds=False) if self._sides else None

    def resolve(self, contact: Contact) -> None:
        from .physics.wrapping.jumps import jump

        bodies = self.world.bodies
        rows, which = np.unique(contact.pairs[:, 0], return_inverse=True)
        axis, is_upper = np.divmod(~contact.pairs[:, 1], 2)
        shifts = np.zeros((len(rows), bodies.axes))
        # Rounding may stop a very fast body short of the seam. It must still land inside the box.
        length, place = box_of(self.world.rules, bodies)[axis], bodies.position[rows[which], axis]
        shifts[which, axis] = np.where(is_upper, -1, 1) * np.minimum(
            length, abs(place) + length / 2
        )
        jump(self.world, rows, shifts)
