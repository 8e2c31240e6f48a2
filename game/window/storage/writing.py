"""Writing a file on a thread, and telling the player where it went."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO

from ....levels.files.atomic import replacing
from ..model.notices import Notice
from ..model.scene import Scene
from ..model.session import Session
from .save_store import SAVE_ERRORS


class FileJob:
    """Writes one file at a time beside the saves. The program waits for it before it exits."""

    def __init__(self, session: Session, what: str, suffix: str, advice: str = "") -> None:
        """`what` names the file in messages, and `advice` follows the news that it is saved."""
        self._session, self._what, self._suffix, self._advice = session, what, suffix, advice
        self._outcome: Future[Path] | None = None
        session.each_frame.append(self._report)

    @property
    def busy(self) -> bool:
        return self._outcome is not None

    def start(self, scene: Scene, write: Callable[[BinaryIO], object], label: str = "") -> None:
        def write_to(path: Path) -> None:
            with replacing(path, overwrite=False) as file:
                write(file.buffer)

        thread = ThreadPoolExecutor(1)
        self._outcome = thread.submit(self._session.store.put, scene, self._suffix, write_to, label)
        thread.shutdown(wait=False)
        self.show_wait()

    def show_wait(self) -> None:
        self._session.notices[self._what] = Notice(f"Making the {self._what}…", left=1)

    def fail(self, error: Exception) -> None:
        self._session.notices.problem(self._what, f"The {self._what} could not be saved: {error}")

    def _report(self, _elapsed: float) -> None:
        if self._outcome and not self._outcome.done():
            self.show_wait()
        elif outcome := self._outcome:
            self._outcome = None
            try:
                words = f"Saved as {outcome.result()}\n{self._advice}".strip()
                self._session.notices[self._what] = Notice(words, left=12)
            except SAVE_ERRORS as error:
                self.fail(error)
