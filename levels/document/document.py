"""The text of a level, and copies of it in which a few values differ."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ..errors import KeyPath
from ..files.atomic import replacing
from .marks import Marks
from .splicing import spliced
from .values import REMOVE, Edits, as_list, value_at

_BOM = "\ufeff"


@dataclass(frozen=True)
class Document:
    r"""An edit gives a new document, in which no byte differs that need not.

    >>> moon = Document("bodies:\n  - {mass: 1, radius: 1737 km}  # the Moon\n")
    >>> print(moon.set(("bodies", 0, "radius"), 2e6).text, end="")
    bodies:
      - {mass: 1, radius: 2000 km}  # the Moon
    """

    text: str
    """Text that `read_yaml` accepts. It includes the byte order mark, if the file has one."""

    @classmethod
    def of(cls, data: bytes) -> Document:
        """From the contents of a file. The parser also reads UTF-16, which becomes UTF-8."""
        encoding = json.detect_encoding(data).removesuffix("-sig")  # so UTF-8 keeps its mark
        return cls(data.decode(encoding))

    @property
    def data(self) -> dict[str, Any]:
        """All its keys, as dicts, lists and text. Do not change them."""
        return self._marks.root.data

    def get(self, *path: str | int) -> Any:
        """The value at a place as it is written, or None."""
        return value_at(self.data, path)

    def set(self, path: KeyPath, value: Any) -> Document:
        """A number is written in the unit that it has there."""
        return self.edited({path: value})

    def add(self, path: KeyPath, entry: Any) -> Document:
        """Add an entry to the end of a list."""
        return self.edited({(*path, len(as_list(self.get(*path)))): entry})

    def remove(self, path: KeyPath) -> Document:
        return self.edited({path: REMOVE})

    def edited(self, edits: Edits) -> Document:
        """Make many edits in one pass over the text."""
        if not edits:
            return self
        return Document(_BOM * self.text.startswith(_BOM) + spliced(self._marks, edits))

    def write(self, path: Path, overwrite: bool = False) -> None:
        """Write the file atomically. Raises FileExistsError unless `overwrite`."""
        with replacing(path, overwrite) as file:
            file.write(self.text)

    @cached_property
    def _marks(self) -> Marks:
        return Marks(self.text.removeprefix(_BOM))  # the parser does not count it
