"""Cut space into blocks that hold about as many bodies each, and deal the bodies to them.

A block is one thread's task and fits its cache. The cuts are medians of a sample, which no
far body can drag away.
"""

import numpy as np

from ...compiler import Floats, Ints, inner
from ...vectors.tracing import prefetch
from .crew import take
from .layout import GM, SOURCE, TICKET, Desk, Forest, X, Y, stage

CHUNK = 8192  # bodies that are dealt together, in the caller's order
SAMPLES = 24  # for each block


@stage
def choose_cuts(x: Floats, y: Floats, sample: Floats, cuts: Floats) -> None:
    """Fill `cuts` (blocks, 2), a heap from row 1: the least x and y that go to the upper side.

    One of the two is infinite. `sample` (2, blocks * SAMPLES) is scratch.
    """
    size = sample.shape[1] if len(cuts) > 1 else 0
    for k in range(size):
        # Golden-ratio steps fall in with no pattern in the order of the bodies.
        i = int((k * 0.6180339887498949 % 1.0) * len(x))
        sample[X, k], sample[Y, k] = x[i], y[i]
    start = 0
    for node in range(1, len(cuts)):
        left, right, low, high = np.inf, -np.inf, np.inf, -np.inf
        for k in range(start, start + size):
            left, right = min(left, sample[X, k]), max(right, sample[X, k])
            low, high = min(low, sample[Y, k]), max(high, sample[Y, k])
        axis = int(high - low > right - left)
        cuts[node, axis] = _median(sample, axis, start, start + size - 1)
        cuts[node, 1 - axis] = np.inf
        start += size
        if start == sample.shape[1]:
            start, size = 0, size // 2


@inner()
def _median(sample: Floats, axis: int, first: int, last: int) -> float:
    """Move the lower half before the upper half (Hoare's selection), and return the middle."""
    middle = (first + last + 1) // 2
    while first < last:
        pivot, i, j = sample[axis, middle], first, last
        while i <= j:
            while sample[axis, i] < pivot:
                i += 1
            while sample[axis, j] > pivot:
                j -= 1
            if i <= j:
                for row in range(2):
                    sample[row, i], sample[row, j] = sample[row, j], sample[row, i]
                i, j = i + 1, j - 1
        first, last = i if j < middle else first, j if middle < i else last
    return sample[axis, middle]


@stage
def deal(
    desk: Desk,
    counters: Ints,
    forest: Forest,
    x: Floats,
    y: Floats,
    gm: Floats,
    cuts: Floats,
    heavy: float,
) -> None:
    """Sort each chunk by block into `forest.dealt`. A gm of `heavy` or more is dealt as 0."""
    dealt, runs, blocks = forest.dealt, forest.runs, len(cuts)
    nodes, places = desk.sorting[0], desk.sorting[1]
    while True:
        chunk = take(counters, TICKET, 1)
        if chunk >= len(runs):
            return
        start = chunk * CHUNK
        size = min(CHUNK, len(x) - start)
        for k in range(size):
            nodes[k] = 1
        level = 1
        while level < blocks:
            for k in range(size):
                node, i = nodes[k], np.uint64(start + k)
                nodes[k] = 2 * node + ((x[i] >= cuts[node, X]) | (y[i] >= cuts[node, Y]))
            level *= 2
        for node in range(blocks, 2 * blocks):
            places[node] = 0
        for k in range(size):
            places[nodes[k]] += 1
            prefetch(dealt, start + k, 0)
        runs[chunk, 0] = start
        for block in range(blocks):
            runs[chunk, block + 1] = runs[chunk, block] + places[blocks + block]
            places[blocks + block] = runs[chunk, block]
        for k in range(size):
            slot, i = places[nodes[k]], np.uint64(start + k)
            places[nodes[k]] = slot + 1
            dealt[slot, X], dealt[slot, Y] = x[i], y[i]
            dealt[slot, GM], dealt[slot, SOURCE] = gm[i] if gm[i] < heavy else 0.0, start + k
