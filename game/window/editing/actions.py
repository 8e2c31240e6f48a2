"""What the keys and buttons for editing do: undo, redo, reset, run again and clear."""

from ..building.pieces import everything
from ..model.notices import Notice
from ..model.session import Session
from .commands import Clear
from .things import Things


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
    had_edits = scene.can_run_again

    def take_back_and_run() -> None:
        undo(session)
        run_again(session)

    def report() -> None:
        now = session.scene
        if (built and not now.modified) or (attempt and not now.attempt_in_progress):
            offer_undo(session, "Started again.")
            if had_edits:
                now.notices["undo"].choices["Run it with my changes"] = take_back_and_run

    is_restored = scene.source and scene.source != scene.sim.level.path
    if is_restored and not scene.sim.level.goals:  # in a mission, this is only another attempt
        session.navigator.reload(report)
    else:
        scene.reset()
        report()


def run_again(session: Session) -> None:
    """In a mission, or where nothing was built, it is a plain reset."""
    session.gestures.cancel()
    session.scene.notices.pop("undo", None)
    session.scene.apply_queued()
    if session.scene.can_run_again:
        session.scene.run_again()
    else:
        reset(session)


def clear(session: Session) -> None:
    """Remove the bodies, the parts and what the player drew. If that is done, remove the rest."""
    scene = session.scene
    scene.apply_queued()
    level, opening, things = scene.sim.level, scene.opening_level, everything(scene.sim)
    scenery = Things(
        obstacles=frozenset(k for k in things.obstacles if level.obstacles[k] in opening.obstacles),
        ground=frozenset(k for k in things.ground if level.ground[k] in opening.ground),
    )
    doomed = things - scenery or things
    if doomed and scene.perform(Clear(Things(obstacles=doomed.obstacles, ground=doomed.ground))):
        offer_undo(session, "Cleared.")
        if things - doomed:
            scene.notices["undo"].choices["Clear the scenery too"] = lambda: clear(session)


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
    back = {"Bring it back": lambda: undo(session)}
    session.scene.notices["undo"] = Notice(text, choices={**back}, until_edit=True)
