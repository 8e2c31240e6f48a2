"""What the player does with a scene's camera, and what lies under the pointer."""

import numpy as np

from ....components.camera import CENTER_OF_MASS, NOBODY, Point, as_complex
from ....systems.camera import CameraSystem
from ....systems.drawing.layer import single_rows
from ...modes import MODES
from ...simulation import Simulation
from . import framing

PICK_RADIUS = 7.0  # window units: a click this near a small body's centre is on it
SCROLL = 24.0  # window units for each notch of a trackpad
ZOOM = 1.2  # for each notch of the wheel


class CameraControl:
    def __init__(self, sim: Simulation, camera_system: CameraSystem) -> None:
        self._sim, self._camera_system = sim, camera_system
        self._camera, self._overlays = camera_system.camera, camera_system.overlays
        self.restart()
        self.opening_scale = self._camera.scale

    def restart(self) -> None:
        """Put the selection, the watched body and the camera back to how the level opens."""
        self._overlays.selected, self._overlays.watched = None, self._serial(self._sim.level.watch)
        self.home()

    def home(self) -> None:
        """Go to the view that the level opens with."""
        framing.open_view(self._sim.level, self._camera_system)

    def fit(self) -> None:
        """Bring all the bodies into view."""
        self._camera.frame(*framing.fit(self._sim.world, self._camera))

    def zoom(self, notches: float, at: Point) -> None:
        least, most = (self.opening_scale * x for x in MODES[self._sim.level.mode].zoom_range)
        scale, camera = self._camera.scale, self._camera
        wanted = scale * ZOOM ** min(max(notches, -10), 10)
        if camera.follow != NOBODY and camera.center == (0, 0):  # keep it in the middle
            at = camera.size[0] / 2, camera.size[1] / 2
        camera.zoom(min(max(wanted, min(least, scale)), max(most, scale)) / scale, at)

    def scroll(self, dx: float, dy: float) -> None:
        """Pan by a trackpad's notches."""
        self._camera.pan(-SCROLL * dx, -SCROLL * dy)

    def toggle_follow(self) -> None:
        """Follow the selected body, or with none the centre of mass; or stop following it."""
        selected, followed = self._overlays.selected, self._camera.follow
        following = followed == selected if selected else followed != NOBODY
        self._camera_system.follow(NOBODY if following else selected or CENTER_OF_MASS)

    def body_at(self, point: Point, dust: bool = True) -> int | None:
        """The serial of the body under a point of the screen. A small one wins over a large.

        Without `dust`, only the selected body and those that are drawn singly count.
        """
        bodies, camera = self._sim.bodies, self._camera
        gaps = abs(as_complex(camera.to_screen(bodies.position)) - complex(*point))
        reach = np.maximum(bodies.radius * camera.scale_at(bodies.position) + 2, PICK_RADIUS)
        hits = np.flatnonzero(gaps <= reach)
        if not dust:
            world = self._sim.world
            world.trails.fit(bodies, world.rules.trail_duration)  # an edit may precede the frame
            single = np.isin(hits, single_rows(world, camera))
            hits = hits[single | (bodies.serial[hits] == self._overlays.selected)]
        if not len(hits):
            return None
        # Of bodies that share a dot, the heaviest is meant.
        return bodies.serial.item(
            hits[np.lexsort((-bodies.mass[hits], (gaps + reach)[hits] // 4))[0]]
        )

    def as_keys(self) -> dict[str, object]:
        """The `camera` of a level that opens with this view."""
        camera = self._camera
        keys: dict[str, object] = {"center": (camera.middle.real, camera.middle.imag)}
        follow = "center_of_mass" if camera.follow == CENTER_OF_MASS else self._name(camera.follow)
        if follow:
            keys = {"center": camera.center, "follow": follow}
            if toward := self._name(camera.toward):
                keys["rotate_with"] = toward
        return {**keys, "width": camera.size[0] / camera.scale}

    def _name(self, serial: int) -> str | None:
        """The name by which a file can refer to a body, if there is one."""
        bodies = self._sim.world.bodies
        row = bodies.find(serial)
        return (
            bodies.label(row)
            if row is not None and bodies.named(bodies.label(row)) == row
            else None
        )

    def _serial(self, name: str | None) -> int | None:
        return framing.serial(self._sim.world.bodies, name)
