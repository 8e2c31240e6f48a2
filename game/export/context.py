"""An OpenGL context for drawing off the screen."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from ..audio import skip_missing_sound_card
from ..signals import keeping_signal_handlers

if TYPE_CHECKING:
    from arcade import Window
    from arcade.gl import Context

_INSTALL_ADVICE = (
    "install Mesa, which needs no graphics card. On Debian or Ubuntu: "
    "sudo apt install libegl1 libgl1 libgl1-mesa-dri libglu1-mesa libfontconfig1"
    if sys.platform == "linux"
    else "install the graphics card's driver"
)
_IMPORT_ORDER_ADVICE = (
    "there is no screen, and arcade was imported for one; "
    "set ARCADE_HEADLESS=True, or import arcade after gravbox.game.GameWindow"
)
_DRAWING = threading.RLock()  # arcade has one current window, so threads take turns to draw


class MissingError(RuntimeError):
    """This machine lacks something that an export needs. The message says what to install."""


@contextmanager
def gl_context() -> Iterator[Context]:
    """The context of arcade's open window, or else of a new hidden window.

    On Linux with no screen, the hidden window uses EGL. pyglet chooses between EGL and the screen
    only once in a process. So a screen is used if there is one, and `play` still works afterwards.
    """
    with _DRAWING:
        window, was_open = _window()
        window.switch_to()
        if was_open:
            yield window.ctx
            window.ctx.gc()
        else:
            with closing(window):
                yield window.ctx


def _window() -> tuple[Window, bool]:
    """A window, and whether it was open already. Raises MissingError."""
    remedy = _INSTALL_ADVICE
    try:
        with keeping_signal_handlers():
            arcade = import_arcade()
            if not arcade.headless and _lacks_screen():
                remedy = _IMPORT_ORDER_ADVICE
            with suppress(RuntimeError):  # there is no window
                return arcade.get_window(), True
            return arcade.Window(64, 64, "gravbox", visible=False, antialiasing=False), False
    except Exception as error:  # its type depends on the platform, and on what is missing
        raise MissingError(f"drawing needs OpenGL 3.3, and got none ({error}); {remedy}") from None


def import_arcade() -> ModuleType:
    """Import arcade, in its headless mode if there is no screen. The first import decides that."""
    skip_missing_sound_card()
    if "arcade" in sys.modules or os.environ.get("ARCADE_HEADLESS") or not _lacks_screen():
        return import_module("arcade")
    os.environ["ARCADE_HEADLESS"] = "True"
    try:
        return import_module("arcade")
    finally:  # if it stayed set, `play` would open a window that nobody can see
        del os.environ["ARCADE_HEADLESS"]


def unavailable(name: str, cause: Exception) -> type:
    """A placeholder for a class that needs OpenGL. Calling it raises MissingError."""

    def refuse(*_: object, **__: object) -> None:
        raise MissingError(f"{name} needs OpenGL 3.3, and got none ({cause}); {_INSTALL_ADVICE}")

    return type(name, (), {"__init__": refuse})


def _lacks_screen() -> bool:
    return sys.platform == "linux" and not _can_open_display()


def _can_open_display() -> bool:
    """Whether DISPLAY names a live server. After ssh or tmux it often names one that is gone."""
    if not os.environ.get("DISPLAY"):
        return False
    from pyglet.libs.x11 import xlib

    if display := xlib.XOpenDisplay(None):
        xlib.XCloseDisplay(display)
    return bool(display)
