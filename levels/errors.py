"""Mistakes in a level, and how they are worded."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

Place = tuple[str | int, ...]
"""The keys and list indices that lead to a value."""
MOST_LISTED = 100
"""A broken table of a thousand bodies is one mistake made a thousand times."""
COMMA_ADVICE = "a comma is ambiguous: write decimals with a point (1.5), thousands without (1500)"


@dataclass(frozen=True)
class Mistake:
    """What was found and what would do, and where."""

    message: str
    place: Place = ()
    subject: str = ""
    """The place in words, such as `Moon: orbit.a`."""
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        where = f"{self.file}:{self.line}" if self.line else self.file
        return ": ".join(part for part in (where, self.subject, self.message) if part)


class LevelError(ValueError):
    """A level, or part of one, cannot be used. Its text lists every mistake, one to a line."""

    def __init__(self, mistakes: str | Iterable[Mistake]) -> None:
        self.mistakes = (Mistake(mistakes),) if isinstance(mistakes, str) else tuple(mistakes)
        super().__init__(self.mistakes)

    def __str__(self) -> str:
        lines = [str(mistake) for mistake in self.mistakes[:MOST_LISTED]]
        if len(self.mistakes) > MOST_LISTED:
            lines.append(f"and at least {len(self.mistakes) - MOST_LISTED:,} more")
        return "\n".join(lines)


def is_blank(value: Any) -> bool:
    """Whether a key was given no value. Unlike `not value`, this holds for no number or array."""
    return value is None or (isinstance(value, str) and not value)


def shown(value: Any) -> str:
    """A value as a message quotes it: short, and on one line."""
    if isinstance(value, dict):
        return "keys and values"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if getattr(value, "ndim", 0):
        return f"an array of shape {value.shape}"
    if is_blank(value):
        return "nothing"
    if isinstance(value, str):
        return repr(value[:57] + "..." if len(value) > 60 else str(value))
    return str(value)[:60]


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` most likely misspells."""
    folded = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word[:100].casefold(), folded, n=1, cutoff=0.65)
    return folded[matches[0]] if matches else None


def advice(word: str, choices: Iterable[str]) -> str:
    """What to write in place of `word`."""
    choices = list(choices)
    if match := nearest(word, choices):
        return f"did you mean {match!r}?"
    if not choices:
        return "there are none"
    return "use one of " + ", ".join(choices[:40]) + (", ..." if len(choices) > 40 else "")
