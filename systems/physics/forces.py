"""What a force is: a function that adds to the accelerations at one stage of a step."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

import numpy as np

from ...components import Bodies, Columnar, Rules
from .compiler import Floats


class Stage(NamedTuple):
    """The state at one stage of a step, with a row for each body in order of spawning."""

    time: float
    position: Floats
    velocity: Floats
    acceleration: Floats
    """Add to this. In Space it holds gravity and the earlier forces already."""
    mass: Floats
    columns: Floats
    """Shape (n, k): the fields of the components in `reads`, side by side. A tag gives 1 or 0."""
    G: float
    c: float


class _PythonStage(Stage):
    """`stage.acceleration += x` ends in an assignment, which a tuple would refuse."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name != "acceleration":
            raise AttributeError(f"a force cannot set {name}; add to stage.acceleration")
        self.acceleration[:] = value


@dataclass(frozen=True)
class Force:
    """A term of the acceleration, which the integrator evaluates at every stage of every step."""

    function: Callable[[Stage], None]
    """A numpy function or a numba one. A numba function stays inside the compiled loop."""
    reads: tuple[type[Columnar], ...] = ()
    """The components whose fields the function gets as `stage.columns`."""
    longest_step: float = inf
    """For a force that acts only in a region, or at a time, that a step could jump over."""
    potential: Callable[[Stage], Any] | None = None
    """Gives the potential energy of all the bodies together, or an array with that of each."""

    @property
    def width(self) -> int:
        """How many columns `stage.columns` has."""
        return sum(len(kind.fields) or 1 for kind in self.reads)

    @property
    def is_compiled(self) -> bool:
        return hasattr(self.function, "py_func")

    def columns(self, bodies: Bodies) -> Floats:
        """The value of `stage.columns`."""
        columns = [bodies.column(kind) if kind.fields else bodies.has(kind) for kind in self.reads]
        return np.column_stack([np.empty((len(bodies), 0)), *columns]).astype(float, copy=False)

    def stage(self, bodies: Bodies, rules: Rules, time: float, acceleration: Floats) -> Stage:
        """The state that the columns hold, as this force gets it."""
        state = bodies.position, bodies.velocity, acceleration, bodies.mass, self.columns(bodies)
        return Stage(float(time), *state, float(rules.G), float(rules.c))

    def apply(self, stage: Stage) -> None:
        """Call the function from Python."""
        if self.function(stage if self.is_compiled else _PythonStage(*stage)) is not None:
            raise TypeError(f"{self.function!r} returned a value; add to stage.acceleration")


def potential_of(forces: Iterable[Force], bodies: Bodies, rules: Rules, time: float) -> float:
    """The potential energy of those of the forces that give one."""
    total = 0.0
    for force in forces:
        if force.potential:
            energy = force.potential(
                force.stage(bodies, rules, time, np.zeros_like(bodies.position))
            )
            if energy is None:
                raise TypeError(
                    f"{force.potential!r} returned nothing; return the potential energy"
                )
            total += float(np.sum(energy))
    return total


class AddedForces:
    """The forces that belong to no system, such as those of `Simulation.add_force`."""

    def __init__(self, forces: tuple[Force, ...] = ()) -> None:
        self.all = forces

    def add(self, force: Force) -> None:
        self.all = (*self.all, force)

    def remove(self, function: Callable[[Stage], None]) -> None:
        self.all = tuple(force for force in self.all if force.function != function)
