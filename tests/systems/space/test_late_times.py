"""At 4.6 billion years, a float64 counts seconds only in steps of 32."""

import math

import numpy as np
import pytest
from scenes import heard, space

from gravbox.game import Simulation, SimulationError, System
from gravbox.systems.events import Bounced

EARTH = {"name": "Earth", "mass": "1 Mearth", "radius": "6371 km"}
SATELLITE = {"name": "Sat", "mass": 1, "orbit": {"around": "Earth", "altitude": "400 km"}}


@pytest.mark.parametrize("settings", [{}, {"step": 1}, {"integrator": "kepler"}])
def test_a_low_orbit_is_the_same_at_any_starting_time(settings):
    early, late = (
        Simulation(time=t, bodies=[EARTH, SATELLITE], **settings) for t in (0, "4.6 Gyr")
    )
    early.advance(6400)
    late.advance(6400)
    np.testing.assert_allclose(late.positions, early.positions, atol=1e-3)


def test_frames_too_short_for_the_clock_add_up():
    sim = Simulation(time="4.6 Gyr", bodies=[EARTH, SATELLITE])
    start = sim.time
    for _ in range(640):
        sim.advance(1)
    assert sim.time - start == 640


def test_bounces_quicker_than_the_clock_are_all_counted():
    ball = {"mass": 1, "radius": 1, "position": [0, 6371002]}
    sim = Simulation(time="4.6 Gyr", collisions="bounce", bodies=[EARTH, ball])
    bounces, half = heard(sim, Bounced), math.sqrt(2 / -sim.accelerations()[1, 1])
    sim.advance(64)
    assert len(bounces) == (64 + half) // (2 * half)


def test_an_orbit_added_after_a_long_run_names_the_clock_and_a_save_mends_it(tmp_path):
    sim = Simulation(bodies=[EARTH])
    sim.advance("4.6 Gyr")
    sim.spawn(**SATELLITE)
    with pytest.raises(SimulationError, match=r"Earth and Sat need steps of 4\.4.*steps of 32"):
        sim.advance(6400)
    sim.save(tmp_path / "late.yaml")
    again = Simulation.load(tmp_path / "late.yaml")
    again.advance(6400)
    assert math.dist(*again.positions) == pytest.approx(6771e3)


def test_a_force_can_be_added_after_a_long_run():
    def push(stage):
        stage.acceleration[:, 0] += 2e-24

    sim = space((1, (0, 0)))
    sim.advance(1e12)
    sim.add_force(push)
    sim.advance(1e12)
    assert sim.positions[0, 0] == pytest.approx(1)


def test_a_period_too_short_for_the_clock_is_refused():
    class Quick(System):
        period = 0.01

        def process(self):
            pass

    sim = Simulation(time="4.6 Gyr")
    sim.add_system(Quick())
    with pytest.raises(SimulationError, match="too short for the clock"):
        sim.advance(64)
