import math

import numpy as np
import pytest
from scenes import PUBLISHED, orbiter, space

from gravbox.systems.core.errors import SimulationError


@pytest.mark.parametrize("problem", PUBLISHED, ids=lambda problem: problem["name"])
def test_published_problems_under_default_settings(problem):
    sim = space(bodies=problem["bodies"])
    sim.advance(problem["time"])
    assert abs(sim.positions - problem["expected"]).max() < 1e-6


@pytest.mark.parametrize("start", ["periapsis", "apoapsis"])
def test_a_needle_of_an_orbit_keeps_its_energy_for_300_laps(start):
    r = 1 - 0.997 if start == "periapsis" else 1 + 0.997
    sim = space((1, (0, 0)), (0, (r, 0), (0, math.sqrt(2 / r - 1))))
    for _ in range(30):
        sim.advance(20 * math.pi)
        energy = (sim.velocities[1] ** 2).sum() / 2 - 1 / np.hypot(*sim.positions[1])
        assert energy == pytest.approx(-0.5, rel=1e-6)


@pytest.mark.parametrize("integrator", ["rk4", "kepler"])
@pytest.mark.parametrize(
    ("speed", "time", "expected"),
    [  # from Kepler's equation, and for the parabola from Barker's
        (1, 1, (math.cos(1), math.sin(1))),
        (0.5, 10, (0.599617554885, -0.360634583445)),
        (0.1, 2, (0.971358858148, -0.023590221881)),
        (math.sqrt(2), 10, (-4.804720802156, 4.818597639212)),
    ],
)
def test_two_body_positions(integrator, speed, time, expected):
    sim = orbiter(speed, integrator=integrator)
    sim.advance(time)
    assert sim.positions[1] == pytest.approx(expected, abs=1e-7 if integrator == "rk4" else 1e-10)
    assert not sim.positions[0].any()


@pytest.mark.parametrize("e", [0.1, 0.995, 0.9999, 1.0001, 1.5, 30])
def test_kepler_follows_the_conic_at_any_eccentricity(e):
    """The anomaly gives both the time and the place in closed form, with no solver."""
    sim = space((1, (0, 0)), integrator="kepler")
    sim.spawn(mass=0, position=(abs(1 - e), 0), velocity=(0, math.sqrt((1 + e) / abs(1 - e))))
    for u in (0.003, 0.4, 3.0, 6.2, 7.0, 12.0):
        if e < 1:
            time, place = u - e * math.sin(u), (math.cos(u) - e, math.sqrt(1 - e * e) * math.sin(u))
        else:
            time = e * math.sinh(u) - u
            place = e - math.cosh(u), math.sqrt(e * e - 1) * math.sinh(u)
        sim.advance_to(time)
        # The starting speed's rounding alone moves a by 1e-16 / |1 - e|.
        assert sim.positions[1] == pytest.approx(place, rel=1e-8, abs=1e-8)


def test_kepler_moves_both_of_a_drifting_pair():
    sim = space((1, (1, 0), (3, 0.5)), (1, (-1, 0), (3, -0.5)), integrator="kepler")
    sim.advance(5)
    turned = np.array([math.cos(2.5), math.sin(2.5)])
    np.testing.assert_allclose(sim.positions - (15, 0), [turned, -turned], atol=1e-11)


def test_kepler_gives_way_to_rk4_when_a_third_mass_arrives():
    problem = PUBLISHED[0]
    sim = space(bodies=problem["bodies"][:2], integrator="kepler")
    sim.spawn(**problem["bodies"][2])
    sim.advance(problem["time"])
    assert abs(sim.positions - problem["expected"]).max() < 1e-6


@pytest.mark.parametrize(
    ("integrator", "order"), [("rk4", 4), ("leapfrog", 2), ("euler", 1), ("taylor2", 1)]
)
def test_halving_a_fixed_step_shows_the_order(integrator, order):
    errors = []
    for step in (0.01, 0.005):
        sim = orbiter(1, integrator=integrator, step=step)
        sim.advance(1)
        errors.append(math.dist(sim.positions[1], (math.cos(1), math.sin(1))))
    assert math.log2(errors[0] / errors[1]) == pytest.approx(order, abs=0.1)


@pytest.mark.parametrize(("integrator", "x"), [("euler", 0.99), ("taylor2", 0.995)])
def test_one_step_of_the_first_order_rules(integrator, x):
    sim = orbiter(1, integrator=integrator, step=0.1)
    sim.advance(0.1)
    assert [*sim.positions[1], *sim.velocities[1]] == pytest.approx([x, 0.1, -0.1, 1])


def test_a_close_pass_far_from_the_origin():
    sim = space((1, (1e3, 0)), (0, (1e3 + 1, 0), (0, 0.1)))
    sim.advance(2)
    assert sim.positions[1] == pytest.approx((1000.971358858148, -0.023590221881), abs=1e-6)


@pytest.mark.parametrize("shift", [0, 100])
@pytest.mark.parametrize("integrator", ["rk4", "leapfrog"])
def test_points_that_fall_into_each_other_stop_the_run_by_name(shift, integrator):
    sim = space(collisions="none", integrator=integrator)
    sim.spawn(name="Castor", mass=1, position=(shift - 0.5, 0))
    sim.spawn(name="Pollux", mass=1, position=(shift + 0.5, 0))
    with pytest.raises(SimulationError, match="Castor and Pollux"):
        sim.advance(1)
    assert sim.time == pytest.approx(math.pi / 4, abs=1e-4)
    assert np.isfinite(sim.velocities).all()


def test_points_that_start_on_one_spot_are_refused_and_can_be_mended():
    sim = space((1, (0, 0)), (1, (0, 0)))
    with pytest.raises(SimulationError, match="body 1 and body 2"):
        sim.advance(1)
    sim.configure(softening=0.1)
    sim.advance(1)
    assert (sim.time, sim.positions.tolist()) == (1, [[0, 0], [0, 0]])


def test_worlds_in_which_nothing_pulls():
    empty, lone, dust = space(), space((1, (0, 0), (1, 2))), space((0, (0, 0), (1, 0)), (0, (1, 0)))
    for sim in (empty, lone, dust):
        sim.advance(1e9)
    assert (empty.time, empty.positions.shape, empty.energy()) == (1e9, (0, 2), 0)
    np.testing.assert_allclose(lone.positions, [[1e9, 2e9]])
    np.testing.assert_allclose(dust.positions, [[1e9, 0], [1, 0]])


def test_a_pinned_body_pulls_and_stays():
    sim = space()
    sim.spawn(mass=1, pinned=True)
    sim.spawn(mass=5, position=(1, 0), velocity=(0, 1))
    sim.advance(1)
    np.testing.assert_allclose(sim.positions, [[0, 0], [math.cos(1), math.sin(1)]], atol=1e-9)
