"""Finds, checks and decodes the file of a table. A level reads only in or below its own folder."""

from __future__ import annotations

import json
import os
from pathlib import Path, PureWindowsPath

from .. import limits
from ..errors import LevelError, Mistake, closest_match, describe_value
from ..files.contents import read_contents
from ..model.keys import Scope
from .horizons import read_horizons
from .records import Records
from .spreadsheet import read_spreadsheet

_INSIDE = "a level reads only files in or below its own folder"


def read_table(name: str, scope: Scope) -> Records:
    """The rows of a file, which is read once for each level. Raises LevelError."""
    path = _locate(name, scope.folder)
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


def _locate(name: str, folder: Path | None) -> Path:
    found = f"found {describe_value(name)}"
    if folder is None:
        raise LevelError(
            f"{found}, but this level has no folder; save it in a file beside that one"
        )
    written = PureWindowsPath(name)  # this takes both kinds of slash, so a level opens anywhere
    if written.anchor or ".." in written.parts or name.startswith("~/"):
        raise LevelError(f"{found}, but {_INSIDE}; copy it there, and give its name")
    try:
        folder = folder.resolve()
        path = Path(os.path.realpath(folder.joinpath(*written.parts)))
        if not path.is_relative_to(folder):
            raise LevelError(f"{found}, a link that leads elsewhere, but {_INSIDE}; copy it there")
        if not path.exists():
            beside = [each.name for each in path.parent.glob("*")]
            match = closest_match(path.name, beside)
            remedy = f"did you mean {match!r}?" if match else "put it beside the level"
            raise LevelError(f"{found}, but there is no such file in {folder}; {remedy}")
        if not path.is_file():  # opening a pipe or a device might never return
            raise LevelError(f"{found}, a folder, a pipe or a device; give an ordinary file")
    except LevelError:  # it is a ValueError too
        raise
    except OSError as error:
        raise LevelError(f"{found}, which cannot be read: {error.strerror}") from None
    except ValueError:  # such as a null character in the name
        raise LevelError(f"{found}; give the name of a file") from None
    return path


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
