"""Brings a level's bodies to its date.

Its real bodies are put where the whole solar system has them at the level's epoch. The other bodies
are placed among them, and all then run from the epoch to the date, under the level's own laws.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..components import Bodies, BodyError, Lifetime, Oblateness, Pole, Rules, Spin
from ..components.batch import make_batch
from ..components.planet import feels_drag
from ..levels import Level, LevelError, format_quantity, populate, read_date
from ..levels.building.sky_checks import NO_DRAG_BACKWARDS
from ..levels.errors import Mistake
from ..levels.model.real_bodies import real_name
from ..levels.sky.rotation import rotation_of
from ..levels.sky.solar_system import EPOCH, KM, SOLAR_SYSTEM
from ..levels.sky.time_scales import DAY
from ..systems.core.errors import SimulationError
from ..systems.core.world import World
from .world_copy import WorldCopy

Progress = Callable[[float], object]
"""Called often with the share of a run that is done. It may raise, to give the run up."""

# Seven steps a month take half the time of automatic ones, and add almost no error to the model's.
_SKY = Rules(integrator="gauss", step=4 * DAY, relativity=True, collisions="none")
_BUDGET = 0.05  # seconds of work between reports of progress
_MAX_KEPT_SKIES = 16
_skies: dict[float, Bodies] = {}


class Start(NamedTuple):
    """What a simulation begins with."""

    level: Level
    """With its seed drawn."""
    bodies: Bodies


def needs_integration(level: Level) -> bool:
    """Whether `start_of` has to run the physics, and so may have to compile it."""
    return bool(level.epoch or level.real_bodies)


def start_of(level: Level, progress: Progress | None = None) -> Start:
    """The level's bodies at its date. Any thread may call it. Raises LevelError."""
    level = level.drawn()
    bodies = populate(level)  # first, so that a mistake is found at once
    if level.real_bodies:
        bodies = populate(_with_real_states(level, progress))
    if level.epoch:
        try:
            carry(bodies, level.rules(), level.time_since_epoch, progress)
        except (LevelError, BodyError) as error:
            raise level.source.error([Mistake(str(error), ("epoch",))]) from None
    return Start(level, bodies)


def carry(bodies: Bodies, rules: Rules, duration: float, progress: Progress | None = None) -> None:
    """Run bodies on for a time, or back if it is negative. Raises LevelError if they cannot be.

    Gravity, relativity and bulges act alike in both directions of time. So the way back is the way
    on, with every velocity and spin reversed.
    """
    if not duration:
        return
    if duration < 0:
        if len(feels_drag(bodies)):
            raise LevelError(f"a body has an atmosphere, and {NO_DRAG_BACKWARDS}")
        _reverse(bodies)
        bodies.column(Lifetime)[bodies.has(Lifetime)] -= 2 * duration  # the run takes half of that
        rules = rules if rules.collisions == "none" else replace(rules, collisions="halt")
    run = WorldCopy(World(rules, bodies), bodies)
    world, way = run.world, "back" if duration < 0 else "on"
    world.physics.recorder = None  # nobody sees the trails
    try:
        while world.time < abs(duration) and not world.halted:
            run.advance_to(abs(duration), _BUDGET)
            if progress:
                progress(world.time / abs(duration))
    except SimulationError as error:
        raise LevelError(f"the bodies cannot be run {way} to that date: {error}") from None
    if world.time < abs(duration):
        raise LevelError(
            f"the bodies can be run {way} for only {format_quantity(world.time, 'time')} "
            f"({world.halted}); give a nearer date, or set `collisions: none`"
        )
    if duration < 0:
        _reverse(bodies)


def _reverse(bodies: Bodies) -> None:
    for rates in (bodies.velocity, bodies.column(Spin)[:, Spin.fields.index("rate")]):
        rates[:] = 0.0 - rates  # which, unlike a minus sign, leaves no -0.0


def _with_real_states(level: Level, progress: Progress | None) -> Level:
    """The level, with the state and the rotation that each real body has at its epoch."""
    seconds = level.date.seconds + level.time_of_states
    sky, entries = (
        _sky_at(seconds, progress),
        [*level.bodies],
    )
    for index, entry in level.real_bodies.items():
        row = [*SOLAR_SYSTEM].index(name := real_name(entry.name))
        rotation = rotation_of(name, seconds)
        keys = (rotation._asdict() if rotation else {}) | entry.given()
        keys["position"], keys["velocity"] = map(tuple, (sky.position[row], sky.velocity[row]))
        entries[index] = entry.model_copy(update=keys)
    return level.model_copy(update={"bodies": tuple(entries)})


def _sky_at(seconds: float, progress: Progress | None) -> Bodies:
    """The whole solar system, at a time in seconds of TDB since J2000. Do not change it."""
    if (sky := _skies.get(seconds)) is None:
        table, epoch = SOLAR_SYSTEM.values(), read_date(EPOCH).seconds
        position, velocity = KM * np.array([(b.position, b.velocity) for b in table]).swapaxes(0, 1)
        mass, radius = [body.mass for body in table], [KM * body.radius for body in table]
        sky = make_batch(position, velocity, mass, radius, None, 0)
        for row, (name, body) in enumerate(SOLAR_SYSTEM.items()):
            if body.j2 and (rotation := rotation_of(name, (epoch + seconds) / 2)):
                sky.put(Oblateness, row, body.j2)
                sky.put(Pole, row, rotation.pole)
        carry(sky, _SKY, seconds - epoch, progress)
        if len(_skies) >= _MAX_KEPT_SKIES:
            _skies.clear()
        _skies[seconds] = sky
    return sky
