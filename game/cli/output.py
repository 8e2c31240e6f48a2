"""The two forms in which `gravbox run` prints bodies."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, TextIO

import numpy as np

from ...components.axes import lengths
from ...components.display import printable
from ...components.listing import Table
from ...levels import format_quantity
from ...levels.files.rows import could_be_formula, format_rows
from ...systems.core.errors import SimulationError
from ..results.columns import Columns
from ..results.formats import ColumnFormat, motion_formats

_MAX_TABLE_ROWS = 40


def csv_cell(text: str) -> str:
    """Quote text so that a spreadsheet reads it as one cell, and never as a formula."""
    if text.replace(" ", "").isalnum():  # as nearly all are, and a swarm has many
        return text
    if could_be_formula(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if re.search('[",;\t\r\n]', text) else text


class CsvWriter:
    """Writes every body as a row of CSV, at full precision. A missing value is an empty cell."""

    def __init__(self, file: TextIO, columns: Columns) -> None:
        self.file, self._names = file, columns.names
        self._labels = self._cells = np.empty(0, object)
        file.write(",".join(map(csv_cell, self._names)) + "\n")

    def write(self, rows: Table) -> None:
        if len(rows) > len(self._names):
            raise SimulationError(
                "a body has left the plane, but the CSV began with no column for z; "
                "run again with --set dimensions=3"
            )
        times, labels, *others = rows.values()
        if not np.array_equal(labels[0], self._labels):
            self._labels, self._cells = labels[0], _as_cells(labels[0])
        cells = [times.ravel(), np.tile(self._cells, len(times)), *map(_as_cells, others)]
        self.file.writelines(format_rows(cells))
        self.file.flush()


def _as_cells(column: np.ndarray) -> np.ndarray:
    column = column.ravel()
    if column.dtype == object:
        texts = column.tolist()
        cells = {text: csv_cell(text) for text in set(texts)}
        return np.array([cells[text] for text in texts], object)
    missing = np.isnan(column)
    return np.where(missing, "", column.astype(object)) if missing.any() else column


class TerminalWriter:
    """Writes a rounded table of the first bodies; in Space, with distances from the heaviest."""

    def __init__(self, file: TextIO, columns: Columns, si: bool) -> None:
        self.file, self._si, self._more = file, si, columns.more
        self._formats: dict[str, ColumnFormat | None] = {}
        """A column of text has None."""
        self._name_width = 0
        self._has_orbits = columns.world.rules.environment.has_orbits

    def write(self, rows: Table) -> None:
        if self._has_orbits:
            rows = {"distance": self._from_heaviest(rows), **rows}  # unless it was asked for
        if not self._formats:
            self._start(rows)
        samples, count = rows["time"].shape
        for k in range(samples if count else 0):
            time = format_quantity(rows["time"][k, 0], "time", self._si, digits=6)
            for row in range(min(count, _MAX_TABLE_ROWS)):
                cells = (self._cell(name, rows[name][k, row]) for name in self._formats)
                self._line(time, printable(rows["name"][k, row]), cells)
            if count > _MAX_TABLE_ROWS:
                self.file.write(
                    f"and {count - _MAX_TABLE_ROWS:,} more; --out FILE gives them all\n"
                )
        self.file.flush()

    def _from_heaviest(self, rows: Table) -> np.ndarray:
        places = np.stack([rows[name] for name in "xyz" if name in rows], axis=-1)
        heaviest = places[:, [rows["mass"][0].argmax()]] if places.size else 0
        return lengths(places - heaviest)

    def _start(self, rows: Table) -> None:
        """Choose the units from the first rows, and write the header."""
        self._name_width = min(max([8, *map(len, rows["name"][0, :_MAX_TABLE_ROWS])]), 24)
        self._formats |= motion_formats(rows, self._si)
        if "distance" in rows:
            self._formats["distance"] = self._formats["x"]
        for name, quantity in self._more.items():
            dimension = quantity.dimension
            self._formats[name] = dimension and ColumnFormat(rows[name], dimension, self._si)
        self._line("time", "name", self._formats)
        if any(units := [form.unit if form else "" for form in self._formats.values()]):
            self._line("", "", units)

    def _cell(self, name: str, value: Any) -> str:
        form = self._formats[name]
        return form.text(value) if form else printable(value[:10])

    def _line(self, time: str, name: str, cells: Iterable[str]) -> None:
        width, widths = self._name_width, (max(len(each), 10) for each in self._formats)
        numbers = "".join(f" {cell:>{size}}" for cell, size in zip(cells, widths, strict=True))
        self.file.write(f"{time:>12}  {name[:width]:<{width}}{numbers}".rstrip() + "\n")
