"""A level's bodies as a table, and more bodies for a table that is in use."""

from __future__ import annotations

from typing import Any

from ...components import Bodies, Name, Pinned
from .. import limits
from ..errors import LevelError, Mistake
from ..generators import Site, build_entries, read_entry
from ..model.body import Body
from ..model.keys import Names, Scope, within
from ..model.level import Level
from ..model.numbering import serials_of
from ..model.source import Source
from .checks import unfit_bodies, unused_settings
from .placing import find, place_bodies


def populate(level: Level) -> Bodies:
    """The bodies that a level starts with: the same for the same seed. Raises LevelError."""
    level = level.drawn()
    site = Site(level, Bodies(), (int(level.seed),))
    try:
        bodies = build_entries(level.bodies, site, started="time" in level.model_fields_set)
    except LevelError as error:
        raise level.source.error(within(("bodies",), error)) from None
    if level.numbering:
        bodies.renumber(serials_of(level.numbering, len(bodies)))
    mistakes = [] if level.is_save else list(unused_settings(level, bodies))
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
    return bodies


class _LiveNames(Names):
    """The names in a table, gathered only if one is misspelt."""

    def __init__(self, bodies: Bodies) -> None:
        self.bodies = bodies

    def resolve(self, name: str) -> str:
        if find(self.bodies, name) is not None:
            return name
        return Names(self.bodies.column(Name)[self.bodies.has(Name)]).resolve(name)


def add_body(level: Level, bodies: Bodies, /, **keys: Any) -> int:
    """Add a body, given by the keys of a file. Returns its row; on LevelError nothing changes."""
    try:
        entry = Body.read(keys, Scope(level.mode, level.si, _LiveNames(bodies)))
        new, mistakes = place_bodies(level, [entry], bodies)
        if not (mistakes := mistakes or unfit_bodies(_in_play(level), new, bodies)):
            return _join(bodies, new).start
    except LevelError as error:
        mistakes = within((0,), error)
    name = keys.get("name")
    document = {
        "bodies": [{"name": name if isinstance(name, str) else f"body {bodies.next_serial}"}]
    }
    raise Source(document=document).error(within(("bodies",), LevelError(mistakes)))


def add_generated(level: Level, bodies: Bodies, /, **spec: Any) -> slice:
    """Add what one generator makes, as in `ring={"count": 50, ...}`. Returns the rows.

    The draw depends on the level's seed and on how many bodies have been spawned so far.
    """
    try:
        entry = read_entry(spec, Scope(level.mode, level.si, _LiveNames(bodies)))
    except LevelError as error:
        raise Source(document=spec).error(error.mistakes) from None
    _check_room(bodies, 1 if isinstance(entry, Body) else entry.size())
    site = Site(_in_play(level), bodies, (int(level.drawn().seed), bodies.next_serial, 1))
    try:
        return _join(bodies, build_entries([entry], site))
    except LevelError as error:
        inside = [Mistake(mistake.message, mistake.place[1:]) for mistake in error.mistakes]
        raise Source(document=spec).error(inside) from None


def check_bodies(
    level: Level, new: Bodies, others: Bodies | None = None, started: bool = False
) -> None:
    """Raise LevelError unless the bodies of `new` suit the level, beside `others`.

    With `started` they come from a run, and may be wherever that left them.
    """
    if mistakes := unfit_bodies(level, new, others, started):
        raise LevelError(
            Mistake(
                m.message, subject=".".join([new.label(int(m.place[0])), *map(str, m.place[1:])])
            )
            for m in mistakes
        )


def _in_play(level: Level) -> Level:
    """In play any body may join a `kepler` level, since the integrator then turns to RK4."""
    return level.model_copy(update={"integrator": "rk4"}) if level.integrator == "kepler" else level


def _check_room(bodies: Bodies, count: int) -> None:
    if len(bodies) + count > limits.BODIES:
        raise LevelError(
            f"that makes {len(bodies) + count:,} bodies; the limit is {limits.BODIES:,}"
        )


def _join(bodies: Bodies, new: Bodies) -> slice:
    _check_room(bodies, len(new))
    return bodies.extend(new)
