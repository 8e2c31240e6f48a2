"""Keep the camera on what it follows, and bend its sheet. Writes Camera and Overlays."""

import cmath

import numpy as np

from ..components import Bodies, Camera, Overlays
from ..components.camera import CENTER_OF_MASS, NOBODY, as_complex
from .core.system import System
from .drawing.wells import shape_sheet
from .events import Merged
from .physics.orbits import center_of_mass


class CameraSystem(System):
    """In Space, trails are recorded in the camera's frame, so they show the motion seen from it."""

    name = "camera"

    def __init__(self, camera: Camera, overlays: Overlays) -> None:
        self.camera, self.overlays = camera, overlays
        self.carries_trails = True
        """If not, the camera follows, and the trails show the motion in the level's own frame."""

    def process(self, *_: object) -> None:
        camera, overlays, bodies = self.camera, self.overlays, self.world.bodies
        if _gone(bodies, camera.follow):
            self.follow(NOBODY)
        elif _gone(bodies, camera.toward):
            camera.toward = NOBODY
        if overlays.selected is not None and _gone(bodies, overlays.selected):
            overlays.selected = None
        if camera.follow != NOBODY:
            origin, angle = pose(bodies, camera.follow, camera.toward)
            camera.origin, camera.angle = (origin.real, origin.imag), angle
        if self.world.rules.mode == "space":
            frame = (camera.follow, camera.toward) if self.carries_trails else ()
            self.world.trails.set_frame(*frame)
        if camera.perspective:
            camera.perspective.sheet = shape_sheet(self.world, camera)

    def follow(self, target: int, toward: int = NOBODY, *, trails: bool = True) -> None:
        """Centre on a serial or CENTER_OF_MASS. With NOBODY, stay where the view is."""
        camera, middle, self.carries_trails = self.camera, self.camera.middle, trails
        camera.follow, camera.toward, camera.origin, camera.angle = target, toward, (0, 0), 0
        camera.center = (middle.real, middle.imag) if target == NOBODY else (0, 0)

    def merged(self, event: Merged) -> None:
        """Whatever was on an absorbed body passes to the one that absorbed it."""

        def heir(serial: int) -> int:
            found = np.flatnonzero(event.absorbed == serial)
            return event.survivors.item(found[0]) if len(found) else serial

        camera, overlays = self.camera, self.overlays
        camera.follow, camera.toward = heir(camera.follow), heir(camera.toward)
        if camera.toward == camera.follow:
            camera.toward = NOBODY
        overlays.selected = overlays.selected and heir(overlays.selected)
        overlays.watched = overlays.watched and heir(overlays.watched)


def pose(bodies: Bodies, origin: int, toward: int) -> tuple[complex, float]:
    """Where a frame of reference is now, as x + iy, and the angle of its x axis."""
    if origin == NOBODY or _gone(bodies, origin):
        return 0j, 0.0
    places = as_complex(bodies.position)
    if origin == CENTER_OF_MASS:
        at = complex(*center_of_mass(bodies)[0])
    else:
        at = complex(places[bodies.row(origin)])
    row = bodies.find(toward)
    return at, 0.0 if row is None else cmath.phase(places[row] - at)


def _gone(bodies: Bodies, target: int) -> bool:
    return (
        not len(bodies) if target == CENTER_OF_MASS else target > 0 and bodies.find(target) is None
    )
