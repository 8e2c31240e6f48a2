"""What films and plots share: the kind of their file, and running up to a time with progress."""

from collections.abc import Callable, Collection
from pathlib import Path

from ..results.options import OptionError
from ..results.sampling import BUDGET
from ..simulation import Simulation

Progress = Callable[[float], object]
"""Called often with the time at which the run will end; `sim.time` is how far it has come."""


def run_to(sim: Simulation, time: float, end: float, progress: Progress | None) -> None:
    while sim.time < time and not sim.halted:
        sim.advance_to(time, BUDGET)
        if progress:
            progress(end)


def file_suffix(out: str | Path, kinds: Collection[str]) -> str:
    """The suffix of a file's name, in lower case. Raises LevelError if it is not in `kinds`."""
    kind = Path(out).suffix.lower()
    if kind not in kinds:
        *others, last = kinds
        choices = f"{', '.join(others)} or {last}" if others else last
        raise OptionError(f"out: found {str(out)!r}; give a name that ends in {choices}")
    return kind
