"""Reads colours: a name, a hex code or three numbers, and for a generator a list or a ramp."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from ...components.palette import NAMED
from ..errors import LevelError, describe_value, suggestion
from .keys import KeyModel, Scope, key, normalize_key
from .values import ValueType, choice, is_list, list_of, quantity, read_items

Rgb = tuple[float, float, float]
# Lighter than their namesakes on the web, to show on a black sky.
COLORS = NAMED | {
    "red": "#ff4d4d", "green": "#4fd86b", "blue": "#4d8dff", "cyan": "#4de8f0",
    "teal": "#2fb8ac", "lime": "#b4f04a", "gold": "#ffc933", "purple": "#b266ff",
    "magenta": "#f25ce6", "brown": "#b07a4a", "tan": "#dbb88a", "silver": "#c9ced6",
    "gray": "#9499a3", "grey": "#9499a3", "black": "#000000",
}  # fmt: skip
_CHANNEL = quantity("number", 0, 1)


def one_color_or_array(value: Any) -> Any:
    """A name, a code or one of arcade's colours as its channels. An array is left as it is."""
    is_one = isinstance(value, str) or hasattr(value, "normalized")
    return _color(value, Scope()) if is_one else value


def _color(value: Any, scope: Scope) -> Rgb:
    if shares := getattr(value, "normalized", None):  # arcade's colours count to 255, with alpha
        value = shares[:3]
    if is_list(value) and len(value) == 3:
        levels = [int(x) for x in map(str, value) if re.fullmatch("[0-9]{1,3}", x)]
        if len(levels) == 3 and 1 < max(levels) <= 255:
            remedy = f'give each from 0 to 1, or write "#{bytes(levels).hex()}"'
            raise LevelError(f"found {levels}; {remedy}")
        return read_items(_CHANNEL.read, value, scope)
    if not isinstance(value, str) or not value:
        raise LevelError(
            f"found {describe_value(value)}; give a name, [red, green, blue] from 0 to 1, or "
            '"#ff8800" in quotes, since # starts a comment'
        )
    code = re.fullmatch(
        "#?([0-9a-f]{6})|#([0-9a-f]{3})", COLORS.get(normalize_key(value), normalize_key(value))
    )
    if not code:
        raise LevelError(
            f'found {describe_value(value)}, not a name or "#ff8800"; {suggestion(value, COLORS)}'
        )
    red, green, blue = bytes.fromhex(code[1] or "".join(digit * 2 for digit in code[2]))
    return red / 255, green / 255, blue / 255


COLOR = ValueType(_color, "colour", {"type": ["string", "array"], "examples": list(COLORS)})
By = Literal["distance", "mass", "radius", "order"]


class Blend(KeyModel):
    """A ramp of colours, along which the bodies are ranked from the least to the greatest."""

    ramp: Annotated[tuple[Rgb, ...], list_of(COLOR)] = key(..., "The colours, in order.")
    by: Annotated[By, choice(By)] = key("distance", "What is ranked.")


def _read_colors(value: Any, scope: Scope) -> tuple[Rgb, ...] | Blend:
    if isinstance(value, Mapping):
        paint = Blend.read(value, scope)
        colors = paint.ramp
    elif is_list(value) and not all(re.fullmatch(r"[\d.]{1,5}|\d?\.\d+", str(x)) for x in value):
        paint = colors = read_items(_color, value, scope)
    else:
        paint = colors = (_color(value, scope),)
    if not colors:
        raise LevelError("found no colours; list at least one")
    return paint


SwarmColors = Annotated[
    tuple[Rgb, ...] | Blend,
    ValueType(
        _read_colors, "colour, list or `{ramp, by}`", {"type": ["string", "array", "object"]}
    ),
]
