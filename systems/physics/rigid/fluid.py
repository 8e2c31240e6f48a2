"""The fluid that balls move through in Earth mode."""

from dataclasses import dataclass
from math import inf, pi

import numpy as np

from ....components import Bodies, Rules
from ....components.rules import AIR_DENSITY
from ..compiler import Floats
from ..forces import Stage
from .flight import submerged
from .table import Y


@dataclass(frozen=True, eq=False)
class Fluid:
    """The function of the forces of drag and buoyancy. By default it is a vacuum.

    Earth mode's motion recognises it, and follows it inside each step with `flight.fly`.
    """

    density: float = 0.0
    surface: float = inf
    """The height above which there is air."""
    lift: Floats | float = 0.0
    """For each ball: its buoyancy over its mass, in a fluid of density 1."""
    drag: Floats | float = 0.0
    """For each ball: its drag over its mass and its speed squared, in a fluid of density 1."""
    radius: Floats | float = 1.0

    def __call__(self, stage: Stage) -> None:
        depth = np.clip((self.surface - stage.position[:, Y]) / self.radius + 1, 0, 2)
        density = AIR_DENSITY + (self.density - AIR_DENSITY) * submerged(depth)
        speed = np.linalg.norm(stage.velocity, axis=1)
        stage.acceleration[:] -= (self.drag * density * speed)[:, None] * stage.velocity
        stage.acceleration[:, Y] += self.lift * density


def buoyant_energy(bodies: Bodies, rules: Rules) -> float:
    """The work against buoyancy that lifts each centre from y = 0."""
    height, radius = bodies.position[:, Y], bodies.radius
    displaced = rules.fluid_density * height  # the displaced density, summed over the way up
    if rules.fluid_depth is not None:
        wet = _wet_way(rules.fluid_depth, radius) - _wet_way(rules.fluid_depth - height, radius)
        displaced = AIR_DENSITY * height + (rules.fluid_density - AIR_DENSITY) * wet
    return -rules.gravity * float((4 / 3 * pi * radius**3 * displaced).sum())


def _wet_way(under: Floats | float, radius: Floats) -> Floats:
    """The submerged share, integrated from clear of the fluid to a centre this far under it."""
    depth = np.clip(under / radius + 1, 0, 2)
    return radius * depth**3 * (4 - depth) / 16 + np.maximum(under - radius, 0)
