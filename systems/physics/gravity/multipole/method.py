"""The driver of the multipole method: gravity in a time proportional to the body count."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ...compiler import Floats, Ints
from ...table import AXES
from ...threads import WorkerPool, usable_cores
from .arrays import Cuts, Forest, ThreadScratch
from .blocks import bin_bodies, choose_cuts, sampled_bodies
from .energy import sum_energy
from .forces import add_results, sum_accelerations
from .heavy import MAX_HEAVY, find_heavy_bodies, heavy_energy, heavy_rate
from .layout import (
    BODY_ROWS,
    CELLS_USED,
    CHUNK_SIZE,
    COUNTERS,
    LEAF_SIZE,
    NOT_FINITE,
    OVERFLOWS,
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
    """A fast multipole method for Plummer-softened gravity.

    Vectors are float64 arrays of shape (AXES, n), with any strides. `gm` (n,) is G × mass, and 0
    for a body that feels gravity but exerts none. Unsoftened bodies on one point ignore each other.
    Results depend on the arguments alone, bit for bit: not on the number of threads, nor on earlier
    calls. A position or mass that is not finite makes all results NaN. Any units will do in which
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
        position: Floats,
        gm: Floats,
        softening2: float,
        acceleration: Floats,
        velocity: Floats | None = None,
    ) -> float:
        """Add each body's acceleration to `acceleration`.

        Given velocities, returns the square of the fastest pair's rate, in 1/time²: the largest
        (gm_i + gm_j)/s³ or |v_i - v_j|²/s², at the softened distance s. Otherwise returns 0.
        """
        n, softening2 = _body_count(gm, position, acceleration, velocity), float(softening2)
        masses = _classify_masses(gm)
        if not (forest := self._build_forest(position, gm, masses)):
            acceleration[:] = math.nan
            return 0.0 if velocity is None else math.nan
        self._run_stage(n, sum_accelerations, forest, softening2, masses.typical)
        heavy = masses.heavy_bodies
        on_heavy = np.empty((len(forest.bin_starts), len(heavy), AXES))
        before = acceleration[:, heavy]
        self._run_stage(
            n, add_results, forest, position, gm, softening2, acceleration, heavy, on_heavy
        )
        if len(heavy):
            acceleration[:, heavy] = before + on_heavy.sum(axis=0).T
        if velocity is None:
            return 0.0
        motion, rates = np.zeros((BODY_ROWS, n + LEAF_SIZE)), np.zeros(len(forest.block_cells))
        gather_velocities(forest, velocity, motion)
        self._run_stage(n, find_fastest_rates, forest, softening2, motion, rates)
        return max(float(rates.max()), heavy_rate(position, velocity, gm, heavy, softening2))

    def potential(self, position: Floats, gm: Floats, softening2: float) -> float:
        """G times the potential energy: the sum over pairs of -gm × gm / s."""
        n, softening2 = _body_count(gm, position), float(softening2)
        position, masses = np.ascontiguousarray(position), _classify_masses(gm)
        if not (forest := self._build_forest(position, gm, masses)):
            return math.nan
        energies = np.zeros(len(forest.block_cells))
        self._run_stage(n, sum_energy, forest, softening2, energies)
        return float(energies.sum()) + heavy_energy(position, gm, masses.heavy_bodies, softening2)

    def _build_forest(self, position: Floats, gm: Floats, masses: _Masses) -> Forest | None:
        """Build the trees, or return None if a position or a mass is not finite.

        If the forest has too few cells, it is enlarged and built again.
        """
        if math.isnan(masses.total):
            return None
        n = len(gm)
        blocks = _block_count(n)
        cuts = Cuts(np.empty(blocks, np.uint32), np.empty(blocks))
        choose_cuts(np.ascontiguousarray(position[:, sampled_bodies(n, blocks)]), cuts)
        bin_starts = np.empty((-(-n // CHUNK_SIZE), blocks + 1), np.int64)
        block_cells = np.empty((blocks, 2), np.int64)
        heavy_gm = gm[masses.heavy_bodies[-1]] if len(masses.heavy_bodies) else math.inf
        cells = 4 * n // LEAF_SIZE  # enough unless the trees are very lopsided
        while True:
            if n > len(self._forest.binned_rows) or cells > len(self._forest.links):
                self._forest = new_forest(n + n // 8, cells + cells // 8)
            forest = self._forest._replace(bin_starts=bin_starts, block_cells=block_cells)
            if self._run_stage(n, bin_bodies, forest, position, gm, cuts, heavy_gm)[NOT_FINITE]:
                return None
            counters = self._run_stage(n, build_trees, forest, n, masses.typical, masses.total)
            cells = int(counters[CELLS_USED])
            if cells <= len(forest.links):
                return forest

    def _run_stage(self, n: int, kernel: Callable[..., None], *arguments: Any) -> Ints:
        """Run a stage for `n` bodies on the threads, and return its counters.

        If a thread's scratch arrays overflow, the stage is repeated with arrays twice as large.
        """
        threads = min(self.threads or usable_cores(), _block_count(n))
        while True:
            while len(self._scratches) < threads:
                self._scratches.append(new_scratch(self._scratch_size))
            counters = np.zeros(len(COUNTERS), np.int64)
            self._workers.run(kernel, self._scratches[:threads], counters, *arguments)
            if not counters[OVERFLOWS]:
                return counters
            self._scratches, self._scratch_size = [], 2 * self._scratch_size


def _block_count(n: int) -> int:
    """A power of two. Medium swarms get smaller blocks, so that several threads have work."""
    wanted = max(n // BLOCK_SIZE, min(n // MIN_BODIES_TO_SHARE, 4))
    return min(1 << wanted.bit_length(), MAX_BLOCKS)


def _body_count(gm: Floats, *vectors: Floats | None) -> int:
    """The arrays must be checked here, because kernels check neither bounds nor these types."""
    if gm.dtype != np.float64 or gm.ndim != 1 or not gm.flags.c_contiguous:
        raise ValueError("gm must be a contiguous float64 array of one dimension")
    for each in vectors:
        if each is not None and (each.dtype, each.shape) != (np.float64, (AXES, len(gm))):
            raise ValueError(
                f"vectors must be float64 of shape {AXES, len(gm)}, "
                f"not {each.dtype} of shape {each.shape}"
            )
    return len(gm)


def _classify_masses(gm: Floats) -> _Masses:
    heaviest = np.empty(MAX_HEAVY + 1, np.int64)
    heavy_count, total, squares = find_heavy_bodies(gm, heaviest)
    return _Masses(heaviest[:heavy_count], total, squares / total if squares else 1.0)
