"""What films and plots share: where they end, and running up to a time with progress."""

from collections.abc import Callable, Collection
from math import inf
from pathlib import Path

from ...levels import LevelError
from ..simulation import Simulation

Progress = Callable[[float], object]
"""Called often with the time at which the run will end; `sim.time` is how far it has come."""
_BUDGET = 0.2  # seconds of work between reports of progress


def end_time(sim: Simulation, until: float | str) -> float:
    """The time to stop at, from a number, text with a unit, or a date. Raises LevelError."""
    try:
        time = sim.level.time_at(until, sim.time)
    except LevelError as error:
        raise LevelError(f"until: {error}") from None
    if not sim.time <= time < inf:
        raise LevelError(
            f"until: found {until!r}, but the clock stands at {sim.time!r}; "
            "give that time or a later one"
        )
    return float(time)


def run_to(sim: Simulation, time: float, end: float, progress: Progress | None) -> None:
    while sim.time < time and not sim.halted:
        sim.advance_to(time, _BUDGET)
        if progress:
            progress(end)


def file_suffix(out: str | Path, kinds: Collection[str]) -> str:
    """The suffix of a file's name, in lower case. Raises LevelError if it is not in `kinds`."""
    kind = Path(out).suffix.lower()
    if kind not in kinds:
        *others, last = kinds
        choices = f"{', '.join(others)} or {last}" if others else last
        raise LevelError(f"out: found {str(out)!r}; give a name that ends in {choices}")
    return kind
