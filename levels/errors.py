"""The error that a bad level raises, and helpers for the wording and the place of its mistakes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any, TypeVar

K = TypeVar("K", bound=str | int)
V = TypeVar("V")
KeyPath = tuple[str | int, ...]
"""The keys and list indices that lead to a value."""
MAX_LISTED_MISTAKES = 100
"""A longer list helps nobody: a broken table repeats one mistake on every row."""
COMMA_ADVICE = "a comma is ambiguous: write decimals with a point (1.5), thousands without (1500)"


@dataclass(frozen=True)
class Mistake:
    """One problem in a level. The message says what was found and what would be right."""

    message: str
    place: KeyPath = ()
    """The path of keys to the value. A `Source` works out the three fields below from it."""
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
        lines = [str(mistake) for mistake in self.mistakes[:MAX_LISTED_MISTAKES]]
        if len(self.mistakes) > MAX_LISTED_MISTAKES:
            lines.append(f"and at least {len(self.mistakes) - MAX_LISTED_MISTAKES:,} more")
        return "\n".join(lines)


def prefix_mistakes(place: KeyPath, error: LevelError) -> list[Mistake]:
    """The mistakes of an error, with `place` put in front of the place of each."""
    return [replace(mistake, place=(*place, *mistake.place)) for mistake in error.mistakes]


def renumbered(mistakes: Iterable[Mistake], indices: Sequence[int]) -> list[Mistake]:
    """Mistakes whose place starts with a row, with `indices[row]` in place of that row."""
    return [Mistake(m.message, (indices[int(m.place[0])], *m.place[1:])) for m in mistakes]


@contextmanager
def under_key(key: str | int) -> Iterator[None]:
    """Put `key` in front of the place of each mistake that the block raises."""
    try:
        yield
    except LevelError as error:
        raise LevelError(prefix_mistakes((key,), error)) from None


def read_each(values: Iterable[tuple[K, Any]], read: Callable[[K, Any], V]) -> dict[K, V]:
    """Call `read(key, value)` for each pair. Raises one LevelError with the mistakes of all."""
    results, mistakes = {}, []
    for key, value in values:
        try:
            results[key] = read(key, value)
        except LevelError as error:
            mistakes += prefix_mistakes((key,), error)
    if mistakes:
        raise LevelError(mistakes)
    return results


def key_error(name: str, message: str) -> LevelError:
    """An error with one mistake, in the key `name`."""
    return LevelError([Mistake(message, (name,))])


def is_blank(value: Any) -> bool:
    """Whether a key was given no value. Unlike `not value`, this is false for 0 and for arrays."""
    return value is None or (isinstance(value, str) and not value)


def describe_value(value: Any) -> str:
    """A short description of a value, on one line, for an error message."""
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


def closest_match(word: str, choices: Iterable[str], cutoff: float = 0.65) -> str | None:
    """The choice that `word` is most likely a misspelling of, or None."""
    folded = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word[:100].casefold(), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def how_to_register(noun: str, name: str, known: Iterable[str]) -> str:
    """The end of a message about a name that no program has registered.

    Most such names are right, and a program's own. So only a very close one is suggested.
    """
    remedy = f"load the level from the program that passes it to register_{noun}"
    match = closest_match(name, known, cutoff=0.75)
    return f"did you mean {match!r}? If not, {remedy}" if match else remedy


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown `word`: the closest choice, or else a list of them."""
    choices = list(choices)
    if match := closest_match(word, choices):
        return f"did you mean {match!r}?"
    if not choices:
        return "there are none"
    return "use one of " + ", ".join(choices[:40]) + (", ..." if len(choices) > 40 else "")
