"""The game's main view: a simulation with tools, panels and keys."""

import pyglet
from pyglet.window import key, mouse

from ..controls.controller_keys import press_button
from ..controls.gestures import Button
from ..model.display import magnification
from ..model.free_view import LAYOUT_FRAMES, OpeningView
from ..model.scene import Scene
from ..model.session import Session
from ..ui.interface import Interface
from ..ui.widgets import Widgets
from .simulation_view import SimulationView

_BUTTONS: dict[int, Button] = {mouse.LEFT: "left", mouse.RIGHT: "right", mouse.MIDDLE: "middle"}
_CONTROL = key.MOD_CTRL | key.MOD_COMMAND
# On X11, the event of such a key gives the modifiers as they were before it.
_MODIFIERS: dict[int, int] = {
    **dict.fromkeys((key.LSHIFT, key.RSHIFT), key.MOD_SHIFT),
    **dict.fromkeys((key.LCTRL, key.RCTRL, key.LCOMMAND, key.RCOMMAND), _CONTROL),
}


class SandboxView(SimulationView):
    """Shows the session's current scene. Its hooks only pass events on to the session."""

    def __init__(self, session: Session, interface: Interface) -> None:
        super().__init__(lambda: session.scene, interface.window, renderer=interface.renderer)
        self.session, self.interface = session, interface

    @property
    def scene(self) -> Scene:
        return self.session.scene

    @property
    def magnification(self) -> float:  # type: ignore
        return magnification(self.session.settings, self.window.get_size())

    def move_world(self, elapsed: float) -> None:
        session, gestures = self.session, self.session.gestures
        gestures.over_panel = self.interface.widgets.has_pointer and not gestures.drag
        session.prepare(elapsed)
        self.scene.show_with(self.renderer)  # the level may be another by now
        self.interface.elapsed += elapsed
        session.advance(elapsed)

    def on_draw(self) -> None:
        self.settle_view()
        super().on_draw()
        for hook in self.session.after_draw:
            hook(self.interface.elapsed)
        self.interface.draw(self.draw_interface)
        if self.session.finished:
            pyglet.app.exit()

    def settle_view(self) -> None:
        """The opening view keeps clear of the cards, so measure those before anything is shown."""
        self._fitted_camera()
        if OpeningView.of(self.scene).begin_if_due():
            for _ in range(LAYOUT_FRAMES):
                self.interface.lay_out(self.draw_interface)

    def draw_interface(self, ui: Widgets) -> None:
        for panel in self.interface.panels:
            panel(ui)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._note_modifiers(modifiers)
        # A click that only leaves a text field makes nothing.
        if button in _BUTTONS and not (self.interface.covers(x, y) or self.interface.typing):
            self.press_scene((x, y), _BUTTONS[button])

    def press_scene(self, at: tuple[float, float], button: Button) -> None:
        """A mouse button went down outside every panel."""
        self.session.gestures.press(at, button)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.session.gestures.move((x, y))  # arcade sends drags here too

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        gestures = self.session.gestures
        if gestures.drag and button in _BUTTONS:  # a second button would have called it off
            gestures.release((x, y), gestures.drag.button)

    def on_deactivate(self) -> None:
        """No release will be reported for a button that is let go elsewhere, as after Alt+Tab."""
        for hook in self.session.on_input_lost:
            hook()
        self.interface.forget_mouse()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if self.interface.covers(x, y):
            return
        if self.session.settings.get("pointer", "") == "trackpad" and not self.interface.control:
            self.session.scene.camera_control.scroll(scroll_x, scroll_y)
        else:
            self.session.scene.camera_control.zoom(scroll_y, (x, y))

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._note_modifiers(modifiers | _MODIFIERS.get(symbol, 0))
        if not self.interface.typing:
            if self.interface.close_popup() and symbol == key.ESCAPE:
                return
            control = modifiers & key.MOD_CTRL
            self.session.press(
                _key_name(symbol), ctrl=bool(control), shift=bool(modifiers & key.MOD_SHIFT)
            )

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._note_modifiers(modifiers & ~_MODIFIERS.get(symbol, 0))
        self.session.release(_key_name(symbol))

    def on_button_press(self, controller: object, button: str) -> None:
        press_button(self.session, button)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths and self.session.navigator.browse:
            self.session.open(paths[0])

    def _note_modifiers(self, modifiers: int) -> None:
        self.session.gestures.shift = bool(modifiers & key.MOD_SHIFT)
        self.session.gestures.ctrl = bool(modifiers & _CONTROL)


def _key_name(symbol: int) -> str:
    return key.symbol_string(symbol).strip("_").lower()
