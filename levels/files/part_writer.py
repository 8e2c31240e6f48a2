"""Joints, emitters and drains as plain data for a save, from which they load exactly."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import fields
from typing import Any

from ...components import GROUND, Anchor, Bodies, Emitter, Hinge, Joint, Name, Part, Weld
from ...components.part_checks import kind_of
from ..model.parts import PART_LISTS
from .writer import Unquoted


def write_parts(bodies: Bodies) -> dict[str, list[dict[str, Any]]]:
    """The values of the keys `joints`, `emitters` and `drains`, for those that have entries."""
    lists = parts_by_key(bodies)
    return {heading: [*entries.values()] for heading, entries in lists.items() if entries}


def parts_by_key(bodies: Bodies) -> dict[str, dict[int, dict[str, Any]]]:
    """For each of the three lists: its entries, by their keys in `bodies.parts`."""
    lists: dict[str, dict[int, dict[str, Any]]] = {heading: {} for heading in PART_LISTS}
    names = Counter(bodies.column(Name)[bodies.has(Name)] if bodies.parts else ())
    for key, part in bodies.parts.items():
        kind = kind_of(part) or Part
        keys = _fields(part, kind)
        if isinstance(part, Joint):
            ends = {"from": _end(bodies, names, part.first), "to": _end(bodies, names, part.second)}
            if isinstance(part, Hinge | Weld):  # there a bare name would not mean the centre
                ends = {side: _with_offset(end) for side, end in ends.items()}
            lists["joints"][key] = {kind.__name__.lower(): ends | keys}
        else:
            lists["emitters" if isinstance(part, Emitter) else "drains"][key] = keys
    return lists


def _fields(part: Part, kind: type[Part]) -> dict[str, Any]:
    """The keys of a part, apart from a joint's ends."""
    keys: dict[str, Any] = {}
    for name in (field.name for field in fields(kind)):
        value = getattr(part, name)
        if name in ("first", "second") or value is None or value in ("", math.inf):
            continue
        number = _radians if name in ("angle", "limits", "spread") else float
        if isinstance(value, tuple):
            keys[name] = list(map(number, value))
        else:
            keys[name] = {"name": str, "seed": int}.get(name, number)(value)
    if kind is Hinge:
        motor = {name: keys.pop(name) for name in ("spin", "torque")}
        keys |= {"motor": motor} if any(motor.values()) else {}
    return keys


def _radians(angle: float) -> Unquoted:
    return Unquoted(f"{float(angle)!r} rad")


def _end(bodies: Bodies, names: Counter[str], end: Anchor) -> Any:
    """A body goes by its name if no other has that name, and otherwise by its place in the list."""
    at = list(map(float, end.at))
    if end.body == GROUND:
        return at
    row = bodies.row(end.body)
    name = bodies.column(Name)[row]
    if not (name and name.isprintable() and names[name] == 1):
        return {"index": row + 1, "offset": at}
    return {"body": name, "offset": at} if any(at) else name


def _with_offset(end: Any) -> Any:
    return {"body": end, "offset": [0.0, 0.0]} if isinstance(end, str) else end
