"""The keys of a body's sprite, and the checks of its picture."""

from __future__ import annotations

import io
import warnings
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, ClassVar, Self

from pydantic import PrivateAttr, ValidationInfo, model_validator

from ...components import Sprite
from ...components.sprite import PICTURE_FORMATS, RESOURCES, resource_folder
from .. import limits
from ..errors import LevelError, describe_value, under_key
from ..files.contents import locate, read_contents
from .colors import COLOR, Rgb
from .keys import KeyModel, Scope, key
from .values import Angle, Text, ValueType, is_list, quantity, read_items

_FACTOR = quantity("number", -1e6, 1e6)


def _scale(value: Any, scope: Scope) -> float | tuple[float, ...]:
    if not is_list(value):
        return _FACTOR.read(value, scope)
    if len(value) != 2:
        raise LevelError(f"found {describe_value(value)}; give a number, or [width, height]")
    return tuple(read_items(_FACTOR.read, value, scope))


_SCALE = ValueType(
    _scale, "a number, or `[width, height]`", {"type": ["number", "string", "array"]}
)


class SpriteKeys(KeyModel):
    """A [picture](games.md#sprites) that is drawn in place of the body. The file's name alone will
    do, as in `sprite: ship.png`.
    """

    file: Text = key(..., "A picture in or below the level's folder, or `:resources:images/…`.")
    scale: Annotated[Any, _SCALE] = key(1.0, "Its size relative to the body. Below 0, mirrored.")
    angle: Angle = key(0.0, "Added to the body's. A picture that points up needs -90 deg.")
    color: Annotated[Rgb, COLOR] | None = key(None, "Multiplies the picture's colours.")

    shorthand: ClassVar = "file"
    _folder: Path | None = PrivateAttr(None)

    @property
    def component(self) -> Sprite:
        file = PureWindowsPath(self.file).as_posix()
        return Sprite(file, self.scale, self.angle, self.color or Sprite.color, self._folder)

    @model_validator(mode="after")
    def _check_picture(self, info: ValidationInfo) -> Self:
        """A level with no folder reads no file of its own, and draws such a body plainly."""
        scope: Scope = info.context or Scope()
        self._folder = scope.folder and scope.folder.resolve()
        name, folder = self.file, self._folder
        if name.startswith(RESOURCES):
            name, folder = name.removeprefix(RESOURCES).lstrip("/"), resource_folder()
        if folder:
            with under_key("file"):
                path = locate(name, folder)
                scope.pictures[path] = check_picture(path)
                if sum(scope.pictures.values()) > limits.SPRITE_PIXELS:
                    raise LevelError(
                        f"the sprites are over the limit of {limits.SPRITE_PIXELS:,} pixels "
                        "in all; make the pictures smaller"
                    )
        return self


def check_picture(path: Path) -> int:
    """The number of pixels in a sprite's file. Raises LevelError unless it can be drawn."""
    try:
        status = path.stat()
    except OSError as error:
        raise LevelError(f"cannot be read: {error.strerror}") from None
    return _decoded_pixels(path, status.st_mtime_ns, status.st_size)


@lru_cache(1024)
def _decoded_pixels(path: Path, *_version: int) -> int:
    from PIL import Image

    data, most = read_contents(path, limits.SPRITE_BYTES), limits.SPRITE_SIDE
    too_large = LevelError(f"the picture is over {most:,} pixels wide or high; make it smaller")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=PICTURE_FORMATS)
        if max(image.size) <= most:
            image.load()
            return image.width * image.height
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        kinds = ", ".join(PICTURE_FORMATS)
        raise LevelError(f"this is no picture, or a damaged one; give one of {kinds}") from None
    raise too_large
