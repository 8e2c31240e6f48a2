"""Notices that a level's file, or a table that it reads, was edited."""

from collections.abc import Sequence
from pathlib import Path

POLL = 0.25  # seconds


class Watcher:
    """A change counts once it has held for one poll, so that no half-written file is read."""

    def __init__(self, path: Path | None, tables: Sequence[Path] = ()) -> None:
        self.paths = [path, *tables] if path else []
        self._loaded = self._seen = self._stamp()
        self._waited = 0.0

    def changed(self, elapsed: float) -> bool:
        self._waited += elapsed
        if self._waited < POLL:
            return False
        before, self._seen, self._waited = self._seen, self._stamp(), 0.0
        if self._seen in (None, self._loaded) or self._seen != before:
            return False
        self._loaded = self._seen
        return True

    def _stamp(self) -> list[tuple[int, int] | None] | None:
        """None while the level itself is missing: editors remove a file briefly as they save it."""
        stamps = list(map(_stamp_of, self.paths))
        return stamps if stamps and stamps[0] else None


def _stamp_of(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
