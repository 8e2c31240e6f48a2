"""Weight, added forces and potential energy."""

import numpy as np
import pytest
from pytest import approx

from gravbox.components import Pinned
from gravbox.systems.core.errors import SimulationError
from gravbox.systems.physics.forces import Force


@pytest.mark.parametrize("count", [1, 100])
@pytest.mark.parametrize("gravity", [9.81, 1.62, 0.0])
def test_free_flight_is_the_parabola(vacuum, count, gravity):
    start = np.column_stack([np.arange(count), np.full(count, 50.0)])
    world = vacuum(start, (3, 20), gravity=gravity)
    for time in (0.0013, 0.5, 1.7, 4.0):
        position, velocity = world.at(time)
        assert position - start == approx(
            np.tile([3 * time, 20 * time - gravity * time**2 / 2], (count, 1)), abs=1e-10
        )
        assert velocity == approx(np.tile([3, 20 - gravity * time], (count, 1)), abs=1e-10)


def test_a_short_frame_falls_by_its_own_time(vacuum):
    assert vacuum([(0, 1.1)]).at(0.1)[0][0, 1] == approx(1.05095, abs=1e-12)


def test_a_long_frame_does_not_fall_through_the_floor(vacuum):
    assert vacuum([(0, 1.1)]).at(5.0)[0][0, 1] == approx(0.1, abs=1e-5)


def test_an_empty_world_keeps_time(scene):
    world = scene([], borders=(8, 4))
    world.world.forces.add(Force(lambda stage: None))
    world.advance_to(0.5)
    assert world.world.time == 0.5


def test_a_pinned_ball_stays_and_others_bounce_off_it(vacuum):
    world = vacuum([(0, 1), (0, 2.2)], [(3, 0), (0, 0)], bounce=0.5)
    world.bodies.put(Pinned, 0)
    fall = np.sqrt(2 / 9.81)
    assert world.at(1.5 * fall)[0] == approx(np.array([(0, 1), (0, 1.2 + 0.25)]), abs=1e-5)


@pytest.mark.parametrize("frequency", [3.0, 100.0])
def test_an_added_spring_swings_as_a_cosine(vacuum, frequency):
    def spring(stage):
        stage.acceleration[:, 0] -= frequency**2 * stage.position[:, 0]

    world = vacuum([(1, 5)], gravity=0.0)
    world.world.forces.add(Force(spring))
    time = 8 / frequency
    assert world.at(time)[0][0, 0] == approx(np.cos(8), abs=2e-3)


def test_an_added_force_rolls_a_resting_ball(vacuum):
    def wind(stage):
        stage.acceleration[:, 0] += 0.7

    world = vacuum([(0, 0.1)])
    world.world.forces.add(Force(wind))
    assert world.at(2.0)[0][0] == approx([5 / 7 * 0.7 * 2, 0.1], abs=1e-4)


def test_a_force_of_nan_stops_the_run_where_it_was(vacuum):
    def broken(stage):
        stage.acceleration[:] += np.nan if stage.time > 0.1 else 0

    world = vacuum([(0, 5)])
    world.world.forces.add(Force(broken))
    with pytest.raises(SimulationError, match="added force gave NaN"):
        world.advance_to(1)
    assert world.bodies.position[0, 1] == approx(5 - 9.81 * world.world.time**2 / 2)


@pytest.mark.parametrize("height", [0.1, 5])
def test_an_absurd_force_is_an_error(vacuum, height):
    def absurd(stage):
        stage.acceleration[:] += 1e300

    world = vacuum([(0, height)])
    world.world.forces.add(Force(absurd))
    with pytest.raises(SimulationError, match="overflowed"):
        world.advance_to(1)
    assert world.bodies.position.tolist() == [[0, height]]


@pytest.mark.parametrize("depth", [None, 0.05, 1.0])
@pytest.mark.parametrize("height", [0.1, 0.93, 1.04, 3.0])
def test_potential_energy_is_the_work_against_weight_and_buoyancy(scene, depth, height):
    way = np.linspace(0, height, 20_001)
    cap = np.full_like(way, 0.2) if depth is None else np.clip(depth - way + 0.1, 0, 0.2)
    wet, whole = np.pi * cap**2 * (0.3 - cap) / 3, 4 / 3 * np.pi * 0.1**3
    work = np.trapezoid(9.81 * (2 - 1000 * wet - 1.22 * (whole - wet)), way)
    world = scene([(0, height)], mass=2, fluid_density=1000, fluid_depth=depth)
    assert world.energy() == approx(work, rel=1e-6)


@pytest.mark.filterwarnings("error")
def test_the_faintest_gravity_overflows_nothing(vacuum):
    world = vacuum([(0, 5)], (1, 0), gravity=1e-320)
    assert world.at(1)[0][0] == approx((1, 5))
