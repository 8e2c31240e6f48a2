"""The player's edits. Each reaches the simulation through `Scene.perform`, and no other way."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ....components import BlackHole, Bodies, Color, Columnar, Face, Name, Spin, Star
from ....components.batch import make_batch
from ....levels import Level, LevelError, check_bodies
from ....levels.building.placing import size_black_holes
from ....levels.building.selecting import select
from ....levels.document import Draft, State
from ....levels.errors import describe_value
from ....systems.core.world import World
from ....systems.physics.compiler import Floats, Ints
from ...simulation import Simulation, Snapshot
from .linkage import Linkage, set_poses
from .naming import invent_name
from .things import Footprint, Things, body_footprint

_NOTHING = Things()


class Command:
    stroke: object = None
    """Commands in a row that share one, such as those of a drag, are undone together."""
    modifies: ClassVar[bool | None] = True
    """Whether the scene is worth keeping afterwards. None leaves that as it was."""

    def apply(self, sim: Simulation) -> None:
        """Change the simulation, or raise BodyError or LevelError and leave it as it was."""
        raise NotImplementedError

    def rewrite(self, draft: Draft) -> Draft:
        """Change the level's document. Only keys that the simulation does not hold need this."""
        return draft

    # For guards. Ask these before the command is applied.

    def added(self, sim: Simulation) -> list[Footprint]:
        """The kind and the place of each thing that it adds."""
        return []

    def changed(self, sim: Simulation) -> Things:
        """The things of the scene that it changes or removes. Settings are no things."""
        return Things()

    def moved(self, sim: Simulation) -> list[Footprint]:
        """The kind and the new place of each thing that it may move or resize."""
        return []


@dataclass(frozen=True, eq=False)
class Spawn(Command):
    """Add a body for each row of `position`."""

    position: Floats
    velocity: Floats
    mass: Floats | float
    radius: Floats | float
    color: Floats
    star: bool = False
    trail: bool = True
    stroke: object = None
    light_speed: float | None = None
    """If it is given, the bodies are black holes, and it becomes the level's `c`."""
    name: str = ""
    """If it is given, each body gets this name and a number: Wood 1, Wood 2."""
    invented_names: bool = False
    """Whether each body gets an invented name in place of that."""
    face: str = ""
    colored_by_mass: bool = False
    """Whether the bodies are stars whose colour follows their mass. `color` is then a preview."""

    def apply(self, sim: Simulation) -> None:
        first = len(sim.bodies)
        sim.spawn_many(
            position=self.position,
            velocity=self.velocity,
            mass=self.mass,
            radius=self.radius,
            color=self.color,
            trail=sim.level.trails.length if self.trail else 0,
        )
        if self.name or self.invented_names:
            names = (f"{self.name} {number}" for number in count(1))
            taken = set(sim.bodies.column(Name)[sim.bodies.has(Name)])
            for row in range(first, len(sim.bodies)):
                if self.invented_names:
                    name = invent_name(int(sim.level.seed), sim.bodies.serial.item(row), taken)
                else:
                    name = next(name for name in names if name not in taken)
                sim.bodies.put(Name, row, name)
                taken.add(name)
        if self.face:
            sim.bodies.put(Face, slice(first, None), self.face)
        if self.colored_by_mass:
            sim.bodies.drop(Color, slice(first, None))
        if self.star:
            sim.bodies.put(Star, slice(first, None))
        if self.light_speed:
            sim.bodies.put(BlackHole, slice(first, None))
            if self.light_speed != sim.world.rules.c:
                sim.configure(c=self.light_speed)

    def added(self, sim: Simulation) -> list[Footprint]:
        return _footprints(self.bodies())

    def bodies(self) -> Bodies:
        """The bodies that this command would add, for a preview."""
        batch = make_batch(self.position, self.velocity, self.mass, self.radius, self.color, None)
        if self.light_speed:
            batch.put(BlackHole, slice(None))
        return batch


@dataclass(frozen=True)
class Edit(Command):
    """Change one body. Fields that are None stay as they are.

    A body that is moved or turned takes along what it is joined to, and goes only as far as its
    joints allow.
    """

    serial: int
    name: str | None = None
    mass: float | None = None
    radius: float | None = None
    position: tuple[float, ...] | None = None
    velocity: tuple[float, ...] | None = None
    stroke: object = None
    angle: float | None = None
    spin: float | None = None

    def apply(self, sim: Simulation) -> None:
        bodies = sim.bodies
        if (row := bodies.find(self.serial)) is None:
            raise LevelError("that body is gone")
        if self.name and bodies.named(self.name) not in (None, row):
            raise LevelError(
                f"another body is named {describe_value(self.name)}; choose a name of its own"
            )
        keys = ("mass", "radius", "position", "velocity")
        given = {key: value for key in keys if (value := getattr(self, key)) is not None}
        trial = select(bodies, np.array([row]))
        trial.serial[0] = self.serial
        for key, value in given.items():
            fitted = trial.fit(value) if np.ndim(value) else value
            getattr(trial, key)[0] = fitted
        for field, value in enumerate((self.angle, self.spin)):
            if value is not None:
                trial.column(Spin)[0, field] = value
        size_black_holes(sim.level, trial)
        posed = self.position is not None or self.angle is not None
        moved = posed or self.radius is not None
        check_bodies(
            sim.level, trial, started=not (moved and sim.world.rules.environment.has_ground)
        )
        pose = (*trial.position[0, :2], trial.column(Spin)[0, 0])
        following = with_joints(bodies, row, pose) if posed and bodies.parts else None
        if trial.axes > bodies.axes:
            bodies.lift()
        for key in keys:
            getattr(bodies, key)[row] = getattr(trial, key)[0]
        if self.angle is not None or self.spin is not None:
            bodies.put(Spin, row, trial.column(Spin)[0])
        if following:
            following.apply(sim)
        if self.name:
            bodies.put(Name, row, self.name)
        elif self.name == "":
            bodies.drop(Name, row)
        if self.position is not None:
            forget_trail(sim, self.serial)

    def changed(self, sim: Simulation) -> Things:
        return Things(frozenset([self.serial]))

    def moved(self, sim: Simulation) -> list[Footprint]:
        if (row := sim.bodies.find(self.serial)) is None:
            return []
        body = select(sim.bodies, np.array([row]))
        angle = sim.bodies.column(Spin)[row, 0] if self.angle is None else self.angle
        body.column(Spin)[0, 0] = angle
        body.position[0, :2] = (self.position or body.position[0])[:2]
        body.radius[0] = body.radius[0] if self.radius is None else self.radius
        return _footprints(body)


@dataclass(frozen=True)
class SetNumber(Command):
    """Set a body's component that holds one number, such as its `Engine`."""

    serial: int
    kind: type[Columnar]
    value: float

    def apply(self, sim: Simulation) -> None:
        if (row := sim.bodies.find(self.serial)) is None:
            raise LevelError("that body is gone")
        sim.bodies.put(self.kind, row, self.value)

    def changed(self, sim: Simulation) -> Things:
        return Things(frozenset([self.serial]))


@dataclass(frozen=True, eq=False)
class Place(Command):
    """Put bodies in new poses, each a row of x, y and angle."""

    serials: Ints
    poses: Floats
    at_rest: bool = False
    stroke: object = None

    def apply(self, sim: Simulation) -> None:
        bodies = sim.bodies
        if not np.isin(self.serials, bodies.serial).all():
            raise LevelError("that body is gone")
        rows = bodies.serial.searchsorted(self.serials)
        jumped = self.serials[(bodies.position[rows] != self.poses[:, :2]).any(1)]
        set_poses(bodies, rows, self.poses)
        if self.at_rest:
            bodies.velocity[rows] = bodies.column(Spin)[rows, 1] = 0
        forget_trail(sim, jumped)

    def changed(self, sim: Simulation) -> Things:
        return Things(frozenset(self.serials.tolist()))

    def moved(self, sim: Simulation) -> list[Footprint]:
        if not np.isin(self.serials, sim.bodies.serial).all():
            return []
        bodies = select(sim.bodies, sim.bodies.serial.searchsorted(self.serials))
        set_poses(bodies, np.arange(len(bodies)), self.poses)
        return _footprints(bodies)


def _footprints(bodies: Bodies) -> list[Footprint]:
    return [body_footprint(bodies, row) for row in range(len(bodies))]


def with_joints(bodies: Bodies, row: int, pose: ArrayLike | None = None) -> Place:
    """Bring a body as near to a pose as its joints allow. By default that is its present pose.

    Raises LevelError if the joints cannot all be satisfied.
    """
    linkage = Linkage(bodies, row)
    poses = linkage.poses.copy()
    if pose is not None:
        shift = np.subtract(pose, poses[0])
        poses[0] = pose
        poses[1:, :2] += shift[:2] * (not linkage.is_anchored)
    if (poses := linkage.mended(poses)) is None:
        raise LevelError(f"the joints of {bodies.label(row)} do not allow that")
    return Place(linkage.serials, poses)


def forget_trail(sim: Simulation, serials: ArrayLike) -> None:
    """Clear the trails of bodies that jump, or they would show paths that were never taken."""
    trails = sim.world.trails
    trails.written[np.isin(trails.serials, serials)] = 0


@dataclass(frozen=True)
class Configure(Command):
    """Change settings of the level, such as `G`."""

    settings: dict[str, Any]
    stroke: object = None

    def apply(self, sim: Simulation) -> None:
        sim.configure(**self.settings)


@dataclass(frozen=True)
class Restore(Command):
    """An undo, a redo or a rewind. Guards see it; `History` applies it, between frames."""

    snapshot: Snapshot

    def apply(self, sim: Simulation) -> None:
        sim.restore(self.snapshot)


@dataclass(frozen=True)
class Delete(Command):
    """Delete one body, given by its serial, or any things. A body takes its joints with it."""

    what: int | Things

    def apply(self, sim: Simulation) -> None:
        things, bodies = self.changed(sim), sim.bodies
        lists = {"obstacles": things.obstacles, "ground": things.ground}
        if shorter := {
            name: tuple(x for k, x in enumerate(getattr(sim.level, name)) if k not in gone)
            for name, gone in lists.items()
            if gone
        }:
            sim.configure(**shorter)
        for key in things.parts & bodies.parts.keys():
            bodies.remove_part(key)
        sim.delete(sim.entities[np.isin(bodies.serial, list(things.bodies))])

    def changed(self, sim: Simulation) -> Things:
        return self.what if isinstance(self.what, Things) else Things(frozenset([self.what]))


@dataclass(frozen=True)
class Clear(Command):
    """Remove all bodies and parts, and the obstacles and ground that are in `scenery`."""

    scenery: Things = _NOTHING

    def apply(self, sim: Simulation) -> None:
        Delete(self.changed(sim)).apply(sim)

    def rewrite(self, draft: Draft) -> Draft:
        """Bodies that the run had already swallowed must leave the level's start too."""
        level, left = draft.settled().level, draft.edited_start()
        if not (len(left) or left.parts):
            return draft
        return draft.followed(State(level, left, level.time), State(level, Bodies(), level.time))

    def changed(self, sim: Simulation) -> Things:
        bodies = sim.bodies
        return Things(frozenset(bodies.serial.tolist()), frozenset(bodies.parts)) | self.scenery


@dataclass(frozen=True)
class Adjustment(Command):
    """Sets a number that the level's document does not follow. `RunAgain` sets it again."""

    modifies: ClassVar[bool | None] = None

    @property
    def subject(self) -> str:
        """Which number it sets."""
        raise NotImplementedError

    def reading(self, sim: Simulation) -> float | None:
        """That number as it is now, or None if what it belongs to is gone."""
        raise NotImplementedError


class Reset(Command):
    """It sets the clock, so it is performed between frames and never queued."""

    modifies: ClassVar[bool | None] = False

    def apply(self, sim: Simulation) -> None:
        sim.reset()


@dataclass(frozen=True, eq=False)
class RunAgain(Reset):
    """Go back to the start of the level, as the player's edits have left that."""

    draft: Draft
    level: Level
    """The settings to run under. They may hold what a slider did, which no draft does."""
    adjustments: tuple[Adjustment, ...] = ()
    modifies = None

    def apply(self, sim: Simulation) -> None:
        level, bodies, world = self.level, self.draft.edited_start(), sim.world
        sim.mark_start()
        sim.reset(int(sim.level.seed))  # which takes the systems back too
        sim.level, world.rules = level, level.rules()
        sim.bodies.become(bodies)
        set_clock(world, self.draft.level.time)
        for adjustment in self.adjustments:
            with suppress(LevelError):  # it may not suit the start, as it suited a later time
                adjustment.apply(sim)


def set_clock(world: World, time: float) -> None:
    """Begin a new run at this time."""
    world.time = world.start_time = world.target = world.last_step_end = time
    world.trails.clear()
    world.touch()
