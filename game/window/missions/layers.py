"""The zones of a mission, and the launcher."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from ....components.axes import with_axes
from ....components.vector import as_vector, coordinates
from ....levels.missions import Area, Goal, Launcher, Situation
from ....systems.drawing.layer import FAR, Layer, Picture
from ....systems.drawing.theme import faded
from ...missions import Refused
from ..model.scene import Scene
from ..overlays.areas import outline_solid, shade


def _on_screen(picture: Picture, place: complex) -> np.ndarray:
    return picture.camera.to_screen(with_axes(coordinates(place), picture.world.bodies.axes))


class ZoneLayer(Layer):
    name = "zones"

    def __init__(
        self, scene: Callable[[], Scene], aiming: Callable[[], object] = lambda: False
    ) -> None:
        self.scene, self.aiming = scene, aiming

    def draw(self, picture: Picture) -> None:
        sim = self.scene().sim
        if (mission := sim.mission) is None or not sim.level.goals:
            return
        now, due = mission.referee.now, list(mission.referee.pending())
        for objective in mission.objectives:
            strength = 1.0 if objective in due else 0.4
            self.draw_goal(picture, objective.goal, now, strength, 0.2 if objective.since else 0.1)
        with suppress(Refused):
            self.draw_launcher(picture, sim.level.launcher, mission.pad())

    def draw_goal(
        self, picture: Picture, goal: Goal, now: Situation, strength: float, fill: float
    ) -> None:
        color = faded(picture.theme.danger if goal.forbids else picture.theme.barycenter, strength)
        with suppress(LookupError):  # it went with a body
            if area := goal.area(now):
                shade(picture, area, color, fill)
                outline_solid(picture, area, color)

    def draw_launcher(self, picture: Picture, launcher: Launcher, pad: Area) -> None:
        canvas, color = picture.canvas, picture.theme.accent
        at = _on_screen(picture, pad.center)
        if not abs(at).max() < FAR:
            return
        if pad.radius or pad.half:
            shade(picture, pad, color, 0.18)
        else:
            if (foot := self._foot(picture, pad.center, launcher.zone.around)) is not None:
                base = np.clip(_on_screen(picture, foot), -FAR, FAR)
                canvas.bar(base, at, 2, faded(picture.theme.wall, 0.5))
            canvas.bar(at, at, 5, color)
            canvas.ring(at, 10, color, 2)
        if not self.aiming():
            swell = picture.seconds % 1.6 / 1.6
            canvas.ring(at, 12 + 22 * swell, faded(color, 0.7 * (1 - swell)))

    def _foot(self, picture: Picture, place: complex, name: str | None) -> complex | None:
        """Where the tower under a launcher stands, if it has one."""
        world = picture.world
        if name is None or (row := world.bodies.named(name)) is None:
            grounded = world.rules.environment.has_ground and world.rules.floor
            return complex(place.real, 0) if grounded else None
        center, radius = as_vector(world.bodies.position[row]), world.bodies.radius.item(row)
        height = abs(place - center)
        return center + (place - center) * radius / height if radius < height < 2 * radius else None
