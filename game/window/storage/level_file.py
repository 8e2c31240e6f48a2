"""Saving a scene's edits into the file that it was opened from."""

from pathlib import Path

from ....levels import LevelError
from ..model.scene import Attachment, Scene
from ..model.session import Session
from .files import write_file
from .save_store import document_to_save, shipped_name


class LevelFile(Attachment):
    """The file that a scene's document is saved in."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        source = scene.sim.level.source
        self.path: Path | None = None
        """None if there is none to write to. The first save then makes one among the saves."""
        self.contents = source.text
        """What the file held when it was last read or written."""
        self.is_copy = False
        path = scene.source
        if path and path == source.path and not shipped_name(path) and source.folder:
            self.path = path  # a picture or a pipe has no folder

    def take_over(self, other: "LevelFile") -> None:
        """Go on with the file of the scene that this one was made from."""
        self.path, self.contents, self.is_copy = other.path, other.contents, other.is_copy


def save_to_level_file(session: Session) -> None:
    session.scene.apply_queued()
    scene = session.scene.made_in or session.scene
    if write_file(session, "level", lambda _: _write(session, scene)):
        scene.modified = False


def _write(session: Session, scene: Scene) -> Path:
    file = LevelFile.of(scene)
    file.is_copy |= file.path is None
    document = document_to_save(scene, session.store.saves if file.is_copy else None)
    if file.path is None:
        file.path = session.store.save_document(document)
    elif file.path.exists() and file.path.read_bytes() != file.contents:
        raise LevelError(
            f"{file.path.name} was changed by something else since it was opened. "
            f"{session.bindings['save'].shown} saves your scene as a new level."
        )
    else:
        document.write(file.path, overwrite=True)
        session.navigator.accept_file()
    file.contents = document.text.encode()
    return file.path
