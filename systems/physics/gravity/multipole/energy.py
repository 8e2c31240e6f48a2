"""The potential energy of the swarm, from a grown forest."""

import numpy as np

from ...compiler import Floats, Ints
from ...vectors.tracing import Memory, Variable, loop, traced
from ...vectors.values import LANES, Value, lane_indices, where, zeros
from .law import inverse_distance
from .layout import (
    END,
    GM,
    NEAR,
    SIZE,
    START,
    TERMS,
    Desk,
    Forest,
    Fours,
    X,
    Y,
    stage,
)
from .walk import far_fields, uneven_fields, walk_next


@stage
def bind(desk: Desk, counters: Ints, forest: Forest, softening2: float, shares: Floats) -> None:
    """Put each block's share of the energy, times G, in `shares`, or count a shortage of room."""
    dealt, _, bodies, slots, spans, _, links, moments = forest
    while True:
        block = walk_next(desk, counters, forest, softening2)
        if block < 0:
            return
        far_fields(desk, forest, block, softening2)
        root, cells = spans[block, 0], spans[block, 1]
        energy = -0.5 * uneven_fields(desk, forest, block, softening2)
        for local in range(cells):
            for term in range(TERMS):
                energy -= 0.5 * moments[root + local, term] * desk.fields[local, term]
        for pair in range(desk.lengths[NEAR]):
            a, b = desk.pairs[NEAR, pair], desk.pairs[NEAR + 1, pair]
            weight = 1.0 if root <= b < root + cells else 0.5
            energy -= weight * _leaf_pair(bodies, links, a, b, softening2)
            if a == b and links[a, START] + links[a, SIZE] < links[a, END]:
                piled = 0.0
                for k in range(np.int64(links[a, START]), np.int64(links[a, END])):
                    energy -= piled * dealt[slots[k], GM] * inverse_distance(softening2)
                    piled += dealt[slots[k], GM]
        shares[block] = energy


@traced
def _leaf_pair(bodies: Memory, links: Fours, a: Value, b: Value, softening2: Value) -> Value:
    """Σ gm gm / s over the pairs between two leaves, or within one."""
    total, end = Variable(zeros()), links[b, START] + links[b, SIZE]
    for i in loop(links[a, START], links[a, START] + links[a, SIZE]):
        for j in loop(where(a.not_equal(b), links[b, START], i + 1), end, LANES):
            dx, dy = (bodies.load((axis, j)) - bodies[axis, i] for axis in (X, Y))
            term = bodies.load((GM, j)) * inverse_distance(dx * dx + dy * dy + softening2)
            total.value += where(lane_indices(j) < end, term, 0.0) * bodies[GM, i]
    return total.value.reduce()
