"""What a form needs to know about the keys of a typed model."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args

from ....levels.document import REMOVE
from ....levels.document.values import on_one_line, read_value
from ....levels.model.keys import KeyModel
from ....levels.model.values import BODY_NAME, FLAG, TEXT, ValueType
from ....levels.units import UNITS, Dimension, dimension_words, unit_in, units_of

_DIMENSIONS: dict[str, Dimension] = {dimension_words(x).split(maxsplit=1)[1]: x for x in UNITS}


@dataclass(frozen=True)
class KeyField:
    key: str
    description: str
    required: bool
    default: Any
    mode: str | None
    """The one mode in which it may be given, if there is one."""
    parts: tuple[Any, ...]
    """The types and the annotations that make up its type."""

    @property
    def label(self) -> str:
        return self.key.replace("_", " ").capitalize()

    @property
    def model(self) -> type[KeyModel] | None:
        """Its own model, if its value is keys in turn."""
        return next(
            (x for x in self.parts if isinstance(x, type) and issubclass(x, KeyModel)), None
        )

    @property
    def value_type(self) -> ValueType | None:
        return next((each for each in self.parts if isinstance(each, ValueType)), None)

    @property
    def is_flag(self) -> bool:
        return self.value_type is FLAG or bool in self.parts

    @property
    def is_body(self) -> bool:
        return self.value_type is BODY_NAME

    @property
    def is_text(self) -> bool:
        return self.value_type is TEXT or (self.value_type is None and str in self.parts)

    @property
    def choices(self) -> list[str]:
        """The words to choose from, if it takes one of a few."""
        return self.value_type.schema.get("enum", []) if self.value_type else []

    @property
    def dimension(self) -> Dimension | None:
        return _DIMENSIONS.get(self.value_type.words) if self.value_type else None

    def tooltip(self, si: bool) -> str:
        lines = [self.description.replace("`", "")]
        if si and self.dimension not in (None, "number"):
            lines.append(f"In {', '.join(units_of(self.dimension)[:8])}.")  # type: ignore
        elif self.value_type and not (self.is_text or self.is_flag or self.is_body or self.choices):
            lines.append(f"Type: {self.value_type.words.replace('`', '')}.")
        return " ".join(filter(None, lines))

    def shown(self, value: Any, si: bool) -> str:
        """A value of the document, as its field shows it."""
        if not isinstance(value, str):
            return "" if value is None else on_one_line(value)
        is_bare = si and self.dimension not in (None, "number", "angle") and not unit_in(value)
        return f"{value} {units_of(self.dimension)[0]}" if is_bare else value  # type: ignore

    def typed(self, text: str) -> Any:
        """The value for what was typed into its field. Raises LevelError."""
        if not text:
            return REMOVE
        if self.is_text or text.startswith("#"):
            return text
        return read_value(f"[{text}]" if ", " in text and text[0] not in "[{" else text)


@cache
def fields_of(model: type[KeyModel]) -> tuple[KeyField, ...]:
    """A model's keys: first its own, and then those that all of its family have."""
    bases = [base for base in model.__mro__ if issubclass(base, KeyModel)]

    def is_inherited(name: str) -> bool:
        return sum(name in base.model_fields for base in bases) == len(bases) - 1

    fields = []
    for name in sorted(model.model_fields, key=is_inherited):
        info = model.model_fields[name]
        extra: Any = info.json_schema_extra or {}
        parts = *info.metadata, *_parts(info.annotation)
        key, about = info.alias or name, info.description or ""
        fields.append(
            KeyField(key, about, info.is_required(), info.default, extra.get("mode"), parts)
        )
    return tuple(fields)


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for inner in get_args(annotation):
        yield from _parts(inner)
