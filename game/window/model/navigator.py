"""Moving between levels, without losing what the player has built in any of them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from .... import levels
from ....components import BodyError
from ....levels import LevelError
from ...epochs import needs_integration
from ...modes import MODES
from ...simulation import Simulation
from ..storage.autosave import Autosave
from ..storage.catalog import catalog
from ..storage.save_store import SaveStore, shipped_name
from ..storage.watcher import Watcher
from .notices import Notice, Notices, report_progress
from .opening import Opening
from .scene import Scene

PLAYGROUNDS = [mode.playground for mode in MODES.values()]  # each keeps its scene when it is left


class _Replaced(NamedTuple):
    """A scene that gave way to another, as when its file was read again."""

    scene: Scene
    by_undo: bool
    """Whether an undo leads to it. If not, a redo does."""


class Navigator:
    """Holds the current scene, and the scenes that the player can return to."""

    def __init__(
        self,
        scene: Scene,
        store: SaveStore,
        notices: Notices,
        on_show: Callable[[bool], object],
        browse: bool,
    ) -> None:
        """`on_show` is told of each change of scene, and whether the level is new to the player.

        Unless it may `browse`, it watches no file, and keeps and offers no scene: what it read
        back would lack the systems of the simulation that it was given.
        """
        self.scene, self.browse = scene, browse
        self.listeners: list[Callable[[Scene], object]] = []
        """Called with each new scene."""
        self._store, self._notices, self._on_show = store, notices, on_show
        self._watchers = {scene: _watcher_for(scene)}
        """For each scene that is open."""
        self._replaced: _Replaced | None = None
        self._parked: dict[str | Path | None, Scene] = {}
        """The playgrounds, and the missions that were left in the middle of an attempt."""
        self.opening: Opening | None = None
        """The level that is being run to its date. The present scene plays on meanwhile."""
        self._offer_kept()

    def open(self, source: str | Path, overrides: Mapping[str, str] | None = None) -> None:
        """Go to a shipped level or a file. If that cannot be done, say why and stay."""
        self._stop_opening()
        if self.scene.attempt_in_progress and _key(source) == _key(self.scene.source):
            if isinstance(source, Path):
                self.reload()
            self._on_show(False)
        elif _key(source) in self._parked:
            if self._may_leave(source):
                self._leave_for(self._parked.pop(_key(source)), new=False)
        else:
            self._load(source, overrides, lambda sim: self._arrive(source, sim))

    def resume(
        self, source: Path | None, kept: Path, overrides: Mapping[str, str] | None = None
    ) -> None:
        """Go back to a scene that was built in the level `source`, and is kept in a file."""

        def restore(sim: Simulation) -> None:
            parked = self._parked.get(_key(source))
            if self._may_drop([parked] if parked else [], "replace") and self._may_leave(source):
                self._parked.pop(_key(source), None)
                scene = self._scene_for(sim)
                scene.source, scene.overrides = source, dict(overrides or {})
                self._leave_for(scene, new=False)

        parked = self._parked.get(_key(source))
        if kept in Autosave.of(self.scene).files(self._store):
            self._on_show(False)
        elif source and parked and kept in Autosave.of(parked).files(self._store):
            self.open(source)
        else:
            self._load(kept, None, restore)  # first, as keeping the present one may push it out

    def open_last_save(self) -> None:
        if saved := self._store.saved():
            self.open(saved[0])
        else:
            self._notices["file"] = Notice(f"Nothing is saved in {self._store.saves} yet.")

    def open_numbered(self, key: int) -> None:
        if name := next((name for name, level in catalog().items() if level.key == key), None):
            self.open(name)

    def step(self, step: int) -> None:
        names, name = list(catalog()), str(_key((self.opening or self.scene).source))
        self.open(names[(names.index(name) + step) % len(names) if name in names else 0])

    def switch_playground(self) -> None:
        self.open(
            PLAYGROUNDS[(PLAYGROUNDS.index(self.scene.mode.playground) + 1) % len(PLAYGROUNDS)]
        )

    def update(self, elapsed: float) -> bool:
        """Autosave if that is due, and return whether the level's file has changed."""
        self._go_on_opening(elapsed)
        if not self.browse:
            return False
        Autosave.of(self.scene).update(self._store, elapsed)
        return self._watchers[self.scene].changed(elapsed)

    def reload(self, then: Callable[[], object] = lambda: None) -> None:
        """Load the level's file afresh, as an edit that can be undone. If it loads, call `then`."""
        if self.scene.source:
            self._load(
                self.scene.source, self.scene.overrides, lambda sim: self._replace(sim, then)
            )

    def branch(self, sim: Simulation) -> Scene:
        """Go to a scene that was made from this one. An undo, or `go_back`, leads here again."""
        scene = self._scene_for(sim)
        self._forget_replaced()
        self._swap_for(scene, by_undo=True)
        return scene

    def go_back(self) -> None:
        """Return from a `branch`, and close it."""
        self.swap()
        self._forget_replaced()
        self.scene.activate()

    def keep(self, scene: Scene) -> None:
        """Keep a modified scene on disk, or say why that cannot be done."""
        if problem := self._keep(scene):
            self._notices.problem("keep", problem)

    def accept_file(self) -> None:
        """The scene itself has written its file, so there is nothing to reload."""
        self._watchers[self.scene] = _watcher_for(self.scene)

    @property
    def scenes(self) -> list[Scene]:
        """The current scene, and all the others that are open."""
        return list(self._watchers)

    def follow_file(self, old: Path, new: Path) -> list[Scene]:
        """Take note that a level's file was moved. Returns the scenes that came from it."""
        scenes = [scene for scene in self.scenes if scene.source == old]
        for scene in scenes:
            scene.source, scene.file = new, new if scene.file == old else scene.file
            self._watchers[scene] = _watcher_for(scene)
        if old in self._parked:
            self._parked[new] = self._parked.pop(old)
        return scenes

    def can_swap(self, backwards: bool) -> bool:
        """Whether an undo, or a redo, leads across a `reload`."""
        return bool(self._replaced and self._replaced.by_undo == backwards)

    def swap(self) -> None:
        if self._replaced:
            self._swap_for(self._replaced.scene, not self._replaced.by_undo)

    def may_quit(self) -> bool:
        """Keep every modified scene on disk. If that fails, warn the player and refuse once."""
        return self._may_drop(self._unkept, "quit")

    def close(self) -> str | None:
        """Returns why a scene could not be kept, if one could not."""
        self._stop_opening()
        problem = self._keep(*self._unkept)
        for scene in sorted(self.scenes, key=lambda scene: scene is self.scene):
            self._close(scene)  # the current one is last, so that its world stays esper's
        return problem

    @property
    def _unkept(self) -> list[Scene]:
        """The scenes that may have edits which are not on disk. The rest were kept when left."""
        return [each for each in self.scenes if each is self.scene or Autosave.of(each).failed]

    def _load(
        self,
        source: str | Path,
        overrides: Mapping[str, str] | None,
        then: Callable[[Simulation], object],
    ) -> None:
        """Call `then` with the level's simulation: at once, or when it has been run to its date."""
        self._stop_opening()
        with self._reporting_mistakes():
            level = levels.load(source, overrides)
            if needs_integration(level):
                self.opening = Opening(source, level, then)
                self._on_show(False)  # which closes any panel that would hide the progress
            else:
                then(Simulation(level))

    def _go_on_opening(self, elapsed: float) -> None:
        if not (opening := self.opening):
            return
        opening.waited += elapsed
        if opening.task.done:
            self._stop_opening()
            with self._reporting_mistakes():
                opening.then(opening.simulation())
        else:
            progress = opening.words, opening.task.share, opening.waited
            report_progress(self._notices, "opening", *progress, self._stop_opening)

    def _stop_opening(self) -> None:
        if self.opening:
            self.opening.task.cancel()
            self.opening = None
            self._notices.pop("opening", None)

    @contextmanager
    def _reporting_mistakes(self) -> Iterator[None]:
        try:
            yield
        except (LevelError, BodyError) as error:
            self._notices.problem("file", str(error))
        self.scene.activate()

    def _arrive(self, source: str | Path, sim: Simulation) -> None:
        if self._may_leave(source):
            self._leave_for(self._scene_for(sim), new=True)
            self._offer_kept()

    def _replace(self, sim: Simulation, then: Callable[[], object]) -> None:
        old, scene = self.scene, self._scene_for(sim)
        if self._replaced and self._replaced.scene.modified and not old.modified:
            self._close(old)  # many saves in an editor must not push the player's own scene out
            self.scene = self._replaced.scene
        else:
            self._forget_replaced()
        self._swap_for(scene, by_undo=True)
        scene.paused = old.paused
        then()

    def _scene_for(self, sim: Simulation) -> Scene:
        scene = Scene(sim, self.scene.camera.size)
        self._notices.pop("file", None)
        for listener in self.listeners:
            listener(scene)
        return scene

    def _parks_for(self, source: str | Path | None) -> bool:
        key = _key(self.scene.source)
        return (key in PLAYGROUNDS or self.scene.attempt_in_progress) and key != _key(source)

    def _may_leave(self, source: str | Path | None) -> bool:
        staying = [*self._parked.values(), *[self.scene] * self._parks_for(source)]
        return self._may_drop([each for each in self._unkept if each not in staying], "leave")

    def _may_drop(self, scenes: list[Scene], action: str) -> bool:
        problem = self._keep(*scenes)
        if problem and not self._notices.pop(f"unkept {action}", None):
            words = f"{problem}\nDo that again to {action} and lose it."
            self._notices[f"unkept {action}"] = Notice(words, "problem", 15)
            self._on_show(False)  # which closes any panel that would hide this
            return False
        return True

    def _leave_for(self, scene: Scene, new: bool) -> None:
        self._replaced = None
        self._notices.drop(lambda notice: notice.tone == "info")  # a problem must still be read
        if self._parks_for(scene.source):
            self._park()
        elif _key(scene.source) != _key(self.scene.source):
            self._offer_way_back()
        for other in self.scenes:
            if other is not scene and other not in self._parked.values():
                self._close(other)  # or esper would hold it, and all its bodies, for good
        self._show(scene, new)

    def _park(self) -> None:
        self._set_aside()
        left, key = self.scene, _key(self.scene.source)
        self._parked[key] = left
        if key and left.attempt_in_progress:
            left.paused, words = True, f"Your attempt at “{left.title}” is paused."
            back = {"Back to it": lambda: self.open(key)}
            self._notices["attempt"] = Notice(words, left=10, choices={**back})

    def _offer_way_back(self) -> None:
        """Tell the player that the scene which is about to be closed is not lost."""
        left = self.scene
        source, overrides = left.source, left.overrides  # the notice must not hold the scene
        if left.modified and (files := Autosave.of(left).files(self._store)):
            back = {"Back to it": lambda: self.resume(source, files[0], overrides)}
            words = f"“{left.title}” is kept, with your changes."
            self._notices["attempt"] = Notice(words, left=10, choices={**back})

    def _swap_for(self, scene: Scene, by_undo: bool) -> None:
        self._set_aside()
        self._replaced = _Replaced(self.scene, by_undo)
        self._watchers[scene] = _watcher_for(scene)  # the player knows of the file as it is now
        self._show(scene, new=False)

    def _set_aside(self) -> None:
        self.scene.held = None
        self.keep(self.scene)

    def _forget_replaced(self) -> None:
        """One that could not be kept stays open, for another try when the level is left."""
        if self._replaced and not Autosave.of(self._replaced.scene).failed:
            self._close(self._replaced.scene)
        self._replaced = None

    def _close(self, scene: Scene) -> None:
        del self._watchers[scene]
        scene.close()

    def _show(self, scene: Scene, new: bool) -> None:
        self._stop_opening()
        self.scene = scene
        self._watchers.setdefault(scene, _watcher_for(scene))
        scene.activate()
        self._on_show(new)

    def _keep(self, *scenes: Scene) -> str | None:
        """Keep those that are modified on disk. Returns the first thing that went wrong."""
        problems = []
        for scene in scenes:
            scene.activate()
            scene.apply_queued()
            problems.append(Autosave.of(scene).keep(self._store) if self.browse else None)
        self.scene.activate()
        return next(filter(None, problems), None)

    def _offer_kept(self) -> None:
        scene = self.scene
        if path := self.browse and self._store.offer(scene):
            choices: dict[str, Callable[[], object]] = {
                "Restore": lambda: self._restore(path),
                "No thanks": lambda: self._store.decline(scene, path),
            }
            words = "You built a scene here earlier."
            scene.notices["kept"] = Notice(words, "info", 30, choices, until_edit=True)

    def _restore(self, path: Path) -> None:
        if not path.exists():  # another window has written a later copy in its place
            path = self._store.offer(self.scene) or path
        self.resume(self.scene.source, path, self.scene.overrides)


def _watcher_for(scene: Scene) -> Watcher:
    return Watcher(scene.source, scene.sim.level.source.tables)


def _key(source: str | Path | None) -> str | Path | None:
    """One name for a level, whether it is given as a shipped name or as a file."""
    return source if isinstance(source, str) else shipped_name(source) or source
