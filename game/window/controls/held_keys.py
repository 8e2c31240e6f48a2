"""Which keys are down in a view."""

import weakref

import arcade


class HeldKeys:
    """It has handlers of its own on the window, so a view's key handlers need no `super()`."""

    def __init__(self, view: arcade.View) -> None:
        self._view, self._window = weakref.ref(view), view.window
        self._down: set[int] = set()
        self._listening = False

    @property
    def symbols(self) -> frozenset[int]:
        self.listen_if_shown()
        return frozenset(self._down)

    def listen(self) -> None:
        """Start with no key down. These handlers run before those that the window has now."""
        self.stop()
        self._window.push_handlers(self)
        self._listening = True

    def stop(self) -> None:
        if self._listening:
            self._window.remove_handlers(self)
        self._listening = False
        self._down.clear()

    def listen_if_shown(self) -> None:
        """For a view that overrides `on_show_view` or `on_hide_view`, and calls no `super()`."""
        if self._window.current_view is not self._view():
            self.stop()
        elif not self._listening:
            self.listen()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._down.add(symbol)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._down.discard(symbol)

    def on_update(self, delta_time: float) -> None:
        self.listen_if_shown()

    def on_deactivate(self) -> None:
        """A key that comes up in another window is never reported."""
        self._down.clear()
