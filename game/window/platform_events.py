"""Makes pyglet's events mean the same on Linux, Windows and macOS.

The window passes every event through `PlatformEvents.translate` before any handler sees it.
Handlers, views and imgui can then rely on these rules:

- Positions and movements of the pointer are in the game's window units.
- The wheel acts where the pointer is, and scrolling up or to the right is positive.
- Alt with the left button is the middle button. On a Mac, Ctrl with it is the right button.
- A key is named by the character that it types, so `?` is `key.QUESTION` on every keyboard.
- A key that is pressed with Cmd has `key.MOD_CTRL` too, and Option is the Alt key.
- Every key that goes down comes up again, under the same name.
- `on_resize` follows every change of the number of pixels in the window.
"""

import sys
from typing import Any

from pyglet.window import key, mouse

Event = tuple[Any, ...]
"""The name of an event, followed by its arguments."""

_WM_MOUSEHWHEEL = 0x020E  # Windows' message for sideways scrolling
_WHEEL_DELTA = 120  # Windows' units in one notch of a wheel
_ALTGR = key.MOD_CTRL | key.MOD_ALT  # how Windows reports the AltGr key
_OPTION_AS_ALT = {key.LOPTION: key.LALT, key.ROPTION: key.RALT}
_MODIFIER_KEYS = {
    key.LSHIFT, key.RSHIFT, key.LCTRL, key.RCTRL, key.LALT, key.RALT, key.LCOMMAND, key.RCOMMAND,
    key.LOPTION, key.ROPTION, key.CAPSLOCK, key.FUNCTION,
}  # fmt: skip
# What Shift makes of a key on a US keyboard. It is used when no text tells what was typed.
_US_SHIFTED = str.maketrans("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?')


class PlatformEvents:
    """Translates the events of one window. `platform` is a value of `sys.platform`."""

    def __init__(self, window: Any, platform: str | None = None) -> None:
        self._window = window
        self._platform = platform or sys.platform
        self._pointer = _Pointer(window, mac=self._platform == "darwin")
        self._keyboard = _Keyboard(mac=self._platform == "darwin")

    def listen_for_sideways_scrolling(self) -> None:
        """Call this once the window exists. On Windows, pyglet ignores that message."""
        if self._platform == "win32":
            self._window._event_handlers[_WM_MOUSEHWHEEL] = self._scroll_sideways

    def translate(self, event: Event, magnification: float = 1.0) -> list[Event]:
        """The events to dispatch in place of one from pyglet.

        One of the game's window units is `magnification` of arcade's.
        """
        name = event[0]
        if name in ("on_key_release", "on_deactivate"):
            # On X11, pyglet ignores a key until it has seen it come up under the same name. That
            # never happens if Shift is let go first, or if the key comes up in another window.
            getattr(self._window, "pressed_keys", set()).clear()
        if name.startswith("on_mouse_") or name == "on_file_drop":
            event = self._pointer.translate(event, magnification)
        events = self._keyboard.translate(event)
        if name == "on_scale":
            # A Mac sends nothing else when the window moves to a display of another density, and
            # arcade updates its viewport only in `on_resize`.
            events.append(("on_resize", *self._window.get_size()))
        return events

    def _scroll_sideways(self, message: int, wparam: int, lparam: int) -> int:
        """Do what pyglet does for the upright wheel. The turn is the high half of `wparam`."""
        turned = int.from_bytes((wparam >> 16 & 0xFFFF).to_bytes(2), signed=True)
        x, y = self._window._mouse_x, self._window._mouse_y
        self._window.dispatch_event("on_mouse_scroll", x, y, turned / _WHEEL_DELTA, 0)
        return 0


class _Pointer:
    """Translates the events of the mouse."""

    def __init__(self, window: Any, mac: bool) -> None:
        self._window, self._mac = window, mac
        self._last: tuple[float, float] | None = None  # the last position, in arcade's units
        self._left = mouse.LEFT  # the button that the left one stands for, until it is let go

    def translate(self, event: Event, magnification: float) -> Event:
        name, x, y, *rest = event
        last = self._last
        if name == "on_mouse_scroll":
            if self._mac:  # there pyglet's signs are the other way round
                rest = [-notches for notches in rest]
            elif last:  # on Windows, pyglet forgets to convert this position from pixels
                x, y = last
        elif name == "on_file_drop":
            ratio = 1 if self._mac else self._window.get_pixel_ratio()
            x, y = x / ratio, y / ratio
        else:
            self._last = x, y

        if name in ("on_mouse_motion", "on_mouse_drag"):
            # Each platform scales the movement differently. A captured pointer has only that.
            moved = (x - last[0], y - last[1]) if last and last != (x, y) else rest[:2]
            rest[:2] = (distance / magnification for distance in moved)
        if name == "on_mouse_press" and rest[0] == mouse.LEFT:
            self._left = self._meaning_of_left(rest[1])
        if name in ("on_mouse_press", "on_mouse_drag", "on_mouse_release"):
            buttons = rest[-2]
            rest[-2] = buttons & ~mouse.LEFT | self._left if buttons & mouse.LEFT else buttons
        return name, x / magnification, y / magnification, *rest

    def _meaning_of_left(self, modifiers: int) -> int:
        if modifiers & (key.MOD_ALT | key.MOD_OPTION):
            return mouse.MIDDLE  # which a trackpad lacks
        return mouse.RIGHT if self._mac and modifiers & key.MOD_CTRL else mouse.LEFT


class _Keyboard:
    """Names each key by what it types, and sends the releases that a platform leaves out.

    pyglet names a key by its character on X11, by its character without Shift on Windows, and by
    its place on a US keyboard on a Mac. The true character is in `on_text`, which comes just
    before the press on a Mac, and just after it elsewhere.
    """

    def __init__(self, mac: bool) -> None:
        self._mac = mac
        self._held: dict[int, int] = {}  # pyglet's symbol of each key that is down, and ours
        self._text_before = ""  # the text of the previous event, on a Mac
        self._waiting: tuple[int, int] | None = None  # a press whose text may be the next event

    def translate(self, event: Event) -> list[Event]:
        """Takes events of all kinds, since any of them ends the wait for a key's text."""
        name, *arguments = event
        text = arguments[0] if name == "on_text" else ""
        text_before, self._text_before = self._text_before, text if self._mac else ""
        waiting, self._waiting = self._waiting, None
        events = self._press(*waiting, text) if waiting else []
        if name not in ("on_key_press", "on_key_release"):
            if name == "on_deactivate":  # what comes up in another window is never reported
                events += self._release(list(self._held), 0)
            return [*events, event]

        symbol, modifiers = arguments
        if symbol is None:  # a Mac's key that pyglet does not know
            return events
        if name == "on_key_release":
            return events + self._release(self._keys_ended_by(symbol), modifiers)
        if not self._mac and _may_be_misnamed(symbol, modifiers):
            self._waiting = symbol, modifiers
            return events
        shortcut = modifiers & (key.MOD_COMMAND | key.MOD_CTRL)  # which types nothing
        return events + self._press(symbol, modifiers, "" if shortcut else text_before)

    def _press(self, symbol: int, modifiers: int, text: str) -> list[Event]:
        named = _OPTION_AS_ALT.get(symbol, symbol)
        if _types_text(symbol) and len(text) == 1:
            altgr = modifiers & _ALTGR == _ALTGR
            if altgr:
                modifiers &= ~_ALTGR
            if text.isascii():
                named = ord(text.lower())  # pyglet's symbols are the ASCII codes
            elif altgr:  # Polish AltGr+C types a letter of its own, and is no shortcut for C
                named = key.user_key(ord(text))
        elif _is_ascii(symbol) and modifiers & key.MOD_SHIFT:
            named = ord(chr(symbol).translate(_US_SHIFTED))
        self._held[symbol] = named
        if not modifiers & key.MOD_COMMAND:
            return [("on_key_press", named, modifiers)]
        # While Cmd is down, a Mac reports the release of no key but the modifiers.
        modifiers |= key.MOD_CTRL
        ordinary = [each for each in self._held if each not in _MODIFIER_KEYS]
        return [("on_key_press", named, modifiers), *self._release(ordinary, modifiers)]

    def _keys_ended_by(self, symbol: int) -> list[int]:
        if symbol in self._held:
            return [symbol]
        if self._mac or not _types_text(symbol):
            return []
        # On X11, + comes up as = if Shift is let go first. Letters keep their names.
        return [each for each in self._held if _types_text(each) and not _is_letter(each)]

    def _release(self, symbols: list[int], modifiers: int) -> list[Event]:
        return [("on_key_release", self._held.pop(symbol), modifiers) for symbol in symbols]


def _is_ascii(symbol: int) -> bool:
    return key.SPACE < symbol <= key.ASCIITILDE


def _is_letter(symbol: int) -> bool:
    return key.A <= symbol <= key.Z


def _types_text(symbol: int) -> bool:
    """pyglet calls a key such as ß, for which it has no name, a user key."""
    return _is_ascii(symbol) or symbol >= key.user_key(1)


def _may_be_misnamed(symbol: int, modifiers: int) -> bool:
    shifted = modifiers & key.MOD_SHIFT and not _is_letter(symbol)
    return _types_text(symbol) and bool(shifted or modifiers & _ALTGR == _ALTGR)
