"""Notices that a file was edited."""

from pathlib import Path

POLL = 0.25  # seconds


class Watcher:
    """A change counts once it has held for one poll, so that no half-written file is read."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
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

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self.path and self.path.stat()
        except OSError:  # editors remove a file for a moment as they save it
            return None
        return status and (status.st_mtime_ns, status.st_size)
