"""Writes bodies and settings as a level file, from which every number loads exactly."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import filterfalse
from pathlib import Path
from typing import Any

import numpy as np

from ...components import (
    Bodies,
    BodyError,
    Color,
    Columnar,
    Face,
    Friction,
    Name,
    Pinned,
    Shape,
    Sprite,
    Trail,
)
from ...components.bodies import STANDARD
from ...components.part_checks import check_shapes_and_parts
from ...components.placed import shape_of
from ...components.sprite import is_sprite
from ..building.controls import is_working
from ..building.populate import check_bodies
from ..errors import LevelError
from ..model.body import Body, component_keys
from ..model.colors import COLORS
from ..model.components import (
    check_name_is_free,
    is_same_definition,
    known_components,
    name_in_files,
)
from ..model.keys import KeyModel, Scope
from ..model.numbering import as_runs
from ..model.parts import PART_LISTS
from ..model.settings import FORMAT, Settings
from ..model.shapes import shape_keys
from ..tables.columns import Column, column_heading
from ..tables.inline import text_cell
from .atomic import replacing
from .component_writer import write_components, write_entry, write_fields
from .part_writer import write_parts
from .rows import format_rows
from .sprite_writer import settle_sprites, sprite_keys
from .writer import Unquoted, to_yaml

MAX_LISTED_BODIES = 200
"""Nobody reads more bodies than this by eye, so more go into a table, which loads faster."""
_NOT_COPIED = {
    "format",
    "bodies",
    "epoch",
    "recenter",
    "time",
    "numbering",
    *PART_LISTS,
}
"""Settings that only made the first scene, or that a save writes anew."""
_COLOR_NAMES = {code: name for name, code in reversed(COLORS.items())}


def save(
    path: str | Path, level: Settings, bodies: Bodies, time: float = 0.0, *, overwrite: bool = False
) -> None:
    """Write `bodies` under the settings of `level`. The file is whole, or not there at all.

    Raises FileExistsError unless `overwrite`, and LevelError for what could not be loaded again.
    """
    bodies = _checked(level, bodies)
    with replacing(Path(path), overwrite) as file:
        settle_sprites(bodies, Path(path).resolve().parent)
        file.writelines(_lines(level, bodies, time))


def saved_text(level: Settings, bodies: Bodies, time: float = 0.0) -> str:
    """The text that `save` writes, less the sprites that need a folder. Raises LevelError."""
    settle_sprites(bodies := _checked(level, bodies), None)
    return "".join(_lines(level, bodies, time))


def _checked(level: Settings, bodies: Bodies) -> Bodies:
    """A copy that is ready to be written. Raises LevelError for what could not be loaded again."""
    try:
        check_shapes_and_parts(bodies, level.rules())
    except BodyError as error:
        raise LevelError(str(error)) from None
    bodies = _with_implicit_components(bodies)
    for row, shape in bodies.objects(Shape).items():
        bodies.radius[row] = shape.radius
    check_bodies(level, bodies, started=True)
    _check_columns(bodies)
    return bodies


def _lines(level: Settings, bodies: Bodies, time: float) -> Iterator[str]:
    for name, value in _settings(level, bodies, time).items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield _listed(name, value)
        else:
            yield f"{name}: {to_yaml(value)}\n"
    single = len(bodies)
    if single > MAX_LISTED_BODIES:  # the named bodies at the start are still listed one by one
        single = int(np.argmin(bodies.has(Name)[:MAX_LISTED_BODIES]))
    yield "bodies:\n" if len(bodies) else "bodies: []\n"
    yield from (f"  - {to_yaml(body_keys(level, bodies, row))}\n" for row in range(single))
    if single < len(bodies):
        yield from table_lines(bodies, single)
    for name, entries in write_parts(bodies).items():
        yield _listed(name, entries)


def _listed(name: str, entries: list[Any]) -> str:
    """A key whose value is a list, with a line for each entry."""
    return f"{name}:\n" + "".join(f"  - {to_yaml(entry)}\n" for entry in entries)


def _check_columns(bodies: Bodies) -> None:
    """Raise LevelError for column components that a file could not tell apart or give back."""
    kinds = {*bodies.kinds, *(kind for held in bodies.extras.values() for kind in held)}
    by_name: dict[str, type] = {}
    for kind in filterfalse(_has_own_key, kinds):
        check_name_is_free(kind)
        if not is_same_definition(by_name.setdefault(name_in_files(kind), kind), kind):
            raise LevelError(f"two component classes are named {kind.__name__}; rename one")
    for kind in bodies.kinds:
        if kind.dtype is float and np.isnan(kind.defaults).any():  # otherwise NaN is refused
            values = bodies.column(kind).reshape(len(bodies), -1)
            for row, field in np.argwhere(np.isnan(values) & ~np.isnan(kind.defaults))[:1].tolist():
                where = f"{bodies.label(row)}: {kind.__name__}.{kind.fields[field]}"
                raise LevelError(f"{where} is nan; give a number, or make nan its default")


def _with_implicit_components(bodies: Bodies) -> Bodies:
    """A copy in which each body has every component whose values are not the defaults.

    A column can hold such values for a body without the component. A ball spins without having been
    given Spin, and a palette colour depends on the serial, which may change on loading.
    """
    bodies, fresh = bodies.copy(), Bodies(bodies.axes)
    fresh.append(len(bodies))
    uncolored = bodies.colored_by_mass()
    for kind in {*bodies.kinds, *known_components().values()}:
        if issubclass(kind, Columnar) and kind.fields:
            ours, usual = bodies.column(kind), fresh.column(kind)
            differs = (ours != usual) & ((ours == ours) | (usual == usual))  # NaN is "not set"
            bodies.put(kind, differs.reshape(len(bodies), len(bodies.fields(kind))).any(axis=1))
    bodies.drop(Friction, np.isnan(bodies.column(Friction)))  # NaN is the same as having none
    bodies.drop(Color, uncolored)
    bodies.drop(Face, bodies.column(Face) == "")
    return bodies


def _settings(level: Settings, bodies: Bodies, time: float) -> dict[str, Any]:
    """The keys at the top of the file. Those that name a body that is gone are left out."""
    kept = {name: as_data(x) for name, x in level.given().items() if name not in _NOT_COPIED}
    camera = kept.get("camera", {})
    for keys, name in ((kept, "watch"), (camera, "follow"), (camera, "rotate_with")):
        if (
            keys.get(name, "center_of_mass") != "center_of_mass"
            and bodies.named(keys[name]) is None
        ):
            del keys[name]  # that body no longer exists
    working = [slider for slider in level.sliders if is_working(bodies, slider)]
    kept["sliders"] = [as_data(slider) for slider in working] or None
    kept["inside"] = kept.get("inside") or None
    if bodies.axes == 3:  # even if they all lie in the plane at present
        kept["dimensions"] = 3
    kept["entities"] = list(map(write_components, level.entities)) or None
    for name in ("systems", "added_forces"):
        kept[name] = list(map(write_entry, getattr(level, name))) or None
    by_serial = ~bodies.has(Name) | bodies.colored_by_mass()
    if (by_serial & (bodies.serial != np.arange(1, len(bodies) + 1))).any():
        kept["numbering"] = as_runs(bodies.serial)
    kept = {name: value for name, value in kept.items() if value not in (None, {}, "")}
    return {"format": FORMAT, **kept, "time": float(time)}


def as_data(value: Any) -> Any:
    """A model as the dicts and lists that a file would give for it."""
    if isinstance(value, KeyModel):
        fields = type(value).model_fields
        keys = {fields[name].alias or name: as_data(x) for name, x in value.given().items()}
        return {heading: keys} if (heading := getattr(value, "heading", "")) else keys  # a goal
    return [as_data(item) for item in value] if isinstance(value, tuple) else value


def body_keys(level: Settings, bodies: Bodies, row: int) -> dict[str, Any]:
    """The keys of one body. What no key can express exactly goes under `components`."""
    serial, keys, components = bodies.serial.item(row), {}, {}
    kinds = {kind for kind in bodies.kinds if bodies.has(kind)[row]} | set(STANDARD)
    for kind in sorted(kinds, key=name_in_files):
        component = kind.view(bodies, serial)
        own = _keys_for(component)
        if kind is Pinned and bodies.velocity[row].any():
            own = {}
        if own and ((kind in STANDARD and kind is not Trail) or _reads_back(level, own)):
            keys |= own
        else:
            components[name_in_files(kind)] = write_fields(component)
    if shape := shape_of(bodies, row):
        keys |= {"shape": shape_keys(shape), "radius": 0}
    usual = {"velocity": [0] * bodies.axes, "radius": 0, "trail": level.trails.length}
    keys = {name: keys[name] for name in _ORDER if name in keys and keys[name] != usual.get(name)}
    if isinstance(sprite := bodies.extras.get(serial, {}).get(Sprite), Sprite):
        keys["sprite"] = sprite_keys(sprite)
    components |= _extras(bodies, serial)
    return keys | {"components": components} if components else keys


_ORDER = dict.fromkeys(
    ["name", "mass", "radius", "shape", "position", "velocity", *component_keys(Body)]
)


def _keys_for(component: Columnar) -> dict[str, Any]:
    """The body keys that set this component, with its values."""
    keys: dict[str, Any] = {}
    for name, sets in component_keys(Body).items():
        if sets.kind is type(component):
            values = [getattr(component, sets.field)] if sets.field else list(component.values())
            value = True if not values else values[0] if len(values) == 1 else values
            if name == "color":
                value = _color(values)
            elif name == "atmosphere":
                value = dict(zip(component.fields, values, strict=True))
            elif name == "angle":
                value = Unquoted(f"{value!r} rad")
            if not (isinstance(value, float) and math.isnan(value)):
                keys[name] = value
    return keys


def _color(channels: list[float]) -> Any:
    """A colour as a name or in hex if that is exact, and otherwise as three numbers."""
    levels = [round(channel * 255) for channel in channels]
    if max(levels) > 255 or [level / 255 for level in levels] != channels:
        return channels
    code = "#" + bytes(levels).hex()
    return _COLOR_NAMES.get(code, code)


def _reads_back(level: Settings, keys: dict[str, Any]) -> bool:
    """Whether the loader would accept these body keys. It refuses `bounce` in Space, say."""
    try:
        Body.read({"mass": 0, **keys}, Scope(level.mode, level.si))
    except LevelError:
        return False
    return True


def _has_own_key(kind: type) -> bool:
    """Whether a component with no column is written under a key of its own."""
    return kind is Shape or is_sprite(kind)


def _extras(bodies: Bodies, serial: int) -> dict[str, Any]:
    return write_components(
        x for kind, x in bodies.extras.get(serial, {}).items() if not _has_own_key(kind)
    )


def table_lines(bodies: Bodies, first: int) -> Iterator[str]:
    """The lines of a `table` entry for the bodies from row `first` on."""
    columns: dict[Column, Any] = {}
    for kind in dict.fromkeys([Name, *STANDARD, *sorted(bodies.kinds, key=name_in_files)]):
        present, values = bodies.has(kind)[first:], bodies.column(kind)[first:]
        if kind in STANDARD or present.any():
            implied = values != "" if kind.dtype is object else bool(kind.fields)
            if kind not in (*STANDARD, Face, Friction) and (present != implied).any():
                columns[kind, None] = present.astype(int)
            for index, field in enumerate(bodies.fields(kind)):
                columns[kind, field] = values.reshape(len(values), -1)[:, index]
    shared = {
        column: values.item(0)
        for column, values in columns.items()
        if values.dtype != object and column_heading(column) != "x" and (values == values[0]).all()
    }
    listed = {column: values for column, values in columns.items() if column not in shared}
    yield f"  - table:\n      columns: {to_yaml([column_heading(column) for column in listed])}\n"
    if shared:
        by_heading = {column_heading(column): x for column, x in shared.items()}
        yield f"      shared: {to_yaml(by_heading)}\n"
    rows = sorted(
        bodies.row(serial)
        for serial, own in bodies.extras.items()
        if not all(map(_has_own_key, own))
    )
    if rows := [row for row in rows if row >= first]:
        yield "      components:\n"
        for row in rows:
            components = _extras(bodies, bodies.serial.item(row))
            yield f"        {row - first + 1}: {to_yaml(components)}\n"
    if shapes := {row: shape for row, shape in bodies.objects(Shape).items() if row >= first}:
        yield "      shapes:\n"
        for row, shape in shapes.items():
            yield f"        {row - first + 1}: {to_yaml(shape_keys(shape))}\n"
    if sprites := {row: each for row, each in bodies.objects(Sprite).items() if row >= first}:
        yield "      sprites:\n"
        for row, sprite in sprites.items():
            yield f"        {row - first + 1}: {to_yaml(sprite_keys(sprite))}\n"
    yield "      rows: |\n"
    cells = [
        np.array([text_cell(text) for text in values], object) if values.dtype == object else values
        for values in listed.values()
    ]
    yield from format_rows(cells, " " * 8)
