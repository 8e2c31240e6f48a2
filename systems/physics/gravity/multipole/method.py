"""The driver of the multipole method: gravity in a time proportional to the body count."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ...compiler import Floats, Ints
from ...threads import WorkerPool, usable_cores
from .blocks import CHUNK_SIZE, SAMPLES_PER_BLOCK, bin_bodies, choose_cuts
from .energy import sum_energy
from .forces import sum_accelerations, write_results
from .heavy import MAX_HEAVY, find_heavy_bodies, heavy_energy, heavy_rate
from .layout import (
    BODY_ROWS,
    CELLS_USED,
    COUNTERS,
    LEAF_SIZE,
    OVERFLOWS,
    Forest,
    ThreadScratch,
    new_forest,
    new_scratch,
)
from .rate import find_fastest_rates, gather_velocities
from .tree import build_trees

BLOCK_SIZE = 10_000  # the most bodies in an average block, so that it fits in a core's cache
MAX_BLOCKS = 1024  # each block is checked against every other, so the cost is quadratic
MIN_BODIES_TO_SHARE = 4000  # fewer bodies are finished before a second thread wakes up


class _Masses(NamedTuple):
    heavy_bodies: Ints  # the bodies to sum exactly, heaviest first
    total: float  # the sum of gm over the swarm
    typical: float  # the swarm's mean gm, weighted by mass, or 1 if it has no mass


class Multipole:
    """A planar fast multipole method for Plummer-softened gravity.

    Arrays are contiguous float64 of shape (n,). `gm` is G × mass, and 0 for a body that feels
    gravity but exerts none. Unsoftened bodies on one point ignore each other. Results depend on
    the arguments alone, bit for bit: not on the number of threads, nor on earlier calls.
    A position or mass that is not finite makes all results NaN. Any units will do in which
    distances lie between 1e-40 and 1e50. An instance serves one caller at a time.
    """

    def __init__(self, threads: int | None = None) -> None:
        """`threads` defaults to the number of cores that this process may use."""
        if threads is not None and threads < 1:
            raise ValueError(f"threads must be at least 1, not {threads}")
        self.threads, self._workers = threads, WorkerPool()
        # These arrays grow as needed. No result is carried from one call to the next.
        self._forest = new_forest(0, 0)
        self._scratches: list[ThreadScratch] = []
        self._scratch_size = 2 * CHUNK_SIZE

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.threads,)

    def accelerate(
        self,
        x: Floats,
        y: Floats,
        gm: Floats,
        softening2: float,
        ax: Floats,
        ay: Floats,
        vx: Floats | None = None,
        vy: Floats | None = None,
    ) -> float:
        """Overwrite `ax` and `ay` with the accelerations.

        Given velocities, returns the square of the fastest pair's rate, in 1/time²: the largest
        (gm_i + gm_j)/s³ or |v_i - v_j|²/s², at the softened distance s. Otherwise returns 0.
        """
        n, softening2 = _common_length(x, y, gm, ax, ay, vx, vy), float(softening2)
        masses = _classify_masses(x, y, gm)
        if math.isnan(masses.total):
            ax[:] = ay[:] = math.nan
            return 0.0 if vx is None else math.nan
        forest, heavy_bodies = self._build_forest(x, y, gm, masses), masses.heavy_bodies
        self._run_stage(n, sum_accelerations, forest, softening2, masses.typical)
        on_heavy_bodies = np.empty((len(forest.bin_starts), len(heavy_bodies), 2))
        self._run_stage(
            n,
            write_results,
            forest.binned,
            x,
            y,
            gm,
            softening2,
            ax,
            ay,
            heavy_bodies,
            on_heavy_bodies,
        )
        if len(heavy_bodies):
            ax[heavy_bodies], ay[heavy_bodies] = on_heavy_bodies.sum(axis=0).T
        if vx is None or vy is None:
            return 0.0
        motion, rates = np.zeros((BODY_ROWS, n + LEAF_SIZE)), np.zeros(len(forest.block_cells))
        gather_velocities(forest, vx, vy, motion)
        self._run_stage(n, find_fastest_rates, forest, softening2, motion, rates)
        return max(float(rates.max()), heavy_rate(x, y, vx, vy, gm, heavy_bodies, softening2))

    def potential(self, x: Floats, y: Floats, gm: Floats, softening2: float) -> float:
        """G times the potential energy: the sum over pairs of -gm × gm / s."""
        n, softening2 = _common_length(x, y, gm), float(softening2)
        masses = _classify_masses(x, y, gm)
        if math.isnan(masses.total):
            return math.nan
        forest = self._build_forest(x, y, gm, masses)
        energies = np.zeros(len(forest.block_cells))
        self._run_stage(n, sum_energy, forest, softening2, energies)
        return float(energies.sum()) + heavy_energy(x, y, gm, masses.heavy_bodies, softening2)

    def _build_forest(self, x: Floats, y: Floats, gm: Floats, masses: _Masses) -> Forest:
        """Build the trees. If the forest has too few cells, enlarge it and start again."""
        n = len(x)
        blocks = _block_count(n)
        cuts = np.empty((blocks, 2))
        choose_cuts(x, y, np.empty((2, blocks * SAMPLES_PER_BLOCK)), cuts)
        bin_starts = np.empty((-(-n // CHUNK_SIZE), blocks + 1), np.int64)
        block_cells = np.empty((blocks, 2), np.int64)
        heavy_gm = gm[masses.heavy_bodies[-1]] if len(masses.heavy_bodies) else math.inf
        cells = 4 * n // LEAF_SIZE  # enough unless the trees are very lopsided
        while True:
            if n > len(self._forest.binned_rows) or cells > len(self._forest.links):
                self._forest = new_forest(n + n // 8, cells + cells // 8)
            forest = self._forest._replace(bin_starts=bin_starts, block_cells=block_cells)
            self._run_stage(n, bin_bodies, forest, x, y, gm, cuts, heavy_gm)
            cells = self._run_stage(n, build_trees, forest, n, masses.typical, masses.total)
            if cells <= len(forest.links):
                return forest

    def _run_stage(self, n: int, kernel: Callable[..., None], *arguments: Any) -> int:
        """Run a stage for `n` bodies on the threads, and return the number of cells that it made.

        If a thread's scratch arrays overflow, the stage is repeated with arrays twice as large.
        """
        threads = min(self.threads or usable_cores(), _block_count(n))
        while True:
            while len(self._scratches) < threads:
                self._scratches.append(new_scratch(self._scratch_size))
            counters = np.zeros(len(COUNTERS), np.int64)
            self._workers.run(kernel, self._scratches[:threads], counters, *arguments)
            if not counters[OVERFLOWS]:
                return int(counters[CELLS_USED])
            self._scratches, self._scratch_size = [], 2 * self._scratch_size


def _block_count(n: int) -> int:
    """A power of two. Medium swarms get smaller blocks, so that several threads have work."""
    wanted = max(n // BLOCK_SIZE, min(n // MIN_BODIES_TO_SHARE, 4))
    return min(1 << wanted.bit_length(), MAX_BLOCKS)


def _common_length(*columns: Floats | None) -> int:
    """The length of the arrays. It must be checked here, because kernels check no bounds."""
    sizes = {len(column) for column in columns if column is not None}
    if len(sizes) > 1:
        raise ValueError(f"the arrays must be of one length, not {sorted(sizes)}")
    return sizes.pop()


def _classify_masses(x: Floats, y: Floats, gm: Floats) -> _Masses:
    heaviest = np.empty(MAX_HEAVY + 1, np.int64)
    heavy_count, total, squares = find_heavy_bodies(x, y, gm, heaviest)
    return _Masses(heaviest[:heavy_count], total, squares / total if squares else 1.0)
