"""Reads the bytes of a file, up to a limit."""

from pathlib import Path

from ..errors import LevelError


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
