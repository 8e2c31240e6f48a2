"""The brush: holding the button sprays dust onto orbits, or pours small balls."""

import numpy as np

from ....components.axes import as_pairs
from ....components.palette import PALETTE
from ....systems.drawing.layer import Picture
from ....systems.drawing.theme import faded
from ..controls.gestures import Drag
from ..editing.commands import Spawn
from ..model.playback import LONGEST_FRAME
from ..model.scene import Scene
from ..model.session import Session
from ..ui.widgets import Widgets
from .aiming import tilt_of, world_point
from .body_options import BodyOptions
from .making import orbit_frame, radius_and_mass, with_orbit_velocities, with_symmetry
from .options_panel import draw_body_options
from .orbit_advice import OrbitAdvisor

RADIUS = 34.0  # window units, at size 1
PUFF_INTERVAL = 0.05  # seconds; it sprays in puffs, since each edit restarts the physics


class BrushTool(OrbitAdvisor):
    name, icon = "brush", "spray_can"
    key = "b"
    about = "Spray"
    _since_puff = 0.0

    def tooltip_for(self, session: Session) -> str:
        return session.scene.mode.spray.tooltip

    def on_press(self, session: Session, drag: Drag) -> None:
        self._since_puff = 0.0
        self.on_hold(session, drag, PUFF_INTERVAL)

    def on_hold(self, session: Session, drag: Drag, elapsed: float) -> None:
        self._since_puff += min(elapsed, LONGEST_FRAME)
        if self._since_puff >= PUFF_INTERVAL:
            count, self._since_puff = round(self._since_puff * session.scene.mode.spray.rate), 0.0
            puff = _puff(session.scene, session.body_options, drag, count)
            if len(puff.position):
                session.scene.submit(puff)

    def on_release(self, session: Session, drag: Drag) -> None:
        session.body_options.made += 1

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        if pointer := session.gestures.pointer:
            radius = RADIUS * session.body_options.size
            picture.canvas.ring(pointer, radius, faded(picture.theme.text, 0.35), 1)

    def draw_options(self, ui: Widgets) -> None:
        draw_body_options(ui, dust=not ui.session.scene.mode.spray.size)


def _puff(scene: Scene, options: BodyOptions, drag: Drag, count: int) -> Spawn:
    """Up to `count` bodies at random places under the brush, where there is room."""
    middle, size, random = world_point(scene, drag.end), scene.mode.spray.size, options.random
    turns, depths = random.random((2, count))
    spread = RADIUS * options.size / scene.camera.scale
    offsets = as_pairs(spread * np.sqrt(depths) * np.exp(2j * np.pi * turns))
    places = middle + (offsets if len(middle) == 2 else offsets @ orbit_frame(scene, middle)[1])
    radius, mass = radius_and_mass(scene, options, drag.end, size) if size else (0.0, 0.0)
    motion = with_orbit_velocities(scene, middle, places, tilt=tilt_of(scene, options))
    places, velocities = with_symmetry(scene, options, *motion, radius)
    color = options.rgb() * random.uniform(0.8, 1, (len(places), 1))
    if size and options.color is None:  # balls are large enough for a colour each
        color = PALETTE[random.integers(0, len(PALETTE), len(places))]
    return Spawn(places, velocities, mass, radius, color, trail=False, stroke=drag)
