"""Impacts, rolling and piles."""

import numpy as np
import pytest
from pytest import approx

from gravbox.components import Obstacle, Spin, Surface

BALLS = {  # mass, radius
    "table tennis": (0.0027, 0.02),
    "basketball": (0.624, 0.12),
    "beach ball": (0.141, 0.2),
    "steel": (0.0329, 0.01),
    "5 mm radius": (0.0013, 0.005),
    "5 mm across": (0.00016, 0.0025),
}
FROM_ONE_METRE = {
    "table tennis": 0.25652,
    "basketball": 0.29449,
    "beach ball": 0.22358,
    "steel": 0.30142,
}


def rebounds(world):
    """How high each ball's underside gets between its first two impacts."""
    radius, highest = world.bodies.radius, np.zeros(len(world.bodies))
    hits = np.zeros(len(highest), int)
    while hits.min() < 2:
        world.events.clear()
        position, _ = world.at(world.world.time + 1e-3)
        for event in world.bounces:
            hits[event.bodies - 1] += 1
        highest = np.maximum(highest, (position[:, 1] - radius) * (hits == 1))
    return highest


@pytest.mark.parametrize("count", [12, 60], ids=["few", "crowd"])
@pytest.mark.parametrize("name", BALLS)
def test_the_first_rebound_from_many_heights(scene, name, count):
    mass, radius = BALLS[name]
    drops = np.append(np.geomspace(0.02, 2.5, count - 1), 1.0)
    found = rebounds(scene(np.column_stack([np.arange(count), drops + radius]), 0, radius, mass))
    k = 1.22 * 0.47 * np.pi * radius**2 / (2 * mass)
    assert found == approx(np.log1p(0.55**2 * -np.expm1(-2 * k * drops)) / (2 * k), rel=1e-3)
    if name in FROM_ONE_METRE:
        assert found[-1] == approx(FROM_ONE_METRE[name], rel=1e-3)


def test_a_ball_may_have_its_own_bounce(vacuum):
    world = vacuum([(0, 1.1), (1, 1.1), (2, 1.1)])
    world.bodies.put(Surface, slice(1, 3), [(0.9, np.nan), (0.2, np.nan)])
    assert rebounds(world) == approx([0.55**2, 0.9**2, 0.2**2], rel=1e-4)


def test_an_elastic_ball_keeps_its_height_and_its_beat(vacuum):
    world = vacuum([(0, 2.1)], bounce=1.0)
    period = 2 * np.sqrt(2 * 2 / 9.81)
    for peak in range(1, 48):
        assert world.at(peak * period)[0][0, 1] == approx(2.1, abs=1e-6)
    times = [event.time for event in world.bounces]
    assert times == approx(period * (np.arange(47) + 0.5), abs=1e-4)


@pytest.mark.parametrize("radius", [0.0025, 0.1])
@pytest.mark.parametrize("bounce", [0.55, 0.8, 0.95])
def test_a_bouncy_ball_rests_when_the_series_says(vacuum, bounce, radius):
    world = vacuum([(0, 0.3 + radius)], 0, radius, bounce=bounce)
    rest = np.sqrt(2 * 0.3 / 9.81) * (1 + bounce) / (1 - bounce)
    assert np.ravel(world.at(rest + 0.05)) == approx([0, radius, 0, 0], abs=1e-4 * radius)
    assert 0.9 * rest < world.bounces[-1].time < rest


@pytest.mark.parametrize("masses", [(1, 1), (1, 3), (1000, 0.01)])
def test_two_balls_meet_as_newton_says(vacuum, masses):
    world = vacuum([(0, 1), (1, 1)], [(3, 0), (-1, 0)], mass=masses, gravity=0)
    a, b = masses
    common, (_, velocity) = (3 * a - b) / (a + b), world.at(1.0)
    assert velocity[:, 0] == approx(common + 0.55 * 4 * np.array([-b, a]) / (a + b))
    (event,) = world.bounces
    assert (event.bodies.tolist(), event.others.tolist()) == ([1], [2])
    assert (event.time, *event.speeds) == approx((0.2, 4))


def test_only_impacts_are_announced_and_not_before_their_time(vacuum):
    world = vacuum([(0, 0.1), (0, 0.3), (1, 0.1), (-1, 1.1)], [(0, 0), (0, 0), (2, 0), (0, 0)])
    fall = np.sqrt(2 / 9.81)
    world.advance_to(fall - 1e-4)
    assert not world.bounces
    world.advance_to(fall + 1e-4)
    (event,) = world.bounces
    assert (event.bodies.tolist(), event.others.tolist()) == ([4], [0])
    assert event.speeds == approx([9.81 * fall])


def test_a_sliding_ball_rolls_at_five_sevenths(vacuum):
    world = vacuum([(0, 0.1)], (5, 0), friction=0.3)
    assert world.at(0.3)[1][0, 0] == approx(5 - 0.3 * 9.81 * 0.3, rel=1e-4)
    assert world.at(0.485413)[0][0] == approx([2.080343, 0.1], rel=1e-4)
    assert world.at(3.0)[1][0, 0] == approx(25 / 7, rel=1e-4)
    assert world.bodies.column(Spin)[0, 1] == approx(-250 / 7, rel=1e-4)


@pytest.mark.parametrize(("friction", "share"), [(0.5, 5 / 7), (0.0, 1.0)])
def test_a_ball_runs_down_a_ramp_as_galileo_found(vacuum, friction, share):
    down, normal = np.array([0.96, -0.28]), np.array([0.28, 0.96])
    top = np.array([0, 5])
    ramp = Obstacle(tuple(top - down), tuple(top + 10 * down), 0.02)
    world = vacuum([top + 0.12 * normal], friction=friction, obstacles=(ramp,))
    run = share * 9.81 * 0.28 * 2.0**2 / 2
    assert world.at(2.0)[0][0] == approx(top + 0.12 * normal + run * down, abs=1e-3)
    turned = -run / 0.1 if friction else 0
    assert world.bodies.column(Spin)[0, 0] == approx(turned, abs=1e-2)


@pytest.mark.parametrize(("borders", "height"), [(None, 1 - 9.81 * 2), ((4, 4), 0.1)])
def test_only_a_box_has_a_floor_once_it_is_turned_off(vacuum, borders, height):
    world = vacuum([(0, 1)], floor=False, borders=borders)
    assert world.at(2.0)[0][0, 1] == approx(height, abs=1e-4)


def test_the_floor_is_endless(vacuum):
    assert vacuum([(-3e7, 1)], (-1000, 0)).at(3.0)[0][0, 1] == approx(0.1, abs=1e-4)


@pytest.mark.parametrize("step", [None, 1 / 60])
@pytest.mark.parametrize("top", [1, 100, 1000])
@pytest.mark.parametrize("radius", [0.0025, 0.1])
def test_a_stack_does_not_sink(vacuum, radius, top, step):
    heights = radius * (1 + 2 * np.arange(10))
    world = vacuum([(0, y) for y in heights], 0, radius, [1] * 9 + [top], bounce=0, step=step)
    assert world.at(4.0)[0][:, 1] == approx(heights, abs=0.1 * radius)


def test_steel_dropped_on_beach_balls_stays_on_top(scene):
    places = [(x, 0.2) for x in (-0.4, 0, 0.4)] + [(-0.2, 0.55), (0.2, 0.55), (0.01, 2)]
    world = scene(places, 0, 0.2, [0.141] * 5 + [263], borders=(1.2, 4))
    for time in np.arange(0.02, 4, 0.02):
        world.advance_to(time)
        assert world.overlap() < 0.25
    assert world.overlap() < 0.05
    assert world.bodies.position[-1, 1] > 0.5


@pytest.mark.parametrize("count", [30, 300])
@pytest.mark.parametrize(("radius", "bounce"), [(0.0025, 0.55), (0.06, 0.55), (0.06, 0.95)])
def test_a_pile_comes_to_rest_and_does_not_sink(scene, grid, count, radius, bounce):
    across = int(count**0.5)
    sizes = radius * np.random.default_rng(1).uniform(1, 1.2, count)
    box = 2.6 * radius * across, 200 * radius
    world = scene(
        grid(count, across, 2.6 * radius), 0, sizes, 4e3 * sizes**3, bounce=bounce, borders=box
    )
    _, velocity = world.at(35 * radius**0.5)
    assert world.overlap() < 0.03
    assert np.median(abs(velocity)) < 1e-3 * radius**0.5


def test_balls_put_into_each_other_and_the_floor_part_calmly(vacuum):
    world = vacuum([(0, 0)] * 5 + [(9, -1)], borders=(4, 4))
    start = world.energy()
    position, velocity = world.at(3.0)
    assert world.overlap() < 0.02
    assert position[-1] == approx([1.9, 0.1], abs=0.002)
    assert abs(velocity).max() < 2 and world.energy() - start < 20


@pytest.mark.parametrize("seed", range(12))
def test_a_closed_box_never_gains_energy(vacuum, grid, seed):
    rng = np.random.default_rng(seed)
    count, bounce = (5, 25, 80)[seed % 3], (1.0, 0.9, 0.5, 1.0)[seed % 4]
    world = vacuum(
        grid(count, 9, 0.3, seed),
        rng.normal(0, 3, (count, 2)),
        rng.uniform(0.05, 0.13, count),
        10 ** rng.uniform(-1, 1, count),
        bounce=bounce,
        friction=(0.0, 0.1, 0.8)[seed // 4],
        borders=(3, 4),
        obstacles=(Obstacle((-1, 3.2), (0, 3.5), 0.02), Obstacle((1, 3.3), (1, 3.3), 0.1)),
    )
    energies = [world.energy()]
    for time in np.arange(0.05, 4, 0.05):
        world.advance_to(time)
        energies.append(world.energy())
    # Pushing settled balls out of their last overlaps lifts them a little.
    assert (energies - np.minimum.accumulate(energies)).max() < 1e-3 * energies[0]
