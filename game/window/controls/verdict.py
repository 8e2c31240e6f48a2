"""What the tools that make orbits tell the player about a place."""

from dataclasses import dataclass

from ....components import Bodies
from ....components.camera import Point
from ....systems.physics.moons import Site, site_at
from ....systems.physics.orbits import is_swarm
from ..model.scene import Scene
from .tool import Tool


@dataclass(frozen=True)
class Verdict:
    site: Site
    around: str
    """What the new body would go around, in words."""
    warning: str
    """Why it is unlikely to last. It is empty if nothing stands in the way."""


def orbiter(scene: Scene, tool: Tool, at: Point) -> tuple[float, float]:
    """The radius and the mass of what the tool puts on an orbit: a ball, or specks of dust."""
    return tool.ball(scene, at) if tool.kind == "orbit" else (0.0, 0.0)


def orbit_verdict(scene: Scene, tool: Tool, at: Point) -> Verdict | None:
    """For a point of the screen. It is None if there is nothing to orbit."""
    bodies, (radius, mass) = scene.sim.bodies, orbiter(scene, tool, at)
    place = tool.place(scene, at) if tool.kind == "orbit" else None
    if place is None:
        place = complex(*scene.camera.to_world(at))
    if (site := site_at(bodies, scene.sim.world.rules, place, mass, radius)) is None:
        return None
    warning = ""
    if site.threat is not None:
        warning = f"Unlikely to last: too near the orbit of {bodies.label(site.threat)}"
    return Verdict(site, f"Around {primary_name(bodies, site.primary)}", warning)


def primary_name(bodies: Bodies, primary: int) -> str:
    return "the centre of mass" if is_swarm(bodies) else bodies.label(primary)
