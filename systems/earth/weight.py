"""Weight and added forces. Reads Position and Velocity; sets each ball's pull for the step."""

import numpy as np

from ..core.errors import SimulationError
from ..physics.compiler import Floats
from ..physics.rigid.step import EarthSystem
from ..physics.rigid.table import ANGLE, VX, X

SMOOTH = 0.01  # an added force may change by this share in half a step
HALVINGS = 5  # of the step, to that end; a force that jumps would take any number
REGROWTH = 0.125  # halvings undone in a step


class WeightSystem(EarthSystem):
    name = "gravity"

    def process(self, *_: object) -> None:
        world, step = self.world, self.step
        if not step.due(world):
            return
        step.pull = 0.0, -world.rules.gravity
        if world.forces.all and len(world.bodies):
            added = self._added()
            step.pull = added[:, 0], added[:, 1] - world.rules.gravity

    def _added(self) -> Floats:
        """The added forces in the middle of the step, which is shortened until they are smooth."""
        world, step, forces = self.world, self.step, self.world.forces
        if not step.prepared:
            forces.prepare(world.bodies, world.rules)
            step.prepared = True
        state = step.after[: len(world.bodies)]
        position, velocity = state[:, X:VX], state[:, VX:ANGLE]
        middle = first = forces.accelerations(world.time, position, velocity).copy()
        pull = first - (0, world.rules.gravity)
        # The step grows back slowly, since a force that swings looks smooth at its peaks.
        for halvings in range(int(step.halvings), HALVINGS + 1):
            step.longest = step.usual(world) / 2**halvings
            half = min(step.longest, world.barrier - world.time) / 2
            ahead = position + half * (velocity + half / 2 * pull), velocity + half * pull
            middle = forces.accelerations(world.time + half, *ahead)
            scale = abs(first).max() + abs(world.rules.gravity)
            if abs(middle - first).max() <= SMOOTH * scale:
                break
            step.halvings = min(halvings + 2.0, HALVINGS + 1.0)
        step.halvings = max(step.halvings - REGROWTH, 0.0)
        if not np.isfinite(middle).all():
            raise SimulationError(f"an added force gave NaN or infinity at t = {world.time:.9g}")
        return middle
