"""The columns that set a component's field, in a table of a level or of a file."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import numpy as np

from ...components import (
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
from ..errors import LevelError, describe_value, suggestion
from ..model.components import component_named, name_in_files
from ..model.keys import Scope, normalize_key
from ..model.values import TEXT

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
    owner = name_in_files(kind)
    short = (name for name, known in SHORT_HEADINGS.items() if known == column)
    return next(short, f"has {owner}" if field is None else f"{owner}.{field}")


def read_column(value: Any, scope: Scope) -> Column:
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


def is_text(column: Column) -> bool:
    return column[0].dtype is object and column[1] is not None


def allowed_values(column: Column, values: Any) -> Any:
    """Which of the values are valid in this column."""
    kind, field = column
    if field is None:
        return (values == 0) | (values == 1)
    unset = np.isnan(values) & np.isnan(kind.defaults[kind.fields.index(field)])
    return unset | ((values >= max(kind.least, -LARGEST)) & (values <= LARGEST))


def cell_mistake(column: Column, cell: str, bare: bool = False) -> str | None:
    """The message for a bad cell, or None. With `bare` it is a value of `shared`."""
    if is_text(column):
        return "text belongs in the rows" if bare else None
    with suppress(ValueError):
        if allowed_values(column, np.float64(cell)) and cell.isascii() and "_" not in cell:
            return None
    least = " of 0 or more" if column[0].least == 0 else ""
    remedy = f"a finite number{least}, with no unit" if column[1] else "0 or 1"
    return f"found {describe_value(cell.strip())} for {column_heading(column)}; give {remedy}"
