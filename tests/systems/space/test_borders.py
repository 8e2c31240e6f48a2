import numpy as np
import pytest
from scenes import heard, space, swarm

from gravbox.systems.events import Bounced

BOX = {"width": 4, "height": 2}


def folded(x, room):
    """Where a straight path ends up between mirrors at ±room."""
    return abs((x - room) % (4 * room) - 2 * room) - room


@pytest.mark.parametrize("step", ["auto", 0.5])
@pytest.mark.parametrize("radius", [0, 0.25])
def test_a_ball_follows_its_mirror_image(step, radius):
    sim = space((1, (0, 0), (31, 17), radius), borders=BOX, step=step)
    sim.advance(3)
    assert sim.positions[0] == pytest.approx([folded(93, 2 - radius), folded(51, 1 - radius)])


def test_a_corner_sends_a_ball_straight_back():
    sim = space((1, (0, 0), (2, 1)), borders=BOX)
    bounces = heard(sim, Bounced)
    sim.advance(2)
    assert [*sim.positions[0], *sim.velocities[0]] == pytest.approx([0, 0, -2, -1], abs=1e-12)
    assert [speed for event in bounces for speed in event.speeds] == [2, 1]


def test_a_body_moved_outside_comes_back():
    sim = space((1, (0, 0), (1, 0)), borders=BOX)
    sim.positions[0, 0] = 5
    sim.advance(4)
    assert sim.positions[0, 0] == pytest.approx(1)


@pytest.mark.parametrize("seed", range(3))
def test_attracting_balls_stay_inside_and_keep_their_energy(seed):
    sim = swarm(8, seed, radius=0.08, collisions="bounce", borders={"width": 2.5, "height": 2.5})
    sim.velocities[:] *= 4
    energy = sim.energy()
    for _ in range(50):
        sim.advance(0.1)
        assert np.all(abs(sim.positions) + sim.bodies.radius[:, None] < 1.25 + 1e-6)
    assert sim.energy() == pytest.approx(energy, rel=1e-7)
