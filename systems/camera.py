"""Move the camera with its target, and shape the 3D sheet. Writes Camera and Overlays."""

import math

import numpy as np

from ..components import Bodies, Camera, Overlays
from ..components.axes import with_axes
from ..components.camera import CENTER_OF_MASS, NOBODY
from ..components.sheet import ReferencePlane
from .core.system import System
from .drawing.wells import shape_sheet
from .events import Merged
from .physics.compiler import Floats
from .physics.orbits import center_of_mass


class CameraSystem(System):
    """Keeps the camera on the body or the centre of mass that it follows.

    In Space mode, trails are recorded in the camera's frame of reference, so they show the motion
    as seen from there.
    """

    name = "camera"
    transient = True
    hears = (Merged,)

    def __init__(self, camera: Camera, overlays: Overlays) -> None:
        self.camera, self.overlays = camera, overlays
        self.carries_trails = True
        """Whether trails use the camera's frame of reference, rather than the level's."""
        self.bends_sheet = True
        """Whether the masses of a flat world bend the plane in the perspective view."""

    def process(self, *_: object) -> None:
        camera, overlays, bodies = self.camera, self.overlays, self.world.bodies
        if _is_missing(bodies, camera.follow):
            self.follow(NOBODY)
        elif _is_missing(bodies, camera.toward):
            camera.toward = NOBODY
        if overlays.selected is not None and _is_missing(bodies, overlays.selected):
            overlays.selected = None
        if camera.follow != NOBODY:
            origin, camera.angle = frame_of(bodies, camera.follow, camera.toward)
            x, y, camera.origin_z = origin.tolist()
            camera.origin = x, y
        if bodies.axes == 2:  # an undo may have made the world flat again
            camera.center_z = 0.0
        if self.world.rules.environment.has_orbits:
            frame = (camera.follow, camera.toward) if self.carries_trails else ()
            self.world.trails.set_frame(*frame)
        if camera.perspective:
            sheet = shape_sheet(self.world, camera) if self.bends_sheet else ReferencePlane()
            camera.perspective.sheet = sheet
            camera.perspective.limit_elevation()

    def follow(self, target: int, toward: int = NOBODY, *, trails: bool = True) -> None:
        """Follow the body with the serial `target`, or CENTER_OF_MASS. NOBODY stops following.

        With a serial as `toward`, the view also rotates to keep that body on its x axis.
        """
        camera, self.carries_trails = self.camera, trails
        x, y, camera.center_z = camera.target.tolist() if target == NOBODY else (0, 0, 0)
        camera.follow, camera.toward, camera.center = target, toward, (x, y)
        camera.origin, camera.origin_z, camera.angle = (0, 0), 0, 0

    def hear(self, event: Merged) -> None:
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


def frame_of(bodies: Bodies, origin: int, toward: int) -> tuple[Floats, float]:
    """The origin (x, y, z) of a frame of reference, and the angle by which it is turned about z."""
    if origin == NOBODY or _is_missing(bodies, origin):
        return np.zeros(3), 0.0
    if origin == CENTER_OF_MASS:
        position = center_of_mass(bodies)[0]
    else:
        position = bodies.position[bodies.row(origin)].copy()
    row = bodies.find(toward)
    x, y = (1.0, 0.0) if row is None else (bodies.position[row] - position)[:2]
    return with_axes(position, 3), math.atan2(y, x)


def pose(bodies: Bodies, origin: int, toward: int) -> tuple[complex, float]:
    """The same frame as seen from above, with its origin as x + iy."""
    position, angle = frame_of(bodies, origin, toward)
    return complex(*position[:2]), angle


def _is_missing(bodies: Bodies, target: int) -> bool:
    if target == CENTER_OF_MASS:
        return not len(bodies)
    return target > 0 and bodies.find(target) is None
