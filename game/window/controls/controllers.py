"""Game controllers: it opens them as they are plugged in, and passes their events to the view."""

from __future__ import annotations

import weakref
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import arcade
from pyglet.math import Vec2

if TYPE_CHECKING:
    from pyglet.input import Controller, ControllerManager

DEAD_ZONE = 0.2  # of a stick's travel; a worn stick rests about this far from its middle
_CENTERED = Vec2()
_OF_WINDOW: weakref.WeakKeyDictionary[arcade.Window, Controllers] = weakref.WeakKeyDictionary()


@dataclass
class ControllerState:
    """What one player's controller is doing now. The names are pyglet's, and y is up."""

    controller: Controller | None = None
    """pyglet's object, which can rumble. With None, nothing is plugged in."""
    leftstick: Vec2 = _CENTERED
    rightstick: Vec2 = _CENTERED
    dpad: Vec2 = _CENTERED
    lefttrigger: float = 0.0
    righttrigger: float = 0.0
    buttons: set[str] = field(default_factory=set)
    """Those that are down, such as "a" and "start"."""


class Controllers:
    """The controllers of a window. `controllers[0]` is the first player's, plugged in or not.

    A controller keeps its number until it is unplugged, and a new one takes the lowest free number.
    pyglet's events go to the methods of the same names, if the window's current view has them.
    """

    def __init__(self, window: arcade.Window, manager: ControllerManager | None) -> None:
        self._window, self._manager = weakref.ref(window), manager
        self._states: dict[int, ControllerState] = {}
        if manager:
            manager.push_handlers(self)
            for controller in manager.get_controllers():
                self.on_connect(controller)

    @classmethod
    def of(cls, window: arcade.Window) -> Controllers:
        """The first call starts to look for controllers."""
        if window not in _OF_WINDOW:
            _OF_WINDOW[window] = cls(window, _new_manager())
        return _OF_WINDOW[window]

    def __getitem__(self, number: int) -> ControllerState:
        return self._states.get(number) or ControllerState()

    def __iter__(self) -> Iterator[ControllerState]:
        """Those that are plugged in."""
        return (self._states[number] for number in sorted(self._states))

    def __len__(self) -> int:
        return len(self._states)

    def number_of(self, controller: Controller) -> int | None:
        return next((k for k, each in self._states.items() if each.controller is controller), None)

    def on_connect(self, controller: Controller) -> None:
        from pyglet.input import DeviceException

        if self.number_of(controller) is not None:
            return
        try:
            controller.open()
        except DeviceException:  # the user may not read it, or another program has taken it
            return
        number = min(set(range(len(self) + 1)) - self._states.keys())
        self._states[number] = ControllerState(controller)
        controller.push_handlers(self)
        self._tell_view("on_connect", controller)

    def on_disconnect(self, controller: Controller) -> None:
        """The view first hears that all was let go, so that no engine keeps running."""
        if (number := self.number_of(controller)) is None:
            return
        for button in sorted(self[number].buttons):
            self.on_button_release(controller, button)
        for side in ("left", "right"):
            self.on_stick_motion(controller, f"{side}stick", _CENTERED)
            self.on_trigger_motion(controller, f"{side}trigger", 0.0)
        self.on_dpad_motion(controller, _CENTERED)
        controller.remove_handlers(self)
        del self._states[number]
        self._tell_view("on_disconnect", controller)

    def on_button_press(self, controller: Controller, button: str) -> None:
        self._state(controller).buttons.add(button)
        self._tell_view("on_button_press", controller, button)

    def on_button_release(self, controller: Controller, button: str) -> None:
        self._state(controller).buttons.discard(button)
        self._tell_view("on_button_release", controller, button)

    def on_stick_motion(self, controller: Controller, stick: str, vector: Vec2) -> None:
        if self._update(controller, stick, vector := beyond_dead_zone(vector)):
            self._tell_view("on_stick_motion", controller, stick, vector)

    def on_dpad_motion(self, controller: Controller, vector: Vec2) -> None:
        if self._update(controller, "dpad", vector):
            self._tell_view("on_dpad_motion", controller, vector)

    def on_trigger_motion(self, controller: Controller, trigger: str, value: float) -> None:
        if self._update(controller, trigger, value):
            self._tell_view("on_trigger_motion", controller, trigger, value)

    def _state(self, controller: Controller) -> ControllerState:
        return next(each for each in self if each.controller is controller)

    def _update(self, controller: Controller, name: str, value: object) -> bool:
        """Returns whether the value is new."""
        state = self._state(controller)
        before = getattr(state, name)
        setattr(state, name, value)
        return value != before

    def _tell_view(self, event: str, *arguments: object) -> None:
        window = self._window()
        if window and (handler := getattr(window.current_view, event, None)):
            handler(*arguments)


def beyond_dead_zone(vector: Vec2) -> Vec2:
    """The same direction, with a length that rises from 0 at the dead zone's edge to 1."""
    if (length := vector.length()) <= DEAD_ZONE:
        return _CENTERED
    return vector * ((min(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length)


def _new_manager() -> ControllerManager | None:
    try:
        return None if arcade.headless else arcade.ControllerManager()
    except OSError:  # a container has no /dev/input
        return None
