"""A programmer's own components under a body's `components` key. Only registered classes load."""

from __future__ import annotations

import dataclasses
import json
import math
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, TypeVar, get_type_hints

import numpy as np
from pydantic import TypeAdapter, ValidationError

from ... import components
from ...components import Columnar
from ..errors import LevelError, Mistake, advice, is_blank, shown
from .keys import Scope, fold, mistakes_in, within
from .values import TEXT, Reads, quantity

Class = TypeVar("Class", bound=type)
_OWN: dict[str, type] = {}


class Quoted(str):
    """Text that a file put in quotes, which so is no number even where any type would do."""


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
    _refuse_namesake(cls)
    _OWN[cls.__name__] = cls
    return cls  # type: ignore


def _refuse_namesake(kind: type) -> None:
    if _built_in().get(kind.__name__, kind) is not kind:
        raise LevelError(f"gravbox has a component named {kind.__name__}; rename yours")


def known_components() -> dict[str, type]:
    """The classes that a level may name."""
    return _built_in() | _OWN


def registered(parts: tuple[object, ...]) -> tuple[object, ...]:
    """The components that a level may name, if any of them is a program's own."""
    own = any(type(part) in _OWN.values() for part in parts)
    return tuple(part for part in parts if own and type(part) in known_components().values())


def component_named(name: str) -> type:
    known = known_components()
    kind = known.get(name) or {fold(each): kind for each, kind in known.items()}.get(fold(name))
    if kind is None:
        raise LevelError(
            f"no component is named {shown(name)}; load the level from the program that passes it "
            f"to register_component, or else {advice(name, known)}"
        )
    return kind


@cache
def _adapters(kind: type) -> dict[str, TypeAdapter[Any]]:
    hints = get_type_hints(kind)
    return {field.name: TypeAdapter(hints[field.name]) for field in dataclasses.fields(kind)}


def _typed(value: Any) -> Any:
    """The reader leaves every scalar as text; give those without quotes their JSON types."""
    if isinstance(value, dict):
        return {str(name): _typed(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if type(value) is str:
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            return value
    return str(value) if isinstance(value, Quoted) else value


def _field(kind: type, name: str, value: Any, scope: Scope) -> Any:
    if issubclass(kind, Columnar):
        if kind.dtype is object:
            return TEXT.read(value, scope)
        return quantity("number", max(kind.least, -1e100)).read(value, scope)
    adapter = _adapters(kind)[name]
    try:
        return adapter.validate_python(_typed(value))
    except ValidationError as error:
        if isinstance(value, str) and error.errors()[0]["type"] == "string_type":
            return str(value)
        raise LevelError(mistakes_in(error)) from None


def read_component(kind: type, given: Any, scope: Scope) -> Any:
    """A component from the values of its fields."""
    if isinstance(given, kind):
        return given
    names = kind.fields if issubclass(kind, Columnar) else tuple(_adapters(kind))
    given = {} if is_blank(given) or str(given).lower() == "true" else given
    if not isinstance(given, Mapping):
        raise LevelError(f"found {shown(given)}; give {{{', '.join(names)}}}")
    values, mistakes = {}, []
    for written, value in given.items():
        name = written if written in names else {fold(n): n for n in names}.get(fold(written))
        try:
            if name is None:
                raise LevelError(f"unknown field; {advice(str(written), names)}")
            values[name] = _field(kind, name, value, scope)
        except LevelError as error:
            mistakes += within((written,), error)
    if mistakes:
        raise LevelError(mistakes)
    late = (
        []
        if issubclass(kind, Columnar)
        else [f.name for f in dataclasses.fields(kind) if not f.init]
    )
    try:
        component = kind(**{name: value for name, value in values.items() if name not in late})
    except (TypeError, ValueError) as error:
        raise LevelError(str(error)) from None
    for name in values.keys() & late:
        object.__setattr__(component, name, values[name])
    return component


def component_fields(component: Any) -> dict[str, Any]:
    """What `read_component` takes, as plain data. Raises LevelError if it cannot be written."""
    kind = type(component)
    _refuse_namesake(kind)
    if isinstance(component, Columnar):
        pairs = zip(kind.fields, component.values(), strict=True)
        return {name: x for name, x in pairs if not (isinstance(x, float) and math.isnan(x))}
    try:
        return {
            name: adapter.dump_python(
                _native(getattr(component, name)), mode="json", warnings=False
            )
            for name, adapter in _adapters(kind).items()
        }
    except (TypeError, ValueError, NameError, RuntimeError) as error:
        raise LevelError(
            f"the component {kind.__name__} cannot be saved ({str(error).splitlines()[0]}); "
            "make it a dataclass of numbers, text, lists and dicts",
        ) from None


def _native(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value


def _components(value: Any, scope: Scope) -> tuple[Any, ...]:
    if not isinstance(value, Mapping):
        raise LevelError(f"found {shown(value)}; give {{ClassName: {{field: value}}}}")
    found: list[Any] = []
    mistakes: list[Mistake] = []
    for name, given in value.items():
        try:
            found.append(read_component(component_named(str(name)), given, scope))
        except LevelError as error:
            mistakes += within((name,), error)
    if mistakes:
        raise LevelError(mistakes)
    return tuple(found)


COMPONENTS = Reads(_components, "`{Class: {field: value}}`", {"type": "object"})
Components = Annotated[tuple[Any, ...], COMPONENTS]
