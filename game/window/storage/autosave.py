"""Keeps a modified scene on disk when it is left, and after edits in case of a crash."""

import contextlib
from pathlib import Path
from time import perf_counter

from ..editing.commands import Command, Reset, RunAgain
from ..model.scene import Attachment, Scene
from .save_store import SAVE_ERRORS, SaveStore

QUIET = 2.0  # seconds without an edit, after which the copy is written
LONGEST_WAIT = 30.0  # seconds, after which it is written even though the edits go on
MAX_TIME_SHARE = 0.005  # of the time, the most that writing may take
MAX_BODIES = 20_000  # bodies; more would hold a frame up for too long


class Autosave(Attachment):
    """A scene has at most two files: one from when it was last left, and a draft since then.

    It knows them by name alone, since their folder moves when the level's file is renamed.
    """

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.failed = False
        """Whether the last try to `keep` the scene failed."""
        self._kept: str | None = None
        self._draft: str | None = None
        self._revision: int | None = None
        self._since_first_edit: float | None = None
        self._since_last_edit = self._cost = 0.0
        scene.before_edit.append(self._forget_on_reset)

    def update(self, store: SaveStore, elapsed: float) -> None:
        """Call this in each frame. It writes a draft if one is due."""
        self._since_last_edit += elapsed
        if self.scene.history.revision != self._revision:
            self._revision, self._since_last_edit = self.scene.history.revision, 0.0
            self._since_first_edit = self._since_first_edit or 0.0
        if self._since_first_edit is None:
            return
        self._since_first_edit += elapsed
        is_due = self._since_last_edit >= QUIET or self._since_first_edit >= LONGEST_WAIT
        if is_due and self._since_first_edit * MAX_TIME_SHARE >= self._cost:
            self._since_first_edit = None
            if self._needs_keeping and len(self.scene.sim.bodies) <= MAX_BODIES:
                self._write_draft(store)

    def keep(self, store: SaveStore) -> str | None:
        """Call this when the scene is left. Returns what went wrong, if anything did."""
        scene, self.failed = self.scene, False
        if self._needs_keeping:
            try:
                name = store.keep(scene).name
            except SAVE_ERRORS as error:
                self.failed = True
                return f"Your scene in {scene.title} could not be kept: {error}"
            self._remove(store, self._draft, self._kept, but=name)  # or it would crowd others out
            store.trim(scene)
            self._kept = name
        else:
            self._remove(store, self._draft)
        self._draft = None
        return None

    def files(self, store: SaveStore) -> list[Path]:
        """The copies of the scene, the newest first."""
        names = filter(None, (self._draft, self._kept))
        return [store.kept_folder(self.scene) / name for name in names]

    @property
    def _needs_keeping(self) -> bool:
        return self.scene.modified and not self.scene.is_empty

    def _write_draft(self, store: SaveStore) -> None:
        began = perf_counter()
        with contextlib.suppress(*SAVE_ERRORS):  # leaving the level will say so
            name = store.keep(self.scene).name
            self._remove(store, self._draft, but=name)
            self._draft = name
        self._cost = perf_counter() - began

    def _remove(self, store: SaveStore, *names: str | None, but: str | None = None) -> None:
        """A new file may have an old one's name, if something else has removed that."""
        for name in filter(None, set(names) - {but}):
            with contextlib.suppress(OSError):
                (store.kept_folder(self.scene) / name).unlink()

    def _forget_on_reset(self, command: Command) -> None:
        if isinstance(command, Reset) and not isinstance(command, RunAgain):
            self._kept = None  # what is built next is another scene
