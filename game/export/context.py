"""A GL context to draw in, with nothing on the screen."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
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
    "set ARCADE_HEADLESS=True, or do not import arcade or GameWindow"
)


class MissingError(RuntimeError):
    """This machine lacks something that an export needs. The message says what to install."""


@contextmanager
def gl_context() -> Iterator[Context]:
    """That of arcade's open window, or else of a hidden one: through EGL on Linux with no screen.

    pyglet chooses between the two once in a process. Where there is a screen it is used, so
    that `play` still works afterwards.
    """
    skip_missing_sound_card()
    remedy = _REMEDY
    try:
        if sys.platform == "linux" and not _has_screen():
            if "arcade" not in sys.modules:
                _import_headless()
            elif not sys.modules["arcade"].headless:
                remedy = _TOO_LATE
        with keeping_signal_handlers():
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


def _import_headless() -> None:
    """Left set, the variable would make `play` open a window that nobody can see."""
    before, os.environ["ARCADE_HEADLESS"] = os.environ.get("ARCADE_HEADLESS"), "True"
    try:
        import_module("arcade")
    finally:
        if not before:
            del os.environ["ARCADE_HEADLESS"]


def _has_screen() -> bool:
    """Whether DISPLAY answers. After ssh or tmux it often names a server that is gone."""
    if not os.environ.get("DISPLAY"):
        return False
    from pyglet.libs.x11 import xlib

    if display := xlib.XOpenDisplay(None):
        xlib.XCloseDisplay(display)
    return bool(display)
