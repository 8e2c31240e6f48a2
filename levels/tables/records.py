"""What a reader of tables gives: values for each row, and a way to put the rows in a level."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...components import Bodies, Name
from ...systems.physics.elements import Floats
from ..errors import MAX_LISTED_MISTAKES, LevelError, Mistake, key_error
from ..model.settings import Settings
from .columns import Column

SAME_INSTANT = 1e-3
"""In seconds. A Julian date's digits, and a float's, do not tell closer times apart."""


def first_given(*choices: Any) -> Floats:
    """In each row, the first value that is not NaN."""
    found = choices[0]
    for choice in choices[1:]:
        found = np.where(np.isnan(found), choice, found)
    return found


@dataclass(frozen=True, eq=False)
class Lines:
    """Where the rows of a table stand in its file."""

    file: str
    numbers: NDArray[np.intp]

    def mistake(self, row: int, message: str, subject: str = "") -> Mistake:
        return Mistake(message, subject=subject, file=self.file, line=self.numbers.item(row))

    @contextmanager
    def at(self, row: int, subject: str = "") -> Iterator[None]:
        """Give a row's line to the LevelError that the block raises."""
        try:
            yield
        except LevelError as error:
            raise LevelError([self.mistake(row, str(error), subject)]) from None

    def refuse(self, bad: Any, subject: str, message: str | Callable[[int], str]) -> None:
        """Raise LevelError, with a mistake for each row that `bad` marks, if there is any."""
        if rows := np.flatnonzero(bad)[:MAX_LISTED_MISTAKES].tolist():
            texts = [message if isinstance(message, str) else message(row) for row in rows]
            raise LevelError(map(self.mistake, rows, texts, [subject] * len(rows)))


@dataclass(frozen=True)
class Destination:
    """The level and the bodies that a table's rows join, and the keys that say where."""

    level: Settings
    bodies: Bodies
    center: int | None
    """The row of the body that the table is `around`."""
    plane: str | None
    """The table's key `plane`."""

    def refuse_plane(self) -> None:
        """Raise LevelError if `plane` is given. A spreadsheet does not say what its own is."""
        if self.plane:
            raise key_error("plane", "is only for a table from Horizons; remove it")

    def state_of(self, row: int | None) -> Floats:
        """The position and the velocity of a body, shape (2, 3). With None, zeros."""
        state = np.zeros((2, 3))
        if row is not None:
            state[:, : self.bodies.axes] = self.bodies.position[row], self.bodies.velocity[row]
        return state


@dataclass(eq=False)
class Records:
    """The rows of a file, in SI."""

    lines: Lines
    columns: dict[Column, NDArray[Any]]
    """Values for components. NaN and "" stand for cells that are blank."""
    sizes: dict[str, Floats]
    """Those of `mass`, `gm`, `radius` and `density` that it has, with NaN for a blank."""
    leaves_plane: bool

    def __len__(self) -> int:
        return len(self.lines.numbers)

    def names(self) -> Iterator[str]:
        return filter(None, self.columns.get((Name, "text"), ()))

    def states(self, destination: Destination, new: Bodies) -> Floats:
        """The positions and velocities, shape (n, 2, 3), for the rows' bodies `new`.

        Raises LevelError if they do not suit the level.
        """
        raise NotImplementedError
