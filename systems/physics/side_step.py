"""Side steps: a state inside the open step, with the accuracy of a step's end.

A method of high order is far more exact at the ends of a step than between them. So the step is
taken again, on a copy of the table, up to the time that is wanted. The run itself never sees this.
"""

import math
from collections.abc import Callable
from functools import cache

from .compiler import Floats, kernel
from .integrators.interface import Integrator
from .table import END, OWN_ROWS, START, STATE_ROWS, Plan


@cache
def side_step_setup(integrator: Integrator) -> Callable[[Floats, Plan, Floats, Plan], None]:
    """A kernel that sets a spare table and plan back to the start of the open step.

    The spare plan counts time from there, and leaves the length of a step to the barrier.
    """
    rewind, rows = integrator.rewind, OWN_ROWS + integrator.kept_rows + integrator.flat_rows
    assert rewind

    def set_up(table: Floats, plans: Plan, spare: Floats, spare_plans: Plan) -> None:
        for row in range(rows):
            source = row - END + START if END <= row < END + STATE_ROWS else row
            for i in range(table.shape[1]):
                spare[row, i] = table[source, i]
        rewind(spare)
        spare_plans[0] = plans[0]
        plan = spare_plans[0]
        plan.origin += plan.start
        plan.start = plan.end = plan.fixed_step = 0.0
        plan.controlled, plan.traced, plan.trusted = 0, 1.0, math.inf
        plan.automatic = plan.stale = plan.sweep_always = False

    return kernel(_nrt=False)(set_up)
