"""A level whose bodies must be run to its date before it can open. That happens on a thread."""

from collections.abc import Callable
from pathlib import Path

from ....levels import Level
from ...epochs import start_of
from ...simulation import Simulation
from .background import Task


class Opening:
    def __init__(
        self, source: str | Path, level: Level, then: Callable[[Simulation], object]
    ) -> None:
        self.source, self.then, self._level = source, then, level
        self.task = Task(lambda progress: start_of(level, progress))
        self.waited = 0.0
        """Real seconds, which the caller counts."""

    @property
    def words(self) -> str:
        """What the player is waiting for."""
        return f"Running “{self._level.name}” to {self._level.date.in_words()[0]}"

    def simulation(self) -> Simulation:
        """Call this once the task is done. Raises LevelError."""
        return Simulation(self._level, self.task.result())
