"""The figures of the orbit presets and the other small scenes."""

import math

import numpy as np
import pytest
from scenes import PUBLISHED, bits, momentum

from gravbox.game import Simulation
from gravbox.levels import load, shipped
from gravbox.systems.physics.orbits import center_of_mass, orbit_of


def orbit(sim, body="Satellite", primary="Earth"):
    bodies = sim.bodies
    return orbit_of(bodies, sim.world.rules, bodies.named(body), bodies.named(primary))


@pytest.mark.parametrize("name", shipped())
def test_every_level_loads_describes_itself_and_runs(name):
    sim = Simulation.load(name)
    assert sim.level.description and sim.level.group
    assert (len(sim.masses) == 0) == name.startswith("empty-")  # File > New opens those
    sim.advance((sim.level.warp.start or 1) / 30)
    assert sim.time > 0 and np.isfinite([sim.positions, sim.velocities]).all()


def test_the_presets_are_on_keys_1_to_6():
    presets = [
        load(name) for name in ("leo", "elliptical", "geo", "escape", "two-body", "five-body")
    ]
    assert [level.key for level in presets] == [1, 2, 3, 4, 5, 6]
    for level in presets:
        assert (level.G, level.integrator, level.collisions) == (6.674e-11, "rk4", "halt")
        assert (level.warp.min, level.warp.max, level.trails.length) == (10, 50_000, 2000)
        assert level.softening == (1e7 if level.key == 6 else 0)


@pytest.mark.parametrize(
    ("name", "kind", "height", "speed", "e", "period"),
    [
        ("leo", "circular", 400e3, 7672.318, 0, 5545.058),
        ("elliptical", "elliptical", 400e3, 9704.800, 0.6, 21_918.77),
        ("geo", "circular", 35_786e3, 3074.809, 0, 86_145.27),
        ("escape", "hyperbolic", 400e3, 11_392.811, 1.205, math.inf),
    ],
)
def test_the_satellites(name, kind, height, speed, e, period):
    sim = Simulation.load(name)
    start = [6371e3 + height, 0]
    assert [*sim.positions[1], *sim.velocities[1]] == pytest.approx([*start, 0, speed], abs=5e-4)
    assert orbit(sim).period == pytest.approx(period, abs=5e-3)
    if period < math.inf:
        sim.advance(period / 2)
        assert sim.positions[1, 0] == pytest.approx(-start[0] * (1 + e) / (1 - e), abs=1)
        sim.advance(period / 2)
        assert sim.positions[1] == pytest.approx(start, abs=speed * 5e-3)
    else:
        sim.advance(1e6)
    assert (orbit(sim).kind, orbit(sim).eccentricity) == (kind, pytest.approx(e, abs=1e-8))


def test_two_body_runs_on_circles_with_no_momentum():
    sim = Simulation.load("two-body")
    speed = math.sqrt(6.674e-11 * 1e27 / (4 * 2e8))
    for _ in range(10):
        sim.advance(30_000)
        np.testing.assert_allclose(np.hypot(*sim.positions.T), 2e8, rtol=1e-8)
        np.testing.assert_allclose(np.hypot(*sim.velocities.T), speed, rtol=1e-8)
    assert abs(momentum(sim)).max() < 1e-12 * 1e27 * speed


@pytest.mark.parametrize("seed", range(5))
def test_five_body_is_drawn_within_its_bounds(seed):
    sim = Simulation.load("five-body", {"seed": str(seed)})
    assert len(sim.masses) == 5 and np.all((sim.masses >= 1e26) & (sim.masses <= 9e26))
    np.testing.assert_allclose(center_of_mass(sim.bodies), 0, atol=1e-6)
    first, second = np.triu_indices(5, 1)
    gaps, radius = np.hypot(*(sim.positions[first] - sim.positions[second]).T), sim.bodies.radius
    assert np.all(gaps > 2 * (radius[first] + radius[second]))


def test_five_body_draws_anew_on_reset_and_its_seed_repeats_the_draw():
    sim = Simulation.load("five-body")
    draws = set()
    for _ in range(3):
        sim.advance(100)
        sim.reset()
        assert bits(Simulation.load("five-body", {"seed": str(sim.level.seed)})) == bits(sim)
        draws.add(bits(sim))
    assert len(draws) > 1


def test_the_sun_earth_table():
    sim = Simulation.load("sun-earth")
    for row in (
        (99.950, 3.159, -0.100, 3.158, 100.000),
        (99.800, 6.316, -0.200, 3.154, 100.000),
        (99.550, 9.466, -0.300, 3.146, 99.999),
    ):
        sim.advance(1)
        found = (*sim.positions[1], *sim.velocities[1], math.dist(*sim.positions))
        assert found == pytest.approx(row, abs=5e-4)


def test_barycentre_returns_after_kepler_s_period():
    sim = Simulation.load("barycentre")
    start, au = sim.positions, 149_597_870_700
    period = 2 * math.pi * math.sqrt(au**3 / (1.5 * 1.3271244e20))
    sim.advance(period / 2)
    np.testing.assert_allclose(sim.positions, [[0.5 * au, 0], [-au, 0]], atol=1e-9 * au)
    sim.advance(period / 2)
    np.testing.assert_allclose(sim.positions, start, atol=1e-9 * au)
    assert "elplanetaerrante" in sim.level.description


def test_the_sun_wobbles_by_more_than_its_radius():
    sim, distances = Simulation.load("sun-and-planets"), []
    for _ in range(100):
        sim.advance(1)
        distances.append(np.hypot(*sim.positions[0]))
    assert (sim.level.integrator, len(sim.masses)) == ("euler", 4)
    assert np.mean(distances) == pytest.approx(9 * 7 / 107.25, rel=0.05)
    assert min(distances) > sim.bodies.radius[0]


def test_the_box_keeps_its_balls_and_their_energy():
    sim = Simulation.load("borders")
    energy = sim.energy()
    sim.advance(20)
    assert len(sim.masses) == 12 and np.all(abs(sim.positions) < (8, 4.5))
    assert sim.energy() == pytest.approx(energy, rel=1e-4)


def test_symmetry_lasts():
    sim = Simulation.load("symmetry")
    sim.advance(10)
    places = sim.positions @ (1, 1j)
    turned = places * np.exp(1j * math.pi / 3)
    assert abs(turned[:, None] - places).min(1).max() < 1e-6


def test_the_cluster_collapses_and_merges():
    sim = Simulation.load("cluster")
    mass, heaviest = sim.masses.sum(), sim.masses.max()
    sim.advance(8)
    assert len(sim.masses) < 100 and sim.masses.max() > 5 * heaviest
    assert sim.masses.sum() == pytest.approx(mass)


def test_the_sandbox_keeps_its_planets_and_the_moon_for_minutes():
    sim = Simulation.load("sandbox")
    sim.advance(180)
    assert orbit(sim, "Pearl", "Giant").apoapsis < 0.5
    assert all(orbit(sim, name, "Sun").eccentricity < 0.3 for name in ("Ember", "Tide", "Giant"))


def test_the_figure_eight_closes():
    sim = Simulation.load("figure-eight")
    sim.advance(PUBLISHED[0]["time"])
    assert abs(sim.positions - PUBLISHED[0]["expected"]).max() < 1e-6


def test_the_pythagorean_problem_throws_out_the_lightest():
    """Szebehely and Peters: it leaves into the first quadrant, and the others stay a pair."""
    sim = Simulation.load("pythagorean")
    sim.advance(30)
    assert abs(sim.positions - PUBLISHED[-1]["expected"]).max() < 1e-10
    # From heyoka in quadruple precision. An error at time 30 has grown 2e7-fold by now.
    ends = [[23.17773423, 68.52735105], [-7.25995583, -22.9883017], [-8.09867587, -22.72576927]]
    sim.advance_to(100)
    assert abs(sim.positions - ends).max() < 2e-3
    assert np.all(sim.positions[0] > 5) and orbit(sim, "Four", "Five").apoapsis < 2


def laps(sim, time, frames, primary=0):
    """How many times each body goes around a primary's row."""
    angles = []
    for now in np.linspace(0, time, frames):
        sim.advance_to(now)
        angles.append(np.angle((sim.positions - sim.positions[primary])[:, :2] @ (1, 1j)))
    turned = np.unwrap(angles, axis=0)
    return np.delete(turned[-1] - turned[0], primary) / (2 * math.pi)


def test_the_solar_system_has_the_real_years_and_month():
    sim, year = Simulation.load("solar-system"), 365.25 * 86400
    years = {"Mercury": 0.2408467, "Venus": 0.61519726, "Mars": 1.8808476, "Jupiter": 11.862615}
    for name, period in years.items():  # further out, Jupiter's pull on the Sun skews the ellipse
        assert orbit(sim, name, "Sun").period / year == pytest.approx(period, rel=2e-3)
    moon_laps = laps(sim, 2 * year, 150, primary=3)[3]
    assert 730.5 / moon_laps == pytest.approx(27.3217, rel=2e-3)
    assert len(sim.masses) == 12 and orbit(sim, "Moon", "Earth").apoapsis < 4.2e8


@pytest.mark.parametrize(
    ("name", "days"),
    [
        ("jupiter-moons", [1.769138, 3.551181, 7.154553, 16.689017]),
        ("trappist-1", [1.510826, 2.421937, 4.049219, 6.101013, 9.20754, 12.352446, 18.772866]),
    ],
)
def test_moons_and_exoplanets_keep_their_periods(name, days):
    found = 200 / laps(Simulation.load(name), 200 * 86400, 500)
    np.testing.assert_allclose(found, days, rtol=3e-3)


def test_only_l4_and_l5_hold_their_probes():
    sim = Simulation.load("lagrange")

    def turning():
        places = sim.positions @ (1, 1j)
        return {sim.bodies.label(i): z / (places[1] - places[0]) for i, z in enumerate(places)}

    start = turning()
    expected = [0.836915, 1.155682, -1.005063, 0.487849 + 0.866025j, 0.487849 - 0.866025j]
    assert [start[f"L{k}"] for k in range(1, 6)] == pytest.approx(expected, abs=2e-6)
    sim.advance(700 * 86400)
    end = turning()
    stayed = [
        name for name in start if name[0] == "L" and abs(end.get(name, 9) - start[name]) < 0.01
    ]
    assert stayed == ["L4", "L5"]
