"""One open level: its simulation, its view, its pace, and the one path for edits."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import esper

from ....components import BodyError, Camera, Overlays
from ....components.camera import Point
from ....levels import LevelError
from ....systems.camera import CameraSystem
from ....systems.core.errors import SimulationError
from ....systems.events import Merged
from ....systems.input import InputSystem
from ...simulation import Simulation
from ..editing.commands import Command, Reset
from ..editing.history import History
from ..instruments.arrows import Arrows
from ..instruments.charts import Recorder
from ..instruments.preview import Preview
from ..instruments.throws import ThrowSystem
from . import framing
from .notices import Notice, Notices
from .pace import Pace
from .view import View
from .warmup import Readiness

if TYPE_CHECKING:
    from ....systems.rendering import RenderSystem

LONGEST_FRAME = 0.1  # seconds of real time that one frame may stand for; a stall is not made up
BUDGET = 0.02  # seconds of physics in a frame, past which the scene slows down


class Scene:
    """It adds `input` and `camera` to the simulation, and `close` takes them out again."""

    def __init__(self, sim: Simulation, size: Point = (1280, 720)) -> None:
        self.sim = sim
        self.source = sim.level.path
        """The level's file. For a scene that was kept, the level that it was built in."""
        self.overrides = sim.level.source.overrides
        """What `--set` changed in that level."""
        self.kept_in: Path | None = None
        """Where it was last kept, if it was."""
        self.paused = False
        self.held = False
        """Time stands still while the player has hold of a body."""
        self.history = History(sim, self._permits)
        self.notices = Notices()
        self.guards: list[Callable[[Command], str | None]] = []
        """Each may refuse a command, by giving the reason."""
        self.before_edit: list[Callable[[Command], object]] = []
        """Called with each command that no guard refused, while the scene is still unchanged."""
        self.on_close: list[Callable[[], object]] = []
        self.camera, self.overlays = Camera(size=size), Overlays(set(sim.level.show))
        self.tracker = CameraSystem(self.camera, self.overlays)
        self.preview, self.recorder = Preview(), Recorder()
        self.arrows = Arrows(sim.world, self.camera, self.overlays)
        self.ruler: tuple[Point, Point] | None = None
        """Its two ends in the world."""
        self.throws = ThrowSystem() if sim.level.mode == "earth" else None
        self._input = InputSystem(self.perform)
        self._renderer: RenderSystem | None = None
        self._readiness = Readiness(sim.world)
        sim.add_system(self._input, before=sim.systems[0])
        sim.add_system(self.tracker)
        if self.throws:
            sim.add_system(self.throws)
        self._entity = esper.create_entity(self.camera, self.overlays)
        self._stop_listening = sim.on(Merged, self._merged)
        self.view, self.opening_rules = View(sim, self.tracker), sim.world.rules
        self.pace = Pace(sim.level, framing.natural_warp(sim.world, size[0] / self.camera.scale))

    @property
    def title(self) -> str:
        return self.sim.level.name or "Untitled"

    @property
    def built(self) -> bool:
        """Whether the player has made edits that no file holds."""
        return self.history.built

    @built.setter
    def built(self, built: bool) -> None:
        self.history.built = built

    @property
    def attempt_in_progress(self) -> bool:
        """Whether the player has begun a mission, and not yet won or lost it."""
        sim = self.sim
        if not (sim.mission and sim.level.goals):
            return False
        attempt = sim.mission.attempt
        waited = sim.time - sim.level.time > self.pace.start  # for more than a second of play
        begun = waited or attempt.launches > 0 or sim.mission.engine.spent > 0
        return begun and attempt.state == "playing" and attempt.aided != "watched"

    @property
    def replaying(self) -> bool:
        """Whether the events now heard are of the way to a point on the timeline."""
        return self.history.target is not None

    @property
    def ready(self) -> bool:
        """Whether the kernels are compiled. Until then, time stands still."""
        return self._readiness.check(self.history.revision)

    def activate(self) -> None:
        """Make this scene's world esper's current one, as any call on its simulation does."""
        _ = self.sim.bodies

    def show_with(self, renderer: RenderSystem) -> None:
        """Have a renderer draw this scene at the end of each frame."""
        renderer.camera, renderer.overlays = self.camera, self.overlays
        self.sim.add_system(renderer, replace=self._renderer and renderer.name)
        self._renderer = renderer

    def close(self) -> None:
        for system in (self._input, self.tracker, self.throws, self._renderer):
            if system is not None:
                self.sim.remove_system(system.name)
        for undo in (self._stop_listening, *self.on_close):
            undo()
        esper.delete_entity(self._entity, immediate=True)
        self.sim.world.trails.set_frame()

    # Time

    def advance(self, elapsed: float) -> None:
        """Run one frame, `elapsed` real seconds after the last."""
        sim = self.sim
        self.activate()
        self.settle()  # first, as an edit may call for kernels that are not compiled yet
        history, covered = self.history, min(elapsed, LONGEST_FRAME)
        try:
            if self.ready and self.replaying:
                target = max(history.target or 0.0, sim.time)
                sim.advance_to(target, budget=BUDGET)
                if sim.time >= target or sim.halted:
                    history.target = None
                return
            if self.ready and not (self.paused or self.held):
                history.begin_frame(covered)
                sim.advance(covered * self.pace.warp, budget=BUDGET)
                self.notices.pop("stopped", None)
                self.pace.measure(elapsed, sim.world.elapsed)
                return
        except (SimulationError, BodyError) as error:
            self.paused, history.target = True, None
            self.notices.problem("stopped", str(error))
        self.pace.forget()
        sim.idle()

    def seek(self, time: float) -> None:
        """Pause, and go to a time: along the timeline, or on beyond its end."""
        self.settle()
        self.paused = True
        self.history.seek(time)

    def step(self, direction: int) -> None:
        """Go one frame's worth of time forward or back; at least one fixed step."""
        now, length = self.history.target, max(self.pace.warp / 60, self.sim.world.rules.step or 0)
        self.seek((self.sim.time if now is None else now) + direction * length)

    # Edits

    def submit(self, command: Command) -> None:
        """Have a command performed at the start of the next frame."""
        self._input.queue.append(command)

    def perform(self, command: Command) -> bool:
        """Apply a command now, unless it is refused. Returns whether it was applied."""
        if refusal := self.attempt(command):
            self.notices["refused"] = Notice(refusal, "problem")
        return not refusal

    def attempt(self, command: Command) -> str | None:
        """As `perform`, but it returns why a command was refused, for the caller to show."""
        if refusal := self.refusal(command):
            return refusal
        for observer in self.before_edit:
            observer(command)
        try:
            self.history.apply(command)
        except (BodyError, LevelError) as error:
            return str(error)
        return None

    def refusal(self, command: Command) -> str | None:
        """Why a guard would refuse a command, if one would."""
        return next(filter(None, (guard(command) for guard in self.guards)), None)

    def settle(self) -> None:
        """Perform what is queued, without waiting for a frame."""
        self._input.process()

    def reset(self) -> None:
        self._input.queue.clear()
        if self.perform(Reset()):
            self.kept_in = None  # what is built next is another scene
            if self.notices.pop("stopped", None):
                self.paused = False
            self.view.restart()

    def _permits(self, command: Command) -> bool:
        if refusal := self.refusal(command):
            self.notices["refused"] = Notice(refusal, "problem")
        else:
            self.notices.pop("stopped", None)
        return not refusal

    def _merged(self, event: Merged) -> None:
        self.tracker.merged(event)
        if self._renderer and not self.replaying:
            self._renderer.merged(event)
