"""What the keys and buttons for editing do: undo, redo, reset and clear."""

from ..model.notices import Notice
from ..model.session import Session
from .commands import Clear


def undo(session: Session) -> None:
    _undo_or_redo(session, backwards=True)


def redo(session: Session) -> None:
    _undo_or_redo(session, backwards=False)


def can_undo_or_redo(session: Session, backwards: bool) -> bool:
    """Whether there is anything to undo, or to redo."""
    marks = session.scene.history.undos if backwards else session.scene.history.redos
    return bool(marks) or session.navigator.can_swap(backwards)


def reset(session: Session) -> None:
    session.gestures.cancel()
    scene, built, attempt = session.scene, session.scene.modified, session.scene.attempt_in_progress

    def report() -> None:
        now = session.scene
        if (built and not now.modified) or (attempt and not now.attempt_in_progress):
            offer_undo(session, "Started again.")

    if scene.source and scene.source != scene.sim.level.path:  # it was restored
        session.navigator.reload(report)
    else:
        scene.reset()
        report()


def clear(session: Session) -> None:
    session.scene.apply_queued()
    if Clear().changed(session.scene.sim) and session.scene.perform(Clear()):
        offer_undo(session, "Cleared.")


def _undo_or_redo(session: Session, backwards: bool) -> None:
    session.gestures.cancel()
    session.scene.apply_queued()
    session.scene.notices.pop("undo", None)
    history = session.scene.history
    if history.undos if backwards else history.redos:
        (history.undo if backwards else history.redo)()
    elif session.navigator.can_swap(backwards):
        session.navigator.swap()
    else:
        session.notices["hint"] = Notice(f"Nothing to {'undo' if backwards else 'redo'}.", left=2)


def offer_undo(session: Session, text: str) -> None:
    session.scene.notices["undo"] = Notice(text, choices={"Bring it back": lambda: undo(session)})
