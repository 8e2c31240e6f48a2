"""Find the fastest pair of the swarm, which sets the time step. See `max_rate`."""

import numpy as np

from ...compiler import Floats, Ints
from ...table import AXES
from ...vectors.tracing import Memory, Variable, loop, traced
from ...vectors.values import LANES, Value, dot, lane_indices, where
from .arrays import Forest, ThreadScratch
from .kernels import stage_kernel, strided_kernel
from .layout import BODY_CELL, END, FAR, GM, INPUT_INDEX, NEAR, SECOND, SIZE, START
from .pair_terms import max_rate
from .walk import walk_next_block


@strided_kernel
def gather_velocities(forest: Forest, velocity: Floats, motion: Floats) -> None:
    """Fill `motion`, shaped like `forest.bodies`, with each body's velocity and its own gm."""
    for k in range(velocity.shape[1]):
        binned_row = forest.binned_rows[k]
        i = int(forest.binned[binned_row, INPUT_INDEX])
        for axis in range(AXES):
            motion[axis, k] = velocity[axis, i]
        motion[GM, k] = forest.binned[binned_row, GM]


@stage_kernel
def find_fastest_rates(
    scratch: ThreadScratch,
    counters: Ints,
    forest: Forest,
    softening2: float,
    motion: Floats,
    rates: Floats,
) -> None:
    """Write the largest squared rate of each block to `rates`.

    Near pairs are exact. A cell that interacts through its expansion is represented by its first
    body. Within a pile, only the pairs that include its heaviest body are checked.
    """
    bodies, links, pairs = forest.bodies, forest.links, scratch.pairs
    while True:
        block = walk_next_block(scratch, counters, forest, softening2)
        if block < 0:
            return
        rate = 0.0
        for pair in range(scratch.pair_counts[NEAR]):
            a, b = pairs[NEAR, pair], pairs[NEAR + SECOND, pair]
            first, last = np.int64(links[a, START]), np.int64(links[a, END])
            if a == b and first + links[a, SIZE] < last:
                for i in range(first, last):
                    first = i if motion[GM, i] > motion[GM, first] else first
                last = first + 1
            start, end = links[b, START], links[b, END]
            rate = _max_rate_between(rate, bodies, motion, first, last, start, end, softening2)
        for which in (FAR, BODY_CELL):
            for pair in range(scratch.pair_counts[which]):
                a, i = pairs[which, pair], links[pairs[which + SECOND, pair], START]
                start, end = links[a, START], links[a, START] + 1 if which == FAR else links[a, END]
                rate = _max_rate_between(rate, bodies, motion, i, i + 1, start, end, softening2)
        rates[block] = rate


@traced
def _max_rate_between(
    rate: Value,
    bodies: Memory,
    motion: Memory,
    first: Value,
    last: Value,
    start: Value,
    end: Value,
    softening2: Value,
) -> Value:
    """The largest of `rate` and the squared rates between bodies first:last and start:end."""
    fastest = Variable(rate)
    for j in loop(start, end, LANES):
        for i in loop(first, last):
            gap = [bodies.load((axis, j)) - bodies[axis, i] for axis in range(AXES)]
            speed = [motion.load((axis, j)) - motion[axis, i] for axis in range(AXES)]
            valid = (lane_indices(j) < end) & lane_indices(j).not_equal(i)
            gm = where(valid, motion.load((GM, j)) + motion[GM, i], 0.0)
            fastest.value = max_rate(
                fastest.value, dot(gap, gap, softening2), gm, dot(speed, speed)
            )
    return fastest.value
