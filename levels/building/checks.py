"""What a level asks of its bodies, checked on whole columns."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...components import BlackHole, Bodies, BodyError, Pinned, Ship
from ...components.checks import check_column
from ..errors import MOST_LISTED, Mistake
from ..model.keys import wrong_mode
from ..model.level import Level

_SUNK = 0.05
"""The share of its radius by which a ball may start inside a wall, as one at rest does."""


def unfit_bodies(
    level: Level, bodies: Bodies, others: Bodies | None = None, started: bool = False
) -> list[Mistake]:
    """Why these bodies cannot join `others` in this level. Mistakes are placed by row.

    With `started` they come from a run, and may be wherever that left them.
    """
    mistakes: list[Mistake] = []
    culprit: list[int] = []
    for kind in bodies.kinds:
        try:
            check_column(kind, bodies.column(kind), lambda row: culprit.append(row) or "")
        except BodyError as error:
            mistakes.append(Mistake(str(error).removeprefix(": "), (culprit[-1],)))

    def refuse(bad: Any, name: str, message: Callable[[int], str]) -> None:
        for row in np.flatnonzero(bad)[:MOST_LISTED].tolist():
            mistakes.append(Mistake(message(row), (row, name)))

    if level.mode == "earth":
        radius, (x, y) = bodies.radius, bodies.position.T
        refuse(bodies.mass == 0, "mass", lambda _: "found 0; a ball needs a mass above 0")
        refuse(radius == 0, "radius", lambda _: "a ball needs a radius above 0; give one")
        free, reach = ~bodies.has(Pinned) & (not started), radius * (1 - _SUNK)
        if level.floor or level.borders:
            refuse(
                free & (y < reach),
                "position",
                lambda row: (
                    f"found y = {y[row]:g}, which puts the ball below the floor; "
                    f"give y of at least its radius, {radius[row]:g}"
                ),
            )
        if box := level.borders:
            refuse(
                free & ((abs(x) + reach > box.width / 2) | (y + reach > box.height)),
                "position",
                lambda row: (
                    f"found [{x[row]:g}, {y[row]:g}], which puts the ball outside the walls; "
                    f"keep x within ±{box.width / 2 - radius[row]:g} "
                    f"and y below {box.height - radius[row]:g}"
                ),
            )
    elif level.integrator == "kepler" and len(bodies) and not started:
        masses = bodies.mass if others is None else np.concatenate([others.mass, bodies.mass])
        massive = np.count_nonzero(masses)
        if massive > 1 and len(masses) > 2:
            crowd = (
                f"makes {len(masses):,} bodies, {massive:,} with mass, but `integrator: kepler` "
                "takes two bodies, or massless ones around one; use rk4"
            )
            mistakes.append(Mistake(crowd, (len(bodies) - 1,)))
        refuse(
            bodies.has(BlackHole),
            "black_hole",
            lambda _: "`integrator: kepler` follows Newton's law only; use rk4",
        )
    return mistakes


def unused_settings(level: Level, bodies: Bodies) -> Iterator[Mistake]:
    """The settings that have no effect on a level with these bodies."""
    given, has_ship = level.model_fields_set, Ship in bodies.kinds
    if not level.is_mission(bodies):
        for name in ("hint", "limits", "stars", "progress"):
            if getattr(level, name):
                yield Mistake("does nothing without `goals`; add some, or remove it", (name,))
    no_ship = "does nothing without a ship; give a body `thrust`, or remove it"
    if "steering" in given and not has_ship:
        yield Mistake(no_ship, ("steering",))
    for name in ("limits", "stars") if level.is_mission(bodies) else ():
        keys = getattr(level, name).given() if getattr(level, name) else {}
        if "fuel" in keys and not has_ship:
            yield Mistake(no_ship, (name, "fuel"))
        if "launches" in keys and not level.launcher:
            no_launcher = "does nothing without a `launcher`; add one, or remove it"
            yield Mistake(no_launcher, (name, "launches"))
    for index, slider in enumerate(level.sliders):
        row = bodies.named(slider.sets.body or "") if slider.sets.key == "radius" else None
        if row is not None and bodies.has(BlackHole)[row]:
            horizon = "a black hole's radius is its horizon; let the slider set its mass"
            yield Mistake(horizon, ("sliders", index, "sets"))
    for name in level.show if level.mode == "earth" else ():
        if name in ("orbits", "swept_areas"):
            yield Mistake(f"{name} {wrong_mode('earth', 'space')}", ("show",))
