"""Physics on copied columns, with no esper world: for previews, and for compiling ahead."""

from ..components import Bodies
from ..systems.core.system import System
from ..systems.core.world import World
from ..systems.physics.forces import Forces
from .schedule import Frame, attached, inserted, physics


class Rehearsal:
    """The same systems and forces as a simulation's, on a copy. Any thread may run one.

    Add bodies to `world.bodies` or edit its columns, advance, and read the paths from
    `world.trails` and what happened from `events`. Users' systems and goals do not run.
    """

    def __init__(self, source: World, bodies: Bodies | None = None) -> None:
        """With `bodies`, it runs on that table in place of a copy of the source's."""
        bodies = source.bodies.copy() if bodies is None else bodies
        self.world = World(source.rules, bodies, source.time)
        self.world.forces = Forces(source.forces.all)
        self.world.trails.set_frame(*source.trails.frame)
        self.events: list[object] = []
        self._systems = attached(self.world, physics(source.rules.mode))

    def add_system(self, system: System, *, before: str) -> None:
        order = inserted([*self._systems], system, before, None, None)
        self._systems = attached(self.world, order)

    def advance_to(self, time: float, budget: float | None = None) -> None:
        """As `Simulation.advance_to`."""
        Frame(self.world, list(self._systems), self._publish, self._gather).run(time, budget)

    def _publish(self) -> bool:
        self.events += self.world.events
        self.world.events.clear()
        return False

    def _gather(self) -> None:
        self.world.take_edits(self._systems)
