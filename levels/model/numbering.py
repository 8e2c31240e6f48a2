"""The `numbering` key: the serials of a level's bodies, written as runs such as `1-3 7`.

An unnamed body is called by its serial, and this key lets `body 7` keep that label in a save.
"""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import LevelError, describe_value
from .keys import Scope
from .values import TEXT, ValueType

_RUN = re.compile(r"([0-9]{1,15})(?:-([0-9]{1,15}))?")


def as_runs(serials: NDArray[np.int64]) -> str:
    """Rising serials as text."""
    starts = np.flatnonzero(np.diff(serials, prepend=-1) > 1)
    runs = zip(serials[starts].tolist(), serials[np.roll(starts, -1) - 1].tolist(), strict=True)
    return " ".join(f"{first}-{last}" if last > first else str(first) for first, last in runs)


def serials_of(text: str, count: int) -> NDArray[np.int64]:
    """The serials of `count` bodies. If the text has too few, its last run is continued."""
    first, last = _runs(text).T
    starts = np.append(0, np.cumsum(last - first + 1)[:-1])
    run = starts.searchsorted(np.arange(count), "right") - 1
    return np.arange(count) + (first - starts)[run]


def _runs(text: str) -> NDArray[np.int64]:
    """The first and the last serial of each run. Raises LevelError unless they rise."""
    found = list(map(_RUN.fullmatch, text.split()))
    runs = np.array([(int(run[1]), int(run[2] or run[1])) for run in found if run], np.int64)
    if (
        not (found and all(found))
        or (np.diff(runs.ravel(), prepend=0).reshape(-1, 2) < (1, 0)).any()
    ):
        raise LevelError(
            f"found {describe_value(text)}; give rising numbers and runs, as 1-3 7, or remove it"
        )
    return runs


def _read(value: Any, scope: Scope) -> str:
    _runs(text := TEXT.read(value, scope))
    return text


NUMBERING = ValueType(_read, "text", TEXT.schema)
