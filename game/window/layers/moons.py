"""The rings in which a moon can last, shown while a tool that makes orbits is in hand."""

from ....levels.missions import Area
from ....systems.drawing.layer import Layer, Picture
from ....systems.physics.moons import moon_zones
from ..controls.verdict import orbiter
from ..model.session import Session
from .areas import shade

SMALLEST = 4.0  # window units of radius; a smaller zone is hidden by its planet's dot


class MoonZoneLayer(Layer):
    name = "moon zones"

    def __init__(self, session: Session) -> None:
        self.session = session

    def draw(self, picture: Picture) -> None:
        session, world = self.session, picture.world
        if (at := session.gestures.orbit_pointer) is None:
            return
        radius, mass = orbiter(session.scene, session.tool, at)
        for zone in moon_zones(world.bodies, world.rules, mass, radius):
            if zone.outer * picture.camera.scale > SMALLEST:
                area = Area(zone.center, zone.outer, zone.inner)
                shade(picture, area, picture.theme.barycenter, 0.14)
