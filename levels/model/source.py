"""Where a level's values came from, so that a mistake can be shown with its file and line."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..errors import LevelError, Mistake
from .keys import normalize_key


class Map(dict[str, Any]):
    """A mapping of a file. `lines` has the line of each key, or the `--set` that gave it."""

    __slots__ = ("lines",)
    lines: dict[Any, int | str]


class Seq(list[Any]):
    """A list of a file. `lines` has the line of each index."""

    __slots__ = ("lines", "may_have_decimal_comma")
    lines: dict[Any, int | str]
    may_have_decimal_comma: bool
    """Only set if so: three items that read as two numbers just as well, such as `[1,5, 2]`."""


class Quoted(str):
    """Text that a file put in quotes. It stays text even where a number would be allowed."""


class Block(str):
    """Text written under a `|`, whose lines are lines of the file."""


def key_in(data: Any, name: Any) -> Any:
    """The key `name` as `data` spells it, or None if it is not there."""
    if not isinstance(data, Mapping):
        return None
    return (
        name
        if name in data
        else next((key for key in data if normalize_key(key) == normalize_key(name)), None)
    )


def value_in(data: Any, name: str) -> Any:
    """The value of a key in any spelling, or None."""
    written = key_in(data, name)
    return None if written is None else data[written]


@dataclass(frozen=True)
class Source:
    """The file and the document of a level."""

    path: Path | None = None
    label: str = ""
    """The file as messages name it."""
    document: Any = field(default=None, compare=False, repr=False)
    overrides: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """The values of `--set` that replaced the file's own."""
    folder: Path | None = field(default=None, compare=False)
    """The folder in or below which the level may read tables."""
    tables: tuple[Path, ...] = field(default=(), compare=False)
    """The files that it has read there."""
    text: bytes | None = field(default=None, compare=False, repr=False)
    """The level as it was read, for editing it."""

    def error(self, mistakes: Iterable[Mistake]) -> LevelError:
        """An error with these mistakes in the order of the file, each with its line and subject."""
        placed = {}
        for mistake in map(self._with_location, mistakes):
            # An anchor's mistake is met once for each alias of it.
            at = (mistake.file, mistake.line, mistake.place[2:] if mistake.line else mistake.place)
            placed.setdefault((*at, mistake.message), mistake)

        def order(mistake: Mistake) -> tuple[str, int]:
            """Those in the file of a table come after the level's own."""
            is_in_table = mistake.line and mistake.file != self.label
            return mistake.file if is_in_table else "", mistake.line

        return LevelError(sorted(placed.values(), key=order))

    def in_overrides(self, mistakes: Iterable[Mistake]) -> list[Mistake]:
        """Those of the mistakes that are in a value of `--set`, and not in the file's own."""
        placed = map(self._with_location, mistakes if self.overrides else ())
        return [mistake for mistake in placed if mistake.file != self.label and not mistake.line]

    def outline(self) -> Source:
        """A copy to keep after loading. For a large level it holds only the line of each entry."""
        entries = value_in(self.document, "bodies")
        if not isinstance(entries, Seq) or (
            len(entries) < 1000 and "table" not in map(_kind, entries)
        ):
            return self
        brief, document = Seq([None] * len(entries)), Map(self.document)
        brief.lines, document.lines = entries.lines, self.document.lines
        document[key_in(document, "bodies")] = brief
        return replace(self, document=document)

    def _with_location(self, mistake: Mistake) -> Mistake:
        """Follow a mistake's place through the document, to fill in its file, line and subject."""
        if mistake.file or mistake.line:
            return replace(mistake, file=mistake.file or self.label)
        node, origin, subject = self.document, 0, ""
        for depth, step in enumerate(mistake.place):
            if isinstance(node, Block) and isinstance(step, int) and isinstance(origin, int):
                origin, node = origin + 1 + step, None
            listed = isinstance(node, list | tuple) and isinstance(step, int) and step < len(node)
            written = step if listed else key_in(node, step)
            if not isinstance(origin, str):
                origin = getattr(node, "lines", {}).get(written, origin)
            node = None if written is None else node[written]  # type: ignore
            subject += f"[{step + 1}]" if isinstance(step, int) else f".{step}"
            name = value_in(node, "name") if depth == 1 and mistake.place[0] == "bodies" else None
            if isinstance(name, str) and name:
                subject = name[:40]
        subject = subject.removeprefix(".")[:120]
        subject = subject if subject.isprintable() else repr(subject)
        if isinstance(origin, str):
            return replace(mistake, file=origin, subject=subject)
        return replace(
            mistake, file=self.label, line=origin or int(bool(self.label)), subject=subject
        )


def _kind(entry: Any) -> str:
    return normalize_key(next(iter(entry), "")) if isinstance(entry, dict) else ""
