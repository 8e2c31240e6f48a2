"""The short steps of a swarm's heavy bodies, and of the stars that are near them.

`refine` corrects a leapfrog step for these bodies. A near star has a *level*: it exchanges kicks
with the heavy bodies 2**level times in the step. Between those kicks the heavy bodies move in
their own field, by a symplectic method of order four (Omelyan, Mryglod and Folk 2002).

These bodies are copied to the front of some rows of the table, called the *group*: first the
heavy ones, and then the stars from the highest level down.
"""

import math
from typing import Any

import numpy as np

from ...compiler import REORDER, Floats, inner
from ...gravity.pairs import MIN_DISTANCE2
from ...table import (
    ACCELERATION,
    AXES,
    END,
    FREE,
    GM,
    OWN_ROWS,
    POSITION,
    START,
    VELOCITY,
)
from ...vectors.lanes import larger
from .heavy_few import COMPARABLE, DEEP, well_depth

# The next four are steps, as shares of the time of a pair.
LONGEST_PART = 0.5  # for the loop, and the fastest heavy pair; a cubic is then right to 2e-4
HEAVY_STEP = 0.05  # for the fastest pair of heavy bodies
STIRRED_STEP = 0.0125  # for a star and a heavy body, while heavy bodies stir the swarm
CALM_STEP = 0.5  # at other times, when the errors of a star's orbit do not add up
STIRRING = 3e-4
"""Two heavy bodies stir the swarm if the step, as a share of their time, times the depth of the
well is above this. The energy error that their stars would cause grows with both."""
MAX_LEVEL = 10
MAX_HEAVY_STEPS = 1000  # between two kicks; only points that fall into each other need more

HEAVY = OWN_ROWS  # the heavy bodies' columns, and then NO_MORE. This row is kept between steps.
NO_MORE = -1
PLACE, SPEED, PULL = range(HEAVY + 1, HEAVY + 1 + 3 * AXES, AXES)
GROUP_GM, GROUP_FREE, COLUMN = range(PULL + AXES, PULL + AXES + 3)
"""With the three above, the rows of the group. COLUMN is a member's column in the table."""
LEVEL, LEVEL_END, PER_CUBE, END_OF_ROWS = range(COLUMN + 1, COLUMN + 5)
"""LEVEL has each body's level, and LEVEL_END has where each level ends in the group."""

_XI, _LAMBDA, _CHI = 0.1786178958448091, -0.2123418310626054, -0.06626458266981849
_DRIFTS = _XI, _CHI, 1 - 2 * (_CHI + _XI), _CHI, _XI
_KICKS = 0.5 - _LAMBDA, _LAMBDA, _LAMBDA, 0.5 - _LAMBDA
_index: Any = np.uint64  # an unsigned index spares the test for negatives, which stops vectorising
whole: Any = np.int64
"""Makes an index of a number. A constant needs it too, or numba compiles a kernel for each one."""


@inner(fastmath=REORDER)
def attract(
    table: Floats,
    rows: tuple[Any, ...],
    source: int,
    first: int,
    last: int,
    back_column: int,
    weight: float,
    softening2: float,
) -> None:
    """Let the body in column `source` and those from `first` to `last` pull each other.

    `rows` has where the positions and GM are read, where the accelerations times `weight` are
    added, and where the source's own is added, in `back_column`.
    """
    place, gm, to, back_to = rows
    for i in range(_index(first), _index(last)):
        distance2 = softening2 + MIN_DISTANCE2
        for axis in range(AXES):
            distance2 += (table[place + axis, i] - table[place + axis, _index(source)]) ** 2
        table[PER_CUBE, i] = 1.0 / (distance2 * math.sqrt(distance2))
    table[PER_CUBE, source] = 0.0
    for axis in range(AXES):
        center, strength, back = table[place + axis, source], weight * table[gm, source], 0.0
        for i in range(_index(first), _index(last)):
            pull = (table[place + axis, i] - center) * table[PER_CUBE, i]
            table[to + axis, i] -= strength * pull
            back += table[gm, i] * pull
        table[back_to + axis, back_column] += weight * back


@inner(forceinline=True)
def _rate2(table: Floats, i: int, j: int, h: float, softening2: float) -> float:
    """1 / time² of two bodies, where they come closest on straight lines from START for a time.

    A pair's time is that of free fall or that of flying by, whichever is shorter.
    """
    distance2, toward, speed2 = 0.0, 0.0, 0.0
    for axis in range(AXES):
        gap = table[START + POSITION + axis, i] - table[START + POSITION + axis, j]
        speed = table[START + VELOCITY + axis, i] - table[START + VELOCITY + axis, j]
        pull = table[START + ACCELERATION + axis, i] - table[START + ACCELERATION + axis, j]
        speed += 0.5 * h * pull  # the mean over that time
        distance2, toward, speed2 = distance2 + gap * gap, toward - gap * speed, speed2 + speed**2
    time = larger(toward, 0.0) / (speed2 + MIN_DISTANCE2)
    time = h if time > h else time
    distance2 = larger(distance2 - time * (2 * toward - time * speed2), 0.0)
    per_square = 1.0 / (distance2 + (softening2 + MIN_DISTANCE2))
    return larger((table[GM, i] + table[GM, j]) * math.sqrt(per_square), speed2) * per_square


@inner()
def measure_heavy(table: Floats, step: float, softening2: float) -> tuple[int, float, float]:
    """How many heavy bodies there are, and 1 / time of their fastest pair in the time ahead.

    The third number is the step that near stars need, as a share of their pair's time. It is
    infinite if the fixed `step` will do for all.
    """
    count, fastest2, stirring2 = 0, 0.0, 0.0
    heaviest = 0.0 if table[HEAVY, 0] == NO_MORE else table[GM, whole(table[HEAVY, 0])]
    while table[HEAVY, count] != NO_MORE:
        i = whole(table[HEAVY, count])
        for other in range(count):
            j = whole(table[HEAVY, other])
            ahead = min(step, LONGEST_PART / math.sqrt(_rate2(table, i, j, 0.0, softening2)))
            rate2 = _rate2(table, i, j, ahead, softening2) * max(table[FREE, i], table[FREE, j])
            fastest2 = max(fastest2, rate2)
            stirring2 = max(stirring2, rate2 if table[GM, i] > COMPARABLE * heaviest else 0.0)
        count += 1
    depth = well_depth(heaviest, step, softening2)
    star_step = CALM_STEP if depth > DEEP else math.inf
    if math.sqrt(stirring2) * step * min(depth, DEEP) > STIRRING:
        star_step = STIRRED_STEP
    return count, math.sqrt(fastest2), star_step


@inner(fastmath=REORDER)
def _find_levels(
    table: Floats, count: int, heavy_count: int, h: float, star_step: float, softening2: float
) -> None:
    """Fill LEVEL with how often the step must be halved for each star."""
    for k in range(heavy_count):
        j = _index(table[HEAVY, k])
        for i in range(_index(count)):
            rate2 = _rate2(table, i, j, h, softening2)
            table[LEVEL, i] = larger(rate2, table[LEVEL, i]) if k else rate2
    for i in range(_index(count)):
        excess, level = table[LEVEL, i] * (h / star_step) ** 2, 0.0
        for halvings in range(MAX_LEVEL):
            level += 1.0 if excess > 1 << 2 * halvings else 0.0
        table[LEVEL, i] = level
    for k in range(heavy_count):
        table[LEVEL, _index(table[HEAVY, k])] = 0.0


@inner()
def _sort_stars(table: Floats, count: int, heavy_count: int) -> int:
    """Fill COLUMN and LEVEL_END, by a counting sort. Returns the highest level."""
    ends = table[LEVEL_END]
    for level in range(MAX_LEVEL + 1):
        ends[level] = 0
    for i in range(_index(count)):
        if table[LEVEL, i]:
            ends[_index(table[LEVEL, i])] += 1
    top, size = 0, float(heavy_count)
    for level in range(MAX_LEVEL, 0, -1):
        top = max(top, level if ends[level] else 0)
        ends[level], size = size, size + ends[level]
    for i in range(_index(count)):
        if table[LEVEL, i]:
            own = _index(table[LEVEL, i])
            table[COLUMN, _index(ends[own])] = i
            ends[own] += 1
    return top


@inner()
def _copy_to_group(table: Floats, size: int, h: float) -> None:
    """Take the members at the start of the step, just after leapfrog's first half kick."""
    for member in range(_index(size)):
        i = _index(table[COLUMN, member])
        for axis in range(AXES):
            table[PLACE + axis, member] = table[START + POSITION + axis, i]
            second_kick = 0.5 * h * table[START + ACCELERATION + axis, i]
            table[SPEED + axis, member] = table[END + VELOCITY + axis, i] - second_kick
        table[GROUP_GM, member], table[GROUP_FREE, member] = table[GM, i], table[FREE, i]


@inner()
def _copy_from_group(table: Floats, size: int, h: float) -> None:
    for member in range(_index(size)):
        i = _index(table[COLUMN, member])
        if table[GROUP_FREE, member]:
            for axis in range(AXES):
                table[END + POSITION + axis, i] = table[PLACE + axis, member]
                second_kick = 0.5 * h * table[START + ACCELERATION + axis, i]
                table[END + VELOCITY + axis, i] = table[SPEED + axis, member] + second_kick


@inner(forceinline=True)
def _drift(table: Floats, first: int, last: int, time: float) -> None:
    for axis in range(AXES):
        for i in range(_index(first), _index(last)):
            table[PLACE + axis, i] += time * table[GROUP_FREE, i] * table[SPEED + axis, i]


@inner(forceinline=True)
def _kick(table: Floats, heavy: int, first: int, last: int, time: float, softening2: float) -> None:
    """Let a heavy member of the group and some others pull each other for a time."""
    rows = whole(PLACE), whole(GROUP_GM), whole(SPEED), whole(SPEED)
    attract(table, rows, heavy, first, last, heavy, time, softening2)


@inner()
def _kick_heavy(table: Floats, heavy_count: int, time: float, softening2: float) -> None:
    """Kick the heavy bodies by their pull on each other."""
    for j in range(1, heavy_count):
        _kick(table, j, whole(0), j, time, softening2)


@inner()
def _move_heavy(
    table: Floats, heavy_count: int, time: float, rate: float, softening2: float
) -> None:
    steps = max(math.ceil(min(time * rate / HEAVY_STEP, MAX_HEAVY_STEPS)), 1)
    for _ in range(steps):
        for stage in range(len(_DRIFTS)):
            _drift(table, whole(0), heavy_count, _DRIFTS[stage] * time / steps)
            if stage < len(_KICKS):
                _kick_heavy(table, heavy_count, _KICKS[stage] * time / steps, softening2)


@inner()
def refine(
    table: Floats,
    count: int,
    heavy_count: int,
    h: float,
    rate: float,
    star_step: float,
    softening2: float,
) -> None:
    """Correct the positions and velocities at END, where `taylor2.extrapolate` has put them.

    `heavy_count`, `rate` and `star_step` are those of `measure_heavy`.
    """
    top, ends = 0, table[LEVEL_END]
    if star_step < math.inf:
        _find_levels(table, count, heavy_count, h, star_step, softening2)
        top = _sort_stars(table, count, heavy_count)
    for k in range(heavy_count):
        table[COLUMN, k] = table[HEAVY, k]
    size, ticks = whole(ends[1]) if top else heavy_count, 1 << top
    _copy_to_group(table, size, h)

    # Leapfrog's two half kicks hold the fast forces too, so both ends take those back out.
    for tick in range(ticks + 1):
        at_end, first = tick == 0 or tick == ticks, heavy_count
        if at_end:
            _kick_heavy(table, heavy_count, -0.5 * h, softening2)
        for level in range(top, 0, -1):
            if tick % (ticks >> level):
                break
            last, own_step = whole(ends[level]), h / (1 << level)
            kick = 0.5 * (own_step - h) if at_end else own_step
            for k in range(heavy_count):
                _kick(table, k, first, last, kick, softening2)
            if tick < ticks:
                _drift(table, first, last, own_step)
            first = last
        if tick < ticks:
            _move_heavy(table, heavy_count, h / ticks, rate, softening2)
    _copy_from_group(table, size, h)
