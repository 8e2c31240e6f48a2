"""Pushes each body along its heading. Reads Engine, Spin and Pole."""

from math import inf

import numpy as np

from ..components import Engine, Pole, Spin
from ..components.anchors import SpinAnchor
from .core.motion import ForceSystem
from .physics.forces import Force

# In radians. If a step held whole turns, its stages might all see the same heading.
LONGEST_TURN = 1.0


def engine_force(longest_step: float = inf) -> Force:
    from .physics.engines.push import push_along_heading  # few levels need it

    return Force(push_along_heading, (Engine, SpinAnchor, Pole), longest_step)


class EngineSystem(ForceSystem):
    """While all engines are off it gives no force, and so costs nothing."""

    name = "engines"

    @property
    def conserves_energy(self) -> bool:  # type: ignore[override]
        return not self.forces()

    def forces(self) -> list[Force]:
        bodies = self.world.bodies
        if not bodies.any_has(Engine) or not len(on := np.flatnonzero(bodies.column(Engine))):
            return []
        if self.world.rules.environment.solid_bodies:  # that motion's steps are short already
            return [engine_force()]
        fastest = float(abs(bodies.column(Spin)[on, Spin.fields.index("rate")]).max())
        return [engine_force(LONGEST_TURN / fastest if fastest else inf)]
