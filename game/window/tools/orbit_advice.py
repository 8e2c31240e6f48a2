"""What the tools that make orbits tell the player about the place under the pointer."""

import numpy as np

from ....components import Bodies
from ....components.axes import as_pairs, lengths, with_axes
from ....components.camera import Point
from ....components.vector import as_vector
from ....levels.missions import Area
from ....systems.drawing.layer import Picture
from ....systems.drawing.theme import faded
from ....systems.physics.compiler import Floats
from ....systems.physics.moons import Site, moon_zones, orbit_plane, site_at, site_center
from ....systems.physics.orbits import is_swarm
from ....systems.physics.shattering.roche import is_debris
from ..controls.gestures import Drag
from ..editing.commands import Spawn
from ..model.notices import Notice
from ..model.session import Session
from ..overlays.areas import CIRCLE, shade
from ..ui.widgets import Widgets
from .aiming import tilt_of, turned, world_point
from .body_tool import BodyTool, clicked_body
from .making import submit_spawn
from .tool import Tool

MIN_ZONE_RADIUS = 4.0  # window units; a smaller zone is hidden by its planet's dot


class OrbitAdvisor(Tool):
    """Shades the zones where a moon lasts, and names what a new body would go around."""

    def orbiter(self, session: Session, at: Point) -> tuple[float, float]:
        """The radius and the mass of what the tool puts on an orbit. By default that is dust."""
        return 0.0, 0.0

    def start_point(self, session: Session, at: Point) -> Floats:
        """Where in the world the orbit would start."""
        return world_point(session.scene, at)

    def site(self, session: Session, at: Point) -> Site | None:
        """What a body at a point of the screen would orbit, if there is anything."""
        world, (radius, mass) = session.scene.sim.world, self.orbiter(session, at)
        return site_at(world.bodies, world.rules, self.start_point(session, at), mass, radius)

    def advised_point(self, session: Session) -> Point | None:
        """The pointer, unless the mouse is busy with something else or nothing can orbit."""
        scene, drag = session.scene, session.gestures.drag
        busy = drag and (drag.tool is not self or scene.held)
        orbits = scene.sim.world.rules.environment.has_orbits
        return session.gestures.pointer if orbits and not busy else None

    def draw_behind(self, session: Session, picture: Picture) -> None:
        if (at := self.advised_point(session)) is None:
            return
        radius, mass = self.orbiter(session, at)
        for zone in moon_zones(picture.world.bodies, picture.world.rules, mass, radius):
            if zone.outer * picture.camera.scale > MIN_ZONE_RADIUS:
                area = Area(as_vector(zone.center), zone.outer, zone.inner)
                shade(picture, area, picture.theme.barycenter, 0.14)
        if (tilt := tilt_of(session.scene, session.body_options)) and (
            site := self.site(session, at)
        ):
            _draw_tilted_circle(picture, site, self.start_point(session, at), tilt)

    def draw_labels(self, ui: Widgets, drag: Drag | None) -> None:
        scene, at = ui.session.scene, self.advised_point(ui.session)
        if at is None or ui.has_pointer or (site := self.site(ui.session, at)) is None:
            return
        bodies, away = scene.sim.bodies, 1 + 1j
        if site.zone:  # the label must not cover the zone
            away = complex(*(at - scene.camera.to_screen(site.zone.center)))
        warning = _warning(bodies, site)
        with ui.beside("orbit advice", at, away):
            color = ui.theme.barycenter if site.zone and not warning else None
            ui.text(f"Around {primary_name(bodies, site.primary)}", color)
            if warning:
                ui.text(warning, ui.theme.warning, 170)


class OrbitClickTool(OrbitAdvisor, BodyTool):
    """A click puts something on an orbit. A click on a body selects it.

    Dust and debris are everywhere, so a click on them counts as one on empty space.
    """

    def spawn_at(self, session: Session, at: Point) -> Spawn:
        raise NotImplementedError

    def make(self, session: Session, drag: Drag) -> None:
        scene, bodies = session.scene, session.scene.sim.bodies
        under = clicked_body(scene, drag, dust=False)
        row = bodies.find(under or 0)
        if row is not None and bodies.mass[row] and not is_debris(bodies)[row]:
            scene.overlays.selected = under
        elif (site := self.site(session, drag.end)) is None:
            scene.notices["hint"] = Notice("There is nothing to orbit yet. Fling a star first.")
        else:
            scene.notices.pop("hint", None)
            if warning := _warning(bodies, site):
                scene.notices["hint"] = Notice(f"{warning}.")
            submit_spawn(session, self.spawn_at(session, drag.end))


def _draw_tilted_circle(picture: Picture, site: Site, start: Floats, tilt: float) -> None:
    """The circle that a click would make, and the line about which it is turned."""
    bodies, color = picture.world.bodies, picture.theme.accent
    center = with_axes(site_center(bodies, site.primary), 3)
    if (arm := with_axes(start, 3) - center).any():
        circle = lengths(arm) * as_pairs(CIRCLE) @ with_axes(orbit_plane(bodies, site, start), 3)
        picture.lines(center + turned(circle, arm, tilt), faded(color, 0.6), 1.3)
        picture.lines(center + np.array([-arm, arm]), faded(color, 0.25), 1.0)


def primary_name(bodies: Bodies, primary: int) -> str:
    return "the centre of mass" if is_swarm(bodies) else bodies.label(primary)


def _warning(bodies: Bodies, site: Site) -> str:
    if site.threat is None:
        return ""
    return f"Unlikely to last: too near the orbit of {bodies.label(site.threat)}"
