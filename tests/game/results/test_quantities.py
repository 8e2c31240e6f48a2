import math

import numpy as np
import pytest
from pytest import approx

from gravbox.components import Bodies
from gravbox.game import Simulation
from gravbox.game.results.quantities import QUANTITIES
from gravbox.levels import LevelError
from gravbox.systems.physics.orbits import primary_of
from gravbox.systems.physics.primaries import NO_PRIMARY, primaries_at

pytestmark = pytest.mark.filterwarnings("error")


def last_row(sim, duration=0, **keys):
    return {name: column[-1] for name, column in sim.record(duration, **keys).items()}


@pytest.mark.parametrize("e", [0.1, 0.8])
def test_the_elements_stay_and_the_mean_anomaly_grows_evenly(e):
    given = {"a": 2, "e": e, "inclination": 2.0, "node": 4.0, "periapsis_argument": 1.0}
    sim = Simulation(G=1, bodies=[{"name": "Sun", "mass": 3}])
    sim.spawn(mass=1, orbit={"around": "Sun", "mean_anomaly": -1, **given})
    row, rate = last_row(sim, 3, columns=QUANTITIES), (4 / 2**3) ** 0.5
    expected = given | {
        "mean_anomaly": 3 * rate - 1,
        "period": math.tau / rate,
        "periapsis": 2 * (1 - e),
        "apoapsis": 2 * (1 + e),
        "distance": 2 * (1 - e * e) / (1 + e * math.cos(row["true_anomaly"])),
        "speed": (4 * (2 / row["distance"] - 1 / 2)) ** 0.5,
        "energy": -3 * 1 / (2 * 2),
        "specific_energy": -4 / (2 * 2),
    }
    assert {name: row[name] for name in expected} == approx(expected, rel=1e-7)
    assert row["primary"] == "Sun"


def test_a_hyperbola_and_a_sun_that_orbits_nothing():
    sim = Simulation(G=1, bodies=[{"mass": 1}, {"mass": 0, "position": [1, 0], "velocity": [0, 2]}])
    table = sim.record(2, columns=QUANTITIES)
    names = "a", "e", "mean_anomaly", "period", "apoapsis"
    assert [table[name][-1] for name in names] == approx([-0.5, 3, 2 * 8**0.5, np.inf, np.inf])
    assert np.isnan([table[name][0] for name in (*names, "inclination", "node")]).all()
    assert table["primary"][:2].tolist() == ["", "body 1"]


def test_a_moon_goes_around_its_planet_unless_told_otherwise():
    sim = Simulation(G=1, bodies=[{"name": "Sun", "mass": 1}])
    sim.spawn(name="Planet", mass=1e-3, orbit={"around": "Sun", "a": 100})
    sim.spawn(mass=0, orbit={"around": "Planet", "a": 1})
    assert last_row(sim, columns="a")["a"] == approx(1)
    far = math.dist(*sim.positions[[0, 2]])
    assert last_row(sim, columns="distance", around="Sun")["distance"] == approx(far)


@pytest.mark.parametrize("seed", range(5))
def test_primaries_are_those_that_the_inspector_finds(seed):
    random, bodies = np.random.default_rng(seed), Bodies(3)
    rows = np.arange(bodies.append(4 * (seed + 1)).stop)
    bodies.position[:] = random.normal(size=(len(rows), 3))
    bodies.mass[:] = 10.0 ** random.integers(-4, 1, len(rows)) * (random.random(len(rows)) > 0.2)
    found = primaries_at(bodies.position[None], bodies.mass, rows)[0]
    expected = [primary_of(bodies, row) for row in rows]
    assert [None if row == NO_PRIMARY else row for row in found] == expected


def test_a_spinning_ball_in_earth_mode_keeps_its_energy():
    ball = {"mass": 2, "radius": 0.5, "position": [0, 9], "velocity": [3, 0], "spin": 4}
    sim = Simulation(mode="earth", fluid_density=0, bodies=[ball])
    row = last_row(sim, 0.5, columns="energy,spin,angle,speed")
    assert row["energy"] == approx(9 + 0.2 * 2 * 0.25 * 16 + 2 * 9.81 * 9)
    assert [row["spin"], row["angle"], row["speed"]] == approx([4, 2, math.hypot(3, 4.905)])
    with pytest.raises(LevelError, match="nothing orbits"):
        sim.record(1, columns="e")


def bowl(stage):
    stage.acceleration -= stage.position


def depth_of_bowl(stage):
    return 0.5 * stage.mass * (stage.position**2).sum(1)


def test_an_added_force_with_a_potential_keeps_the_energy_through_a_merge():
    sim = Simulation(G=0)
    sim.spawn(mass=2, radius=0.2, position=(1, 0))
    sim.spawn(mass=1, radius=0.2, position=(0, 2))
    sim.add_force(bowl, potential=depth_of_bowl)
    sim.advance(1)
    assert sim.energy() == approx(1 + 2, rel=1e-7)
    sim.advance(2)
    assert len(sim.masses) == 1 and abs(sim.energy_drift()) < 1e-7
    sim.add_force(lambda stage: None)
    sim.advance(0.1)
    assert sim.energy_drift() is None


def test_momentum_altitude_and_the_parts_of_the_energy():
    columns = "kinetic_energy,potential_energy,momentum_x,momentum_y"
    ball = {"mass": 2, "radius": 0.5, "position": [0, 9], "velocity": [3, 0], "spin": 4}
    row = last_row(Simulation(mode="earth", bodies=[ball]), columns=columns)
    assert [row[name] for name in columns.split(",")] == approx([10.6, 2 * 9.81 * 9, 6, 0])
    sim = Simulation(G=1, bodies=[{"name": "Sun", "mass": 3, "radius": 0.5}])
    sim.spawn(mass=1, orbit={"around": "Sun", "a": 2})
    table = sim.record(0, columns=columns)
    assert [table["kinetic_energy"][1], table["potential_energy"][1]] == approx([3 / 4, -3 / 2])
    heights = sim.record(0, columns="altitude", around="Sun")["altitude"]
    assert heights == approx([np.nan, 1.5], nan_ok=True)
    with pytest.raises(LevelError, match="--events FILE"):
        sim.record(0, columns="range")
