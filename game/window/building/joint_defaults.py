"""Springs and motors that suit the masses on them."""

import math
from collections.abc import Sequence

from ....components import Rules
from ....levels.units import significant

SAG = 0.25  # of its length: how far a spring gives under the weight of the heavier body
DAMPING_RATIO = 0.02  # it bounces some ten times before it has lost two thirds of its swing
MOTOR_SPIN = math.tau  # one turn in a second
LIFTING, DRIVING = 3.0, 0.8
"""A motor's torque, as a multiple of its machine's weight times its lever: for one that is fixed,
and for one that would tip a car over if it were much stronger."""


def spring_constants(rules: Rules, masses: Sequence[float], length: float) -> tuple[float, float]:
    """The stiffness and the damping, between one or two bodies that can move."""
    stiffness = max(masses) * _gravity(rules) / (SAG * length)
    reduced = 1 / sum(1 / mass for mass in masses)
    damping = 2 * DAMPING_RATIO * math.sqrt(stiffness * reduced)
    return significant(stiffness, 3), significant(damping, 3)


def motor_torque(rules: Rules, mass: float, lever: float, fixed: bool) -> float:
    """`mass` is that of the whole machine, and `lever` how far the driven body reaches."""
    return significant((LIFTING if fixed else DRIVING) * mass * _gravity(rules) * lever, 3)


def _gravity(rules: Rules) -> float:
    """Where nothing has weight, a spring or a motor is as it would be on Earth."""
    return rules.gravity or Rules.gravity
