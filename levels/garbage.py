"""Keeps Python's garbage collector from slowing work that makes many lasting objects."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause the collector, which would scan the growing heap many times for nothing."""
    if enabled := gc.isenabled():  # if it is not, another thread may be about to enable it
        gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
