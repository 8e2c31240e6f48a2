"""Which bodies meet: collision layers, and sensors."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .bodies import Bodies
from .body import Pinned
from .columnar import Columnar
from .rules import Rules

Rows = int | NDArray[np.int64]
Pair = tuple[int, int]
MAX_LAYERS = 50
"""Each layer that `pass_through` names is a bit of a number that a float must hold exactly."""
EVERYTHING = -1
"""What a sensor passes through: all layers, the bodies without one, the ground and the walls."""


class CollisionLayer(Columnar):
    """The name of the body's layer. A level's `pass_through` says which layers do not meet."""

    on_split = "copy"
    name: str = ""


class Sensor(Columnar):
    """Tag: the body touches nothing, and reports the bodies that enter and leave it."""

    physical = True


class CollisionFilter(NamedTuple):
    """The layers as bit masks, with an entry for each body."""

    layer: NDArray[np.int64]
    """The bit of its layer; 0 if no layer passes through that."""
    passes: NDArray[np.int64]
    """The bits of the layers that it passes through, or EVERYTHING."""

    @classmethod
    def of_layers(cls, bodies: Bodies, rules: Rules) -> Self:
        """What the layers alone say. It also decides which bodies a sensor notices."""
        made = cls(*np.zeros((2, len(bodies)), np.int64))
        if rules.pass_through and bodies.any_has(CollisionLayer):
            names = sorted({name for pair in rules.pass_through for name in pair})
            bits = {name: 1 << place for place, name in enumerate(names)}
            for name, bit in bits.items():
                rows = bodies.column(CollisionLayer) == name
                made.layer[rows] = bit
                made.passes[rows] = sum(bits[other] for other in layers_passed(rules, name))
        return made

    @classmethod
    def of(cls, bodies: Bodies, rules: Rules) -> Self | None:
        """For contacts, so sensors pass through everything. None if all bodies meet."""
        has_sensors = bodies.any_has(Sensor)
        if not (has_sensors or (rules.pass_through and bodies.any_has(CollisionLayer))):
            return None
        made = cls.of_layers(bodies, rules)
        if has_sensors:
            made.passes[bodies.has(Sensor)] = EVERYTHING
        return made

    def meet(self, rows: Rows, others: Rows) -> NDArray[np.bool_]:
        """Whether the bodies of some rows meet those of others. The two are broadcast."""
        own, its = self.passes.take(rows), self.passes.take(others)
        return ((own | its) != EVERYTHING) & (self.layer.take(rows) & its == 0)


def layers_passed(rules: Rules, layer: str | None) -> list[str]:
    """The layers that one layer passes through."""
    pairs = (pair if pair[0] == layer else pair[::-1] for pair in rules.pass_through)
    return list(dict.fromkeys(other for own, other in pairs if own == layer))


def idle_sensors(bodies: Bodies) -> NDArray[np.bool_]:
    """Which bodies are sensors that neither pull nor move."""
    return bodies.has(Sensor) & bodies.has(Pinned) & (bodies.mass == 0)


def inside_by_place(bodies: Bodies, inside: Iterable[Pair]) -> tuple[Pair, ...]:
    """Pairs of a sensor and a body, from serials to places in the table, which count from 1."""
    rows = ((bodies.find(sensor), bodies.find(body)) for sensor, body in sorted(inside))
    return tuple((a + 1, b + 1) for a, b in rows if a is not None and b is not None)


def inside_by_serial(bodies: Bodies, places: Iterable[Pair]) -> frozenset[Pair]:
    """The reverse. It leaves out the pairs that an edit of the file has made meaningless."""
    return frozenset(
        (bodies.serial.item(sensor - 1), bodies.serial.item(body - 1))
        for sensor, body in places
        if max(sensor, body) <= len(bodies) and bodies.has(Sensor)[sensor - 1]
    )


def can_meet(bodies: Bodies, rules: Rules, rows: Rows, others: Rows) -> NDArray[np.bool_]:
    """As `CollisionFilter.meet`."""
    if found := CollisionFilter.of(bodies, rules):
        return found.meet(rows, others)
    return np.ones(np.broadcast(rows, others).shape, bool)
