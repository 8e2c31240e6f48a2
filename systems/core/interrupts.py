"""Holds back Ctrl-C and other signals while a simulation is half changed.

Python runs a signal's handler between any two instructions, and what the handler raises would
leave the columns, the open step and esper in disagreement. So inside `with HELD:` a signal is
only noted. Its handler is called when the block ends, or earlier at `HELD.deliver()`.

A signal that comes again after a second is let through at once, so that a user's system that
never returns can still be stopped.
"""

import _signal  # type: ignore  # `signal` wraps this in enums, which cost more than a small frame
import threading
from collections.abc import Callable
from functools import wraps
from time import monotonic
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_NAMES = "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK", "SIGALRM"
_SIGNALS = [getattr(_signal, name) for name in _NAMES if hasattr(_signal, name)]
PATIENCE = 1.0  # seconds


class _HeldSignals:
    """Blocks may be nested. On other threads than the main one they do nothing."""

    def __init__(self) -> None:
        self._depth = 0
        self._handlers: dict[int, Callable[..., object]] = {}
        self._noted: dict[int, tuple[Any, float]] = {}  # the frame and the time of each signal
        self._own_handler = self._note

    @property
    def waiting(self) -> bool:
        """Whether `deliver` would call a handler."""
        return bool(self._noted) and self._depth == 1 and _on_main_thread()

    def deliver(self) -> None:
        """Call the handlers of the signals so far, unless an outer block is still at work."""
        while self.waiting:
            self._deliver_one()

    def __enter__(self) -> None:
        if not _on_main_thread():
            return
        if not self._depth:
            for number in _SIGNALS:
                handler = _signal.getsignal(number)
                if callable(handler) and handler is not self._own_handler:
                    self._handlers[number] = handler
                    _signal.signal(number, self._own_handler)
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        if not _on_main_thread():
            return
        self._depth -= 1
        if not self._depth:
            for number, handler in self._handlers.items():
                if _signal.getsignal(number) is self._own_handler:
                    _signal.signal(number, handler)
            while self._noted:
                self._deliver_one()

    def _note(self, number: int, frame: Any) -> None:
        _, first_time = self._noted.setdefault(number, (frame, monotonic()))
        if not self._depth or monotonic() - first_time > PATIENCE:
            del self._noted[number]
            self._handlers[number](number, frame)

    def _deliver_one(self) -> None:
        number, (frame, _) = self._noted.popitem()
        self._handlers[number](number, frame)


def _on_main_thread() -> bool:
    return threading.get_ident() == threading.main_thread().ident


HELD = _HeldSignals()


def uninterrupted(function: F) -> F:
    """Run all of a function inside `with HELD:`."""

    @wraps(function)
    def held(*args: Any, **keywords: Any) -> Any:
        with HELD:
            return function(*args, **keywords)

    return cast(F, held)
