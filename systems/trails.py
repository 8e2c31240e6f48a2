"""Keeps a trail for each body that has a Trail. Reads Trail; writes `world.trails`."""

from .core.motion import RecordingSystem
from .core.trail_store import Trails


class TrailSystem(RecordingSystem):
    """The motion adds the points as it takes its steps, since one frame may cover whole orbits."""

    name = "trails"

    def store(self) -> Trails:
        world = self.world
        world.trails.fit(world.bodies, world.rules.trail_duration)
        return world.trails

    def process(self, *_: object) -> None:
        """Drop the trails of bodies that are gone, before the frame is drawn."""
        self.store()
