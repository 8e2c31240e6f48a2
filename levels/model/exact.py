"""Python values that YAML has no form for, written as plain data that reads back exactly.

A saved field that would otherwise change, such as `{1: (2, 3)}`, is written as
`{$exact: {$dict: [[1, {$tuple: [2, 3]}]]}}`. Reading this builds only the types that are listed
here, and the dataclasses and enums that the caller allows. It never imports or evaluates anything.
"""

from __future__ import annotations

import dataclasses
from collections import deque
from collections.abc import Mapping
from enum import Enum
from typing import Any

import numpy as np

MARKER = "$exact"
_COLLECTIONS = {"$tuple": tuple, "$set": set, "$frozenset": frozenset}
_TAGS = {kind: tag for tag, kind in _COLLECTIONS.items()}
_ARRAY_KINDS = "biufcU"
"""The numpy types that can be written: booleans, numbers and text."""
_LARGEST_ITEM = 4096
"""Bytes in one item of an array. Without a limit, a short file could ask for gigabytes."""


def encode(value: Any, classes: Mapping[str, type]) -> Any:
    """`value` as numbers, text, lists and dicts. Raises TypeError for what has no such form."""
    kind: Any = type(value)

    def each(items: Any) -> list[Any]:
        return [encode(item, classes) for item in items]

    if value is None or kind in (bool, int, float, str):
        return value
    if kind is list:
        return each(value)
    if kind in _TAGS:
        return {_TAGS[kind]: each(value) if kind is tuple else sorted(each(value), key=repr)}
    if kind is dict:
        return {"$dict": [each(pair) for pair in value.items()]}
    if kind is deque:
        return {"$deque": [each(value), value.maxlen]}
    if kind is complex:
        return {"$complex": [value.real, value.imag]}
    if kind is bytes:
        return {"$bytes": value.hex()}
    if (kind is np.ndarray or isinstance(value, np.generic)) and value.dtype.kind in _ARRAY_KINDS:
        if kind is not np.ndarray:
            return {"$scalar": [value.dtype.str, *each([value.item()])]}
        return {"$array": [value.dtype.str, list(value.shape), each(value.ravel().tolist())]}
    if not (isinstance(value, Enum) or dataclasses.is_dataclass(kind)):
        raise TypeError(f"a {kind.__name__} cannot be written to a file")
    if kind.__name__ not in classes:
        raise TypeError(f"no field's annotation names the class {kind.__name__}")
    if isinstance(value, Enum):
        return {"$enum": [kind.__name__, encode(value.value, classes)]}
    fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(kind)}  # type: ignore
    return {"$dataclass": [kind.__name__, encode(fields, classes)]}


def decode(data: Any, classes: Mapping[str, type]) -> Any:
    """The reverse of `encode`. Raises ValueError for data that it did not write."""
    try:
        return _decode(data, classes)
    except (TypeError, LookupError, AttributeError, ArithmeticError) as error:
        raise ValueError(f"{type(error).__name__}: {error}") from None


def _decode(data: Any, classes: Mapping[str, type]) -> Any:
    if isinstance(data, list):
        return [_decode(item, classes) for item in data]
    if not isinstance(data, dict):
        return data
    ((tag, content),) = data.items()
    match tag, _decode(content, classes):
        case _, list(items) if tag in _COLLECTIONS:
            return _COLLECTIONS[tag](items)
        case "$dict", pairs:
            return dict(pairs)
        case "$deque", [items, longest]:
            return deque(items, longest)
        case "$complex", [real, imaginary]:
            return complex(real, imaginary)
        case "$bytes", digits:
            return bytes.fromhex(digits)
        case "$scalar", [dtype, item]:
            return np.array(item, _dtype(dtype))[()]
        case "$array", [dtype, shape, items]:
            return np.array(items, _dtype(dtype)).reshape(shape)
        case "$enum", [name, value] if issubclass(classes[name], Enum):
            return classes[name](value)
        case "$dataclass", [name, fields]:
            return build_dataclass(classes[name], fields)
    raise ValueError(f"{tag} is unknown, or has the wrong values")


def _dtype(code: Any) -> np.dtype[Any]:
    dtype = np.dtype(str(code))
    if dtype.kind not in _ARRAY_KINDS or dtype.itemsize > _LARGEST_ITEM:
        raise ValueError(f"an array of {dtype} cannot be read")
    return dtype


def build_dataclass(kind: type, values: Mapping[str, Any]) -> Any:
    """An instance with these fields, including those that its `__init__` does not take."""
    later = {field.name for field in dataclasses.fields(kind) if not field.init}
    instance = kind(**{name: value for name, value in values.items() if name not in later})
    for name in later & values.keys():
        object.__setattr__(instance, name, values[name])
    return instance


def is_same(saved: Any, loaded: Any) -> bool:
    """Whether a value came back with the same types and contents, to any depth.

    A number may come back as the equal `float` that its field is declared to be.
    """
    kind = type(saved)
    if (kind, type(loaded)) in ((int, float), (np.float64, float)):
        return saved == loaded or (saved != saved and loaded != loaded)
    if type(loaded) is not kind:
        # A class that was defined again, as in a notebook, still counts as the same one.
        if kind.__qualname__ != type(loaded).__qualname__:
            return False
        if isinstance(saved, Enum):
            return is_same(saved.value, loaded.value)
    if dataclasses.is_dataclass(kind):
        names = (field.name for field in dataclasses.fields(kind))
        return all(is_same(getattr(saved, name), getattr(loaded, name, None)) for name in names)
    if isinstance(saved, np.ndarray | np.generic):
        layout = (saved.dtype, saved.shape) == (loaded.dtype, loaded.shape)
        return layout and is_same(saved.tolist(), loaded.tolist())
    if isinstance(saved, dict):
        return is_same(list(saved.items()), list(loaded.items()))
    if isinstance(saved, set | frozenset):
        return is_same(sorted(saved, key=repr), sorted(loaded, key=repr))
    if isinstance(saved, list | tuple | deque):
        limits = getattr(saved, "maxlen", None) == getattr(loaded, "maxlen", None)
        return limits and len(saved) == len(loaded) and all(map(is_same, saved, loaded))
    if isinstance(saved, float | complex):
        return repr(saved) == repr(loaded)  # unlike ==, this holds for NaN and tells -0.0 from 0.0
    return bool(saved == loaded)
