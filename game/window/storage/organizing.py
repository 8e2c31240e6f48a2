"""Renaming, deleting and restoring saves, with all that is open of them or known about them."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from ....levels import LevelError, limits
from ....levels.document import Document
from ....levels.files.reader import read_yaml
from ..model.notices import Notice
from ..model.scene import Scene
from ..model.session import Session
from .file_names import BadName
from .level_file import LevelFile

TOPIC = "file"  # of the notices


def rename_save(session: Session, path: Path, name: str) -> Path | None:
    """The name also becomes the level's title. Returns the new path, or None after saying why."""
    with _reporting(session, path, "renamed"):
        new = session.store.rename(path, name)
        before, after = _retitle(new)
        for scene in _follow(session, path, new):
            if (file := LevelFile.of(scene)).contents == before:
                file.contents = after
            scene.sim.level = scene.sim.level.model_copy(update={"name": new.stem})
            scene.history.draft = scene.history.draft.with_keys({("name",): new.stem})
        session.notices[TOPIC] = Notice(f"Saved as {new}")
        return new
    return None


def delete_save(session: Session, path: Path) -> None:
    with _reporting(session, path, "deleted"):
        new = session.store.delete(path)
        _follow(session, path, new)
        undo = {"Undo": lambda: restore_save(session, new)}
        session.notices[TOPIC] = Notice(f"Deleted “{path.stem}”.", left=15, choices={**undo})


def restore_save(session: Session, path: Path) -> None:
    with _reporting(session, path, "restored"):
        new = session.store.restore(path)
        _follow(session, path, new)
        session.notices[TOPIC] = Notice(f"“{new.stem}” is among your saves again.")


@contextlib.contextmanager
def _reporting(session: Session, path: Path, done: str) -> Iterator[None]:
    try:
        yield
    except BadName as error:
        session.notices[TOPIC] = Notice(str(error), "problem", 15)
    except OSError as error:
        cause = error.strerror if os.path.lexists(path) else "something else has moved it"
        session.notices.problem(TOPIC, f"“{path.stem}” could not be {done}: {cause}.")


def _follow(session: Session, old: Path, new: Path) -> list[Scene]:
    """Tell all who know the file by its path. Returns the open scenes that came from it."""
    store, navigator = session.store, session.navigator
    for scene in navigator.scenes:
        file = LevelFile.of(scene)  # which must be made while the scene has its old path
        if file.path == old:  # what is saved among the deleted would be lost with them
            file.path = None if store.is_deleted(new) else new
    for listener in session.on_file_moved:
        listener(old, new)
    return navigator.follow_file(old, new)


def _retitle(path: Path) -> tuple[bytes | None, bytes | None]:
    """Write a file's name into it as the title. Returns its contents before and after.

    A file that is read-only, broken or huge is left as it is.
    """
    with contextlib.suppress(OSError, LevelError):
        if (status := path.stat()).st_size <= limits.SHARED_BYTES:
            keys, mistakes = read_yaml(before := path.read_bytes())
            if isinstance(keys, dict) and not mistakes:
                document = Document.of(before).set(("name",), path.stem)
                document.write(path, overwrite=True)
                with contextlib.suppress(OSError):  # it keeps its place among the saves
                    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
                return before, document.text.encode()
    return None, None
