"""Saving for the player, and reloading a level whose file was edited."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ...saving import SaveWarning
from ..editing.actions import offer_undo
from ..model.notices import Notice
from ..model.scene import Scene
from ..model.session import Session
from .save_store import SAVE_ERRORS


def watch_files(session: Session) -> None:
    """In each frame, autosave, reload the level if its file changed, and report a failed write."""

    def update(elapsed: float) -> None:
        if session.navigator.update(elapsed):
            _reload(session)
        if problem := session.settings.problem:
            session.notices["settings"] = Notice(problem, "problem", 15)
            session.settings.problem = None

    session.each_frame.append(update)


def save_scene(session: Session) -> None:
    session.scene.apply_queued()
    if write_file(session, "scene", session.store.save):
        session.scene.modified = False
        if naming := session.bindings.get("name save"):
            session.notices["file"].choices["Name it"] = lambda: naming.action(session)


def write_file(session: Session, what: str, how: Callable[[Scene], Path]) -> bool:
    """Have a file written of the scene, and say where it went or why it could not be."""
    try:
        with reporting_omissions(session):
            session.notices["file"] = Notice(f"Saved as {how(session.scene)}", left=10)
    except SAVE_ERRORS as error:
        session.notices.problem("file", f"The {what} could not be saved: {error}")
        return False
    return True


@contextmanager
def reporting_omissions(session: Session) -> Iterator[None]:
    """Tell the player what a level that is written in the block could not hold."""
    with warnings.catch_warnings(record=True, action="always", category=SaveWarning) as said:
        yield
    for warning in said:
        if warning.category is SaveWarning:
            session.notices.problem("incomplete", str(warning.message))


def _reload(session: Session) -> None:
    old = session.scene

    def report() -> None:
        session.notices["file"] = Notice(f"Reloaded {old.source and old.source.name}", left=3)
        if old.modified:
            offer_undo(session, "Your own changes are not in the file.")

    session.navigator.reload(report)
