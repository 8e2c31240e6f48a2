"""Plain data as one line of YAML, which `read_yaml` reads back."""

from __future__ import annotations

import json
import re
from typing import Any

_PLAIN_TEXT = re.compile(r"[^\W\d][\w.-]*( [\w.-]+)*")
_RESERVED = re.compile("true|false|yes|no|on|off|null|nan|infinity", re.IGNORECASE)


class Unquoted(str):
    """Text that is written with no quotes, such as `1.5 rad`."""


def to_yaml(value: Any) -> str:
    """One line of YAML. Floats take the fewest digits that return the same bits."""
    if isinstance(value, dict):
        pairs = (f"{to_yaml(name)}: {to_yaml(item)}" for name, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(to_yaml, value)) + "]"
    if not isinstance(value, str):
        return json.dumps(value)
    if isinstance(value, Unquoted) or (
        _PLAIN_TEXT.fullmatch(value) and not _RESERVED.fullmatch(value)
    ):
        return value
    if value.isprintable():
        return json.dumps(value, ensure_ascii=False)
    return '"' + "".join(map(_escaped, value)) + '"'


def _escaped(character: str) -> str:
    if character.isprintable() or character in "\n\t":
        return json.dumps(character, ensure_ascii=False)[1:-1]
    is_surrogate = 0xD800 <= ord(character) <= 0xDFFF  # half a surrogate pair is not text
    return "\ufffd" if is_surrogate else f"\\U{ord(character):08x}"
