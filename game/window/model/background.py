"""The thread that compiles behind the window, and its end when the program exits."""

import atexit
import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Generic, TypeVar

from numba.core import event

T = TypeVar("T")

# Each of a frame's hundreds of GL calls gives up the GIL. At Python's default of 5 ms a turn,
# the compiler would hold every frame up for a second or more.
_SWITCH_INTERVAL = 2e-5
_one_at_a_time = threading.Lock()
_exiting = threading.Event()


def in_background(work: Callable[[], object]) -> threading.Event:
    """Run work that may compile on a thread, one job at a time. The event is set at its end."""

    def run() -> None:
        with _one_at_a_time:
            usual = sys.getswitchinterval()
            sys.setswitchinterval(_SWITCH_INTERVAL)
            try:
                if not _exiting.is_set():
                    work()
            except Exception:
                if not _exiting.is_set():  # by then Python refuses to start worker threads
                    raise
            finally:
                sys.setswitchinterval(usual)
                done.set()

    done = threading.Event()
    threading.Thread(target=run, daemon=True).start()
    return done


class Task(Generic[T]):
    """Long work on that thread, which tells how far it has come and can be given up."""

    def __init__(self, work: Callable[[Callable[[float], None]], T]) -> None:
        """`work` must often call its argument with the share that is done."""
        self.share = 0.0
        self._cancelled = False
        self._outcome: Future[T] = Future()
        in_background(lambda: self._run(work))

    @property
    def done(self) -> bool:
        return self._outcome.done()

    def result(self) -> T:
        """What the work returned. If it raised, this does."""
        return self._outcome.result()

    def cancel(self) -> None:
        self._cancelled = True

    def _run(self, work: Callable[[Callable[[float], None]], T]) -> None:
        try:
            self._outcome.set_result(work(self._note))
        except Exception as error:
            self._outcome.set_exception(error)

    def _note(self, share: float) -> None:
        if self._cancelled or _exiting.is_set():
            raise CancelledError
        self.share = share


class _EndAtNextPass(event.Listener):
    """Ends a job when numba begins the next pass of its compiler."""

    def on_start(self, event: object) -> None:
        raise SystemExit

    def on_end(self, event: object) -> None:
        """A pass that has begun is left to finish."""


@atexit.register
def _end_jobs() -> None:
    """Stop the job in hand and wait for it.

    An exiting process destroys LLVM's global objects. It crashes if a thread still uses them.
    """
    _exiting.set()
    sys.unraisablehook = lambda _: None  # a hook that is stopped while compiling would complain
    with event.install_listener("numba:run_pass", _EndAtNextPass()), _one_at_a_time:
        pass
