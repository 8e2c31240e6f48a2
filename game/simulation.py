"""A level that runs, with no window."""

from __future__ import annotations

import copy
import datetime
from collections.abc import Callable, Mapping
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import esper

from .. import levels
from ..components import Columnar, Mass, Position, Ship, Velocity
from ..components.layers import inside_by_serial
from ..levels import Date, Level
from ..systems.core import energy
from ..systems.core.interrupts import uninterrupted
from ..systems.core.snapshot import WorldSnapshot
from ..systems.core.system import System
from ..systems.core.world import World, check_bodies
from ..systems.endless import EndlessGame
from ..systems.physics.compiler import Floats
from ..systems.physics.forces import Stage
from . import saving, schedule
from .configuring import reconfigured
from .epochs import Start, start_of
from .frame import Frame
from .listeners import Listeners, passage_watch
from .modes import MODES
from .named import RegisteredFields, as_force, forces_of, with_systems_of
from .population import Population
from .results.overview import overview
from .snapshot import Snapshot

if TYPE_CHECKING:
    from ..components.listing import Table
    from ..levels.model.named import Entry
    from .missions import Mission
    from .results.columns import Wanted

E = TypeVar("E")


class Simulation(Population):
    """Bodies, the systems that move them, and an esper world of their own.

    Every call makes that world esper's current one on the calling thread, and leaves it so.

    >>> sim = Simulation(G=1)
    >>> sun = sim.spawn(name="Sun", mass=1)
    >>> moon = sim.spawn(mass=0, position=(1, 0), velocity=(0, 1))
    >>> sim.advance(1.0)
    >>> sim.positions[1].round(6).tolist()
    [0.540302, 0.841471]
    """

    def __init__(
        self, level: Level | None = None, start: Start | None = None, /, **settings: Any
    ) -> None:
        """Takes a level's keys, with the same units and errors as in a file.

        `start` is the level's `start_of`, if another thread has worked that out.
        """
        if level is None:
            level = levels.make_level(**settings)
        elif settings:
            level = level.changed(**settings)
        self._written = level
        start = start or start_of(level)
        super().__init__(start.level, World(start.level.rules(), start.bodies, start.level.time))
        self.world.inside = inside_by_serial(start.bodies, level.inside)
        self._listeners = Listeners(self.world, self._entities.sync)
        self._fields = RegisteredFields(self.world)
        self._order = schedule.RunningOrder(self.world)
        self._start: Snapshot | None = None
        self._owed = 0.0
        schedule.install(self.world, MODES[self.world.rules.mode].systems())
        for parts in copy.deepcopy(self.level.entities):
            esper.create_entity(*parts)
        self._entities.sync()
        self._mission: Mission | None = None
        if self.level.is_mission(self.world.bodies):
            self._add_mission()
        self.world.forces = forces_of(self.level)
        if self.level.systems:
            self._install(with_systems_of(self.level, self._entities.processors()))

    @classmethod
    def load(cls, source: str | Path, overrides: Mapping[str, Any] | None = None) -> Self:
        """Open a shipped level by name, or a file. Raises LevelError, listing every mistake."""
        return cls(levels.load(source, overrides))

    def save(self, path: str | Path, *, overwrite: bool = False, **settings: Any) -> None:
        """Write a level that carries on from here, with any other `settings`, such as a `name`.

        Raises FileExistsError unless `overwrite`. Warns of forces, systems and components that
        are not registered, which a file cannot hold.
        """
        check_bodies(self.bodies, self.world.rules)
        level = saving.with_settings(self.level, self.world, settings)
        level = self.mission.resumed(level) if self.mission else level
        save = self._with_systems_and_forces(saving.Save(), level)
        save.add_entities(self._entities.copy_non_bodies().values())
        save.write(path, level, self.world, overwrite)

    def starting_entries(self) -> dict[str, tuple[Entry, ...]]:
        """The `systems` and `added_forces` of a level that starts as this simulation did."""
        _ = self.bodies  # which makes this world esper's current one
        fields = self._start.fields if self._start else {}
        save = saving.Save(self._fields.earlier(self._entities.processors(), fields))
        return self._with_systems_and_forces(save, self.level).keys_for("The level")

    def _with_systems_and_forces(self, save: saving.Save, level: Level) -> saving.Save:
        usual: list[System] = MODES[level.mode].systems()
        if self.mission and level.is_mission(self.bodies):
            usual += self.mission.systems
        save.add_forces(self.world.forces.all)
        save.add_systems(self._entities.processors(), usual)
        return save

    @uninterrupted
    def configure(self, **settings: Any) -> None:
        """Change settings, such as `G` or `bounce`, from now on."""
        level = reconfigured(self.level, self.bodies, settings)
        self.level, self.world.rules = level, level.rules()

    # Readings

    def __repr__(self) -> str:
        return overview(self).text()

    def _repr_html_(self) -> str:
        return overview(self).html()

    @property
    def time(self) -> float:
        return self.world.time

    @property
    def date(self) -> Date | None:
        """The calendar now, in UTC; None if the level has no `date`."""
        return self.level.date_at(self.time)

    @property
    def halted(self) -> str | None:
        """Why time has stopped, if it has."""
        return self.world.halted

    @property
    def random(self) -> bool:
        """Whether the level says `seed: random`, so that `level.seed` was drawn."""
        return self._written.seed == "random"

    @property
    def mission(self) -> Mission | None:
        """The controls and the attempt, once there are goals or a ship."""
        if self._mission is None and self.world.bodies.any_has(Ship):
            self._add_mission()
        return self._mission

    @property
    def endless(self) -> EndlessGame | None:
        """The system of the endless game, if the level has it."""
        return self._entities.processor(EndlessGame)

    @property
    def approximate(self) -> bool:
        """Whether gravity is being summed by the multipole method."""
        self._systems()
        gravity = self.world.physics.gravity()
        return bool(gravity and gravity.multipole)

    def accelerations(self) -> Floats:
        """What the force systems give each body now, shape (n, 2). Added forces are left out.

        Gravity is computed afresh, by the method that `advance` uses.
        """
        self._systems()
        self.world.check((Position, Mass))
        return self.world.accelerations(self.world.physics.forces())

    def energy(self) -> float:
        """Kinetic plus potential."""
        self._systems()
        self.world.check((Position, Velocity, Mass))
        return energy.kinetic(self.world) + energy.potential(self.world)

    def energy_drift(self) -> float | None:
        """The relative error in energy since the last edit, merges apart; None if it has none."""
        self._systems()
        return 0.0 if self.world.edited() else energy.drift(self.world)

    # Time

    def advance(self, duration: float | str, budget: float | None = None) -> None:
        """Run one frame that covers this much simulated time. See `advance_to`."""
        # Late in a long run the clock is coarse. What it cannot count now is kept for later.
        duration, now = self._seconds(duration), self.time
        wanted = duration + self._owed
        time = max(now + wanted, now) if duration >= 0 else now + duration
        self.advance_to(time, budget)
        remainder = wanted - (time - now)
        self._owed = remainder if abs(remainder) > 1e-6 * duration else 0.0

    @uninterrupted
    def advance_to(self, time: float | str | datetime.date, budget: float | None = None) -> None:
        """Run one frame, up to a time, a date or a halt.

        With a `budget`, in seconds on the wall clock, it may stop sooner; the steps are the same.
        Raises SimulationError if the physics cannot go on, and BodyError for a bad edit.
        """
        if not isinstance(time, float | int):
            time = self.level.time_at(time, self.time)
        if not (isfinite(time) and time >= self.time):
            raise ValueError(
                f"cannot advance from time {self.time} to {time}; "
                "give a later time, or restore a snapshot to go back"
            )
        self._owed = 0.0
        self._frame().run(float(time), budget)

    def record(
        self,
        duration: float | str,
        every: float | str | None = None,
        columns: Wanted = (),
        around: str | None = None,
    ) -> Table:
        """Advance, and return the columns of `gravbox run` as arrays, with any more `columns`.

        They have a row for each body: now, at each multiple of `every`, and at the end or a halt.
        Orbits are about each body's primary, or about the body that `around` names.
        """
        from .results.recording import record

        return record(self, duration, every, columns, around)

    @uninterrupted
    def idle(self) -> None:
        """Run one frame without the physics, as a paused game does."""
        self._frame().run_paused()

    def snapshot(self) -> Snapshot:
        systems = self._systems()
        self._fields.notice_edits()
        state, non_bodies = WorldSnapshot.of(self.world, systems), self._entities.copy_non_bodies()
        fields = self._fields.copy(self._entities.processors())
        return Snapshot(self.time, self.level, state, non_bodies, fields)

    @uninterrupted
    def restore(self, snapshot: Snapshot) -> None:
        """Go back, or forward, to a snapshot. A body that returns gets a new entity."""
        if snapshot.state.world["rules"].mode != self.world.rules.mode:
            raise ValueError("that snapshot is of a simulation in another mode")
        self._entities.sync()
        self.level, self._owed = snapshot.level, 0.0
        systems = self._systems()
        self._fields.restore(self._entities.processors(), snapshot.fields)
        snapshot.state.restore(self.world, systems)
        self._listeners.next_serial = self.world.bodies.next_serial
        self._entities.restore_non_bodies(snapshot.non_bodies)
        self._entities.sync()

    def mark_start(self) -> None:
        """Fix what `reset` goes back to, unless a frame has done so."""
        if self._start is None:
            self._start = self.snapshot()

    @uninterrupted
    def reset(self, seed: int | None = None) -> None:
        """Go back to the first frame. `seed: random` draws anew, unless a seed is given here.

        The parts that the player has placed from a mission's kit stay.
        """
        for system in self._systems():
            system.before_reset()
        if self._start:
            self.restore(self._start)
        if (drawn := self._written.drawn().seed if seed is None else seed) != self.level.seed:
            self.level = self.level.changed(seed=drawn)
            self.bodies.parts.clear()
            self.bodies.remove(slice(None))
            self.bodies.extend(start_of(self.level).bodies)
            self._listeners.next_serial = self.bodies.next_serial
        self.world.trails.clear()
        for system in self._systems():
            system.on_start(int(self.level.seed))

    # Building on it

    @property
    def systems(self) -> list[str]:
        """The names of the systems, in running order."""
        return [schedule.name_of(processor) for processor in self._entities.processors()]

    @property
    def added_forces(self) -> list[Callable[[Stage], None]]:
        """The functions and objects of the level's `added_forces` and of `add_force`, in order."""
        return [force.function for force in self.world.forces.all]

    @uninterrupted
    def add_system(
        self,
        system: esper.Processor,
        *,
        before: str | None = None,
        after: str | None = None,
        replace: str | None = None,
    ) -> None:
        """Add a processor by a named one, or else after the physics. See `System`."""
        order = self._entities.processors()
        if self._was_left_out(other := before or after or replace or ""):
            before = schedule.in_place_of(other, MODES[self.level.mode].systems(), order)
            after = replace = None
        self._install(schedule.inserted(order, system, before, after, replace))

    @uninterrupted
    def remove_system(self, system: str | esper.Processor) -> None:
        """Remove a system, or the one with a name. Raises LookupError if there is none."""
        order = self._entities.processors()
        if not isinstance(system, str):
            order = [each for each in order if each is not system]
        elif not self._was_left_out(system):
            del order[schedule.index(order, system)]
        self._install(order)

    def add_force(
        self,
        function: Callable[[Stage], None],
        *,
        reads: tuple[type[Columnar], ...] | None = None,
        longest_step: float | None = None,
        potential: Callable[[Stage], Any] | None = None,
    ) -> None:
        """Have `function(stage)` add to `stage.acceleration` at every stage of every step.

        A numba function stays inside the compiled loop. Automatic steps adapt to the force;
        give `longest_step` if it acts only in a region or a time that a step could jump over.
        `potential(stage)` returns its potential energy, which then counts in `energy`.
        A registered force has by default the keywords that it was registered with.
        """
        reads = None if reads is None else tuple(reads)
        force = as_force(function, reads=reads, longest_step=longest_step, potential=potential)
        self.world.forces.add(force)

    def remove_force(self, function: Callable[[Stage], None]) -> None:
        self.world.forces.remove(function)

    def on(self, kind: type[E], listener: Callable[[E], Any], **which: Any) -> Callable[[], None]:
        """Call `listener` with each event of a kind. Returns a function that ends this.

        `Periapsis` and `Apoapsis` take `body` and `around`. `Transit` takes `body`, `across` and
        `seen_from`. Each is a name or an entity, and `seen_from` may be a direction.
        """
        return self._listeners.add(kind, listener, passage_watch(self, kind, which))

    def _seconds(self, time: float | str) -> float:
        return levels.parse_quantity(time, "time", self.level.si) if isinstance(time, str) else time

    def _systems(self) -> list[System]:
        """Bring the bodies and the systems up to date with esper, and return the systems."""
        self._entities.sync()
        return self._order.update(self._entities.processors()).systems

    def _install(self, order: list[esper.Processor]) -> None:
        """Make this the running order, and start the systems that are new in it."""
        known = set(map(id, self._entities.processors()))
        schedule.install(self.world, order)
        for system in order:
            if isinstance(system, System) and id(system) not in known:
                self._entities.sync()
                system.on_start(int(self.level.seed))

    def _was_left_out(self, name: str) -> bool:
        """Whether the level has removed this system, which is then not there.

        A program may set up a loaded save as it did the first run, and so name such a system.
        """
        is_listed = any(x.relation == "remove" and x.other == name for x in self.level.systems)
        return is_listed and name not in self.systems

    def _add_mission(self) -> None:
        from .missions import Mission

        self._mission = Mission(self)

    def _frame(self) -> Frame:
        self._entities.sync()
        self.mark_start()
        order = self._order.update(self._entities.processors())
        self._listeners.follow(order.added)
        publish, listeners = self._listeners.publish, self._listeners.by_kind
        return Frame(self.world, order.for_frames, publish, self._gather, listeners)

    def _gather(self) -> None:
        """Take in what listeners, systems and the caller have changed."""
        self._listeners.publish()
        while self._lent:
            self.world.bodies.renew(self._lent.pop())
        self._fields.notice_edits()
        if self.world.edited():
            self.world.take_edits(self._systems())
