"""The registry of component classes, and reading them from a `components` key.

A file can name only classes that the program has registered, so it never runs code of its own.
"""

from __future__ import annotations

import copy
import dataclasses
import json
from collections.abc import Mapping
from enum import Enum
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_type_hints

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from ... import components
from ...components import Columnar
from ...components.checks import LARGEST
from ...components.columnar import LIVE_TABLES
from ..errors import (
    LevelError,
    describe_value,
    how_to_register,
    is_blank,
    read_each,
    suggestion,
)
from . import exact
from .keys import Scope, mistakes_in, normalize_key
from .source import Block, Map, Quoted, Seq
from .values import TEXT, ValueType, quantity

Class = TypeVar("Class", bound=type)
_REGISTERED: dict[str, type] = {}
_RESERVED = frozenset({
    "Position", "Velocity", "Mass", "Collider", "Trail", "Name", "Color", "Spin", "Surface",
    "Pinned", "BlackHole", "Star", "Ship",
})  # fmt: skip
"""The only names that format 1 reserves. A program may give any other to a class of its own."""
_OWN_PREFIX = "gravbox:"


@cache
def _built_in() -> dict[str, type]:
    """The column-backed components that gravbox itself exports."""
    return {
        name: kind
        for name, kind in vars(components).items()
        if isinstance(kind, type) and issubclass(kind, Columnar) and kind is not Columnar
    }


def register_component(cls: Class) -> Class:
    """Let levels name this Columnar class or dataclass. It can be used as a decorator."""
    if not (isinstance(cls, type) and (issubclass(cls, Columnar) or dataclasses.is_dataclass(cls))):
        raise TypeError(f"{cls!r} must be a dataclass or a subclass of Columnar")
    check_name_is_free(cls)
    earlier, _REGISTERED[cls.__name__] = _REGISTERED.get(cls.__name__, cls), cls
    if earlier is not cls and is_same_definition(earlier, cls):
        for bodies in list(LIVE_TABLES):  # as when a notebook's cell is run again
            for held in bodies.extras.values():
                if earlier in held:
                    component = up_to_date(held.pop(earlier))
                    held[type(component)] = component
                    bodies.layout += 1
    return cls  # type: ignore


def is_same_definition(one: type, other: type) -> bool:
    """Whether two classes come from one `class` statement, which may have run more than once."""
    return (one.__module__, one.__qualname__) == (other.__module__, other.__qualname__)


def up_to_date(component: Any) -> Any:
    """A dataclass component as an instance of the latest registered definition of its class.

    Fields are carried over by name. If the new class cannot be made from them, nothing changes.
    """
    kind = type(component)
    latest = _REGISTERED.get(kind.__name__, kind)
    if latest is kind or not (
        is_same_definition(kind, latest) and dataclasses.is_dataclass(latest)
    ):
        return component
    names = [name for name in field_types(latest) if hasattr(component, name)]
    values = {name: copy.copy(getattr(component, name)) for name in names}
    try:
        updated = exact.build_dataclass(latest, values)
    except (TypeError, ValueError):
        return component
    for name, value in values.items():  # in case `__post_init__` changed them
        object.__setattr__(updated, name, value)
    return updated


def check_name_is_free(kind: type) -> None:
    """Raise LevelError if one of gravbox's own components has the name of this class."""
    if kind.__name__ in _RESERVED and _built_in()[kind.__name__] is not kind:
        raise LevelError(f"gravbox has a component named {kind.__name__}; rename yours")


def known_components() -> dict[str, type]:
    """The classes that a level may name. A program's own come before gravbox's."""
    return _built_in() | {name_in_files(kind): kind for kind in _built_in().values()} | _REGISTERED


def name_in_files(kind: type) -> str:
    """What a save calls a class. Those of gravbox whose names are not reserved get a prefix."""
    name = kind.__name__
    return _OWN_PREFIX + name if _built_in().get(name) is kind and name not in _RESERVED else name


def component_named(name: str) -> type:
    """The class that a level means by this name. Raises LevelError if there is none."""
    known = known_components()
    kind = known.get(name) or {normalize_key(each): kind for each, kind in known.items()}.get(
        normalize_key(name)
    )
    if kind is None:
        remedy = how_to_register("component", name, known)
        raise LevelError(f"no component is named {describe_value(name)}; {remedy}")
    return kind


@cache
def field_types(kind: type) -> dict[str, Any]:
    """The annotation of each field of a dataclass."""
    fields = dataclasses.fields(kind)
    try:
        hints = get_type_hints(kind)
    except NameError:  # a name that only a type checker, or one function, can see
        hints = {field.name: field.type for field in fields if not isinstance(field.type, str)}
    return {field.name: hints.get(field.name, Any) for field in fields}


@cache
def field_adapter(kind: type, name: str) -> TypeAdapter[Any]:
    """Checks and converts the values of one field. It lets all pass if its type is unknown."""
    try:
        return TypeAdapter(field_types(kind)[name])
    except PydanticUserError:
        return TypeAdapter(Any)


def nested_classes(kind: type) -> dict[str, type]:
    """The classes that a field of this dataclass may hold, by name.

    They are the registered ones, and the dataclasses and enums that its annotations lead to.
    """
    found, waiting = {}, [kind]
    while waiting:
        hint = waiting.pop()
        waiting += get_args(hint)
        if isinstance(hint, type) and hint.__name__ not in found:
            if dataclasses.is_dataclass(hint):
                found[hint.__name__] = hint
                waiting += field_types(hint).values()
            elif issubclass(hint, Enum):
                found[hint.__name__] = hint
    return _REGISTERED | found


def _with_json_types(value: Any) -> Any:
    """The reader leaves every scalar as text; give those without quotes their JSON types."""
    if isinstance(value, Map):
        return {name: _with_json_types(item) for name, item in value.items()}
    if isinstance(value, Seq):
        return [_with_json_types(item) for item in value]
    if type(value) is str:
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            return value
    return str(value) if isinstance(value, Quoted | Block) else value


def read_field(kind: type, name: str, value: Any, scope: Scope) -> Any:
    """The value of one field of a component. Raises LevelError."""
    if issubclass(kind, Columnar):
        if kind.dtype is object:
            return TEXT.read(value, scope)
        return quantity("number", max(kind.least, -LARGEST)).read(value, scope)
    if isinstance(value, Map) and list(value) == [exact.MARKER]:
        try:
            return exact.decode(_with_json_types(value[exact.MARKER]), nested_classes(kind))
        except ValueError as error:
            raise LevelError(f"cannot be read ({error}); give a plain value") from None
    try:
        return field_adapter(kind, name).validate_python(_with_json_types(value))
    except ValidationError as error:
        if isinstance(value, str) and error.errors()[0]["type"] == "string_type":
            return str(value)
        raise LevelError(mistakes_in(error)) from None


def read_component(kind: type, given: Any, scope: Scope) -> Any:
    """Make a component from a mapping of its fields. Raises LevelError."""
    if isinstance(given, kind):
        return given
    names = kind.fields if issubclass(kind, Columnar) else tuple(field_types(kind))
    given = {} if is_blank(given) or str(given).lower() == "true" else given
    if not isinstance(given, Mapping):
        raise LevelError(f"found {describe_value(given)}; give {{{', '.join(names)}}}")

    def read(written: str, value: Any) -> tuple[str, Any]:
        name = written if written in names else spellings.get(normalize_key(written))
        if name is None:
            raise LevelError(f"unknown field; {suggestion(str(written), names)}")
        return name, read_field(kind, name, value, scope)

    spellings = {normalize_key(name): name for name in names}
    values = dict(read_each(given.items(), read).values())
    try:
        return kind(**values) if issubclass(kind, Columnar) else exact.build_dataclass(kind, values)
    except (TypeError, ValueError) as error:
        raise LevelError(str(error)) from None


def _components(value: Any, scope: Scope) -> tuple[Any, ...]:
    if not isinstance(value, Mapping):
        raise LevelError(f"found {describe_value(value)}; give {{ClassName: {{field: value}}}}")
    found = read_each(
        value.items(), lambda name, given: read_component(component_named(str(name)), given, scope)
    )
    return tuple(found.values())


COMPONENTS = ValueType(_components, "`{Class: {field: value}}`", {"type": "object"})
Components = Annotated[tuple[Any, ...], COMPONENTS]
