"""Some bodies at some times, with what many quantities need worked out once."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...components import Bodies, Columnar, Name, Pinned
from ...components.anchors import TimeAnchor
from ...components.axes import lengths
from ...levels.errors import suggestion
from ...systems.core.world import World
from ...systems.physics.compiler import Floats, Ints
from ...systems.physics.elements import Elements, elements_of
from ...systems.physics.primaries import NO_PRIMARY, primaries_at
from .options import OptionError


class States:
    """Arrays have an axis for the k times, and then one for the n bodies."""

    def __init__(
        self,
        world: World,
        times: Floats,
        positions: Floats,
        velocities: Floats,
        rows: Ints | None = None,
        around: str | None = None,
    ) -> None:
        """The positions and velocities are those of all bodies. `rows` chooses some of them."""
        self.bodies, self.rules, self.around = world.bodies, world.rules, around
        self.rows = np.arange(len(self.bodies)) if rows is None else rows
        self._positions, self._velocities = positions, velocities
        self.time: Floats = times[:, None]
        self.position: Floats = positions if rows is None else positions[:, rows]
        self.velocity: Floats = velocities if rows is None else velocities[:, rows]
        self.mass: Floats = self.bodies.mass[self.rows]
        self._now = world.time
        self.shape = len(times), len(self.rows)

    def column(self, kind: type[Columnar]) -> Any:
        """A component's values. They are the same at all the times, and have no axis for those."""
        return self.bodies.column(kind)[self.rows]

    def filled(self, values: ArrayLike) -> np.ndarray:
        """A new array of shape (k, n). For a few bodies, `np.broadcast_to` is much slower."""
        values = np.asarray(values)
        result = np.empty(self.shape, values.dtype)
        result[:] = values
        return result

    def changing(self, anchor: type[TimeAnchor]) -> Floats:
        """At each of the times, the value of a field that changes evenly, such as an angle."""
        return anchor.value_at(anchor.present(self.bodies, self.rows, self._now), self.time)

    @cached_property
    def primary(self) -> Ints:
        """The row in `bodies` of what each goes around, or NO_PRIMARY."""
        if self.around is None and self.rules.environment.has_orbits:
            return primaries_at(self._positions, self.bodies.mass, self.rows)
        row = None if self.around is None else self.bodies.named(self.around)
        chosen = np.where((self.rows == row) | (row is None), NO_PRIMARY, row or 0)
        return np.broadcast_to(chosen, self.shape)

    @cached_property
    def relative_position(self) -> Floats:
        """From the primary, or from the origin if there is none."""
        return self.position - self._of_primary(self._positions)

    @cached_property
    def relative_velocity(self) -> Floats:
        return self.velocity - self._of_primary(self._velocities)

    @cached_property
    def distance(self) -> Floats:
        return lengths(self.relative_position)

    @cached_property
    def speed(self) -> Floats:
        return lengths(self.relative_velocity)

    @cached_property
    def primary_mass(self) -> Floats:
        return np.where(self.primary == NO_PRIMARY, 0.0, self.bodies.mass[self.primary])

    @cached_property
    def pulling_mass(self) -> Floats:
        """That of both bodies, or of the primary alone if it is pinned. 0 with no primary."""
        recoils = (self.primary != NO_PRIMARY) & ~self.bodies.has(Pinned)[self.primary]
        return self.primary_mass + recoils * self.mass

    @cached_property
    def mu(self) -> Floats:
        """G times the pulling mass. It is NaN where there is no orbit, and so are the elements."""
        mu = self.rules.G * self.pulling_mass * self.rules.environment.has_orbits
        return np.where((mu > 0) & (self.distance > 0), mu, np.nan)

    @cached_property
    def elements(self) -> Elements:
        elements = elements_of(self.relative_position, self.relative_velocity, self.mu)
        return Elements(*(np.where(np.isnan(self.mu), np.nan, each) for each in elements))

    def _of_primary(self, vectors: Floats) -> Floats:
        found = vectors[np.arange(len(vectors))[:, None], self.primary]
        found[self.primary == NO_PRIMARY] = 0
        return found


def names_in(bodies: Bodies) -> list[str]:
    return [name for name in bodies.column(Name)[bodies.has(Name)].tolist() if name]


def check_name(option: str, name: str | None, bodies: Bodies) -> None:
    """Raise OptionError unless a body has the name."""
    if name is not None and bodies.named(name) is None:
        raise OptionError(
            f"{option}: no body is named {name!r}; {suggestion(str(name), names_in(bodies))}"
        )
