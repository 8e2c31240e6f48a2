"""Reads a body's face: a kind of surface, and perhaps a seed."""

from typing import Any

from ...components.face import FACES, parse_face
from ..errors import LevelError, describe_value, suggestion
from .keys import Scope
from .values import ValueType


def _face(value: Any, _: Scope) -> str:
    if isinstance(value, str) and (face := parse_face(value)):
        return " ".join(str(part) for part in face if part is not None)
    kind = (str(value)[:60].lower().split() or [""])[0]
    seed = f"give a seed of up to 9 digits after it, as in `{kind} 7`, or none"
    raise LevelError(
        f"found {describe_value(value)}; {seed if kind in FACES else suggestion(kind, FACES)}"
    )


FACE = ValueType(
    _face, " or ".join(f"`{kind}`" for kind in FACES), {"type": "string", "examples": list(FACES)}
)
