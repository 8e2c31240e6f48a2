import numpy as np
import pytest

from gravbox.components import Bodies, Rules, Shape, Spin, Trail
from gravbox.game.world_copy import WorldCopy
from gravbox.systems.core import energy
from gravbox.systems.core.world import World
from gravbox.systems.events import Bounced


class Scene(WorldCopy):
    """Balls under the rules of Earth mode, with no level and no esper world."""

    def __init__(self, position, velocity=0.0, radius=0.1, mass=1.0, **rules):
        bodies = Bodies()
        bodies.append(len(position))
        bodies.position[:], bodies.velocity[:] = np.reshape(position, (-1, 2)), velocity
        bodies.radius[:], bodies.mass[:] = radius, mass
        bodies.column(Trail)[8:] = 0
        super().__init__(World(Rules(mode="earth", **rules), bodies))
        self.bodies = self.world.bodies

    def at(self, time):
        """Advance, and return the positions and the velocities."""
        self.advance_to(time)
        return self.bodies.position.copy(), self.bodies.velocity.copy()

    def shaped(self, rows, shape, angle=0.0):
        """Give bodies a shape, and return the scene."""
        for serial in np.atleast_1d(self.bodies.serial[rows]).tolist():
            self.bodies.extras[serial] = {Shape: shape}
        self.bodies.radius[rows], self.spin[rows, 0] = shape.radius, angle
        return self

    def built(self, *parts):
        """Add joints, emitters or drains, and return the scene."""
        for part in parts:
            self.bodies.add_part(part)
        return self

    @property
    def spin(self):
        return self.bodies.column(Spin)

    def record(self, times, reading):
        """What a function gives at each of the times."""
        return np.array([(self.advance_to(time), np.copy(reading()))[1] for time in times])

    def energy(self):
        return energy.kinetic(self.world) + energy.potential(self.world)

    @property
    def bounces(self):
        return [event for event in self.events if isinstance(event, Bounced)]

    def overlap(self):
        """The deepest overlap of two balls, or with the floor, in radii of the smaller."""
        position, radius = self.bodies.position, self.bodies.radius
        distance = np.linalg.norm(position[:, None] - position, axis=2)
        np.fill_diagonal(distance, np.inf)
        depth = (radius[:, None] + radius - distance) / np.minimum(radius[:, None], radius)
        return max(depth.max(), (1 - position[:, 1] / radius).max())


@pytest.fixture
def scene():
    return Scene


@pytest.fixture
def vacuum():
    return lambda *balls, **rules: Scene(*balls, **{"fluid_density": 0.0, **rules})


@pytest.fixture
def grid():
    """Jittered places in rows from the floor up, centred on x = 0."""

    def places(count, across, spacing, seed=0):
        row, column = np.divmod(np.arange(count), across)
        jitter = np.random.default_rng(seed).uniform(-0.03, 0.03, (count, 2))
        return spacing * (np.column_stack([column - (across - 1) / 2, row + 0.6]) + jitter)

    return places
