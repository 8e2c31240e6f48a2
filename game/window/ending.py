"""Closes the window properly, however the process is asked to end."""

import signal
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

import arcade
import pyglet

from ..signals import handling_stop_signals, raise_stopped

_CHECK_INTERVAL = 0.1  # seconds


@contextmanager
def closing_at_any_end(window: arcade.Window) -> Iterator[None]:
    """Close the window after the block, which runs its event loop. A signal ends that loop.

    The loop ends between two frames. An exception could leave a scene half edited, and on a Mac
    it would be lost, since frames run there in callbacks from C. After Ctrl-C the program goes
    on. Any other signal is raised again once the window is closed, to have its usual effect.
    """
    received: list[int] = []

    def note(number: int, _frame: object) -> None:
        impatient = number == signal.SIGINT and bool(received)  # perhaps a frame hangs
        received.append(number)
        if impatient or window.headless:  # arcade's headless loop runs no clock
            raise_stopped(number)

    def exit_if_asked(_elapsed: float) -> None:
        if received:
            pyglet.app.exit()

    pyglet.clock.schedule_interval(exit_if_asked, _CHECK_INTERVAL)
    try:
        with (
            handling_stop_signals(note),
            suppress(KeyboardInterrupt),
            closing(window),
            _before_macos_terminates(window.close),
        ):
            yield
    finally:
        pyglet.clock.unschedule(exit_if_asked)
    if others := [number for number in received if number != signal.SIGINT]:
        signal.raise_signal(others[0])


@contextmanager
def _before_macos_terminates(action: Callable[[], None]) -> Iterator[None]:
    """Call `action` if Cmd+Q, the dock or a logout is about to end the process within the block.

    macOS then never returns to Python, and pyglet sends no event. Its only response is to set
    `has_exit` on the platform's event loop, which nothing else does.
    """
    loop = type(pyglet.app.platform_event_loop)
    loop.has_exit = property(fset=lambda *_: action())  # type: ignore
    try:
        yield
    finally:
        del loop.has_exit  # type: ignore
