"""Reads and decodes the file of a table."""

from __future__ import annotations

import json
import os

from .. import limits
from ..errors import LevelError, Mistake
from ..files.contents import locate, read_contents
from ..model.keys import Scope
from .horizons import read_horizons
from .records import Records
from .spreadsheet import read_spreadsheet


def read_table(name: str, scope: Scope) -> Records:
    """The rows of a file, which is read once for each level. Raises LevelError."""
    path = locate(name, scope.folder)
    if path not in scope.tables:
        label = os.path.relpath(path) if path.is_relative_to(os.path.realpath(".")) else str(path)
        try:
            text = _decode(read_contents(path, limits.TABLE_BYTES), label)
            read = read_horizons if "$$SOE" in text else read_spreadsheet
            scope.tables[path] = read(text, label, scope)
        except LevelError as error:
            scope.tables[path] = error
    if isinstance(found := scope.tables[path], LevelError):
        raise LevelError(found.mistakes)
    return found


def _decode(data: bytes, label: str) -> str:
    """UTF-8, or UTF-16 with a byte order mark, as for a level."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise LevelError("this is a workbook or an archive; save the sheet as CSV UTF-8")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        message = f"this is not UTF-8 text ({error.reason}); save the file as CSV UTF-8"
        line = data.count(b"\n", 0, error.start) + 1
        raise LevelError([Mistake(message, file=label, line=line)]) from None
