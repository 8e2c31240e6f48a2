"""Turns the bodies in Space, each evenly at its own rate. Reads Engine; writes Spin."""

from ..components import Engine
from ..components.anchors import SpinAnchor
from .core.steady import SteadySystem
from .physics.compiler import Ints


class TurningSystem(SteadySystem):
    """Only an engine cares which way a body faces. Without one, a write to Spin is no edit."""

    name = "turning"
    anchor = SpinAnchor

    def anchored(self, written: Ints) -> None:
        bodies = self.world.bodies
        if bodies.any_has(Engine) and bodies.column(Engine)[written].any():
            self.world.touch()
