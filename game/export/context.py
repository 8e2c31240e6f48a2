"""A GL context to draw in, with nothing on the screen."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from ..audio import skip_missing_sound_card
from ..signals import keeping_signal_handlers

if TYPE_CHECKING:
    from arcade import Window
    from arcade.gl import Context

_REMEDY = (
    "install Mesa, which needs no graphics card. On Debian or Ubuntu: "
    "sudo apt install libegl1 libgl1 libgl1-mesa-dri libglu1-mesa libfontconfig1"
    if sys.platform == "linux"
    else "install the graphics card's driver"
)
_TOO_LATE = (
    "there is no screen, and arcade was imported for one; "
    "set ARCADE_HEADLESS=True, or import arcade after gravbox.game.GameWindow"
)


class MissingError(RuntimeError):
    """This machine lacks something that an export needs. The message says what to install."""


@contextmanager
def gl_context() -> Iterator[Context]:
    """That of arcade's open window, or else of a hidden one: through EGL on Linux with no screen.

    pyglet chooses between the two once in a process. Where there is a screen it is used, so
    that `play` still works afterwards.
    """
    remedy = _REMEDY
    try:
        with keeping_signal_handlers():
            if not import_arcade().headless and _lacks_screen():
                remedy = _TOO_LATE
            window, borrowed = _window()
    except Exception as error:  # pyglet's kind depends on the platform, and on what is missing
        raise MissingError(f"drawing needs OpenGL 3.3, and got none ({error}); {remedy}") from None
    window.switch_to()
    if borrowed:
        yield window.ctx
        window.ctx.gc()
    else:
        with closing(window):
            yield window.ctx


def _window() -> tuple[Window, bool]:
    """A window, and whether it was open already."""
    import arcade

    try:
        return arcade.get_window(), True
    except RuntimeError:
        return arcade.Window(64, 64, "gravbox", visible=False, antialiasing=False), False


def import_arcade() -> ModuleType:
    """Import arcade, in its headless mode if there is no screen. The first import decides that."""
    skip_missing_sound_card()
    if "arcade" in sys.modules or os.environ.get("ARCADE_HEADLESS") or not _lacks_screen():
        return import_module("arcade")
    os.environ["ARCADE_HEADLESS"] = "True"
    try:
        return import_module("arcade")
    finally:  # left set, it would make `play` open a window that nobody can see
        del os.environ["ARCADE_HEADLESS"]


def unavailable(name: str, cause: Exception) -> type:
    """Stands for a class that could not be imported for lack of OpenGL. Using it says why."""

    def refuse(*_: object, **__: object) -> None:
        raise MissingError(f"{name} needs OpenGL 3.3, and got none ({cause}); {_REMEDY}")

    return type(name, (), {"__init__": refuse})


def _lacks_screen() -> bool:
    return sys.platform == "linux" and not _display_answers()


def _display_answers() -> bool:
    """Whether DISPLAY names a live server. After ssh or tmux it often names one that is gone."""
    if not os.environ.get("DISPLAY"):
        return False
    from pyglet.libs.x11 import xlib

    if display := xlib.XOpenDisplay(None):
        xlib.XCloseDisplay(display)
    return bool(display)
