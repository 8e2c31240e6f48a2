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

OUTSIDE, INSIDE, IGNORED = range(3)
"""A sensor ignores other sensors, and the layers that its own passes through."""


class Sweep(NamedTuple):
    """The sensors of a world, for as long as it is not edited."""

    sensors: Ints
    """Their rows."""
    states: np.ndarray
    """For each sensor and each body: OUTSIDE, INSIDE or IGNORED."""
    forms: Table
    """A FORM for each body."""
    corners: Floats
    box: Floats
    """The lengths after which the axes wrap round, or zeros."""
    crossed: Ints
    """Where `find_crossings` lists its pairs, each as its place in the flattened `states`."""

    @classmethod
    def of(cls, bodies: Bodies, rules: Rules, inside: Iterable[tuple[int, int]]) -> Self:
        """`inside` has the serials of sensors, each with a body that is known to be in it."""
        is_sensor = bodies.has(Sensor)
        sensors, forms = np.flatnonzero(is_sensor), np.zeros(len(bodies), FORM)
        layers = CollisionFilter.of_layers(bodies, rules)
        noticed = layers.meet(sensors[:, None], np.arange(len(bodies))) & ~is_sensor
        states = np.where(noticed, np.int8(OUTSIDE), np.int8(IGNORED))
        places = {serial: k for k, serial in enumerate(bodies.serial[sensors].tolist())}
        for sensor, body in inside:
            row = bodies.find(body)
            if sensor in places and row is not None and noticed[places[sensor], row]:
                states[places[sensor], row] = INSIDE

        forms["reach"] = forms["size"] = bodies.radius
        outlines, count = [np.empty((0, 2))], 0
        for row, shape in bodies.objects(Shape).items():
            angle = bodies.column(Spin)[row, 0]
            forms[row] = shape.radius, shape.half_width, angle, 0, count, len(shape.corners)
            outlines.append(shape.points)
            count += len(shape.corners)
        box, crossed = box_of(rules, bodies) * rules.wrap, np.empty(states.size, np.int64)
        return cls(sensors, states, forms, np.concatenate(outlines), box, crossed)

    def serials(self, bodies: Bodies, pairs: Ints) -> list[tuple[int, int]]:
        """The sensor and the body of each of some places in the flattened `states`."""
        places, rows = np.divmod(pairs, len(self.forms))
        sensors, others = bodies.serial[self.sensors[places]], bodies.serial[rows]
        return list(zip(sensors.tolist(), others.tolist(), strict=True))

    def inside(self, bodies: Bodies) -> frozenset[tuple[int, int]]:
        return frozenset(self.serials(bodies, np.flatnonzero(self.states == INSIDE)))

    def cross(self, pairs: Ints) -> None:
        """Change the states of some places in the flattened `states`."""
        self.states.ravel()[pairs] ^= INSIDE

    def crossings(self, path: Floats) -> tuple[Floats, Ints]:
        """The shares and the pairs of all crossings on a path, in order. No state changes."""
        count, x = len(path), path[:, 0, 0].copy()
        extent = (self.forms["reach"] + abs(path[:, 0, 1:]).sum(1)) * (1 + 1e-9) + 1e-12 * abs(x)
        while True:
            shares, pairs = np.empty(count), np.empty(count, np.int64)
            if (count := _list_crossings(self, path, x, extent, shares, pairs)) <= len(pairs):
                order = np.argsort(shares[:count], kind="stable")
                return shares[order], pairs[order]


@kernel(_nrt=False)
def _list_crossings(
    sweep: Sweep, path: Floats, x: Floats, extent: Floats, shares: Floats, pairs: Ints
) -> int:
    """Follow each pair to the end of the path. Returns the count, even if not all have room.

    Along the first axis, no part of a body gets farther than its `extent` from its `x`.
    """
    count, states, width = 0, sweep.states, sweep.box[0]
    for k, i in enumerate(sweep.sensors):
        for j in range(len(path)):
            inside, share = states[k, j] == INSIDE, 0.0
            is_near = abs(shortest(x[j] - x[i], width)) <= extent[i] + extent[j]
            while (inside or is_near) and states[k, j] != IGNORED:
                share = first_crossing(
                    path, sweep.forms, sweep.corners, sweep.box, i, j, inside, share
                )
                if not share < NEVER:
                    break
                if count < len(pairs):
                    shares[count], pairs[count] = share, k * len(path) + j
                count, inside = count + 1, not inside
    return count


@inner()
def find_crossings(sweep: Sweep, path: Floats, rows: Ints, start: float) -> tuple[float, int]:
    """The first share from `start` on at which a body of these rows crosses a boundary.

    Returns that, and how many pairs cross then.
    """
    first, count = NEVER, 0
    for k in range(len(sweep.sensors)):
        for j in rows:
            if sweep.states[k, j] != IGNORED:
                inside = sweep.states[k, j] == INSIDE
                i = sweep.sensors[k]
                share = first_crossing(
                    path, sweep.forms, sweep.corners, sweep.box, i, j, inside, start
                )
                if share < first:
                    first, count = share, 0
                if share == first < NEVER:
                    sweep.crossed[count], count = k * len(path) + j, count + 1
    return first, count
