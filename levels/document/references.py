"""Mends the keys that name a body, when that body is renamed or removed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ..errors import KeyPath
from ..model.keys import normalize_key, normalize_name
from ..model.sliders import Target
from .document import Document
from .values import REMOVE, as_list, value_at

_NAMING = {"around", "toward", "target", "body", "watch", "follow", "rotate_with", "relative_to"}
_JOINT_ENDS = {"from", "to"}
_LISTS = "bodies", "joints", "sliders", "goals"


def with_names(document: Document, names: Mapping[str, str | None]) -> Document:
    """`names` gives the new name for each old one, or None if no body is left for it.

    Orbits and joints that lose a body are left as they are: `rewriting` writes them out.
    """
    names = {normalize_name(old): new for old, new in names.items()}
    edits: dict[KeyPath, Any] = {}
    for path, name, suffix in _references(document) if names else ():
        if normalize_name(name) not in names:
            continue
        if new := names[normalize_name(name)]:
            edits[path] = new + suffix
        elif path[0] not in ("bodies", "joints"):
            edits |= dict.fromkeys(_dependents(document, path), REMOVE)
    return document.edited(edits)


def _references(document: Document) -> Iterator[tuple[KeyPath, str, str]]:
    """The place of each name, the name, and the text that follows it there."""
    for heading, value in document.data.items():
        heading = normalize_key(heading)
        for path, text in _texts((heading,), as_list(value) if heading in _LISTS else value):
            key = next(step for step in reversed(path) if isinstance(step, str))
            if key == "sets" and (owner := Target(text).owner):
                yield path, owner, text[len(owner) :]
            elif (
                key in _NAMING
                or (heading == "joints" and key in _JOINT_ENDS)
                or (heading == "goals" and key != "label" and text[:1].isalpha())  # a program's key
            ):
                yield path, text, ""


def _texts(path: KeyPath, data: Any) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(data, str):
        yield path, data
    elif isinstance(data, dict | list):
        for step, value in data.items() if isinstance(data, dict) else enumerate(data):
            if (step := step if isinstance(step, int) else normalize_key(step)) != "components":
                yield from _texts((*path, step), value)


def _dependents(document: Document, path: KeyPath) -> list[KeyPath]:
    """What must go with the name at a place."""
    if path[0] in _LISTS:
        return [path[:2]]
    second = {"around": "toward", "follow": "rotate_with"}.get(str(path[-1]))
    beside = (*path[:-1], second or "")
    return [path, beside] if value_at(document.data, beside) else [path]
