"""The motion of a world that has no integrator."""

import numpy as np

from ...components import Position
from ..physics.compiler import Floats, Ints
from .motion import MotionSystem

# A body that went farther than this many times its speed allows was put there, and did not move.
FASTEST_MOVE = 3.0


class ColumnMotion(MotionSystem):
    """Lets time pass, and takes what periodic systems write to the positions as the motion.

    Each such write is swept as a straight step, so contacts and trails work as with an integrator.
    It stands in by itself whenever `integration` is removed, or replaced by a plain system.
    """

    name = "column motion"

    def __init__(self) -> None:
        # The move that is being swept, or what a contact has left of it.
        self._serials: Ints = np.empty(0, np.int64)
        self._moves: Floats = np.empty((0, 2))
        self._duration = 0.0
        self._starts: Floats = self._moves
        self._involved: Ints = self._serials
        self._resumed = False

    @property
    def clock(self) -> float:
        return super().clock - self._duration

    def restart(self) -> None:
        super().restart()
        world, bodies = self.world, self.world.bodies
        self._duration, self._serials = world.edit_duration, bodies.serial
        self._starts, self._resumed = bodies.position.copy(), False
        if self._duration:
            serials, before = world.last_shown(Position)
            _, old, new = np.intersect1d(serials, bodies.serial, True, True)
            moved = np.linalg.norm(bodies.position[new] - before[old], axis=1)
            speeds = np.linalg.norm(bodies.velocity[new], axis=1)
            swept = moved <= FASTEST_MOVE * self._duration * speeds
            self._starts[new[swept]] = before[old[swept]]
        self._moves, self._involved = bodies.position - self._starts, bodies.serial[:0]

    def process(self, *_: object) -> None:
        world = self.world
        if self.must_start:
            self._sweep()
        else:
            world.time = world.target

    def path(self, velocities: bool = False, rows: Ints | None = None) -> Floats:
        path = np.stack([self._starts, self._moves], axis=2)
        if velocities:
            steady = self.world.bodies.velocity[:, :, None] * (1, 0)
            path = np.concatenate([path, steady], axis=1)
        return path if rows is None else path[rows]

    def accelerations(self) -> Floats:
        return np.zeros_like(self.world.bodies.velocity)  # the systems may follow any law

    def _sweep(self) -> None:
        """Go to the first contact of what is left of the move, or else to its end."""
        world, bodies = self.world, self.world.bodies
        self.settle_columns()
        if self._resumed:
            self._resume()
        self.look_for_contact(world.physics.watches())
        if self.contact:
            share, pairs = self.contact.share, self.contact.pairs
            bodies.position[:] = self._starts + share * self._moves
            self._moves, self._duration = (1 - share) * self._moves, (1 - share) * self._duration
            self._involved = bodies.serial[pairs[pairs >= 0]]
            self.at_contact = self._resumed = True
        else:
            if self._resumed:
                bodies.position[:] = self._starts + self._moves
            self._duration = 0.0
        if recorder := world.physics.recorder:
            recorder.store().record(world.time, bodies, bodies.position, bodies.velocity)

    def _resume(self) -> None:
        """After a contact its bodies fly on at their new velocities, and the others as before."""
        bodies = self.world.bodies
        moves = self._duration * bodies.velocity
        _, old, new = np.intersect1d(self._serials, bodies.serial, True, True)
        undisturbed = ~np.isin(bodies.serial[new], self._involved)
        moves[new[undisturbed]] = self._moves[old[undisturbed]]
        self._serials, self._starts, self._moves = bodies.serial, bodies.position.copy(), moves
