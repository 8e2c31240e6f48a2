"""The text of a level that opens whole on another computer."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...components import Bodies
from ..errors import KeyPath, LevelError
from ..files.loader import overridden
from ..files.reader import read_yaml
from ..files.writer import Unquoted
from ..level import Level, left_over_settings
from ..model.source import Quoted, key_in
from .changes import State
from .document import Document
from .draft import Draft
from .values import REMOVE, read_value

_SCHEMA_COMMENT = re.compile(r"^\ufeff?# *yaml-language-server:.*\n?", re.MULTILINE)


def standalone_text(state: State, start_of: Callable[[Level], Bodies]) -> str:
    """For a level as it opens: its own text, with its overrides and its tables written into it.

    Raises LevelError.
    """
    draft, source = Draft.of(state, start_of), state.level.source
    document = draft.origin.document
    if source.text and source.overrides:
        written = read_yaml(source.text)[0]
        edits = dict(_differences(written, overridden(written, source.overrides, []), ()))
        left_over = (key_in(written, name) for name in left_over_settings(state.level))
        document = document.edited(edits | {(name,): REMOVE for name in left_over if name})
    if source.tables:
        origin = replace(draft.origin, read=lambda: document)
        return for_others(replace(draft, origin=origin).portable.text, state.level.name)
    return for_others(document.text, state.level.name)


def for_others(text: str, title: str) -> str:
    """A level's text with its title, which may have come from the name of its file.

    It loses the comment that tells an editor the path of the schema.
    """
    document = Document(_SCHEMA_COMMENT.sub("", text))
    return (document.set(("name",), title) if title and not document.get("name") else document).text


def _differences(old: Any, new: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    """The edits that turn one into the other. What no override touched is the same object."""
    if old is new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for name in {**old, **new}:
            if new.get(name) is not None:
                yield from _differences(old.get(name), new[name], (*path, name))
            elif old.get(name) is not None:
                yield (*path, name), REMOVE
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(*pair, (*path, index))
    else:
        yield path, _as_typed(new)


def _as_typed(value: Any) -> Any:
    """Text stays out of quotes where YAML allows that, since a number in quotes is no number."""
    if isinstance(value, dict):
        return {name: _as_typed(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_typed, value))
    if type(value) is not str:
        return value
    with suppress(LevelError, TypeError):
        if read_value(value) == value:
            return Unquoted(value)
    return Quoted(value)
