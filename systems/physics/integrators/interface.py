"""What the compiled loop needs from an integrator. `physics.table` explains the table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..acceleration import ForceData
from ..compiler import Floats, Ints, inner, kernel
from ..table import AXES, END, POSITION, VELOCITY, Plan


@dataclass(frozen=True, eq=False)
class DenseOutput:
    """The path of each body inside a step. A place on it is a share of the step, from 0 to 1."""

    terms: int
    """How many coefficients the path's polynomials have."""
    fill: Callable[[Floats, float, Ints, Floats], None]
    """A kernel (table, h, columns, path), which writes the polynomials that contacts lie on.

    `path[i, k, p]` is the coefficient of share**p for `columns[i]`. k counts the axes of the
    position and then, if `path` has room for them, those of the velocity."""
    travel: Callable[[Floats, int, float], float]
    """A kernel (table, span, h): a bound on how far any body gets from where it started."""
    sag: Callable[[Floats, int, float], float]
    """The same, for how far any body gets from a point that moves evenly between its two ends."""
    interpolate: Callable[[Floats, float, float, float, Ints, Floats, Floats], None]
    """A kernel (table, start, h, share, rows, position, velocity), which writes a state."""
    linear: bool = True
    """Whether the mean of two bodies' ends gives the mean of their paths. If so, bodies can
    merge inside a step."""
    positions: Callable[[Floats, float, int, int, Any], Any] | None = None
    """A kernel (table, h, column, axis, shares), which gives one coordinate at a share in each
    lane. With it, trails get points inside the steps too, which long steps need."""


def interpolating(value: Callable[[Floats, float, int, int, float], float]) -> Callable[..., None]:
    """A path's `interpolate`, from a kernel (table, h, column, row, share) for one number."""

    def interpolate(
        table: Floats,
        _start: float,
        h: float,
        s: float,
        rows: Ints,
        position: Floats,
        velocity: Floats,
    ) -> None:
        for i in range(len(rows)):
            row = np.uint64(rows[i])  # unsigned, which spares numba's test for negative indices
            for axis in range(AXES):
                x, v = POSITION + axis, VELOCITY + axis
                position[row, axis] = value(table, h, i, x, s) if s < 1 else table[END + x, i]
                velocity[row, axis] = value(table, h, i, v, s) if s < 1 else table[END + v, i]

    return kernel(_nrt=False)(interpolate)


class Assistance(NamedTuple):
    """How other threads can help with the steps."""

    useful_threads: Callable[[int, int], int]
    """How many threads in all are worth using, for the numbers of all bodies and of sources."""
    assist: Callable[[Floats, Plan], None]
    """A kernel (table, plans), which does work that `step` offers, for as long as it is wanted."""
    wanted: int
    """The row of the table whose first number says whether it is."""


@kernel(_nrt=False)
def keep_nothing(table: Floats, time: float) -> None:
    """The `begin` of an integrator that has no state of its own."""


@inner(forceinline=True)
def all_columns(plan: Plan, span: int) -> int:
    return span


@dataclass(frozen=True, eq=False)
class Integrator:
    step: Callable[[Floats, int, Plan, ForceData, float], bool]
    """A kernel (table, span, plan, forces, h), which fills the state at END from that at START.

    It calls `accelerate` for each stage and for END, and returns False as soon as that does.
    It may end the step sooner than asked, by lowering `plan.end`. See `implicit` too."""
    path: DenseOutput
    evaluations: int = 1
    """How often a step calls `accelerate`."""
    order: int = 1
    """The error of a run shrinks with this power of the step. It serves to warn of a long one."""
    kept_rows: int = 0
    """Rows of the table, from OWN_ROWS on, that last from step to step. Snapshots hold them."""
    flat_rows: int = 0
    """Further rows that last, used as flat memory with this many numbers for each body in turn."""
    scratch_rows: int = 0
    """Rows after those, for use inside a step."""
    begin: Callable[[Floats, float], None] = keep_nothing
    """A kernel (table, time), which sets the kept rows for a fresh start from the state at END."""
    always_automatic: bool = False
    """Whether steps follow the fastest pair even if the level gives a fixed step."""
    pace: Callable[[float], float] = lambda accuracy: accuracy
    """An automatic step's share of the shortest time of any pair, for a level's `accuracy`."""
    smoothness: float = 0.1
    """In a smooth step, an added force departs from what the method expects by less than this
    share of its change. See `force_control`."""
    implicit: bool = False
    """Whether a step is solved by iteration. Added forces may then shorten even a fixed step, and
    `step` lowers `plan.end` to `plan.start` if no step has a solution."""
    rewind: Callable[[Floats], None] | None = None
    """A kernel (table), which sets the kept rows for taking the last step again. With it, states
    inside a step come from a `side_step`, and a step that holds a contact is made to end there."""
    evaluations_at_once: int = 1
    """How many of the `evaluations` cost no more than one."""
    narrow: bool = True
    """Whether a few bodies gain from a loop of their own, which takes time to compile."""
    assistance: Assistance | None = None
    unshared: Callable[[Plan, int], int] = all_columns
    """A kernel (plan, span): for how many columns the loop copies END to START before a step, and
    checks the result. `step` does both for the others, so that they stay in a helper's cache."""
    substitute: Callable[[Floats, Plan, bool], str | None] = lambda table, plan, has_forces: None
    """The module of another integrator that is to move these bodies instead, if any. It gets the
    table without its padding, and is asked at every fresh start."""
    substitutes: tuple[str, ...] = ()
    """Every module that `substitute` may name."""
