"""Reads a sheet's cells as numbers, whether its decimals take a point or a comma."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from ...components.checks import LARGEST
from ...systems.physics.elements import Floats
from ..errors import MAX_LISTED_MISTAKES, LevelError, describe_value
from ..units import MAX_BARE_ANGLE, Dimension, parse_quantity
from .headings import unit_size
from .sheet import Sheet

_OTHER_MARK = {".": ",", ",": "."}
_BLANKS = {"", "nan", "na", "n/a", "#n/a", "null", "none", "-", "–", "—"}
_SIGN = r" *[-+−]?"


def _grouped(mark: str) -> str:
    """A pattern for a number in which this mark could part the thousands."""
    return rf"{_SIGN}[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?![\d{mark}]|[eE][-+\d])"


def decimal_mark(sheet: Sheet, columns: Iterable[int]) -> str:
    """The point or the comma, as these columns use them. Raises LevelError if that is unclear.

    `1,5` shows that decimals take a comma, and so does `1.000.000`. `1,500` shows nothing.
    """
    columns = list(columns)
    texts = ["\n".join(sheet.cells[column]) for column in columns]
    if sheet.delimiter != ";" and not any("," in text for text in texts):
        return "."

    def first(pattern: str) -> tuple[int, int] | None:
        """The column and the row of a cell that starts with the pattern."""
        for column, text in zip(columns, texts, strict=True):
            if match := re.search(f"^(?:{pattern})", text, re.MULTILINE):
                return column, min(text.count("\n", 0, match.start()), len(sheet.cells[0]) - 1)
        return None

    def error(at: tuple[int, int], message: str) -> LevelError:
        column, row = at
        found = f"found {describe_value(sheet.cells[column][row].strip())}, {message}"
        return LevelError([sheet.lines.mistake(row, found, sheet.headings[column].text)])

    point, comma = (
        first(rf"(?!{_grouped(mark)}){_SIGN}[\d{other} '’\xa0\u202f]*[{mark}]\d")
        or first(rf"(?={_grouped(other)}){_SIGN}\d+[{other}]\d+[{other}]")
        for mark, other in _OTHER_MARK.items()
    )
    if point and comma:
        cell, line = sheet.cells[point[0]][point[1]], sheet.lines.numbers[point[1]]
        mixed = f"but {describe_value(cell.strip())} on line {line} has a decimal point"
        raise error(comma, f"with a decimal comma, {mixed}; write all numbers one way")
    if point or comma:
        return "." if point else ","
    usual = "," if sheet.delimiter == ";" else "."  # a sheet has semicolons to free the comma
    if unclear := first(_grouped(_OTHER_MARK[usual])):
        remedy = "write thousands with no separator, and decimals with more or fewer digits"
        raise error(unclear, f"which could be thousands or decimals; {remedy}")
    return usual


def read_numbers(
    sheet: Sheet, column: int, dimension: Dimension, mark: str, si: bool, unit: str
) -> Floats:
    """A column in SI, with NaN for each blank. Raises LevelError.

    Without a `unit` for the column, each cell may have its own.
    """
    heading, cells = sheet.headings[column], sheet.cells[column]
    try:
        size = unit_size(unit, dimension, si) if unit else 1.0
    except LevelError as error:
        raise sheet.header_error(str(error).replace("found '1 ", "found '", 1), heading) from None
    limit = MAX_BARE_ANGLE if dimension == "angle" and not unit else LARGEST / size
    values, waiting = np.full(len(cells), math.nan), np.arange(len(cells))
    if mark == "." or not any("." in cell for cell in cells):  # the quick way, for bare numbers
        bare = cells if mark == "." else (cell.replace(",", ".") for cell in cells)
        with suppress(ValueError):
            values = np.array([float(cell or "nan") for cell in bare])
            waiting = np.flatnonzero(abs(values) > limit)
    mistakes = []
    for row in waiting.tolist():
        try:
            values[row] = _read_cell(cells[row], dimension, mark, si, unit, limit)
        except LevelError as error:
            mistakes.append(sheet.lines.mistake(row, str(error), heading.text))
            if len(mistakes) >= MAX_LISTED_MISTAKES or "the heading" in str(error):
                break  # a mistake in the heading would repeat on every row
    if mistakes:
        raise LevelError(mistakes)
    return values * size


def _read_cell(
    cell: str, dimension: Dimension, mark: str, si: bool, unit: str, limit: float
) -> float:
    text, other = cell.strip(), _OTHER_MARK[mark]
    if text.lower() in _BLANKS:
        return math.nan
    found = f"found {describe_value(text)}"
    text = text.removesuffix(unit).rstrip() or text
    if other in text and re.match(_grouped(other), text):
        text = text.replace(other, "")
    text = re.sub(r"(?<=\d)['’](?=\d{3})", "", text).replace(mark, ".")
    try:
        value = float(text)
    except ValueError:
        try:
            value = parse_quantity(text, "number")  # such as `35 786` or `5.972 × 10^24`
        except LevelError:
            value = parse_quantity(text, dimension, si)
            if not unit:
                return value
            raise LevelError(
                f"{found}, but the heading has another unit; keep one of them"
            ) from None
    if abs(value) <= limit:
        return value
    if dimension == "angle" and not unit and math.isfinite(value):
        raise LevelError(f"{found}, which would be radians; end the heading with (deg) or (rad)")
    raise LevelError(f"{found}; give a finite number, no larger than {limit:g}")
