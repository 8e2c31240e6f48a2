"""Unless a test says otherwise, G = M = c = 1."""

import math

import numpy as np
import pytest
from scenes import momentum, space
from scipy.optimize import brentq

from gravbox.game import Simulation
from gravbox.systems.physics.orbits import circular_velocity


def around_a_hole(r, speed, **settings):
    sim = space(c=1, **settings)
    sim.spawn(name="Hole", mass=1, black_hole=True)
    sim.spawn(mass=0, position=(r, 0), velocity=(0, speed))
    return sim


def periapsis_angle(sim, before, after):
    """Where the second body is when it next stops falling, between two times."""
    sim.advance_to(before)
    start = sim.snapshot()

    def climb(time):
        sim.restore(start)
        sim.advance_to(time)
        return np.diff(sim.positions, axis=0)[0] @ np.diff(sim.velocities, axis=0)[0]

    climb(brentq(climb, before, after, xtol=1e-9))
    x, y = np.diff(sim.positions, axis=0)[0]
    return math.atan2(y, x)


def test_the_strong_field_advance_is_that_of_the_elliptic_integral():
    sim = around_a_hole(40 / 3, 0.3665083331)  # p = 20, e = 0.5
    assert periapsis_angle(sim, 700, 1100) == pytest.approx(1.23386181, abs=1e-7)


def test_mercury_advances_43_arcseconds_a_century():
    year, period = 365.25 * 86400, 0.2408467
    sim = Simulation()
    sim.spawn(name="Sun", mass="1 Msun", black_hole=True)
    sim.spawn(mass=0, orbit={"around": "Sun", "a": "0.38709927 AU", "e": 0.20563593})
    assert sim.bodies.radius[0] == pytest.approx(2953.25, abs=0.01)
    angle = periapsis_angle(sim, 39.9 * period * year, 40.1 * period * year)
    assert math.degrees(angle) * 3600 * 100 / (40 * period) == pytest.approx(42.98, abs=0.01)


@pytest.mark.parametrize(("r", "survives"), [(6.3, True), (10, True), (5.7, False), (4, False)])
def test_a_nudged_circle_survives_only_outside_six_gravitational_radii(r, survives):
    sim = around_a_hole(r, 1 / math.sqrt(r - 3))
    assert circular_velocity(sim.bodies, sim.world.rules, (0, r))[1][0] == pytest.approx(
        -1 / math.sqrt(r - 3)
    )
    assert sim.accelerations()[1, 0] == pytest.approx(-1 / (r - 3) / r)
    sim.velocities[1, 1] *= 1 - 1e-4
    sim.advance(5000)
    assert len(sim.masses) == 1 + survives


@pytest.mark.parametrize("collisions", ["merge", "bounce", "halt", "none"])
def test_the_horizon_swallows_and_grows_under_every_rule(collisions):
    sim = around_a_hole(40, 0.16, collisions=collisions)
    sim.spawn(name="Heavier", mass=2, radius=1, position=(0, -12), velocity=(0.1, 0))
    push = momentum(sim)
    sim.advance(60)
    assert (sim.bodies.label(0), sim.masses.tolist(), sim.bodies.radius[0]) == ("Hole", [3, 0], 6)
    np.testing.assert_allclose(momentum(sim), push, atol=1e-12)
