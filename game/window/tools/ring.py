"""The ring tool: a click lays a ring of dust through the pointer."""

import numpy as np

from ....components.axes import as_pairs
from ....components.camera import Point
from ....systems.drawing.layer import Picture
from ..controls.gestures import Drag
from ..editing.commands import Spawn
from ..model.session import Session
from ..ui.widgets import Widgets
from .aiming import tilt_of, world_point
from .making import orbit_frame, with_orbit_velocities
from .options_panel import draw_body_options
from .orbit_advice import OrbitClickTool
from .room import vacant

SPECKS = 240  # in one ring
HALF_WIDTH = 0.04  # as a share of the ring's radius


class RingTool(OrbitClickTool):
    name, icon = "ring", "ring"
    key = "e"
    about = "Add a ring"
    tooltip = "Click to lay a ring of dust around what rules there"

    def spawn_at(self, session: Session, at: Point) -> Spawn:
        scene, options = session.scene, session.body_options
        world, middle, turns = scene.sim.world, world_point(scene, at), np.arange(SPECKS)
        center, plane = orbit_frame(scene, middle)
        # The golden ratio spreads the specks evenly across the ring.
        spread = HALF_WIDTH * options.size * (2 * (turns * 0.618034 % 1) - 1)
        arm = complex(*plane @ (middle - center))
        places = center + as_pairs(arm * (1 + spread) * np.exp(2j * np.pi * turns / SPECKS)) @ plane
        tilt = tilt_of(scene, options)
        places, velocities = with_orbit_velocities(scene, middle, places, tilt=tilt)
        free = vacant(world, places, 0)
        return Spawn(places[free], velocities[free], 0.0, 0.0, options.rgb(), trail=False)

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        if drag and not self.grip:
            ring = self.spawn_at(session, drag.end)
            specks = picture.camera.to_screen(ring.position)
            picture.canvas.bar(specks, specks, 1.2, (*picture.theme.paint(ring.color), 0.7))

    def draw_options(self, ui: Widgets) -> None:
        draw_body_options(ui, dust=True)
