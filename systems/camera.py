"""Move the camera with its target, and shape the 3D sheet. Writes Camera and Overlays."""

import cmath

import numpy as np

from ..components import Bodies, Camera, Overlays
from ..components.camera import CENTER_OF_MASS, NOBODY, as_complex
from .core.system import System
from .drawing.wells import shape_sheet
from .events import Merged
from .physics.orbits import center_of_mass


class CameraSystem(System):
    """Keeps the camera on the body or the centre of mass that it follows.

    In Space mode, trails are recorded in the camera's frame of reference, so they show the motion
    as seen from there.
    """

    name = "camera"

    def __init__(self, camera: Camera, overlays: Overlays) -> None:
        self.camera, self.overlays = camera, overlays
        self.carries_trails = True
        """Whether trails use the camera's frame of reference, rather than the level's."""

    def process(self, *_: object) -> None:
        camera, overlays, bodies = self.camera, self.overlays, self.world.bodies
        if _is_missing(bodies, camera.follow):
            self.follow(NOBODY)
        elif _is_missing(bodies, camera.toward):
            camera.toward = NOBODY
        if overlays.selected is not None and _is_missing(bodies, overlays.selected):
            overlays.selected = None
        if camera.follow != NOBODY:
            origin, angle = pose(bodies, camera.follow, camera.toward)
            camera.origin, camera.angle = (origin.real, origin.imag), angle
        if self.world.rules.environment.has_orbits:
            frame = (camera.follow, camera.toward) if self.carries_trails else ()
            self.world.trails.set_frame(*frame)
        if camera.perspective:
            camera.perspective.sheet = shape_sheet(self.world, camera)

    def follow(self, target: int, toward: int = NOBODY, *, trails: bool = True) -> None:
        """Follow the body with the serial `target`, or CENTER_OF_MASS. NOBODY stops following.

        With a serial as `toward`, the view also rotates to keep that body on its x axis.
        """
        camera, middle, self.carries_trails = self.camera, self.camera.middle, trails
        camera.follow, camera.toward, camera.origin, camera.angle = target, toward, (0, 0), 0
        camera.center = (middle.real, middle.imag) if target == NOBODY else (0, 0)

    def merged(self, event: Merged) -> None:
        """Where an absorbed body was followed, selected or watched, switch to the survivor."""

        def survivor(serial: int) -> int:
            found = np.flatnonzero(event.absorbed == serial)
            return event.survivors.item(found[0]) if len(found) else serial

        camera, overlays = self.camera, self.overlays
        camera.follow, camera.toward = survivor(camera.follow), survivor(camera.toward)
        if camera.toward == camera.follow:
            camera.toward = NOBODY
        overlays.selected = overlays.selected and survivor(overlays.selected)
        overlays.watched = overlays.watched and survivor(overlays.watched)


def pose(bodies: Bodies, origin: int, toward: int) -> tuple[complex, float]:
    """The origin of a frame of reference, as x + iy, and the angle of its x axis."""
    if origin == NOBODY or _is_missing(bodies, origin):
        return 0j, 0.0
    places = as_complex(bodies.position)
    if origin == CENTER_OF_MASS:
        position = complex(*center_of_mass(bodies)[0])
    else:
        position = complex(places[bodies.row(origin)])
    row = bodies.find(toward)
    return position, 0.0 if row is None else cmath.phase(places[row] - position)


def _is_missing(bodies: Bodies, target: int) -> bool:
    return (
        not len(bodies) if target == CENTER_OF_MASS else target > 0 and bodies.find(target) is None
    )
