"""Which point in space the pointer means, and the plane in which a new body moves.

The screen has only two axes. So in three dimensions the pointer moves in a work plane: a level one,
or the screen's own while the eye is nearly edge-on. The Tilt option then turns an orbit about the
line from what it goes around to where it starts.
"""

import math

import numpy as np

from ....components import Camera
from ....components.axes import lengths, with_axes
from ....components.camera import UP, Point
from ....systems.physics.compiler import Floats
from ....systems.physics.moons import site_center
from ....systems.physics.orbits import MAX_PRIMARIES, is_swarm, primary_at, strongest_tide
from ..model.motion import AimPlane
from ..model.scene import Scene
from ..model.session import Session
from .body_options import BodyOptions

# A drag cannot point within a plane that is seen edge-on, so the sine of the angle at which the
# plane of a throw is seen is kept at least this large.
MIN_VIEWING_SINE = 0.05
DEPTH_RATIO = 3.0  # the pointer means nothing that is nearer or farther than the target by more


def tilt_of(scene: Scene, options: BodyOptions) -> float:
    """The chosen tilt in radians, or 0 if no body may leave the plane."""
    return 0.0 if scene.sim.world.rules.why_flat else math.radians(options.tilt)


def add_tilting(session: Session) -> None:
    """While a tilt is chosen, show a flat scene as it will be once a body has left the plane."""

    def start_level(_scene: Scene) -> None:
        session.body_options.tilt = 0.0

    def update(_elapsed: float) -> None:
        scene = session.scene
        scene.camera_system.bends_sheet = not tilt_of(scene, session.body_options)
        if not scene.camera_system.bends_sheet:
            scene.prepare_three_axes()

    session.on_scene(start_level)
    session.each_frame.append(update)


def world_point(scene: Scene, at: Point) -> Floats:
    """The point of the world that a point of the screen means. It has as many axes as the bodies.

    The work plane goes through whatever a body there would orbit.
    """
    bodies, camera = scene.sim.bodies, scene.camera
    if bodies.axes == 2:
        return camera.to_world(at)
    rows = np.flatnonzero(bodies.mass)
    if is_swarm(bodies):
        rows = rows[:0]
    elif len(rows) > MAX_PRIMARIES:
        rows = rows[np.argpartition(bodies.mass[rows], -MAX_PRIMARIES)[-MAX_PRIMARIES:]]
    points = camera.to_space(at, bodies.position[rows], camera.workable())
    ratios = camera.scale_at(points) / camera.scale
    mass = bodies.mass[rows] * ((ratios > 1 / DEPTH_RATIO) & (ratios < DEPTH_RATIO))
    chosen = strongest_tide(bodies.position[rows] - points, mass, np.zeros(3))
    return (
        camera.to_space(at, camera.target, camera.workable()) if chosen is None else points[chosen]
    )


def aim_plane(scene: Scene, place: Floats, tilt: float) -> AimPlane:
    """The plane in which a body is thrown from a place. With a tilt, it has three axes."""
    bodies, camera = scene.sim.bodies, scene.camera
    if bodies.axes == 2 and not tilt:
        return AimPlane.at(camera, place)
    place, normal = with_axes(place, 3), camera.workable() if bodies.axes == 3 else np.array(UP)
    if tilt:
        primary = primary_at(bodies, place)
        center = camera.target if primary is None else with_axes(site_center(bodies, primary), 3)
        outward = place - center
        normal = turned(normal, outward if outward.any() else camera.basis[0], tilt)
    return AimPlane.at(camera, place, _axes_of(_opened(camera, place, normal)))


def turned(vectors: Floats, axis: Floats, angle: float) -> Floats:
    """Vectors with three axes, turned anticlockwise about an axis (Rodrigues' formula)."""
    axis, cos = axis / lengths(axis), math.cos(angle)
    along = (vectors @ axis)[..., None] * axis
    return cos * vectors + math.sin(angle) * np.cross(axis, vectors) + (1 - cos) * along


def _opened(camera: Camera, place: Floats, normal: Floats) -> Floats:
    """A plane's normal, turned if need be so that the plane is not seen edge-on at a place."""
    sight = place - camera.position if camera.perspective else camera.direction
    sight = sight / (lengths(sight) or 1)
    sine = float(normal @ sight)
    if abs(sine) >= MIN_VIEWING_SINE:
        return normal
    normal = normal + (math.copysign(MIN_VIEWING_SINE, sine) - sine) * sight
    return normal / lengths(normal)


def _axes_of(normal: Floats) -> Floats:
    """Two unit vectors that span a plane. For a level one they are x and y."""
    first = np.cross(np.eye(3)[1 if abs(normal[1]) < 0.9 else 2], normal)
    first /= lengths(first)
    return np.array([first, np.cross(normal, first)])
