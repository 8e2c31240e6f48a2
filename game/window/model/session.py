"""The state that lasts from opening the window to closing it, whichever level is open."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from ...simulation import Simulation
from ..controls.bindings import Binding, Bindings
from ..controls.gestures import Gestures
from ..storage.save_store import SaveStore
from ..storage.settings import Settings
from ..tools.body_options import BodyOptions
from ..tools.toolbox import Toolbox
from .navigator import Navigator
from .notices import Notices
from .scene import Scene


class Menu(Protocol):
    """A full screen over the scene, such as the help. In the window it is a `MenuView`."""

    def open(self) -> None: ...

    def close(self) -> None: ...


class Clipboard:
    """Text that was copied. The window puts the system's clipboard in its place."""

    text = ""


class Session:
    """Holds the current scene, and the tables and hooks that features add themselves to.

    A new session has no keys and no tools. `features.py` adds those of the game.
    A frame is `prepare`, which may change to another scene, and then `advance`.
    """

    def __init__(
        self,
        sim: Simulation,
        store: SaveStore | None = None,
        settings: Settings | None = None,
        *,
        browse: bool = False,
    ) -> None:
        """Unless the player may `browse`, no control leads away from `sim`."""
        self.store, self.settings = store or SaveStore(), settings or Settings()
        self.bindings = Bindings()
        self.tools = Toolbox(self)
        self.body_options = BodyOptions()
        self.gestures = Gestures(self)
        self.notices = Notices()
        """The messages that outlast a change of level. Each scene has its own too."""
        self.menus: dict[str, Menu] = {}
        """The full screens that keys and buttons can open, by name."""
        self.menu: Menu | None = None
        """The one that is showing. It sets this itself."""
        self.drawer: str | None = None
        """The name of the side panel that is open. Play goes on beside it."""
        self.clipboard = Clipboard()
        self.on_file_moved: list[Callable[[Path, Path], object]] = []
        """Called with the old and the new path of a save that was renamed or deleted."""
        self.finished = False
        self.each_frame: list[Callable[[float], object]] = []
        """Called before each frame, with the real seconds since the last."""
        self.after_frame: list[Callable[[float], object]] = []
        """Called in the same way, after the scene has advanced."""
        self.after_draw: list[Callable[[float], object]] = []
        """Called in the same way, when the scene is drawn and no panel is yet."""
        self.on_scene_shown: list[Callable[[bool], object]] = []
        """Called at each change of scene, with whether the level is new to the player."""
        self.stick = 0j
        """Where the game controllers' left sticks point, as x + iy. Its length is at most 1."""
        self._held: dict[str, Binding] = {}
        """The binding that each key went down on."""
        self.on_step_back: list[Callable[[], bool]] = []
        """Called on Esc, until one returns that it had something to drop, such as a selection."""
        self.on_input_lost: list[Callable[[], object]] = [self.gestures.cancel, self.release_all]
        """Called when another window or view takes the keys and the mouse."""
        self.navigator = Navigator(Scene(sim), self.store, self.notices, self._shown, browse)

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
        for hook in self.each_frame:
            hook(elapsed)

    def advance(self, elapsed: float) -> None:
        drag = self.gestures.drag
        self.scene.advance(elapsed, wait=bool(drag and drag.tool and drag.tool.stops_time))
        for hook in self.after_frame:
            hook(elapsed)

    def close(self) -> None:
        """Keep what the player built, and hand back the simulation that came in."""
        if problem := self.navigator.close():
            print(f"gravbox: {problem}", file=sys.stderr)

    def press(self, key: str, *, ctrl: bool = False, shift: bool = False) -> None:
        if binding := self.bindings.find(key, ctrl, shift):
            self.hold(binding, key)

    def hold(self, binding: Binding, key: str | None = None) -> None:
        """Do a binding's action. Its `release` follows when the key, or its first, is released."""
        self.release(key := key or binding.key)
        self._held[key] = binding
        self.scene.activate()
        binding.action(self)

    def release(self, key: str) -> None:
        if (binding := self._held.pop(key, None)) and binding.release:
            self.scene.activate()
            binding.release(self)

    def release_all(self) -> None:
        for key in list(self._held):
            self.release(key)

    def toggle_menu(self, name: str) -> None:
        menu = self.menus[name]
        if self.menu is menu:
            menu.close()
        else:
            menu.open()

    def close_menu(self) -> None:
        if self.menu:
            self.menu.close()

    def toggle_drawer(self, name: str) -> None:
        self.drawer = None if self.drawer == name else name
        self.close_menu()

    def step_back(self) -> bool:
        """Cancel a drag, close a panel or deselect a body. Returns whether it did any of these."""
        if self.gestures.drag:
            self.gestures.cancel()
        elif self.menu:
            self.menu.close()
        elif self.drawer:
            self.drawer = None
        elif self.scene.overlays.selected:
            self.scene.overlays.selected = None
        else:
            return any(drop() for drop in self.on_step_back)
        return True

    def quit(self) -> None:
        self.finished = self.navigator.may_quit()

    def _shown(self, new: bool) -> None:
        self.close_menu()
        self.gestures.cancel()
        for hook in self.on_scene_shown:
            hook(new)
