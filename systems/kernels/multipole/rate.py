"""The fastest pair of the swarm, which sets the step, from a grown forest."""

import numpy as np

from ..compiler import Floats, Ints
from .crew import take
from .lanes import DOUBLES, Value, counting, larger, where, zeros
from .law import pair_rate
from .layout import (
    END,
    FAR,
    GM,
    NEAR,
    SHORT,
    SIZE,
    SOURCE,
    START,
    TICKET,
    UNEVEN,
    Desk,
    Forest,
    X,
    Y,
    stage,
)
from .tracing import Memory, Variable, loop, traced
from .walk import walk


@stage
def order_motion(forest: Forest, vx: Floats, vy: Floats, motion: Floats) -> None:
    """Fill `motion` (3, n + LEAF) with vx, vy and each body's own gm, in the trees' order."""
    for k in range(len(vx)):
        slot = forest.slots[k]
        i = int(forest.dealt[slot, SOURCE])
        motion[X, k], motion[Y, k], motion[GM, k] = vx[i], vy[i], forest.dealt[slot, GM]


@stage
def race(
    desk: Desk, counters: Ints, forest: Forest, softening2: float, motion: Floats, rates: Floats
) -> None:
    """Put each block's largest `pair_rate` in `rates`, or count a shortage of room.

    Near pairs are exact. A cell that meets another through its expansion is judged by its
    first body, and a pile by the pairs that its heaviest body is in.
    """
    bodies, links, pairs = forest.bodies, forest.links, desk.pairs
    while True:
        block = take(counters, TICKET, 1)
        if block >= len(rates):
            return
        if not walk(desk, forest, block, softening2):
            take(counters, SHORT, 1)
            continue
        fastest = 0.0
        for pair in range(desk.lengths[FAR]):
            i, j = links[pairs[FAR, pair], START], links[pairs[FAR + 1, pair], START]
            fastest = max(fastest, _one_pair(bodies, motion, i, j, softening2))
        for pair in range(desk.lengths[UNEVEN]):
            leaf, i = pairs[UNEVEN, pair], links[pairs[UNEVEN + 1, pair], START]
            start, end = links[leaf, START], links[leaf, END]
            fastest = max(fastest, _all_pairs(bodies, motion, i, i + 1, start, end, softening2))
        for pair in range(desk.lengths[NEAR]):
            a, b = pairs[NEAR, pair], pairs[NEAR + 1, pair]
            first, last = np.int64(links[a, START]), np.int64(links[a, END])
            if a == b and first + links[a, SIZE] < last:
                for i in range(first, last):
                    first = i if motion[GM, i] > motion[GM, first] else first
                last = first + 1
            rate = _all_pairs(
                bodies, motion, first, last, links[b, START], links[b, END], softening2
            )
            fastest = max(fastest, rate)
        rates[block] = fastest


@traced
def _one_pair(bodies: Memory, motion: Memory, i: Value, j: Value, softening2: Value) -> Value:
    return _rates(bodies, motion, i, j, softening2, 1).lane(0)


@traced
def _all_pairs(
    bodies: Memory,
    motion: Memory,
    first: Value,
    last: Value,
    start: Value,
    end: Value,
    softening2: Value,
) -> Value:
    """The largest rate between bodies from `first` to `last` and from `start` to `end`."""
    fastest = Variable(zeros())
    for j in loop(start, end, DOUBLES):
        for i in loop(first, last):
            rates = where(counting(j) < end, _rates(bodies, motion, i, j, softening2, DOUBLES), 0.0)
            fastest.value = larger(fastest.value, where(counting(j).differs(i), rates, 0.0))
    return fastest.value.fold(larger)


def _rates(
    bodies: Memory, motion: Memory, i: Value, j: Value, softening2: Value, width: int
) -> Value:
    dx, dy = (bodies.load((axis, j), width) - bodies[axis, i] for axis in (X, Y))
    dvx, dvy = (motion.load((axis, j), width) - motion[axis, i] for axis in (X, Y))
    gm = motion.load((GM, j), width) + motion[GM, i]
    return pair_rate(dx * dx + dy * dy + softening2, gm, dvx, dvy)
