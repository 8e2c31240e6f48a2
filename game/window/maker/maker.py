"""Going from a scene to making a mission of it, to trying that mission, and back.

The mission is made in a scene of its own, whose clock stands at the start and whose simulation has
no goals. Trying it loads that scene's document as a real mission.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ....components import BodyError
from ....levels import Level, LevelError
from ....levels.document import REMOVE, Draft
from ....levels.errors import KeyPath
from ....levels.files.loader import load_text
from ....levels.files.saver import as_data
from ....levels.model.settings import MISSION_KEYS
from ....systems.events import Won
from ...simulation import Simulation
from ..controls.bindings import Binding
from ..editing.calendar import StartAt
from ..editing.commands import Command, Reset, Restore
from ..model.free_view import OpeningView
from ..model.introduction import Introduction
from ..model.scene import Attachment, Scene
from ..model.session import Session
from ..storage.level_file import LevelFile
from ..storage.save_store import shipped_name
from . import defaults
from .plan import Plan
from .proving import Proof, level_of
from .recording import Recording
from .tools import FIRST_GOAL_TOOL, FIRST_TOOL, START_TOOL, mission_tools

DRAWER = "maker"
ACTION = "make mission"  # its name in `session.bindings`
_FIRST_TITLE = "My mission"


class _View(Attachment):
    """The camera and the warp that the level's own text gives, until others have been written."""

    camera: object = None
    warp = math.nan


class _Before(Attachment):
    """The edits of the scene that the mission was made from, and whether no file held them."""

    draft: Draft | None = None
    modified = False
    is_sandbox = False
    """Whether that scene was no mission, so that the maker never writes to its file."""


class Maker:
    def __init__(self, session: Session) -> None:
        self.session = session
        session.tools.update(mission_tools())
        about = "Make a mission, or edit this one"
        session.bindings[ACTION] = Binding("ctrl+e", about, lambda _: self.edit(), "File")
        session.each_frame.append(self._frame)
        self._showing = session.scene

    def edit(self) -> None:
        """Start making a mission of the scene; from a mission that is being tried, go back."""
        scene = self.session.scene
        if scene.made_in is scene:
            self.session.drawer = DRAWER
        elif scene.made_in:
            self.session.navigator.go_back()
        else:
            with self._reporting():
                self._begin(scene)

    def play(self) -> None:
        """Try the mission, from its document."""
        session, scene = self.session, self.session.scene
        scene.paused = True
        session.gestures.cancel()
        scene.apply_queued()
        self.take_view()
        with self._reporting():
            trial = session.navigator.branch(Simulation(level := level_of(scene)))
            trial.made_in = scene
            trial.progress_checks.clear()  # it is not worth coming back to, but the mission is
            if not level.goals:
                trial.guards.append(_no_edits)
            Introduction.of(trial).description_left = 0.0
            recording = Recording.of(trial)

            def won(event: Won) -> None:
                if event.stars and (actions := recording.actions()):
                    Proof.of(scene).offer(level, actions)

            trial.on_close.append(trial.sim.on(Won, won))

    def leave(self) -> None:
        """Go back to the scene that the mission was made from. The mission is kept.

        After a mere look at the maker, that scene goes on from where it was.
        """
        scene, navigator = self.session.scene, self.session.navigator
        is_untouched = not (scene.history.undos or scene.history.redos)
        if is_untouched and _Before.of(scene).is_sandbox and navigator.can_swap(backwards=True):
            scene.modified = False  # the other scene has all its edits
            navigator.go_back()
        elif scene.source:
            navigator.reload(lambda: self._come_back(_Before.of(scene)))
        else:
            navigator.open(scene.mode.playground)

    def take_view(self) -> None:
        """Have the mission open with the maker's view and warp, if the player has changed them."""
        scene = self.session.scene
        view, edits, draft = _View.of(scene), {}, scene.history.draft
        if (camera := _camera_keys(scene)) != view.camera:
            edits["camera",], view.camera = camera, None
        if scene.pace.warp != view.warp:
            is_short = as_data(scene.sim.level.warp).keys() <= {"start"}
            edits[("warp",) if is_short else ("warp", "start")] = scene.pace.warp
            view.warp = math.nan
        if draft.keys.edited(edits) != draft.keys:
            scene.history.draft, scene.modified = draft.with_keys(edits), True

    def _come_back(self, before: _Before) -> None:
        scene, draft = self.session.scene, before.draft
        level = scene.sim.level
        if draft and draft.has_edits and draft.origin.source.text == level.source.text:
            scene.history.begin_with(draft, before.modified)
        scene.paused = bool(level.goals)

    def _begin(self, old: Scene) -> None:
        old.apply_queued()
        level, navigator = old.sim.level, self.session.navigator
        text = old.history.draft.with_keys(_first_edits(old)).document.text
        loaded = load_text(text.encode(), replace(level.source, overrides={}))
        sim = Simulation(loaded.changed(**dict.fromkeys(MISSION_KEYS)))
        scene = navigator.branch(sim)
        scene.made_in, scene.source, scene.paused = scene, old.source, True
        _Before.of(scene).draft, _Before.of(scene).modified = old.history.draft, old.modified
        scene.guards.append(_no_fresh_start)
        OpeningView.of(scene).include_zones(loaded)
        if is_mission(level):  # any other level stays as it is, beside the mission
            LevelFile.of(scene).take_over(LevelFile.of(old))
        else:
            LevelFile.of(scene).path, _Before.of(scene).is_sandbox = None, True
        if level.camera.width and level.warp.start:
            _View.of(scene).camera, _View.of(scene).warp = _camera_keys(scene), scene.pace.warp
        ours, theirs = scene.camera, old.camera
        if not level.goals and theirs.extent is None and theirs.follow == ours.follow:
            ours.frame((*theirs.center, theirs.center_z), (theirs.size[0] / theirs.scale, 0.0))
        self.take_view()
        scene.modified = old.modified
        Plan.of(scene).refresh()

    def _frame(self, elapsed: float) -> None:
        if (session := self.session).tools.selected == START_TOOL:
            session.tools.select(None)
            self.edit()
        scene = session.scene
        if scene is not self._showing:
            self._showing = scene
            self._arrive(scene)
        if not (editing := scene.made_in):
            return
        editing.history.target = None  # its clock stays at the start
        if scene is not editing:
            Recording.of(scene).forget_undone()
        elif session.gestures.drag:
            return
        else:
            Plan.of(scene).refresh()
            if not scene.paused:
                self.play()
                return
        if scene.ready and (scene is editing or Proof.of(editing).replaying):
            revision = editing.history.revision
            Proof.of(editing).update(elapsed)
            if scene is not editing and revision != editing.history.revision:
                session.navigator.keep(editing)
            scene.activate()

    def _arrive(self, scene: Scene) -> None:
        session = self.session
        if scene.made_in is scene:
            session.drawer, scene.paused = DRAWER, True
            has_player = Plan.of(scene).has_player
            session.tools.select(FIRST_GOAL_TOOL if has_player else FIRST_TOOL)
        elif session.drawer == DRAWER:
            session.drawer = None

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (LevelError, BodyError) as error:
            self.session.notices.problem("file", f"The mission cannot be loaded: {error}")
        self.session.scene.activate()


def is_mission(level: Level) -> bool:
    """Whether it is one, or the start of one."""
    return bool(level.goals or level.launcher or level.kit)


def _first_edits(scene: Scene) -> dict[KeyPath, Any]:
    """A mission must be the same each time, and does not take a shipped level's place."""
    level, keys = scene.sim.level, scene.history.draft.keys
    edits: dict[KeyPath, Any] = {("progress",): REMOVE}
    if not level.goals:  # nobody may move a slider in a mission
        edits |= dict.fromkeys([("sliders",), ("graph",)], REMOVE)
    if scene.sim.random:
        edits["seed",] = level.seed
    if str(keys.get("date")).strip().lower() in ("today", "now"):
        edits["date",] = as_data(level.date)
    if level.path is None or shipped_name(level.path):
        edits |= dict.fromkeys([("group",), ("key",), ("order",)], REMOVE)
        edits |= {} if level.goals else {("name",): _FIRST_TITLE, ("description",): REMOVE}
    elif not keys.get("name"):
        edits["name",] = scene.title
    return edits


def _camera_keys(scene: Scene) -> dict[str, Any]:
    with OpeningView.of(scene).ignoring_cards():
        keys: dict[str, Any] = scene.camera_control.as_keys()
    center, width = keys["center"], keys["width"]
    digits = max(4, len(f"{math.hypot(*center) / width:.0f}") + 3)
    keys["center"] = [defaults.written(scene, x, "length", digits) for x in center]
    return keys | {"width": defaults.written(scene, width, "length")}


def _no_fresh_start(command: Command) -> str | None:
    """A fresh start would take the mission with it."""
    is_fresh = isinstance(command, Reset | StartAt)
    return "While you make a mission, the clock stays at its start." if is_fresh else None


def _no_edits(command: Command) -> str | None:
    return None if isinstance(command, Reset | Restore) else "Go back to editing to change this."
