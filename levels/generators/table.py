"""The `table` generator: many bodies as rows, in the level or in a file. Large saves use it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import PrivateAttr, ValidationInfo, model_validator

from ...components import (
    Bodies,
    Color,
    Trail,
)
from ...components.batch import MAX_BODIES_WITH_TRAILS
from ...components.part_checks import MAX_SHAPES
from ..building.checks import too_many_shapes
from ..building.placing import attach_components, attach_shape
from ..errors import (
    LevelError,
    Mistake,
    describe_value,
    key_error,
    under_key,
)
from ..model.body import sphere_mass, sphere_radius
from ..model.colors import COLOR, Rgb
from ..model.components import COMPONENTS
from ..model.keys import Scope, key, normalize_key
from ..model.shapes import ShapeKeys
from ..model.source import value_in
from ..model.sprites import SpriteKeys
from ..model.values import (
    TEXT,
    BodyName,
    Density,
    Distance,
    Kilograms,
    Text,
    ValueType,
    choice,
    list_of,
    whole_number,
)
from ..tables.columns import (
    SHORT_HEADINGS,
    Column,
    cell_mistake,
    is_text,
    read_column,
)
from ..tables.inline import cell_text, read_rows, texts_in_column
from ..tables.records import Destination, Records, first_given
from .registry import Generator, Site

Plane = Literal["ecliptic", "equator"]
_FILE = ValueType(
    lambda value, scope: TEXT.read(str(value) if isinstance(value, os.PathLike) else value, scope),
    TEXT.words,
    TEXT.schema,
)
_FILE_KEYS = "around", "mass", "radius", "density", "color", "plane"


def _shared(value: Any, scope: Scope) -> dict[Column, float]:
    if not isinstance(value, Mapping):
        raise LevelError(f"found {describe_value(value)}; give {{column: number}}")
    found = {}
    for name, number in value.items():
        with under_key(name):
            column = read_column(name, scope)
            if complaint := cell_mistake(column, str(number), bare=True):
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


def _sprites(value: Any, scope: Scope) -> dict[int, SpriteKeys]:
    known: dict[str, SpriteKeys] = {}

    def read(keys: Any, scope: Scope) -> SpriteKeys:
        """Many rows have the same sprite, and looking for its file is slow."""
        if (text := repr(keys)) not in known:
            known[text] = SpriteKeys.read(keys, scope)
        return known[text]

    return _by_row(value, scope, read, "file")


class Table(Generator):
    """Bodies from a [file](tables.md); or as rows of comma-separated bare numbers, which is how
    large scenes are saved.
    A column is `name`, `x`, `y`, `z`, `vx`, `vy`, `vz`, `mass`, `radius`, `trail`, `red`, `green`,
    `blue` or `friction`; or `Class.field` of a component; or `has Class`, with 1 for the bodies
    that have it.
    """

    file: Annotated[str, _FILE] | None = key(
        None, "A CSV or a table from Horizons, in or below the level's folder."
    )
    around: BodyName | None = key(None, "The body that a file's rows orbit, or are measured from.")
    mass: Kilograms | None = key(None, "For a file's rows that give none.")
    radius: Distance | None = key(None, "For a file's rows that give none.")
    density: Density | None = key(None, "For a file's rows that lack a mass or a radius.")
    color: Annotated[Rgb, COLOR] | None = key(None, "For a file's rows that give none.")
    plane: Annotated[Plane, choice(Plane)] | None = key(
        None, "What z = 0 is in this level, for a table from Horizons.", "space"
    )
    columns: Annotated[
        tuple[Column, ...], list_of(ValueType(read_column, "column", TEXT.schema))
    ] = key((), "What each row holds.")
    shared: (
        Annotated[dict[Column, float], ValueType(_shared, "`{column: number}`", {"type": "object"})]
        | None
    ) = key(None, "Values that all rows have.")
    rows: Text = key("", "A line for each body, under a `|`.")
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
    sprites: (
        Annotated[dict[int, SpriteKeys], ValueType(_sprites, "`{row: sprite}`", {"type": "object"})]
        | None
    ) = key(None, "The rows that are drawn as pictures.")

    exclusive: ClassVar = (("file", "columns"), ("file", "rows"), ("mass", "radius", "density"))
    alternatives: ClassVar = (("columns", "rows"), ("file",))

    _cells: NDArray[Any] = PrivateAttr(default_factory=lambda: np.empty(0))
    _records: Records | None = PrivateAttr(None)

    @classmethod
    def check_keys(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        if "file" not in given and len(inline := {"columns", "rows"} - given.keys()) == 1:
            yield inline.pop(), "is missing; add it"
        else:
            yield from super().check_keys(given, scope)
        for name in () if "file" in given else given.keys() & _FILE_KEYS:
            yield name, "is only for a `file`; give this table's values under `shared`"

    @model_validator(mode="after")
    def _parse(self, info: ValidationInfo) -> Self:
        if self.file is None:
            self._parse_rows()
        else:
            with under_key("file"):
                self._records = _read_file(self.file, info.context or Scope())
        for name in ("components", "shapes", "sprites"):
            if max(getattr(self, name) or [0]) > self.size():
                raise key_error(name, f"names a row past the last, {self.size():,}")
        return self

    def _parse_rows(self) -> None:
        listed = [*self.columns, *(self.shared or {})]
        if not self.columns or len(set(listed)) < len(listed):
            raise key_error("columns", "list at least one column, and each only once")
        with under_key("rows"):
            self._cells = read_rows(self.rows, self.columns)
        vars(self).update(rows="")  # free the text, which is three times the numbers' size

    def __eq__(self, other: object) -> bool:
        same = isinstance(other, Table) and vars(self) == vars(other)
        return same and self._as_text() == other._as_text()  # type: ignore

    def _as_text(self) -> str:
        """All its values as text, in which NaN equals NaN."""
        with np.printoptions(threshold=sys.maxsize, floatmode="unique"):
            return repr((self._cells.tolist(), self._records))

    @property
    def leaves_plane(self) -> bool:
        given = self._listed() | (self.shared or {})
        heights = (x for (kind, field), x in given.items() if kind.spatial and field == "z")
        return bool(self._records and self._records.leaves_plane) or any(map(np.any, heights))

    def size(self) -> int:
        return len(self._records or self._cells)

    def located(self, mistake: Mistake) -> Mistake:
        if self._records is None:
            return super().located(mistake)
        row, *keys = mistake.place
        return self._records.lines.mistake(int(row), mistake.message, ".".join(map(str, keys)))

    @classmethod
    def names_in_scope(cls, keys: Any, scope: Scope) -> Iterator[str]:
        yield from cls.names(keys)
        if isinstance(file := value_in(keys, "file"), str | os.PathLike):
            with suppress(LevelError):
                yield from _read_file(str(file), scope).names()

    def known_names(self) -> Iterator[str]:
        if self._records:
            yield from self._records.names()
        elif SHORT_HEADINGS["name"] in self.columns:
            yield from map(cell_text, filter(None, self._listed()[SHORT_HEADINGS["name"]]))

    @classmethod
    def names(cls, keys: Any) -> Iterator[str]:
        columns, rows = value_in(keys, "columns"), value_in(keys, "rows")
        headings = list(map(normalize_key, columns)) if isinstance(columns, list) else []
        if isinstance(rows, str) and "name" in headings:
            yield from texts_in_column(rows, headings.index("name"))

    def _listed(self) -> dict[Column, Any]:
        """The cells of each of its `columns`. Text still has its escapes."""
        return {column: self._cells[str(at)] for at, column in enumerate(self.columns)}

    def _given(self) -> dict[Column, Any]:
        """The values that the level itself gives."""
        given = self._listed()
        for column, cells in given.items():
            if is_text(column):
                given[column] = np.array(list(map(cell_text, cells)), object)
        shared = dict(self.shared or {})
        if self.color:
            shared |= {(Color, field): x for field, x in zip(Color.fields, self.color, strict=True)}
        return given | {column: np.full(self.size(), x) for column, x in shared.items()}

    def generate(self, site: Site) -> Bodies:
        bodies, records = Bodies(site.axes), self._records
        bodies.append(self.size())
        has_trails = records and self.size() <= MAX_BODIES_WITH_TRAILS
        bodies.column(Trail)[:] = site.level.trails.length if has_trails else 0
        _fill(bodies, self._given())
        if records:
            _fill(bodies, records.columns, blanks=True)
            self._set_sizes(site, bodies, records)
            center = None if self.around is None else site.row_of(self.around)
            states = records.states(
                Destination(site.level, site.bodies, center, self.plane), bodies
            )
            states = bodies.fit(states)
            bodies.position[:], bodies.velocity[:] = states[:, 0], states[:, 1]
        for row, shape in (self.shapes or {}).items():
            attach_shape(bodies, slice(row - 1, row), shape.component)
        for row, sprite in (self.sprites or {}).items():
            attach_components(bodies, slice(row - 1, row), [sprite.component])
        for row, components in (self.components or {}).items():
            attach_components(bodies, slice(row - 1, row), components)
        return bodies

    def _set_sizes(self, site: Site, bodies: Bodies, records: Records) -> None:
        """From the file's cells, or else the table's keys. A density gives what both leave out."""
        mass, gm, radius, density = (
            records.sizes.get(name, np.full(len(bodies), np.nan))
            for name in ("mass", "gm", "radius", "density")
        )
        if not site.level.G:
            records.lines.refuse(np.isnan(mass) & (gm > 0), "gm", "gives no mass when G is 0")
        mass, radius, density = (
            first_given(cells, np.nan if key is None else key)
            for cells, key in (
                (first_given(mass, gm / site.level.G), self.mass),
                (radius, self.radius),
                (density, self.density),
            )
        )
        bodies.mass[:] = first_given(mass, sphere_mass(radius, density), bodies.mass)
        bodies.radius[:] = first_given(radius, sphere_radius(mass, density), bodies.radius)


def _read_file(name: str, scope: Scope) -> Records:
    from ..tables.access import read_table  # few levels need the readers

    return read_table(name, scope)


def _fill(bodies: Bodies, given: dict[Column, Any], blanks: bool = False) -> None:
    """Write columns into the components. With `blanks`, a NaN leaves its body as it is."""
    for (kind, field), values in given.items():
        if field is not None and kind.dtype is object:
            bodies.put(kind, values != "", values[values != ""])
        elif field is not None:
            rows = ~np.isnan(values) if blanks else slice(None)
            bodies.put(kind, rows)
            bodies.put_field(kind, field, rows, values[rows])
    for (kind, field), values in given.items():
        if field is None:
            bodies.put(kind, values == 1)
            bodies.drop(kind, values == 0)
