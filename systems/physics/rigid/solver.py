"""pymunk as a solver of contacts: given places and velocities, it finds the impulses.

Every use of `pymunk.batch`, which calls itself experimental, is here.
"""

import atexit
import gc
import weakref
from math import inf, sqrt

import numpy as np
import pymunk
from pymunk import batch

from ....components import Rules
from ....components.environment import BALL_INERTIA
from ..compiler import Floats, Ints
from .fixtures import fixtures
from .table import Records

# pymunk's step never changes, because Chipmunk scales the last impulses that it starts from by
# the ratio of steps but not its tally of them. It is too short to move anything.
TICK = 2.0**-80

_FIELDS = batch.BodyFields
_SOLVED = _FIELDS.VELOCITY | _FIELDS.ANGULAR_VELOCITY
_POSED = _FIELDS.POSITION | _SOLVED | _FIELDS.FORCE


class Solver:
    """A pymunk space that follows the balls. It remembers only the last impulses."""

    def __init__(self, rules: Rules) -> None:
        self.scene = scene(rules)
        self.space = pymunk.Space()
        self.space.collision_slop = inf  # overlaps are mended outside
        self.space.collision_persistence = 1  # an older impulse would count toward friction
        self._friction = sqrt(rules.friction)  # pymunk multiplies those of both shapes
        for fixture in fixtures(rules):
            ground, ends = self.space.static_body, (fixture.start, fixture.end)
            self._add_shape(
                pymunk.Circle(ground, fixture.radius, fixture.start)
                if fixture.start == fixture.end
                else pymunk.Segment(ground, *ends, fixture.radius)
            )
        self.order: Ints = np.empty(0, np.int64)
        """The row of each of pymunk's bodies, in its order."""
        self.posed: Floats = np.empty((0, 7))
        """In that order: position, velocity, spin rate and force."""
        self._serials = self._ids = self.order
        self._sizes: Floats = np.empty((0, 2))
        self._shapes: dict[int, pymunk.Circle] = {}
        self._read, self._written = batch.Buffer(), batch.Buffer()
        _alive.add(self)

    def follow(self, serials: Ints, balls: Records, position: Floats) -> None:
        """Remove and add the balls that went, came, or changed in mass or size."""
        sizes = np.column_stack([balls["mass"], balls["radius"] + balls["skin"]])
        _, old, new = np.intersect1d(self._serials, serials, True, True)
        same = (self._sizes[old] == sizes[new]).all(1)
        ids = np.zeros(len(serials), np.int64)
        ids[new[same]] = self._ids[old[same]]
        for gone in np.delete(self._ids, old[same]).tolist():
            shape = self._shapes.pop(gone)
            self.space.remove(shape, shape.body)
        for row in np.flatnonzero(ids == 0).tolist():
            ids[row] = self._add_ball(*sizes[row].tolist(), *position[row].tolist())
        self._serials, self._sizes, self._ids = serials, sizes, ids

        self._read.clear()
        batch.get_space_bodies(self.space, _FIELDS.BODY_ID, self._read)
        listed = np.frombuffer(self._read.int_buf(), np.intp)  # the static body comes last
        ranks = ids.argsort()
        self.order = ranks[ids.searchsorted(listed[: len(ids)], sorter=ranks)]
        self.posed = np.zeros((len(listed), 7))
        self._written.set_float_buf(self.posed)

    def solve(self, iterations: int) -> Floats:
        """Step from `posed`. Returns each body's velocity and spin rate, until the next call."""
        batch.set_space_bodies(self.space, _POSED, self._written)
        self.space.iterations = iterations
        self.space.step(TICK)
        self._read.clear()
        batch.get_space_bodies(self.space, _SOLVED, self._read)
        return np.frombuffer(self._read.float_buf()).reshape(-1, 3)

    def _add_ball(self, mass: float, radius: float, x: float, y: float) -> int:
        if mass == inf:
            body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        else:
            body = pymunk.Body(mass, BALL_INERTIA * mass * radius**2)
        body.position = x, y  # or its tree would be built around one point
        self.space.add(body)
        self._shapes[body.id] = shape = pymunk.Circle(body, radius)
        self._add_shape(shape)
        return body.id

    def _add_shape(self, shape: pymunk.Shape) -> None:
        shape.elasticity, shape.friction = 1.0, self._friction  # `pose` sets the restitution
        self.space.add(shape)


_alive: weakref.WeakSet[Solver] = weakref.WeakSet()


@atexit.register
def _release() -> None:
    """esper keeps its worlds until the interpreter is half dismantled. Freed that late, each of
    pymunk's objects prints a traceback."""
    for solver in _alive:
        vars(solver).clear()
    gc.collect()


def scene(rules: Rules) -> object:
    """The rules that a solver is built from."""
    return rules.friction, rules.floor, rules.borders, rules.obstacles
