"""Added forces, which the integrator evaluates at every stage."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numba.extending import is_jitted, register_jitable
from numba.np.numpy_support import carray

from ...components import Bodies, Columnar, Rules
from .compiler import Floats, Ints
from .hooks import DONE, PythonHook, block, compile_hook
from .stepping import HEADER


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
    function: Callable[[Stage], None]
    reads: tuple[type[Columnar], ...] = ()
    longest_step: float = inf

    @property
    def width(self) -> int:
        return sum(len(kind.fields) or 1 for kind in self.reads)


class Forces:
    """A world's added forces, and the data that they are called on."""

    def __init__(self, forces: tuple[Force, ...] = ()) -> None:
        self.all = forces
        self.active = forces
        """As of `prepare`: these, and any that the bodies themselves call for."""
        self.hooks: Ints = np.empty((0, 2), np.int64)
        """For each force, its address and where its columns start in `staged`."""
        self.staged: Floats = np.empty(0)
        self._python: list[PythonHook] = []

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_python": []}  # `prepare` makes the hooks again

    @property
    def reads(self) -> list[type[Columnar]]:
        return [kind for force in self.all for kind in force.reads]

    def add(self, force: Force) -> None:
        self.all = (*self.all, force)

    def remove(self, function: Callable[[Stage], None]) -> None:
        self.all = tuple(force for force in self.all if force.function != function)

    def prepare(self, bodies: Bodies, rules: Rules, *more: Force) -> None:
        """Copy in the masses and the columns that the forces read, and compile what is numba."""
        self.active, self._python = (*more, *self.all), []
        self.hooks = np.empty((len(self.active), 2), np.int64)
        if not self.active:
            return
        n = len(bodies)
        parts = [np.array([rules.G, rules.c]), np.zeros(6 * n), bodies.mass]
        for index, force in enumerate(self.active):
            self.hooks[index, 1] = sum(map(len, parts))
            columns = [bodies.column(k) if k.fields else bodies.has(k) for k in force.reads]
            parts.append(np.column_stack([np.empty((n, 0)), *columns]).ravel())
        self.staged = np.concatenate(parts)
        for index, force in enumerate(self.active):
            if is_jitted(force.function):
                hook = _compiled(force.function, force.width)
            else:
                hook = PythonHook(_caller(force, self.staged))
                self._python.append(hook)
            self.hooks[index, 0] = hook.address

    def accelerations(self, time: float, position: Floats, velocity: Floats) -> Floats:
        """The sum of the forces over each mass, shape (n, 2), for a caller that steps in Python."""
        n = len(position)
        stage = _stage(time, self.staged, n, 0, 0)
        stage.position[:], stage.velocity[:], stage.acceleration[:] = position, velocity, 0
        for force, start in zip(self.active, self.hooks[:, 1].tolist(), strict=True):
            _caller(force, self.staged)(time, n, start)
        return stage.acceleration

    def failure(self) -> BaseException | None:
        """What a Python force raised inside the compiled loop, if one did."""
        for hook in self._python:
            if hook.error:
                error, hook.error = hook.error, None
                return error
        return None


@register_jitable(forceinline=True)
def _stage(time: float, data: Floats, n: int, start: int, width: int) -> Stage:
    return Stage(
        time,
        block(data, HEADER, n, 2),
        block(data, HEADER + 2 * n, n, 2),
        block(data, HEADER + 4 * n, n, 2),
        data[HEADER + 6 * n : HEADER + 7 * n],
        block(data, start, n, width),
        data[0],
        data[1],
    )


def _caller(force: Force, staged: Floats) -> Callable[[float, int, int], None]:
    width = force.width

    def call(time: float, n: int, start: int) -> None:
        if force.function(_PythonStage(*_stage(time, staged, n, start, width))) is not None:
            raise TypeError(f"{force.function!r} returned a value; add to stage.acceleration")

    return call


@cache
def _compiled(function: Callable[[Stage], None], width: int) -> Any:
    def hook(time: float, data: Any, n: int, start: int) -> int:
        function(_stage(time, carray(data, start + width * n), n, start, width))
        return DONE

    return compile_hook(hook)
