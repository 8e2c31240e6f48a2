"""When two round bodies first touch within a step.

The kernels read a *contact table*. It has a row for each body, and after those a row for each
lasting contact, sorted by KEY.
"""

import math

import numpy as np

from ..compiler import Floats, Ints, inner, kernel
from ..table import AXES
from .curves import NEVER, distance, first_nonpositive, first_reach, rounding, sag, value

RADIUS, TRIGGER, SEARCHER, LAYER, PASSES, COLUMNS = range(6)
"""The columns of a body's row. Every pair that can touch has a member whose SEARCHER is 1. LAYER
and PASSES are the masks of a `CollisionFilter`."""
KEY, INNER, OUTER = range(3)
"""The columns of a lasting contact's row. KEY is first × n + second. The pair makes a contact
only if it comes within INNER, and stops being a lasting one once it is beyond OUTER."""
NO_CONTACT, ON_IMPACT, ON_OVERLAP = range(3)
"""The values of TRIGGER. The higher of a pair's two counts. An impact needs the pair to be
closing, so that bodies which have just bounced can part."""

RELEASED = -1.0  # in place of a share: a lasting contact has ended in this step
GRAZE = 1e-9  # bodies that start this near to touching, as a share of their size, do not overlap
REACH = AXES  # a bounding circle is the axes of its centre and then its radius


@inner(forceinline=True)
def pass_through(table: Floats, i: int, j: int) -> bool:
    own, its = int(table[i, PASSES]), int(table[j, PASSES])
    return (own | its) < 0 or int(table[i, LAYER]) & its != 0


@inner(deferred=True)
def first_contact(path: Floats, table: Floats, i: int, j: int, work: Floats) -> float:
    """The share of the step at which bodies i < j make contact; or NEVER, or RELEASED."""
    reach = table[i, RADIUS] + table[j, RADIUS]
    trigger = max(table[i, TRIGGER], table[j, TRIGGER])
    if reach == 0 or trigger == NO_CONTACT or pass_through(table, i, j):
        return NEVER
    terms = path.shape[2]
    gap = work[:AXES, :terms]
    for axis in range(AXES):
        for power in range(terms):
            gap[axis, power] = path[j, axis, power] - path[i, axis, power]

    lasting = _find_lasting(table, len(path), i * len(path) + j)
    if lasting >= 0:
        inner_limit = table[lasting, INNER]
        s = first_reach(gap, inner_limit, 0.0) if inner_limit > 0 else NEVER
        return RELEASED if s == NEVER and distance(gap, 1.0) > table[lasting, OUTER] else s
    if trigger == ON_OVERLAP:
        grazing = abs(distance(gap, 0.0) - reach) <= GRAZE * reach
        return first_reach(gap, reach * (1 - 2 * GRAZE) if grazing else reach, 0.0)

    s = first_reach(gap, reach, 0.0)
    if s == NEVER:
        return NEVER
    # They touch at s, but may be parting. Then wait until they turn back, and look from there.
    parting = work[AXES:]
    _fill_parting_rate(gap, parting)
    for axis in range(AXES):
        noise = rounding(path[i], axis) + rounding(path[j], axis)
        parting[0, 0] += abs(value(gap, axis, s)) * noise + 1e-300
    turn = first_nonpositive(parting, s)
    return turn if turn in (s, NEVER) else first_reach(gap, reach, turn)


@inner(forceinline=True)
def _fill_parting_rate(gap: Floats, rate: Floats) -> None:
    """The polynomial gap · gap′, which is positive while the distance grows."""
    for power in range(rate.shape[1]):
        rate[0, power] = 0.0
    for axis in range(AXES):
        for p in range(gap.shape[1]):
            for q in range(1, gap.shape[1]):
                rate[0, p + q - 1] += gap[axis, p] * q * gap[axis, q]


@inner(forceinline=True)
def _find_lasting(table: Floats, count: int, key: int) -> int:
    """The row of the lasting contact with this key, or -1."""
    low, high = count, len(table)
    while low < high:
        middle = (low + high) // 2
        if table[middle, KEY] == key:
            return middle
        low, high = (middle + 1, high) if table[middle, KEY] < key else (low, middle)
    return -1


@kernel(forceinline=True)
def _work_space(path: Floats) -> Floats:
    """Room for the curve of a gap, and for one polynomial of twice its degree."""
    return np.empty((AXES + 1, 2 * path.shape[2]))


@kernel()
def first_contacts(path: Floats, table: Floats, pairs: Ints, shares: Floats) -> None:
    """Fill `shares` with when each pair makes contact; or NEVER, or RELEASED."""
    work = _work_space(path)
    for p in range(len(pairs)):
        first, second = pairs[p]
        shares[p] = first_contact(path, table, first, second, work)


@kernel(_nrt=False, deferred=True)
def enclose(path: Floats, table: Floats, circles: Floats) -> None:
    """Fill each column of `circles` with a circle around all that a body covers in the step."""
    for i in range(len(path)):
        curve, half2 = path[i], 0.0
        for axis in range(AXES):
            half = 0.0
            for power in range(1, path.shape[2]):
                half += 0.5 * curve[axis, power]
            circles[axis, i] = curve[axis, 0] + half
            half2 += half * half
        circles[REACH, i] = table[i, RADIUS] + (math.sqrt(half2) + sag(curve, AXES)) * (1 + 1e-9)
