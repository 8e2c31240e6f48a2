"""The force and the energy of springs, as the columns now have them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....components import GROUND, Bodies, Spin, Spring
from ..forces import Stage


@dataclass(frozen=True, eq=False)
class Springs:
    """The function of their force. Earth mode's motion recognises it, and leaves it to pymunk."""

    springs: Sequence[Spring]
    bodies: Bodies
    """For the angles, which a `Stage` does not hold."""

    def __call__(self, stage: Stage) -> None:
        for spring in self.springs:
            span, parting = self._span(spring, stage.position, stage.velocity)
            direction = span / (abs(span) or 1)
            stretching = (parting / direction).real if span else 0.0
            pull = spring.stiffness * (abs(span) - spring.length) + spring.damping * stretching
            for end, force in (
                (spring.first, pull * direction),
                (spring.second, -pull * direction),
            ):
                if end.body != GROUND:
                    row = self.bodies.row(end.body)
                    stage.acceleration[row] += np.array([force.real, force.imag]) / stage.mass[row]

    def energy(self) -> float:
        state = self.bodies.position, self.bodies.velocity
        return sum(
            0.5 * spring.stiffness * (abs(self._span(spring, *state)[0]) - spring.length) ** 2
            for spring in self.springs
        )

    def _span(
        self, spring: Spring, position: np.ndarray, velocity: np.ndarray
    ) -> tuple[complex, complex]:
        """The place and the velocity of the second end relative to the first, as x + iy."""
        span = parting = 0j
        for end, sign in ((spring.first, -1), (spring.second, 1)):
            arm = complex(*end.at)
            if end.body != GROUND:
                row = self.bodies.row(end.body)
                angle, rate = self.bodies.column(Spin)[row]
                arm *= np.exp(1j * angle)
                span += sign * complex(*position[row])
                parting += sign * (complex(*velocity[row]) + 1j * rate * arm)
            span += sign * arm
        return complex(span), complex(parting)
