"""What values a body may hold."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from .columnar import Columnar

# Cubes of distances, and products of two masses, must stay inside float64.
LARGEST = 1e100
# The least mass and radius of a solid body. With less, its moment of inertia could round to 0.
SMALLEST_SOLID = 1e-50
SMALLEST = 1e-100


class BodyError(ValueError):
    """A body or a part was given a value that the physics cannot use."""


def check_column(kind: type[Columnar], values: NDArray[Any], label: Callable[[int], str]) -> None:
    """Raise BodyError for the first value out of range. `label` names the body of a row."""
    if kind.dtype is object:
        return _check_texts(kind, values, label)
    if not values.size:
        return
    least = max(kind.least, -LARGEST)
    if least <= np.minimum.reduce(values, None) and np.maximum.reduce(values, None) <= LARGEST:
        return
    bad = ~((values >= least) & (values <= LARGEST))
    if np.isnan(kind.defaults).any():  # there NaN stands for "not set"
        bad &= ~np.isnan(values)
    if bad.any():
        first = tuple(np.argwhere(bad)[0])
        what = kind.fields[0] if len(kind.fields) == 1 else kind.__name__.lower()
        raise BodyError(
            f"{label(int(first[0]))}: {what} is {values[first]:g}; "
            f"give a number from {least:g} to {LARGEST:g}"
        )


def _check_texts(kind: type[Columnar], texts: NDArray[Any], label: Callable[[int], str]) -> None:
    if "text_mistake" not in vars(kind):  # any text will do, and a million names are slow to read
        return
    for text in dict.fromkeys(texts.tolist()):
        if advice := kind.text_mistake(str(text)):
            row = texts.tolist().index(text)
            raise BodyError(f"{label(row)}: {kind.__name__.lower()} is {text!r:.60}; {advice}")
