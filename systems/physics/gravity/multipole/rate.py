"""The fastest pair of the swarm, which sets the step, from a grown forest."""

import numpy as np

from ...compiler import Floats, Ints
from ...vectors.tracing import Memory, Variable, loop, traced
from ...vectors.values import LANES, Value, lane_indices, where
from .law import faster
from .layout import (
    END,
    FAR,
    GM,
    NEAR,
    SIZE,
    SOURCE,
    START,
    UNEVEN,
    Desk,
    Forest,
    X,
    Y,
    stage,
)
from .walk import walk_next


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
    """Put each block's largest squared rate in `rates`, or count a shortage of room.

    Near pairs are exact. A cell that meets another through its expansion is judged by its
    first body, and a pile by the pairs that its heaviest body is in.
    """
    bodies, links, pairs = forest.bodies, forest.links, desk.pairs
    while True:
        block = walk_next(desk, counters, forest, softening2)
        if block < 0:
            return
        rate = 0.0
        for pair in range(desk.lengths[NEAR]):
            a, b = pairs[NEAR, pair], pairs[NEAR + 1, pair]
            first, last = np.int64(links[a, START]), np.int64(links[a, END])
            if a == b and first + links[a, SIZE] < last:
                for i in range(first, last):
                    first = i if motion[GM, i] > motion[GM, first] else first
                last = first + 1
            start, end = links[b, START], links[b, END]
            rate = _fastest(rate, bodies, motion, first, last, start, end, softening2)
        for which in (FAR, UNEVEN):
            for pair in range(desk.lengths[which]):
                a, i = pairs[which, pair], links[pairs[which + 1, pair], START]
                start, end = links[a, START], links[a, START] + 1 if which == FAR else links[a, END]
                rate = _fastest(rate, bodies, motion, i, i + 1, start, end, softening2)
        rates[block] = rate


@traced
def _fastest(
    rate: Value,
    bodies: Memory,
    motion: Memory,
    first: Value,
    last: Value,
    start: Value,
    end: Value,
    softening2: Value,
) -> Value:
    """The largest of `rate` and those between two ranges of bodies."""
    fastest = Variable(rate)
    for j in loop(start, end, LANES):
        for i in loop(first, last):
            dx, dy = (bodies.load((axis, j)) - bodies[axis, i] for axis in (X, Y))
            dvx, dvy = (motion.load((axis, j)) - motion[axis, i] for axis in (X, Y))
            real = (lane_indices(j) < end) & lane_indices(j).not_equal(i)
            gm = where(real, motion.load((GM, j)) + motion[GM, i], 0.0)
            fastest.value = faster(fastest.value, dx * dx + dy * dy + softening2, gm, dvx, dvy)
    return fastest.value
