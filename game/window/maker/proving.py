"""Plays the mission that is being made, a little in each frame, to see whether it is sound."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from typing import Any, Literal

from ....components import BodyError
from ....levels import Level, LevelError
from ....levels.document import REMOVE, Draft
from ....levels.files.loader import load_text
from ....levels.missions import Action
from ....levels.model.keys import Scope
from ....levels.model.source import Source
from ....systems.core.errors import SimulationError
from ...missions.proof import Outcome, playing_out
from ..model.scene import Attachment, Scene
from .plan import Plan
from .recording import stars_for

BUDGET = 0.006  # seconds of a frame
QUIET = 0.3  # seconds after an edit, before the mission is tried
State = Literal["checking", "unwon", "proven", "flawed"]


def level_of(scene: Scene) -> Level:
    """The level that a scene's document loads to. Raises LevelError."""
    text = scene.history.draft.document.text
    return load_text(text.encode(), Source(folder=scene.sim.level.source.folder))


class Proof(Attachment):
    """What `gravbox check --solve` would say of the mission."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.state: State = "checking"
        self.flaw = ""
        self.replay_failed = False
        """Whether the player's last win was lost when it was played again."""
        self._checked: Draft | None = None
        self._check: Iterator[None] | None = None
        self._replay: Iterator[None] | None = None
        self._wait = 0.0

    @property
    def replaying(self) -> bool:
        return self._replay is not None

    def offer(self, level: Level, actions: list[dict[str, Any]]) -> None:
        """Make a win the solution, once it has been played again and has won."""
        self._replay, self.replay_failed = self._adopt(level, actions), False

    def update(self, elapsed: float) -> None:
        """Do a little of the work. It may leave another simulation as esper's current one."""
        if self._checked is not self.scene.history.draft:
            self._checked, self._check = self.scene.history.draft, self._prove()
            self.state, self._wait = "checking", QUIET
        self._wait -= elapsed
        try:
            if self._replay and next(self._replay, True):
                self._replay = None
            elif self._check and self._wait <= 0 and not self._replay and next(self._check, True):
                self._check = None
        except (LevelError, BodyError, SimulationError) as error:
            self._replay = self._check = None
            self.state, self.flaw = "flawed", f"It cannot be played: {error}"

    def _adopt(self, level: Level, actions: list[dict[str, Any]]) -> Iterator[None]:
        scope = Scope(level.mode, level.si)
        win = yield from _played(level, [Action.read(action, scope) for action in actions])
        self.replay_failed = win.state != "won"
        if not self.replay_failed:
            stars = stars_for(level, win) or REMOVE
            self.replay_failed = bool(
                Plan.of(self.scene).attempt({("stars",): stars, ("solution",): actions})
            )

    def _prove(self) -> Iterator[None]:
        if not Plan.of(self.scene).mission.goals:
            self.state = "unwon"
            return
        level, flaw = level_of(self.scene), ""
        if (yield from _played(level, ())).state == "won":
            flaw = "It is won by doing nothing. Make a goal harder, or move it."
        elif level.solution and (end := (yield from _played(level, level.solution))).state != "won":
            flaw = f"The solution no longer wins: {end.reason}. Play and win it again."
        self.state, self.flaw = "flawed" if flaw else "proven" if level.solution else "unwon", flaw


def _played(level: Level, actions: Sequence[Action]) -> Generator[None, None, Outcome]:
    return playing_out(level, actions, level.limits.time, BUDGET)
