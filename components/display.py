"""Shows a few rows of a table of bodies, as plain text or as HTML for a notebook."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from math import isnan
from typing import TYPE_CHECKING

import numpy as np

from .listing import Table, as_table

if TYPE_CHECKING:
    from .bodies import Bodies

MAX_ROWS = 20  # with more bodies than this, only the first and the last few are shown
_END_ROWS = 5
_NO_MATH = "tex2jax_ignore mathjax_ignore"
"""The classes inside which MathJax 2 and 3 leave text such as `$x$` as it is."""


@dataclass
class Display:
    """Text to show. It sets no colours, so it suits a light theme and a dark one."""

    title: str
    facts: list[str]
    columns: dict[str, list[str]]
    """The cells under each heading, for the rows of `shown_rows`. Names come first."""
    count: int
    """The number of bodies."""

    @classmethod
    def of(cls, bodies: Bodies) -> Display:
        """Plain numbers, since bodies do not know their level's units."""
        columns = {
            name: [plain_cell(value) for value in column.tolist()]
            for name, column in shown_rows(bodies).items()
        }
        return cls("Bodies", [], columns, len(bodies))

    def text(self) -> str:
        rows = self._rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = (
            "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
            for name, *cells in rows
        )
        return "\n".join([f"{one_line(self.title, 80)}: {self._summary()}", *lines])

    def html(self) -> str:
        table = ""
        if rows := self._rows():
            body = "".join(_html_row("td", row) for row in rows[1:])
            table = f"<table><thead>{_html_row('th', rows[0])}</thead><tbody>{body}</tbody></table>"
        title, summary = escape(one_line(self.title, 80)), escape(self._summary())
        return (
            f'<div class="{_NO_MATH}" style="overflow-x: auto">'
            f"<p><strong>{title}</strong>: {summary}</p>{table}</div>"
        )

    def _summary(self) -> str:
        return one_line(", ".join([counted(self.count, "body", "bodies"), *self.facts]), 300)

    def _rows(self) -> list[list[str]]:
        """The headings, and then the bodies. With no bodies there are no rows at all."""
        rows = [list(map(one_line, row)) for row in zip(*self.columns.values(), strict=True)]
        if len(rows) < self.count:
            rows.insert(_END_ROWS, ["…"] * len(self.columns))
        return [list(self.columns), *rows] if rows else []


def shown_rows(bodies: Bodies) -> Table:
    count = len(bodies)
    ends = np.r_[:_END_ROWS, count - _END_ROWS : count]
    return as_table(bodies, slice(None) if count <= MAX_ROWS else ends)


def plain_cell(value: float | str) -> str:
    return value if isinstance(value, str) else "" if isnan(value) else f"{value:z.6g}"


def printable(text: str) -> str:
    """Replace control characters with spaces, so that a level cannot control a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def one_line(text: str, max_length: int = 40) -> str:
    """Shorten text to one line with no control characters, which an SVG forbids too."""
    line = printable(text[: max_length + 1])
    return line if len(line) <= max_length else line[: max_length - 1] + "…"


def counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def _html_row(tag: str, cells: list[str]) -> str:
    sides = ["left"] + ["right"] * (len(cells) - 1)
    tagged = (
        f'<{tag} style="text-align: {side}; white-space: nowrap">{escape(cell)}</{tag}>'
        for side, cell in zip(sides, cells, strict=True)
    )
    return f"<tr>{''.join(tagged)}</tr>"
