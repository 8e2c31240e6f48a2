"""The search of all sensors for the bodies that cross their boundaries."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from ....components import Bodies, Rules, Sensor, Shape, Spin
from ....components.layers import CollisionFilter
from ..compiler import Floats, Ints, inner, kernel
from ..contacts.curves import NEVER
from ..contacts.geometry import box_of
from .crossings import FORM, Table, first_crossing, shortest

_NO_PAIR = np.iinfo(np.int64).max


class Sweep(NamedTuple):
    """The sensors of a world, for as long as it is not edited.

    A *pair* of a sensor and a body is one number: see `pair_of`.
    """

    sensors: Ints
    """Their rows."""
    is_sensor: np.ndarray
    layers: CollisionFilter
    overlapping: Ints
    """The pairs whose body is inside, in order, and then _NO_PAIR."""
    forms: Table
    """A FORM for each body."""
    corners: Floats
    box: Floats
    """The lengths after which the axes wrap round, or zeros."""
    crossed: Ints
    """Where `find_crossings` lists its pairs."""

    @classmethod
    def of(cls, bodies: Bodies, rules: Rules, inside: Iterable[tuple[int, int]]) -> Self:
        """`inside` has the serials of sensors, each with a body that is known to be in it."""
        is_sensor = bodies.has(Sensor)
        sensors, forms = np.flatnonzero(is_sensor), np.zeros(len(bodies), FORM)
        layers = CollisionFilter.of_layers(bodies, rules)
        rows = [(bodies.find(sensor), bodies.find(body)) for sensor, body in inside]
        i, j = np.array([both for both in rows if None not in both], np.int64).reshape(-1, 2).T
        noticed = is_sensor[i] & ~is_sensor[j] & layers.meet(i, j)
        overlapping = np.union1d((i * len(bodies) + j)[noticed], [_NO_PAIR])

        forms["reach"] = forms["size"] = bodies.radius
        outlines, count = [np.empty((0, 2))], 0
        for row, shape in bodies.objects(Shape).items():
            angle = bodies.column(Spin)[row, 0]
            forms[row] = shape.radius, shape.half_width, angle, 0, count, len(shape.corners)
            outlines.append(shape.points)
            count += len(shape.corners)
        box, crossed = box_of(rules, bodies) * rules.wrap, np.empty(len(bodies), np.int64)
        corners = np.concatenate(outlines)
        return cls(sensors, is_sensor, layers, overlapping, forms, corners, box, crossed)

    def serials(self, bodies: Bodies, pairs: Ints) -> list[tuple[int, int]]:
        """The sensor and the body of each of some pairs."""
        sensors, others = (bodies.serial[rows] for rows in np.divmod(pairs, len(self.forms)))
        return list(zip(sensors.tolist(), others.tolist(), strict=True))

    def inside(self, bodies: Bodies) -> frozenset[tuple[int, int]]:
        return frozenset(self.serials(bodies, self.overlapping[:-1]))

    def after_crossing(self, pairs: Ints) -> Self:
        """A sweep in which each of these pairs has changed sides."""
        return self._replace(overlapping=np.setxor1d(self.overlapping, pairs))

    def crossings(self, path: Floats) -> tuple[Floats, Ints]:
        """The shares and the pairs of all crossings on a path, in order."""
        count, x = len(path), path[:, 0, 0].copy()
        extent = (self.forms["reach"] + abs(path[:, 0, 1:]).sum(1)) * (1 + 1e-9) + 1e-12 * abs(x)
        while True:
            shares, pairs = np.empty(count), np.empty(count, np.int64)
            if (count := _list_crossings(self, path, x, extent, shares, pairs)) <= len(pairs):
                order = np.argsort(shares[:count], kind="stable")
                return shares[order], pairs[order]


@inner(forceinline=True)
def pair_of(sweep: Sweep, sensor: int, body: int) -> int:
    """One number for the rows of a sensor and a body."""
    return sensor * len(sweep.forms) + body


@inner(forceinline=True)
def notices(sweep: Sweep, sensor: int, body: int) -> bool:
    """A sensor ignores other sensors, and the layers that its own passes through."""
    return not (sweep.is_sensor[body] or sweep.layers.layer[sensor] & sweep.layers.passes[body])


@inner(forceinline=True)
def is_inside(sweep: Sweep, sensor: int, body: int) -> bool:
    pair = pair_of(sweep, sensor, body)
    return sweep.overlapping[np.searchsorted(sweep.overlapping, pair)] == pair


@kernel(_nrt=False)
def _list_crossings(
    sweep: Sweep, path: Floats, x: Floats, extent: Floats, shares: Floats, pairs: Ints
) -> int:
    """Follow each pair to the end of the path. Returns the count, even if not all have room.

    Along the first axis, no part of a body gets farther than its `extent` from its `x`.
    """
    count, passed, width = 0, 0, sweep.box[0]
    for i in sweep.sensors:
        for j in range(len(path)):
            inside, share = sweep.overlapping[passed] == pair_of(sweep, i, j), 0.0
            passed += inside
            is_near = abs(shortest(x[j] - x[i], width)) <= extent[i] + extent[j]
            while (inside or is_near) and notices(sweep, i, j):
                share = first_crossing(
                    path, sweep.forms, sweep.corners, sweep.box, i, j, inside, share
                )
                if not share < NEVER:
                    break
                if count < len(pairs):
                    shares[count], pairs[count] = share, pair_of(sweep, i, j)
                count, inside = count + 1, not inside
    return count


@inner()
def find_crossings(sweep: Sweep, path: Floats, rows: Ints, start: float) -> tuple[float, int]:
    """The first share from `start` on at which a body of these rows crosses a boundary.

    Returns that, and how many pairs it has listed that cross then. Any for which the list has no
    room are found by the next search.
    """
    first, count = NEVER, 0
    for i in sweep.sensors:
        for j in rows:
            if notices(sweep, i, j):
                inside = is_inside(sweep, i, j)
                share = first_crossing(
                    path, sweep.forms, sweep.corners, sweep.box, i, j, inside, start
                )
                if share < first:
                    first, count = share, 0
                if share == first < NEVER and count < len(sweep.crossed):
                    sweep.crossed[count], count = pair_of(sweep, i, j), count + 1
    return first, count
