"""The potential energy of the swarm, from a finished forest."""

import numpy as np

from ...compiler import Floats, Ints
from ...table import AXES
from ...vectors.tracing import Memory, Variable, loop, traced
from ...vectors.values import LANES, Value, dot, lane_indices, where, zeros
from .arrays import Forest, ThreadScratch
from .kernels import stage_kernel
from .layout import (
    CELL_COUNT,
    END,
    GM,
    NEAR,
    ROOT,
    SECOND,
    SIZE,
    SOURCE_TERMS,
    START,
    TERMS,
    LinkTable,
)
from .pair_terms import inverse_distance
from .walk import sum_body_cell_pairs, sum_far_field, walk_next_block


@stage_kernel
def sum_energy(
    scratch: ThreadScratch, counters: Ints, forest: Forest, softening2: float, energies: Floats
) -> None:
    """Write each block's part of the potential energy, times G, to `energies`."""
    binned, _, bodies, binned_rows, block_cells, _, links, moments = forest
    while True:
        block = walk_next_block(scratch, counters, forest, softening2)
        if block < 0:
            return
        sum_far_field(scratch, forest, block, softening2)
        root, cells = block_cells[block, ROOT], block_cells[block, CELL_COUNT]
        energy = -0.5 * sum_body_cell_pairs(scratch, forest, block, softening2)
        for local in range(cells):
            for term in range(TERMS):
                # The highest moments are left out of the fields of other cells. That term of the
                # energy equals this one, so this one counts twice.
                weight = 0.5 if term < SOURCE_TERMS else 1.0
                energy -= weight * moments[root + local, term] * scratch.fields[local, term]
        for pair in range(scratch.pair_counts[NEAR]):
            a, b = scratch.pairs[NEAR, pair], scratch.pairs[NEAR + SECOND, pair]
            # A pair that spans two blocks is listed by both, so each counts half of it.
            weight = 1.0 if root <= b < root + cells else 0.5
            energy -= weight * _leaf_pair_energy(bodies, links, a, b, softening2)
            if a == b and links[a, START] + links[a, SIZE] < links[a, END]:
                # This leaf is a pile, so add the pairs among its bodies.
                gm_so_far = 0.0
                for k in range(np.int64(links[a, START]), np.int64(links[a, END])):
                    energy -= gm_so_far * binned[binned_rows[k], GM] * inverse_distance(softening2)
                    gm_so_far += binned[binned_rows[k], GM]
        energies[block] = energy


@traced
def _leaf_pair_energy(
    bodies: Memory, links: LinkTable, a: Value, b: Value, softening2: Value
) -> Value:
    """The sum of gm × gm / s over the pairs of bodies between two leaves, or within one."""
    total, end = Variable(zeros()), links[b, START] + links[b, SIZE]
    for i in loop(links[a, START], links[a, START] + links[a, SIZE]):
        for j in loop(where(a.not_equal(b), links[b, START], i + 1), end, LANES):
            gap = [bodies.load((axis, j)) - bodies[axis, i] for axis in range(AXES)]
            term = bodies.load((GM, j)) * inverse_distance(dot(gap, gap, softening2))
            total.value += where(lane_indices(j) < end, term, 0.0) * bodies[GM, i]
    return total.value.reduce()
