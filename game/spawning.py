"""Turns what a program passes to `spawn` and `add_part` into the keys of a level."""

from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any

from ..components import BlackHole, Mass, Pinned, Shape, Spin
from ..levels import Level, LevelError


def keys_for_components(components: tuple[object, ...], keys: dict[str, Any]) -> dict[str, Any]:
    """`keys`, and the keys for those components that must be known before a body is placed."""
    keys, by_kind = dict(keys), {type(component): component for component in components}
    if Shape in by_kind:
        if "shape" in keys:
            raise LevelError("found a Shape and the key `shape`; leave one of them out")
        keys["shape"] = by_kind[Shape]
    if "shape" in keys and isinstance(spin := by_kind.get(Spin), Spin):
        keys["angle"] = spin.angle
    if "orbit" in keys or "shape" in keys:
        tags = {BlackHole: "black_hole", Pinned: "pinned"}
        keys |= {name: True for kind, name in tags.items() if kind in by_kind}
        if isinstance(mass := by_kind.get(Mass), Mass):
            keys["mass"] = mass.mass
    return keys


def starting_at(level: Level, time: float) -> Level:
    """The level as if it began now, so that an orbit with an `epoch` is moved on to this time."""
    if time == level.time_of_states:
        return level
    return level.model_copy(update={"time": time, "epoch": None})


def with_indices(spec: Mapping[str, Any], row_of: Callable[[int], int]) -> dict[str, Any]:
    """The keys of a part, in which each end that is given as an entity has an `index` instead."""

    def end(value: Any) -> Any:
        keys = dict(value) if isinstance(value, Mapping) else {"body": value}
        if not isinstance(keys.get("body"), Integral):
            return value
        try:
            return {"index": row_of(keys.pop("body")) + 1, **keys}
        except LookupError as error:
            raise LevelError(str(error)) from None

    return {
        kind: {name: end(x) if name in ("from", "to") else x for name, x in keys.items()}
        if isinstance(keys, Mapping)
        else keys
        for kind, keys in spec.items()
    }
