"""States as the columns of the CSV, which has a row for each body at each time."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from ...components import Name
from ...components.listing import Table, labels, motion_names
from ...systems.physics.compiler import Floats
from .options import OptionError
from .quantities import QUANTITIES, Quantity, find_quantity
from .states import States, check_name

if TYPE_CHECKING:
    from ..simulation import Simulation

Wanted = str | Iterable[str | Callable[[States], Any]]
"""Names of quantities, and functions of `States`. One text may hold names between commas."""


def usual_names(axes: int) -> list[str]:
    return ["time", "name", *motion_names(axes), "mass", "radius"]


class Columns:
    """The usual columns, and then some more."""

    def __init__(self, sim: Simulation, wanted: Wanted = (), around: str | None = None) -> None:
        """Raises LevelError for an unknown quantity or body."""
        check_name("around", around, sim.bodies)
        world = self.world = sim.world
        self.around = around
        self.more: dict[str, Quantity] = {}
        if isinstance(wanted, str):
            wanted = wanted.replace(",", " ").split()
        for each in wanted:
            if callable(each):
                self._add_function(each)
            elif each not in usual_names(world.bodies.axes):
                has_orbits = world.rules.environment.has_orbits
                self.more[each] = find_quantity("columns", str(each), world.bodies, has_orbits)
        self._labelled: object = None
        self._labels = np.empty(0, object)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*usual_names(self.world.bodies.axes), *self.more]))

    def measure(self, times: Floats, positions: Floats, velocities: Floats) -> Table:
        """Each column has a row for each time and a column for each body, and is its own copy."""
        states = States(self.world, times, positions, velocities, around=self.around)
        table = {"time": states.filled(states.time), "name": states.filled(self._label())}
        for name in self.names[len(table) :]:
            table[name] = (self.more.get(name) or QUANTITIES[name]).of(states)
        return table

    def _add_function(self, function: Callable[[States], Any]) -> None:
        name = getattr(function, "__name__", "")
        if not name.isidentifier() or name in (*usual_names(3), *self.more):
            raise OptionError(
                f"columns: found {function!r}; a function gives the column its name, "
                "so define it with `def`, under a name that no other column has"
            )
        self.more[name] = Quantity(function)

    def _label(self) -> np.ndarray:
        """What to call each body. For a swarm this is slow, so it is kept while it holds."""
        bodies = self.world.bodies
        named = bodies.has(Name)
        if self._labelled != (key := (bodies.layout, bodies.column(Name)[named].tolist())):
            self._labelled, self._labels = key, labels(bodies)
        return self._labels
