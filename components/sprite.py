"""The `Sprite` component, and what the rest of gravbox needs to know of arcade's sprites.

Any `arcade.Sprite` is a component too. Nothing here imports arcade, so a level runs without it.
"""

from __future__ import annotations

import copy
import copyreg
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self, TypeVar

T = TypeVar("T")
RESOURCES = ":resources:"
"""The start of the name of a picture that comes with arcade."""
PICTURE_FORMATS = "PNG", "JPEG", "GIF", "WEBP", "BMP"


@dataclass(frozen=True)
class Sprite:
    """A picture from a file, which is drawn in place of the body. It changes only the picture."""

    file: str
    """A file in `folder`, or one of arcade's, such as ":resources:images/items/star.png"."""
    scale: float | tuple[float, float] = 1.0
    """Its size relative to the body; or its width and its height. A negative one mirrors it."""
    angle: float = 0.0
    """In radians, anticlockwise. It is added to the body's own."""
    color: tuple[float, float, float] = (1.0, 1.0, 1.0)
    """It multiplies the picture's colours."""
    folder: Path | None = field(default_factory=Path.cwd, compare=False, repr=False)
    """None in a level that has no folder, such as a pasted one."""

    def __post_init__(self) -> None:
        """A path and lists will do too."""
        scale = tuple(self.scale) if isinstance(self.scale, Iterable) else float(self.scale)
        vars(self).update(file=str(self.file), scale=scale, color=tuple(self.color))

    def __deepcopy__(self, _: object) -> Self:
        return self

    @property
    def path(self) -> Path | None:
        return _path_of(self.file, self.folder)


@lru_cache(1024)
def _path_of(file: str, folder: Path | None) -> Path | None:
    if file.startswith(RESOURCES):
        return resource_folder() / file.removeprefix(RESOURCES).lstrip("/")
    return folder and folder / file


@cache
def resource_folder() -> Path:
    """Where arcade keeps its own pictures."""
    spec = find_spec("arcade")
    assert spec and spec.origin
    return (Path(spec.origin).parent / "resources" / "assets").resolve()


@cache
def is_arcade_sprite(kind: type) -> bool:
    return "arcade" in sys.modules and issubclass(kind, sys.modules["arcade"].BasicSprite)


@cache
def is_sprite(kind: type) -> bool:
    """Whether the class is gravbox's sprite or one of arcade's."""
    return kind is Sprite or is_arcade_sprite(kind)


def sprites_in(extras: dict[int, dict[type, object]]) -> dict[int, Any]:
    """The sprite of each body that has one, by serial. Of several, the last one added counts."""
    if not (kinds := set(filter(is_sprite, set().union(*extras.values())))):
        return {}
    return {k: own[kind] for k, own in extras.items() for kind in own if kind in kinds}


def copy_but_sprites(
    value: T, components: Iterable[object], memo: dict[int, Any] | None = None
) -> T:
    """A deep copy that shares the sprites among `components`. arcade refuses to copy its own."""
    memo = {} if memo is None else memo
    memo.update({id(part): part for part in components if is_sprite(type(part))})
    return copy.deepcopy(value, memo)


def allow_pickling(kinds: Iterable[type]) -> None:
    """Tell pickle to write arcade's sprites without their lists, which hold OpenGL objects."""
    for kind in filter(is_arcade_sprite, kinds):
        copyreg.pickle(kind, _without_lists)
        copyreg.pickle(sys.modules["arcade"].types.Color, _color_by_channels)


def _without_lists(sprite: Any) -> Any:
    make, arguments, (attributes, slots), *_ = sprite.__reduce_ex__(2)
    emptied = {name: [] for name in ("sprite_lists", "physics_engines") if name in slots}
    return make, arguments, (attributes, slots | emptied)


def _color_by_channels(color: Any) -> Any:
    return type(color), tuple(color)
