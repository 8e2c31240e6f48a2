"""Keeps the pauses of Python's garbage collector short while a level is played.

A full collection visits every object, and the libraries alone hold enough of them to stall a frame
for a tenth of a second. So whatever is alive once a level has settled is frozen, which hides it
from the collector until the next level has settled.
"""

import gc
import weakref

from .scene import Scene


class Freezer:
    def __init__(self) -> None:
        self._frozen_for: weakref.ref[Scene] | None = None

    def settled(self, scene: Scene) -> None:
        """Call this in each frame in which nothing is being compiled."""
        if not (self._frozen_for and self._frozen_for() is scene):
            self._frozen_for = weakref.ref(scene)
            gc.unfreeze()  # so that the last level can be collected
            gc.collect()
            gc.freeze()

    def close(self) -> None:
        if self._frozen_for:
            gc.unfreeze()
