"""Drag and buoyancy. Reads Mass, Collider and Surface; sets the fluid for the step."""

from math import inf, pi

import numpy as np

from ..components import Surface
from .physics.rigid.step import EarthSystem, Fluid


class DragSystem(EarthSystem):
    """Both forces change within a step, so the flight evaluates them from these coefficients."""

    name = "drag"
    _fluid: Fluid | None = None

    def restart(self) -> None:
        self._fluid = None

    def load(self, saved: object) -> None:
        self._fluid = None

    def process(self, *_: object) -> None:
        if self.step.due(self.world):
            self.step.fluid = self._fluid = self._fluid or self._measure()

    def _measure(self) -> Fluid:
        bodies, rules = self.world.bodies, self.world.rules
        own, section = bodies.column(Surface)[:, 1], pi * bodies.radius**2 / bodies.mass
        return Fluid(
            density=rules.fluid_density,
            surface=inf if rules.fluid_depth is None else rules.fluid_depth,
            lift=rules.gravity * 4 / 3 * bodies.radius * section,
            drag=np.where(np.isnan(own), rules.drag_coefficient, own) * section / 2,
        )
