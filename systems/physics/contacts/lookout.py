"""The part of the compiled loop that asks the watches whether a step is free of contacts."""

import math
from collections.abc import Callable
from functools import cache

from ..compiler import Floats, Ints, inner
from ..force_hooks import call_hooks
from ..integrators.interface import DenseOutput
from ..table import Plan
from .watch import CLEARANCE, path_in

WatchData = tuple[Ints, Floats, Ints]
"""The hooks and their shared array, from `watch.pack`; and each body's column in the table."""


@cache
def lookout_for(path: DenseOutput) -> Callable[[Floats, int, Plan, WatchData], bool]:
    """A kernel (table, span, plan, watches), which is True if the step surely holds no contact."""
    fill, travel = path.fill, path.travel

    @inner(forceinline=True)
    def is_clear(table: Floats, span: int, plan: Plan, watches: WatchData) -> bool:
        hooks, shared, places = watches
        if plan.sweep_always or not len(hooks):
            return not plan.sweep_always
        # Ask the watches only once some body may have used up the room that they last found.
        h = plan.end - plan.start
        plan.clearance -= travel(table, span, h)
        if plan.clearance > 0:
            return True
        fill(table, h, places, path_in(shared, len(places)))
        shared[CLEARANCE] = math.inf
        clear = call_hooks(hooks, 0, len(hooks), h, shared, len(places))
        plan.clearance = shared[CLEARANCE] if clear else 0.0
        return clear

    return is_clear
