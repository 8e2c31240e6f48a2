"""Formats columns as lines of comma-separated text, without a Python loop over the rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_ROWS_PER_CHUNK = 10_000


def format_rows(columns: Sequence[NDArray[Any]], prefix: str = "") -> Iterator[str]:
    """Yield the lines in chunks. Floats get enough digits to read back exactly."""
    for start in range(0, len(columns[0]), _ROWS_PER_CHUNK):
        parts = [column[start : start + _ROWS_PER_CHUNK] for column in columns]
        cells = np.empty((len(parts[0]), len(parts)), object)
        for index, part in enumerate(parts):
            cells[:, index] = _format_repeated_floats(part)
        line = prefix.replace("%", "%%") + ",".join(["%s"] * len(parts)) + "\n"
        yield line * len(cells) % tuple(cells.ravel().tolist())


def _format_repeated_floats(values: NDArray[Any]) -> NDArray[Any]:
    """Format each distinct float only once, if the column has many repeats.

    Finding a float's digits is most of the cost, and a swarm's masses and colours repeat.
    """
    if values.dtype != float or len(values) < 100 or len(np.unique(values[:100])) > 50:
        return values
    bits, index = np.unique(values.view(np.int64), return_inverse=True)
    return np.array(list(map(repr, bits.view(float).tolist())), object)[index]
