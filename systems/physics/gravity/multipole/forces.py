"""The accelerations, from a grown forest."""

import numpy as np

from ...compiler import Floats, Ints
from .blocks import CHUNK
from .crew import take
from .expansions import apply_field, pass_down
from .heavy import heavy_pull
from .layout import CHILD, END, LEAF, SIZE, SOURCE, START, TICKET, Desk, Forest, X, Y, stage
from .near import near_pulls
from .walk import far_fields, uneven_fields, walk_next


@stage
def pull(desk: Desk, counters: Ints, forest: Forest, softening2: float, unit_gm: float) -> None:
    """Put the swarm's pull on each body in `forest.dealt`, or count a shortage of room."""
    dealt, _, bodies, slots, spans, shapes, links, _ = forest
    while True:
        block = walk_next(desk, counters, forest, softening2)
        if block < 0:
            return
        far_fields(desk, forest, block, softening2)
        near_pulls(desk, forest, block, softening2, unit_gm)
        uneven_fields(desk, forest, block, softening2)
        root = spans[block, 0]
        for local in range(spans[block, 1]):
            cell = root + local
            if links[cell, CHILD]:
                pass_down(shapes, desk.fields, root, local, links[cell, CHILD] - root)
                continue
            start, last = np.int64(links[cell, START]), np.int64(links[cell, SIZE]) - 1
            apply_field(shapes, desk.fields, desk.pulls, root, local, bodies, start)
            for k in range(links[cell, END] - start):
                slot, lane = slots[np.uint64(start + k)], min(k, last)
                dealt[slot, X] = desk.pulls[local, np.uint64(lane)]
                dealt[slot, Y] = desk.pulls[local, np.uint64(LEAF + lane)]


@stage
def collect(
    _: Desk,
    counters: Ints,
    dealt: Floats,
    x: Floats,
    y: Floats,
    gm: Floats,
    softening2: float,
    ax: Floats,
    ay: Floats,
    heavies: Ints,
    on_heavies: Floats,
) -> None:
    """Copy the pulls out in the caller's order, and add those of the heavy bodies.

    `on_heavies` (chunks, heavies, 2) gets each chunk's pull on each of those.
    """
    while True:
        chunk = take(counters, TICKET, 1)
        if chunk >= len(on_heavies):
            return
        a, b = chunk * CHUNK, min((chunk + 1) * CHUNK, len(x))
        for k in range(b - a):
            slot = np.uint64(a + k)
            i = np.uint64(int(dealt[slot, SOURCE]))
            ax[i], ay[i] = dealt[slot, X], dealt[slot, Y]
        for k in range(len(heavies)):
            h = int(heavies[k])
            on_heavies[chunk, k, X], on_heavies[chunk, k, Y] = heavy_pull(
                x[a:b], y[a:b], gm[a:b], ax[a:b], ay[a:b], x[h], y[h], gm[h], softening2
            )
