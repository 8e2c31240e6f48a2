"""Components as plain data for a save. What would not load again exactly is refused."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ...components import Columnar
from ..errors import LevelError
from ..model import exact
from ..model.components import (
    check_name_is_free,
    field_adapter,
    field_types,
    name_in_files,
    nested_classes,
    read_component,
    read_field,
)
from ..model.keys import Scope
from ..model.named import Entry
from .reader import read_yaml
from .writer import to_yaml

_DEPTH_IN_FILE = 6
"""How many lists and mappings, at most, lie around a component's fields in a save."""


def write_components(components: Iterable[Any]) -> dict[str, Any]:
    """The value of a `components` key. Raises LevelError if one of them cannot be saved."""
    written = {}
    for component in components:
        check_name_is_free(type(component))
        name = name_in_files(type(component))
        if name in written:
            raise LevelError(f"one entity has two components named {name}; rename one class")
        written[name] = write_fields(component)
    return written


def write_entry(entry: Entry) -> Any:
    """An entry of `systems` or `added_forces`. Raises LevelError if it cannot be saved."""
    place = {entry.relation: entry.other} if entry.relation else {}
    if entry.registration is None:
        return place
    return {
        entry.registration.name: {} if entry.model is None else write_fields(entry.model),
        **place,
    }


def write_fields(component: Any) -> dict[str, Any]:
    """The fields of a component, a system or a force. Raises LevelError if it cannot be saved."""
    kind = type(component)
    if isinstance(component, Columnar):
        pairs = zip(kind.fields, component.values(), strict=False)
        return {name: x for name, x in pairs if not (isinstance(x, float) and math.isnan(x))}
    if not dataclasses.is_dataclass(kind):
        raise _refusal(kind, "it is not a dataclass")
    types = field_types(kind)
    fields = {name: _write_field(component, name, types[name]) for name in types}
    if hasattr(kind, "__post_init__") or not kind.__dataclass_params__.init:  # type: ignore
        try:
            loaded = read_component(kind, _reread(fields), Scope())
        except LevelError as error:
            raise _refusal(kind, f"it cannot be made from its fields: {error}") from None
        if not exact.is_same(component, loaded):
            raise _refusal(kind, "making it again from its fields changes them")
    return fields


def _write_field(component: Any, name: str, declared: Any) -> Any:
    kind = type(component)
    if not hasattr(component, name):
        raise _refusal(kind, f"its field {name} has no value")
    value = getattr(component, name)
    if type(value) is declared and (
        declared in (bool, int, float) or (declared is str and value.isprintable())
    ):
        return value
    # The plain form is the easier one to read, so it is used whenever it is good enough.
    with suppress(TypeError, ValueError, RuntimeError):
        plain = field_adapter(kind, name).dump_python(value, mode="json", warnings=False)
        if _reads_back(kind, name, plain, value):
            return plain
    try:
        tagged = {exact.MARKER: exact.encode(value, nested_classes(kind))}
        if _reads_back(kind, name, tagged, value):
            return tagged
        cause = "it would load as another value"
    except RecursionError:
        cause = "it contains itself"
    except (TypeError, ValueError) as error:
        cause = str(error)
    raise _refusal(kind, f"in its field {name}, {cause}")


def _reads_back(kind: type, name: str, written: Any, value: Any) -> bool:
    return exact.is_same(value, read_field(kind, name, _reread(written), Scope()))


def _reread(data: Any) -> Any:
    """What the loader will see of this data."""
    text = "[" * _DEPTH_IN_FILE + to_yaml(data) + "]" * _DEPTH_IN_FILE
    document, mistakes = read_yaml(text.encode())
    if mistakes:
        raise LevelError(mistakes)
    for _ in range(_DEPTH_IN_FILE):
        (document,) = document
    return document


def _refusal(kind: type, cause: str) -> LevelError:
    return LevelError(
        f"the class {kind.__name__} cannot be saved ({cause}); make it a dataclass of "
        "numbers, text, arrays, lists, tuples, sets, dicts, enums and other dataclasses"
    )
