"""The folders of scenes: those that the player saves, and those that are kept automatically."""

import contextlib
import hashlib
import itertools
import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import platformdirs

from .... import levels
from ....components import BodyError
from ....levels import LevelError
from ....levels.document import Document
from ..model.scene import Scene

SAVE_ERRORS = (OSError, LevelError, BodyError)
MAX_OLDER_SCENES = 10  # kept scenes that stay on disk for each level, besides the one on offer


class SaveStore:
    def __init__(self, saves: Path | None = None, kept: Path | None = None) -> None:
        self.saves = saves or platformdirs.user_documents_path() / "gravbox"
        self.kept = kept or platformdirs.user_data_path("gravbox", appauthor=False) / "kept"

    def save(self, scene: Scene) -> Path:
        """Write a new file, named for the level and numbered."""
        if scene.made_in:
            return self.save_document(scene.made_in.history.draft.portable)
        stem = re.sub(r"-\d+$", "", _stem(scene))
        return _write_new(scene, self.saves, stem)

    def save_document(self, document: Document) -> Path:
        """Write a level's text as a new file, named for its title and numbered."""
        stem = _as_stem(str(document.get("name") or "").lower())
        return _numbered(self.saves, stem, ".yaml", document.write)

    def put(
        self, scene: Scene, suffix: str, write: Callable[[Path], object], label: str = ""
    ) -> Path:
        """Have another kind of file written beside the saves, under a new name."""
        return _numbered(self.saves, _stem(scene) + label, suffix, write)

    def saved(self) -> list[Path]:
        """The player's saves, newest first."""
        return _newest_first(self.saves)

    def draft(self, scene: Scene) -> Path:
        """Write an autosave among the kept scenes. It deletes none, and the caller removes it."""
        folder = self._folder(scene)
        path = _write_new(scene, folder, f"{datetime.now():%Y-%m-%d-%H%M%S}")
        (folder / "declined").unlink(missing_ok=True)
        return path

    def keep(self, scene: Scene) -> Path:
        """Store a scene, to be offered when its level is next opened."""
        folder = self._folder(scene)
        path = self.draft(scene)
        if scene.kept_in and scene.kept_in != path:  # so that one scene cannot crowd others out
            scene.kept_in.unlink(missing_ok=True)
        scene.kept_in = path
        for old in _newest_first(folder)[MAX_OLDER_SCENES + 1 :]:
            old.unlink(missing_ok=True)
        return path

    def offer(self, scene: Scene) -> Path | None:
        """The scene that was last kept for this level, unless the player has declined it."""
        folder = self._folder(scene)
        newest = next(iter(_newest_first(folder)), None)
        return None if newest and (folder / "declined").exists() else newest

    def decline(self, scene: Scene) -> None:
        with contextlib.suppress(OSError):  # then it is offered again, which loses nothing
            (self._folder(scene) / "declined").touch()

    def _folder(self, scene: Scene) -> Path:
        """Shipped levels go by name, so that what was kept outlives an upgrade."""
        if scene.source is None or shipped_name(scene.source):
            return self.kept / _stem(scene)
        digest = hashlib.sha256(bytes(scene.source)).hexdigest()[:8]
        return self.kept / f"{_stem(scene)}-{digest}"


def shipped_name(path: Path | None) -> str | None:
    """The name of the shipped level in this file, if it is one."""
    package = Path(levels.__file__).parent.resolve()
    return path.stem if path and path.resolve().is_relative_to(package) else None


def _stem(scene: Scene) -> str:
    return _as_stem(scene.source.stem if scene.source else scene.title.lower())


def _as_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:50] or "scene"


def text_to_share(scene: Scene) -> str:
    """A scene as a level for someone else. Raises one of SAVE_ERRORS.

    A mission, and a scene whose clock has not run, are their document. Any other scene is a save.
    """
    sim = scene.sim
    if scene.made_in or sim.level.goals or sim.time == sim.level.time:
        return (scene.made_in or scene).history.draft.portable.text
    with TemporaryDirectory() as folder:
        return _write_new(scene, Path(folder), "scene").read_text(encoding="utf-8")


def _write_new(scene: Scene, folder: Path, stem: str) -> Path:
    """Save the scene as a new level, which opens with the present view and warp."""
    if scene.made_in:
        return _numbered(folder, stem, ".yaml", scene.made_in.history.draft.portable.write)
    seen: dict[str, Any] = {
        "camera": scene.camera_control.as_keys(),
        "warp": {**scene.sim.level.warp.given(), "start": scene.pace.warp},
        "show": sorted(scene.overlays.show),
    }
    return _numbered(folder, stem, ".yaml", lambda to: scene.sim.save(to, **seen))


def _numbered(folder: Path, stem: str, suffix: str, write: Callable[[Path], object]) -> Path:
    """Write under the first number that is free."""
    folder.mkdir(parents=True, exist_ok=True)
    numbers = itertools.count(1)
    while True:
        path = folder / f"{stem}-{next(numbers)}{suffix}"
        if not path.exists():
            with contextlib.suppress(FileExistsError):  # another window took it meanwhile
                write(path)
                return path


def _newest_first(folder: Path) -> list[Path]:
    try:
        files = [path for path in folder.glob("*.yaml") if path.is_file()]
        return sorted(files, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)
    except OSError:  # a folder that may not be entered, or a drive that has gone
        return []
