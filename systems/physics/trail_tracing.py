"""Adds points to the trails inside a step, for integrators whose steps turn too far for a chord.

`trail_sampling` looks at the ends of each step. Here each trail gets evenly timed points between
them, as many as its turn over the step calls for. They are added only up to the shown time.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ...components.camera import CENTER_OF_MASS, NOBODY
from .compiler import Floats, inner, kernel
from .integrators.interface import DenseOutput
from .table import AXES, END, MASS, START, Plan, X, Y, Z
from .trail_sampling import (
    BODY,
    LONGEST_WAIT,
    ORIGIN,
    POINT_TIME,
    SIZE,
    TOWARD,
    TURN,
    WRITTEN,
    TrailData,
    frame_at,
    state_in_frame,
    turn,
)
from .vectors.lanes import LANES, counting_from, lane, spread
from .vectors.tracing import Lanes
from .vectors.triples import minus, plus, times

Places = tuple[Any, Any, Any]
"""An x, a y and a z, with a place in each lane."""
MAX_PIECES = 64  # of one trail in one step
# A point is left out if the run is sure to go on for this many times what its trail now covers.
OVERWRITTEN = 4.0


@cache
def tracer_for(path: DenseOutput) -> Callable[[Floats, Plan, TrailData, float], None]:
    """A kernel (table, plans, trails, share), which adds the open step's points up to a share."""
    positions = path.positions
    if positions is None:
        return _trace_nothing

    @inner(forceinline=True)
    def place(table: Floats, h: float, body: int, shares: Lanes) -> Places:
        z = positions(table, h, body, Z, shares) if AXES > Z else spread(0.0)
        return positions(table, h, body, X, shares), positions(table, h, body, Y, shares), z

    @inner()
    def into_frame(
        table: Floats, h: float, origin: int, toward: int, shares: Lanes, places: Places
    ) -> Places:
        moment: Places = spread(0.0), spread(0.0), spread(0.0)
        total = 0.0
        for i in range(table.shape[1]) if origin == CENTER_OF_MASS else range(origin, origin + 1):
            weight = table[MASS, i] if origin == CENTER_OF_MASS else 1.0
            if weight:
                moment, total = plus(moment, weight, place(table, h, i, shares)), total + weight
        center = times(1 / total if total > 0 else 0.0, moment)
        x, y, z = minus(places, center)
        if toward == NOBODY:
            return x, y, z
        dx, dy, _ = minus(place(table, h, toward, shares), center)
        dx = dx + 1e-150  # with no direction at all, the frame is unturned
        length = math.sqrt(dx * dx + dy * dy)
        return (dx * x + dy * y) / length, (dx * y - dy * x) / length, z

    def trace(table: Floats, plans: Plan, trails: TrailData, share: float) -> None:
        plan, (points, rings, memory) = plans[0], trails
        last, done, h = len(rings) - 1, plan.traced, plan.end - plan.start
        plan.traced = max(share, done)
        if not (last and share > done and h > 0):
            return
        origin, toward = rings[last, ORIGIN], rings[last, TOWARD]
        frames = frame_at(table, START, origin, toward), frame_at(table, END, origin, toward)
        start, timed_pieces = plan.origin + plan.start, h / memory[last, LONGEST_WAIT]
        for t in range(last):
            body, size, written = rings[t, BODY], rings[t, SIZE], rings[t, WRITTEN]
            _, before = state_in_frame(table, START, body, origin != NOBODY, frames[0])
            _, after = state_in_frame(table, END, body, origin != NOBODY, frames[1])
            ahead, aside = turn(before, after)
            if aside <= TURN * ahead and timed_pieces <= 1:
                continue
            slot = written
            if written >= size:
                slot %= size
                if plan.sure_until - plan.end > OVERWRITTEN * (start - points[t, slot, POINT_TIME]):
                    continue
            wanted = max(aside / (TURN * ahead) if ahead > 0 else MAX_PIECES, timed_pieces)
            pieces = math.ceil(min(wanted, MAX_PIECES))
            first, stop = int(done * pieces) + 1, min(int(share * pieces) + 1, pieces)
            for k in range(first, stop, LANES):
                shares = counting_from(k) * (1 / pieces)
                places = place(table, h, body, shares)
                if origin != NOBODY:
                    places = into_frame(table, h, origin, toward, shares, places)
                slot = _add_points(points[t], slot, size, stop - k, places, start + h * shares)
            rings[t, WRITTEN] += max(stop - first, 0)

    return kernel(_nrt=False, deferred=True)(trace)


@inner(forceinline=True)
def _add_points(
    ring: Floats, slot: int, size: int, count: int, places: Places, times: Lanes
) -> int:
    """Write the points of the first `count` lanes from a slot on. Returns the next slot."""
    for n in range(LANES):  # a constant bound lets the compiler unroll this
        if n < count:
            point = ring[np.uint64(slot)]
            for axis in range(AXES):
                point[axis] = lane(places[axis], n)
            point[POINT_TIME] = lane(times, n)
            slot = slot + 1 if slot + 1 < size else 0
    return slot


@inner(forceinline=True)
def _trace_nothing(table: Floats, plans: Plan, trails: TrailData, share: float) -> None:
    """The ends of short steps are enough."""
