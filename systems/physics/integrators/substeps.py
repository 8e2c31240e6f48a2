"""The short steps of a swarm's heavy bodies, and of the stars that are near them.

`refine` corrects a leapfrog step for these bodies. A near star has a *level*: it exchanges kicks
with the heavy bodies 2**level times in the step. Between those kicks the heavy bodies move in
their own field, by a symplectic method of order four (Omelyan, Mryglod and Folk 2002).

These bodies are copied to the front of some rows of the table, called the *group*: first the
heavy ones, and then the stars from the highest level down.
"""

import math

import numpy as np

from ..compiler import REORDER, Floats, Ints, inner, kernel
from ..gravity.multipole.heavy import MAX_HEAVY, find_heavy_bodies
from ..gravity.pairs import MIN_DISTANCE2
from ..table import (
    ACCELERATION,
    AXES,
    END,
    FREE,
    GM,
    MASS,
    OWN_ROWS,
    POSITION,
    START,
    VELOCITY,
    Plan,
    X,
    Y,
)
from ..vectors.lanes import LANES, larger, largest, load, spread

SWARM = 400  # a scene with no more bodies than this keeps the plain step that it asks for
DEEP = 2.0  # leapfrog is unstable in a well whose frequency, times the step, is above this
HEAVY_STEP = 0.05  # as a share of the time of the fastest pair of heavy bodies
STAR_STEP = 0.1  # as a share of the time of a star's pair with a heavy body
MAX_LEVEL = 10
MAX_HEAVY_STEPS = 1000  # between two kicks; only points that fall into each other need more

HEAVY = OWN_ROWS  # the heavy bodies' columns, and then NO_MORE. This row is kept between steps.
NO_MORE = -1
PLACE, SPEED, PULL = range(HEAVY + 1, HEAVY + 1 + 3 * AXES, AXES)
GROUP_GM, GROUP_FREE, COLUMN, LEVEL, NEAR, NEAR_LEVEL, PER_CUBE, END_OF_ROWS = range(
    PULL + AXES, PULL + AXES + 8
)
"""COLUMN is a member's column in the table. NEAR and NEAR_LEVEL list the stars before sorting."""

_XI, _LAMBDA, _CHI = 0.1786178958448091, -0.2123418310626054, -0.06626458266981849
_DRIFTS = _XI, _CHI, 1 - 2 * (_CHI + _XI), _CHI, _XI
_KICKS = 0.5 - _LAMBDA, _LAMBDA, _LAMBDA, 0.5 - _LAMBDA
_index = np.uint64  # an unsigned index spares the test for negatives, which stops vectorising


@kernel()
def heavy_columns(table: Floats) -> Ints:
    """The bodies that far outweigh the rest, heaviest first."""
    heaviest, place = np.empty(MAX_HEAVY + 1, np.int64), END + POSITION
    found, _, _ = find_heavy_bodies(table[place + X], table[place + Y], table[MASS], heaviest)
    return heaviest[:found]


def needs_substeps(table: Floats, plan: Plan) -> bool:
    """Whether this is a swarm with several heavy bodies, or with one that is too deep a well."""
    if table.shape[1] <= SWARM or not plan["sources"]:
        return False
    heavy = heavy_columns(np.ascontiguousarray(table[: MASS + 1]))
    if len(heavy) != 1 or plan["sources"] <= SWARM:
        return len(heavy) > 1
    return table[GM, heavy[0]] * plan["fixed_step"] ** 2 > DEEP**2 * plan["softening2"] ** 1.5


@inner(fastmath=REORDER)
def attract(
    table: Floats,
    place: int,
    gm: int,
    source: int,
    first: int,
    last: int,
    softening2: float,
    weight: float,
    to: int,
    back_to: int,
    back_column: int,
) -> None:
    """Let the body in column `source` and those from `first` to `last` pull each other.

    `place` and `gm` are the rows to read. The accelerations, times `weight`, are added to the
    rows from `to` on; and the source's own to `back_column` of the rows from `back_to` on.
    """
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
        speed += (
            0.5
            * h
            * (table[START + ACCELERATION + axis, i] - table[START + ACCELERATION + axis, j])
        )
        distance2, toward, speed2 = distance2 + gap * gap, toward - gap * speed, speed2 + speed**2
    time = min(toward / speed2, h) if toward > 0 else 0.0
    distance2 = max(distance2 - time * (2 * toward - time * speed2), 0.0)
    distance2 += softening2 + MIN_DISTANCE2
    return max((table[GM, i] + table[GM, j]) / math.sqrt(distance2), speed2) / distance2


@inner()
def measure_heavy(table: Floats, softening2: float) -> tuple[int, float]:
    """How many heavy bodies there are, and 1 / time of their fastest pair at START."""
    count, rate2 = 0, 0.0
    while table[HEAVY, count] != NO_MORE:
        for other in range(count):
            i, j = np.int64(table[HEAVY, count]), np.int64(table[HEAVY, other])
            if table[FREE, i] or table[FREE, j]:
                rate2 = max(rate2, _rate2(table, i, j, 0.0, softening2))
        count += 1
    return count, math.sqrt(rate2)


@inner(forceinline=True)
def _may_be_near(table: Floats, first: int, heavy_count: int, h: float, softening2: float) -> bool:
    """Whether any of a vector of stars may need a level. This test needs no square root."""
    worst, limit = spread(-1.0), (1.1 * h / STAR_STEP) ** 2
    for k in range(heavy_count):
        j, distance2, speed2 = _index(table[HEAVY, k]), spread(softening2), spread(0.0)
        for axis in range(AXES):
            r, v = START + POSITION + axis, START + VELOCITY + axis
            gap, speed = load(table, r, first) - table[r, j], load(table, v, first) - table[v, j]
            distance2, speed2 = distance2 + gap * gap, speed2 + speed * speed
        fall = limit * table[GM, j]
        worst = larger(worst, limit * speed2 - distance2)
        worst = larger(worst, fall * fall - distance2 * distance2 * distance2)
    return largest(worst) > 0


@inner(forceinline=True)
def _level_of(table: Floats, i: int, heavy_count: int, h: float, softening2: float) -> int:
    """How often a step must be halved for this body. A heavy body has no level."""
    level, limit2 = 0, (STAR_STEP / h) ** 2
    for k in range(heavy_count):
        if table[HEAVY, k] == i:
            return 0
        rate2 = _rate2(table, i, np.int64(table[HEAVY, k]), h, softening2)
        while rate2 > limit2 and level < MAX_LEVEL:
            level, limit2 = level + 1, 4 * limit2
    return level


@inner()
def _list_near_stars(
    table: Floats, count: int, heavy_count: int, h: float, softening2: float
) -> tuple[int, int]:
    """Fill NEAR and NEAR_LEVEL. Returns how many stars there are, and their highest level."""
    found = top = 0
    for first in range(0, count, LANES):
        if not _may_be_near(table, first, heavy_count, h, softening2):
            continue
        for i in range(first, min(first + LANES, count)):
            level = _level_of(table, i, heavy_count, h, softening2)
            if level:
                table[NEAR, found], table[NEAR_LEVEL, found] = i, level
                found, top = found + 1, max(top, level)
    return found, top


@inner()
def _join_group(table: Floats, member: int, i: int, level: int, h: float) -> None:
    """Copy a body to the group, at the start of the step and after leapfrog's first half kick."""
    for axis in range(AXES):
        table[PLACE + axis, member] = table[START + POSITION + axis, i]
        second_kick = 0.5 * h * table[START + ACCELERATION + axis, i]
        table[SPEED + axis, member] = table[END + VELOCITY + axis, i] - second_kick
    table[GROUP_GM, member], table[GROUP_FREE, member] = table[GM, i], table[FREE, i]
    table[COLUMN, member], table[LEVEL, member] = i, level


@inner(forceinline=True)
def _drift(table: Floats, first: int, last: int, time: float) -> None:
    for axis in range(AXES):
        for i in range(_index(first), _index(last)):
            table[PLACE + axis, i] += time * table[GROUP_FREE, i] * table[SPEED + axis, i]


@inner()
def _kick_heavy(table: Floats, heavy_count: int, time: float, softening2: float) -> None:
    """Kick the heavy bodies by their pull on each other."""
    for j in range(1, heavy_count):
        attract(table, PLACE, GROUP_GM, j, 0, j, softening2, time, SPEED, SPEED, j)


@inner()
def _move_heavy(
    table: Floats, heavy_count: int, time: float, rate: float, softening2: float
) -> None:
    steps = max(math.ceil(min(time * rate / HEAVY_STEP, MAX_HEAVY_STEPS)), 1)
    for _ in range(steps):
        for stage in range(len(_DRIFTS)):
            _drift(table, 0, heavy_count, _DRIFTS[stage] * time / steps)
            if stage < len(_KICKS):
                _kick_heavy(table, heavy_count, _KICKS[stage] * time / steps, softening2)


@inner()
def refine(
    table: Floats, count: int, heavy_count: int, h: float, rate: float, softening2: float
) -> None:
    """Correct the positions and velocities at END, where `taylor2.extrapolate` has put them.

    Near stars are sought among the first `count` bodies. `rate` is that of `measure_heavy`.
    """
    near_count, top = _list_near_stars(table, count, heavy_count, h, softening2)
    for k in range(heavy_count):
        _join_group(table, k, np.int64(table[HEAVY, k]), 0, h)
    size = heavy_count
    for level in range(top, 0, -1):
        for k in range(near_count):
            if table[NEAR_LEVEL, k] == level:
                _join_group(table, size, np.int64(table[NEAR, k]), level, h)
                size += 1

    # Leapfrog's two half kicks hold the fast forces too, so both ends take those back out.
    ticks = 1 << top
    for tick in range(ticks + 1):
        at_end, first = tick == 0 or tick == ticks, heavy_count
        if at_end:
            _kick_heavy(table, heavy_count, -0.5 * h, softening2)
        for level in range(top, 0, -1):
            if tick % (ticks >> level):
                break
            last, own_step = first, h / (1 << level)
            while last < size and table[LEVEL, last] == level:
                last += 1
            kick = 0.5 * (own_step - h) if at_end else own_step
            for k in range(heavy_count if last > first else 0):
                attract(table, PLACE, GROUP_GM, k, first, last, softening2, kick, SPEED, SPEED, k)
            if tick < ticks:
                _drift(table, first, last, own_step)
            first = last
        if tick < ticks:
            _move_heavy(table, heavy_count, h / ticks, rate, softening2)

    for member in range(size):
        i = np.int64(table[COLUMN, member])
        for axis in range(AXES if table[FREE, i] else 0):
            table[END + POSITION + axis, i] = table[PLACE + axis, member]
            second_kick = 0.5 * h * table[START + ACCELERATION + axis, i]
            table[END + VELOCITY + axis, i] = table[SPEED + axis, member] + second_kick
