"""The `table` generator: many bodies as comma-separated rows. Large saves use it for speed."""

from __future__ import annotations

import csv
import io
import json
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import PrivateAttr, model_validator

from ...components import (
    Bodies,
    Collider,
    Color,
    Columnar,
    Face,
    Friction,
    Mass,
    Name,
    Position,
    Trail,
    Velocity,
)
from ...components.checks import LARGEST
from ...components.part_checks import MAX_SHAPES
from .. import limits
from ..building.checks import too_many_shapes
from ..building.placing import attach_components, attach_shape
from ..errors import (
    MAX_LISTED_MISTAKES,
    LevelError,
    Mistake,
    describe_value,
    key_error,
    suggestion,
    under_key,
)
from ..model.components import COMPONENTS, component_named
from ..model.keys import Scope, key, normalize_key
from ..model.shapes import ShapeKeys
from ..model.source import value_in
from ..model.values import TEXT, Text, ValueType, list_of, whole_number
from .registry import Generator, Site

Column = tuple[type[Columnar], str | None]
"""A component and one of its fields. With None, the column says which bodies have it."""
SHORT_HEADINGS: dict[str, Column] = {
    "name": (Name, "text"),
    "x": (Position, "x"), "y": (Position, "y"), "z": (Position, "z"),
    "vx": (Velocity, "x"), "vy": (Velocity, "y"), "vz": (Velocity, "z"),
    "mass": (Mass, "mass"), "radius": (Collider, "radius"), "trail": (Trail, "length"),
    "red": (Color, "red"), "green": (Color, "green"), "blue": (Color, "blue"),
    "friction": (Friction, "coefficient"), "face": (Face, "kind"),
}  # fmt: skip


def column_heading(column: Column) -> str:
    """What a file calls a column."""
    kind, field = column
    short = (name for name, known in SHORT_HEADINGS.items() if known == column)
    return next(short, f"has {kind.__name__}" if field is None else f"{kind.__name__}.{field}")


def text_cell(text: str) -> str:
    """Text as one cell on one line. It uses JSON's escapes, inside CSV's quotes."""
    escaped = json.dumps(text, ensure_ascii=not text.isprintable())[1:-1]
    return '"' + escaped.replace('"', '""') + '"' if text else ""


def _cell_text(cell: str) -> str:
    """The reverse of `text_cell`, for a cell whose quotes are removed already."""
    if "\\" in cell:
        with suppress(ValueError):
            return json.loads(f'"{cell}"')
    return cell


def _column(value: Any, scope: Scope) -> Column:
    name = TEXT.read(value, scope)
    if normalize_key(name) in SHORT_HEADINGS:
        return SHORT_HEADINGS[normalize_key(name)]
    owner, _, field = name.removeprefix("has ").partition(".")
    if bool(field) == name.startswith("has "):
        raise LevelError(
            f"no column is named {describe_value(name)}; {suggestion(name, SHORT_HEADINGS)}"
        )
    kind = component_named(owner)
    if not issubclass(kind, Columnar):
        raise LevelError(f"{owner} has no column; give it under `components`")
    if field and field not in kind.fields:
        raise LevelError(
            f"{owner} has no field {describe_value(field)}; {suggestion(field, kind.fields)}"
        )
    return kind, field or None


def _is_text(column: Column) -> bool:
    return column[0].dtype is object and column[1] is not None


def _shared(value: Any, scope: Scope) -> dict[Column, float]:
    if not isinstance(value, Mapping):
        raise LevelError(f"found {describe_value(value)}; give {{column: number}}")
    found = {}
    for name, number in value.items():
        with under_key(name):
            column = _column(name, scope)
            if complaint := _cell_mistake(column, str(number), bare=True):
                raise LevelError(complaint)
        found[column] = float(number)
    return found


def _by_row(value: Any, scope: Scope, read: Callable[[Any, Scope], Any], form: str) -> Any:
    if not isinstance(value, Mapping):
        raise LevelError(f"found {describe_value(value)}; give {{row: {form}}}")
    found = {}
    for row, keys in value.items():
        with under_key(row):
            found[whole_number(1, 2**31).read(row, scope)] = read(keys, scope)
    return found


def _components(value: Any, scope: Scope) -> dict[int, tuple[Any, ...]]:
    return _by_row(value, scope, COMPONENTS.read, "{Class: {field: value}}")


def _shapes(value: Any, scope: Scope) -> dict[int, ShapeKeys]:
    if isinstance(value, Mapping) and len(value) > MAX_SHAPES:
        raise LevelError(too_many_shapes(len(value)))
    return _by_row(value, scope, ShapeKeys.read, "{box: [width, height]}")


def _allowed(column: Column, values: Any) -> Any:
    """Which of the values are valid in this column."""
    kind, field = column
    if field is None:
        return (values == 0) | (values == 1)
    unset = np.isnan(values) & np.isnan(kind.defaults[kind.fields.index(field)])
    return unset | ((values >= max(kind.least, -LARGEST)) & (values <= LARGEST))


def _cell_mistake(column: Column, cell: str, bare: bool = False) -> str | None:
    """The message for a bad cell, or None. With `bare` it is a value of `shared`."""
    if _is_text(column):
        return "text belongs in the rows" if bare else None
    with suppress(ValueError):
        if _allowed(column, np.float64(cell)) and cell.isascii() and "_" not in cell:
            return None
    least = " of 0 or more" if column[0].least == 0 else ""
    remedy = f"a finite number{least}, with no unit" if column[1] else "0 or 1"
    return f"found {describe_value(cell.strip())} for {column_heading(column)}; give {remedy}"


class Table(Generator):
    """Bodies as rows of comma-separated bare numbers, which is how large scenes are saved.
    A column is `name`, `x`, `y`, `z`, `vx`, `vy`, `vz`, `mass`, `radius`, `trail`, `red`, `green`,
    `blue` or `friction`; or `Class.field` of a component; or `has Class`, with 1 for the bodies
    that have it.
    """

    columns: Annotated[tuple[Column, ...], list_of(ValueType(_column, "column", TEXT.schema))] = (
        key(..., "What each row holds.")
    )
    shared: (
        Annotated[dict[Column, float], ValueType(_shared, "`{column: number}`", {"type": "object"})]
        | None
    ) = key(None, "Values that all rows have.")
    rows: Text = key(..., "A line for each body, under a `|`.")
    components: (
        Annotated[
            dict[int, tuple[Any, ...]],
            ValueType(_components, "`{row: components}`", {"type": "object"}),
        ]
        | None
    ) = key(None, "Dataclass components; rows count from 1.")
    shapes: (
        Annotated[dict[int, ShapeKeys], ValueType(_shapes, "`{row: shape}`", {"type": "object"})]
        | None
    ) = key(None, "The rows that are no balls. `x` and `y` give their centres of mass.", "earth")

    _cells: NDArray[Any] = PrivateAttr()

    @model_validator(mode="after")
    def _parse(self) -> Self:
        listed = [*self.columns, *(self.shared or {})]
        if not self.columns or len(set(listed)) < len(listed):
            raise key_error("columns", "list at least one column, and each only once")
        if self.rows.count("\n") > limits.BODIES:
            raise key_error("rows", f"found too many; the limit is {limits.BODIES:,} bodies")
        types = [(str(at), object if _is_text(c) else float) for at, c in enumerate(self.columns)]
        try:
            with warnings.catch_warnings(action="ignore"):  # numpy warns if there are no rows
                cells = np.loadtxt(
                    self.rows.split("\n"),
                    types,
                    delimiter=",",
                    quotechar='"',
                    comments=None,
                    ndmin=1,
                )
        except ValueError as error:
            raise LevelError(list(self._bad_rows()) or [Mistake(str(error), ("rows",))]) from None
        numbers = ((str(at), c) for at, c in enumerate(self.columns) if not _is_text(c))
        if not all(_allowed(column, cells[at]).all() for at, column in numbers):
            raise LevelError(self._bad_rows())
        for name in ("components", "shapes"):
            if max(getattr(self, name) or [0]) > len(cells):
                raise key_error(name, f"names a row past the last, {len(cells):,}")
        self._cells = cells
        vars(self).update(rows="")  # free the text, which is three times the numbers' size
        return self

    def _bad_rows(self) -> Iterator[Mistake]:
        """Read the rows again one by one, to find the lines that made the fast reading fail."""
        found = 0
        for line, text in enumerate(self.rows.split("\n")):
            try:
                cells = next(csv.reader([text]))
            except csv.Error:
                cells = [text]
            complaints = list(filter(None, map(_cell_mistake, self.columns, cells)))
            if text and len(cells) != len(self.columns):
                complaints = [
                    f"found {len(cells)} values; give {len(self.columns)} a line, under `rows: |`"
                ]
            for complaint in complaints:
                yield Mistake(complaint, ("rows", line))
            if (found := found + len(complaints)) >= MAX_LISTED_MISTAKES:
                return

    def __eq__(self, other: object) -> bool:
        same = isinstance(other, Table) and vars(self) == vars(other)
        return same and repr(self._cells.tolist()) == repr(other._cells.tolist())  # type: ignore

    def size(self) -> int:
        return len(self._cells)

    def known_names(self) -> Iterator[str]:
        if SHORT_HEADINGS["name"] in self.columns:
            yield from map(
                _cell_text,
                filter(None, self._cells[str(self.columns.index(SHORT_HEADINGS["name"]))]),
            )

    @classmethod
    def names(cls, keys: Any) -> Iterator[str]:
        columns, rows = value_in(keys, "columns"), value_in(keys, "rows")
        if (
            isinstance(columns, list)
            and isinstance(rows, str)
            and "name" in map(normalize_key, columns)
        ):
            at = [normalize_key(column) for column in columns].index("name")
            with suppress(csv.Error):
                yield from (
                    _cell_text(row[at])
                    for row in csv.reader(io.StringIO(rows))
                    if row[at:] and row[at]
                )

    def generate(self, site: Site) -> Bodies:
        bodies = Bodies(site.bodies.axes)
        rows = bodies.append(self.size())
        bodies.column(Trail)[:] = 0
        given = {column: self._cells[str(at)] for at, column in enumerate(self.columns)}
        given |= {column: np.full(self.size(), x) for column, x in (self.shared or {}).items()}
        for (kind, field), values in given.items():
            if field is not None and kind.dtype is object:
                rows_with = np.flatnonzero(values != "")
                bodies.put(kind, rows_with, [_cell_text(cell) for cell in values[rows_with]])
            elif field is not None:
                bodies.put(kind, rows)
                bodies.put_field(kind, field, rows, values)
        for (kind, field), values in given.items():
            if field is None:
                bodies.put(kind, values == 1)
                bodies.drop(kind, values == 0)
        for row, shape in (self.shapes or {}).items():
            attach_shape(bodies, slice(row - 1, row), shape.component)
        for row, components in (self.components or {}).items():
            attach_components(bodies, slice(row - 1, row), components)
        return bodies
