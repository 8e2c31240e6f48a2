"""One open level: it runs a simulation in real time, and every edit passes through it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

import esper

from ....components import BodyError
from ....components.camera import Point
from ....levels import LevelError
from ....systems.core.errors import SimulationError
from ....systems.input import InputSystem
from ...simulation import Simulation
from ..editing.commands import Command, Reset, RunAgain
from ..editing.history import History
from .notices import Notice, Notices
from .playback import LONGEST_FRAME, Playback
from .warmup import CompileStatus

if TYPE_CHECKING:
    from ....systems.rendering import RenderSystem


class Attachment:
    """What a feature remembers about one scene, such as the samples of the graphs.

    Subclass it, and call `YourClass.of(scene)`. The scene needs to know nothing of the feature.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    @classmethod
    def of(cls, scene: Scene) -> Self:
        """Return the scene's instance of this class. It is made on first use."""
        if cls not in scene.attachments:
            scene.attachments[cls] = cls(scene)
        return scene.attachments[cls]


class Scene(Playback):
    """It adds the systems `input`, `camera` and `rendering`, and `close` removes them."""

    def __init__(self, sim: Simulation, size: Point = (1280, 720)) -> None:
        super().__init__(sim, size)
        self.source = sim.level.path
        """The level's file. For a scene that was kept, the level that it was built in."""
        self.file = sim.level.path
        """The file that it was read from, under the name that this has now."""
        self.overrides = sim.level.source.overrides
        """What `--set` changed in that level."""
        self.opening_level = sim.level
        """The level before any edit."""
        self.made_in: Scene | None = None
        """While a mission is being made or tried: the scene whose document is that mission."""
        self.held: int | None = None
        """The serial of the body that the player is holding. Time stands still meanwhile."""
        self.history = History(sim, self._permits)
        self.notices = Notices()
        self.guards: list[Callable[[Command], str | None]] = []
        """Each may refuse a command, by giving the reason."""
        self.before_edit: list[Callable[[Command], object]] = []
        """Called with each command that no guard refused, while the scene is still unchanged."""
        self.progress_checks: list[Callable[[], bool]] = []
        """Each says whether the player is in the middle of something, such as a mission."""
        self.attachments: dict[type, Any] = {}
        """The state that features keep for this scene. See `Attachment`."""
        self.on_close: list[Callable[[], object]] = []
        self._input = InputSystem(self.perform)
        self._status_in_3d = CompileStatus(sim.world, least_axes=3)
        sim.add_system(self._input, before=sim.systems[0])
        sim.add_system(self.camera_system)
        self._entity = esper.create_entity(self.camera, self.overlays)

    @property
    def title(self) -> str:
        return self.sim.level.name or "Untitled"

    @property
    def modified(self) -> bool:
        """Whether the player has made edits that no file holds."""
        return self.history.modified

    @modified.setter
    def modified(self, modified: bool) -> None:
        self.history.modified = modified

    @property
    def is_empty(self) -> bool:
        """Whether it has no bodies, parts or drawn scenery, and no mission is being made in it."""
        now, opening = self.sim.level, self.opening_level
        drawn = (now.obstacles, now.ground) != (opening.obstacles, opening.ground)
        return not (len(self.sim.bodies) or self.sim.bodies.parts or drawn or self.made_in)

    @property
    def attempt_in_progress(self) -> bool:
        """Whether leaving or resetting the scene would interrupt the player."""
        return any(check() for check in self.progress_checks)

    @property
    def replaying(self) -> bool:
        """Whether the scene is replaying its past, on the way to a point on the timeline."""
        return self.history.target is not None

    @property
    def ready(self) -> bool:
        """Whether the kernels are compiled. Until then, time stands still."""
        return self._compile_status.check(self.history.revision)

    def prepare_three_axes(self) -> bool:
        """Compile for a body that leaves the plane, after all that the scene needs as it is.

        Returns whether that is done.
        """
        return self.ready and self._status_in_3d.check(self.history.revision)

    def show_with(self, renderer: RenderSystem) -> bool:
        before = self._renderer
        if is_new := super().show_with(renderer):
            self.sim.add_system(renderer, replace=before and renderer.name)
        return is_new

    def close(self) -> None:
        for system in (self._input, self.camera_system, self._renderer):
            if system is not None:
                self.sim.remove_system(system)
        for undo in self.on_close:
            undo()
        esper.delete_entity(self._entity, immediate=True)
        self.sim.world.trails.set_frame()

    # Time

    def advance(self, elapsed: float, wait: bool = False) -> None:
        """Run one frame, `elapsed` real seconds after the last. With `wait`, time stands still."""
        sim = self.sim
        self.activate()
        self.apply_queued()  # first, as an edit may call for kernels that are not compiled yet
        if self._renderer:
            self._renderer.deaf = self.replaying
        history, covered = self.history, min(elapsed, LONGEST_FRAME)
        try:
            if self.ready and self.replaying:
                target = max(history.target or 0.0, sim.time)
                sim.advance_to(target, self.budget)
                if sim.time >= target or sim.halted:
                    history.target = None
                return
            if self.ready and not (self.paused or self.held or wait):
                history.begin_frame(covered)
                sim.advance(covered * self.pace.warp, self.budget)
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
        self.apply_queued()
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
        self.notices.drop(lambda notice: notice.until_edit)
        return None

    def refusal(self, command: Command) -> str | None:
        """Why a guard would refuse a command, if one would."""
        return next(filter(None, (guard(command) for guard in self.guards)), None)

    def apply_queued(self) -> None:
        """Perform what is queued, without waiting for a frame."""
        self._input.process()

    def reset(self) -> None:
        self._input.queue.clear()
        if self.perform(Reset()):
            if self.notices.pop("stopped", None):
                self.paused = False
            self.camera_control.restart()

    @property
    def can_run_again(self) -> bool:
        """Whether the player has built something or moved a slider, which `run_again` keeps."""
        has_changes = self.history.draft.has_edits or bool(self.history.adjustments)
        is_game = self.made_in or self.sim.endless
        return has_changes and not (is_game or self.refusal(self._rerun()))

    def _rerun(self) -> RunAgain:
        return RunAgain(self.history.draft, self.sim.level, self.history.adjustments)

    def run_again(self) -> None:
        """Play from the start, with the player's edits. The view stays as it is."""
        if self.perform(self._rerun()):
            self.notices.pop("stopped", None)
            self.paused = False

    def _permits(self, command: Command) -> bool:
        if refusal := self.refusal(command):
            self.notices["refused"] = Notice(refusal, "problem")
        else:
            self.notices.pop("stopped", None)
        return not refusal
