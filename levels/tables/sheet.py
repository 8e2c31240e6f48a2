"""Splits the text of a CSV file into headings and cells, which remember their lines."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from .. import limits
from ..errors import MAX_LISTED_MISTAKES, LevelError, Mistake, describe_value
from .headings import DIMENSIONS, Heading, has_dimension, read_heading
from .records import Lines

_DELIMITERS = ",;\t|"
_MAX_TITLE_LINES = 50
"""A header is looked for in this many lines, since a sheet may have a title and notes above it."""
_MAX_COLUMNS = 200
_COMMENT = re.compile(r"#(?!\d|N/A|[A-Z/0]+[!?])")
"""A name such as `#1` starts no comment, and neither does a spreadsheet's error such as `#REF!`."""


@dataclass(frozen=True, eq=False)
class Sheet:
    headings: list[Heading]
    header_line: int
    cells: list[Sequence[str]]
    """Those under each heading."""
    lines: Lines
    delimiter: str

    def only(self, rows: NDArray[np.intp]) -> Sheet:
        """The sheet with just these rows."""
        cells = [[column[row] for row in rows.tolist()] for column in self.cells]
        return replace(self, cells=cells, lines=Lines(self.lines.file, self.lines.numbers[rows]))

    def header_error(self, message: str, heading: Heading | None = None) -> LevelError:
        subject = heading.text if heading and heading.text.isprintable() else ""
        mistake = Mistake(message, subject=subject, file=self.lines.file, line=self.header_line)
        return LevelError([mistake])


def read_sheet(text: str, file: str) -> Sheet:
    """Raises LevelError if there is no header, or a row does not fit it."""
    if max(text.count("\n"), text.count("\r")) > limits.BODIES + _MAX_TITLE_LINES:
        raise LevelError(f"the file has too many lines; the limit is {limits.BODIES:,}")
    stream = io.StringIO(text, newline="")
    skipped, delimiter, headings = _find_header(list(islice(stream, _MAX_TITLE_LINES)), file)
    stream.seek(0)
    reader = csv.reader(
        islice(stream, skipped, None), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    width, line, rows, lines, mistakes = len(headings), skipped + 1, [], [], []
    try:
        for cells in reader:
            if not _is_blank_or_comment(cells):
                if len(cells) < width or "".join(cells[width:]).strip():
                    message = _wrong_width(cells, width, delimiter)
                    mistakes.append(Mistake(message, file=file, line=line))
                    if len(mistakes) >= MAX_LISTED_MISTAKES:
                        break
                rows.append(cells)
                lines.append(line)
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        message = f"cannot be split into cells ({error}); check that each quote is closed"
        mistakes.append(Mistake(message, file=file, line=line))
    if rows and not mistakes and (units := _units_in(rows[0], headings)):
        for at, (heading, unit) in enumerate(zip(headings, units, strict=True)):
            if heading.quantity in DIMENSIONS and unit and heading.unit not in ("", unit):
                message = f"found {describe_value(unit)} under {heading.text!r}; keep one unit"
                mistakes.append(Mistake(message, file=file, line=lines[0]))
            headings[at] = heading._replace(unit=unit or heading.unit)
        rows, lines = rows[1:], lines[1:]
    if not rows and not mistakes:
        mistakes.append(Mistake("no row follows the header; add one", file=file, line=skipped))
    if mistakes:
        raise LevelError(mistakes)
    columns: list[Sequence[str]] = list(islice(zip(*rows, strict=False), width))
    return Sheet(headings, skipped, columns, Lines(file, np.array(lines)), delimiter)


def _find_header(lines: list[str], file: str) -> tuple[int, str, list[Heading]]:
    """The line and the delimiter that give the most known headings, and those headings."""
    most, best = 0, None
    for number, line in enumerate(lines, 1):
        for delimiter in filter(line.__contains__, _DELIMITERS) if _has_cells(line) else ",":
            with suppress(csv.Error):
                cells = next(
                    csv.reader([line[:20_000]], delimiter=delimiter, skipinitialspace=True)
                )
                while cells and not cells[-1].strip():
                    cells.pop()
                headings = list(map(read_heading, cells[:_MAX_COLUMNS]))
                if (known := len({each.quantity for each in headings} - {None})) > most:
                    most, best = known, (number, delimiter, headings)
        if most >= 4:  # no title has so many
            break
    if best is None:
        first = next((line.strip() for line in lines if line.strip()), "")
        message = (
            f"found {describe_value(first)}; start with a header, such as `name,x,y,vx,vy,mass` or "
            "`name,a (AU),e`, with commas, semicolons or tabs between the columns"
        )
        raise LevelError([Mistake(message, file=file, line=1)])
    return best


def _units_in(cells: list[str], headings: list[Heading]) -> list[str] | None:
    """The unit under each heading, in a second row of the header. None if the row is not that."""
    units = [cell.strip().strip("()[]") for cell in cells[: len(headings)]]
    units = ["" if unit == "-" else unit for unit in units]
    pairs = [(x, unit) for x, unit in zip(headings, units, strict=True) if x.quantity in DIMENSIONS]
    if any(re.match(r"[-+−]?[.,]?\d(?!0[\^⁻¹²³⁴⁵⁶⁷⁸⁹])", unit) for _, unit in pairs) or not any(
        has_dimension(unit, DIMENSIONS[x.quantity or ""]) for x, unit in pairs
    ):
        return None
    return units


def _has_cells(line: str) -> bool:
    return any(map(line.__contains__, _DELIMITERS))


def _is_blank_or_comment(cells: list[str]) -> bool:
    first = cells[0].strip() if cells else ""
    if first[:1] not in ("", "#"):
        return False
    return bool(_COMMENT.match(first)) or not "".join(cells[1:]).strip()


def _wrong_width(cells: list[str], width: int, delimiter: str) -> str:
    remedy = "give a cell for each, even if it is blank"
    if len(cells) > width:
        remedy = "give each column a heading"
        if delimiter == ",":
            remedy = "write decimals with a point, and put text that has a comma in quotes"
    return f"found {len(cells)} cells under {width} headings; {remedy}"
