"""Orbits near a black hole, or under softening, keep the distances that they ask for."""

import cmath
import math

import numpy as np
import pytest

from gravbox.game import Simulation
from gravbox.levels import LevelError
from gravbox.levels.building.central_force import CentralForce

HOLE = {"name": "Hole", "mass": 1, "black_hole": True}


def pair(orbit, primary=HOLE, body=None, **settings):
    sim = Simulation(G=1, c=1, bodies=[primary], **settings)
    sim.spawn(**{"mass": 0, **(body or {})}, orbit={"around": "Hole", **orbit})
    return sim


def path(sim, until, row=1, samples=1500):
    """The places of a body relative to the first, as x + iy."""
    places = []
    for time in np.linspace(0, until, samples):
        sim.advance_to(time)
        places.append(complex(*(sim.positions[row] - sim.positions[0])))
    return np.array(places)


def test_a_circle_at_ten_gravitational_radii_lasts():
    hole = {**HOLE, "mass": "10 Msun"}
    sim = Simulation(bodies=[hole, {"mass": 0, "orbit": {"around": "Hole", "a": "150 km"}}])
    assert abs(path(sim, 0.1, samples=50)) == pytest.approx(150e3, rel=1e-6)


@pytest.mark.parametrize(
    ("orbit", "others"),
    [
        ({"a": 20, "e": 0.5}, {}),
        ({"periapsis": 10, "apoapsis": 30, "mean_anomaly": 2, "clockwise": True}, {}),
        ({"altitude": 8, "e": 0.5, "true_anomaly": -1, "periapsis_angle": 2}, {}),
        ({"apoapsis": 30, "e": 0.5, "mean_longitude": 1}, {"body": {"mass": 0.5}}),
        ({"a": 20, "e": 0.5}, {"body": {"mass": 0.5, "black_hole": True}}),
        ({"a": 20, "e": 0.5}, {"body": {"mass": 0.5}, "primary": {**HOLE, "pinned": True}}),
        (
            {"a": 20, "e": 0.5, "mean_anomaly": 1},
            {"body": {"mass": 1, "black_hole": True}, "primary": {"name": "Hole", "mass": 0.2}},
        ),
        ({"a": 20, "e": 0.5, "mean_anomaly": 1}, {"softening": 4}),
        ({"a": 20, "e": 0.5}, {"softening": 9, "primary": {"name": "Hole", "mass": 1}}),
        (
            {"a": 20, "e": 0.5},
            {"primary": {"name": "Hole", "mass": 1, "components": {"BlackHole": {}}}},
        ),
    ],
)
def test_the_apsides_are_those_asked_for(orbit, others):
    distance = abs(path(pair(orbit, **others), 1000))
    assert (distance.min(), distance.max()) == pytest.approx((10, 30), rel=1e-4)


@pytest.mark.parametrize("e", [1, 1.5, 6])
def test_an_open_orbit_turns_at_its_periapsis_and_leaves(e):
    distance = abs(path(pair({"periapsis": 8, "e": e, "true_anomaly": -1.2}), 300))
    assert distance.min() == pytest.approx(8, rel=1e-3) and distance[-1] > 35


def test_the_period_of_a_circle_is_the_time_of_one_lap():
    places = path(pair({"period": 200}), 200, samples=3)
    r = abs(places[0])
    assert math.tau * r * math.sqrt(r - 3) == pytest.approx(200)  # v² = 1 / (r − 3)
    assert places == pytest.approx([r, -r, r], abs=1e-5)


def test_the_period_of_a_rosette_is_the_mean_time_of_a_lap():
    places = path(pair({"period": 300, "e": 0.4}), 600, samples=6001)
    distance = abs(places)
    again = 3000 + distance[3000:].argmin()
    assert again / 10 / np.unwrap(np.angle(places))[again] * math.tau == pytest.approx(300, 1e-3)
    assert distance.max() / distance.min() == pytest.approx(1.4 / 0.6, rel=1e-5)


@pytest.mark.parametrize(
    ("orbit", "says"),
    [
        ({"a": 5.9}, "periapsis above 6 "),
        ({"periapsis": 4.5, "e": 0.5}, "periapsis above 4.66667"),  # p = 6 + 2e
        ({"periapsis": 3.9, "e": 1}, "periapsis above 4,"),
        ({"period": 60}, f"period above {math.tau * 6 * math.sqrt(3):.6g}"),
    ],
)
def test_an_orbit_that_would_fall_in_is_refused(orbit, says):
    with pytest.raises(LevelError, match=says):
        pair(orbit)


def test_elements_read_back():
    random = np.random.default_rng(1)
    for _ in range(100):
        force = CentralForce(2.0, random.choice([0, 1.5]), random.choice([0, 1]))
        q, e, anomaly = random.uniform(6.5, 50), random.uniform(0.01, 0.95), random.uniform(-3, 3)
        position = cmath.rect(q * (1 + e) / (1 + e * math.cos(anomaly)), anomaly)
        found = force.elements(position, force.velocity_at(position, q, e))
        assert found == pytest.approx((q / (1 - e), e, anomaly), rel=1e-7)


@pytest.mark.parametrize(
    ("primary", "ring", "settings"),
    [
        (HOLE, {"count": 1, "mass": 0.5}, {}),
        (HOLE, {"count": 3, "mass": 0.1}, {"softening": 2}),
        ({"name": "Hole", "mass": 1}, {"count": 3, "mass": 0.1, "black_hole": True}, {}),
    ],
)
def test_a_ring_stays_on_its_circle(primary, ring, settings):
    entries = [primary, {"ring": {"around": "Hole", "distance": 12, **ring}}]
    sim = Simulation(G=1, c=1, bodies=entries, **settings)
    assert abs(path(sim, 200, samples=20)) == pytest.approx(12, rel=1e-6)


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("ring", {"distance": 5}),
        ("ring", {"distance": [2.5, 9]}),
        ("disc", {"inner": 4, "outer": 9}),
        ("disc", {"outer": 5}),
    ],
)
def test_generators_refuse_circles_that_would_fall_in(kind, keys):
    with pytest.raises(LevelError, match="give 6 or more"):
        Simulation(G=1, c=1, bodies=[HOLE, {kind: {"around": "Hole", "count": 9, **keys}}])


def test_a_disc_starts_at_the_last_stable_circle():
    sim = Simulation(
        G=1, c=1, bodies=[HOLE, {"disc": {"around": "Hole", "count": 50, "outer": 12}}]
    )
    before = np.hypot(*sim.positions[1:].T)
    sim.advance(300)
    assert before.min() > 6 and np.hypot(*sim.positions[1:].T) == pytest.approx(before, rel=1e-5)
