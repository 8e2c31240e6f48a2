"""Added forces with jumps and kinks, against closed forms."""

import math
import pickle

import numba
import numpy as np
import pytest
from scenes import bits, orbiter, space

from gravbox.game import Simulation

SEEDS = pytest.mark.parametrize("seed", range(6))


def pushed(force, position=(0, 0), velocity=(0, 0), **settings):
    sim = space((1, position, velocity), **settings)
    sim.add_force(force)
    return sim


def dry_friction(stage):
    stage.acceleration[:] -= 0.5 * np.sign(stage.velocity)


@pytest.mark.parametrize("integrator", ["rk4", "leapfrog"])
@pytest.mark.parametrize("force", [dry_friction, numba.njit(dry_friction)], ids=["numpy", "numba"])
def test_dry_friction_stops_a_body_for_good(force, integrator):
    sim = pushed(force, velocity=(1, 0), integrator=integrator)
    for time in (2, 3, 100, 1e7):
        sim.advance_to(time, budget=20)
        assert sim.time == time
        assert [*sim.positions[0], *sim.velocities[0]] == pytest.approx([1, 0, 0, 0], abs=1e-6)


@SEEDS
def test_a_loaded_block_stops_where_it_should_on_each_axis(seed):
    random = np.random.default_rng(seed)
    length, time = 10.0 ** random.integers(-3, 4, 2)
    speed = random.uniform(-2, 2, 2) * length / time
    friction = random.uniform(0.5, 2, 2) * length / time**2
    load = random.uniform(-0.95, 0.95, 2) * friction

    def force(stage):
        stage.acceleration[:] += load - friction * np.sign(stage.velocity)

    sim = pushed(force, velocity=speed)
    sim.advance(300 * time, budget=20)
    braking = friction - np.sign(speed) * load
    assert sim.time == 300 * time
    assert sim.positions[0] == pytest.approx(speed * abs(speed) / (2 * braking), abs=1e-5 * length)


@SEEDS
def test_friction_against_the_motion_stops_a_body_in_any_direction(seed):
    random = np.random.default_rng(seed)
    direction = np.array([math.cos(angle := random.uniform(0, 7)), math.sin(angle)])
    load = random.uniform(-0.8, 0.8)

    def force(stage):
        speed = np.hypot(*stage.velocity[0])
        stage.acceleration[0] += load * direction - stage.velocity[0] / (speed or 1)

    sim = pushed(force, velocity=direction)
    sim.advance(50, budget=20)
    assert sim.time == 50
    assert sim.positions[0] == pytest.approx(direction / (2 * (1 - load)), abs=1e-5)


@SEEDS
def test_a_spring_with_dry_friction_loses_the_same_amplitude_each_swing(seed):
    start, friction = np.random.default_rng(seed).uniform((1, 0.1), (2, 0.3))

    def force(stage):
        stage.acceleration[:] -= stage.position + friction * np.sign(stage.velocity)

    end = start
    while abs(end) > friction:
        end = 2 * math.copysign(friction, end) - end
    sim = pushed(force, position=(start, 0))
    sim.advance(200, budget=20)
    assert (sim.time, sim.positions[0, 0]) == pytest.approx((200, end), abs=1e-6)


def test_a_stuck_block_breaks_free_when_the_load_passes_the_friction():
    def force(stage):
        stage.acceleration[:, 0] += stage.time - 2 * np.sign(stage.velocity[:, 0])

    sim = pushed(force)
    sim.advance(5, budget=20)
    assert sim.positions[0, 0] == pytest.approx(3**3 / 6, abs=1e-6)


def test_an_engine_that_cuts_out_at_a_speed_holds_that_speed():
    def force(stage):
        stage.acceleration[:, 0] += 3 * (stage.velocity[:, 0] < 4) - 1

    sim = pushed(force)
    sim.advance(100, budget=20)
    assert (sim.positions[0, 0], sim.velocities[0, 0]) == pytest.approx((4 + 98 * 4, 4), abs=1e-5)


def test_a_block_on_a_block_ends_at_their_common_speed():
    def force(stage):
        rubbing = np.sign(stage.velocity[0] - stage.velocity[1])
        stage.acceleration[:] += np.array([-rubbing, rubbing]) / stage.mass[:, None]

    sim = space((1, (0, 0), (4, 0)), (3, (0, 5)), G=0)
    sim.add_force(force)
    sim.advance(30, budget=20)
    assert sim.velocities[:, 0] == pytest.approx([1, 1], abs=1e-8)
    assert sim.positions[0, 0] - sim.positions[1, 0] == pytest.approx(6, abs=1e-6)


def test_a_stuck_body_does_not_disturb_an_orbit():
    def force(stage):
        stage.acceleration[2] -= np.sign(stage.velocity[2])

    sim = orbiter(1)
    sim.spawn(mass=0, position=(0, 10), velocity=(0.1, 0))
    sim.add_force(force)
    sim.advance(1)
    assert sim.positions[1] == pytest.approx((math.cos(1), math.sin(1)), abs=1e-9)
    assert sim.positions[2] == pytest.approx((0.005, 10), abs=1e-6)


@SEEDS
def test_a_pull_that_flips_at_a_place_gives_arcs_of_parabolas(seed):
    pull, start, time = np.random.default_rng(seed).uniform((0.5, 0.5, 5), (2, 2, 20))

    def force(stage):
        stage.acceleration[:] -= pull * np.sign(stage.position)

    quarter = math.sqrt(2 * start / pull)
    arcs, into = divmod(time + quarter, 2 * quarter)
    sim = pushed(force, position=(start, 0))
    sim.advance(time)
    expected = (-1) ** arcs * (start - pull * (into - quarter) ** 2 / 2)
    assert sim.positions[0, 0] == pytest.approx(expected, abs=1e-6)


@SEEDS
def test_a_soft_wall_sends_a_body_back_after_half_a_swing(seed):
    speed, rate = 10 ** np.random.default_rng(seed).uniform((-1, 0), (1, 3))

    def force(stage):
        stage.acceleration[:] -= rate**2 * np.maximum(stage.position, 0)

    sim = pushed(force, position=(-speed, 0), velocity=(speed, 0))
    sim.advance(2 + math.pi / rate)
    assert (sim.positions[0, 0], sim.velocities[0, 0]) == pytest.approx((-speed, -speed), rel=1e-6)


@SEEDS
def test_a_weak_engine_that_lights_in_orbit_is_timed_exactly(seed):
    lit = np.random.default_rng(seed).uniform(0.2, 0.8)

    def engine(stage):
        stage.acceleration[1, 0] += 1e-3

    def switched(stage):
        stage.acceleration[1, 0] += 1e-3 * (stage.time > lit)

    by_hand, sim = orbiter(1), orbiter(1)
    by_hand.advance_to(lit)
    by_hand.add_force(engine)
    by_hand.advance_to(1)
    sim.add_force(switched)
    sim.advance_to(1)
    np.testing.assert_allclose(sim.velocities, by_hand.velocities, atol=1e-8)


def test_a_random_force_does_not_stall_the_run():
    random, calls = np.random.default_rng(0), []

    def noise(stage):
        calls.append(stage.time)
        stage.acceleration[:] += 0.01 * random.normal(size=2)

    sim = pushed(noise, velocity=(1, 0))
    sim.advance(5)
    assert len(calls) < 30_000
    assert sim.positions[0] == pytest.approx((5, 0), abs=0.02)


def test_a_body_that_is_held_at_rest_needs_no_long_search():
    """A search from nothing halves its move 43 times, to reach a tolerance of 1e-13."""
    times = []

    def force(stage):
        times.append(stage.time)
        stage.acceleration[:] += 0.2 - 0.5 * np.sign(stage.velocity)

    sim = pushed(force, velocity=(1, 0.3))
    sim.advance(10)
    times.clear()
    sim.advance(10)
    stages = 2 * len(set(times))  # RK4 has two stages at each time
    assert 0 < len(times) < 15 * stages


def test_a_stuck_body_keeps_the_bits_across_frames_and_pickles():
    whole, cut = (pushed(dry_friction, velocity=(1, 0.3)) for _ in range(2))
    whole.advance_to(5)
    for time in (0.59, 0.61, 1.99, 2.01):
        cut.advance_to(time)
        cut = pickle.loads(pickle.dumps(cut))
    cut.advance_to(5)
    assert bits(cut) == bits(whole)


@pytest.mark.parametrize("integrator", ["rk4", "gauss"])
@pytest.mark.parametrize(
    ("start", "width", "speed"), [(10, 1, 1), (0.1, 0.05, 2e7), (100, 5, 300), (3, 0.2, 0.01)]
)
def test_a_beam_is_deflected_by_plates_that_lie_far_ahead(start, width, speed, integrator):
    def field(stage):
        x = stage.position[:, 0]
        stage.acceleration[:, 1] += 0.1 * speed**2 / width * ((start < x) & (x < start + width))

    sim = Simulation(integrator=integrator)
    sim.spawn_many(mass=1e-30, position=[(0, 0), (0, 0.01)], velocity=(speed, 0))
    sim.add_force(field)
    sim.advance(1.5 * (start + width) / speed)
    assert sim.velocities[:, 1] == pytest.approx(0.1 * speed, rel=1e-4)


def test_a_push_that_lasts_a_moment_is_not_missed():
    def push(stage):
        stage.acceleration[:, 0] += 5 < stage.time < 5.1

    sim = pushed(push)
    sim.advance(20)
    assert sim.velocities[0, 0] == pytest.approx(0.1, rel=1e-4)
