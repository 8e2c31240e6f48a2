"""What a game controller does in the game: it stands for keys."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..model.session import Session
    from .controllers import Controllers

BUTTONS = {"start": "space", "a": "enter", "back": "r"}
"""The key that each button stands for."""
_DIRECTIONS = {"right": 1, "up": 1j, "left": -1, "down": -1j}
_SHOULDERS = {"rightshoulder": "w", "leftshoulder": "s"}
_LEAST_SHARE = 0.38  # sin 22.5°, so that each of the eight directions has an equal sector


class ControllerKeys:
    """The left stick, the pad and the shoulders hold those keys that act while they are held."""

    def __init__(self, session: Session, controllers: Controllers) -> None:
        self._session, self._controllers = session, controllers
        self._down: set[str] = set()
        session.each_frame.append(self._update)
        session.on_input_lost.append(self._down.clear)

    def _update(self, _elapsed: float) -> None:
        session, states = self._session, list(self._controllers)
        stick = sum((complex(*each.leftstick) + complex(*each.dpad) for each in states), 0j)
        session.stick = stick / max(abs(stick), 1)
        keys = {
            k for k, way in _DIRECTIONS.items() if (stick / way).real > _LEAST_SHARE * abs(stick)
        }
        keys |= {_SHOULDERS[name] for each in states for name in each.buttons & _SHOULDERS.keys()}
        keys = {key for key in keys if (found := session.bindings.find(key)) and found.held}
        for key in self._down - keys:
            session.release(key)
        for key in sorted(keys - self._down):
            session.press(key)
        self._down.clear()
        self._down.update(keys)


def press_button(session: Session, button: str) -> None:
    if key := BUTTONS.get(button):
        session.press(key)
        session.release(key)
