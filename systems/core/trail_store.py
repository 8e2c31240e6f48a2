"""The store of trails: a ring buffer of points for each body that has one, within a budget."""

from math import inf
from typing import Any

import numpy as np

from ...components import Bodies, Trail
from ...components.axes import with_axes
from ...components.camera import CENTER_OF_MASS, NOBODY
from ..physics import table as flat_table
from ..physics.compiler import Floats, Ints
from ..physics.dimensions import for_axes
from ..physics.trail_sampling import (
    BODY,
    DUE,
    LONGEST_WAIT,
    MEMORY_SIZE,
    SIZE,
    WRITTEN,
    TrailData,
    copy_points,
    sample,
)

BUDGET = 1 << 18  # points in all trails together
MAX_TRAILS = 2048  # the bodies that were spawned first get them
TIMED_POINTS = 40  # a trail with a duration gets at least this many, so that it fades evenly

_NO_SERIAL, _FRAME_ROW = np.array([0]), np.array([-1])


class Trails:
    """Points (x, y, time), or (x, y, z, time), in the frame of reference that `set_frame` chose.

    Trail t belongs to `serials[t]`. Its newest point is `points[t, (written[t] - 1) % size[t]]`,
    and it has `min(written[t], size[t])`. A body's present position is not among them. Two points
    with the same time are not joined: the body jumped from the one to the other.
    """

    def __init__(self, axes: int = 2) -> None:
        self.serials: Ints = np.empty(0, np.int64)
        self.points: Floats = np.empty((0, 1, axes + 1))
        self.rings: Ints = np.full((1, 3), NOBODY, np.int64)
        self.memory: Floats = np.full((1, MEMORY_SIZE), inf)
        self.frame = (NOBODY, NOBODY)
        self.rows: Ints = np.empty(0, np.int64)
        """The row of each trail's body, as of the last `fit`."""
        self._frame_rows = np.full(2, NOBODY)
        self._fitted: object = None
        self._columns: Ints | None = None  # those that `rings` holds now
        self._room = self.points  # `points` is the start of this; the rest is for new trails

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_room": self.points}  # a copy of a view would be an array of its own

    @property
    def axes(self) -> int:
        return self.points.shape[2] - 1

    @property
    def size(self) -> Ints:
        return self.rings[:-1, SIZE]

    @property
    def written(self) -> Ints:
        return self.rings[:-1, WRITTEN]

    def path(self, serial: int) -> Floats:
        """One body's points, oldest first, with a row for each."""
        for t in np.flatnonzero(self.serials == serial):
            kept = np.arange(max(self.written[t] - self.size[t], 0), self.written[t])
            return self.points[t, kept % self.size[t]]
        return np.empty((0, self.axes + 1))

    def set_frame(self, origin: int = NOBODY, toward: int = NOBODY) -> None:
        """Record from now on relative to a serial or CENTER_OF_MASS, with `toward` on +x."""
        if (origin, toward) != self.frame:
            self.frame, self._fitted = (origin, toward), None
            self.clear()

    def clear(self) -> None:
        self.written[:] = 0
        self.memory[:-1, DUE] = -inf

    def rewind(self, time: float) -> None:
        """Forget the points from this time on."""
        self._keep(np.arange(len(self.serials)), self.size.copy(), time)
        self.memory[:-1, DUE] = -inf

    def fit(self, bodies: Bodies, duration: float | None) -> None:
        """Add and drop trails for bodies that came or went, and for changed Trail lengths."""
        self.memory[-1, LONGEST_WAIT] = duration / TIMED_POINTS if duration else inf
        if self.axes != bodies.axes:
            places, times = self.points[..., :-1], self.points[..., -1:]
            self.points = np.concatenate([with_axes(places, bodies.axes), times], axis=2)
            self._room = self.points
        lengths = bodies.column(Trail)
        if self._fitted == (fitted := (bodies.layout, lengths.tobytes())):
            return
        self._fitted, self._columns = fitted, None
        self.rows = (lengths >= 2).nonzero()[0][:MAX_TRAILS]
        serials = bodies.serial[self.rows]
        share = BUDGET >> (len(serials) - 1).bit_length()  # a power of two, so it seldom changes
        size = np.minimum(lengths[self.rows], share).astype(np.int64)
        if (serials.tobytes(), size.tobytes()) != (self.serials.tobytes(), self.size.tobytes()):
            old = self.serials.searchsorted(serials)
            old[np.concatenate([self.serials, _NO_SERIAL])[old] != serials] = -1
            self._keep(old, size, inf)
        self.serials = serials
        found = [serial if serial < 0 else bodies.find(serial) for serial in self.frame]
        self._frame_rows = np.array([NOBODY if row is None else row for row in found])

    def for_table(self, columns: Ints | None = None) -> TrailData:
        """The arrays for `sample`. `columns` gives each body's column in the table; or its row."""
        if columns is not None and columns is self._columns:
            return self.points, self.rings, self.memory
        self._columns = columns
        self.rings[:-1, BODY] = self.rows if columns is None else columns[self.rows]
        for k, row in enumerate(self._frame_rows.tolist()):
            self.rings[-1, k] = row if columns is None or row < 0 else columns[row]
        return self.points, self.rings, self.memory

    def record(self, time: float, bodies: Bodies, position: Floats, velocity: Floats) -> None:
        """Sample a state whose arrays have a row for each body. Call `fit` first."""
        if len(self.serials):
            table = for_axes(flat_table, self.axes)
            state = np.empty((table.MASS + 1, len(position)))
            state[table.POSITION : table.VELOCITY] = position.T
            state[table.VELOCITY : table.ACCELERATION] = velocity.T
            if self.frame[0] == CENTER_OF_MASS:
                state[table.MASS] = bodies.mass
            for_axes(sample, self.axes)(state, table.START, time, self.for_table())

    def mark_jump(self, time: float, bodies: Bodies, rows: Ints) -> None:
        """Call it just before some bodies jump, and again just after. Call `fit` first."""
        if self.frame != (NOBODY, NOBODY):  # the frame itself may jump, and all trails with it
            rows = self.rows
        jumping = np.zeros(len(bodies), bool)
        jumping[rows] = True
        if len(trails := np.flatnonzero(jumping[self.rows])):
            self.memory[trails, DUE] = -inf
            self.record(time, bodies, bodies.position, bodies.velocity)

    def _keep(self, old: Ints, size: Ints, before: float) -> None:
        """Lay the rings out anew. Ring t takes the points of ring `old[t]`; -1 starts it empty."""
        with_frame = np.concatenate([old, _FRAME_ROW])
        rings, memory = self.rings[with_frame], self.memory[with_frame]
        new = (old < 0).nonzero()[0]
        rings[new, SIZE], rings[new, WRITTEN], memory[new] = size[new], 0, (1, 0, 0, -inf)
        changed = np.flatnonzero((rings[:-1, SIZE] != size) | ((old >= 0) & (before < inf)))
        first = self._make_room(old, int(size.max(initial=1)), reuse=not len(changed))
        points = self._room[: len(old)]
        if rings[first:-1, WRITTEN].any():  # so no kernel is called before the physics has run
            copy_points(self.points, old[first:], rings[first:], points[first:])
        if len(changed):
            written, had = rings[changed, WRITTEN, None], rings[changed, SIZE, None]
            count = np.minimum(np.minimum(written, had), size[changed, None])
            slots = np.arange(points.shape[1])
            unrolled = self.points[old[changed, None], (written - count + slots) % had]
            points[changed] = unrolled
            rings[changed, WRITTEN] = ((slots < count) & (unrolled[..., -1] < before)).sum(1)
        rings[:-1, SIZE] = size
        self.points, self.rings, self.memory = points, rings, memory

    def _make_room(self, old: Ints, width: int, reuse: bool) -> int:
        """Choose the memory for a new layout. Returns the first ring whose points must be copied.

        In the same memory, the oldest trails go and new ones come without any being copied.
        """
        kept = np.flatnonzero(old >= 0)
        dropped = old.item(0) if len(kept) and kept[0] == 0 else 0
        room, shifts = self._room[dropped:], old[kept] - dropped - kept
        fits = len(old) <= len(room) and width == room.shape[1]
        if reuse and fits and shifts.min(initial=0) == 0:  # or a ring would be written over
            self._room = room
            return int(kept[shifts > 0].min(initial=len(old)))
        self._room = np.zeros((len(old) + len(old) // 4 + 1, width, self.axes + 1))
        return 0
