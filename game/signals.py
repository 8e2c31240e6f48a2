"""The signals that ask a process to end, made to clean up as Ctrl-C does.

Importing this changes nothing. The command line and `play` install handlers while they run.
"""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

# SIGHUP comes when a terminal is closed. Windows has SIGBREAK in its place.
_NAMES = "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"
STOP_SIGNALS: list[signal.Signals] = [getattr(signal, n) for n in _NAMES if hasattr(signal, n)]
_RETRY_DELAY = 0.02  # seconds


class Stopped(KeyboardInterrupt):
    """A signal asked the process to end. Whatever cleans up after Ctrl-C does so after this too."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


def raise_stopped(number: int, _frame: object = None) -> None:
    """A signal handler. Only Ctrl-C may interrupt the clean-up after an earlier signal.

    The others often come twice: once to the process group, and once passed on by a parent.
    """
    error = sys.exception()
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    if number == signal.SIGINT or not error:
        raise Stopped(number)


@contextmanager
def handling_stop_signals(handler: Callable[[int, Any], object]) -> Iterator[None]:
    """Send the signals to `handler` within the block.

    A signal that is ignored, as under nohup, or that the program handles itself is left alone.
    """
    report_unraisable = sys.unraisablehook

    def retry(unraisable: Any) -> None:
        """An exception is lost if it is raised in a callback from C, as the compiler has them."""
        if isinstance(stopped := unraisable.exc_value, Stopped):
            threading.Timer(_RETRY_DELAY, signal.raise_signal, [stopped.number]).start()
        else:
            report_unraisable(unraisable)

    with keeping_signal_handlers() as before:
        for number, previous in before.items():
            if _is_standard(previous):
                signal.signal(number, handler)
        sys.unraisablehook = retry
        try:
            yield
        finally:
            sys.unraisablehook = report_unraisable


@contextmanager
def keeping_signal_handlers() -> Iterator[dict[signal.Signals, Any]]:
    """Put the present handlers back after the block, and give them to it.

    On a Mac, importing `pyglet.app` installs handlers that end the process with no clean-up.
    """
    main = threading.current_thread() is threading.main_thread()  # no other may set handlers
    before = {number: signal.getsignal(number) for number in STOP_SIGNALS if main}
    try:
        yield before
    finally:
        for number, handler in before.items():
            if handler is not None:  # None stands for one that was set outside Python
                signal.signal(number, handler)


def _is_standard(handler: Any) -> bool:
    """Whether a handler is Python's, ours or pyglet's, and so not the program's own."""
    if handler in (signal.SIG_DFL, signal.default_int_handler, raise_stopped):
        return True
    return getattr(handler, "__module__", "") == "pyglet.app.cocoa"
