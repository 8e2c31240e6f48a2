"""The recent past, as snapshots from which any time between them can be played again."""

from bisect import bisect_right
from dataclasses import dataclass
from math import inf

import numpy as np

from ....components import Bodies
from ....levels.document import Draft
from ....systems.core.snapshot import WorldSnapshot
from ....systems.core.world import Baseline
from ...simulation import Simulation, Snapshot
from .commands import Adjustment

MEMORY = 256 << 20  # bytes
MIN_INTERVAL = 0.5  # seconds of play between keyframes
MIN_SPAN = 30.0  # seconds of play that the memory must cover, so large scenes get fewer
MAX_PLAIN = 300  # keyframes that only shorten a replay; the older ones are thinned out
RECENT = round(MIN_SPAN / MIN_INTERVAL)  # the newest of those, which all stay
MAX_KEYFRAMES = 2400  # of any kind: a drag makes one in each frame, and these cover MIN_SPAN of it
_OVERHEAD = 16 << 10  # bytes of Python objects around a snapshot's arrays
_OBJECT_SIZE = 300  # bytes for each part, and for each body that has a shape or the like


@dataclass(frozen=True, eq=False)
class Keyframe:
    snapshot: Snapshot
    size: int
    """In bytes."""
    edit: bool
    """Whether the player made this state, so that no replay leads to it."""
    draft: Draft | None = None
    """The level's document, as the edits up to then have left it."""
    adjustments: tuple[Adjustment, ...] = ()
    """What the sliders had set by then."""

    @classmethod
    def of(cls, sim: Simulation, edit: bool = False, draft: Draft | None = None) -> "Keyframe":
        snapshot = sim.snapshot()
        objects = len(sim.bodies.parts) + len(sim.bodies.extras)
        size = _OVERHEAD + _OBJECT_SIZE * objects + _size(snapshot.state)
        return cls(snapshot, size, edit, draft)

    @property
    def time(self) -> float:
        return self.snapshot.time


class Timeline:
    """Keyframes in order of time.

    In long play the older ones lie ever further apart, so the memory stays the same and any time
    can still be reached. The oldest are dropped only in a large scene, or after very many edits.
    """

    def __init__(self) -> None:
        self.frames: list[Keyframe] = []
        self.size = 0
        self.thinned_until = -inf
        """Before this time, the keyframes may be far apart."""

    @property
    def interval(self) -> float:
        """Seconds of play after which the next keyframe is due."""
        return max(MIN_INTERVAL, MIN_SPAN * self.frames[-1].size / MEMORY) if self.frames else 0.0

    def add(self, frame: Keyframe) -> None:
        self.cut(frame.time)
        last = self.frames[-1] if self.frames else None
        if last and last.edit and frame.edit and last.time == frame.time:
            self._drop(-1)  # a drag makes many edits in one instant
        self.frames.append(frame)
        self.size += frame.size
        if not frame.edit:
            self._thin()
        while len(self.frames) > (1 if self.size > MEMORY else MAX_KEYFRAMES):
            self._drop(0)

    def cut(self, time: float) -> None:
        """Forget what comes after a time."""
        while self.frames and self.frames[-1].time > time:
            self._drop(-1)
        self.thinned_until = min(self.thinned_until, time)

    def start_with(self, frame: Keyframe) -> None:
        """Forget what comes before a keyframe, if it is here."""
        for _ in range(self.frames.index(frame) if frame in self.frames else 0):
            self._drop(0)

    def end_with(self, frame: Keyframe) -> None:
        """Forget what comes after a keyframe. If it is of another run, start again from it."""
        while self.frames and self.frames[-1] is not frame:
            self._drop(-1)
        if not self.frames:
            self.add(frame)

    def index(self, time: float) -> int:
        """The index of the last keyframe at or before a time."""
        return max(bisect_right(self.frames, time, key=lambda frame: frame.time) - 1, 0)

    def _thin(self) -> None:
        """Drop the keyframe that leaves the shortest gap. Those before and after an edit stay."""
        frames = self.frames
        plain = [k for k in range(1, len(frames) - 1) if not (frames[k].edit or frames[k + 1].edit)]
        if len(plain) > MAX_PLAIN:
            index = min(plain[:-RECENT], key=lambda k: frames[k + 1].time - frames[k - 1].time)
            self._drop(index)
            self.thinned_until = max(self.thinned_until, frames[index].time)

    def _drop(self, index: int) -> None:
        self.size -= self.frames.pop(index).size


def _size(held: object) -> int:
    if isinstance(held, np.ndarray | bytes):
        return held.nbytes if isinstance(held, np.ndarray) else len(held)
    if isinstance(held, WorldSnapshot | Bodies | Baseline):  # objects are counted, not measured
        held = [value for name, value in vars(held).items() if name not in ("parts", "extras")]
    if isinstance(held, dict):
        held = list(held.values())
    return sum(map(_size, held)) if isinstance(held, list | tuple) else 0
