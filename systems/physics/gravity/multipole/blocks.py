"""Cut space into blocks with about equal numbers of bodies, and sort the bodies into them.

A block is one task for a thread, and is small enough to fit in a core's cache. The cuts form a k-d
tree. Each is the median of a sample of bodies, so a distant body cannot move it far.
"""

import numpy as np

from ...compiler import Floats, Ints, inner
from ...table import AXES
from ...threads import fetch_add
from ...vectors.tracing import prefetch
from .arrays import Cuts, Forest, ThreadScratch
from .kernels import stage_kernel, strided_kernel
from .layout import CHUNK_SIZE, GM, INPUT_INDEX, NEXT_TASK, NOT_FINITE

SAMPLES_PER_BLOCK = 24
_NODES, _NEXT_ROWS = range(2)  # rows of `ThreadScratch.work`


def sampled_bodies(n: int, blocks: int) -> Ints:
    """The indices of the bodies from which the cuts are chosen."""
    # Steps of the golden ratio do not line up with any pattern in the order of bodies.
    count = blocks * SAMPLES_PER_BLOCK if n else 0
    return (np.arange(count) * 0.6180339887498949 % 1.0 * n).astype(np.int64)


@stage_kernel
def choose_cuts(sample: Floats, cuts: Cuts) -> None:
    """Fill `cuts` from `sample`, the positions of the `sampled_bodies`, which is reordered."""
    start, size = 0, sample.shape[1]
    for node in range(1, len(cuts.axes)):
        longest, longest_side = 0, 0.0
        for axis in range(AXES):
            low, high = np.inf, -np.inf
            for k in range(start, start + size):
                low, high = min(low, sample[axis, k]), max(high, sample[axis, k])
            if high - low > longest_side:
                longest, longest_side = axis, high - low
        cuts.axes[node] = longest
        cuts.places[node] = _median(sample, longest, start, start + size - 1)
        start += size
        if start == sample.shape[1]:
            start, size = 0, size // 2


@inner()
def _median(sample: Floats, axis: int, first: int, last: int) -> float:
    """Partition a range of the sample at its median, and return that (Hoare's quickselect)."""
    middle = (first + last + 1) // 2
    while first < last:
        pivot, i, j = sample[axis, middle], first, last
        while i <= j:
            while sample[axis, i] < pivot:
                i += 1
            while sample[axis, j] > pivot:
                j -= 1
            if i <= j:
                for row in range(AXES):
                    sample[row, i], sample[row, j] = sample[row, j], sample[row, i]
                i, j = i + 1, j - 1
        first, last = i if j < middle else first, j if middle < i else last
    return sample[axis, middle]


@strided_kernel
def bin_bodies(
    scratch: ThreadScratch,
    counters: Ints,
    forest: Forest,
    position: Floats,
    gm: Floats,
    cuts: Cuts,
    heavy_gm: float,
) -> None:
    """Copy each chunk into `forest.binned`, sorted by block with a counting sort.

    Bodies with a gm of `heavy_gm` or more are copied as massless.
    """
    binned, bin_starts, blocks = forest.binned, forest.bin_starts, len(cuts.axes)
    nodes, next_rows = scratch.work[_NODES], scratch.work[_NEXT_ROWS]
    while True:
        chunk = fetch_add(counters, NEXT_TASK, 1)
        if chunk >= len(bin_starts):
            return
        start = chunk * CHUNK_SIZE
        size = min(CHUNK_SIZE, len(gm) - start)
        for k in range(size):
            nodes[k] = 1
        # All bodies descend the k-d tree together, one level at a time.
        level = 1
        while level < blocks:
            for k in range(size):
                node, i = nodes[k], np.uint64(start + k)
                nodes[k] = 2 * node + (position[cuts.axes[node], i] >= cuts.places[node])
            level *= 2
        for node in range(blocks, 2 * blocks):
            next_rows[node] = 0
        for k in range(size):
            next_rows[nodes[k]] += 1
            prefetch(binned, start + k, 0)
        bin_starts[chunk, 0] = start
        for block in range(blocks):
            bin_starts[chunk, block + 1] = bin_starts[chunk, block] + next_rows[blocks + block]
            next_rows[blocks + block] = bin_starts[chunk, block]
        finite = True
        for k in range(size):
            binned_row, i = next_rows[nodes[k]], np.uint64(start + k)
            next_rows[nodes[k]] = binned_row + 1
            for axis in range(AXES):
                binned[binned_row, axis] = coordinate = position[axis, i]
                finite &= abs(coordinate) < np.inf
            binned[binned_row, GM] = gm[i] if gm[i] < heavy_gm else 0.0
            binned[binned_row, INPUT_INDEX] = start + k
        fetch_add(counters, NOT_FINITE, int(not finite))
