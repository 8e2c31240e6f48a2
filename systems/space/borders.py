"""Reflect bodies off the walls of the box. Reads Collider and Position; writes Velocity."""

import numpy as np

from ..events import Bounced
from ..physics.contacts.pairs import wall_contacts
from .collisions import TOGETHER
from .step import SpaceSystem


class BorderSystem(SpaceSystem):
    name = "borders"

    def process(self, *_: object) -> None:
        world, step = self.world, self.step
        if not world.rules.borders:
            return
        if step.plan["unswept"]:
            self._sweep()
        elif step.spent and len(step.walls):
            bodies, (rows, axes) = world.bodies, step.walls.T
            speeds = abs(bodies.velocity[rows, axes])
            bodies.velocity[rows, axes] = -np.copysign(speeds, bodies.position[rows, axes])
            step.walls = step.walls[:0]
            world.events.append(Bounced(world.time, bodies.serial[rows], 0 * rows, speeds))

    def _sweep(self) -> None:
        step, plan = self.step, self.step.plan
        shares = np.empty((len(step.rows), 2))
        wall_contacts(step.w, step.length, plan["half_width"], plan["half_height"], shares)
        first = shares.min(initial=np.inf)
        # At a tie the bodies meet first, and the wall is found again when the step restarts.
        if first <= 1 and (time := float(step.time_at(first))) < step.stop:
            step.cut(time)
            step.walls = np.argwhere(shares[step.places] <= first + TOGETHER)
            self.world.unsettled = True
