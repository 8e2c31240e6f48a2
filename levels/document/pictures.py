"""Takes the pictures of a level's sprites along, when its text is written into another folder."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...components.sprite import RESOURCES
from ..errors import KeyPath, LevelError
from ..files.contents import locate
from ..files.sprite_writer import picture_name_in
from ..model.keys import normalize_key
from ..model.source import key_in
from .document import Document
from .values import REMOVE


def with_pictures_in(folder: Path, document: Document, origin: Path | None) -> Document:
    """The document for `folder`, into which its pictures are copied from the folder `origin`.

    A sprite whose picture is not there is left out, so that the level loads. Raises OSError.
    """
    edits: dict[KeyPath, Any] = {}
    for path, sprite in _sprites(document.data, ()) if "sprite" in document.text.lower() else ():
        key = key_in(sprite, "file")
        name = str(sprite[key] if key else sprite)
        if name.startswith(RESOURCES):
            continue
        if picture := _find(name, origin):
            folder.mkdir(parents=True, exist_ok=True)
            edits[(*path, key) if key else path] = picture_name_in(folder.resolve(), picture)
        else:
            edits[path] = REMOVE
    return document.edited(edits)


def _find(name: str, folder: Path | None) -> Path | None:
    try:
        return locate(name, folder)
    except LevelError:
        return None


def _sprites(data: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    """The value of each `sprite`, and of each row of a table's `sprites`, with its path."""
    if isinstance(data, list):
        for index, entry in enumerate(data):
            yield from _sprites(entry, (*path, index))
    for key, value in data.items() if isinstance(data, dict) else ():
        word = normalize_key(key)
        if not path:
            yield from _sprites(value, (key,)) if word == "bodies" else ()
        elif word == "sprite" and value:
            yield (*path, key), value
        elif word == "sprites" and isinstance(value, dict):
            yield from (((*path, key, row), sprite) for row, sprite in value.items())
        elif word not in ("components", "rows"):
            yield from _sprites(value, (*path, key))
