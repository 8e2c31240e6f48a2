"""Reads the keys of collision layers and sensors."""

from collections.abc import Mapping
from typing import Any

from ...components.layers import MAX_LAYERS
from .. import limits
from ..errors import LevelError, describe_value, is_blank, read_each
from .keys import Scope
from .values import TEXT, ValueType, list_of, pair, whole_number

PassThrough = dict[str, list[str]]


def _layer_name(value: Any, scope: Scope) -> str:
    if not (name := TEXT.read(value, scope)):
        raise LevelError("found nothing; give the name of a layer")
    if "," in name:
        raise LevelError(f"found {describe_value(name)}; put several layers in brackets: [{name}]")
    return name


_LAYER_NAMES = list_of(ValueType(_layer_name, "layer", TEXT.schema))


def _pass_through(value: Any, scope: Scope) -> PassThrough:
    if is_blank(value):
        return {}
    if not isinstance(value, Mapping):
        raise LevelError(
            f"found {describe_value(value)}; give each layer with those that it passes through, "
            "as in {shot: [shot, ship]}"
        )
    lists = read_each(value.items(), lambda _, others: list(_LAYER_NAMES.read(others, scope)))
    read = {_layer_name(name, scope): others for name, others in lists.items()}
    if (count := len(layer_names(read))) > MAX_LAYERS:
        raise LevelError(f"names {count:,} layers; the limit is {MAX_LAYERS}")
    return read


def layer_names(pass_through: PassThrough | None) -> list[str]:
    """Every layer that the key mentions."""
    lines = (pass_through or {}).items()
    return list(dict.fromkeys(name for own, others in lines for name in (own, *others)))


def layer_pairs(pass_through: PassThrough | None) -> tuple[tuple[str, str], ...]:
    """The pairs of layers that do not meet."""
    return tuple((own, other) for own, others in (pass_through or {}).items() for other in others)


PASS_THROUGH = ValueType(
    _pass_through,
    "`{layer: [layers]}`",
    {"type": "object", "additionalProperties": _LAYER_NAMES.schema},
)
INSIDE = list_of(pair(whole_number(1, limits.BODIES), "[sensor, body]"))
