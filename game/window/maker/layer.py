"""Draws the mission in the making as it will be in play, with rings on its goals' bodies."""

from contextlib import suppress

import numpy as np

from ....levels.missions import Launcher
from ....systems.drawing.layer import FAR, Picture
from ....systems.drawing.theme import faded
from ..missions.layers import ZoneLayer
from ..overlays.areas import shade
from .plan import Plan
from .zones import on_screen


class PlanLayer(ZoneLayer):
    name = "plan"

    def draw(self, picture: Picture) -> None:
        if (scene := self.scene()).made_in is not scene:
            return
        plan, theme, bodies = Plan.of(scene), picture.theme, scene.sim.bodies
        mission, now = plan.preview or plan.mission, plan.now
        for index, goal in enumerate(mission.goals):
            is_chosen = plan.chosen == ("goals", index)
            self.draw_goal(picture, goal, now, 1.0, 0.2 if is_chosen else 0.1)
            color = faded(theme.danger if goal.forbids else theme.barycenter, 0.9)
            rows = [row for row in map(bodies.named, goal.needs()) if row is not None]
            for row in rows:
                at = np.array(on_screen(scene, now.place(row)))
                radius = picture.camera.discs(bodies.position[[row]], bodies.radius[[row]])[1][0]
                if max(abs(at).max(), radius) < FAR:
                    picture.canvas.ring(at, radius + 7, color, 2.5 if is_chosen else 1.5)
        for zone in dict.fromkeys(map(kit.zone_of, kit.stock)) if (kit := mission.kit) else ():
            shade(picture, area := zone.at(now), faded(theme.accent, 0.8), 0.12)
            middle = np.clip(on_screen(scene, area.center), -FAR, FAR)  # where it is dragged
            picture.canvas.ring(middle, 6, theme.accent, 2)
        launcher: Launcher | None = mission.launcher
        if launcher:
            with suppress(LookupError):
                self.draw_launcher(picture, launcher, launcher.zone.at(now))
