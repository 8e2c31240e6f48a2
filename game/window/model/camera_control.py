"""What the player does with a scene's camera, and what lies under the pointer."""

import math

import numpy as np

from ....components.axes import as_complex
from ....components.camera import CENTER_OF_MASS, NOBODY, Point
from ....components.outlines import distance
from ....components.placed import corners_of, shape_of
from ....levels.model.view import EYE_KEYS
from ....systems.camera import CameraSystem
from ....systems.drawing.layer import single_rows
from ....systems.drawing.occlusion import Occluders
from ...modes import MODES
from ...simulation import Simulation
from . import framing

PICK_RADIUS = 7.0  # window units: a click this near a small body's centre is on it
ZOOM_REACH = 60.0  # window units: a zoom in space closes in on the depth of a body this near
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
        """Bring all the bodies into view, with the ground and the parts."""
        self._camera.frame(*framing.fit(self._sim.level, self._sim.world, self._camera))

    def zoom(self, notches: float, at: Point) -> None:
        least, most = (self.opening_scale * x for x in MODES[self._sim.level.mode].zoom_range)
        scale, camera = self._camera.scale, self._camera
        wanted = scale * ZOOM ** min(max(notches, -10), 10)
        bodies, through = self._sim.bodies, None
        if camera.follow != NOBODY and not (any(camera.center) or camera.center_z):
            at = camera.size[0] / 2, camera.size[1] / 2  # so that it stays in the middle
        elif bodies.axes == 3 and camera.perspective:  # or the eye would fly past what is meant
            through = self._body_near(at)
        camera.zoom(min(max(wanted, min(least, scale)), max(most, scale)) / scale, at, through)

    def scroll(self, dx: float, dy: float) -> None:
        """Pan by a trackpad's notches."""
        self._camera.pan(-SCROLL * dx, -SCROLL * dy)

    def toggle_follow(self) -> None:
        """Follow the selected body, or with none the centre of mass; or stop following it."""
        selected, followed = self._overlays.selected, self._camera.follow
        following = followed == selected if selected else followed != NOBODY
        self._camera_system.follow(NOBODY if following else selected or CENTER_OF_MASS)

    def body_at(self, point: Point, dust: bool = True) -> int | None:
        """The serial of the body under a point of the screen. A small one wins, if it is seen.

        Without `dust`, only the selected body and those that are drawn singly count.
        """
        bodies, camera = self._sim.bodies, self._camera
        places, radii = camera.discs(bodies.position, bodies.radius)
        gaps, reach = abs(as_complex(places) - complex(*point)), np.maximum(radii + 2, PICK_RADIUS)
        hits = np.flatnonzero(gaps <= reach)
        if bodies.axes == 3:
            centers, discs = bodies.position[hits], np.column_stack([places[hits], radii[hits]])
            spheres = Occluders.of(camera, centers, bodies.radius[hits], discs)
            hits = hits[~spheres.eclipse(camera.to_view(centers))]
        for row in hits.tolist() if bodies.extras else ():
            if (shape := shape_of(bodies, row)) and reach[row] > PICK_RADIUS:
                outline = camera.to_screen(corners_of(bodies, row))
                gaps[row] = distance(outline, np.array([point]))
                half_width = shape.half_width * camera.scale
                if gaps[row] > max(PICK_RADIUS - half_width, 2):
                    hits = hits[hits != row]
                # It ranks as a ball of its area that is hit at the rim, so a wheel on it wins.
                reach[row] = 2 * math.sqrt(shape.area / math.pi) * camera.scale
                gaps[row] *= 4 * reach[row]  # and a near miss loses to a hit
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
        camera, axes = self._camera, self._sim.bodies.axes
        keys: dict[str, object] = {"center": tuple(camera.target[:axes].tolist())}
        follow = "center_of_mass" if camera.follow == CENTER_OF_MASS else self._name(camera.follow)
        if follow:
            keys = {"center": (*camera.center, camera.center_z)[:axes], "follow": follow}
            if toward := self._name(camera.toward):
                keys["rotate_with"] = toward
        if camera.perspective:
            keys |= {name: getattr(camera.perspective, name) for name in EYE_KEYS}
        elif axes == 3:
            keys["view"] = "2d"
        if not self._overlays.plane and self._sim.world.rules.environment.has_orbits:
            keys["plane"] = False
        return {**keys, "width": camera.size[0] / camera.scale}

    def _body_near(self, point: Point) -> np.ndarray | None:
        """The position of the body that is nearest to a point of the screen, if one is close."""
        world, camera = self._sim.world, self._camera
        world.trails.fit(world.bodies, world.rules.trail_duration)
        rows = single_rows(world, camera)
        positions = world.bodies.position[rows]
        places, radii = camera.discs(positions, world.bodies.radius[rows])
        gaps = abs(as_complex(places) - complex(*point))
        close = np.flatnonzero((gaps < radii + ZOOM_REACH) & (camera.scale_at(positions) > 0))
        return positions[close[gaps[close].argmin()]] if len(close) else None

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
