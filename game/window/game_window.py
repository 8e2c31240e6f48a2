"""The arcade window. Its hooks only pass events on, to the interface or to the session."""

from time import perf_counter
from typing import Any

import arcade
import pyglet
from imgui_bundle import imgui
from pyglet.window import key, mouse

from ...systems.drawing.theme import DARK
from ...systems.rendering import RenderSystem
from ..simulation import Simulation
from .controls.gestures import Button
from .missions.screen import MissionScreen
from .model.display import magnification, theme_of
from .model.scene import Scene
from .model.session import Session
from .pictures import add_pictures
from .platform_events import PlatformEvents
from .screen_fit import WorkArea
from .sound.cues import Cues
from .sound.speaker import Speaker
from .ui.interface import Interface

_BUTTONS: dict[int, Button] = {mouse.LEFT: "left", mouse.RIGHT: "right", mouse.MIDDLE: "middle"}
_SMALLEST = 768, 432  # the least size to which the player can shrink the window


class GameWindow(arcade.Window):
    """One renderer serves every level that is opened, so layers that are added to it stay."""

    magnification = 1.0
    """The player's scale. The game's window units are this many of arcade's."""

    def __init__(self, session: Session, size: tuple[int, int]) -> None:
        screen = pyglet.display.get_display().get_default_screen()
        area = None if arcade.headless else WorkArea.of(screen)
        self._platform_events = PlatformEvents(self)  # creating the window sends events already
        size = area.fit(size) if area else size
        # Multisampling costs software GL 10 ms a frame; the shaders smooth their own edges.
        super().__init__(*size, "gravbox", resizable=True, antialiasing=False, vsync=True)
        if area:
            area.place(self, _SMALLEST)
        self._platform_events.listen_for_sideways_scrolling()
        self.session = session
        self._applied = DARK, False
        self.renderer = RenderSystem(self.ctx, session.scene.camera)
        self.interface = Interface(self, session, self.renderer)
        add_pictures(self)
        self.missions = MissionScreen(self).game
        self.cues = Cues(session, Speaker())
        self._shown: Scene | None = None
        self._last = perf_counter()
        # arcade's own clock skips the drawing of any frame that comes a little early.
        pyglet.clock.unschedule(self._dispatch_frame)
        pyglet.clock.schedule_interval(self._tick, 1 / 60)

    @property
    def sim(self) -> Simulation:
        return self.session.scene.sim

    def _create(self) -> None:
        self._file_drops = True  # arcade does not pass this option on to pyglet
        super()._create()

    def _tick(self, elapsed: float) -> None:
        # Nothing moves while the compiler works, and it can use the time that drawing would take.
        if self.session.scene.ready or perf_counter() - self._last > 1 / 25:
            self.draw(elapsed)

    def on_draw(self) -> None:
        now = perf_counter()
        elapsed, self._last = now - self._last, now
        self.frame(elapsed)

    def frame(self, elapsed: float) -> None:
        """Run and draw one frame, `elapsed` real seconds after the last."""
        self.session.prepare(elapsed)
        if self._shown is not self.session.scene:
            self._shown = self.session.scene
            self._shown.show_with(self.renderer)
            self.set_caption(f"{self._shown.title} – gravbox")
        self._follow_settings()
        size = self.width / self.magnification, self.height / self.magnification
        self.session.scene.camera.resize(size)
        self.session.advance(elapsed)
        self.interface.draw(elapsed)
        if self.session.finished:
            pyglet.app.exit()

    def _follow_settings(self) -> None:
        """Only when they change, so that a program's own theme stays."""
        settings, (theme, full) = self.session.settings, self._applied
        self._applied = theme_of(settings), settings.get("fullscreen", False)
        if self._applied[0] is not theme:
            self.renderer.theme = self._applied[0]
        if self._applied[1] != full and not arcade.headless:
            self.set_fullscreen(not full)
        self.magnification = magnification(settings, self.get_size())

    def dispatch_event(self, *event: Any) -> None:  # type: ignore
        """All handlers, a view's and imgui's too, get the same events on every platform."""
        for translated in self._platform_events.translate(event, self.magnification):
            super().dispatch_event(*translated)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        # A click that only leaves a text field makes nothing.
        if button in _BUTTONS and not (self.interface.covers(x, y) or self.interface.typing):
            self.session.press_button((x, y), _BUTTONS[button])

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.session.gestures.move((x, y))  # arcade sends drags here too

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        gestures = self.session.gestures
        if gestures.drag and button in _BUTTONS:  # a second button would have called it off
            gestures.release((x, y), gestures.drag.button)

    def on_deactivate(self) -> None:
        """What is let go over another window, as after Alt+Tab, is never heard of."""
        self.session.gestures.cancel()
        imgui.get_io().clear_input_mouse()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if self.interface.covers(x, y):
            return
        if self.session.settings.get("pointer", "") == "trackpad" and not self.interface.control:
            self.session.scene.view.scroll(scroll_x, scroll_y)
        else:
            self.session.scene.view.zoom(scroll_y, (x, y))

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if not self.interface.typing:
            control = modifiers & key.MOD_CTRL
            name = key.symbol_string(symbol).strip("_").lower()
            self.session.press(name, ctrl=bool(control), shift=bool(modifiers & key.MOD_SHIFT))

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths and self.session.navigator.browse:
            self.session.open(paths[0])

    def on_close(self) -> None:
        self.session.quit()

    def close(self) -> None:
        if not self.closed:
            pyglet.clock.unschedule(self._tick)
            self.session.close()
            self.interface.close()
            super().close()
