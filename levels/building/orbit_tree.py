"""Works out the states of single bodies that have an `orbit`: moons first, then their planets."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

import numpy as np

from ...components import BlackHole, Bodies, Pinned
from ...components.axes import with_axes
from ...systems.physics.elements import Floats
from .. import limits
from ..errors import LevelError, Mistake, key_error, prefix_mistakes, under_key
from ..model.body import Body, Orbit
from ..model.dates import Date
from ..model.settings import Settings
from .central_force import CentralForce
from .conics import NOTHING_PULLS, relative_state
from .selecting import find_body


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


def place_on_orbits(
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
        raise key_error("around", NOTHING_PULLS)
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
            f"{surface:g}; check the unit; for a height above its surface, give altitude"
        )
    for part in system:
        part.position = center + offset + (part.position - position)
        part.velocity = drift + relative_velocity + (part.velocity - velocity)
