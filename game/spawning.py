"""Turns what a program passes to `spawn` and `add_part` into bodies, and a level's keys."""

from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any

from .. import levels
from ..components import BlackHole, Bodies, Columnar, Mass, Pinned, Rules, Sensor, Shape, Spin
from ..components.sprite import is_sprite
from ..levels import Level, LevelError
from ..systems.core.world import check_bodies


def add_body(
    level: Level, bodies: Bodies, time: float, components: tuple[object, ...], keys: dict[str, Any]
) -> int:
    """Add a body at a time on the level's clock, and return its row."""
    keys = _keys_for_components(components, keys)
    if is_sprite(type(keys.get("sprite"))):  # `sprite=` takes the component as well as a file
        components = *components, keys.pop("sprite")
    row = levels.add_body(starting_at(level, time), bodies, **keys)
    for part in components:
        if isinstance(part, Columnar):
            part.bind(bodies, row, bodies.serial.item(row))
        else:
            bodies.extras.setdefault(bodies.serial.item(row), {})[type(part)] = part
    return row


def check_batch(batch: Bodies, bodies: Bodies, level: Level, rules: Rules) -> None:
    """Raise ValueError unless a batch of new bodies can be added to the others."""
    batch.serial += bodies.next_serial - 1  # errors name the body that it would be
    check_bodies(batch, rules)
    if rules.environment.has_ground:  # they must be above it, and inside the walls
        levels.check_bodies(level, batch)


def _keys_for_components(components: tuple[object, ...], keys: dict[str, Any]) -> dict[str, Any]:
    """`keys`, and the keys for those components that must be known before a body is placed."""
    keys, by_kind = dict(keys), {type(component): component for component in components}
    if Shape in by_kind:
        if "shape" in keys:
            raise LevelError("found a Shape and the key `shape`; leave one of them out")
        keys["shape"] = by_kind[Shape]
    if "shape" in keys and isinstance(spin := by_kind.get(Spin), Spin):
        keys["angle"] = spin.angle
    if Sensor in by_kind:
        keys["sensor"] = True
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
