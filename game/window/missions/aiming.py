"""The mouse in a mission: a drag from anywhere aims the launcher."""

import cmath

import numpy as np

from ....components.camera import Point, as_complex, as_pairs
from ....components.palette import PALETTE
from ...missions import Mission, Refused
from ...missions.aim import thrown
from ..controls.gestures import Button, Drag, Gestures
from ..controls.tool import Kind
from ..editing.commands import Spawn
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

    def _launch(self, drag: Drag) -> Launch:
        scene, mission = self._scene(), self._mission
        assert mission
        pad, camera = mission.pad(), scene.camera
        start, end = as_complex(camera.to_world([drag.start, drag.end])).tolist()
        place = pad.nearest(start if pad.outside(start) * camera.scale < NEAR else pad.center)
        length = abs(complex(*drag.end) - complex(*drag.start))
        pull = cmath.rect(length, cmath.phase(end - start))
        return Launch(place, thrown(scene.sim.level.launcher, pull))
