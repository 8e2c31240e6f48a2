"""Keeps a level's text in a PNG, as compressed text chunks, and reads it back.

Pillow refuses a chunk that expands to more than 1 MiB, so a long text is cut into pieces. Their
keywords are `gravbox level 1 of 3` and so on. Reading never decodes a pixel, nor any other chunk.
"""

from __future__ import annotations

import io
import re
import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING

from .. import limits
from ..errors import LevelError

if TYPE_CHECKING:
    from PIL.PngImagePlugin import PngInfo

_PNG = b"\x89PNG\r\n\x1a\n"
_SIGNATURES = {
    "PNG": re.compile(re.escape(_PNG)),
    "JPEG": re.compile(rb"\xff\xd8\xff"),
    "GIF": re.compile(rb"GIF8[79]a"),
    "WebP": re.compile(rb"RIFF....WEBP", re.DOTALL),
}
_KEYWORD = "gravbox level"
_PIECE = 250_000  # characters; each takes at most four bytes
_MAX_PIECES = limits.SHARED_BYTES // _PIECE + 1
_MAX_CHUNKS = 100_000  # of any kind; with the usual 8 KiB in each, that is a larger file than any
_STRIPPED = (
    "Chat programs and web sites may strip it: "
    "ask for the PNG that Share wrote, sent as a file or in a zip"
)
_TOO_LARGE = f"the level is over the limit of {limits.SHARED_BYTES >> 20} MiB for a picture"


def kind_of_picture(data: bytes) -> str | None:
    """The format of a file, such as "JPEG", if that is a picture."""
    return next((kind for kind, start in _SIGNATURES.items() if start.match(data)), None)


def level_chunks(text: str) -> PngInfo:
    """The `pnginfo` that makes a picture open as this level. Raises LevelError."""
    from PIL.PngImagePlugin import PngInfo

    if len(text.encode()) > limits.SHARED_BYTES:
        raise LevelError(f"{_TOO_LARGE}; send its file")
    chunks, starts = PngInfo(), range(0, len(text), _PIECE)
    for keyword, start in zip(_keywords(len(starts)), starts, strict=True):
        chunks.add_itxt(keyword, text[start : start + _PIECE], zip=True)
    return chunks


def level_in_picture(data: bytes) -> bytes:
    """The text of the level in a picture's file. Raises LevelError."""
    if (kind := kind_of_picture(data)) != "PNG":
        raise LevelError(f"this picture is a {kind}, which has no level in it. {_STRIPPED}")
    damaged = LevelError("this picture is damaged or cut short; ask for it again")
    try:
        count, pieces = _pieces(data)
    except (OSError, SyntaxError, struct.error):
        raise damaged from None
    if not count:
        raise LevelError(f"this picture has no level in it. {_STRIPPED}")
    if pieces.keys() != set(_keywords(count)):
        raise damaged
    return "".join(pieces[keyword] for keyword in _keywords(count)).encode()


def _keywords(count: int) -> Iterator[str]:
    return (f"{_KEYWORD} {number} of {count}" for number in range(1, count + 1))


def _pieces(data: bytes) -> tuple[int, dict[str, str]]:
    """How many of our chunks there are, and the text of those that can be read."""
    from PIL.PngImagePlugin import PngStream

    file, count, size = io.BytesIO(data), 0, 0
    file.seek(len(_PNG))
    stream = PngStream(file)
    for _ in range(_MAX_CHUNKS):
        kind, start, length = stream.read()
        if kind == b"IEND":
            return count, dict(stream.im_text)
        if kind in (b"iTXt", b"zTXt", b"tEXt") and data.startswith(_KEYWORD.encode(), start):
            known = len(stream.im_text)
            try:
                stream.crc(kind, stream.call(kind, start, length))
            except ValueError:  # Pillow's own limit
                raise LevelError(f"{_TOO_LARGE}, or 1 MiB for one of its chunks") from None
            count += 1
            size += sum(len(text.encode()) for text in [*stream.im_text.values()][known:])
            if count > _MAX_PIECES or size > limits.SHARED_BYTES:
                raise LevelError(_TOO_LARGE)
        file.seek(start + length + 4)  # past the checksum
    raise LevelError(f"this picture is over the limit of {_MAX_CHUNKS:,} chunks")
