"""The types of value that keys take. Each reads both the text of a file and Python objects."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Annotated, Any, get_args

import numpy as np
from pydantic_core import core_schema

from ...components.checks import LARGEST
from ..errors import (
    COMMA_ADVICE,
    LevelError,
    Mistake,
    describe_value,
    is_blank,
    read_each,
    suggestion,
)
from ..units import MAX_BARE_ANGLE, Dimension, dimension_words, parse_quantity, unit_in
from .keys import KeyModel, Scope, key, normalize_key


@dataclass(frozen=True, eq=False)
class ValueType:
    """Annotates a field with the function that reads it, its name in the docs and its schema."""

    read: Callable[[Any, Scope], Any]
    words: str
    schema: dict[str, Any]

    def __get_pydantic_core_schema__(self, *_: Any) -> core_schema.CoreSchema:
        return core_schema.with_info_plain_validator_function(
            lambda value, info: self.read(value, info.context or Scope())
        )

    def __get_pydantic_json_schema__(self, *_: Any) -> dict[str, Any]:
        return {**self.schema, "x-value": self.words}


def quantity(
    dimension: Dimension, least: float = -LARGEST, most: float = LARGEST, positive: bool = False
) -> ValueType:
    """A finite number, with a unit or without."""
    bounds = " above 0" if positive else f" of {least:g} or more" if least > -LARGEST else ""
    if most < LARGEST:
        bounds = f" above 0, up to {most:g}" if positive else f" from {least:g} to {most:g}"
    # A bare number needs only float(), unless it could be an angle meant in degrees.
    bare = MAX_BARE_ANGLE if dimension == "angle" else LARGEST

    def read(value: Any, scope: Scope) -> float:
        if isinstance(value, str):
            try:
                number = float(value)
            except ValueError:
                number = math.nan
            if not abs(number) <= bare:
                number = parse_quantity(value, dimension, scope.si)
        elif isinstance(value, float):
            number = float(value)
        elif isinstance(value, Real | Decimal) and not isinstance(value, bool):
            number = (
                math.inf if isinstance(value, int) and value.bit_length() > 999 else float(value)
            )
        elif isinstance(value, np.ndarray) and value.ndim == 0:
            return read(value.item(), scope)
        else:
            number = math.nan
        if not least <= number <= most or (positive and number <= 0):
            limit = f", finite and within {LARGEST:g}" if abs(number) > LARGEST else ""
            raise LevelError(
                f"found {describe_value(value)}; give {dimension_words(dimension)}{bounds}{limit}"
            )
        return number

    return ValueType(
        read, dimension_words(dimension).split(maxsplit=1)[1], {"type": ["number", "string"]}
    )


def whole_number(least: int, most: int) -> ValueType:
    """A whole number from `least` to `most`."""

    def read(value: Any, _: Scope) -> int:
        number: Any = value
        if isinstance(value, str):
            if re.fullmatch(r"[1-9]\d{0,2}\.000", value):
                remedy = f"write {value.replace('.', '')} or {value[:-4]}"
                raise LevelError(f"found {value!r}, which could be thousands or decimals; {remedy}")
            digits = value.isdecimal() and len(value) < 30
            number = int(value) if digits else parse_quantity(value, "number")
        real = (
            isinstance(number, int | float | np.integer | np.floating) and type(number) is not bool
        )
        if not (real and least <= number <= most and number == int(number)):
            raise LevelError(
                f"found {describe_value(value)}; give a whole number from {least} to {most:,}"
            )
        return int(number)

    return ValueType(read, "whole number", {"type": ["integer", "string"]})


def choice(options: Any) -> ValueType:
    """One of the words of a Literal, or of the keys of a table that may grow. In any case."""
    words = get_args(options) or options

    def read(value: Any, _: Scope) -> str:
        known = {normalize_key(word): word for word in words}
        if not isinstance(value, str) or normalize_key(value) not in known:
            advice = suggestion(str(value)[:60], list(words))
            raise LevelError(f"found {describe_value(value)}; {advice}")
        return known[normalize_key(value)]

    return ValueType(read, " or ".join(f"`{word}`" for word in words), {"enum": list(words)})


def or_word(word: str, meaning: Any, otherwise: ValueType) -> ValueType:
    """A value of the type `otherwise`, or one word such as `auto`, which reads as `meaning`."""
    return or_words({word: meaning}, otherwise)


def or_words(meanings: Mapping[str, Any], otherwise: ValueType) -> ValueType:
    """A value of the type `otherwise`, or one of some words, each of which has its meaning."""

    def read(value: Any, scope: Scope) -> Any:
        if isinstance(value, str) and normalize_key(value) in meanings:
            return meanings[normalize_key(value)]
        try:
            return otherwise.read(value, scope)
        except LevelError as error:
            raise LevelError(f"{error} (or write {', '.join(meanings)})") from None

    schema = {"anyOf": [*({"const": word} for word in meanings), otherwise.schema]}
    words = ", ".join(f"`{word}`" for word in meanings)
    return ValueType(read, f"{otherwise.words} or {words}", schema)


def is_list(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def read_items(
    read: Callable[[Any, Scope], Any], values: Iterable[Any], scope: Scope
) -> tuple[Any, ...]:
    """Read every item of a list, and report the mistakes of all."""
    return tuple(read_each(enumerate(values), lambda _, value: read(value, scope)).values())


def list_of(item: ValueType) -> ValueType:
    """A list of values. A single value is read as a list of one."""

    def read(value: Any, scope: Scope) -> tuple[Any, ...]:
        if is_list(value):
            return read_items(item.read, value, scope)
        return () if is_blank(value) else (item.read(value, scope),)

    schema = {"anyOf": [item.schema, {"type": "array", "items": item.schema}]}
    return ValueType(read, f"{item.words}, or a list", schema)


def entries_of(model: type[KeyModel], title: str) -> ValueType:
    """A list of mappings. `title` is that of the model's table in the reference."""
    link = f"[{title}](#{title.replace(' ', '-')})"
    return list_of(ValueType(model.read, link, {"$comment": model.__name__}))


def pair(item: ValueType, form: str) -> ValueType:
    """A list of two values. `form` shows what they mean, as `[width, height]`."""

    def read(value: Any, scope: Scope) -> tuple[Any, ...]:
        if not (is_list(value) and len(value) == 2):
            raise LevelError(f"found {describe_value(value)}; give {form}")
        return read_items(item.read, value, scope)

    schema = {"type": "array", "items": item.schema, "minItems": 2, "maxItems": 2}
    return ValueType(read, f"`{form}`", schema)


def _check_last_unit(written: Any, numbers: tuple[float, ...], dimension: Dimension) -> None:
    """Raise LevelError for a list such as `[2, 3 AU]`, whose unit is surely meant for both.

    A bare number is in SI. It is refused only if it then vanishes beside the last one, and would
    not in that one's unit.
    """
    last = abs(numbers[-1])
    for index, number in enumerate(numbers):
        if 0 < abs(number) < 1e-6 * last and isinstance(written[index], str):
            unit = "" if unit_in(written[index]) else unit_in(str(written[-1]))
            if unit and 1e-3 < abs(number) * parse_quantity(f"1 {unit}", dimension) / last < 1e3:
                remedy = f"give each number its own, as '{written[index]} {unit}'"
                message = f"found {describe_value(written[index])} with no unit; {remedy}"
                raise LevelError([Mistake(message, (index,))])


def vector(dimension: Dimension, size: str, spatial: bool = False) -> ValueType:
    """`[x, y]`, `{x, y}`, or a size and an angle anticlockwise from +x.

    With `spatial`, and outside Earth mode, each form may have a z too. It reads as three numbers.
    """
    part, angle = quantity(dimension), quantity("angle")

    def read(value: Any, scope: Scope) -> tuple[float, ...]:
        if is_list(value) and len(value) == 2:
            try:  # the quick way, since every body has two of these
                x, y = part.read(value[0], scope), part.read(value[1], scope)
            except LevelError:
                return read_items(part.read, value, scope)
            _check_last_unit(value, (x, y), dimension)
            return x, y
        has_z = spatial and (scope.environment is None or scope.environment.has_orbits)
        if has_z and is_list(value) and len(value) == 3:
            if getattr(value, "may_have_decimal_comma", False):
                raise LevelError(f"{COMMA_ADVICE}; between two values, put a space after the comma")
            _check_last_unit(value, numbers := read_items(part.read, value, scope), dimension)
            return numbers
        forms = f"[x, y]{', [x, y, z]' if has_z else ''} or {{{size}, angle}}"
        flat = ": Earth mode is flat" if spatial and not has_z else ""
        if isinstance(value, Mapping):
            parts = {normalize_key(name): item for name, item in value.items()}
            in_plane = parts.keys() - {"z"} if has_z else parts.keys()
            if len(value) == len(parts) and in_plane in ({"x", "y"}, {size, "angle"}):
                found = read_each(
                    parts.items(),
                    lambda name, x: (angle if name == "angle" else part).read(x, scope),
                )
                z = (found["z"],) if "z" in found else ()
                if "x" in found:
                    return found["x"], found["y"], *z
                length, turn = found[size], found["angle"]
                return length * math.cos(turn), length * math.sin(turn), *z
            keys = describe_value(", ".join(parts))
            raise LevelError(f"found the keys {keys}; give {forms}{flat * ('z' in parts)}")
        hint = f"{flat}{', and' if flat else ':'} decimals take a point" if is_list(value) else ""
        if isinstance(value, str) and re.search(r"\d,\d", value):
            hint = f"; {COMMA_ADVICE}"
        raise LevelError(f"found {describe_value(value)}; give {forms}{hint}")

    axes = ["x", "y", "z"] if spatial else ["x", "y"]
    listed = pair(part, "[x, y]").schema | {"maxItems": len(axes)}
    keys = {"type": "object", "propertyNames": {"enum": [*axes, size, "angle"]}}
    words = f"`[x, y]`{', `[x, y, z]`' if spatial else ''} or `{{{size}, angle}}`"
    return ValueType(read, words, {"anyOf": [listed, keys]})


@dataclass(frozen=True)
class Range:
    """A range to draw from: uniformly, or with `log` uniformly in the logarithm."""

    min: float
    max: float
    log: bool = False

    def draw(self, random: np.random.Generator, count: int) -> np.ndarray:
        if self.min == self.max:
            return np.full(count, self.min)
        if self.log:
            return self.min * (self.max / self.min) ** random.random(count)
        return random.uniform(self.min, self.max, count)


class _RangeKeys(KeyModel):
    min: Any = key(..., "")
    max: Any = key(..., "")
    log: Any = key(False, "")


def range_of(dimension: Dimension, positive: bool = False) -> ValueType:
    """One value, `[min, max]` or `{min, max, log}`."""
    end = quantity(dimension, 0, positive=positive)

    def read(value: Any, scope: Scope) -> Range:
        log = False
        if isinstance(value, Mapping):
            keys = _RangeKeys.read(value, scope)
            value, log = [keys.min, keys.max], FLAG.read(keys.log, scope)
        if not is_list(value):
            return Range(*[end.read(value, scope)] * 2, log=False)
        if len(value) != 2:
            raise LevelError(f"found {describe_value(value)}; give one value or [min, max]")
        _check_last_unit(value, ends := read_items(end.read, value, scope), dimension)
        low, high = sorted(ends)
        if log and low == 0:
            raise LevelError([Mistake("found 0; a `log` range must start above 0", ("min",))])
        return Range(low, high, log)

    return ValueType(
        read, f"{end.words} or range", {"type": ["number", "string", "array", "object"]}
    )


def _flag(value: Any, _: Scope) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise LevelError(f"found {describe_value(value)}; give true or false")
    return word in ("true", "yes", "on", "1")


def _text(value: Any, _: Scope) -> str:
    if not isinstance(value, str | Integral):
        raise LevelError(
            f"found {describe_value(value)}; give text, in quotes if it has punctuation"
        )
    return str(value)


def _inclination(value: Any, scope: Scope) -> float:
    angle = quantity("angle").read(value, scope)
    if not -math.pi < angle <= math.pi:  # published elements may be a little below 0
        raise LevelError(f"found {describe_value(value)}; give an angle from 0 to 180 deg")
    return angle


FLAG = ValueType(_flag, "true or false", {"type": "boolean"})
TEXT = ValueType(_text, "text", {"type": ["string", "number"]})
BODY_NAME = ValueType(
    lambda value, scope: scope.names.resolve(_text(value, scope)), "name", TEXT.schema
)

Flag = Annotated[bool, FLAG]
Text = Annotated[str, TEXT]
BodyName = Annotated[str, BODY_NAME]
NonNegative = Annotated[float, quantity("number", 0)]
ZeroToOne = Annotated[float, quantity("number", 0, 1)]
Angle = Annotated[float, quantity("angle")]
Distance = Annotated[float, quantity("length", 0)]
Length = Annotated[float, quantity("length", positive=True)]
Duration = Annotated[float, quantity("time", positive=True)]
Speed = Annotated[float, quantity("speed", positive=True)]
Kilograms = Annotated[float, quantity("mass", 0)]
Density = Annotated[float, quantity("density", positive=True)]
Point = Annotated[tuple[float, float], vector("length", "distance")]
VelocityVector = Annotated[tuple[float, float], vector("speed", "speed")]
SpatialPoint = Annotated[tuple[float, ...], vector("length", "distance", spatial=True)]
SpatialVelocity = Annotated[tuple[float, ...], vector("speed", "speed", spatial=True)]
Inclination = Annotated[float, ValueType(_inclination, "angle", {"type": ["number", "string"]})]
