"""A scene as the text of a level that opens on another computer."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ....levels.document import REMOVE, Document, State
from ....levels.document.standalone import for_others, standalone_text
from ....levels.files.component_writer import write_entry
from ....levels.model.named import Entry
from ...simulation import Simulation
from ..model.scene import Scene
from ..model.session import Session
from .save_store import redescribed, write_scene


def shared_text(session: Session) -> str:
    """The level that the player gives to others. Raises one of SAVE_ERRORS.

    A file that was only watched is shared as it is written, however long it has run. A mission,
    and a file's scene whose clock has not run, are their document. Any other scene is a save.
    """
    scene = session.scene
    scene.apply_queued()
    sim, draft = scene.sim, scene.history.draft
    is_watched = session.navigator.browse and scene.file and not scene.history.undos
    is_unplayed_file = sim.level.source.text and sim.time == sim.level.time
    if is_watched and not (scene.made_in or draft.edited):
        start = State(draft.level, draft.start, draft.level.time)
        text = _with_additions(standalone_text(start, draft.origin.start_of), sim)
    elif is_watched or scene.made_in or sim.level.goals or is_unplayed_file:
        text = _with_additions(redescribed(scene.made_in or scene).portable.text, sim)
    else:
        text = _saved_text(scene)
    return for_others(text, sim.level.name)


def _saved_text(scene: Scene) -> str:
    with TemporaryDirectory() as folder:
        return write_scene(scene, Path(folder), "shared").read_text(encoding="utf-8")


def _with_additions(text: str, sim: Simulation) -> str:
    """The text with the systems and forces that a program has added or removed.

    A list that the program has left alone stays as it is written.
    """
    edits = {
        (key,): list(map(write_entry, entries)) or REMOVE
        for key, entries in sim.starting_entries().items()
        if _names(entries) != _names(getattr(sim.level, key))
    }
    return Document(text).edited(edits).text


def _names(entries: tuple[Entry, ...]) -> list[str]:
    return sorted(x.registration.name if x.registration else x.other.lower() for x in entries)
