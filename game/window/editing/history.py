"""Undo, redo, and moving along the timeline."""

from collections.abc import Callable
from dataclasses import dataclass

from ...simulation import Simulation
from .commands import Command, Restore
from .timeline import Keyframe, Timeline

MEMORY = 128 << 20  # bytes for undoing; the last edit is kept whatever its size
DEPTH = 200  # edits
MAX_REPLAYED = 8  # keyframes; a jump this short is replayed, which keeps the trails whole
_SCRUB = object()


@dataclass(frozen=True)
class UndoPoint:
    """A state to return to."""

    frame: Keyframe
    modified: bool


class History:
    """Records edits. An undo returns the scene and its clock to the moment before the edit."""

    def __init__(self, sim: Simulation, permits: Callable[[Command], bool]) -> None:
        self.sim, self._permits = sim, permits
        self.timeline = Timeline()
        self.undos: list[UndoPoint] = []
        self.redos: list[UndoPoint] = []
        self.modified = False
        """Whether the player has made edits that no file holds."""
        self.target: float | None = None
        """The time that the scene is replaying towards, if it is."""
        self.revision = 0
        """Rises with every edit and every jump."""
        self._stroke: object = None
        self._played = 0.0

    @property
    def span(self) -> tuple[float, float]:
        """The first and the last time on the timeline."""
        frames, now = self.timeline.frames, self.sim.time
        return (frames[0].time, max(frames[-1].time, now)) if frames else (now, now)

    def apply(self, command: Command) -> None:
        """Apply an edit so that it can be undone. If it raises, nothing is noted."""
        continued = command.stroke is not None and command.stroke is self._stroke
        before = None if continued else Keyframe.of(self.sim)
        command.apply(self.sim)
        if before:
            self.timeline.add(before)
            self._remember(before)
        self.timeline.add(Keyframe.of(self.sim, edit=True))
        self.modified = self.modified if command.modifies is None else command.modifies
        self._changed(command.stroke)

    def undo(self) -> None:
        self._swap(self.undos, self.redos)

    def redo(self) -> None:
        self._swap(self.redos, self.undos)

    def begin_frame(self, elapsed: float) -> None:
        """Call this before each frame of ordinary play. It drops the keyframes that lie ahead."""
        self.timeline.cut(self.sim.time)
        self._played += elapsed
        if self._stroke is _SCRUB:
            self._stroke = None
        if self._played >= self.timeline.interval and not self.sim.halted:
            self.timeline.add(Keyframe.of(self.sim))
            self._played = 0.0

    def seek(self, time: float) -> None:
        """Restore the keyframe before a time, and set `target` for the replay of the rest."""
        sim, timeline = self.sim, self.timeline
        if not timeline.frames or timeline.frames[-1].time < sim.time > time:
            timeline.add(Keyframe.of(sim))  # so that the present can be returned to
        time = max(time, self.span[0])
        here, there = timeline.index(sim.time), timeline.index(time)
        frame, between = timeline.frames[there], timeline.frames[here + 1 : there + 1]
        if time < sim.time or len(between) > MAX_REPLAYED or any(each.edit for each in between):
            if not self._permits(Restore(frame.snapshot)):
                return
            if self._stroke is not _SCRUB:  # playing on would lose the edits that lie ahead
                last = timeline.frames[-1]
                self._remember(last if last.time == sim.time else Keyframe.of(sim))
            if len(between) > 2:  # an edit has two keyframes
                sim.world.trails.clear()  # or a chord would bridge the jump
            Restore(frame.snapshot).apply(sim)
            self._changed(_SCRUB)
        self.target = time if time > sim.time else None

    def _remember(self, frame: Keyframe) -> None:
        self.undos.append(UndoPoint(frame, self.modified))
        self.redos.clear()
        while len(self.undos) > 1 and (
            len(self.undos) > DEPTH or sum(mark.frame.size for mark in self.undos) > MEMORY
        ):
            del self.undos[0]

    def _swap(self, source: list[UndoPoint], other: list[UndoPoint]) -> None:
        if source and self._permits(Restore(source[-1].frame.snapshot)):
            mark = source.pop()
            other.append(UndoPoint(Keyframe.of(self.sim), self.modified))
            if mark.frame not in self.timeline.frames or mark.frame.time > self.sim.time:
                self.sim.world.trails.clear()
            Restore(mark.frame.snapshot).apply(self.sim)
            self.timeline.end_with(mark.frame)
            self.modified = mark.modified
            self._changed(None)

    def _changed(self, stroke: object) -> None:
        self._stroke, self.target, self._played = stroke, None, 0.0
        self.revision += 1
