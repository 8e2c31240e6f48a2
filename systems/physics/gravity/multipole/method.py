"""Gravity among many bodies, in a time proportional to their number."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ...compiler import Floats, Ints
from .blocks import CHUNK, SAMPLES, choose_cuts, deal
from .crew import Crew, usable_cores
from .energy import bind
from .forces import collect, pull
from .heavy import MOST_HEAVY, heavy_energy, heavy_rate, weigh
from .layout import CELLS, LEAF, SHORT, Desk, Forest, new_desk, new_forest
from .rate import order_motion, race
from .tree import grow

BLOCK = 10_000  # the most bodies in an average block, which then fits a core's cache
MOST_BLOCKS = 1024  # every block looks at every other
WORTH_SHARING = 4000  # bodies: fewer are done before another thread has woken


class _Masses(NamedTuple):
    heavies: Ints  # the bodies to sum exactly, heaviest first
    total: float  # gm of the other massive bodies
    typical: float  # and their mean gm, weighted by mass, or 1 if there are none


class Multipole:
    """A planar fast multipole method for Plummer-softened gravity.

    Arrays are contiguous float64 of shape (n,). `gm` is G × mass, and 0 for a body that feels
    gravity but exerts none. Unsoftened bodies on one point ignore each other. Results depend on
    the arguments alone, bit for bit: not on the number of threads, nor on earlier calls.
    A position or mass that is not finite makes them all NaN. Any units will do in which
    distances lie between 1e-40 and 1e50. An instance serves one caller at a time.
    """

    def __init__(self, threads: int | None = None) -> None:
        """`threads` defaults to the number of cores that this process may use."""
        if threads is not None and threads < 1:
            raise ValueError(f"threads must be at least 1, not {threads}")
        self.threads, self._crew = threads, Crew()
        # Scratch, which grows as needed and carries nothing from one call to the next.
        self._forest = new_forest(0, 0)
        self._desks: list[Desk] = []
        self._desk_size = 2 * CHUNK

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
        (gm + gm)/s³ or |v - v|²/s², at the softened distance s. Otherwise returns 0.
        """
        n, softening2 = _length(x, y, gm, ax, ay, vx, vy), float(softening2)
        masses = _weigh(x, y, gm)
        if math.isnan(masses.total):
            ax[:] = ay[:] = math.nan
            return 0.0 if vx is None else math.nan
        forest, heavies = self._plant(x, y, gm, masses), masses.heavies
        self._share(n, pull, forest, softening2, masses.typical)
        on_heavies = np.empty((len(forest.runs), len(heavies), 2))
        self._share(n, collect, forest.dealt, x, y, gm, softening2, ax, ay, heavies, on_heavies)
        if len(heavies):
            ax[heavies], ay[heavies] = on_heavies.sum(axis=0).T
        if vx is None or vy is None:
            return 0.0
        motion, rates = np.zeros((3, n + LEAF)), np.zeros(len(forest.spans))
        order_motion(forest, vx, vy, motion)
        self._share(n, race, forest, softening2, motion, rates)
        return max(float(rates.max()), heavy_rate(x, y, vx, vy, gm, heavies, softening2))

    def potential(self, x: Floats, y: Floats, gm: Floats, softening2: float) -> float:
        """G times the potential energy: the sum over pairs of -gm × gm / s."""
        n, softening2 = _length(x, y, gm), float(softening2)
        masses = _weigh(x, y, gm)
        if math.isnan(masses.total):
            return math.nan
        forest = self._plant(x, y, gm, masses)
        shares = np.zeros(len(forest.spans))
        self._share(n, bind, forest, softening2, shares)
        return float(shares.sum()) + heavy_energy(x, y, gm, masses.heavies, softening2)

    def _plant(self, x: Floats, y: Floats, gm: Floats, masses: _Masses) -> Forest:
        """Build the trees."""
        n = len(x)
        blocks = _blocks(n)
        cuts = np.empty((blocks, 2))
        choose_cuts(x, y, np.empty((2, blocks * SAMPLES)), cuts)
        runs, spans = (
            np.empty((-(-n // CHUNK), blocks + 1), np.int64),
            np.empty((blocks, 2), np.int64),
        )
        heavy = gm[masses.heavies[-1]] if len(masses.heavies) else math.inf
        cells = 4 * n // LEAF  # enough unless the trees are very lopsided
        while True:
            if n > len(self._forest.slots) or cells > len(self._forest.links):
                self._forest = new_forest(n + n // 8, cells + cells // 8)
            forest = self._forest._replace(runs=runs, spans=spans)
            self._share(n, deal, forest, x, y, gm, cuts, heavy)
            cells = self._share(n, grow, forest, n, masses.typical, masses.total)
            if cells <= len(forest.links):
                return forest

    def _share(self, n: int, stage: Callable[..., None], *arguments: Any) -> int:
        """Run a stage for `n` bodies on all threads. Returns the number of cells that it made."""
        threads = min(self.threads or usable_cores(), _blocks(n))
        while True:
            while len(self._desks) < threads:
                self._desks.append(new_desk(self._desk_size))
            counters = np.zeros(3, np.int64)
            self._crew.share(stage, self._desks[:threads], counters, *arguments)
            if not counters[SHORT]:
                return int(counters[CELLS])
            self._desks, self._desk_size = [], 2 * self._desk_size


def _blocks(n: int) -> int:
    """A power of two. Middling swarms get smaller blocks, so that a few threads can share them."""
    wanted = max(n // BLOCK, min(n // WORTH_SHARING, 4))
    return min(1 << wanted.bit_length(), MOST_BLOCKS)


def _length(*columns: Floats | None) -> int:
    """The kernels check no bounds."""
    lengths = {len(column) for column in columns if column is not None}
    if len(lengths) > 1:
        raise ValueError(f"the arrays must be of one length, not {sorted(lengths)}")
    return lengths.pop()


def _weigh(x: Floats, y: Floats, gm: Floats) -> _Masses:
    top = np.empty(MOST_HEAVY + 1, np.int64)
    heavy, total, squares = weigh(x, y, gm, top)
    return _Masses(top[:heavy], total, squares / total if squares else 1.0)
