"""Colours: by name, in hex or as three numbers; and for a swarm, mixtures and ramps."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from ...components.palette import NAMED
from ..errors import LevelError, advice, shown
from .keys import Keys, Scope, fold, key
from .values import Reads, choice, each, is_list, quantity, several

Rgb = tuple[float, float, float]
# Lighter than their namesakes on the web, to show on a black sky.
COLORS = NAMED | {
    "red": "#ff4d4d", "green": "#4fd86b", "blue": "#4d8dff", "cyan": "#4de8f0",
    "teal": "#2fb8ac", "lime": "#b4f04a", "gold": "#ffc933", "purple": "#b266ff",
    "magenta": "#f25ce6", "brown": "#b07a4a", "tan": "#dbb88a", "silver": "#c9ced6",
    "gray": "#9499a3", "grey": "#9499a3", "black": "#000000",
}  # fmt: skip
_CHANNEL = quantity("number", 0, 1)


def _color(value: Any, scope: Scope) -> Rgb:
    if is_list(value) and len(value) == 3:
        return each(_CHANNEL.read, value, scope)
    if not isinstance(value, str) or not value:
        raise LevelError(
            f'found {shown(value)}; give a name, [red, green, blue] from 0 to 1, or "#ff8800" '
            "in quotes, since # starts a comment"
        )
    code = re.fullmatch("#?([0-9a-f]{6})|#([0-9a-f]{3})", COLORS.get(fold(value), fold(value)))
    if not code:
        raise LevelError(f'found {shown(value)}, not a name or "#ff8800"; {advice(value, COLORS)}')
    red, green, blue = bytes.fromhex(code[1] or "".join(digit * 2 for digit in code[2]))
    return red / 255, green / 255, blue / 255


COLOR = Reads(_color, "colour", {"type": ["string", "array"], "examples": list(COLORS)})
By = Literal["distance", "mass", "radius", "order"]


class Blend(Keys):
    """Colours that blend from the least to the greatest."""

    ramp: Annotated[tuple[Rgb, ...], several(COLOR)] = key(..., "The colours, in order.")
    by: Annotated[By, choice(By)] = key("distance", "What is ranked.")


def _paint(value: Any, scope: Scope) -> tuple[Rgb, ...] | Blend:
    if isinstance(value, Mapping):
        paint = Blend.read(value, scope)
        colors = paint.ramp
    elif is_list(value) and not all(re.fullmatch(r"[\d.]{1,5}|\d?\.\d+", str(x)) for x in value):
        paint = colors = each(_color, value, scope)
    else:
        paint = colors = (_color(value, scope),)
    if not colors:
        raise LevelError("found no colours; list at least one")
    return paint


Paint = Annotated[
    tuple[Rgb, ...] | Blend,
    Reads(_paint, "colour, list or `{ramp, by}`", {"type": ["string", "array", "object"]}),
]
