"""The accelerations, from a finished forest."""

import numpy as np

from ...compiler import Floats, Ints
from ...table import AXES
from ...threads import fetch_add
from .arrays import Forest, ThreadScratch
from .expansions import evaluate_field, shift_field_to_children
from .heavy import heavy_acceleration
from .kernels import stage_kernel, strided_kernel
from .layout import (
    CELL_COUNT,
    CHILD,
    CHUNK_ACCELERATION,
    CHUNK_SIZE,
    END,
    GM,
    INPUT_INDEX,
    LEAF_SIZE,
    NEXT_TASK,
    ROOT,
    SIZE,
    START,
)
from .near_field import sum_near_field
from .walk import sum_body_cell_pairs, sum_far_field, walk_next_block


@stage_kernel
def sum_accelerations(
    scratch: ThreadScratch, counters: Ints, forest: Forest, softening2: float, unit_gm: float
) -> None:
    """Replace each body's position in `forest.binned` by its acceleration due to the swarm."""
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
                for axis in range(AXES):
                    column = np.uint64(axis * LEAF_SIZE + lane)
                    binned[binned_row, axis] = scratch.accelerations[local, column]


@strided_kernel
def add_results(
    scratch: ThreadScratch,
    counters: Ints,
    forest: Forest,
    position: Floats,
    gm: Floats,
    softening2: float,
    acceleration: Floats,
    heavy_bodies: Ints,
    on_heavy_bodies: Floats,
) -> None:
    """Add the accelerations due to the swarm and to heavy bodies, in the caller's order.

    What is added for a heavy body is only approximate. `on_heavy_bodies` (chunks, heavy bodies,
    AXES) receives the exact acceleration of each of them due to each chunk.
    """
    binned, rows = forest.binned, scratch.chunk
    while True:
        chunk = fetch_add(counters, NEXT_TASK, 1)
        if chunk >= len(on_heavy_bodies):
            return
        start = chunk * CHUNK_SIZE
        size = min(CHUNK_SIZE, len(gm) - start)
        for k in range(size):
            binned_row = np.uint64(start + k)
            i = np.uint64(int(binned[binned_row, INPUT_INDEX]))
            for axis in range(AXES):
                acceleration[axis, i] += binned[binned_row, axis]
        if len(heavy_bodies) == 0:
            continue
        for k in range(size):
            i = np.uint64(start + k)
            rows[GM, k] = gm[i]
            for axis in range(AXES):
                rows[axis, k] = position[axis, i]
                rows[CHUNK_ACCELERATION + axis, k] = acceleration[axis, i]
        for k, heavy in enumerate(heavy_bodies):
            on_heavy = on_heavy_bodies[chunk, k]
            heavy_acceleration(rows, size, position, gm, heavy, softening2, on_heavy)
        for k in range(size):
            for axis in range(AXES):
                acceleration[axis, np.uint64(start + k)] = rows[CHUNK_ACCELERATION + axis, k]
