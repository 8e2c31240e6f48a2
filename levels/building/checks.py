"""What a level asks of its bodies, checked on whole columns."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...components import Bodies, BodyError, Pinned
from ...components.checks import check_column
from ..errors import MOST_LISTED, Mistake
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
    return mistakes
