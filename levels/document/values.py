"""Edits as data, and how a new value is written so that it looks like the old one."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any

from ..errors import KeyPath, LevelError, is_blank
from ..files.reader import read_yaml_value
from ..files.writer import Unquoted, to_yaml
from ..model.source import Block, Quoted, key_in
from ..units import UNITS, Dimension, parse_quantity, unit_in

REMOVE: Any = object()
"""In place of a value: the key or the entry is to go."""
Edits = Mapping[Any, Any]
"""New values, each by its `KeyPath`. An index past the end of a list adds an entry to it.

All places count as they do before any of the edits.
"""
_NEEDS_QUOTES = re.compile(r"[,\[\]{}\n]|^$")
_ACCELERATIONS = "gravity", "thrust"  # under these keys, `g` is no gram
_MOST_DIGITS = 19


def as_list(data: Any) -> list[Any]:
    """The entries of a key that takes a list. A single value counts as a list of one."""
    return list(data) if isinstance(data, list | tuple) else [] if is_blank(data) else [data]


def value_at(data: Any, path: KeyPath) -> Any:
    """The value at a place, or None."""
    for step in path:
        if isinstance(step, int):
            data = next(iter(as_list(data)[step : step + 1]), None)
        else:
            data = None if (name := key_in(data, step)) is None else data[name]
    return data


def by_first_step(edits: Edits) -> dict[Any, dict[KeyPath, Any]]:
    """The edits under each key or index, with their places counted from there."""
    groups: dict[Any, dict[KeyPath, Any]] = {}
    for path, value in edits.items():
        groups.setdefault(path[0], {})[path[1:]] = value
    return groups


def with_edits(data: Any, edits: Edits) -> Any:
    """A copy of dicts and lists with some edits made, or REMOVE if nothing is to be left."""
    if () in edits:
        return edits[()]
    if not (groups := by_first_step(edits)):
        return data
    is_list = isinstance(next(iter(groups)), int)
    items = dict(enumerate(as_list(data)) if is_list else data if isinstance(data, dict) else {})
    for step, inner in groups.items():
        step = step if is_list else key_in(items, step) or step
        items[step] = with_edits(items.get(step), inner)
    items = {step: value for step, value in items.items() if value is not REMOVE}
    if not items and is_blank(data):
        return REMOVE
    return list(items.values()) if is_list else items


def read_value(text: str) -> Any:
    """A typed value, which will be written with the quotes that it has. Raises LevelError."""
    return _as_written(read_yaml_value(text))


def _as_written(data: Any) -> Any:
    if isinstance(data, dict):
        return {name: _as_written(value) for name, value in data.items()}
    if isinstance(data, list):
        return list(map(_as_written, data))
    return Unquoted(data) if type(data) is str else data


def on_one_line(value: Any) -> str:
    """A value in YAML's flow style."""
    if isinstance(value, dict):
        pairs = (f"{on_one_line(name)}: {on_one_line(x)}" for name, x in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(on_one_line, value)) + "]"
    if isinstance(value, float):
        return json.dumps(value).removesuffix(".0")
    if isinstance(value, Unquoted) and _NEEDS_QUOTES.search(value):
        value = Quoted(value)
    return to_yaml(value)


def needs_lines(value: Any) -> bool:
    """Whether a value reads better on several lines: a list of entries, or a table."""
    if isinstance(value, dict):
        return any(isinstance(x, Block) or _has_rows(x) for x in value.values())
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _has_rows(value: Any) -> bool:
    return isinstance(value, dict) and needs_lines(value)


def item_lines(key: str | None, value: Any) -> list[str]:
    """A key with its value, or with None an entry of a list, in YAML's block style."""
    opening = "-" if key is None else f"{on_one_line(key)}:"
    if isinstance(value, Block):
        return [f"{opening} |", *(f"  {line}" for line in value.splitlines())]
    if not needs_lines(value):
        is_kind = (
            key is None and isinstance(value, dict) and list(map(type, value.values())) == [dict]
        )
        return [f"{opening} {on_one_line(value)[1:-1] if is_kind else on_one_line(value)}"]
    pairs = value.items() if isinstance(value, dict) else ((None, entry) for entry in value)
    lines = [f"  {line}" for name, inner in pairs for line in item_lines(name, inner)]
    return [opening, *lines] if key else [f"-{lines[0][1:]}", *lines[1:]]


def restated(value: Any, old: Any, key: str = "") -> Any:
    """A value in the units of the one that it replaces. What has not changed keeps its spelling."""
    if isinstance(value, list | tuple) and isinstance(old, list):
        with_unit = next((x for x in old if _unit(x, key)), None)
        olds = [*old, *[with_unit] * len(value)]
        return [
            restated(x, was if _unit(was, key) or x == 0 else with_unit or was, key)
            for x, was in zip(value, olds, strict=False)
        ]
    if type(value) is dict and isinstance(old, dict):
        return {name: restated(x, value_at(old, (name,)), name) for name, x in value.items()}
    if not isinstance(old, str):
        return value
    found = _unit(old, key)
    unit, dimension = found or ("", "number")
    with suppress(LevelError):
        number = value
        if found and isinstance(value, Unquoted) and value.endswith(" rad"):
            number = parse_quantity(value, dimension)
        if isinstance(number, float) and number == parse_quantity(old, dimension):
            return old
        if isinstance(number, float) and found:
            return _in_unit(number, unit, dimension)
    return value


def _unit(text: Any, key: str) -> tuple[str, Dimension] | None:
    """The unit that a quantity is written in, and its dimension."""
    if not (isinstance(text, str) and (unit := unit_in(text))):
        return None
    for dimension in ("acceleration", *UNITS) if key in _ACCELERATIONS else UNITS:
        with suppress(LevelError):
            parse_quantity(text, dimension)
            return unit, dimension
    return None


def _in_unit(value: float, unit: str, dimension: Dimension) -> Unquoted:
    """The fewest digits that give the same number back."""
    number, text = Decimal(repr(value)) / Decimal(repr(parse_quantity(f"1 {unit}", dimension))), ""
    for digits in range(1, _MOST_DIGITS + 1):
        rounded = Decimal(f"{number:.{digits}g}")
        text = f"{rounded:{'f' if -5 < rounded.adjusted() < 10 else 'e'}} {unit}"
        if parse_quantity(text, dimension) == value:
            break
    return Unquoted(text.replace("e+", "e"))
