"""How the members of some pairs stand and move relative to each other, as the columns have it."""

from typing import NamedTuple, Self

import numpy as np

from ....components import Bodies, Pinned, Rules
from ....components.wrapping import shortening
from ..compiler import Floats, Ints, kernel
from .curves import slope, value


def box_of(rules: Rules, bodies: Bodies) -> Floats:
    """The length of the box along each axis; zeros if there is none."""
    return np.array(rules.box(bodies.axes), float)


class Touching(NamedTuple):
    """Each array has an entry for each pair."""

    pairs: Ints
    normal: Floats
    """The unit vector from the first member towards the second."""
    distance: Floats
    """From the first member's centre to the second's centre, or to the wall."""
    reach: Floats
    """The distance at which they touch."""
    yields: Floats
    """The share of a push between them that moves the first member. The second takes the rest."""
    shift: Floats
    """What brings the second member's position next to the first. It is 0 but across a seam."""

    @classmethod
    def of(cls, bodies: Bodies, rules: Rules, pairs: Ints) -> Self:
        count, box = len(pairs), box_of(rules, bodies)
        shift = np.zeros((count, bodies.axes))
        if rules.wrap:  # then there are no walls
            shift = shortening(bodies.position[pairs[:, 1]] - bodies.position[pairs[:, 0]], rules)
        distance, reach, yields = np.empty((3, count))
        made = cls(pairs, np.empty_like(shift), distance, reach, yields, shift)
        _measure(bodies.position, bodies.radius, bodies.mass, bodies.has(Pinned), box, *made)
        return made

    def select(self, which: np.ndarray) -> Self:
        return self._make(values[which] for values in self)

    def relative(self, vectors: Floats) -> Floats:
        """The first member's vector, such as its velocity, less the second's. A wall's is 0."""
        differences = np.empty_like(self.normal)
        _subtract(self.pairs, vectors, differences)
        return differences

    def closing(self, velocity: Floats) -> Floats:
        """How fast each distance shrinks."""
        return np.vecdot(self.relative(velocity), self.normal)

    def rebound(self, velocity: Floats) -> None:
        """Give closing pairs elastic bounces, one after another, until none is closing."""
        _exchange_impulses(self.pairs, self.normal, self.yields, velocity, True)

    def stop(self, velocity: Floats) -> None:
        """Take away each pair's relative motion along its normal. Momentum is kept."""
        _exchange_impulses(self.pairs, self.normal, self.yields, velocity, False)


@kernel(_nrt=False)
def _measure(
    position: Floats,
    radius: Floats,
    mass: Floats,
    pinned: np.ndarray,
    box: Floats,
    pairs: Ints,
    normal: Floats,
    distance: Floats,
    reach: Floats,
    yields: Floats,
    shift: Floats,
) -> None:
    for p in range(len(pairs)):
        i, j = pairs[p]
        distance[p] = 0.0
        if j < 0:  # `walls` says how they are numbered
            for axis in range(normal.shape[1]):
                out = normal[p, axis] = (1.0 if ~j % 2 else -1.0) if axis == ~j // 2 else 0.0
                distance[p] += 0.5 * box[axis] * abs(out) - out * position[i, axis]
            reach[p], yields[p] = radius[i], 1.0
            continue
        for axis in range(normal.shape[1]):
            distance[p] += (position[j, axis] - position[i, axis] + shift[p, axis]) ** 2
        distance[p] = np.sqrt(distance[p])
        for axis in range(normal.shape[1]):
            gap = position[j, axis] - position[i, axis] + shift[p, axis]
            normal[p, axis] = gap / distance[p] if distance[p] else 0.0
        reach[p] = radius[i] + radius[j]
        if pinned[i] or pinned[j]:
            yields[p] = 0.0 if pinned[i] else 1.0
        else:  # two massless bodies count as equals
            yields[p] = 0.5 if mass[i] == mass[j] else mass[j] / (mass[i] + mass[j])


@kernel(_nrt=False)
def _subtract(pairs: Ints, vectors: Floats, differences: Floats) -> None:
    for p in range(len(pairs)):
        i, j = pairs[p]
        for axis in range(vectors.shape[1]):
            differences[p, axis] = vectors[i, axis] - (vectors[j, axis] if j >= 0 else 0.0)


@kernel(_nrt=False)
def _exchange_impulses(
    pairs: Ints, normal: Floats, yields: Floats, velocity: Floats, elastic: bool
) -> None:
    for _ in range(100):
        changed = False
        for p in range(len(pairs)):
            i, j = pairs[p]
            closing = 0.0
            for axis in range(normal.shape[1]):
                other = velocity[j, axis] if j >= 0 else 0.0
                closing += (velocity[i, axis] - other) * normal[p, axis]
            if closing > 0 or (closing < 0 and not elastic):
                changed, push = True, 2 * closing if elastic else closing
                for axis in range(normal.shape[1]):
                    velocity[i, axis] -= push * yields[p] * normal[p, axis]
                    if j >= 0:
                        velocity[j, axis] += push * (1 - yields[p]) * normal[p, axis]
        if not changed:
            return


@kernel(_nrt=False)
def is_too_inexact(path: Floats, h: float, pairs: Ints, share: float) -> bool:
    """Whether a path with velocities is too inexact, at a share of its step, to bounce on.

    The measure is how far the slope of each pair's gap is from its interpolated velocity.
    """
    axes = path.shape[1] // 2
    for p in range(len(pairs)):
        error = speed = 0.0
        for axis in range(axes):
            mismatch = relative = 0.0
            for member in range(2 if pairs[p, 1] >= 0 else 1):
                curve, sign = path[pairs[p, member]], 2 * member - 1
                velocity = value(curve, axes + axis, share)
                mismatch += sign * (slope(curve, axis, share) / h - velocity)
                relative += sign * velocity
            error, speed = error + abs(mismatch), speed + abs(relative)
        if error > 1e-7 * speed:
            return True
    return False
