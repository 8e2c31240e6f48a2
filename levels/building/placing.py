"""Puts single bodies into a table, with the components that their keys set."""

from __future__ import annotations

import copy
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ...components import BlackHole, Bodies, Columnar, Shape, Trail
from ...components.outlines import turned
from ..errors import MAX_LISTED_MISTAKES, Mistake
from ..model.body import Body, SetsComponent, component_keys, sphere_radius
from ..model.components import up_to_date
from ..model.keys import KeyModel
from ..model.settings import Settings
from .orbit_tree import place_on_orbits

_HORIZON_TOLERANCE = 1e-3
"""A black hole's radius that is typed with four digits still counts as its horizon."""


def set_key(bodies: Bodies, sets: SetsComponent, rows: Any, values: Any) -> None:
    """Write the values of one body key into the component that the key sets."""
    if not sets.kind.fields:
        bodies.put(sets.kind, np.arange(len(bodies))[rows][np.asarray(values)].ravel())
    elif sets.field is None:
        bodies.put(sets.kind, rows, values)
    else:
        bodies.put(sets.kind, rows)
        bodies.put_field(sets.kind, sets.field, rows, values)


def size_black_holes(level: Settings, bodies: Bodies) -> None:
    """Set the radius of each black hole to its horizon."""
    if (holes := bodies.has(BlackHole)).any():
        bodies.radius[holes] = level.rules().horizon * bodies.mass[holes]


def check_horizons(level: Settings, bodies: Bodies) -> list[Mistake]:
    """A mistake for each black hole that was given a radius other than its horizon."""
    rows = bodies.has(BlackHole).nonzero()[0]
    if not len(rows):
        return []
    radius, horizon = bodies.radius[rows], level.rules().horizon * bodies.mass[rows]
    differs = (radius != 0) & (abs(radius - horizon) > _HORIZON_TOLERANCE * horizon)
    return [
        Mistake(
            f"found {radius[at]:g}, but a black hole's radius is its horizon, {horizon[at]:g}; "
            "give only its mass, with no radius or density",
            (rows.item(at), "radius"),
        )
        for at in np.flatnonzero(differs)[:MAX_LISTED_MISTAKES]
    ]


def attach_components(bodies: Bodies, rows: slice, components: Iterable[Any]) -> None:
    """Give each of these bodies its own copy of each component."""
    for component in map(up_to_date, components):
        if isinstance(component, Columnar):
            bodies.put(type(component), rows, component.values())
        else:
            for serial in bodies.serial[rows].tolist():
                bodies.extras.setdefault(serial, {})[type(component)] = copy.deepcopy(component)


def attach_shape(bodies: Bodies, rows: slice, shape: Shape) -> None:
    """Give these bodies a shape, and the radius that encloses it."""
    bodies.radius[rows] = shape.radius
    attach_components(bodies, rows, [shape])


def place_bodies(
    level: Settings, entries: Sequence[Body], others: Bodies | None = None, saved: bool = False
) -> tuple[Bodies, list[Mistake]]:
    """A table with a row for each entry, and the mistakes, placed by row.

    Orbits may be around other entries, or around bodies of `others`. With `saved`, the entries
    come from a save, which may hold a black hole's radius from before an edit of its mass.
    """
    bodies, keys = Bodies(2 if others is None else others.axes), component_keys(Body)
    bodies.append(len(entries))
    bodies.column(Trail)[:] = level.trails.length
    mistakes: list[Mistake] = []
    columns: dict[str, tuple[list[int], list[Any]]] = defaultdict(lambda: ([], []))
    for row, entry in enumerate(entries):
        for name in entry.model_fields_set & keys.keys():
            rows, values = columns[name]
            rows.append(row)
            values.append(getattr(entry, name))
    for name, sets in keys.items():
        if name in columns:
            rows, values = columns[name]
            if sets.kind.spatial:  # some may have a z, and others none
                values = [(*vector, 0.0)[:3] for vector in values]
            elif isinstance(values[0], KeyModel):
                values = [[getattr(each, field) for field in sets.kind.fields] for each in values]
            set_key(bodies, sets, rows, values)
    for row, entry in enumerate(entries):
        if entry.gm is not None and level.G:
            bodies.mass[row] = entry.gm / level.G
            if entry.density:
                bodies.radius[row] = sphere_radius(bodies.mass[row], entry.density)
        elif entry.gm is not None:
            mistakes.append(Mistake("gives no mass when G is 0; give `mass`", (row, "gm")))
        if entry.shape:
            attach_shape(bodies, slice(row, row + 1), entry.shape.component)
            if any(entry.shape.center):
                bodies.position[row] += turned(np.array(entry.shape.center), entry.angle or 0.0)
        if entry.sprite:
            attach_components(bodies, slice(row, row + 1), [entry.sprite.component])
        if entry.components:
            attach_components(bodies, slice(row, row + 1), entry.components)
    mistakes += [] if saved else check_horizons(level, bodies)
    size_black_holes(level, bodies)
    return bodies, mistakes + place_on_orbits(level, entries, bodies, others)
