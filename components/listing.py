"""Bodies as named columns and as rows, for data frames and for display."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .body import Name
from .columnar import Columnar

if TYPE_CHECKING:
    from .bodies import Bodies

Table = dict[str, NDArray[Any]]
"""Columns of equal shape, by their names."""
Selection = slice | NDArray[Any]


def motion_names(axes: int) -> list[str]:
    """The names of the columns of position, and then of velocity."""
    return [*"xyz"[:axes], *(f"v{axis}" for axis in "xyz"[:axes])]


def as_table(bodies: Bodies, rows: Selection = slice(None)) -> Table:
    """Copies of the CSV's columns but for the time, and of the program's own components."""
    motion = [*bodies.position[rows].T, *bodies.velocity[rows].T]
    table = {
        "name": labels(bodies, rows),
        **dict(zip(motion_names(bodies.axes), motion, strict=True)),
        "mass": bodies.mass[rows],
        "radius": bodies.radius[rows],
    }
    for kind in bodies.kinds:
        if not kind.__module__.startswith(f"{__package__}."):
            for name, field in column_names(bodies, kind).items():
                table[name] = field_values(bodies, kind, field, rows)
    return {name: column.copy() for name, column in table.items()}


def as_rows(table: Table) -> Iterator[Any]:
    """A named tuple for each row. pandas and polars name their columns after its `_fields`."""
    row: Any = namedtuple("Body", table, rename=True)  # pyright: ignore
    row._fields = tuple(table)  # as they are, even with a dot, which no attribute can have
    return map(row._make, zip(*(column.tolist() for column in table.values()), strict=True))


def labels(bodies: Bodies, rows: Selection = slice(None)) -> NDArray[Any]:
    """What `Bodies.label` gives, for many bodies at once."""
    found = np.array([f"body {serial}" for serial in bodies.serial[rows].tolist()], object)
    if bodies.any_has(Name):
        names = bodies.column(Name)[rows]
        np.copyto(found, names, where=bodies.has(Name)[rows] & names.astype(bool))
    return found


def column_names(bodies: Bodies, kind: type[Columnar]) -> dict[str, str | None]:
    """A component's fields, by names such as `Sail.area`. A tag has its own name, and no field."""
    names: dict[str, str | None] = {f"{kind.__name__}.{each}": each for each in bodies.fields(kind)}
    return names or {kind.__name__: None}


def field_values(
    bodies: Bodies, kind: type[Columnar], field: str | None, rows: Selection
) -> NDArray[Any]:
    """A body without the component gives NaN, or empty text. A tag gives 1 or 0."""
    present = bodies.has(kind)[rows]
    if field is None:
        return present.astype(float)
    column = bodies.column(kind)[rows]
    values = column[:, kind.fields.index(field)] if column.ndim > 1 else column
    return np.where(present, values, "" if kind.dtype is object else np.nan)
