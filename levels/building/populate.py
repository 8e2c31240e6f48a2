"""Makes a level's first table of bodies, and adds bodies to a table that is in use."""

from __future__ import annotations

from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from ...components import Bodies, Name, Pinned
from .. import limits
from ..errors import LevelError, Mistake, key_error, prefix_mistakes, suggestion, under_key
from ..generators import Site, build_entries, count_bodies, read_entry
from ..model.body import Body
from ..model.keys import Names, Scope, normalize_key, wrong_mode_message
from ..model.numbering import serials_of
from ..model.parts import DrainKeys, EmitterKeys, JointEntry
from ..model.real_bodies import ONLY_LISTED
from ..model.settings import Settings
from ..model.source import Source
from .assembling import Assembler
from .checks import body_mistakes, too_many_bodies, unused_settings
from .controls import control_mistakes, remember_launches
from .layer_checks import misspelt_partners
from .placing import place_bodies
from .selecting import find_body
from .sky_checks import sky_mistakes, unused_drag


def populate(level: Settings) -> Bodies:
    """The bodies that a level starts with: the same for the same seed. Raises LevelError.

    It runs no physics, so it does not bring the bodies to the level's `date`. A simulation does.
    """
    level = level.drawn()
    site = Site(level, Bodies(level.dimensions or 2), (int(level.seed),))
    started = "time" in level.model_fields_set
    try:
        bodies = build_entries(level.bodies, site, started)
    except LevelError as error:
        raise level.source.error(prefix_mistakes(("bodies",), error)) from None
    if level.numbering:
        bodies.renumber(serials_of(level.numbering, len(bodies)))
    mistakes = Assembler(level, bodies, started).add_all()
    unused = chain(
        () if mistakes else control_mistakes(level, bodies),
        unused_settings(level, bodies),
        unused_drag(level, bodies),
        misspelt_partners(level, bodies),
    )
    # A save may hold keys that do nothing now, but an override must act.
    mistakes += level.source.in_overrides(unused) if level.is_save else unused
    mistakes += sky_mistakes(level, bodies)
    if level.is_mission(bodies):
        from ..missions.checks import mission_mistakes

        mistakes += mission_mistakes(level, bodies)
    if mistakes:
        raise level.source.error(mistakes)
    if level.recenter and bodies.mass.any():
        weights = bodies.mass / bodies.mass.sum()
        bodies.position[:] -= (weights[:, None] * bodies.position).sum(axis=0)
        if not bodies.has(Pinned).any():  # a pinned body fixes the frame
            bodies.velocity[:] -= (weights[:, None] * bodies.velocity).sum(axis=0)
    remember_launches(level, bodies)
    return bodies


class _LiveNames(Names):
    """The names in a live table. The full list is only made to correct a misspelt name."""

    def __init__(self, bodies: Bodies) -> None:
        self.bodies = bodies

    def resolve(self, name: str) -> str:
        if find_body(self.bodies, name) is not None:
            return name
        return Names(self.bodies.column(Name)[self.bodies.has(Name)]).resolve(name)


def add_body(level: Settings, bodies: Bodies, /, **keys: Any) -> int:
    """Add one body from the keys of a file, and return its row. On LevelError nothing changes."""
    try:
        entry = Body.read(keys, Scope(level.mode, level.si, _LiveNames(bodies), folder=Path()))
        if entry.real:
            raise key_error("real", ONLY_LISTED)
        new, mistakes = place_bodies(level, [entry], bodies)
        if not (mistakes := mistakes or body_mistakes(_for_spawning(level), new, bodies)):
            return _join(bodies, new).start
    except LevelError as error:
        mistakes = prefix_mistakes((0,), error)
    name = keys.get("name")
    document = {
        "bodies": [{"name": name if isinstance(name, str) else f"body {bodies.next_serial}"}]
    }
    raise Source(document=document).error(prefix_mistakes(("bodies",), LevelError(mistakes)))


def add_generated(level: Settings, bodies: Bodies, /, **spec: Any) -> slice:
    """Add what one generator makes, as in `ring={"count": 50, ...}`. Returns the rows.

    The draw depends on the level's seed and on how many bodies have been spawned so far.
    """
    try:
        entry = read_entry(spec, Scope(level.mode, level.si, _LiveNames(bodies), folder=Path()))
    except LevelError as error:
        raise Source(document=spec).error(error.mistakes) from None
    _check_room(bodies, count_bodies(entry))
    site = Site(_for_spawning(level), bodies, (int(level.drawn().seed), bodies.next_serial, 1))
    try:
        return _join(bodies, build_entries([entry], site))
    except LevelError as error:
        inside = [replace(mistake, place=mistake.place[1:]) for mistake in error.mistakes]
        raise Source(document=spec).error(inside) from None


def add_part(level: Settings, bodies: Bodies, /, **spec: Any) -> int:
    """Add one joint, emitter or drain, as in `rod={"from": [0, 3], "to": "Bob"}`.

    Returns its key in `bodies.parts`. On LevelError nothing changes.
    """
    models = {"emitter": EmitterKeys, "drain": DrainKeys}
    kinds = [*JointEntry.model_fields, *models]
    if len(spec) != 1:
        raise LevelError(f"found {len(spec)} parts; give one of {', '.join(kinds)}")
    ((kind, keys),) = spec.items()
    scope, assembler = (
        Scope(level.mode, level.si, _LiveNames(bodies)),
        Assembler(level.drawn(), bodies),
    )
    try:
        with under_key(kind):
            if normalize_key(kind) not in kinds:
                raise LevelError(f"unknown part; {suggestion(kind, kinds)}")
            if not level.environment.solid_bodies:
                raise LevelError(wrong_mode_message(level.mode, "earth"))
            if model := models.get(normalize_key(kind)):
                return assembler.add(model.read(keys, scope))
        return assembler.add(JointEntry.read(spec, scope))
    except LevelError as error:
        raise Source(document=spec).error(error.mistakes) from None


def check_bodies(
    level: Settings, new: Bodies, others: Bodies | None = None, started: bool = False
) -> None:
    """Raise LevelError unless the bodies of `new` can join `others` in this level.

    With `started` the bodies come from a run, so checks that only suit a fresh start are skipped.
    """
    if mistakes := body_mistakes(level, new, others, started):
        raise LevelError(
            Mistake(
                m.message, subject=".".join([new.label(int(m.place[0])), *map(str, m.place[1:])])
            )
            for m in mistakes
        )


def _for_spawning(level: Settings) -> Settings:
    """The level to check new bodies against. Any may join under `kepler`, as RK4 takes over."""
    return level.model_copy(update={"integrator": "rk4"}) if level.integrator == "kepler" else level


def _check_room(bodies: Bodies, count: int) -> None:
    if len(bodies) + count > limits.BODIES:
        raise LevelError(f"that {too_many_bodies(len(bodies) + count)}")


def _join(bodies: Bodies, new: Bodies) -> slice:
    _check_room(bodies, len(new))
    return bodies.extend(new)
