"""Finds the files that a level names, and reads the bytes of a file up to a limit."""

import os
from pathlib import Path, PureWindowsPath

from ..errors import LevelError, closest_match, describe_value

_INSIDE = "a level reads only files in or below its own folder"


def locate(name: str, folder: Path | None) -> Path:
    """The ordinary file of this name, in or below the folder. Raises LevelError."""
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


def read_contents(path: Path, limit: int) -> bytes:
    """Raises LevelError if the file cannot be read, or has more than `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = b"" if path.stat().st_size > limit else file.read(limit)
            if file.read(1):  # a pipe does not tell its size beforehand
                raise LevelError(f"the file is over the limit of {limit >> 20} MiB")
    except OSError as error:
        raise LevelError(f"cannot be read: {error.strerror}") from None
    return data
