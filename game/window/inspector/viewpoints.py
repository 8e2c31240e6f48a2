"""Seeing the scene from the selected body."""

from typing import Literal

from ....components.camera import CENTER_OF_MASS, NOBODY
from ..model.scene import Scene
from .fields import orbited

Viewpoint = Literal["follow", "frame", "rotating"]


def viewpoint(scene: Scene) -> Viewpoint | None:
    camera, selected = scene.camera, scene.overlays.selected
    if camera.toward == selected:
        return "rotating"
    if camera.follow != selected:
        return None
    framed = scene.camera_system.carries_trails and scene.sim.world.rules.environment.has_orbits
    return "frame" if framed else "follow"


def look_from(scene: Scene, view: Viewpoint | None) -> None:
    """Make the camera follow the selected body. With None, it stops following."""
    bodies, selected = scene.sim.bodies, scene.overlays.selected or NOBODY
    row = bodies.find(selected)
    if view is None or row is None:
        scene.camera_system.follow(NOBODY)
    elif view != "rotating":
        scene.camera_system.follow(selected, trails=view == "frame")
    elif (primary := orbited(scene, row)) is not None:
        # A pair that is all there is turns about its barycentre.
        alone = bodies.mass[[row, primary]].sum() >= (1 - 1e-9) * bodies.mass.sum()
        scene.camera_system.follow(
            CENTER_OF_MASS if alone else bodies.serial.item(primary), selected
        )
