"""The ring tool: a click lays a ring of dust through the pointer."""

import numpy as np

from ....components.camera import Point, as_pairs
from ....systems.drawing.layer import Picture
from ....systems.physics.moons import site_at, site_center
from ..controls.gestures import Drag
from ..editing.commands import Spawn
from ..model.session import Session
from ..ui.widgets import Widgets
from .making import with_orbit_velocities, world_point
from .options_panel import draw_body_options
from .orbit_advice import OrbitClickTool
from .placing import vacant

SPECKS = 240  # in one ring
HALF_WIDTH = 0.04  # as a share of the ring's radius


class RingTool(OrbitClickTool):
    name = "ring"
    key = "e"
    about = "Add a ring"
    tooltip = "Click to lay a ring of dust around what rules there"

    def spawn_at(self, session: Session, at: Point) -> Spawn:
        scene, options = session.scene, session.body_options
        world, middle, turns = scene.sim.world, world_point(scene, at), np.arange(SPECKS)
        site = site_at(world.bodies, world.rules, as_pairs(middle))
        center = complex(*site_center(world.bodies, site.primary)[:2]) if site else 0j
        # The golden ratio spreads the specks evenly across the ring.
        spread = HALF_WIDTH * options.size * (2 * (turns * 0.618034 % 1) - 1)
        places = center + (middle - center) * (1 + spread) * np.exp(2j * np.pi * turns / SPECKS)
        places, velocities = with_orbit_velocities(scene, middle, places[vacant(world, places, 0)])
        return Spawn(as_pairs(places), as_pairs(velocities), 0.0, 0.0, options.rgb(), trail=False)

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        if drag and not self.grip:
            ring = self.spawn_at(session, drag.end)
            specks = picture.camera.to_screen(ring.position)
            picture.canvas.bar(specks, specks, 1.2, (*picture.theme.paint(ring.color), 0.7))

    def draw_options(self, ui: Widgets) -> None:
        draw_body_options(ui, dust=True)
