"""Checks that a table of bodies suits a level. They work on whole columns, for speed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...components import BlackHole, Bodies, BodyError, Forager, Pinned, Sensor, Shape, Ship
from ...components.checks import SMALLEST_SOLID, check_column
from ...components.overlaps import in_ground
from ...components.part_checks import MAX_SHAPES
from ...components.placed import all_corners
from .. import limits
from ..errors import MAX_LISTED_MISTAKES, Mistake
from ..model.keys import wrong_mode_message
from ..model.settings import Settings
from .layer_checks import misspelt_layers
from .sky_checks import planet_mistakes

_MAX_WALL_OVERLAP = 0.05
"""How far a ball may start inside a wall, as a share of its radius. Resting balls sink a bit."""
MAX_GROUND_OVERLAP = 0.5
"""The same for the ground. A ball that is put one radius above a slope of 60° is this far in."""


def body_mistakes(
    level: Settings, bodies: Bodies, others: Bodies | None = None, started: bool = False
) -> list[Mistake]:
    """Why these bodies cannot join `others` in this level. Each mistake's place starts with a row.

    With `started` the bodies come from a run, so checks that only suit a fresh start are skipped.
    """
    mistakes: list[Mistake] = []
    bad_rows: list[int] = []
    for kind in bodies.kinds:
        try:
            check_column(kind, bodies.column(kind), lambda row: bad_rows.append(row) or "")
        except BodyError as error:
            mistakes.append(Mistake(str(error).removeprefix(": "), (bad_rows[-1],)))

    def refuse(bad: Any, name: str, message: Callable[[int], str]) -> None:
        for row in np.flatnonzero(bad)[:MAX_LISTED_MISTAKES].tolist():
            mistakes.append(Mistake(message(row), (row, name)))

    if bodies.axes == 3 and (why_flat := level.rules().why_flat):
        above, rising = bodies.position[:, 2] != 0, bodies.velocity[:, 2] != 0
        for key, bad in (("position", above), ("velocity", rising & ~above)):
            refuse(bad, key, lambda _: f"leaves the plane, but {why_flat}")
    mistakes += [] if started else misspelt_layers(level, bodies)
    mistakes += planet_mistakes(level, bodies, started)
    if level.environment.solid_bodies:
        massless = (bodies.mass == 0) & ~bodies.has(Sensor)
        refuse(massless, "mass", lambda _: "found 0; a ball needs a mass above 0")
        refuse(bodies.radius == 0, "radius", lambda _: "a ball needs a radius above 0; give one")
        for key, column in (("mass", bodies.mass), ("radius", bodies.radius)):
            tiny = (column > 0) & (column < SMALLEST_SOLID)
            refuse(tiny, key, lambda _: f"it is too small; give at least {SMALLEST_SOLID:g}")
        shapes = bodies.objects(Shape)
        count = len(shapes) + (len(others.objects(Shape)) if shapes and others else 0)
        if count > MAX_SHAPES:
            mistakes.append(Mistake(too_many_shapes(count), (max(shapes), "shape")))
        for bad, message in () if started else _out_of_bounds(level, bodies, shapes):
            refuse(bad & ~bodies.has(Pinned) & ~bodies.has(Sensor), "position", message)
    elif level.integrator == "kepler" and len(bodies) and not started:
        masses = bodies.mass if others is None else np.concatenate([others.mass, bodies.mass])
        massive = np.count_nonzero(masses)
        if massive > 1 and len(masses) > 2:
            message = (
                f"makes {len(masses):,} bodies, {massive:,} with mass, but `integrator: kepler` "
                "takes two bodies, or massless ones around one; use rk4"
            )
            mistakes.append(Mistake(message, (len(bodies) - 1,)))
        refuse(
            bodies.has(BlackHole),
            "black_hole",
            lambda _: "`integrator: kepler` follows Newton's law only; use rk4",
        )
    return mistakes


def _out_of_bounds(
    level: Settings, bodies: Bodies, shapes: dict[int, Shape]
) -> Iterator[tuple[Any, Callable[[int], str]]]:
    """For the floor, the walls and the ground: which bodies are in them, and a row's message."""
    x, y = bodies.position.T[:2]
    # How far each body reaches from its centre in each direction.
    left, below, right, above = reach = np.tile(bodies.radius, (4, 1))
    slack = _MAX_WALL_OVERLAP * bodies.radius
    if shapes:
        rows, corners = all_corners(bodies, shapes)
        arms, firsts = corners - bodies.position[rows, :2], np.unique(rows, return_index=True)[1]
        reach[:, list(shapes)] = np.maximum.reduceat(np.hstack([-arms, arms]), firsts).T
        slack[list(shapes)] = [_MAX_WALL_OVERLAP * shape.half_width for shape in shapes.values()]

    def in_floor(row: int) -> str:
        if row in shapes:
            depth = below[row] - y[row]
            return f"puts the shape {depth:g} below the floor; raise it by at least that much"
        return (
            f"found y = {y[row]:g}, which puts the ball below the floor; "
            f"give y of at least its radius, {below[row]:g}"
        )

    if level.floor or level.borders:
        yield y < below - slack, in_floor
    if box := level.borders:
        beyond = np.maximum(np.maximum(left - x, right + x) - box.width / 2, y + above - box.height)

        def in_wall(row: int) -> str:
            if row in shapes:
                return f"puts the shape {beyond[row]:g} outside the walls; move it in by that much"
            return (
                f"found [{x[row]:g}, {y[row]:g}], which puts the ball outside the walls; "
                f"keep x within ±{box.width / 2 - right[row]:g} "
                f"and y below {box.height - above[row]:g}"
            )

        yield beyond > slack, in_wall
    if level.ground:
        yield (
            in_ground(bodies, (piece.corners for piece in level.ground), MAX_GROUND_OVERLAP),
            lambda row: f"at [{x[row]:g}, {y[row]:g}] it is inside the ground; move it out",
        )


def too_many_shapes(count: int) -> str:
    """The message for a level that would have more boxes and polygons than the limit."""
    return f"makes {count:,} bodies with a shape; the limit is {MAX_SHAPES:,}"


def too_many_bodies(count: int) -> str:
    """The message for a level that would have more bodies than the limit."""
    return f"makes {count:,} bodies; the limit is {limits.BODIES:,}"


def unused_settings(level: Settings, bodies: Bodies) -> Iterator[Mistake]:
    """The settings that have no effect on a level with these bodies."""
    given, has_ship = level.model_fields_set, Ship in bodies.kinds
    unused = () if level.goals else ("launcher", "kit", "stars", "solution")
    if not level.is_mission(bodies):
        unused += ("hint", "limits", "progress")
    for name in unused:
        if getattr(level, name):
            yield Mistake("does nothing without `goals`; add some, or remove it", (name,))
    is_endless = any(x.registration and x.registration.name == "endless" for x in level.systems)
    if is_endless and not (level.environment.has_orbits and bodies.any_has(Forager)):
        needs = "`endless` needs Space, and a body with the component gravbox:Forager"
        yield Mistake(needs, ("systems",))
    elif bodies.any_has(Forager) and not is_endless:
        yield Mistake("a Forager does nothing without `systems: [endless]`; add it", ("bodies",))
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
        if "parts" in keys and not level.kit:
            yield Mistake("does nothing without a `kit`; add one, or remove it", (name, "parts"))
    for index, slider in enumerate(level.sliders):
        row = bodies.named(slider.sets.body or "") if slider.sets.key == "radius" else None
        if row is not None and bodies.has(BlackHole)[row]:
            horizon = "a black hole's radius is its horizon; let the slider set its mass"
            yield Mistake(horizon, ("sliders", index, "sets"))
    for name in () if level.environment.has_orbits else level.show:
        if name in ("orbits", "swept_areas"):
            yield Mistake(f"{name} {wrong_mode_message(level.mode, 'space')}", ("show",))
    wrong, right = (
        ("height", "distance") if level.environment.has_orbits else ("distance", "height")
    )
    if level.graph == wrong:
        yield Mistake(f"{level.mode} mode has no such graph; use `{right}`", ("graph",))
