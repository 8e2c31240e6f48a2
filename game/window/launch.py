"""Opening the window."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..audio import skip_missing_sound_card
from ..signals import keeping_signal_handlers

if TYPE_CHECKING:
    from ..simulation import Simulation
    from .game_window import GameWindow

_INSTEAD = "`gravbox run LEVEL --until T` simulates without one"


class NoScreenError(RuntimeError):
    """No window can be opened here."""


def play(
    sim: Simulation, setup: Callable[[GameWindow], object] | None = None, *, browse: bool = False
) -> None:
    """Play a simulation until the window is closed. Raises NoScreenError if there is no screen.

    `setup` gets the window before its first frame, to add keys, layers or panels. With `browse`
    the player may leave for other levels, which have none of this simulation's systems.

    Ctrl-C closes the window. So do SIGTERM and SIGHUP, which then end the program.
    """
    _choose_platform()

    from .model.precompiler import start_precompiler

    start_precompiler(sim.world, browse)  # first, so that it works while the window opens
    window = open_window(sim, browse=browse)

    from .ending import closing_at_any_end

    with closing_at_any_end(window):
        if setup:
            setup(window)
        window.run()


def open_window(
    sim: Simulation, size: tuple[int, int] = (1280, 720), *, browse: bool = False
) -> GameWindow:
    """The window of `play`, for a caller who runs the frames."""
    _choose_platform()
    skip_missing_sound_card()
    try:
        with keeping_signal_handlers():
            import arcade
            import pyglet.app

        pyglet.display.get_display()
    except Exception as error:  # pyglet's kind depends on the platform, and on what is missing
        # pyglet names the display that it was given, and it was given none.
        cause = str(error).replace('"None"', f"DISPLAY={os.environ.get('DISPLAY')}")
        raise NoScreenError(f"there is no screen ({cause}); {_INSTEAD}") from None

    from .game_window import GameWindow
    from .model.session import Session

    try:
        return GameWindow(Session(sim, browse=browse), size)
    except (arcade.NoOpenGLException, pyglet.gl.ContextException, pyglet.gl.ConfigException):
        raise NoScreenError(f"there is no screen with OpenGL 3.3; {_INSTEAD}") from None


def _choose_platform() -> None:
    """Raises NoScreenError if there is plainly no screen. It imports nothing."""
    if sys.platform == "linux":
        headless = os.environ.get("ARCADE_HEADLESS")
        if not (headless or os.environ.get("DISPLAY")):
            raise NoScreenError(f"there is no screen (DISPLAY is not set); {_INSTEAD}")
        # PyOpenGL, which imgui draws with, would choose EGL under Wayland, and pyglet GLX.
        os.environ.setdefault("PYOPENGL_PLATFORM", "egl" if headless else "glx")
