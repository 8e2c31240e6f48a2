"""Undo, redo, and moving along the timeline."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ....levels.document import Draft, State
from ...epochs import start_of
from ...simulation import Simulation, Snapshot
from .commands import Adjustment, Command, Restore, RunAgain
from .timeline import Keyframe, Timeline

MEMORY = 128 << 20  # bytes for undoing; the last edit is kept whatever its size
DEPTH = 200  # edits; the timeline reaches no further back than the edit before these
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
        self.draft = _new_draft(State(sim.level, sim.bodies.copy(), sim.time))
        """The level's document, which follows the edits."""
        self.adjustments: tuple[Adjustment, ...] = ()
        """What the sliders have set since the start, and no later edit has changed, in order."""
        self._stroke: object = None
        self._played = 0.0

    @property
    def span(self) -> tuple[float, float]:
        """The first and the last time on the timeline."""
        frames, now = self.timeline.frames, self.sim.time
        return (frames[0].time, max(frames[-1].time, now)) if frames else (now, now)

    def apply(self, command: Command) -> None:
        """Apply an edit so that it can be undone. If it raises, nothing is noted."""
        self.sim.mark_start()  # an edit before the first frame is no part of the level
        continued = command.stroke is not None and command.stroke is self._stroke
        if not continued:
            self.draft = self.draft.settled()
        before = None if continued else self._keyframe()
        state = _state(before.snapshot) if before else self._state_during_stroke()
        readings = [each.reading(self.sim) for each in self.adjustments]
        command.apply(self.sim)
        after = Keyframe.of(self.sim, edit=True)
        self._follow_adjustments(command, readings)
        self._follow(command, state, _state(after.snapshot))
        if before:
            self.timeline.add(before)
            self._remember(before)
        self.timeline.add(replace(after, draft=self.draft, adjustments=self.adjustments))
        self.modified = self.modified if command.modifies is None else command.modifies
        self._changed(command.stroke)

    def begin_with(self, draft: Draft, modified: bool) -> None:
        """Give a new scene the edits that were made in another scene of the same level."""
        RunAgain(draft, draft.settled().level).apply(self.sim)
        self.draft, self.modified = draft, modified
        self._changed(None)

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
            self.timeline.add(self._keyframe())
            self._played = 0.0

    def seek(self, time: float) -> None:
        """Restore the keyframe before a time, and set `target` for the replay of the rest."""
        sim, timeline = self.sim, self.timeline
        if not timeline.frames or timeline.frames[-1].time < sim.time > time:
            timeline.add(self._keyframe())  # so that the present can be returned to
        time = max(time, self.span[0])
        here, there = timeline.index(sim.time), timeline.index(time)
        frame, between = timeline.frames[there], timeline.frames[here + 1 : there + 1]
        is_far = len(between) > (0 if sim.time < timeline.thinned_until else MAX_REPLAYED)
        if time < sim.time or is_far or any(each.edit for each in between):
            if not self._permits(Restore(frame.snapshot)):
                return
            if self._stroke is not _SCRUB:  # playing on would lose the edits that lie ahead
                last = timeline.frames[-1]
                self._remember(last if last.time == sim.time else self._keyframe())
            if is_far or len(between) > 2:  # an edit has two keyframes
                sim.world.trails.clear()  # or a chord would bridge the jump
            self._restore(frame)
            self._changed(_SCRUB)
        self.target = time if time > sim.time else None

    def _keyframe(self) -> Keyframe:
        return replace(Keyframe.of(self.sim, draft=self.draft), adjustments=self.adjustments)

    def _restore(self, frame: Keyframe) -> None:
        Restore(frame.snapshot).apply(self.sim)
        self.draft, self.adjustments = frame.draft or self.draft, frame.adjustments

    def _state_during_stroke(self) -> State:
        """The scene now. While time stands still, the stroke's last command has left a copy."""
        sim, last = self.sim, self.draft.last_state
        return (
            last
            if last and last.time == sim.time
            else State(sim.level, sim.bodies.copy(), sim.time)
        )

    def _follow(self, command: Command, before: State, after: State) -> None:
        """Bring the draft up to date with a command."""
        if command.modifies is False or after.level.date != before.level.date:  # a fresh start
            self.draft = _new_draft(after)
        elif command.modifies:
            self.draft = command.rewrite(self.draft.followed(before, after))

    def _follow_adjustments(self, command: Command, before: list[float | None]) -> None:
        """Forget those that a command has overruled. `before` has their readings before it."""
        if command.modifies is False:
            self.adjustments = ()
        elif isinstance(command, Adjustment):
            others = (each for each in self.adjustments if each.subject != command.subject)
            self.adjustments = (*others, command)
        elif command.modifies:
            pairs = zip(self.adjustments, before, strict=True)
            self.adjustments = tuple(each for each, old in pairs if each.reading(self.sim) == old)

    def _remember(self, frame: Keyframe) -> None:
        self.undos.append(UndoPoint(frame, self.modified))
        self.redos.clear()
        if len(self.undos) > DEPTH:
            self.timeline.start_with(self.undos.pop(0).frame)
        while len(self.undos) > 1 and sum(mark.frame.size for mark in self.undos) > MEMORY:
            del self.undos[0]

    def _swap(self, source: list[UndoPoint], other: list[UndoPoint]) -> None:
        if source and self._permits(Restore(source[-1].frame.snapshot)):
            mark = source.pop()
            other.append(UndoPoint(self._keyframe(), self.modified))
            if mark.frame not in self.timeline.frames or mark.frame.time > self.sim.time:
                self.sim.world.trails.clear()
            self._restore(mark.frame)
            self.timeline.end_with(mark.frame)
            self.modified = mark.modified
            self._changed(None)

    def _changed(self, stroke: object) -> None:
        self._stroke, self.target, self._played = stroke, None, 0.0
        self.revision += 1


def _state(snapshot: Snapshot) -> State:
    return State(snapshot.level, snapshot.state.bodies, snapshot.time)


def _new_draft(state: State) -> Draft:
    return Draft.of(state, lambda level: start_of(level).bodies)
