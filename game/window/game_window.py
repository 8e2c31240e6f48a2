"""The arcade window. Its hooks only pass events on, to the interface or to the session."""

from time import perf_counter

import arcade
import pyglet
from pyglet.window import key, mouse

from ...systems.rendering import RenderSystem
from ..simulation import Simulation
from .model.gestures import Button
from .model.scene import Scene
from .model.session import Session
from .ui.interface import Interface

_BUTTONS: dict[int, Button] = {mouse.LEFT: "left", mouse.RIGHT: "right", mouse.MIDDLE: "middle"}


class GameWindow(arcade.Window):
    """One renderer serves every level that is opened, so layers that are added to it stay."""

    def __init__(self, session: Session, size: tuple[int, int]) -> None:
        # Multisampling costs software GL 10 ms a frame; the shaders smooth their own edges.
        super().__init__(*size, "gravbox", resizable=True, antialiasing=False, vsync=True)
        self.set_minimum_size(640, 480)
        self.session = session
        self.renderer = RenderSystem(self.ctx, session.scene.camera)
        self.interface = Interface(self, session, self.renderer)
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
        self.session.scene.camera.resize(self.get_size())
        self.session.advance(elapsed)
        self.interface.draw(elapsed)
        if self.session.finished:
            pyglet.app.exit()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in _BUTTONS and not self.interface.covers(x, y):
            self.session.press_button((x, y), _BUTTONS[button])

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.session.gestures.move((x, y))  # arcade sends drags here too

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self.session.gestures.release((x, y), _BUTTONS[button])

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if not self.interface.covers(x, y):
            self.session.scene.zoom(scroll_y, (x, y))

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if not self.interface.typing:
            control = modifiers & (key.MOD_CTRL | key.MOD_COMMAND)
            name = key.symbol_string(symbol).strip("_").lower()
            self.session.press(name, ctrl=bool(control), shift=bool(modifiers & key.MOD_SHIFT))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        # On X11, + comes up as = if Shift is let go first, and pyglet takes it as held for ever.
        getattr(self, "pressed_keys", set()).clear()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self.session.open(paths[0])

    def on_close(self) -> None:
        self.session.finished = True

    def close(self) -> None:
        if not self.closed:
            pyglet.clock.unschedule(self._tick)
            self.session.close()
            self.interface.close()
            super().close()
