"""The values of a body's `pole` and `atmosphere`."""

from typing import Annotated, Any

from ..errors import LevelError, describe_value
from .keys import KeyModel, Scope, key
from .values import Density, Length, ValueType, is_list, quantity, read_items


class Atmosphere(KeyModel):
    """Air that gives drag, and thins out exponentially. It moves with its body, but never turns."""

    density: Density = key(..., "At the surface.")
    scale_height: Length = key(..., "With each such height, the density falls by a factor of e.")


def _pole(value: Any, scope: Scope) -> tuple[float, ...]:
    if not (is_list(value) and len(value) == 3):
        raise LevelError(f"found {describe_value(value)}; give a direction, as [x, y, z]")
    direction = read_items(quantity("number").read, value, scope)
    if max(map(abs, direction)) < 1e-100:
        raise LevelError("found no direction; give one such as [0, 0, 1]")
    return direction


_SCHEMA = {"type": "array", "items": quantity("number").schema, "minItems": 3, "maxItems": 3}
Direction = Annotated[tuple[float, ...], ValueType(_pole, "`[x, y, z]`", _SCHEMA)]
