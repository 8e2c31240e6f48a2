"""Makes forces callable from the compiled loop.

Each force becomes a hook. All hooks work on one flat array, the stage buffer, which holds G and
c; the positions, velocities and accelerations, each of shape (n, AXES); the masses; and then
each force's own columns.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numba.extending import register_jitable

from ...components import Bodies, Rules
from .compiler import Floats, Ints, inner, is_shipped
from .forces import Force, Stage
from .hooks import DONE, PythonHook, block, call, compile_hook, with_shape
from .table import ACCELERATION, AXES, POSITION, STATE_ROWS, VELOCITY

_G, _C, HEADER = range(3)
ADDRESS, DATA_START = range(2)
"""The columns of a list of hooks: where each one's code is, and where its own data begin."""


class ForceHooks:
    """Some forces, set up for the bodies as they are now."""

    def __init__(self, forces: Sequence[Force], bodies: Bodies, rules: Rules) -> None:
        self.forces = forces
        self.hooks: Ints = np.empty((0, 2), np.int64)
        self.buffer: Floats = np.empty(0)
        self._bodies, self._rules = bodies, rules
        self._python_hooks: list[PythonHook] = []
        for force in forces:
            if force.is_compiled:
                hook = _compiled_hook(force.function, force.width)
            else:
                hook = PythonHook(self._caller(force))
                self._python_hooks.append(hook)
            self._append(hook.address, force.columns(bodies).ravel())

    def add_hook(self, address: int, table: Floats) -> None:
        """Add a hook that is no `Force`. It runs last, and reads its table with `table_at`."""
        self._append(address, with_shape(table))

    def accelerations(self, time: float, position: Floats, velocity: Floats) -> Floats:
        """The sum of the forces over each mass, for a caller that takes its steps in Python."""
        count = len(position)
        stage = stage_in(self.buffer, time, count, 0, 0)
        stage.position[:], stage.velocity[:], stage.acceleration[:] = position, velocity, 0
        for force, start in zip(self.forces, self.hooks[:, DATA_START].tolist(), strict=True):
            force.apply(stage_in(self.buffer, time, count, start, force.width))
        return stage.acceleration

    def take_error(self) -> BaseException | None:
        """What a Python force raised inside the compiled loop, if one did."""
        return next(filter(None, (hook.take_error() for hook in self._python_hooks)), None)

    def add_data(self, data: Floats) -> int:
        """Put numbers at the end of the buffer, and return where they begin."""
        if not len(self.buffer):
            state = np.zeros(STATE_ROWS * len(self._bodies))
            self.buffer = np.concatenate([[self._rules.G, self._rules.c], state, self._bodies.mass])
        self.buffer = np.concatenate([self.buffer, data])
        return len(self.buffer) - len(data)

    def _append(self, address: int, data: Floats) -> None:
        self.hooks = np.vstack([self.hooks, [address, self.add_data(data)]])

    def _caller(self, force: Force) -> Callable[[float, int, int], None]:
        width = force.width
        return lambda time, count, start: force.apply(
            stage_in(self.buffer, time, count, start, width)
        )


@register_jitable(forceinline=True)
def stage_in(buffer: Any, time: float, count: int, start: int, width: int) -> Stage:
    """The stage buffer as a `Stage`, for a force whose `width` columns begin at `start`."""
    return Stage(
        time,
        block(buffer, HEADER + POSITION * count, (count, AXES)),
        block(buffer, HEADER + VELOCITY * count, (count, AXES)),
        block(buffer, HEADER + ACCELERATION * count, (count, AXES)),
        block(buffer, HEADER + STATE_ROWS * count, (count,)),
        block(buffer, start, (count, width)),
        buffer[_G],
        buffer[_C],
    )


@inner(forceinline=True)
def call_hooks(hooks: Ints, first: int, last: int, time: float, data: Floats, count: int) -> bool:
    """Call the hooks from `first` up to `last`. Stops and returns False if one is not DONE."""
    for k in range(first, last):
        if call(hooks[k, ADDRESS], time, data.ctypes.data, count, hooks[k, DATA_START]) != DONE:
            return False
    return True


@cache
def _compiled_hook(function: Any, width: int) -> Any:
    def hook(time: float, data: Any, count: int, start: int) -> int:
        function(stage_in(data, time, count, start, width))
        return DONE

    # A user's function may read any variable, so no key could tell when it has changed.
    return compile_hook(hook, keep=is_shipped(function.py_func))
