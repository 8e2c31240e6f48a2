import math

import esper
import numpy as np
import pytest
from scenes import orbiter, space

from gravbox.components import Trail
from gravbox.systems.core import trail_store
from gravbox.systems.physics.trail_sampling import CENTER_OF_MASS


def test_a_trail_is_smooth_when_one_frame_covers_a_third_of_an_orbit():
    sim = orbiter(1)
    sim.advance(2)
    path = sim.world.trails.path(2)
    middles = (path[1:, :2] + path[:-1, :2]) / 2
    assert abs(np.hypot(*middles.T) - 1).max() < 1 - math.cos(0.05)
    assert path[0, 2] == 0 and 1.9 < path[-1, 2] <= 2
    np.testing.assert_allclose(path[:, 0], np.cos(path[:, 2]), atol=1e-9)


def test_a_trail_keeps_its_newest_points_when_it_is_shortened():
    sim = orbiter(1)
    sim.advance(100)
    full = sim.world.trails.path(2)
    esper.component_for_entity(sim.entities[1], Trail).length = 50
    sim.advance(0)
    assert len(full) == 2000
    np.testing.assert_array_equal(sim.world.trails.path(2), full[-50:])


def test_a_trail_has_the_corner_of_a_bounce():
    sim = space((1, (0, 0), (1, 0.1)), borders={"width": 4, "height": 4})
    sim.advance(3)
    assert sim.world.trails.path(1)[-1] == pytest.approx([2, 0.2, 2])


def test_trails_outlive_other_bodies_and_rewind_with_time():
    sim = orbiter(1)
    other = sim.spawn(mass=0, position=(5, 0), velocity=(0, 0.4))
    sim.advance(1)
    snapshot, early = sim.snapshot(), sim.world.trails.path(2)
    sim.delete(other)
    sim.advance(1)
    assert len(sim.world.trails.path(2)) > len(early) and not len(sim.world.trails.path(3))
    sim.restore(snapshot)
    np.testing.assert_array_equal(sim.world.trails.path(2), early)


def test_trails_share_a_budget():
    sim = space(G=0, collisions="none")
    sim.spawn_many(mass=1, position=np.zeros((20_000, 2)), velocity=(1, 0), trail=2000)
    sim.advance(1)
    assert 0 < sim.world.trails.points[..., 0].size <= trail_store.BUDGET


def test_a_circular_pair_stands_still_in_its_turning_frame():
    sim = space((1, (1, 0), (3, 0.5)), (1, (-1, 0), (3, -0.5)), trails={"duration": 4})
    sim.world.trails.set_frame(CENTER_OF_MASS, 2)
    sim.advance(5)
    path = sim.world.trails.path(1)
    np.testing.assert_allclose(path[:, :2], [(-1, 0)] * len(path), atol=1e-8)
    assert len(path) > 10
