"""The mouse in a mission: a drag from anywhere aims the launcher."""

import cmath
import math

import numpy as np

from ....components.camera import Point, as_pairs
from ....components.palette import PALETTE
from ....systems.physics.compiler import Floats
from ...missions import Mission, Refused
from ...missions.aim import FULL_PULL, thrown
from ..controls.gestures import Button, Drag, Gestures
from ..controls.tool import Kind
from ..editing.commands import Spawn
from ..model.motion import along_screen, along_world, frame_velocity
from ..model.notices import Notice
from .moves import Launch

NEAR = 30.0  # window units: a press further than this from the launch zone starts at its centre


class MissionGestures(Gestures):
    """Outside a mission it is the ordinary mouse."""

    @property
    def launch(self) -> Launch | None:
        """What releasing the button now would launch."""
        drag = self.drag
        try:
            return self._launch(drag) if drag and drag.moved and self._aims(drag) else None
        except Refused:
            return None

    @property
    def aim(self) -> Spawn | None:
        mission, launch = self._mission, self.launch
        if mission is None or launch is None:
            return super().aim
        sim = self._scene().sim
        launcher, flow = sim.level.launcher, mission.pad().flow(launch.place)
        color = launcher.color or PALETTE[(sim.bodies.next_serial - 1) % len(PALETTE)]
        motion = as_pairs([launch.place]), as_pairs([launch.velocity + flow])
        return Spawn(*motion, launcher.mass, launcher.radius, np.array(color))

    def arrow(self, place: complex, velocity: np.ndarray | complex) -> tuple[Floats, Floats]:
        """On the screen, the start and the tip of the arrow of a launch, or the tips of many."""
        camera = self._scene().camera
        start, pull = camera.to_screen(as_pairs(place)), velocity * self._pull_per_speed
        return start, start + as_pairs(along_screen(camera, place, pull + self._carried(place)))

    def using(self, kind: Kind) -> bool:
        return super().using(kind) and not (self._mission and kind == "fling")

    def release(self, at: Point, button: Button) -> None:
        drag, scene = self.drag, self._scene()
        if drag is None or drag.button != button or not self._aims(drag):
            super().release(at, button)
            return
        self.move(at)
        self.cancel()
        if not drag.moved:
            scene.overlays.selected = scene.view.body_at(at)
        elif scene.ready:
            try:
                if scene.perform(self._launch(drag)):
                    scene.paused = False
            except Refused as refused:
                scene.notices["refused"] = Notice(str(refused), "problem")

    @property
    def _mission(self) -> Mission | None:
        sim = self._scene().sim
        return sim.mission if sim.level.goals else None

    def _aims(self, drag: Drag) -> bool:
        return bool(self._mission) and drag.button == "left" and self.kind == "fling"

    def _take_hold(self, drag: Drag) -> None:
        """In a mission a drag aims, even if it starts on a ball."""
        if not self._mission:
            super()._take_hold(drag)

    def _launch(self, drag: Drag) -> Launch:
        """The launch that is seen to go along a drag, or the nearest that the launcher allows."""
        scene, mission = self._scene(), self._mission
        assert mission
        pad, camera = mission.pad(), scene.camera
        start = complex(*camera.to_world(drag.start))
        place = pad.nearest(start if pad.outside(start) * camera.scale < NEAR else pad.center)
        pull = along_world(camera, place, complex(*drag.end) - complex(*drag.start))
        carried = self._carried(place)
        pull = _within_reach(pull, carried)
        return Launch(place, thrown(scene.sim.level.launcher, pull - carried))

    def _carried(self, place: complex) -> complex:
        """How the launcher is seen to move, as the drag that would give that velocity."""
        scene, mission = self._scene(), self._mission
        assert mission
        still = frame_velocity(scene.sim.world, scene.camera, np.array(place))
        return complex(mission.pad().flow(place) - still) * self._pull_per_speed

    @property
    def _pull_per_speed(self) -> float:
        return FULL_PULL / self._scene().sim.level.launcher.speed


def _within_reach(pull: complex, carried: complex) -> complex:
    """Make a pull shorter or longer until it is within FULL_PULL of `carried`, if that can be."""
    way = cmath.rect(1, cmath.phase(pull))
    center = carried / way
    if abs(center.imag) > FULL_PULL:
        return pull
    half = math.sqrt(FULL_PULL**2 - center.imag**2)
    return way * min(max(abs(pull), center.real - half), center.real + half)
