"""Finds a level in text that has come through a chat program or a mail."""

from __future__ import annotations

import re
import textwrap

from ..model.parts import PART_LISTS

_SPACES = dict.fromkeys(map(ord, "\u00a0\u2007\u202f"), " ")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))
_QUOTED = re.compile(r"^> ?", re.MULTILINE)
# A fence opens at the start of a line, or at the end of one that is neither indented nor a comment.
_FENCED = re.compile(
    r"^(?:(?:[^\s#`][^\n`]*)?`{3,}\w* *\n|`{3,}(?!`))(.*?)`{3,} *$", re.MULTILINE | re.DOTALL
)
_TELLING_KEYS = "|".join(("bodies", "mode", "format", *PART_LISTS))
_TELLING = re.compile(rf"""(?:^|[{{,] *)["']?(?:{_TELLING_KEYS})["']? *:""", re.M | re.I)


def level_in_text(text: str) -> str | None:
    r"""The level's own text, or None if this does not look like a level.

    >>> level_in_text("Try this:\r\n```yaml\r\nbodies:\r\n\u00a0 - {mass: 1}\r\n```\r\nEnjoy!")
    'bodies:\n  - {mass: 1}\n'
    """
    text = re.sub("\r\n?", "\n", text).translate(_SPACES | _INVISIBLE)
    text = textwrap.dedent(text).strip("\n")
    while text and all(line.startswith(">") for line in text.split("\n") if line):
        text = textwrap.dedent(_QUOTED.sub("", text))
    blocks = [textwrap.dedent(block) for block in _FENCED.findall(text)]
    found = next((block for block in (*blocks, text) if _TELLING.search(block)), None)
    return found and found.strip("\n") + "\n"
