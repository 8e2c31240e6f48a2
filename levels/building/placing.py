"""Puts single bodies into a table, and works out the positions and velocities of their orbits."""

from __future__ import annotations

import copy
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...components import GROUND, BlackHole, Bodies, Columnar, Joint, Pinned, Shape, Trail
from ...components.axes import with_axes
from ...components.outlines import turned
from ...systems.physics.elements import Floats
from .. import limits
from ..errors import MAX_LISTED_MISTAKES, LevelError, Mistake, key_error, prefix_mistakes, under_key
from ..model.body import Body, Orbit, SetsComponent, component_keys, sphere_radius
from ..model.components import up_to_date
from ..model.dates import Date
from ..model.keys import KeyModel
from ..model.settings import Settings
from .central_force import CentralForce
from .conics import relative_state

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
        if entry.components:
            attach_components(bodies, slice(row, row + 1), entry.components)
    mistakes += [] if saved else check_horizons(level, bodies)
    size_black_holes(level, bodies)
    return bodies, mistakes + _place_on_orbits(level, entries, bodies, others)


@dataclass(eq=False)
class _OrbitNode:
    """A body in the tree of what orbits what. Positions and velocities have three axes."""

    mass: float
    radius: float
    pinned: bool
    black_hole: bool
    position: Floats
    velocity: Floats
    primaries: list[_OrbitNode] = field(default_factory=list)
    """What it orbits: one body, or several for their barycentre."""
    ancestors: tuple[_OrbitNode, ...] = ()
    moons: list[_OrbitNode] = field(default_factory=list)
    """The bodies that orbit it, directly or through others. They move with it."""

    @classmethod
    def of(cls, bodies: Bodies, row: int) -> _OrbitNode:
        mass, radius = bodies.mass.item(row), bodies.radius.item(row)
        position, velocity = with_axes([bodies.position[row], bodies.velocity[row]], 3)
        pinned, black_hole = bodies.has(Pinned).item(row), bodies.has(BlackHole).item(row)
        return cls(mass, radius, pinned, black_hole, position, velocity)


def _barycenter(members: list[_OrbitNode]) -> tuple[float, Floats, Floats]:
    """Their total mass, position and velocity. If all are massless, the state of the first."""
    mass, first = sum(member.mass for member in members), members[0]
    position, velocity = first.position, first.velocity
    for member in members[1:] if mass else ():
        position = position + member.mass / mass * (member.position - first.position)
        velocity = velocity + member.mass / mass * (member.velocity - first.velocity)
    return mass, position, velocity


def _ordinary_share(members: list[_OrbitNode]) -> float:
    """The share of their mass that is not in black holes. With no mass, that of the first."""
    if total := sum(member.mass for member in members):
        return sum(member.mass for member in members if not member.black_hole) / total
    return float(not members[0].black_hole)


def _place_on_orbits(
    level: Settings, entries: Sequence[Body], bodies: Bodies, others: Bodies | None
) -> list[Mistake]:
    """Set the position and velocity of each entry that has an `orbit`. Returns the mistakes."""
    orbits = {row: entry.orbit for row, entry in enumerate(entries) if entry.orbit}
    if not orbits:
        return []
    members = [_OrbitNode.of(bodies, row) for row in range(len(entries))]
    named = defaultdict(list)
    for row, entry in enumerate(entries):
        named[entry.name].append(row)
    mistakes, graph = [], {}
    for row, orbit in orbits.items():
        graph[row] = [named[name][0] for name in orbit.around if named[name]]
        for name in orbit.around:
            if len(named[name]) > 1:
                twice = f"{len(named[name])} bodies are named {name!r}; give each its own name"
                mistakes.append(Mistake(twice, (row, "orbit", "around")))
            elif named[name]:
                members[row].primaries.append(members[named[name][0]])
            elif others is not None and (found := find_body(others, name)) is not None:
                members[row].primaries.append(_OrbitNode.of(others, found))
            elif others is not None:  # `others` is None when entries are only being checked
                late = f"{name!r} is not a single body; orbit one that is listed by itself"
                mistakes.append(Mistake(late, (row, "orbit", "around")))
    order = [row for row in _primaries_first(graph, entries, mistakes) if row in orbits]
    order = [row for row in order if len(members[row].primaries) == len(orbits[row].around)]
    for row in order:
        member = members[row]
        member.ancestors = _shared_ancestors(member.primaries)
        if len(member.ancestors) > limits.NESTING:
            deep = f"orbits are nested too deeply; the limit is {limits.NESTING}"
            return [*mistakes, Mistake(deep, (row, "orbit", "around"))]
        for ancestor in member.ancestors:
            ancestor.moons.append(member)
    # Place moons first, around wherever their planet is. Each planet then takes its moons along.
    for row in sorted(order, key=lambda row: -len(members[row].ancestors)):
        try:
            with np.errstate(all="ignore"):  # an overflow is reported when the bodies are checked
                _put_on_orbit(level, orbits[row], members[row])
        except LevelError as error:
            mistakes += prefix_mistakes((row, "orbit"), error)
    if order:
        states = np.array([(members[row].position, members[row].velocity) for row in order])
        states = bodies.fit(states + 0.0)  # adding 0.0 turns -0.0 into 0.0
        bodies.position[order], bodies.velocity[order] = states[:, 0], states[:, 1]
    return mistakes


def _shared_ancestors(primaries: list[_OrbitNode]) -> tuple[_OrbitNode, ...]:
    """The bodies that take all these primaries along when they are moved, outermost first."""
    lines = zip(*((*primary.ancestors, primary) for primary in primaries), strict=False)
    return tuple(first for first, *others in lines if all(each is first for each in others))


def _primaries_first(
    graph: dict[int, list[int]], entries: Sequence[Body], mistakes: list[Mistake]
) -> list[int]:
    """The rows in an order that puts each primary before its moons. Cycles go to `mistakes`."""
    for _ in range(20):  # each pass finds one cycle
        try:
            return list(TopologicalSorter(graph).static_order())
        except CycleError as error:
            cycle = error.args[1][::-1]
            chain = " around ".join(str(entries[row].name) for row in cycle[:10])
            circular = f"found a cycle, {chain}; give one of them a position in place of its orbit"
            mistakes.append(Mistake(circular, (min(cycle), "orbit", "around")))
            graph = {row: primaries for row, primaries in graph.items() if row not in cycle}
            graph = {
                row: [p for p in primaries if p not in cycle] for row, primaries in graph.items()
            }
    return []


def _time_since_epoch(level: Settings, orbit: Orbit) -> float:
    """From an orbit's own epoch to the time at which the level's states hold."""
    if not isinstance(orbit.epoch, Date):
        return 0.0 if orbit.epoch is None else level.time_of_states - orbit.epoch
    with under_key("epoch"):
        return level.time_of_states - level.time_at(orbit.epoch, now=-math.inf)


def _put_on_orbit(level: Settings, orbit: Orbit, member: _OrbitNode) -> None:
    """Move a body together with its moons, so that their barycentre is on the orbit."""
    system = [member, *member.moons]
    own, position, velocity = _barycenter(system)
    central, center, drift = _barycenter(member.primaries)
    # Against a pinned primary the body alone moves, so its own mass does not count.
    mu = level.G * (central + (0 if all(p.pinned for p in member.primaries) else own))
    if central == 0 or mu == 0:
        raise key_error(
            "around", "nothing pulls there; the primary needs a mass, and G must not be 0"
        )
    if orbit.altitude is not None and len(member.primaries) > 1:
        raise key_error("altitude", "a barycentre has no surface; give a, period or periapsis")
    # The extra pull of a black hole acts within each pair of which either body is one.
    relativistic = 1 - _ordinary_share(system) * _ordinary_share(member.primaries)
    try:
        gravitational_radius = relativistic * mu / level.c**2 if relativistic else 0.0
        force = CentralForce(mu, level.softening, gravitational_radius)
        offset, relative_velocity = relative_state(
            orbit, force, member.primaries[0].radius, _time_since_epoch(level, orbit)
        )
    except ArithmeticError:
        raise LevelError("its numbers are too large or too small to work with") from None
    if (
        level.collisions != "none"
        and len(member.primaries) == 1
        and (distance := math.hypot(*offset)) < (surface := member.primaries[0].radius)
    ):
        raise LevelError(
            f"starts {distance:g} from the centre of {orbit.around[0]}, whose radius is "
            f"{surface:g}; for a height above its surface, give altitude"
        )
    for part in system:
        part.position = center + offset + (part.position - position)
        part.velocity = drift + relative_velocity + (part.velocity - velocity)


def find_body(bodies: Bodies, name: str) -> int | None:
    """The row of the body with this name, or with this label if it is unnamed, such as `body 7`."""
    row = bodies.named(name)
    if row is None and name.startswith("body ") and name[5:].isdecimal():
        return bodies.find(int(name[5:]))
    return row


def select(bodies: Bodies, rows: NDArray[np.intp]) -> Bodies:
    """A new table of these rows, in this order, with serials from 1. Rows may repeat.

    It has the emitters and the drains, and the joints of which no body is left out. Where a row
    repeats, its last copy has the joints.
    """
    chosen = Bodies(bodies.axes)
    chosen.append(len(rows))
    for kind in bodies.kinds:
        present = bodies.has(kind)[rows]
        given = slice(None) if present.all() else np.flatnonzero(present)
        chosen.put(kind, given, bodies.column(kind).take(rows[given], axis=0))
    for row in np.flatnonzero(np.isin(bodies.serial[rows], list(bodies.extras))).tolist():
        chosen.extras[row + 1] = copy.deepcopy(bodies.extras[bodies.serial.item(rows[row])])
    if bodies.parts:
        serials = dict(zip(bodies.serial[rows].tolist(), chosen.serial.tolist(), strict=True))
        serials[GROUND] = GROUND
        for part in map(copy.copy, bodies.parts.values()):
            if all(serial in serials for serial in part.serials):
                if isinstance(part, Joint):
                    part.first = part.first._replace(body=serials[part.first.body])
                    part.second = part.second._replace(body=serials[part.second.body])
                chosen.add_part(part)
    return chosen
