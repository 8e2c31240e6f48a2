"""The edits that turn one level's settings, bodies and parts into another's."""

from __future__ import annotations

import math
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

import numpy as np

from ...components import BlackHole, Bodies, Color, Spin
from ..errors import KeyPath
from ..files.saver import as_data, body_keys
from ..files.writer import Unquoted
from ..level import Level
from ..model.parts import PART_LISTS
from ..model.settings import MISSION_KEYS
from .changes import Mask, cells, kinds_of, unequal
from .values import REMOVE, Edits, value_at

ROUNDING = 1e-13
"""Relative. The same orbit or joint, worked out in another order, may differ by this much."""
_NOT_COMPARED = {"bodies", "entities", "numbering", "name", *PART_LISTS, *MISSION_KEYS}


def under(path: KeyPath, edits: Edits) -> dict[KeyPath, Any]:
    return {(*path, *inner): value for inner, value in edits.items()}


def setting_edits(old: Level, new: Level) -> dict[KeyPath, Any]:
    before, after, edits = old.given(), new.given(), {}
    for name in (name for name in {**before, **after} if name not in _NOT_COMPARED):
        if before.get(name) != after.get(name) and before.get(name) != "random":
            was, now = as_data(before.get(name)), as_data(after.get(name))
            now = "auto" if name == "step" and now is None else now
            is_short = getattr(before.get(name), "shorthand", None)  # as in `warp: 1000`
            edits |= under((name,), {(): now} if is_short and now else data_edits(was, now))
    return edits


def data_edits(old: Any, new: Any) -> dict[KeyPath, Any]:
    """The edits from some dicts and lists to others."""
    edits: dict[KeyPath, Any] = {}
    if _is_close(old, new):
        return edits
    if new is None or new == []:
        return {(): REMOVE}
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() & new.keys():
        for name in {**old, **new}:
            edits |= under((name,), data_edits(old.get(name), new.get(name)))
        return edits
    if isinstance(old, list) and isinstance(new, list) and old and isinstance(new[0], dict):
        return _entry_edits(old, new)
    return {(): new}


def _entry_edits(old: Sequence[Any], new: Sequence[Any]) -> dict[KeyPath, Any]:
    """Entries that stay keep their text. A list can only grow at its end."""
    steps = SequenceMatcher(None, [*map(repr, old)], [*map(repr, new)], False).get_opcodes()
    edits: dict[KeyPath, Any] = {}
    for _, start, end, first, last in steps:
        if last - first > end - start and end < len(old):  # it would grow in the middle
            end, last = len(old), len(new)
        for index in range(start, start + max(end - start, last - first)):
            was = old[index] if index < end else None
            now = new[first + index - start] if first + index - start < last else None
            edits |= under((index,), data_edits(was, now))
        if last == len(new) and end == len(old):
            break
    return edits


def _is_close(old: Any, new: Any) -> bool:
    if old == new:
        return True
    if isinstance(old, Unquoted) and isinstance(new, Unquoted):  # angles
        old, new = (float(each.removesuffix(" rad")) for each in (old, new))
    if isinstance(old, float) and isinstance(new, float):
        return math.isclose(old, new, rel_tol=ROUNDING)
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        if all(isinstance(each, float) for each in (*old, *new)):
            return math.dist(old, new) <= ROUNDING * math.hypot(*new)
        return all(map(_is_close, old, new))
    return False


def differing(loaded: Bodies, wanted: Bodies) -> tuple[Mask, Mask]:
    """For two tables with the same rows: which bodies differ in their motion, and which at all."""
    axes = max(loaded.axes, wanted.axes)
    moved, other = np.zeros((2, len(wanted)), bool)
    for kind in kinds_of(loaded, wanted):
        if kind is not Spin:
            other |= loaded.has(kind) != wanted.has(kind)
        if not kind.fields:
            continue
        ours, theirs = cells(loaded, kind, axes), cells(wanted, kind, axes)
        differs = unequal(ours, theirs)
        if kind.dtype is float:
            size = abs(theirs).max(initial=0) if kind.spatial else abs(theirs)
            differs &= ~(abs(ours - theirs) <= ROUNDING * size)
        if kind is Color:  # one that is left to the palette depends on the body's place in the list
            differs &= wanted.has(Color)[:, None]
        (moved if kind.spatial else other)[differs.any(1)] = True
    serials = loaded.serial.tolist(), wanted.serial.tolist()
    for row in {*map(loaded.row, loaded.extras), *map(wanted.row, wanted.extras)}:
        other[row] |= repr(loaded.extras.get(serials[0][row], {})) != repr(
            wanted.extras.get(serials[1][row], {})
        )
    return moved, moved | other


def entry_for(level: Level, bodies: Bodies, row: int) -> dict[str, Any]:
    """The keys of one body, with no more than it needs."""
    if bodies.column(Spin)[row].any():
        bodies.put(Spin, row)
    keys = body_keys(level, bodies, row)
    for name in keys.keys() & {"position", "velocity"}:
        keys[name] = keys[name] if any(keys[name][2:]) else keys[name][:2]
    if bodies.has(BlackHole)[row]:
        keys.pop("radius", None)
    if not bodies.column(Spin)[row].any() and "angle" in keys:
        del keys["angle"], keys["spin"]
    return keys


def body_edits(written: Any, was: dict[str, Any], now: dict[str, Any], G: float) -> Edits:
    """The edits of one body's entry. It is `written` so, and that gives the keys `was`."""
    edits = data_edits(was, now)
    changed = {path[0] for path in edits}

    def has(name: str) -> bool:
        return value_at(written, (name,)) is not None

    def spell_out(*names: str, without: str = "") -> None:
        for path in [path for path in edits if path[0] in names]:
            del edits[path]
        edits.update({(name,): now.get(name, REMOVE) for name in names})
        edits.update({(without,): REMOVE} if without else {})

    if changed & {"position", "velocity"} and has("orbit"):
        spell_out("position", "velocity", without="orbit")
    is_off_center = value_at(written, ("shape", "polygon")) is not None
    if "shape" in changed or (is_off_center and changed & {"position", "angle"}):
        spell_out("shape", "position")
    if changed & {"mass", "radius", "shape"} and has("density"):
        spell_out("mass", "radius", without="density")
    if "radius" in changed and "radius" not in now and has("real"):
        edits["radius",] = 0.0
    if has("gm") and ("mass",) in edits:
        edits["gm",] = G * edits.pop(("mass",))
    return edits


def part_edits(was: dict[str, Any], now: dict[str, Any]) -> Edits:
    """The edits of the entry of a joint, an emitter or a drain."""
    edits = data_edits(was, now)
    for path in list(edits):
        if path[1:2] in (("from",), ("to",)):
            kind = str(path[0])
            edits = {x: value for x, value in edits.items() if x[1] not in ("from", "to")}
            edits |= {(kind, end): now[kind][end] for end in ("from", "to")}
            edits[kind, "at"] = REMOVE
            break
    if "mass" in now and edits.keys() & {("mass",), ("radius",)}:
        edits |= {("mass",): now["mass"], ("radius",): now["radius"], ("density",): REMOVE}
    return edits
