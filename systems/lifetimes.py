"""Counts down each Lifetime, and removes its body at the instant at which none is left."""

from math import inf

from ..components import Name
from ..components.anchors import LifetimeAnchor
from .core.steady import SteadySystem
from .events import Expired
from .physics.compiler import Floats, Ints


class LifetimeSystem(SteadySystem):
    name = "lifetimes"
    anchor = LifetimeAnchor

    def __init__(self) -> None:
        super().__init__()
        self._first_end = inf

    def anchored(self, written: Ints) -> None:
        self._first_end = float(self._ends().min(initial=inf))
        if len(written):  # the open step may reach past the new end
            self.world.touch()

    def next_time(self, after: float) -> float:
        return max(self._first_end, after)

    def process(self, *_: object) -> None:
        self.take_writes()  # a listener or another system may have acted at this instant
        world, bodies = self.world, self.world.bodies
        if len(rows := self._rows[self._ends() <= world.time]):
            names = bodies.column(Name)[rows].tolist()
            world.events.append(
                Expired(world.time, bodies.serial[rows], names, bodies.position[rows])
            )
            bodies.remove(rows)

    def _ends(self) -> Floats:
        left, since = self._anchors.T
        return since + left
