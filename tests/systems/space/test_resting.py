"""Low bounces and bodies at rest on each other, at any ratio of sizes, heights and steps."""

import math
import pickle

import numpy as np
import pytest
from scenes import bits, heard, momentum, space

from gravbox.game import Simulation
from gravbox.systems.events import Bounced

EARTH = {"mass": "1 Mearth", "radius": "6371 km"}


def gaps(sim):
    """Between the surfaces of each two bodies."""
    position, radius = sim.positions, sim.bodies.radius
    distance = np.linalg.norm(position[:, None] - position, axis=2)
    return (distance - radius - radius[:, None])[np.triu_indices(len(radius), 1)]


def fall_time(mu, top, bottom):
    """From rest at one distance to another, in a form that keeps its digits for a short fall."""
    drop = (top - bottom) / top
    return math.sqrt(top**3 / (2 * mu)) * (math.sqrt(drop * (1 - drop)) + math.asin(drop**0.5))


def test_a_ball_bounces_on_the_earth_to_the_same_height_for_ever():
    ball = {"mass": 1, "radius": 1, "position": [0, 6371002]}
    sim = Simulation(collisions="bounce", bodies=[EARTH, ball])
    period = 2 * fall_time(sim.level.G * sim.masses[0], 6371002, 6371001)
    for time in np.linspace(0, 3 * period, 100):
        sim.advance_to(time)
        assert -1e-6 < gaps(sim)[0] < 1 + 1e-6
    sim.advance_to(1000 * period)
    assert gaps(sim)[0] == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("seed", range(30))
def test_bounces_come_on_time_at_any_size_height_and_step(seed):
    random = np.random.default_rng(seed)
    ball = 10 ** random.uniform(-7, 0) * (seed % 5 > 0)  # some are points
    height = 10 ** random.uniform(-7, 0.5)
    step = 10 ** random.uniform(-4, -2) if seed % 2 else "auto"
    mass, top = random.choice([0, ball**3]), 1 + ball + height
    place = top * np.array([math.cos(angle := random.uniform(0, 7)), math.sin(angle)])
    sim = space((1, (0, 0), (0, 0), 1), (mass, place, (0, 0), ball), collisions="bounce", step=step)
    bounces, half = heard(sim, Bounced), fall_time(1 + mass, top, 1 + ball)
    for time in np.sort(random.uniform(0, 20 * half, 40)):
        sim.advance_to(time)
        assert -1e-5 < gaps(sim)[0] / height < 1 + 1e-5
    sim.advance_to(20 * half)
    assert [event.time / half for event in bounces] == pytest.approx(range(1, 20, 2), abs=1e-4)


@pytest.mark.parametrize("integrator", ["rk4", "leapfrog", "kepler"])
def test_a_ball_lies_on_the_earth_for_a_month(integrator):
    ball = {"mass": 1, "radius": 1, "position": [0, 6371001]}
    sim = Simulation(collisions="bounce", integrator=integrator, bodies=[EARTH, ball])
    sim.advance("30 days", budget=30)
    assert sim.time == 30 * 86400
    assert sim.positions[1] == pytest.approx((0, 6371001), abs=1e-6)


@pytest.mark.parametrize("speed", [0.01, 0.5, 0.9])
def test_a_ball_slides_around_a_planet_at_a_steady_speed(speed):
    sim = space((1, (0, 0), (0, 0), 0.9), (0, (1, 0), (0, speed), 0.1), collisions="bounce")
    sim.advance(10, budget=30)
    assert sim.positions[1] == pytest.approx((math.cos(10 * speed), math.sin(10 * speed)), abs=1e-6)


def test_a_resting_ball_lifts_off_when_a_force_outgrows_its_weight():
    def lift(stage):
        stage.acceleration[:, 1] += stage.time - 2

    sim = space((1, (0, -0.9), (0, 0), 0.1), G=0, borders={"width": 2, "height": 2})
    sim.add_force(lift)
    sim.advance(2)
    assert sim.positions[0, 1] == pytest.approx(-0.9, abs=1e-9)
    sim.advance(1.5)
    assert sim.positions[0, 1] == pytest.approx(-0.9 + 1.5**3 / 6, abs=1e-5)


def test_a_resting_ball_is_knocked_away_with_no_loss():
    sim = space((0, (0, 1), (0, 0), 0.1), (0, (-50, 50), (0, 0), 0.1), collisions="bounce")
    sim.spawn(mass=1, radius=0.9, pinned=True)
    sim.advance(1)
    sim.positions[1], sim.velocities[1] = (-0.2001, 1), (50, 0)
    sim.advance(1e-5)
    assert sim.velocities[:2, 0] == pytest.approx([50, 0], abs=1e-4)


def grid(side, spacing=1, **settings):
    cells = {"columns": side, "rows": side, "spacing": spacing, "mass": 1, "radius": 0.5}
    return space(collisions="bounce", bodies=[{"grid": cells}], **settings)


@pytest.mark.parametrize(
    ("side", "spacing", "settings"),
    [
        (3, 1, {}),
        (3, 1.00001, {}),
        (3, 1, {"step": 0.01, "integrator": "leapfrog"}),
        (2, 1.001, {}),
        (5, 1, {}),
    ],
)
def test_a_pile_neither_hangs_nor_sinks_into_itself(side, spacing, settings):
    sim = grid(side, spacing, **settings)
    energy = sim.energy()
    for time in np.linspace(0.5, 10, 20):
        sim.advance_to(time, budget=20)
        assert sim.time == time
        assert gaps(sim).min() > -1e-4
    assert sim.energy() == pytest.approx(energy, rel=1e-3)
    np.testing.assert_allclose(momentum(sim), 0, atol=1e-9)


def weight(stage):
    stage.acceleration[:, 1] -= 1


def test_a_stack_stands_on_the_floor_of_the_box():
    stack = [(1 + k, (0, -1.9 + 0.2 * k), (0, 0), 0.1) for k in range(4)]
    sim = space(*stack, G=0, collisions="bounce", borders={"width": 4, "height": 4})
    start = sim.positions.copy()
    sim.add_force(weight)
    sim.advance(5, budget=20)
    assert sim.time == 5
    np.testing.assert_allclose(sim.positions, start, atol=1e-6)


@pytest.mark.parametrize("step", ["auto", 1])
@pytest.mark.parametrize("height", [1e-6, 1e-3, 1])
def test_a_low_bounce_on_a_wall_is_not_missed(height, step):
    sim = space((1, (0, -1.9 + height), (0, 0), 0.1), G=0, step=step)
    sim.configure(borders={"width": 4, "height": 4})
    sim.add_force(weight)
    bounces, half = heard(sim, Bounced), math.sqrt(2 * height)
    sim.advance(10 * half)
    assert [event.time / half for event in bounces] == pytest.approx([1, 3, 5, 7, 9], abs=1e-6)


def test_a_speck_that_is_crushed_off_centre_does_not_hang():
    left, right = (1, (-2, 0), (1, 0), 1), (1, (2, 0), (-1, 0), 1)
    sim = space(left, right, (0, (0.3, 0), (0, 0), 0.1), G=0, collisions="bounce")
    sim.advance(3, budget=30)
    assert sim.time == 3
    assert sim.velocities[:2, 0] == pytest.approx([-1, 1])


def test_a_row_that_fills_the_box_does_not_hang():
    sim = space((1, (-0.5, 0), (1, 0), 0.5), (1, (0.5, 0), (0, 0), 0.5), G=0, collisions="bounce")
    sim.configure(borders={"width": 2, "height": 3})
    sim.advance(3, budget=30)
    assert sim.time == 3
    np.testing.assert_allclose(sim.positions, [(-0.5, 0), (0.5, 0)], atol=1e-6)


def test_a_pile_keeps_the_bits_across_frames_snapshots_and_pickles():
    whole, cut = grid(3, 1.00001), grid(3, 1.00001)
    whole.advance_to(1)
    for time in np.sort(np.random.default_rng(0).random(10)):
        cut.advance_to(time)
        cut.restore(cut.snapshot())
        cut = pickle.loads(pickle.dumps(cut))
    cut.advance_to(1)
    assert bits(cut) == bits(whole)
