"""Exact two-body motion: two bodies around each other, or massless bodies around one.

Every state is worked out from the state at one epoch, so no error builds up. Steps are taken only
to sample trails and to find contacts.
"""

import math
from dataclasses import replace

from numba.extending import register_jitable

from ..acceleration import ForceData, accelerate
from ..compiler import Floats, Ints, inner, kernel
from ..conics import lagrange_coefficients, stumpff
from ..table import AXES, END, FREE, GM, OWN_ROWS, PHASE_ROWS, POSITION, VELOCITY, Plan
from .hermite import HERMITE
from .interface import Integrator

for _function in (stumpff, lagrange_coefficients):
    register_jitable(error_model="numpy")(_function)

AT_EPOCH = OWN_ROWS  # the positions and velocities
EPOCH = AT_EPOCH + PHASE_ROWS  # its time
SHOWN = EPOCH + 1  # the positions and velocities at a time inside the step
PRIMARY = 0  # bodies that pull come first in the table


@inner()
def _propagate(table: Floats, count: int, time: float, to: int) -> None:
    """Write the positions and velocities at a time into the rows from `to` on."""
    time -= table[EPOCH, PRIMARY]
    r, v = table[AT_EPOCH + POSITION :], table[AT_EPOCH + VELOCITY :]
    new_r, new_v = table[to + POSITION :], table[to + VELOCITY :]
    for axis in range(AXES):
        new_r[axis, PRIMARY] = r[axis, PRIMARY] + time * v[axis, PRIMARY]
        new_v[axis, PRIMARY] = v[axis, PRIMARY]
    for i in range(PRIMARY + 1, count):
        distance2 = radial = speed2 = 0.0
        for axis in range(AXES):
            gap, speed = r[axis, i] - r[axis, PRIMARY], v[axis, i] - v[axis, PRIMARY]
            distance2, radial, speed2 = distance2 + gap**2, radial + gap * speed, speed2 + speed**2
        mu, distance = table[GM, PRIMARY] + table[GM, i], math.sqrt(distance2)
        beta = 2 * mu / distance - speed2
        f, g, f_rate, g_rate = lagrange_coefficients(mu, distance, radial, beta, time)
        for axis in range(AXES):
            gap, speed = r[axis, i] - r[axis, PRIMARY], v[axis, i] - v[axis, PRIMARY]
            new_gap, new_speed = f * gap + g * speed, f_rate * gap + g_rate * speed
            # The primary recoils, so that the centre of mass moves straight on.
            new_r[axis, PRIMARY] += table[GM, i] / mu * (gap + time * speed - new_gap)
            new_v[axis, PRIMARY] += table[GM, i] / mu * (speed - new_speed)
            new_r[axis, i] = new_r[axis, PRIMARY] + new_gap
            new_v[axis, i] = new_v[axis, PRIMARY] + new_speed


@inner(forceinline=True)
def _step(table: Floats, span: int, plan: Plan, forces: ForceData, _h: float) -> bool:
    _propagate(table, len(forces.rows), plan.end, END)
    return accelerate(table, span, plan, forces, END, 1.0, True)


@kernel(_nrt=False)
def _interpolate(
    table: Floats, start: float, h: float, s: float, rows: Ints, position: Floats, velocity: Floats
) -> None:
    at = END
    if s < 1:
        at = SHOWN
        _propagate(table, len(rows), start + s * h, at)
    for i in range(len(rows)):
        for axis in range(AXES):
            position[rows[i], axis] = table[at + POSITION + axis, i]
            velocity[rows[i], axis] = table[at + VELOCITY + axis, i]


@kernel(_nrt=False)
def _begin(table: Floats, time: float) -> None:
    table[EPOCH, PRIMARY] = time
    for row in range(PHASE_ROWS):
        for i in range(table.shape[1]):
            table[AT_EPOCH + row, i] = table[END + row, i]


def _substitute(table: Floats, plan: Plan, has_forces: bool) -> str | None:
    """RK4 takes over if there is no closed form, say once the player has added a third mass."""
    sources = plan["sources"]
    two_body = sources == 1 or (sources == table.shape[1] == 2 and not plan["pinned"])
    newtonian = not (has_forces or plan["softening2"])
    return None if two_body and newtonian and table[FREE, PRIMARY + 1 :].all() else ".rk4"


INTEGRATOR = Integrator(
    _step,
    replace(HERMITE, interpolate=_interpolate, linear=False),
    kept_rows=SHOWN - OWN_ROWS,
    scratch_rows=PHASE_ROWS,
    begin=_begin,
    always_automatic=True,  # a long fixed step would make the cubic useless for finding contacts
    substitute=_substitute,
    substitutes=(".rk4",),
)
