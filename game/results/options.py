"""The options of a run, as Python and the command line both take them."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf, ulp

from ...levels import Level, LevelError, parse_quantity


class OptionError(LevelError):
    """Its message starts with the option's name, to which the command line adds the dashes."""


@contextmanager
def reading(option: str) -> Iterator[None]:
    """Make an error in the block, such as an unknown unit, into an OptionError."""
    try:
        yield
    except (LookupError, ValueError) as error:
        raise OptionError(f"{option}: {error}") from None


def read_duration(option: str, value: float | str, level: Level) -> float:
    """From a number, or from text with a unit."""
    with reading(option):
        return parse_quantity(value, "time", level.si) if isinstance(value, str) else float(value)


def read_every(every: float | str | None, level: Level, until: float) -> float | None:
    """The time between samples."""
    if every is None:
        return None
    if not 4 * ulp(until) < (interval := read_duration("every", every, level)) < inf:
        raise OptionError(f"every: found {every!r}; give a time above 0 that the clock can resolve")
    return interval


def read_until(until: float | str, level: Level, now: float) -> float:
    """The time to stop at, from a number, text with a unit, or a date."""
    with reading("until"):
        time = level.time_at(until, now)
    if not now <= time < inf:
        raise OptionError(
            f"until: found {until!r}, but the clock starts at {now!r}; "
            "give that time or a later one"
        )
    return float(time)
