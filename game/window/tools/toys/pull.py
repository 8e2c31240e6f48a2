"""Pull and push: an attractor lies under the pointer while the button is down."""

import numpy as np

from .....components.axes import as_pairs, lengths
from .....systems.drawing.layer import Picture
from .....systems.drawing.theme import faded
from ...controls.gestures import Drag
from ...model.motion import frame_velocity
from ...model.session import Session
from ..aiming import world_point
from .attractor import Attract, Attractor, Hand
from .toy import Toy, draw_reach, reach_of, scale_under

STRENGTH = 1500.0  # window units a second squared, at size 1
LIFT = 2.5  # in Earth mode it is at least this many times gravity
DAMPING = 3.0  # a second; without it, what is pulled in would fly out again
MAX_DAMPED = 2000  # bodies; braking a galaxy would only drain its stars into its core
CROWD = 100  # with more bodies than this in Space, the attractor acts in kicks
KICK_TIME = 1 / 50  # real seconds between them
RIPPLES, ARROWS = 3, 8


class PullTool(Toy):
    name, icon = "pull", "magnet"
    key = "s"
    about = "Pull"
    tooltip = "Hold to pull what is near towards the pointer"
    sign = 1

    def on_hold(self, session: Session, drag: Drag, elapsed: float) -> None:
        scene = session.scene
        if scene.paused or scene.replaying or scene.sim.halted:
            return
        system, new = Hand.of(scene).system, self._attractor(session, drag)
        # Each change restarts the physics, so one that could not be seen is left out.
        if (old := system.attractor) and len(old.place) == len(new.place):
            moved = lengths(old.place_at(new.time) - new.place) > 0.01 * new.reach
            alike = np.allclose([old.reach, old.strength], [new.reach, new.strength], 0.05, 0)
            if alike and not moved:
                return
        scene.perform(Attract(system, new, drag))

    def on_release(self, session: Session, drag: Drag) -> None:
        if (system := Hand.of(session.scene).system).attractor:
            session.scene.perform(Attract(system, None, drag))

    def on_cancel(self, session: Session, drag: Drag) -> None:
        self.on_release(session, drag)

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        if (pointer := session.gestures.pointer) is None:
            return
        color = picture.theme.accent if self.sign > 0 else picture.theme.warning
        draw_reach(session, picture, color)
        reach, ways = reach_of(session), np.exp(2j * np.pi * np.arange(ARROWS) / ARROWS)
        tips = complex(*pointer) + ways * (reach - 12 - 3 * self.sign)
        for wing in (6 + 6j, 6 - 6j):
            ends = tips + self.sign * wing * ways
            picture.canvas.bar(
                as_pairs(tips), as_pairs(ends), 1, faded(color, 0.9 if drag else 0.5)
            )
        if drag:
            shares = (np.arange(RIPPLES) / RIPPLES - self.sign * 0.9 * picture.seconds) % 1
            for share in shares.tolist():
                picture.canvas.ring(pointer, share * reach, faded(color, 1.6 * share * (1 - share)))

    def _attractor(self, session: Session, drag: Drag) -> Attractor:
        scene = session.scene
        world, warp, scale = scene.sim.world, scene.pace.warp, scale_under(scene, drag.end)
        strength = STRENGTH * session.body_options.size**0.5 / scale / warp / warp
        if world.rules.environment.has_ground:
            strength = max(strength, LIFT * abs(world.rules.gravity))
        crowded = world.rules.environment.has_orbits and len(world.bodies) > CROWD
        place = world_point(scene, drag.end)
        return Attractor(
            place,
            frame_velocity(world, scene.camera, place),
            world.time,
            reach_of(session) / scale,
            self.sign * strength,
            max(self.sign, 0) * DAMPING / warp * (len(world.bodies) <= MAX_DAMPED),
            KICK_TIME * warp if crowded else None,
        )


class PushTool(PullTool):
    name, icon = "push", "wind"
    key = "shift+s"
    about = "Push"
    tooltip = "Hold to push what is near away from the pointer"
    sign = -1


def let_go_after_rewind(session: Session) -> None:
    """A rewind can land in the middle of a pull. When play goes on from there, the pull ends."""
    scene, drag = session.scene, session.tools.drag
    system, held = Hand.of(scene).system, drag and isinstance(drag.tool, PullTool)
    if system.attractor and not (held or scene.paused or scene.replaying):
        scene.perform(Attract(system, None))
