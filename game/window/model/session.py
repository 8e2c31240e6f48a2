"""A sitting at the game: the scene on show, the tool in hand, and moving between levels."""

import sys
from collections.abc import Callable, Mapping
from math import inf
from pathlib import Path

from ....components import BodyError
from ....components.camera import Point
from ....levels import LevelError
from ...simulation import Simulation
from ..controls.bindings import Bindings, standard_bindings
from ..controls.gestures import Button, Gestures
from ..controls.tool import Tool
from ..editing.commands import Clear, Delete
from ..instruments.readings import Readings
from ..storage.catalog import catalog
from ..storage.settings import Settings
from ..storage.shelf import Shelf, shipped_name
from ..storage.watcher import Watcher
from .notices import Notice, Notices
from .scene import Scene

PLAYGROUNDS = "sandbox", "earth"  # Tab goes between them, and each keeps its scene
READING = 20.0  # seconds that a level's description stays
_UNSAVEABLE = (OSError, LevelError, BodyError)


class Session:
    """A frame is `prepare`, which may change the scene, and then `advance`."""

    def __init__(
        self, sim: Simulation, shelf: Shelf | None = None, settings: Settings | None = None
    ) -> None:
        self.shelf, self.settings = shelf or Shelf(), settings or Settings()
        self.tool = Tool()
        self.gestures = Gestures(lambda: self.scene, self.tool)
        self.bindings: Bindings = standard_bindings()
        self.notices = Notices()
        """Those that outlast a change of level. Each scene has its own too."""
        self.panel: str | None = None
        """The name of the large panel that is open. Esc or a click beside it closes it."""
        self.drawer: str | None = None
        """The name of the side panel that is open. Play goes on beside it."""
        self.finished = False
        self.each_frame: list[Callable[[float], object]] = []
        """Called before each frame, with the real seconds since the last."""
        self._replaced: tuple[Scene, bool] | None = None
        """A scene that was read again from its file, and whether undo (or redo) leads to it."""
        self._parked: dict[str | None, tuple[Scene, Watcher]] = {}
        self._listeners: list[Callable[[Scene], object]] = []
        self._show(Scene(sim))
        self._offer_kept()

    def on_scene(self, listener: Callable[[Scene], object]) -> None:
        """Call `listener` with this scene and each new one, to add guards, systems and so on."""
        self._listeners.append(listener)
        listener(self.scene)

    def prepare(self, elapsed: float) -> None:
        if self._watcher.changed(elapsed):
            self._reload()
        self.gestures.hold(elapsed)
        for hook in self.each_frame:
            hook(elapsed)
        self._look_ahead()
        if problem := self.settings.problem:
            self.notices["settings"], self.settings.problem = Notice(problem, "problem", 15), None
        seen = min(elapsed, 0.1)  # nobody reads a message during a stall
        self.notices.age(seen)
        self.scene.notices.age(seen)
        self.waited = 0.0 if self.scene.ready else self.waited + elapsed
        self.description_left -= seen * self.scene.ready
        if self.gestures.drag and self.gestures.drag.button == "left":  # play has begun
            self.description_left = min(self.description_left, 0.5)

    def advance(self, elapsed: float) -> None:
        self.scene.advance(elapsed)
        self.readings.update(elapsed)
        scene = self.scene
        due = scene.recorder.due(elapsed, shown=self.drawer == "graphs")
        if due and scene.ready and not scene.replaying:
            scene.recorder.sample(scene.sim.world, scene.history.revision, scene.overlays.subject)

    def close(self) -> None:
        """Keep what the player built, and hand back the simulation that came in."""
        if problem := self._keep(self.scene):  # the parked ones were kept as they were left
            print(f"gravbox: {problem}", file=sys.stderr)
        self._forget_replaced()
        for scene in (self.scene, *(scene for scene, _ in self._parked.values())):
            scene.close()

    # What keys and buttons do

    def press(self, key: str, *, ctrl: bool = False, shift: bool = False) -> None:
        if binding := self.bindings.find(key, ctrl, shift):
            binding.action(self)

    def press_button(self, at: Point, button: Button) -> None:
        if self.panel:
            self.panel = None
        else:
            self.gestures.press(at, button)

    def toggle_pause(self) -> None:
        self.scene.paused = not self.scene.paused

    def toggle_panel(self, name: str) -> None:
        self.panel = None if self.panel == name else name

    def toggle_drawer(self, name: str) -> None:
        self.drawer, self.panel = None if self.drawer == name else name, None

    def undo(self) -> None:
        self._go(backwards=True)

    def redo(self) -> None:
        self._go(backwards=False)

    def can_go(self, backwards: bool) -> bool:
        """Whether there is anything to undo, or to redo."""
        marks = self.scene.history.undos if backwards else self.scene.history.redos
        return bool(marks or (self._replaced and self._replaced[1] == backwards))

    def toggle_overlay(self, name: str) -> None:
        self.scene.overlays.show ^= {name}

    def toggle_description(self) -> None:
        self.description_left = 0.0 if self.description_left > 0 else inf

    def back(self) -> None:
        """Call off a drag, or else close a panel, or else quit."""
        if self.gestures.drag:
            self.gestures.cancel()
        elif self.panel:
            self.panel = None
        elif self.drawer:
            self.drawer = None
        elif self.scene.overlays.selected:
            self.scene.overlays.selected = None
        else:
            self.finished = True

    def reset(self) -> None:
        self.gestures.cancel()
        scene, built = self.scene, self.scene.built
        if scene.source and scene.source != scene.sim.level.path:  # it was restored
            self._read_again()
        else:
            scene.reset()
        if built and not self.scene.built:
            self._offer_undo("Started again.")

    def clear(self) -> None:
        self.scene.settle()
        if len(self.scene.sim.bodies) and self.scene.perform(Clear()):
            self._offer_undo("Cleared.")

    def delete_selected(self) -> None:
        if selected := self.scene.overlays.selected:
            self.scene.submit(Delete(selected))
        else:
            self.notices["hint"] = Notice("Click a body first, or right-click it to delete it.")

    def save(self) -> None:
        self.scene.settle()
        try:
            path = self.shelf.save(self.scene)
        except _UNSAVEABLE as error:
            self.notices.problem("file", f"The scene could not be saved: {error}")
        else:
            self.scene.built = False
            self.notices["file"] = Notice(f"Saved as {path}", left=10)

    def export_graphs(self) -> None:
        try:
            path = self.shelf.export(self.scene)
        except OSError as error:
            self.notices.problem("file", f"The graphs could not be saved: {error}")
        else:
            self.notices["file"] = Notice(f"Saved as {path}", left=10)

    def _go(self, backwards: bool) -> None:
        self.gestures.cancel()
        self.scene.settle()
        self.scene.notices.pop("undo", None)
        history = self.scene.history
        if history.undos if backwards else history.redos:
            (history.undo if backwards else history.redo)()
        elif self._replaced and self.can_go(backwards):
            self._swap_for(self._replaced[0], not backwards)
        else:
            self.notices["hint"] = Notice(f"Nothing to {'undo' if backwards else 'redo'}.", left=2)

    def _offer_undo(self, text: str) -> None:
        self.scene.notices["undo"] = Notice(text, choices={"Bring it back": self.undo})

    # Levels

    def open(self, source: str | Path) -> None:
        """Go to a shipped level or a file. If that cannot be done, say why and stay."""
        if isinstance(source, str) and source in self._parked:
            scene, watcher = self._parked.pop(source)
            self._leave_for(scene)
            self._watcher, self.description_left = watcher, 0.0
        elif self._replace(source):
            self._offer_kept()

    def open_last_save(self) -> None:
        if saved := self.shelf.saved():
            self.open(saved[0])
        else:
            self.notices["file"] = Notice(f"Nothing is saved in {self.shelf.saves} yet.")

    def open_numbered(self, key: int) -> None:
        if name := next((name for name, level in catalog().items() if level.key == key), None):
            self.open(name)

    def step_level(self, step: int) -> None:
        names, name = list(catalog()), shipped_name(self.scene.source)
        self.open(names[(names.index(name) + step) % len(names) if name in names else 0])

    def switch_playground(self) -> None:
        self.open(PLAYGROUNDS[shipped_name(self.scene.source) == PLAYGROUNDS[0]])

    def _look_ahead(self) -> None:
        scene, aim = self.scene, self.gestures.aim
        if scene.ready:
            warp = max(scene.pace.warp, scene.pace.start)
            wanted = scene.held or "path" in scene.overlays.show
            serials = [scene.overlays.subject or 0] * wanted
            revision, new = scene.history.revision, aim and aim.bodies()
            scene.preview.update(scene.sim.world, warp, revision, serials, new)

    def _load(self, source: str | Path, overrides: Mapping[str, str] | None = None) -> Scene | None:
        try:
            scene = Scene(Simulation.load(source, overrides), self.scene.camera.size)
        except (LevelError, BodyError) as error:
            self.notices.problem("file", str(error))
            return None
        self.notices.pop("file", None)
        for listener in self._listeners:
            listener(scene)
        return scene

    def _replace(self, source: str | Path) -> bool:
        if scene := self._load(source):
            self._leave_for(scene)
        return scene is not None

    def _read_again(self) -> bool:
        """Load the level's file afresh, as an edit that can be undone."""
        old = self.scene
        scene = self._load(old.source, old.overrides) if old.source else None
        if scene is None:
            return False
        if self._replaced and self._replaced[0].built and not old.built:
            old.close()  # many saves in an editor must not push the player's own scene out
            self.scene = self._replaced[0]
        else:
            self._forget_replaced()
        self._swap_for(scene, True)
        self.scene.paused = old.paused
        return True

    def _swap_for(self, scene: Scene, backwards: bool) -> None:
        if problem := self._keep(self.scene):
            self.notices.problem("keep", problem)
        self._replaced = self.scene, backwards
        self._show(scene)
        self.description_left = 0.0

    def _forget_replaced(self) -> None:
        if self._replaced:
            self._replaced[0].close()
            self._replaced = None

    def _leave_for(self, scene: Scene) -> None:
        self._forget_replaced()
        if problem := self._keep(self.scene):
            self.notices.problem("keep", problem)
        name = shipped_name(self.scene.source)
        if name in PLAYGROUNDS and name != shipped_name(scene.source):
            self._parked[name] = self.scene, self._watcher
        else:
            self.scene.close()  # or esper would hold it, and all its bodies, for good
        self._show(scene)

    def _show(self, scene: Scene) -> None:
        self.scene, self.panel = scene, None
        self.readings = Readings(scene)
        self.description_left = READING
        self.waited = 0.0
        """Seconds that the scene has waited for the compiler."""
        self._watcher = Watcher(scene.source)
        self.gestures.cancel()

    def _reload(self) -> None:
        old = self.scene
        if old.source and self._read_again():
            self.notices["file"] = Notice(f"Reloaded {old.source.name}", left=3)
            if old.built:
                self._offer_undo("Your own changes are not in the file.")

    def _keep(self, scene: Scene) -> str | None:
        """Put a built scene on the shelf. Returns what went wrong, if anything did."""
        scene.settle()
        if scene.built and len(scene.sim.bodies):
            try:
                self.shelf.keep(scene)
            except _UNSAVEABLE as error:
                return f"Your scene in {scene.title} could not be kept: {error}"
        return None

    def _offer_kept(self) -> None:
        scene = self.scene
        if path := self.shelf.offer(scene):
            choices: dict[str, Callable[[], object]] = {
                "Restore": lambda: self._restore(path),
                "No thanks": lambda: self.shelf.decline(scene),
            }
            scene.notices["kept"] = Notice("You built a scene here earlier.", "info", 30, choices)

    def _restore(self, path: Path) -> None:
        if scene := self._load(path):
            scene.source, scene.overrides = self.scene.source, self.scene.overrides
            self._leave_for(scene)
            self.description_left = 0.0
