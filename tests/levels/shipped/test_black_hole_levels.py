import math

import numpy as np
import pytest
from scipy.special import ellipk

from gravbox.game import Simulation
from gravbox.systems.physics.orbits import orbit_of

YEAR = 365.25 * 86400


def test_the_rosette_precesses_the_plunge_is_swallowed_and_the_dust_stays():
    sim = Simulation.load("black-hole", {"disc.count": "500"})
    rosette, plunge = [], []
    for time in np.arange(0, 900, 0.5):
        sim.advance_to(time)
        rosette.append(complex(*sim.positions[1]))
        if (row := sim.bodies.named("Plunge")) is not None:
            plunge.append(complex(*sim.positions[row]))
    swept, r = np.unwrap(np.angle(rosette)), np.abs(rosette)
    (turns,) = np.nonzero((r[1:-1] > r[:-2]) & (r[1:-1] > r[2:]))
    p, e = 12.6, 0.4
    lap = 4 * math.sqrt(p / (p - 6 + 2 * e)) * ellipk(4 * e / (p - 6 + 2 * e))
    assert swept[turns[0] + 1] - swept[0] == pytest.approx(lap, abs=0.01)
    assert (r.min(), r.max()) == pytest.approx((9, 21), abs=0.01)
    assert sim.bodies.named("Plunge") is None
    assert np.ptp(np.unwrap(np.angle(plunge))) > 2 * math.tau
    dust = np.hypot(*sim.positions[2:].T)
    assert len(dust) >= 499 and dust.min() > 6 and dust.max() < 17


@pytest.mark.parametrize("generator", [{"distance": 7}, {"distance": [6.5, 12]}])
def test_rings_around_a_black_hole_are_circles(generator):
    hole = {"name": "Hole", "mass": 1, "black_hole": True}
    sim = Simulation(
        G=1, c=1, bodies=[hole, {"ring": {"around": "Hole", "count": 20, **generator}}]
    )
    r = np.hypot(*sim.positions[1:].T)
    assert np.hypot(*sim.velocities[1:].T) == pytest.approx(1 / np.sqrt(r - 3))
    sim.advance(100)
    assert np.hypot(*sim.positions[1:].T) == pytest.approx(r, rel=1e-6)


def test_the_passing_hole_does_what_the_description_says():
    sim = Simulation.load("black-hole-flyby")
    assert 2 * sim.bodies.radius[-1] == pytest.approx(2 * 3 * 2953.25, rel=1e-5)
    sim.advance_to(12 * YEAR)

    def orbit(name, primary):
        return orbit_of(sim.bodies, sim.world.rules, *map(sim.bodies.named, (name, primary)))

    assert len(sim.bodies) == 10
    assert orbit("Black hole", "Sun").kind == "hyperbolic"
    assert orbit("Mars", "Black hole").kind == orbit("Earth", "Sun").kind == "elliptical"
    assert orbit("Earth", "Sun").eccentricity > 0.1
    assert orbit("Jupiter", "Sun").kind == orbit("Saturn", "Sun").kind == "hyperbolic"
