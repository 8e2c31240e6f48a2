"""The folders of scenes: those that the player saves, and those that are kept automatically."""

import contextlib
import hashlib
import itertools
import os
import re
import tempfile
import time
import warnings
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

import platformdirs

from .... import levels
from ....components import BodyError
from ....levels import LevelError
from ....levels.document import Document, Draft
from ....levels.document.pictures import with_pictures_in
from ....levels.files.atomic import remove_abandoned_drafts
from ...saving import SaveWarning
from ..model.scene import Scene
from .catalog import catalog
from .file_names import BadName, file_name, folded, move_contents, move_file
from .unfinished import loadable

SAVE_ERRORS = (OSError, LevelError, BodyError)
DAYS_DELETED = 30  # for so long a delete can be taken back
MAX_OLDER_SCENES = 10  # kept scenes that stay on disk for each level, besides the one on offer
_COARSEST_DATE = 2  # seconds; FAT keeps the time of a file no more finely
_DECLINED = "declined"  # a file among the kept scenes, which says that none is on offer


class SaveStore:
    def __init__(self, saves: Path | None = None, kept: Path | None = None) -> None:
        self.saves = saves or platformdirs.user_documents_path() / "gravbox"
        self.kept = kept or platformdirs.user_data_path("gravbox", appauthor=False) / "kept"

    @property
    def progress(self) -> Path:
        """The file of the stars and the best scores."""
        return self.kept.with_name("progress.json")

    def save(self, scene: Scene) -> Path:
        """Write a new file, named for the level and numbered."""
        if scene.made_in:
            return self.save_document(document_to_save(scene.made_in, self.saves))
        stem = re.sub(r"-\d+$", "", _stem(scene))
        return write_scene(scene, self.saves, stem)

    def save_document(self, document: Document) -> Path:
        """Write a level's text as a new file, named for its title and numbered."""
        stem = _as_stem(str(document.get("name") or "").lower())
        return _numbered(self.saves, stem, ".yaml", document.write)

    def put(
        self, scene: Scene, suffix: str, write: Callable[[Path], object], label: str = ""
    ) -> Path:
        """Have another kind of file written beside the saves, under a new name."""
        return _numbered(self.saves, _stem(scene) + label, suffix, write)

    def receive(self, text: str, title: str) -> Path:
        """Store a level that was pasted. Pasting it again gives the same file."""
        document = with_pictures_in(self.saves, Document(text), origin=None)
        stem, data = _as_stem(title.lower()), document.text.encode()
        for path in self.saves.glob(f"{stem}-*.yaml"):
            if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
                return path
        return _numbered(self.saves, stem, ".yaml", document.write)

    def rename(self, path: Path, name: str) -> Path:
        """Give a save another name. Raises BadName or OSError, and then nothing has changed."""
        target = path.with_name(file_name(name))
        for other in self.saves.iterdir():  # Windows and macOS take no notice of case
            if other != path and folded(other.name) == folded(target.name):
                raise BadName(f"There is a save named “{other.stem}” already.")
        return self._move(path, target)

    def delete(self, path: Path) -> Path:
        """Move a save to the deleted ones, where it stays for DAYS_DELETED. Returns its path."""
        self._bin.mkdir(exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix=f"{int(time.time())}-", dir=self._bin))
        try:
            return self._move(path, folder / path.name)
        except OSError:
            folder.rmdir()
            raise

    def restore(self, path: Path) -> Path:
        """Take a delete back. If another save has taken the name, this one gets a number."""
        target = self.saves / path.name
        try:
            self._move(path, target)
        except FileExistsError:
            target = _numbered(self.saves, path.stem, ".yaml", lambda to: self._move(path, to))
        with contextlib.suppress(OSError):
            path.parent.rmdir()
        return target

    def deleted(self) -> list[Path]:
        """The deleted saves, the latest first. Those whose time is up are removed for good."""
        found = []
        with contextlib.suppress(OSError):
            for path in sorted(self._bin.glob("*/*.yaml"), reverse=True):
                if self.days_left(path) > 0:
                    found.append(path)
                else:
                    with contextlib.suppress(OSError):
                        path.unlink()
                        path.parent.rmdir()
        return found

    def is_deleted(self, path: Path) -> bool:
        return path.parent.parent == self._bin

    def days_left(self, path: Path) -> float:
        """For a deleted save. Its folder's name starts with the time of the delete."""
        stamp = re.match(r"(\d{9,12})-", path.parent.name)
        return DAYS_DELETED - (time.time() - int(stamp[1])) / 86400 if stamp else DAYS_DELETED

    def saved(self) -> list[Path]:
        """The player's saves, newest first."""
        return _newest_first(self.saves)

    def keep(self, scene: Scene) -> Path:
        """Store a scene, to be offered when its level is next opened. It removes no other."""
        folder = self.kept_folder(scene)
        path = write_scene(scene, folder, f"{datetime.now():%Y-%m-%d-%H%M%S}")
        with contextlib.suppress(OSError, IndexError):  # the scene is safe by now
            (folder / _DECLINED).unlink(missing_ok=True)
            if (newest := _newest_first(folder)[0]) != path:  # the clock has been set back
                later = newest.stat().st_mtime + _COARSEST_DATE
                os.utime(path, (later, later))
        return path

    def trim(self, scene: Scene) -> None:
        """Remove the oldest scenes that are kept for a scene's level."""
        for path in _newest_first(self.kept_folder(scene))[MAX_OLDER_SCENES + 1 :]:
            with contextlib.suppress(OSError):
                path.unlink()

    def offer(self, scene: Scene) -> Path | None:
        """The scene that was last kept for this level, unless the player has declined it."""
        folder = self.kept_folder(scene)
        newest = next(iter(_newest_first(folder)), None)
        return None if newest and (folder / _DECLINED).exists() else newest

    def kept_scenes(self) -> dict[Path, list[Path]]:
        """The kept scenes of the shipped levels and of the saves, newest first, by level."""
        folders = {self.kept / _as_stem(name): x.path for name, x in catalog().items() if x.path}
        folders |= {self._kept_for(path): path for path in self.saved()}
        with contextlib.suppress(OSError):
            return {folders[x]: _newest_first(x) for x in self.kept.iterdir() if x in folders}
        return {}

    def decline(self, scene: Scene, offered: Path) -> None:
        """Stop offering a scene. One that was kept since then, by any window, stays on offer."""
        with contextlib.suppress(OSError):  # then it is offered again, which loses nothing
            if self.offer(scene) == offered:
                offered.with_name(_DECLINED).touch()

    def kept_folder(self, scene: Scene) -> Path:
        """Shipped levels go by name, so that what was kept outlives an upgrade."""
        if scene.source is None or shipped_name(scene.source):
            return self.kept / _stem(scene)
        return self._kept_for(scene.source)

    @property
    def _bin(self) -> Path:
        return self.saves / ".deleted"

    def _move(self, path: Path, target: Path) -> Path:
        """Move a save, and the scenes that were kept for it. No other file is replaced."""
        move_file(path, target)
        with contextlib.suppress(OSError):  # they are still on disk, under the old name
            move_contents(self._kept_for(path), self._kept_for(target))
        return target

    def _kept_for(self, file: Path) -> Path:
        """The folder of the scenes that are kept for a level's file."""
        return self.kept / f"{_as_stem(file.stem)}-{hashlib.sha256(bytes(file)).hexdigest()[:8]}"


def shipped_name(path: Path | None) -> str | None:
    """The name of the shipped level in this file, if it is one."""
    package = Path(levels.__file__).parent.resolve()
    return path.stem if path and path.resolve().is_relative_to(package) else None


def _stem(scene: Scene) -> str:
    return _as_stem(scene.source.stem if scene.source else scene.title.lower())


def _as_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:50] or "scene"


def document_to_save(scene: Scene, folder: Path | None) -> Document:
    """A scene's document, for another folder or with None for its own.

    It gives a SaveWarning if part of the mission had to be set aside.
    """
    document, keys = _loadable_in(folder, redescribed(scene))
    if keys:
        warnings.warn(
            f"The mission does not fit its scene, so the file has {' and '.join(keys)} only as a "
            "comment. Mend what the panel reports, and save again.",
            SaveWarning,
            stacklevel=2,
        )
    return document


def _loadable_in(folder: Path | None, draft: Draft) -> tuple[Document, list[str]]:
    """As `loadable`. Another folder gets the rows of the tables, and copies of the pictures."""
    document, keys = loadable(draft, portable=folder is not None)
    if folder:
        document = with_pictures_in(folder, document, draft.origin.source.folder)
    return document, keys


def redescribed(scene: Scene) -> Draft:
    """The scene's draft, with a description that is still true."""
    draft, description = scene.history.draft, _new_description(scene)
    return draft.with_keys({("description",): description}) if description else draft


def _new_description(scene: Scene) -> str | None:
    """A shipped level's description is about its own bodies, so it does not outlive an edit.

    One that the player wrote stays, and so does that of a game.
    """
    sim, is_changed = scene.sim, scene.history.draft.has_edits
    is_game = scene.made_in or sim.level.goals or sim.endless
    if is_changed and shipped_name(scene.file) and not is_game:
        return f"Built from “{scene.title}”."
    return None


def write_scene(scene: Scene, folder: Path, stem: str) -> Path:
    """Save the scene as a new level, which opens with the present view and warp."""
    if scene.made_in:
        scene = scene.made_in
        with contextlib.suppress(LevelError):  # then a save keeps at least the bodies
            document, _ = _loadable_in(folder, scene.history.draft)
            return _numbered(folder, stem, ".yaml", document.write)
    seen: dict[str, Any] = {
        "camera": scene.camera_control.as_keys(),
        "warp": {**scene.sim.level.warp.given(), "start": scene.pace.warp},
        "show": sorted(scene.overlays.show),
    }
    if description := _new_description(scene):
        seen["description"] = description
    return _numbered(folder, stem, ".yaml", lambda to: scene.sim.save(to, **seen))


def _numbered(folder: Path, stem: str, suffix: str, write: Callable[[Path], object]) -> Path:
    """Write under the first number that is free."""
    folder.mkdir(parents=True, exist_ok=True)
    remove_abandoned_drafts(folder)
    numbers = itertools.count(1)
    while True:
        path = folder / f"{stem}-{next(numbers)}{suffix}"
        if not path.exists():
            with contextlib.suppress(FileExistsError):  # another window took it meanwhile
                write(path)
                return path


def _newest_first(folder: Path) -> list[Path]:
    """The levels in a folder, without hidden files such as those that macOS leaves on a stick."""
    dated: list[tuple[int, Path]] = []
    with contextlib.suppress(OSError):  # a folder that may not be entered, or a drive that has gone
        for path in folder.glob("[!.]*.yaml"):
            with contextlib.suppress(OSError):  # another window has just removed it
                dated += [(path.stat().st_mtime_ns, path)] if path.is_file() else []
    return [path for _, path in sorted(dated, reverse=True)]
