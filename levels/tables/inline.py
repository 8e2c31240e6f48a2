"""The `rows` of a table that stands in the level itself: bare numbers and text, between commas."""

from __future__ import annotations

import csv
import io
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import limits
from ..errors import MAX_LISTED_MISTAKES, LevelError, Mistake
from .columns import Column, allowed_values, cell_mistake, is_text

_QUOTED_OR_BARE_CELL = re.compile(r' *+("(?:[^"\n]|"")*+"|[^,\n]*+) *+')


def text_cell(text: str) -> str:
    """Text as one cell on one line. It uses JSON's escapes, inside CSV's quotes."""
    escaped = json.dumps(text, ensure_ascii=not text.isprintable())[1:-1]
    return '"' + escaped.replace('"', '""') + '"' if text else ""


def cell_text(cell: str) -> str:
    """The reverse of `text_cell`, for a cell whose quotes are removed already."""
    if "\\" in cell:
        with suppress(ValueError):
            return json.loads(f'"{cell}"')
    return cell


def read_rows(rows: str, columns: Sequence[Column]) -> NDArray[Any]:
    """A structured array, whose fields are named "0", "1" and so on after the columns.

    Raises LevelError. The place of each mistake is the index of its line.
    """
    if rows.count("\n") > limits.BODIES:
        raise LevelError(f"found too many; the limit is {limits.BODIES:,} bodies")
    lines = _without_padding(rows).split("\n")
    types = [(str(at), object if is_text(column) else float) for at, column in enumerate(columns)]
    try:
        with warnings.catch_warnings(action="ignore"):  # numpy warns if there are no rows
            cells = np.loadtxt(lines, types, delimiter=",", quotechar='"', comments=None, ndmin=1)
    except ValueError as error:
        cause = str(error)
    else:
        numbers = ((str(at), column) for at, column in enumerate(columns) if not is_text(column))
        if all(allowed_values(column, cells[at]).all() for at, column in numbers):
            return cells
        cause = "a value is out of range"
    raise LevelError(list(islice(_mistakes_in(lines, columns), MAX_LISTED_MISTAKES)) or cause)


def texts_in_column(rows: str, at: int) -> Iterator[str]:
    """The cells of one column that are not blank, even if the rows have mistakes."""
    with suppress(csv.Error):
        for cells in csv.reader(io.StringIO(_without_padding(rows))):
            if cells[at:] and cells[at]:
                yield cell_text(cells[at])


def _without_padding(rows: str) -> str:
    """Remove the spaces that people put around cells. Those inside quotes stay."""
    if not any(gap in rows for gap in (", ", " ,", " \n", "\n ")):  # a save has none, as a rule
        return rows
    return _QUOTED_OR_BARE_CELL.sub(lambda cell: cell[1].rstrip(" "), rows)


def _mistakes_in(lines: list[str], columns: Sequence[Column]) -> Iterator[Mistake]:
    """Read the rows again one by one, to find the lines that made the fast reading fail."""
    for index, line in enumerate(lines):
        try:
            cells = next(csv.reader([line]))
        except csv.Error:
            cells = [line]
        if line and len(cells) != len(columns):
            remedy = f"give {len(columns)} a line, under `rows: |`"
            yield Mistake(f"found {len(cells)} values; {remedy}", (index,))
        else:
            for message in filter(None, map(cell_mistake, columns, cells)):
                yield Mistake(message, (index,))
