"""The browser's pictures on disk, so that a level is played and drawn only once for its card.

A file is a JPEG whose comment holds the card's words. A checksum follows it, since a damaged JPEG
may still decode. Nothing here is needed: what cannot be read or written is made again.
"""

from __future__ import annotations

import contextlib
import hashlib
import io
import json
import os
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import platformdirs
from PIL import Image

from ....levels.files.atomic import replacing
from ....systems.drawing.theme import Theme

MAX_FILES = 1000  # of about 20 kB each; those that were used longest ago go first
MAX_LEVEL_BYTES = 32 << 20  # a larger level is not read only for its picture
_ROOT = Path(__file__).parents[3]
_DRAWING_CODE = (
    "systems/drawing/**/*.py",
    "systems/drawing/**/*.glsl",
    "game/window/views/thumb*.py",
)


@dataclass(frozen=True)
class Thumbnail:
    image: Image.Image
    title: str
    description: str


class ThumbnailCache:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or platformdirs.user_cache_path("gravbox", False) / "thumbnails"

    def path_for(self, level: Path, theme: Theme) -> Path | None:
        """Where the picture of a level's file belongs. None if that cannot or must not be read."""
        try:
            if level.stat().st_size > MAX_LEVEL_BYTES:
                return None
            text = level.read_bytes()
        except OSError:
            return None
        digest = hashlib.sha256(text)
        # The name is the title of a level that gives none, and tables are found by the folder.
        place = level if b"file" in text.lower() else level.name
        digest.update(ascii((place, theme, drawing_version())).encode())
        return self.folder / f"{digest.hexdigest()[:32]}.jpg"

    def read(self, path: Path) -> Thumbnail | None:
        """None if it is missing or damaged, or if a table of its level has changed."""
        try:
            data = path.read_bytes()
            if data[-4:] != _checksum(data[:-4]):
                return None
            image = Image.open(io.BytesIO(data), formats=["JPEG"])
            title, description, tables = json.loads(image.info["comment"])
            if tables != _stamps([Path(table) for table, *_ in tables]):
                return None
            image.load()
        except (OSError, ValueError, KeyError):
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        return Thumbnail(image, title, description)

    def write(self, path: Path, thumbnail: Thumbnail, tables: Sequence[Path] = ()) -> None:
        with contextlib.suppress(OSError, ValueError):  # ValueError: the comment is too long
            words = json.dumps(
                [thumbnail.title[:200], thumbnail.description[:900], _stamps(tables)]
            )
            data = io.BytesIO()
            thumbnail.image.save(data, "JPEG", quality=92, subsampling=0, comment=words)
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(path, overwrite=True) as file:
                file.buffer.write(data.getvalue() + _checksum(data.getvalue()))
            self._trim()

    def _trim(self) -> None:
        if len(files := list(self.folder.glob("*.jpg"))) > MAX_FILES:
            for old in sorted(files, key=lambda file: file.stat().st_mtime_ns)[:-MAX_FILES]:
                old.unlink(missing_ok=True)


@cache
def drawing_version() -> str:
    """A digest of the code that draws, so that no change of it can leave old pictures."""
    files = sorted(file for pattern in _DRAWING_CODE for file in _ROOT.glob(pattern))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _stamps(tables: Sequence[Path]) -> list[list[object]]:
    return [[str(path), path.stat().st_mtime_ns, path.stat().st_size] for path in tables]
