"""A copy on disk of the scene being built, in case the process is killed."""

import contextlib
from pathlib import Path
from time import perf_counter

from ..model.scene import Scene
from .shelf import UNSAVEABLE, Shelf

QUIET = 2.0  # seconds without an edit, after which the copy is written
SHARE = 0.005  # of the time, the most that writing may take
MOST = 20_000  # bodies; more would hold a frame up for too long


class Draft:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._path: Path | None = None
        self._seen: int | None = None
        self._due: float | None = None
        self._cost = 0.0

    def update(self, scene: Scene, elapsed: float) -> None:
        """Call each frame."""
        if scene.history.revision != self._seen:
            self._seen, self._due = scene.history.revision, max(QUIET, self._cost / SHARE)
        elif self._due is not None:
            self._due -= elapsed
            if self._due <= 0:
                self._due = None
                self._write(scene)

    def discard(self) -> None:
        """Call once the scene has been kept, or needs no keeping."""
        if self._path:
            with contextlib.suppress(OSError):
                self._path.unlink()
        self._path = None

    def _write(self, scene: Scene) -> None:
        if scene.built and 0 < len(scene.sim.bodies) <= MOST:
            began = perf_counter()
            with contextlib.suppress(*UNSAVEABLE):  # leaving the level will say so
                path = self._shelf.draft(scene)
                self.discard()
                self._path = path
            self._cost = perf_counter() - began
