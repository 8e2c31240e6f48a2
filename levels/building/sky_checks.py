"""Checks of the keys of the real sky: dates, relativity, bulges and atmospheres."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ...components import Atmosphere, BlackHole, Bodies, Oblateness, Surface
from ...components.planet import feels_drag, tilted_bulges
from ..errors import MAX_LISTED_MISTAKES, Mistake
from ..model.body import Body
from ..model.dates import LAST_YEAR, read_date
from ..model.settings import Settings

NO_DRAG_BACKWARDS = "drag cannot be run backwards"


def planet_mistakes(level: Settings, bodies: Bodies, started: bool) -> Iterator[Mistake]:
    """Why a body's bulge or air does not suit the level. Each place starts with a row."""
    if not level.environment.has_orbits:
        return
    found: list[tuple[np.ndarray, str, str]] = []
    if why_flat := bodies.any_has(Oblateness) and level.rules().why_flat:
        message = f"a tilted bulge pulls bodies out of the plane, but {why_flat}"
        found.append((tilted_bulges(bodies), "pole", message))
    for name, kind in () if started else (("j2", Oblateness), ("atmosphere", Atmosphere)):
        if not bodies.any_has(kind):
            continue
        has, is_hole = bodies.has(kind), bodies.has(BlackHole)
        for bad, message in (
            ((bodies.radius == 0) & ~is_hole, "is measured from the body's radius; give one"),
            (is_hole, "a black hole has none; remove it"),
            (
                level.integrator == "kepler",
                "`integrator: kepler` follows Newton's law only; use rk4",
            ),
        ):
            found.append((np.flatnonzero(has & bad), name, message))
    for rows, name, message in found:
        yield from (Mistake(message, (row, name)) for row in rows[:MAX_LISTED_MISTAKES].tolist())


def sky_mistakes(level: Settings, bodies: Bodies) -> Iterator[Mistake]:
    """The mistakes that only show once the level has all its bodies."""
    real = level.real_bodies
    if real and not level.date:
        message = "needs the level's `date`; add one, such as `date: today`"
        yield Mistake(message, ("bodies", min(real), "real"))
    elif (real or level.epoch) and level.time > 0 and level.time > _time_left(level):
        yield Mistake(f"lies beyond the year {LAST_YEAR}; give an earlier one", ("time",))
    if level.epoch and level.time_since_epoch < 0 and len(feels_drag(bodies)):
        remedy = "give a `date` from the epoch on, or remove the atmosphere"
        yield Mistake(f"lies before `epoch`, and {NO_DRAG_BACKWARDS}; {remedy}", ("date",))


def unused_drag(level: Settings, bodies: Bodies) -> Iterator[Mistake]:
    """The bodies in Space whose `drag_coefficient` has no effect."""
    if not (level.environment.has_orbits and bodies.any_has(Surface)):
        return
    for index, entry in enumerate(level.bodies):
        if getattr(entry, "drag_coefficient", None) is None:
            continue
        place = "bodies", index, "drag_coefficient"
        if not bodies.any_has(Atmosphere):
            yield Mistake("does nothing without air; give a body an `atmosphere`", place)
        elif isinstance(entry, Body) and not (
            (entry.radius or entry.density) and (entry.mass or entry.gm)
        ):
            yield Mistake("drag needs a mass and a radius; give both", place)


def _time_left(level: Settings) -> float:
    return read_date(f"{LAST_YEAR}-12-31 23:59:59").seconds - level.date.seconds
