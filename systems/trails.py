"""Keep a trail for each body with a Trail. Reads Trail; writes the world's trail store."""

from .core.system import System


class TrailSystem(System):
    """Points are added as steps are taken, since a frame may cover whole orbits. This system
    matches the store to the bodies after merges, so that it can be drawn."""

    name = "trails"
    stepping = True

    def process(self, *_: object) -> None:
        self.world.trails.fit(self.world.bodies, self.world.rules.trail_duration)
