"""Giving a mission a kit, and adding parts to it with sizes that suit the view."""

from itertools import chain, count
from typing import Any

from ....components import Name
from ....levels.errors import KeyPath
from ....levels.missions.kit import KitEntry
from ..building.joint_defaults import MOTOR_SPIN, motor_torque, spring_constants
from ..model.scene import Scene
from . import defaults
from .fields import fields_of
from .plan import KIT, Plan

PART_KINDS = [field.key for field in fields_of(KitEntry)]
_FIRST_KIND = "ramp"
_TITLES = {"ball": "Weight"}  # the Ball tool gives the names Ball 1, Ball 2 and so on


def with_kit_zone(scene: Scene, zone: dict[str, Any]) -> dict[KeyPath, Any]:
    """The edits that let the player build in a zone. A new kit starts with one part."""
    if Plan.of(scene).mission.kit:
        return {(*KIT, "zone"): zone}
    return {KIT: {"zone": zone, "parts": [_new_part(scene, _FIRST_KIND)]}}


def add_part(scene: Scene, kind: str) -> str | None:
    """Returns what is wrong, if it cannot be added."""
    plan = Plan.of(scene)
    path = *KIT, "parts", len(plan.mission.kit.parts)
    if not (problem := plan.attempt({path: _new_part(scene, kind)})):
        plan.chosen = path
    return problem


def _new_part(scene: Scene, kind: str) -> dict[str, Any]:
    rules = scene.sim.world.rules
    size, mass = defaults.typical(scene, "length"), defaults.typical(scene, "mass")

    def length(factor: float) -> str:
        return defaults.written(scene, factor * size, "length", 1)

    weight = defaults.written(scene, mass, "mass", 2)
    required = {
        "ramp": {"length": length(4), "thickness": length(0.2)},
        "block": {"shape": {"box": [length(1), length(1)]}, "mass": weight},
        "ball": {"radius": length(0.4), "mass": weight},
        "spring": {"stiffness": spring_constants(rules, [float(mass)], 4 * size)[0]},
        "motor": {"spin": round(MOTOR_SPIN), "torque": motor_torque(rules, mass, 4 * size, True)},
    }
    return {kind: {"name": _free_title(scene, kind), "count": 1, **required.get(kind, {})}}


def _free_title(scene: Scene, kind: str) -> str:
    """Placed parts are called Ramp 1 and so on, which no body, joint or other part may be."""
    bodies, kit = scene.sim.bodies, Plan.of(scene).mission.kit
    names = [*bodies.column(Name)[bodies.has(Name)], *(x.name for x in bodies.parts.values())]
    taken = {name.rpartition(" ")[0].casefold() for name in names}
    taken |= {part.title.casefold() for part in (kit.stock if kit else ())}
    first = _TITLES.get(kind, kind.capitalize())
    titles = chain([first], (f"{first} type {number}" for number in count(2)))
    return next(title for title in titles if title.casefold() not in taken)
