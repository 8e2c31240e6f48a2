"""The zones of a mission, the launcher, and the ship with its flame."""

import math
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from ....components.camera import as_complex, as_pairs
from ....levels.missions import Area
from ....systems.drawing.layer import FAR, Layer, Picture
from ....systems.drawing.theme import faded
from ....systems.thrust import ship_row
from ...missions import Refused
from ..model.scene import Scene
from ..overlays.areas import shade

_DART = np.array([12, -8 + 8j, -4, -8 - 8j, 12])  # window units, heading along +x
_BLOB = 9.0  # window units: a ship of a larger radius is shown as the ball that it is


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
        theme, now, due = picture.theme, mission.referee.now, list(mission.referee.pending())
        for objective in mission.objectives:
            color = theme.danger if objective.goal.forbids else theme.barycenter
            strength = 1.0 if objective in due else 0.4
            with suppress(LookupError):  # it went with a body
                if area := objective.goal.area(now):
                    shade(picture, area, faded(color, strength), 0.2 if objective.since else 0.1)
        with suppress(Refused):
            self._launcher(picture, mission.pad())

    def _launcher(self, picture: Picture, pad: Area) -> None:
        canvas, camera, color = picture.canvas, picture.camera, picture.theme.accent
        at = camera.to_screen(as_pairs(pad.center))
        if not abs(at).max() < FAR:
            return
        if pad.radius or pad.half:
            shade(picture, pad, color, 0.18)
        else:
            if (foot := self._foot(picture, pad.center)) is not None:
                base = np.clip(camera.to_screen(as_pairs(foot)), -FAR, FAR)
                canvas.bar(base, at, 2, faded(picture.theme.wall, 0.5))
            canvas.bar(at, at, 5, color)
            canvas.ring(at, 10, color, 2)
        if not self.aiming():
            swell = picture.seconds % 1.6 / 1.6
            canvas.ring(at, 12 + 22 * swell, faded(color, 0.7 * (1 - swell)))

    def _foot(self, picture: Picture, place: complex) -> complex | None:
        """Where the tower under a launcher stands, if it has one."""
        world, name = picture.world, self.scene().sim.level.launcher.zone.around
        if name is None or (row := world.bodies.named(name)) is None:
            grounded = world.rules.environment.has_ground and world.rules.floor
            return complex(place.real, 0) if grounded else None
        center, radius = complex(*world.bodies.position[row]), world.bodies.radius[row]
        height = abs(place - center)
        return center + (place - center) * radius / height if radius < height < 2 * radius else None


class ShipLayer(Layer):
    name = "ship"

    def __init__(self, scene: Callable[[], Scene]) -> None:
        self.scene = scene

    def draw(self, picture: Picture) -> None:
        mission, bodies = self.scene().sim.mission, picture.world.bodies
        if mission is None or (row := ship_row(bodies)) is None:
            return
        engine, camera, canvas = mission.engine, picture.camera, picture.canvas
        place, radius = complex(*bodies.position[row]), float(picture.radius_of(row))

        def seen(offset: complex) -> complex:
            return complex(as_complex(camera.to_screen(as_pairs(place + offset / camera.scale))))

        def pointing(direction: complex) -> complex:
            step = seen(direction / (abs(direction) or 1)) - seen(0)
            return step / abs(step) if step else 1j

        at, push = seen(0), engine.push
        if not abs(at) < FAR:
            return
        if push:
            back, length = -pointing(push), 20 + 5 * math.sin(47 * picture.seconds)
            along = np.linspace(0, 1, 12)
            puffs = as_pairs(at + back * (max(radius, 5) + 2 + length * along))
            canvas.bar(puffs, puffs, 5 - 4 * along, faded(picture.theme.danger, 0.5))
            canvas.bar(puffs[:7], puffs[:7], 3 - 4 * along[:7], picture.theme.warning)
            canvas.flush()
        if radius > _BLOB:
            canvas.ring(as_pairs(at), radius + 3, picture.theme.text, 2)
            return
        heading = pointing(engine.motion if engine.orbital else 1j + 0.35 * push.real)
        hull, color = as_pairs(at + heading * _DART), (*picture.colors(row).tolist(), 1)
        canvas.triangles(hull[[0, 1, 2, 0, 2, 3]], color)
        canvas.bar(hull[:-1], hull[1:], 0.9, color)
