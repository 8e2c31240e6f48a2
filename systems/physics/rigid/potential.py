"""Potential energy in Earth mode."""

from math import pi

import numpy as np

from ....components import Bodies, Rules
from ..compiler import Floats
from .flight import AIR


def potential_energy(bodies: Bodies, rules: Rules) -> float:
    """The work against weight and buoyancy that lifts each centre from y = 0."""
    height, radius = bodies.position[:, 1], bodies.radius
    column = rules.fluid_density * height  # the displaced density, summed over the way up
    if rules.fluid_depth is not None:
        wet = _soaked(rules.fluid_depth, radius) - _soaked(rules.fluid_depth - height, radius)
        column = AIR * height + (rules.fluid_density - AIR) * wet
    return rules.gravity * float((bodies.mass * height - 4 / 3 * pi * radius**3 * column).sum())


def _soaked(under: Floats | float, radius: Floats) -> Floats:
    """The submerged share, integrated from clear of the fluid to a centre this far under it."""
    depth = np.clip(under / radius + 1, 0, 2)
    return radius * depth**3 * (4 - depth) / 16 + np.maximum(under - radius, 0)
