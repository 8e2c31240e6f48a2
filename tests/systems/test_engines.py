"""A body's heading, and the engine that pushes along it."""

import cmath
import math
import pickle

import esper
import numpy as np
import pytest
from level_files import write
from pytest import approx

from gravbox.components import Engine, Spin
from gravbox.game import Simulation, System
from gravbox.game.forecast import Forecast

EARTH = {"mode": "earth", "gravity": 0, "fluid_density": 0, "floor": False}


def rocket(settings, **keys):
    sim = Simulation(**settings)
    keys = {"mass": 1, "radius": 0.1, "angle": 0.5, "spin": 2, "engine": 3} | keys
    return sim, sim.spawn(**keys)


def turning_rocket(time, push=3, angle=0.5, rate=2):
    """The place of a rocket that starts at rest, from integrating a e^(i(θ + ωt)) twice."""
    turned = 1j * rate * time
    place = -push * cmath.rect(1, angle) * (cmath.exp(turned) - 1 - turned) / rate**2
    return [place.real, place.imag]


class Pilot(System):
    period = 0.25

    def process(self, dt):
        beat = round(self.world.time / self.period)
        self.world.bodies.column(Spin)[0, 1] = beat % 3 - 1
        self.world.bodies.column(Engine)[0] = beat % 4


def test_the_angle_is_the_heading_now_and_a_write_acts_from_now_on():
    sim, ship = rocket({"G": 0}, engine=0)
    spin = esper.component_for_entity(ship, Spin)
    sim.advance(2)
    assert spin.angle == 4.5
    spin.rate = -1
    assert not sim.world.edited()
    sim.advance(0.5)
    assert spin.angle == 4
    spin.angle = 0
    sim.advance(1)
    assert spin.angle == -1 and sim.world.baseline.time == 0


@pytest.mark.parametrize(("settings", "error"), [({"G": 0}, 1e-8), (EARTH, 1e-4)])
def test_a_turning_rocket_follows_the_closed_form(settings, error):
    sim, _ = rocket(settings)
    forecast = Forecast(sim.world, 2, [1])
    forecast.advance()
    sim.advance(2)
    assert sim.positions[0] == approx(turning_rocket(2), abs=error)
    assert forecast.points[1][-1, :2] == approx(turning_rocket(2), abs=error)
    assert sim.energy_drift() is None


def test_a_step_does_not_jump_over_whole_turns():
    sim, ship = rocket({"G": 0}, spin=0, angle=0)
    sim.advance(4)
    sim.positions[:] = sim.velocities[:] = 0
    esper.component_for_entity(ship, Spin).rate = math.tau
    sim.advance(4)
    assert sim.positions[0] == approx(turning_rocket(4, angle=0, rate=math.tau), abs=1e-7)


@pytest.mark.slow
@pytest.mark.parametrize("integrator", ["gauss", "kepler", "leapfrog"])
def test_each_integrator_flies_a_turning_rocket(integrator):
    sim, _ = rocket({"G": 0, "integrator": integrator})
    sim.advance(2)
    assert sim.positions[0] == approx(turning_rocket(2), abs=1e-3)


@pytest.mark.slow
def test_in_three_dimensions_the_heading_lies_in_the_equator():
    sim, _ = rocket({"G": 0, "dimensions": 3}, pole=(1, 0, 0))  # its node is +y
    sim.advance(2)
    assert sim.positions[0] == approx([0, *turning_rocket(2)], abs=1e-8)


@pytest.mark.parametrize("settings", [{"G": 0}, EARTH])
def test_steering_gives_the_same_bits_at_any_frame_rate_and_after_a_rewind(settings):
    def end(sim, frames):
        for time in np.linspace(sim.time, 1.6, frames + 1)[1:].tolist():
            sim.advance_to(time)
        return sim.positions.tolist(), sim.bodies.column(Spin).tolist()

    sim, other = (rocket(settings)[0] for _ in range(2))
    for each in (sim, other):
        each.add_system(Pilot())
    sim.advance(0.6)
    snapshot, twin = sim.snapshot(), pickle.loads(pickle.dumps(sim))
    expected = end(other, 1)
    assert end(sim, 37) == expected == end(twin, 3)
    sim.restore(snapshot)
    assert end(sim, 2) == expected


def test_a_level_gives_the_heading_at_its_start_and_a_save_keeps_it(tmp_path):
    text = "format: 1\ntime: 10\nbodies: [{mass: 1, angle: 1, spin: 0.3, engine: 2}]"
    sim = Simulation.load(write(tmp_path, text))
    assert sim.bodies.column(Spin)[0, 0] == 1
    angles = sim.record(1, every=0.01, columns=("angle", "Spin.angle"))
    assert angles["angle"] == approx(1 + 0.3 * (angles["time"] - 10))
    assert (angles["Spin.angle"] == angles["angle"]).all()
    sim.save(tmp_path / "saved.yaml")
    again = Simulation.load(tmp_path / "saved.yaml").bodies
    assert (again.column(Spin) == sim.bodies.column(Spin)).all() and again.column(Engine) == [2]
