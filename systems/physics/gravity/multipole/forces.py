"""The accelerations, from a finished forest."""

import numpy as np

from ...compiler import Floats, Ints
from ...threads import fetch_add
from .blocks import CHUNK_SIZE
from .expansions import evaluate_field, shift_field_to_children
from .heavy import heavy_acceleration
from .layout import (
    AX,
    AY,
    CELL_COUNT,
    CHILD,
    END,
    INPUT_INDEX,
    NEXT_TASK,
    ROOT,
    SIZE,
    START,
    Forest,
    ThreadScratch,
    X,
    Y,
    stage_kernel,
)
from .near_field import sum_near_field
from .walk import sum_body_cell_pairs, sum_far_field, walk_next_block


@stage_kernel
def sum_accelerations(
    scratch: ThreadScratch, counters: Ints, forest: Forest, softening2: float, unit_gm: float
) -> None:
    """Replace X and Y in `forest.binned` by each body's acceleration due to the swarm."""
    binned, _, bodies, binned_rows, block_cells, geometry, links, _ = forest
    while True:
        block = walk_next_block(scratch, counters, forest, softening2)
        if block < 0:
            return
        sum_far_field(scratch, forest, block, softening2)
        sum_near_field(scratch, forest, block, softening2, unit_gm)
        sum_body_cell_pairs(scratch, forest, block, softening2)
        root = block_cells[block, ROOT]
        for local in range(block_cells[block, CELL_COUNT]):
            cell = root + local
            if links[cell, CHILD]:
                shift_field_to_children(
                    geometry, scratch.fields, root, local, links[cell, CHILD] - root
                )
                continue
            start, last = np.int64(links[cell, START]), np.int64(links[cell, SIZE]) - 1
            evaluate_field(
                geometry, scratch.fields, scratch.accelerations, root, local, bodies, start
            )
            for k in range(links[cell, END] - start):
                # All bodies of a pile get the acceleration of its first body.
                binned_row, lane = binned_rows[np.uint64(start + k)], min(k, last)
                binned[binned_row, X] = scratch.accelerations[local, np.uint64(AX + lane)]
                binned[binned_row, Y] = scratch.accelerations[local, np.uint64(AY + lane)]


@stage_kernel
def write_results(
    _: ThreadScratch,
    counters: Ints,
    binned: Floats,
    x: Floats,
    y: Floats,
    gm: Floats,
    softening2: float,
    ax: Floats,
    ay: Floats,
    heavy_bodies: Ints,
    on_heavy_bodies: Floats,
) -> None:
    """Copy the accelerations out in the caller's order, and add those due to heavy bodies.

    `on_heavy_bodies` (chunks, heavy bodies, 2) receives the acceleration of each heavy body due to
    each chunk.
    """
    while True:
        chunk = fetch_add(counters, NEXT_TASK, 1)
        if chunk >= len(on_heavy_bodies):
            return
        a, b = chunk * CHUNK_SIZE, min((chunk + 1) * CHUNK_SIZE, len(x))
        for k in range(b - a):
            binned_row = np.uint64(a + k)
            i = np.uint64(int(binned[binned_row, INPUT_INDEX]))
            ax[i], ay[i] = binned[binned_row, X], binned[binned_row, Y]
        for k in range(len(heavy_bodies)):
            h = int(heavy_bodies[k])
            on_heavy_bodies[chunk, k, X], on_heavy_bodies[chunk, k, Y] = heavy_acceleration(
                x[a:b], y[a:b], gm[a:b], ax[a:b], ay[a:b], x[h], y[h], gm[h], softening2
            )
