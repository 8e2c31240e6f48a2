"""Formats columns as lines of comma-separated text, without a Python loop over the rows."""

from __future__ import annotations

import unicodedata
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


def could_be_formula(text: str) -> bool:
    """Whether a spreadsheet might run this text. It is then written with a `'` in front."""
    first = unicodedata.normalize("NFKC", text.lstrip()[:1])  # the full-width signs count too
    return first in tuple("=+-@") or text[:1] in tuple("\t\r\n")


def unprotected(cell: str) -> str:
    """The text of a cell, without such a `'` and without the spaces around it."""
    return cell[1:] if cell[:1] == "'" and could_be_formula(cell[1:]) else cell.strip()
