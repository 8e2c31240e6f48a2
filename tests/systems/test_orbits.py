import math

import numpy as np
import pytest
from scenes import orbiter, space

from gravbox.game import Simulation
from gravbox.systems.physics.orbits import Orbit, circular_velocity, orbit_of, primary_of


def orbit(sim):
    return orbit_of(sim.bodies, sim.world.rules, 1, 0)


@pytest.mark.parametrize(
    ("speed", "kind"),
    [
        (1, "circular"),
        (0.5, "elliptical"),
        (0, "elliptical"),
        (2**0.5, "parabolic"),
        (1.6, "hyperbolic"),
    ],
)
def test_a_level_launch_has_eccentricity_n_squared_less_one(speed, kind):
    found = orbit(orbiter(speed))
    assert (found.kind, found.eccentricity) == (kind, pytest.approx(abs(speed**2 - 1)))
    assert np.isfinite(found.points()).all()


def test_the_elements_stay_the_same_along_the_orbit():
    sim = orbiter(-(1.6**0.5))
    sim.advance(3)
    found = orbit(sim)
    assert (found.semi_major_axis, found.periapsis, found.apoapsis) == pytest.approx((2.5, 1, 4))
    assert (found.period, found.direction) == pytest.approx((2 * math.pi * 2.5**1.5, 0), abs=1e-8)
    points = found.points()
    np.testing.assert_allclose(np.hypot(*points.T) + np.hypot(*(points - (-3, 0)).T), 5)


def test_sectors_have_equal_areas():
    arcs = orbit(orbiter(1.6**0.5)).sectors(8, 200)
    areas = (arcs[:, :-1, 0] * arcs[:, 1:, 1] - arcs[:, :-1, 1] * arcs[:, 1:, 0]).sum(1) / 2
    np.testing.assert_allclose(areas, math.pi * 2.5 * 2 / 8, rtol=1e-4)


@pytest.mark.parametrize("count", [1, 2, 7, 12])
@pytest.mark.parametrize("e", [0, 0.6, 0.9999, 1])
def test_sectors_end_at_equal_steps_of_the_mean_anomaly(e, count):
    """The orbit has a = 1, so x = cos E − e. With e = 1 it is a straight fall."""
    found = Orbit(1.0, (-1 - e, 0.0), (0.0, -math.sqrt((1 - e) / (1 + e))))
    ends = found.sectors(count)[:, -1]
    mean = np.arange(1, count + 1) * math.tau / count
    anomaly = np.arccos(np.clip(ends[:, 0] + e, -1, 1))
    anomaly = np.where(mean > math.pi, math.tau - anomaly, anomaly)
    # Near an apsis, arccos keeps only half of the digits.
    np.testing.assert_allclose(anomaly - e * np.sin(anomaly), mean, atol=1e-7)


def test_the_moon_orbits_the_earth_and_the_earth_the_sun():
    bodies = Simulation.load("solar-system").bodies
    for name, primary in (("Moon", "Earth"), ("Earth", "Sun"), ("Saturn", "Sun")):
        assert bodies.label(primary_of(bodies, bodies.named(name))) == primary


@pytest.mark.parametrize("mass", [0, 2])
def test_the_circular_velocity_gives_a_circle(mass):
    sim = space((3, (1, 1), (5, 0)))
    drift, around = circular_velocity(sim.bodies, sim.world.rules, (1, 3), mass)
    sim.spawn(mass=mass, position=(1, 3), velocity=drift + around)
    assert orbit(sim).eccentricity < 1e-12 < orbit(sim).angular_momentum


@pytest.mark.parametrize("spoilt", [0.0, 0.5, 1 - 1e-9])
def test_an_open_orbit_whose_eccentricity_is_spoilt_is_drawn_as_a_parabola(monkeypatch, spoilt):
    monkeypatch.setattr(Orbit, "eccentricity", spoilt)
    x, y = Orbit(1.0, (1.0, 0.0), (0.0, 1.5)).points(9).T
    assert np.hypot(x, y) + x == pytest.approx(1.5**2)  # r (1 + cos θ) = h² / μ
    assert np.isfinite(Orbit(1.0, (1.0, 0.0), (0.0, 1e3)).points(9)).all()
