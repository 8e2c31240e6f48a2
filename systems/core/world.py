"""All that the systems of one simulation share. It needs no esper world and no window."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from dataclasses import dataclass, is_dataclass
from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from ...components import (
    BlackHole,
    Bodies,
    BodyError,
    CollisionLayer,
    Columnar,
    Pinned,
    Rules,
    Sensor,
    Shape,
    Spin,
)
from ...components.axes import with_axes
from ...components.checks import SMALLEST_SOLID, check_column
from ...components.part_checks import Passed, check_shapes_and_parts
from ...components.planet import tilted_bulges
from ..physics.compiler import Floats, Ints
from ..physics.forces import AddedForces, Force
from .trail_store import Trails

if TYPE_CHECKING:
    from .motion import Physics
    from .observation import PassageWatch, Samples
    from .system import System

Key = type[Columnar] | None
"""Identifies a watched array. None stands for the serials."""


@dataclass
class Baseline:
    """The state after the last edit, from which the drift of the energy is measured."""

    columns: dict[Key, bytes]
    lost: float
    time: float = 0.0
    axes: int = 2
    layers: list[str] | None = None
    energy: tuple[float, float] | None = None
    """Kinetic and potential. It is worked out when first needed."""

    def serials(self) -> np.ndarray:
        return np.frombuffer(self.columns[None], np.int64)

    def bodies(self) -> Bodies:
        bodies = Bodies(self.axes)
        bodies.append(len(self.serials()))
        for kind, held in self.columns.items():
            if kind and kind.dtype is float:
                array = _array_of(bodies, kind)
                array.flat = np.frombuffer(held, array.dtype)
        if self.layers:
            bodies.put(CollisionLayer, slice(None), self.layers)
        return bodies


class World:
    """The bodies, the rules and the clock.

    The columns hold the state at `time`, the *shown* time. The motion may know the true state at
    a later time, the end of its step. Any write to a column that bears on the physics is an
    *edit*: the motion then starts again from the shown state.
    """

    physics: Physics
    """The systems that have a role in the physics. The schedule sets it."""

    def __init__(self, rules: Rules, bodies: Bodies, time: float = 0.0) -> None:
        self.rules = rules
        self.bodies = bodies
        self._fit_dimensions()
        self.time = self.start_time = time
        self.elapsed = 0.0
        """The simulated time that the last frame covered."""
        self.halted: str | None = None
        """Why time has stopped, if it has. An edit lifts it."""
        self.lost = 0.0
        """The energy that contacts have removed."""
        self.inside: frozenset[tuple[int, int]] = frozenset()
        """The serials of each sensor and of each body that has entered it, and not yet left."""
        self.events: list[object] = []
        """What has happened and is yet to be announced."""
        self.forces = AddedForces()
        self.trails = Trails()
        self.baseline = Baseline({None: b""}, 0.0)

        # What the frame tells the motion.
        self.target = time
        """The time to reach. The length of a step must never depend on it."""
        self.sure_until = time
        """The frame will go on at least to this time, unless something halts it."""
        self.barrier = inf
        """A step must end here, since a periodic system is due. It is never before `target`."""
        self.pause_each_step = False
        """Whether a stepping system must run at the end of each step."""
        self.last_step_end = time
        """When the stepping systems last ran."""
        self.samples: Samples | None = None
        """The times at which the state is wanted. A motion that takes some may raise `target`."""
        self.passage_watches: tuple[PassageWatch, ...] = ()
        """The apsides and transits that someone listens for."""
        self.edit_duration = 0.0
        """While a periodic system's edit is taken in: the simulated time that it stands for."""

        # The laws and the watched arrays as the physics last left them.
        self._laws: object = None
        self._objects: Any = None
        self._passed: Passed = {}
        self._shown_axes = bodies.axes
        self._shown: dict[Key, bytearray] = {}
        self._physical_kinds: tuple[object, list[type[Columnar]]] = None, []

    @property
    def has_own_forces(self) -> bool:
        """Whether any force acts besides those that come with the mode."""
        return bool(self.forces.all or self.physics.added_force_systems)

    def accelerations(self, forces: Iterable[Force] | None = None) -> Floats:
        """Each body's acceleration from some forces, computed afresh from the columns.

        By default these are all the forces: those of the force systems, and the added ones.
        """
        self.take_writes()
        bodies, rules = self.bodies, self.rules
        total = np.zeros_like(bodies.position)
        for force in (*self.physics.forces(), *self.forces.all) if forces is None else forces:
            force.apply(force.stage(bodies, rules, self.time, total))
        return total

    # Edits

    def mark_shown(self) -> None:
        """Remember the columns, so that a later write can be noticed."""
        before, self._shown, self._laws = self._shown, {}, self._present_laws()
        self._objects, self._shown_axes = self._present_objects(), self.bodies.axes
        for key, array in self._watched().items():
            held = before.get(key)  # for a crowd, fresh memory would cost more than the copy
            if held is None or len(held) != array.nbytes:
                held = bytearray(array.nbytes)
            if held:
                memoryview(held)[:] = array.data.cast("B")
            self._shown[key] = held

    def last_shown(self, kind: type[Columnar]) -> tuple[Ints, Floats]:
        """The serials and one watched column, as of `mark_shown`."""
        serials = np.frombuffer(self._shown[None], np.int64)
        values = np.frombuffer(self._shown[kind])
        if kind.spatial:
            return serials, with_axes(values.reshape(-1, self._shown_axes), self.bodies.axes)
        return serials, values.reshape(-1, len(kind.fields))

    def touch(self) -> None:
        """Count as an edit a change to something that the physics reads, but no column holds."""
        self._laws = None

    def take_writes(self) -> None:
        """Have the columns that follow the clock go on from what was written to them."""
        for system in self.physics.clocks:
            system.take_writes()

    def edited(self) -> bool:
        """Whether anything that the physics reads has changed since `mark_shown`."""
        self.take_writes()
        if self._laws != self._present_laws() or self._objects != self._present_objects():
            return True
        arrays, shown = self._watched(), self._shown
        return [*arrays] != [*shown] or not all(map(_same_bytes, arrays.values(), shown.values()))

    def take_edits(self, systems: Iterable[System]) -> None:
        """If anything was edited, check it, and have the systems start again from it."""
        if self.edited():
            self._fit_dimensions()
            self.apply_constraints()
            self.check()
            self.halted = None
            for system in systems:
                system.restart()
            self.mark_shown()
            columns = {kind: bytes(held) for kind, held in self._shown.items()}
            self.baseline = Baseline(
                columns, self.lost, self.time, self.bodies.axes, self._layers()
            )

    def apply_constraints(self) -> None:
        """Set the values that follow from others: a pinned body's motion, and some radii."""
        bodies = self.bodies
        if np.count_nonzero(pinned := bodies.has(Pinned)):
            bodies.velocity[pinned] = 0
            if self.rules.environment.solid_bodies:  # in Space, a pinned planet still turns
                bodies.column(Spin)[pinned, Spin.fields.index("rate")] = 0
        if bodies.extras:  # `check` refuses the shapes that have a flaw
            radii = {row: x.radius for row, x in bodies.objects(Shape).items() if not x.flaw}
            bodies.radius[list(radii)] = list(radii.values())
        if np.count_nonzero(holes := bodies.has(BlackHole)) and self.rules.environment.has_orbits:
            bodies.radius[holes] = self.rules.horizon * bodies.mass[holes]

    def check(self, only: Iterable[type[Columnar]] = ()) -> None:
        """Raise BodyError for bodies that the physics cannot use.

        Such a write is taken back, unless bodies were added or removed as well.
        """
        try:
            for kind in only:
                check_column(kind, self.bodies.column(kind), self.bodies.label)
            if only:
                check_shapes_and_parts(self.bodies, self.rules, self._passed)
            else:
                check_bodies(self.bodies, self.rules, self._passed)
        except BodyError:
            # Do not ask the systems for anything here, since they cannot use these bodies.
            bodies, shown = self.bodies, self._shown
            if None in shown and _same_bytes(bodies.serial, shown[None]):  # the same bodies as then
                for kind in filter(None, shown):
                    if kind in self.rules.environment.columns or bodies.has(kind).any():
                        array = _array_of(bodies, kind)
                        held = np.frombuffer(shown[kind], array.dtype)
                        array.flat = self.last_shown(kind)[1] if kind.spatial else held
            self._take_back_part_edits()
            raise

    def _fit_dimensions(self) -> None:
        self.bodies.why_flat = self.rules.why_flat
        is_tilted = not self.rules.why_flat and len(tilted_bulges(self.bodies))
        if self.rules.dimensions == 3 or is_tilted:
            self.bodies.lift()

    def _take_back_part_edits(self) -> None:
        """Give the parts that were there at `mark_shown` the values that they had then."""
        for key, kind, *values in self._objects[0] if self._objects else ():
            if type(part := self.bodies.parts.get(key)) is kind:
                vars(part).update(zip(list(vars(part)), values, strict=False))

    def _present_laws(self) -> object:
        return self.rules, self.forces.all, self.physics, self.bodies.axes

    def _present_objects(self) -> object:
        """What bears on the physics and is no number: parts, layers, and the likes of `Shape`."""
        bodies = self.bodies
        if not (bodies.parts or bodies.extras):
            return [], [], self._layers()
        parts = [(key, type(part), *vars(part).values()) for key, part in bodies.parts.items()]
        kinds = set(filter(_is_physical, set().union(*bodies.extras.values())))
        components = [
            (serial, component if kind is Shape else copy.deepcopy(component))
            for serial, own in (bodies.extras.items() if kinds else ())
            for kind, component in own.items()
            if kind in kinds
        ]
        return parts, components, self._layers()

    def _layers(self) -> list[str] | None:
        """Each body's collision layer, if that bears on the physics."""
        return self.bodies.column(CollisionLayer).tolist() if self.rules.pass_through else None

    def _watched(self) -> dict[Key, Any]:
        """The arrays that bear on the physics."""
        bodies, (known_for, kinds) = self.bodies, self._physical_kinds
        if known_for != (now := (bodies.layout, self.rules, self.forces.all, self.physics)):
            forces = (*self.physics.forces(), *self.forces.all)
            kinds = [
                *self.rules.environment.columns,
                *(k for k in bodies.known_kinds if k.physical and bodies.has(k).any()),
                *(kind for force in forces for kind in force.reads),
            ]
            self._physical_kinds = now, kinds
        arrays: dict[Key, Any] = {None: bodies.serial}
        for kind in kinds:
            arrays[kind] = _array_of(bodies, kind)
        return arrays


def _is_physical(kind: type) -> bool:
    """Whether a component that has no column bears on the physics."""
    return getattr(kind, "physical", False) is True and is_dataclass(kind)


def _array_of(bodies: Bodies, kind: type[Columnar]) -> Any:
    return bodies.column(kind) if kind.fields else bodies.has(kind)


def _same_bytes(array: Any, held: bytearray) -> bool:
    return array.nbytes == len(held) and held.startswith(array)  # this compares without a copy


def check_bodies(bodies: Bodies, rules: Rules, passed: Passed | None = None) -> None:
    """Raise BodyError, naming the body and the field, for what the rules cannot simulate."""
    if bodies.axes == 3 and rules.why_flat:
        raise BodyError(f"no body can leave the plane: {rules.why_flat}")
    if rules.dimensions == 2 and len(tilted := tilted_bulges(bodies)):
        name = bodies.label(tilted[0])
        raise BodyError(f"{name}: a tilted bulge pulls bodies out of the plane: {rules.why_flat}")
    check_shapes_and_parts(bodies, rules, passed)
    bodies.check()
    if rules.environment.solid_bodies:
        radius = bodies.radius.copy()
        radius[list(bodies.objects(Shape))] = 1  # its radius follows from its shape
        mass = np.where(bodies.has(Sensor) & (bodies.mass == 0), 1, bodies.mass)
        for field, column in (("mass", mass), ("radius", radius)):
            if (least := column.min(initial=inf)) < SMALLEST_SOLID:
                name, limit = bodies.label(int(column.argmin())), SMALLEST_SOLID if least else 0
                raise BodyError(
                    f"{name}: {field} is {least:g}; in Earth mode give a number above {limit:g}"
                )
