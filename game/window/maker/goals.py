"""Adding a goal of any kind, with a fitting value for each key that it must have."""

from typing import Any

import numpy as np

from ....components import Name, Pinned
from ....levels.missions import GOALS, Goal, Zone
from ....levels.model.keys import KeyModel
from ..editing.commands import Edit
from ..model.scene import Scene
from . import defaults
from .fields import KeyField, fields_of
from .plan import Plan


def kinds_of_goal(scene: Scene) -> dict[str, type[Goal]]:
    """Those that work in the scene's mode, with the ones that a program has registered."""
    return {name: x for name, x in GOALS.items() if x.only in (None, scene.sim.level.mode)}


def target_key(kind: type[Goal]) -> str | None:
    """The key that names the body which a goal is about, if it has one."""
    return next((x.key for x in fields_of(kind) if x.is_body and x.key != "body"), None)


def add_goal(scene: Scene, kind: str, serial: int | None = None, **keys: Any) -> str | None:
    """`serial` is the body that it is about. Returns what is wrong, if it cannot be added."""
    model, stroke, plan = GOALS[kind], object(), Plan.of(scene)
    if plan.mission.kit and not (plan.mission.launcher or plan.has_ship):
        if (mover := _moved_by_machine(scene, serial)) is None:
            return "the machine needs something to move; draw a ball first"
        keys["body"] = name_for(scene, mover, stroke)
    if serial and (key := target_key(model)):
        keys[key] = name_for(scene, serial, stroke)
    return plan.add_goal(kind, keys | _required(scene, model, keys), stroke)


def name_for(scene: Scene, serial: int, stroke: object) -> str:
    """A name that stands for this body alone. If it has none, it is given one."""
    bodies, names = scene.sim.bodies, Plan.of(scene).names
    name = bodies.column(Name)[bodies.row(serial)]
    if names.count(name) != 1:
        free = (f"{name or 'Target'} {number}" for number in range(1, len(names) + 2))
        name = next(each for each in free if each not in names)
        scene.perform(Edit(serial, name=name, stroke=stroke))
    return name


def _moved_by_machine(scene: Scene, target: int | None) -> int | None:
    """The body of a new goal: the selected one, or that of the last goal, or the smallest."""
    bodies, goals = scene.sim.bodies, Plan.of(scene).mission.goals
    loose = np.flatnonzero(~bodies.has(Pinned) & (bodies.serial != (target or 0)))
    earlier = [bodies.named(goal.body) for goal in reversed(goals) if goal.body]
    rows = bodies.find(scene.overlays.selected or 0), *earlier
    for row in (*rows, *loose[bodies.radius[loose].argsort()[:1]]):
        if row is not None and row in loose:
            return bodies.serial.item(row)
    return None


def _required(scene: Scene, model: type[KeyModel], given: dict[str, Any]) -> dict[str, Any]:
    missing = (field for field in fields_of(model) if field.required and field.key not in given)
    return {field.key: _first_value(scene, field) for field in missing}


def _first_value(scene: Scene, field: KeyField) -> Any:
    if field.model is Zone:
        center = [defaults.written(scene, x, "length") for x in scene.camera.target[:2].tolist()]
        radius = defaults.written(scene, defaults.typical(scene, "length"), "length")
        return {"center": center, "radius": radius}
    if field.model:
        return _required(scene, field.model, {})
    if field.is_body:
        return next(iter(Plan.of(scene).names), "")
    if dimension := field.dimension:
        return defaults.written(scene, defaults.typical(scene, dimension), dimension, 2)
    return field.label if field.is_text else [0, 0] if tuple[float, ...] in field.parts else 1
