"""Autosave of the scene that is being edited, in case the process is killed."""

import contextlib
from pathlib import Path
from time import perf_counter

from ..model.scene import Scene
from .save_store import SAVE_ERRORS, SaveStore

QUIET = 2.0  # seconds without an edit, after which the copy is written
MAX_TIME_SHARE = 0.005  # of the time, the most that writing may take
MAX_BODIES = 20_000  # bodies; more would hold a frame up for too long


class Autosave:
    def __init__(self, store: SaveStore) -> None:
        self._store = store
        self._path: Path | None = None
        self._seen: int | None = None
        self._due: float | None = None
        self._cost = 0.0

    def update(self, scene: Scene, elapsed: float) -> None:
        """Call each frame."""
        if scene.history.revision != self._seen:
            self._seen, self._due = scene.history.revision, max(QUIET, self._cost / MAX_TIME_SHARE)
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
        if scene.modified and 0 < len(scene.sim.bodies) <= MAX_BODIES:
            began = perf_counter()
            with contextlib.suppress(*SAVE_ERRORS):  # leaving the level will say so
                path = self._store.draft(scene)
                self.discard()
                self._path = path
            self._cost = perf_counter() - began
