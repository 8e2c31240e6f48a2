"""The physics on a copy of a world, with no esper world: for previews, and for compiling ahead."""

from collections.abc import Callable
from dataclasses import replace
from typing import Self

from ..components import Bodies
from ..levels import Level
from ..systems.core.motion import ContactSystem, ForceSystem
from ..systems.core.world import World
from ..systems.physics.forces import AddedForces
from .frame import Frame
from .modes import MODES
from .named import forces_of, with_systems_of
from .schedule import attached

_OF_MISSIONS = "kit", "solution", "thrust", "goals"


class WorldCopy:
    """It has the forces and contacts of its source, and its mode's other systems.

    Add bodies to `world.bodies` or edit its columns, and advance. Then read the paths from
    `world.trails`, and what happened from `events`. No other systems run. Any thread may run one.
    """

    def __init__(self, source: World, bodies: Bodies | None = None) -> None:
        """With `bodies`, it runs on that table and not on a copy of the source's.

        A source that has never had any systems stands for one with its mode's usual systems.
        """
        bodies = source.bodies.copy() if bodies is None else bodies
        self.world = World(source.rules, bodies, source.time)
        self.world.start_time, self.world.forces = source.start_time, AddedForces(source.forces.all)
        self.world.inside = source.inside
        self.world.trails.set_frame(*source.trails.frame)
        self.events: list[object] = []
        self.on_event: Callable[[object], object] = self.events.append
        """Called with each event, at its instant."""
        systems = MODES[source.rules.mode].systems()
        if physics := getattr(source, "physics", None):
            systems = [
                each for each in systems if not isinstance(each, ForceSystem | ContactSystem)
            ]
            systems += [each.twin() for each in (*physics.force_systems, *physics.contacts)]
        self._systems = attached(self.world, systems)

    @classmethod
    def of_level(cls, level: Level, bodies: Bodies) -> Self:
        """Run these bodies under the forces and contacts that a level names. Raises LevelError."""
        source = World(level.rules(), bodies, level.time)
        source.forces = forces_of(level)
        # A copy has no mission, so an entry that is placed by one of its systems goes last.
        entries = (
            replace(entry, relation=None) if entry.other in _OF_MISSIONS else entry
            for entry in level.systems
            if entry.registration or entry.other not in _OF_MISSIONS
        )
        level = level.model_copy(update={"systems": tuple(entries)})
        attached(source, with_systems_of(level, MODES[level.mode].systems()))
        return cls(source, bodies)

    def advance_to(self, time: float, budget: float | None = None) -> None:
        """As `Simulation.advance_to`."""
        Frame(self.world, self.world.physics.clocks, self._publish, self._gather).run(time, budget)

    def _publish(self) -> bool:
        while self.world.events:
            self.on_event(self.world.events.pop(0))
        return False

    def _gather(self) -> None:
        self._publish()
        self.world.take_edits(self._systems)
