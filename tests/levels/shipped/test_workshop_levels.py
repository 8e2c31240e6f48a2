"""Each level of the workshop does what its description says."""

import math

import numpy as np
import pytest

from gravbox.components import Rope, Shape, Spin
from gravbox.game import Simulation

G = 9.81


def follow(sim, until, every, read):
    """The times of the samples, and what `read()` gave at each."""
    times, values = np.arange(sim.time + every, until + every / 2, every), []
    for time in times:
        sim.advance_to(time)
        values.append(np.array(read()))
    return times, np.array(values)


def angles(sim):
    return sim.bodies.column(Spin)[:, 0]


def exact_period(length, amplitude):
    """Of a pendulum at any amplitude, by the arithmetic-geometric mean."""
    a, b = 1, math.cos(math.radians(amplitude) / 2)
    for _ in range(6):
        a, b = (a + b) / 2, math.sqrt(a * b)
    return math.tau * math.sqrt(length / G) / a


def test_the_pendulums_have_their_exact_periods():
    sim = Simulation.load("pendulum")
    times, swings = follow(sim, 5.5, 0.02, lambda: sim.positions[:, 0] - (-1, 0.4))
    for x, amplitude, stated in zip(swings.T, (5, 60), (2.01, 2.15), strict=True):
        k = np.flatnonzero(x[:-1] * x[1:] < 0)
        passes = times[k] + 0.02 * x[k] / (x[k] - x[k + 1])
        assert (passes[4] - passes[0]) / 2 == pytest.approx(exact_period(1, amplitude), rel=1e-3)
        assert round(exact_period(1, amplitude), 2) == stated


def test_the_double_pendulums_agree_and_then_part_with_the_same_energy():
    sim = Simulation.load("double-pendulum")
    start = sim.energy()
    _, gaps = follow(sim, 12, 0.1, lambda: math.dist(sim.positions[1], sim.positions[3] - (4.4, 0)))
    assert gaps[:20].max() < 0.05 and gaps.max() > 1
    above_rest = start - 2 * G * (1.3 + 0.3)
    assert abs(sim.energy() - start) < 0.01 * above_rest


def test_the_cradle_passes_a_swing_to_the_last_ball_and_back():
    sim = Simulation.load("cradle")
    times, rises = follow(sim, 2.2, 0.01, lambda: sim.positions[:, 1] - 0.5)
    assert rises[:, 4].max() == pytest.approx(0.2, rel=0.02)
    assert rises[times > 1.8, 0].max() == pytest.approx(0.2, rel=0.04)
    assert abs(rises[:, 1:4]).max() < 0.002


def test_the_coupled_blocks_move_as_the_sum_of_their_two_modes():
    sim = Simulation.load("coupled-springs")
    times, shifts = follow(sim, 8, 0.1, lambda: sim.positions[:, 0] - (-0.8, 0.8))
    together, opposed = np.cos(np.sqrt([[20], [24]]) * times)
    exact = -0.2 * np.column_stack([together + opposed, together - opposed])
    assert shifts == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize("mass", [30, 38, 42, 60])
def test_the_seesaw_turns_by_its_torque_over_its_inertia(mass):
    sim = Simulation.load("seesaw", {"Big.mass": mass, "fluid_density": 0})
    sim.advance(0.25)
    inertia = 20 * (4.6**2 + 0.08**2) / 12 + 10 * (4 + 0.19**2 + 0.3**2 / 6)
    inertia += mass * (0.25 + 0.26**2 + 0.44**2 / 6)
    rate = G * (10 * 2 - mass * 0.5) / inertia * 0.25
    assert sim.bodies.column(Spin)[0, 1] == pytest.approx(rate, rel=0.05)


def test_the_crates_stay_on_the_seesaw_when_it_comes_down():
    sim = Simulation.load("seesaw")
    sim.advance(4)
    assert angles(sim) == pytest.approx(math.asin(0.46 / 2.3), abs=0.01)


def test_the_gas_keeps_its_energy_and_reaches_the_maxwell_boltzmann_curve():
    sim = Simulation.load("gas")
    assert sim.level.graph == "speeds" and np.hypot(*sim.velocities.T) == pytest.approx(1.5)
    sim.advance(5)
    speeds = np.sort(np.hypot(*sim.velocities.T))
    assert np.mean(speeds**2) == pytest.approx(1.5**2, rel=1e-6)
    share_below = 1 - np.exp(-((speeds / 1.5) ** 2))  # in two dimensions
    # Kolmogorov's test, at the 0.1% level.
    assert abs(share_below - np.linspace(0, 1, 800)).max() < 1.95 / math.sqrt(800)


def test_the_dominoes_all_fall_forward_and_in_order():
    sim = Simulation.load("dominoes")
    rows = list(sim.bodies.objects(Shape))
    _, tilts = follow(sim, 9, 0.05, lambda: -angles(sim)[rows])
    assert len(rows) == 24 and tilts[-1].min() > math.radians(55)
    assert (np.diff((tilts > 0.3).argmax(0)) >= 0).all()
    assert sim.masses[-1] > 100 * sim.masses[0]


def test_every_marble_turns_the_wheel_on_its_way_to_the_drain():
    sim = Simulation.load("marble-run", {"Spout.stop": 5})
    sim.advance(4.9)
    assert len(sim.bodies) == 1 + math.floor(4.9 * 3)
    sim.advance(20)
    assert len(sim.bodies) == 1 and abs(angles(sim)[0]) > math.tau


def test_the_car_crosses_the_hills_upright_at_the_speed_of_its_wheel():
    sim = Simulation.load("car")
    _, tilts = follow(sim, 20, 0.25, lambda: angles(sim)[0])
    assert sim.positions[0, 0] > 65 and abs(tilts).max() < 0.7
    assert sim.velocities[0] == pytest.approx([12 * 0.35, 0], abs=0.05)


def test_the_car_stalls_with_less_torque_than_the_first_hill_needs():
    sim = Simulation.load("car", {"Drive.motor.torque": 30})
    _, places = follow(sim, 10, 0.5, lambda: sim.positions[0, 0])
    assert 3 < places.max() < 10


def test_the_trebuchet_throws_far_and_knocks_the_tower_over():
    sim = Simulation.load("trebuchet")
    tower = sim.positions[3:].copy()
    times, path = follow(sim, 7, 0.05, lambda: sim.positions[2])
    assert not any(isinstance(part, Rope) for part in sim.bodies.parts.values())
    reach = path[(times > 2) & (path[:, 1] < 1), 0][0]
    assert 40 < reach < 2 * (300 / 10) * 2.4  # all the energy of the fall, at 45 degrees
    assert abs(sim.positions[3:] - tower).max() > 1
