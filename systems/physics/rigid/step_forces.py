"""The forces of a world, sorted into the forms that a step in Earth mode takes."""

from math import inf

import numpy as np

from ...core.errors import SimulationError
from ...core.world import World
from ..compiler import Floats
from ..force_hooks import ForceHooks
from ..gravity.uniform import Weight
from .fluid import Fluid

SMOOTH = 0.01  # a force may change by this share in half a step
MAX_HALVINGS = 5  # of the step, to achieve that; a force that jumps would need any number
REGROWTH = 0.125  # halvings that are undone in each step


class StepForces:
    """Weight and the fluid are followed inside a step. Other forces are held fixed over it."""

    def __init__(self, world: World) -> None:
        forces = [*world.physics.forces(), *world.forces.all]
        functions = [force.function for force in forces]
        self.gravity = sum((each.gravity for each in functions if isinstance(each, Weight)), 0.0)
        self.fluid = next((each for each in functions if isinstance(each, Fluid)), Fluid())
        others = [
            force
            for force in forces
            if force.function is not self.fluid and not isinstance(force.function, Weight)
        ]
        self.others = ForceHooks(others, world.bodies, world.rules) if others else None
        self.longest_step = min((force.longest_step for force in forces), default=inf)

    def in_mid_step(
        self, world: World, position: Floats, velocity: Floats, usual: float, halvings: float
    ) -> tuple[Floats, float, float]:
        """The other forces in the middle of a step, which is halved until they are smooth.

        The step is `usual` at most, and starts with `halvings`. Returns the accelerations, the
        step, and the halvings for the next step. Those are undone only slowly, because a force
        that swings looks smooth at its peaks.
        """
        assert self.others
        middle = first = self.others.accelerations(world.time, position, velocity).copy()
        total, length = first - (0, self.gravity), usual
        for tried in range(int(halvings), MAX_HALVINGS + 1):
            length = usual / 2**tried
            half = min(length, world.barrier - world.time) / 2
            ahead = position + half * (velocity + half / 2 * total), velocity + half * total
            middle = self.others.accelerations(world.time + half, *ahead)
            if abs(middle - first).max() <= SMOOTH * (abs(first).max() + abs(self.gravity)):
                break
            halvings = min(tried + 2.0, MAX_HALVINGS + 1.0)
        if not np.isfinite(middle).all():
            raise SimulationError(f"an added force gave NaN or infinity at t = {world.time:.9g}")
        return middle, length, max(halvings - REGROWTH, 0.0)
