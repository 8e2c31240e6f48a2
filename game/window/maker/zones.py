"""The zones of the mission on the screen: which one the pointer is on, and moving or sizing it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ....components.axes import with_axes
from ....components.camera import Point
from ....components.vector import as_vector, coordinates
from ....levels import Level
from ....levels.errors import KeyPath
from ....levels.missions import Area, Zone
from ..controls.gestures import Drag
from ..model.scene import Scene
from .defaults import written
from .plan import KIT, LAUNCHER, Plan

RIM = 7.0  # window units on either side of an edge, where a drag sizes the zone
LEAST_REACH = 14.0  # window units around a small zone's centre, where a drag moves it
_DIGITS = 4


@dataclass(frozen=True)
class Grip:
    """A zone that the pointer has hold of."""

    owner: KeyPath
    """The launcher, the goal, the kit or the part of the kit."""
    path: KeyPath
    zone: Zone
    area: Area
    sizes: bool = False
    """Whether it is held by its edge."""

    def dragged(self, scene: Scene, drag: Drag) -> dict[KeyPath, Any]:
        """The edits that a drag makes."""
        area, zone = self.area, self.zone
        start, end = (point_at(scene, each, area.center) for each in (drag.start, drag.end))
        if not self.sizes:
            center = as_vector(zone.center) + area.unturned(end - start)
            return {(*self.path, "center"): written_point(scene, center)}
        reach, least = area.unturned(end - area.center), RIM / scene.camera.scale
        if area.half:
            sizes = {"width": 2 * abs(reach.real), "height": 2 * abs(reach.imag)}
        else:
            is_inner = abs(start - area.center) < (area.inner + area.radius) / 2 and area.inner
            sizes = {"inner" if is_inner else "radius": abs(reach)}
        return {(*self.path, k): written(scene, max(x, least), "length") for k, x in sizes.items()}


def grips(plan: Plan, mission: Level) -> Iterator[Grip]:
    """One for each zone."""
    owners = [(LAUNCHER, LAUNCHER, mission.launcher)] if mission.launcher else []
    owners += [(("goals", i), plan.goal_keys(i), x) for i, x in enumerate(mission.goals)]
    if kit := mission.kit:
        owners += [(KIT, KIT, kit)]
        owners += [((*KIT, "parts", i), plan.part_keys(i), x) for i, x in enumerate(kit.stock)]
    for owner, path, model in owners:
        for name, zone in vars(model).items():
            if isinstance(zone, Zone):
                with suppress(LookupError):
                    yield Grip(owner, (*path, name), zone, zone.at(plan.now))


def grip_at(scene: Scene, at: Point) -> Grip | None:
    """The zone under a point of the screen. An edge wins, and then the smallest zone.

    Goals are drawn inside a kit's zones, so those are held only by the edge or the centre.
    """
    plan, found = Plan.of(scene), []
    for grip in grips(plan, plan.mission):
        point, scale = point_at(scene, at, grip.area.center), scene.camera.scale
        gap, size = grip.area.outside(point) * scale, grip.area.radius + abs(grip.area.half)
        is_central = abs(point - grip.area.center) * scale < LEAST_REACH
        on_edge = abs(gap) < RIM and size > 0 and not is_central
        if on_edge or is_central or (gap < 0 and grip.owner[:1] != KIT):
            found.append((not on_edge, size, replace(grip, sizes=on_edge)))
    return min(found, key=lambda each: each[:2])[2] if found else None


def point_at(scene: Scene, at: Point, level_with: complex = 0j) -> complex:
    """The point of the world under the pointer. In three dimensions, level with another."""
    camera = scene.camera
    if scene.sim.bodies.axes == 2:
        return as_vector(camera.to_world(at).tolist())
    point = camera.to_space(at, with_axes(coordinates(level_with), 3), camera.workable())
    return as_vector(point.tolist())


def on_screen(scene: Scene, point: complex) -> Point:
    x, y = scene.camera.to_screen(with_axes(coordinates(point), scene.sim.bodies.axes)).tolist()
    return x, y


def written_point(scene: Scene, point: complex) -> list[Any]:
    """A point with enough digits to be right to a pixel."""
    pixels = abs(point) * scene.camera.scale
    digits = max(_DIGITS, len(f"{pixels:.0f}") + 1)
    numbers = [x if abs(x) * scene.camera.scale > 0.01 else 0.0 for x in coordinates(point)]
    return [written(scene, x, "length", digits) for x in numbers[: 3 if any(numbers[2:]) else 2]]
