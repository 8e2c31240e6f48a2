import numpy as np
import pytest
from scenes import space, swarm

from gravbox.game import Simulation


def numpy_twin(position, mass, softening):
    gap = position[None] - position[:, None]
    distance2 = (gap**2).sum(2) + softening**2
    np.fill_diagonal(distance2, 1)
    return (gap * (mass / distance2**1.5)[..., None]).sum(1)


@pytest.mark.parametrize("own_mass", [0, 0.001, 1000])
def test_a_body_falls_by_the_others_mass_alone(own_mass):
    sim = space((50, (0, 0)), (own_mass, (3, 4)))
    assert sim.accelerations()[1] == pytest.approx([-1.2, -1.6], rel=1e-14)


@pytest.mark.parametrize("count", [1, 2, 3, 4, 7, 8, 9, 16, 20, 21, 65, 300])
@pytest.mark.parametrize("softening", [0, 0.1])
def test_the_pair_sum_matches_numpy_with_massless_bodies_mixed_in(count, softening):
    sim = swarm(count, seed=count, softening=softening)
    sim.masses[1::3] = 0
    expected = numpy_twin(sim.positions, sim.masses, softening)
    np.testing.assert_allclose(sim.accelerations(), expected, rtol=1e-11, atol=1e-13)


def test_coincident_bodies_pull_others_and_not_each_other():
    sim = space((1, (0, 0)), (1, (0, 0)), (0, (2, 0)))
    assert sim.accelerations().tolist() == [[0, 0], [0, 0], [-0.5, 0]]


def test_surface_gravity_in_si():
    sim = Simulation(bodies=[{"mass": 5.972e24}, {"mass": 0, "position": (6.371e6, 0)}])
    assert sim.accelerations()[1, 0] == pytest.approx(-9.819973426, abs=1e-9)


def test_energy_of_a_softened_pair():
    sim = space((2, (0, 0), (1, 0)), (3, (3, 0), (0, 2)), softening=4)
    assert sim.energy() == pytest.approx(1 + 6 - 6 / 5)


def test_the_multipole_starts_above_two_thousand_massive_bodies():
    sim = swarm(2001, softening=0.01, collisions="none")
    assert sim.approximate
    exact = numpy_twin(sim.positions, sim.masses, 0.01)
    error = np.hypot(*(sim.accelerations() - exact).T) / np.hypot(*exact.T)
    assert np.median(error) < 5e-3
    sim.configure(forces="exact")
    assert not sim.approximate
    np.testing.assert_allclose(sim.accelerations(), exact, rtol=1e-9)
    sim.configure(forces="auto")
    sim.masses[0] = 0
    assert not sim.approximate


@pytest.mark.parametrize("settings", [{"step": 0.01, "integrator": "leapfrog"}, {"accuracy": 0.3}])
def test_steps_by_multipole_follow_steps_by_the_pair_sum(settings):
    tree, exact = (
        swarm(2500, softening=0.1, collisions="none", forces=forces, **settings)
        for forces in ("auto", "exact")
    )
    start = exact.velocities
    tree.advance(0.05)
    exact.advance(0.05)
    assert (
        abs(tree.velocities - exact.velocities).max() < 0.04 * abs(exact.velocities - start).max()
    )
