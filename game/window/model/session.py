"""A sitting at the game: the scene on show, the tool in hand, and what keys do."""

import sys
import warnings
from collections.abc import Callable
from math import inf
from pathlib import Path

from ....components.camera import Point
from ...saving import SaveWarning
from ...simulation import Simulation
from ..controls.bindings import Bindings, standard_bindings
from ..controls.gestures import Button, Gestures
from ..controls.tool import Tool
from ..editing.commands import Clear, Delete
from ..instruments.preview import seen_from
from ..instruments.readings import Readings
from ..storage.settings import Settings
from ..storage.shelf import UNSAVEABLE, Shelf
from .navigator import Navigator
from .notices import Notice, Notices
from .scene import Scene
from .warmup import Needs, warm_up

READING = 20.0  # seconds that a level's description stays


class Session:
    """A frame is `prepare`, which may change the scene, and then `advance`."""

    def __init__(
        self,
        sim: Simulation,
        shelf: Shelf | None = None,
        settings: Settings | None = None,
        *,
        browse: bool = False,
    ) -> None:
        """Unless the player may `browse`, no control leads away from `sim`."""
        self.shelf, self.settings = shelf or Shelf(), settings or Settings()
        self.tool = Tool()
        self.gestures = Gestures(lambda: self.scene, self.tool)
        self.bindings: Bindings = standard_bindings(browse)
        self.notices = Notices()
        """Those that outlast a change of level. Each scene has its own too."""
        self.panel: str | None = None
        """The name of the large panel that is open. Esc or a click beside it closes it."""
        self.drawer: str | None = None
        """The name of the side panel that is open. Play goes on beside it."""
        self.finished = False
        self.each_frame: list[Callable[[float], object]] = []
        """Called before each frame, with the real seconds since the last."""
        self.description_left = READING
        self.waited = 0.0
        """Seconds that the scene has waited for the compiler."""
        self.navigator = Navigator(Scene(sim), self.shelf, self.notices, self._shown, browse)
        self.readings = Readings(self.scene)

    @property
    def scene(self) -> Scene:
        return self.navigator.scene

    def open(self, source: str | Path) -> None:
        """Go to a shipped level or a file. If that cannot be done, say why and stay."""
        self.navigator.open(source)

    def on_scene(self, listener: Callable[[Scene], object]) -> None:
        """Call `listener` with this scene and each new one, to add guards, systems and so on."""
        self.navigator.listeners.append(listener)
        listener(self.scene)

    def prepare(self, elapsed: float) -> None:
        self.scene.activate()
        if self.navigator.tend(elapsed):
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
        if problem := self.navigator.close():
            print(f"gravbox: {problem}", file=sys.stderr)

    # What keys and buttons do

    def press(self, key: str, *, ctrl: bool = False, shift: bool = False) -> None:
        if binding := self.bindings.find(key, ctrl, shift):
            self.scene.activate()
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
        return bool(marks) or self.navigator.can_swap(backwards)

    def toggle_overlay(self, name: str) -> None:
        self.scene.overlays.show ^= {name}

    def toggle_description(self) -> None:
        self.description_left = 0.0 if self.description_left > 0 else inf

    def back(self) -> None:
        """Take a step back, or else quit."""
        if not self.step_back():
            self.quit()

    def step_back(self) -> bool:
        """Call off a drag, close a panel or let go of a body. Returns whether there was one."""
        if self.gestures.drag:
            self.gestures.cancel()
        elif self.panel:
            self.panel = None
        elif self.drawer:
            self.drawer = None
        elif self.scene.overlays.selected:
            self.scene.overlays.selected = None
        else:
            return False
        return True

    def quit(self) -> None:
        self.finished = self.navigator.may_quit()

    def reset(self) -> None:
        self.gestures.cancel()
        scene, built, attempt = self.scene, self.scene.built, self.scene.attempt_in_progress
        if scene.source and scene.source != scene.sim.level.path:  # it was restored
            self.navigator.read_again()
        else:
            scene.reset()
        if (built and not self.scene.built) or (attempt and not self.scene.attempt_in_progress):
            self.offer_undo("Started again.")

    def clear(self) -> None:
        self.scene.settle()
        if len(self.scene.sim.bodies) and self.scene.perform(Clear()):
            self.offer_undo("Cleared.")

    def delete_selected(self) -> None:
        if selected := self.scene.overlays.selected:
            self.scene.submit(Delete(selected))
        else:
            self.notices["hint"] = Notice("Click a body first, or right-click it to delete it.")

    def save(self) -> None:
        self.scene.settle()
        if self.write("scene", self.shelf.save):
            self.scene.built = False

    def export_graphs(self) -> None:
        self.write("graphs", self.shelf.export)

    def write(self, what: str, how: Callable[[Scene], Path]) -> bool:
        """Have a file written of the scene, and say where it went or why it could not be."""
        try:
            with warnings.catch_warnings(
                record=True, action="always", category=SaveWarning
            ) as said:
                self.notices["file"] = Notice(f"Saved as {how(self.scene)}", left=10)
            for warning in said:
                if warning.category is SaveWarning:
                    self.notices.problem("incomplete", str(warning.message))
        except UNSAVEABLE as error:
            self.notices.problem("file", f"The {what} could not be saved: {error}")
            return False
        return True

    def _go(self, backwards: bool) -> None:
        self.gestures.cancel()
        self.scene.settle()
        self.scene.notices.pop("undo", None)
        history = self.scene.history
        if history.undos if backwards else history.redos:
            (history.undo if backwards else history.redo)()
        elif self.navigator.can_swap(backwards):
            self.navigator.swap()
        else:
            self.notices["hint"] = Notice(f"Nothing to {'undo' if backwards else 'redo'}.", left=2)

    def offer_undo(self, text: str) -> None:
        self.scene.notices["undo"] = Notice(text, choices={"Bring it back": self.undo})

    def _look_ahead(self) -> None:
        scene, aim = self.scene, self.gestures.aim
        if aim and aim.light_speed:  # time need not wait for a black hole that is only aimed
            aim = aim if warm_up(Needs.of(scene.sim.world)._replace(holes=True)).is_set() else None
        if scene.ready:
            warp = max(scene.pace.warp, scene.pace.start)
            wanted = scene.held or "path" in scene.overlays.show
            drag = self.gestures.drag
            serials = [(drag and drag.serial) or scene.overlays.subject or 0] * wanted
            world, new = scene.sim.world, aim and aim.bodies()
            if new:  # its path must leave along its arrow, which is drawn as the camera sees it
                world = seen_from(world, scene.camera)
            scene.preview.update(world, warp, scene.history.revision, serials, new)

    def _shown(self, new: bool) -> None:
        self.panel, self.readings = None, Readings(self.scene)
        self.description_left, self.waited = READING * new, 0.0
        self.gestures.cancel()

    def _reload(self) -> None:
        old = self.scene
        if old.source and self.navigator.read_again():
            self.notices["file"] = Notice(f"Reloaded {old.source.name}", left=3)
            if old.built:
                self.offer_undo("Your own changes are not in the file.")
