"""The read-only view of the world that a goal is judged on."""

from dataclasses import dataclass
from math import inf, sqrt

import numpy as np

from ...components import Bodies, Rules, Ship
from ...components.axes import lengths
from ...components.vector import as_vector
from ..units import Dimension, format_quantity


@dataclass(frozen=True)
class Situation:
    """The world at one time. Read it only.

    Places and velocities are complex, x + iy. One that leaves the plane is a `Vector`.
    """

    bodies: Bodies
    rules: Rules
    time: float
    si: bool = True

    def row(self, name: str) -> int:
        """The row of a named body. Raises LookupError if no body has this name now."""
        row = self.bodies.named(name)
        if row is None:
            raise LookupError(f"{name} is gone")
        return row

    def place(self, row: int) -> complex:
        """The position of a body."""
        return as_vector(self.bodies.position[row].tolist())

    def motion(self, row: int) -> complex:
        """The velocity of a body."""
        return as_vector(self.bodies.velocity[row].tolist())

    def say(self, value: float, dimension: Dimension) -> str:
        """A quantity in three digits, with a fitting unit.

        A level with units of its own has no names for them, so they are called by their kind.
        """
        words = format_quantity(value, dimension, self.si, digits=3)
        if self.si or dimension in ("number", "angle"):
            return words
        return f"{words} {dimension.replace('_', ' ')} unit{'s' * (words != '1')}"

    def pace(self, row: int) -> float:
        """The time in which a body's motion can change much: its shortest free fall or fly-by."""
        if not self.rules.environment.has_orbits:
            # A spring or a motor can move a body much sooner than its weight does.
            serial, parts = self.bodies.serial.item(row), self.bodies.parts.values()
            return 0.2 if any(serial in part.serials for part in parts) else 2.0
        gap, pull = self._gaps(row)
        closing = lengths(self.bodies.velocity - self.bodies.velocity[row])
        strong = pull > 0.01 * pull.max()
        rate2 = (pull / gap + strong * (closing / gap) ** 2).max()
        return 1 / sqrt(rate2) if rate2 else inf

    def time_to_cover(self, row: int, distance: float, speed: float) -> float:
        """The least time in which a body at this speed can cover a distance, at its acceleration
        now.
        """
        rules = self.rules
        pull = rules.gravity if rules.environment.has_ground else self._gaps(row)[1].sum()
        pull += self.bodies.column(Ship).item(row)
        mean = (speed + sqrt(speed**2 + 2 * pull * distance)) / 2
        return distance / mean if mean else inf

    def _gaps(self, row: int) -> tuple[np.ndarray, np.ndarray]:
        """The distance of every body from one, and the acceleration that each gives it."""
        position = self.bodies.position
        gap = np.hypot(lengths(position - position[row]), self.rules.softening)
        gap[gap == 0] = gap[row] = inf  # with softening, its gap from itself is not 0
        return gap, self.rules.G * self.bodies.mass / gap**2
