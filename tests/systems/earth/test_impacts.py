"""Balls meet in order of time, one pair at a time, however many there are and however slow."""

import numpy as np
import pytest
from pytest import approx

from gravbox.components import Obstacle, Shape
from gravbox.game import Simulation

ELASTIC = {"bounce": 1, "friction": 0}


@pytest.mark.parametrize("gravity", [0, 9.81])
@pytest.mark.parametrize("speed", [1e-4, 1.0, 300.0])
@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_row_of_touching_balls_passes_on_as_many_as_hit_it(vacuum, count, speed, gravity):
    xs = 0.2 * np.arange(5) - 0.1 * speed * (np.arange(5) < count)
    velocity = [(speed * (k < count), 0) for k in range(5)]
    world = vacuum([(x, 0.1) for x in xs], velocity, gravity=gravity, **ELASTIC)
    expected = speed * (np.arange(5) >= 5 - count)
    assert world.at(0.3)[1][:, 0] == approx(expected, abs=1e-9 * speed)


@pytest.mark.parametrize("gravity", [0, 9.81])
def test_an_inelastic_row_passes_an_impact_on_pair_by_pair(vacuum, gravity):
    velocity = np.array([1.0, 0, 0, 0])
    places, starts = [(x, 0.1) for x in (-0.1, 0.2, 0.4, 0.6)], np.outer(velocity, (1, 0))
    world = vacuum(places, starts, gravity=gravity, bounce=0.9, friction=0)
    while (closing := -np.diff(velocity)).max() > 0:
        k = np.flatnonzero(closing > 0)[-1]
        velocity[k : k + 2] += 0.95 * closing[k] * np.array([-1, 1])
    assert world.at(1.0)[1][:, 0] == approx(velocity, abs=1e-3)


def test_a_light_ball_on_a_heavy_one_flies_as_from_galileos_cannon(vacuum):
    world = vacuum([(0, 1.2), (0, 1.45)], 0, [0.2, 0.05], [3, 1], **ELASTIC)
    fall = np.sqrt(2 / 9.81)  # with masses of 3 to 1, the heavy one stops dead
    assert world.at(3 * fall)[0][:, 1] == approx([0.2, 0.45 + 4], abs=1e-6)


@pytest.mark.parametrize(("ratio", "impacts"), [(1e2, 31), (1e4, 314), (1e6, 3141)])
def test_two_balls_and_a_wall_count_the_digits_of_pi(vacuum, ratio, impacts):
    """Galperin, Playing pool with π (2003)."""
    wall = (Obstacle((0, 0), (0, 2), 0.0),)
    places, velocity = [(0.5, 1), (1, 1)], [(0, 0), (-1, 0)]
    world = vacuum(places, velocity, mass=[1, ratio], gravity=0, obstacles=wall, **ELASTIC)
    world.advance_to(30)
    assert sum(len(event.bodies) for event in world.bounces) == impacts


@pytest.mark.parametrize("gravity", [0, 9.81])
@pytest.mark.parametrize(("count", "radius"), [(3, 0.3), (200, 0.1), (1000, 0.02)])
def test_an_elastic_gas_keeps_its_energy(count, radius, gravity):
    box = {"width": 3.9 - 2 * radius, "height": 3.9 - 2 * radius}
    gas = {"count": count, "box": box, "position": [0, 2], "speed": 5, "mass": 1, "radius": radius}
    rules = {"fluid_density": 0, "gravity": gravity, "borders": {"width": 4, "height": 4}}
    sim = Simulation(mode="earth", bodies=[{"random": gas}], **rules, **ELASTIC)
    start = sim.energy()
    sim.advance(20)
    assert sim.energy() == approx(start, rel=1e-9)
    apart = np.linalg.norm(sim.positions[:, None] - sim.positions, axis=2) + np.eye(count)
    assert apart.min() > (2 - 1e-6) * radius and abs(sim.positions - (0, 2)).max() < 2


def test_a_gas_that_starts_from_a_heap_at_rest_keeps_its_energy(vacuum):
    places = [(0.2 * x - 1, 0.2 * y + 0.1) for x in range(10) for y in range(3)] + [(0.03, 3)]
    world = vacuum(places, mass=[1] * 30 + [20], borders=(4, 4), **ELASTIC)
    start = world.energy()
    world.advance_to(20)
    # A ball that loses its support in the middle of a step may be off by a step's fall.
    assert world.energy() == approx(start, abs=30 * (9.81 / 240) ** 2 / 2)


@pytest.mark.parametrize("others", [0, 48, 700])
def test_a_puck_keeps_its_pace_whatever_lies_far_away(vacuum, others):
    resting = [(20 + 0.11 * (k // 7), 0.1 + 0.12 * (k % 7)) for k in range(others)]
    velocity = [(1, 30)] + [(0, 0)] * others
    world = vacuum([(-45, 0.5), *resting], velocity, 0.05, gravity=0, borders=(100, 1), **ELASTIC)
    assert world.at(10.0)[0][0] == approx([-35, 0.2], abs=1e-9)


@pytest.mark.parametrize("density", [0, 1.22])
def test_a_distant_gas_changes_no_bit_of_a_chaotic_one(scene, grid, density):
    rng, wall, ends = np.random.default_rng(0), (Obstacle((-2, -1), (-2, 5), 0.1),), set()
    places = np.vstack([grid(12, 4, 0.3) - (3, 0), grid(300, 15, 0.23) - (-1, 0)])
    velocity = rng.normal(0, 4, places.shape)
    for count in (12, 312):
        rules = {"fluid_density": density, "borders": (8, 5), "obstacles": wall, **ELASTIC}
        ends.add(scene(places[:count], velocity[:count], **rules).at(3.0)[0][:12].tobytes())
    assert len(ends) == 1


@pytest.mark.parametrize("bounce", [0, 0.1, 1])
def test_balls_that_are_wedged_between_walls_come_to_rest(vacuum, bounce):
    velocity = [(1, 0)] + [(0, 0)] * 9
    places = [(0.25 * k - 1.125, 1) for k in range(10)]
    world = vacuum(places, velocity, 0.125, gravity=0, bounce=bounce, borders=(2.5, 2))
    assert world.at(1.0)[1] == approx(np.zeros((10, 2)), abs=1e-6)


def test_a_collapsing_cloud_keeps_its_momentum_and_does_not_stall(vacuum, grid):
    places = grid(150, 12, 0.3)
    velocity = (1, 2) - 3 * (places - places.mean(0))
    world = vacuum(places, velocity, gravity=0, floor=False, bounce=0.05)
    assert world.at(2.0)[1].mean(0) == approx([1, 2], abs=1e-6)


@pytest.mark.parametrize("shape", [None, Shape.box(0.5, 0.2)], ids=["ball", "crate"])
@pytest.mark.parametrize("x", [1024.0, 2e9, -3e11])
def test_the_floor_holds_far_from_the_origin(vacuum, x, shape):
    world = vacuum([(x, 1)])
    if shape:
        world.shaped(0, shape)
    assert world.at(3.0)[0][0] - (x, 0.1) == approx([0, 0], abs=2e-3)


def test_a_late_start_changes_nothing():
    ends = set()
    for start in (0, 2.0**57):  # 4.6 billion years, where the clock counts in steps of 32 s
        sim = Simulation(mode="earth", time=start, fluid_density=0, **ELASTIC)
        sim.spawn(mass=1, radius=0.1, position=(0, 2), velocity=(1, 0))
        sim.advance(64)
        ends.add(sim.positions.tobytes())
    assert len(ends) == 1
