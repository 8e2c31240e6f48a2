"""The force law. Reads Position, Mass and BlackHole; chooses how the integrator sums gravity."""

import numpy as np

from ...components import BlackHole
from ..physics.forces import Force
from ..physics.gravity.black_holes import schwarzschild
from ..physics.gravity.summation import approximate
from ..physics.hooks import PythonHook
from ..physics.table import GM
from .step import SpaceSystem

_BLACK_HOLES = Force(schwarzschild, (BlackHole,))


class GravitySystem(SpaceSystem):
    """Sets the law up whenever the bodies change. The integrator then evaluates it at every
    stage, because a force frozen over a step would be only first order."""

    name = "gravity"

    def process(self, *_: object) -> None:
        world, step = self.world, self.resumed_step()
        if step.prepared:
            return
        plan, pulling = step.plan, np.flatnonzero(step.w[GM])
        plan["sources"] = pulling[-1] + 1 if len(pulling) else 0
        plan["softening2"] = world.rules.softening**2
        step.tree = PythonHook(self._stage) if approximate(world.bodies, world.rules) else None
        step.laws = (_BLACK_HOLES,) if world.bodies.has(BlackHole).any() else ()

    def _stage(self, _time: float, at: int, timed: int) -> None:
        world, step = self.world, self.step
        rate2 = world.summation.by_tree(step.w, at, world.rules, bool(timed))
        if timed:
            step.plan["rate2"] = rate2
