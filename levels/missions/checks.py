"""What the parts of a mission ask of each other."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...components import Ship
from ...systems.thrust import FIXED, ORBITAL
from ..errors import Mistake

if TYPE_CHECKING:
    from ...components import Bodies
    from ..model.level import Level


def mission_mistakes(level: Level, bodies: Bodies) -> Iterator[Mistake]:
    """Those that show only once the level's bodies are made."""
    ships, launcher = int((bodies.column(Ship) > 0).sum()), level.launcher
    if ships > 1:
        yield Mistake(f"{ships} bodies have `thrust`; the player steers one", ("bodies",))
    if not level.goals:
        for name in ("launcher", "stars", "solution"):
            if getattr(level, name):
                yield Mistake("does nothing without `goals`; add some, or remove it", (name,))
    elif all(goal.forbids for goal in level.goals) and not (level.limits and level.limits.time):
        yield Mistake("there is nothing to reach; add a goal, or `limits: {time}`", ("goals",))
    if launcher and level.mode == "earth" and not (launcher.mass and launcher.radius):
        yield Mistake("a ball needs a mass and a radius above 0; give both", ("launcher",))
    for index, goal in enumerate(level.goals):
        if not (goal.body or ships or launcher):
            remedy = "name a `body`, add a `launcher`, or give a body `thrust`"
            yield Mistake(f"nobody can do this; {remedy}", ("goals", index))
        if goal.only not in (None, level.mode):
            yield Mistake(f"needs `mode: {goal.only}`", ("goals", index))
    directions = ORBITAL if level.orbital else FIXED
    for index, action in enumerate(level.solution):
        if action.thrust is None and not launcher:
            yield Mistake("there is no `launcher`; add one", ("solution", index, "launch"))
        elif action.thrust and not ships:
            yield Mistake("there is no ship; give a body `thrust`", ("solution", index, "thrust"))
        elif action.thrust and action.thrust not in directions:
            remedy = f"use {', '.join(directions)}, or change `steering`"
            yield Mistake(f"the player has no such key; {remedy}", ("solution", index, "thrust"))
