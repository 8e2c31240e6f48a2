"""Sprites as a save holds them: by the name of a picture in or below its folder."""

from __future__ import annotations

import hashlib
import math
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...components import Bodies, Sprite
from ...components.sprite import RESOURCES, is_sprite, resource_folder, sprites_in
from ..errors import LevelError
from ..model.sprites import check_picture
from .atomic import replacing
from .writer import Unquoted

SPRITE_FOLDER = "sprites"
"""The folder beside a save that gets the pictures which lie elsewhere."""


def savable(sprite: Any) -> Sprite | None:
    """A sprite of either kind as gravbox's; None unless it is the whole of a file that loads."""
    if not isinstance(sprite, Sprite):
        texture = sprite.texture
        is_whole = not any(texture.crop_values or ()) and texture._vertex_order == (0, 1, 2, 3)
        if not (texture.file_path and is_whole):
            return None
        (width, height), angle = sprite.scale, -math.radians(getattr(sprite, "angle", 0.0))
        scale = width if width == height else (width, height)
        sprite = Sprite(str(texture.file_path), scale, angle, sprite.color.normalized[:3])
    with suppress(LevelError):
        if sprite.path and check_picture(sprite.path):
            return sprite
    return None


def settle_sprites(bodies: Bodies, folder: Path | None) -> None:
    """Replace the sprites in a copy of the bodies with those that a save in `folder` can name.

    It copies pictures into the folder. With no folder, only arcade's own pictures are kept.
    """
    names: dict[Path, str | None] = {}
    for serial, given in sprites_in(bodies.extras).items():
        own = {kind: x for kind, x in bodies.extras[serial].items() if not is_sprite(kind)}
        if (sprite := savable(given)) and (path := sprite.path):
            if path not in names:
                names[path] = picture_name_in(folder, path.resolve())
            if name := names[path]:
                own[Sprite] = replace(sprite, file=name, folder=folder)
        bodies.extras[serial] = own


def sprite_keys(sprite: Sprite) -> Any:
    """The value of a `sprite` key."""
    keys: dict[str, Any] = {"file": sprite.file}
    if sprite.scale != 1:
        keys["scale"] = list(sprite.scale) if isinstance(sprite.scale, tuple) else sprite.scale
    if sprite.angle:
        keys["angle"] = Unquoted(f"{float(sprite.angle)!r} rad")
    if sprite.color != Sprite.color:
        keys["color"] = list(sprite.color)
    return keys if len(keys) > 1 else sprite.file


def picture_name_in(folder: Path | None, path: Path) -> str | None:
    """The name by which a level in `folder` finds a picture. One from elsewhere is copied in."""
    if path.is_relative_to(resource_folder()):
        return RESOURCES + path.relative_to(resource_folder()).as_posix()
    if folder is None:
        return None
    if path.is_relative_to(folder):
        return path.relative_to(folder).as_posix()
    data = path.read_bytes()
    digest = hashlib.sha256(data).hexdigest()[:8]  # so that two pictures of one name stay apart
    name = f"{SPRITE_FOLDER}/{path.stem.removesuffix(f'-{digest}')}-{digest}{path.suffix}"
    if not (folder / name).exists():
        (folder / SPRITE_FOLDER).mkdir(exist_ok=True)
        with replacing(folder / name, overwrite=True) as file:
            file.buffer.write(data)
    return name
