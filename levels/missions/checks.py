"""Checks that the parts of a mission fit together."""

from __future__ import annotations

from collections.abc import Iterator

from ...components import Bodies, Ship
from ...components.mission import FIXED, ORBITAL, OUT_OF_PLANE
from ..errors import Mistake
from ..model.settings import Settings
from .assembly import kit_mistakes


def mission_mistakes(level: Settings, bodies: Bodies) -> Iterator[Mistake]:
    """The mistakes in a mission that can be found only once its bodies are made."""
    ships, launcher = int((bodies.column(Ship) > 0).sum()), level.launcher
    if ships > 1:
        yield Mistake(f"{ships} bodies have `thrust`; the player steers one", ("bodies",))
    if (
        level.goals
        and all(goal.forbids for goal in level.goals)
        and not (level.limits and level.limits.time)
    ):
        yield Mistake("there is nothing to reach; add a goal, or `limits: {time}`", ("goals",))
    if launcher and level.environment.solid_bodies and not (launcher.mass and launcher.radius):
        yield Mistake("a ball needs a mass and a radius above 0; give both", ("launcher",))
    for index, goal in enumerate(level.goals):
        if not (goal.body or ships or launcher):
            remedy = "name a `body`, add a `launcher`, or give a body `thrust`"
            yield Mistake(f"nobody can do this; {remedy}", ("goals", index))
        if goal.only not in (None, level.mode):
            yield Mistake(f"needs `mode: {goal.only}`", ("goals", index))
    if why_flat := level.rules().why_flat:
        for place in out_of_plane(level):
            yield Mistake(f"leaves the plane, but {why_flat}", place)
    yield from kit_mistakes(level, bodies)
    directions = ORBITAL if level.orbital else FIXED
    for index, action in enumerate(level.solution):
        if action.launch is not None and not launcher:
            yield Mistake("there is no `launcher`; add one", ("solution", index, "launch"))
        elif action.thrust and not ships:
            yield Mistake("there is no ship; give a body `thrust`", ("solution", index, "thrust"))
        elif action.thrust and action.thrust not in directions:
            remedy = f"use {', '.join(directions)}, or change `steering`"
            yield Mistake(f"the player has no such key; {remedy}", ("solution", index, "thrust"))


def out_of_plane(level: Settings) -> list[tuple[str | int, ...]]:
    """The place in the level of each zone and each action that needs a third axis."""
    owners = {("goals", index): goal for index, goal in enumerate(level.goals)}
    places: list[tuple[str | int, ...]] = [
        place
        for place, owner in (*owners.items(), (("launcher",), level.launcher))
        if (zone := getattr(owner, "zone", None)) and (zone.depth or any(zone.center[2:]))
    ]
    for index, action in enumerate(level.solution):
        if (
            any((action.launch or ())[2:])
            or any(action.offset[2:])
            or action.thrust in OUT_OF_PLANE
        ):
            places.append(("solution", index))
    return places
