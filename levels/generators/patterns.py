"""Regular arrangements: a grid, and copies turned about a centre."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

import numpy as np

from ...components import Bodies, Name
from ...components.placed import turn_headings
from ..building.selecting import select
from ..errors import LevelError, under_key
from ..model.keys import Names, Scope, key
from ..model.real_bodies import ONLY_LISTED
from ..model.source import value_in
from ..model.values import Distance, Flag, Length, ValueType, is_list, list_of, whole_number
from .registry import Site, build_entries, count_bodies, names_in, read_entry
from .swarm import Centered, Count, Swarm, numbered_names
from .vectors import Floats, in_plane, unit_vectors

_COPY_COUNT = whole_number(1, 10_000)
_ENTRIES = list_of(ValueType(read_entry, "body or generator", {"$comment": "Entry"}))


class Grid(Swarm):
    """Rows, columns and layers about the centre, from the bottom left."""

    columns: Count = key(..., "Bodies in a row.")
    rows: Count = key(1, "How many rows.")
    layers: Count = key(1, "How many layers, along z.", "space")
    spacing: Length = key(..., "The distance between centres in a row.")
    row_spacing: Length | None = key(None, "The distance between rows. Left out, `spacing`.")
    layer_spacing: Length | None = key(None, "Between layers. Left out, `spacing`.", "space")
    stagger: Flag = key(False, "Shift every other row by half a spacing.")
    jitter: Distance = key(
        0.0, "Move each at random by up to this, along x, y and, with layers, z."
    )

    @classmethod
    def check_keys(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        yield from super().check_keys(given, scope)
        if "row_spacing" in given and "rows" not in given:
            yield "row_spacing", "does nothing with one row; give rows, or remove it"
        if "layer_spacing" in given and "layers" not in given:
            yield "layer_spacing", "does nothing with one layer; give layers, or remove it"

    @property
    def leaves_plane(self) -> bool:
        return super().leaves_plane or self.layers > 1

    def size(self) -> int:
        return self.columns * self.rows * self.layers

    def arrange(self, site: Site, mass: Floats, radius: Floats) -> tuple[Floats, Floats]:
        layer, row, column = np.indices((self.layers, self.rows, self.columns)).reshape(3, -1)
        shift = (row % 2 - 0.5) / 2 if self.stagger else 0
        x = (column + shift - (self.columns - 1) / 2) * self.spacing
        y = (row - (self.rows - 1) / 2) * (self.row_spacing or self.spacing)
        z = (layer - (self.layers - 1) / 2) * (self.layer_spacing or self.spacing)
        offset = np.stack([x, y, z] if self.layers > 1 else [x, y], axis=1, dtype=float)
        offset += site.random.uniform(-self.jitter, self.jitter, offset.shape)
        return offset, np.zeros(offset.shape)


class Copies(Centered):
    """N-fold symmetry: bodies, and copies of them turned by equal angles about the centre, with
    z as the axis. A body named Moon becomes Moon 1, Moon 2 and so on.
    """

    count: Annotated[int, _COPY_COUNT] = key(..., "How many in all, with the original.")
    of: Annotated[tuple[Any, ...], _ENTRIES] = key(
        ..., "What to copy, placed as if it stood alone in `bodies`."
    )

    @property
    def leaves_plane(self) -> bool:
        return super().leaves_plane or any(entry.leaves_plane for entry in self.of)

    def size(self) -> int:
        return self.count * sum(map(count_bodies, self.of))

    @classmethod
    def names(cls, keys: Any) -> Iterator[str]:
        return cls.names_in_scope(keys, Scope())

    @classmethod
    def names_in_scope(cls, keys: Any, scope: Scope) -> Iterator[str]:
        with suppress(LevelError):
            count = _COPY_COUNT.read(value_in(keys, "count"), Scope())
            for name in _inner_names(keys, scope):
                yield from numbered_names(name, count)

    @classmethod
    def read(cls, data: Any, scope: Scope) -> Copies:
        # A moon may orbit a planet that is copied with it.
        return super().read(
            data, replace(scope, names=Names(_inner_names(data, scope), scope.names))
        )

    def generate(self, site: Site) -> Bodies:
        _, center, drift = self.center(site)
        with under_key("of"):
            if any(getattr(entry, "real", False) for entry in self.of):
                raise LevelError(f"`real` {ONLY_LISTED}")
            original = build_entries(self.of, site)
        bodies = select(original, np.tile(np.arange(len(original)), self.count))
        number = np.repeat(np.arange(self.count), len(original))
        turn = unit_vectors(angles := 2 * np.pi * number / self.count)
        for column, middle in ((bodies.position, center), (bodies.velocity, drift)):
            pivot = complex(*middle[:2])
            in_plane(column)[:] = pivot + (in_plane(column) - pivot) * turn
        turn_headings(bodies, angles)
        named = np.flatnonzero(bodies.has(Name))
        names = bodies.column(Name)
        names[named] = [f"{names[row]} {number[row] + 1}" for row in named]
        return bodies


def _inner_names(keys: Any, scope: Scope) -> Iterator[str]:
    """The names of the bodies under `of`, before they are numbered."""
    entries = value_in(keys, "of")
    for entry in entries if is_list(entries) else [entries]:
        yield from names_in(entry, scope)
