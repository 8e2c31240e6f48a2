"""Wind, lift, rolling resistance, splashes, emitters and drains."""

import numpy as np
import pytest
from pytest import approx
from scipy.integrate import solve_ivp

from gravbox.components import Drain, Emitter, Obstacle, Shape
from gravbox.systems.events import Drained, Splashed

G = 9.81


@pytest.mark.parametrize("shape", [None, Shape.box(0.3, 0.3)], ids=["ball", "box"])
def test_wind_is_the_same_as_flying_through_still_air(scene, shape):
    windy = scene([(0, 50)], (1, 2), mass=0.1, wind=(6, 0))
    still = scene([(0, 50)], (-5, 2), mass=0.1)
    for world in (windy, still) if shape else ():
        world.shaped(0, shape)
    assert windy.at(2.0)[0] - (12, 0) == approx(still.at(2.0)[0], abs=1e-6)
    assert windy.world.accelerations() == approx(still.world.accelerations(), abs=1e-6)


def test_wind_does_not_reach_under_a_surface(scene):
    world = scene([(0, 1)], mass=5, fluid_density=1000, fluid_depth=2, wind=(20, 0))
    assert world.at(1.0)[0][0, 0] == 0


def test_a_ball_with_backspin_flies_as_scipy_finds(scene):
    mass, radius, rate = 0.0027, 0.02, 300
    k = 1.22 * np.pi * radius**2 / (2 * mass)

    def slope(_, state):
        (vx, vy, spin), speed = state[2:], np.hypot(*state[2:4])
        drag, lift = 0.47 * k * speed, 0.8 * k * spin * radius
        slowing = 0.04 * 0.47 * k * radius * spin**2 / 0.4
        weight = G * (1 - 1.22 * 4 / 3 * np.pi * radius**3 / mass)
        return [vx, vy, -drag * vx - lift * vy, -drag * vy + lift * vx - weight, -slowing]

    world = scene([(0, 0)], (15, 1), radius, mass, spin_lift=0.8, floor=False)
    world.spin[0, 1] = rate
    assert world.world.accelerations()[0] == approx(slope(0, [0, 0, 15, 1, rate])[2:4])
    expected = solve_ivp(slope, (0, 1.5), [0, 0, 15, 1, rate], rtol=1e-10, atol=1e-12).y[:4, -1]
    assert np.ravel(world.at(1.5)) == approx(expected, rel=1e-3)


def test_rolling_resistance_stops_a_ball_where_a_steady_force_would(vacuum):
    world = vacuum([(0, 0.1)], (2, 0), friction=0.5, rolling_resistance=0.05)
    world.spin[0, 1] = -20
    assert np.ravel(world.at(6.0)) == approx([4 / (2 * 0.05 * G), 0.1, 0, 0], rel=0.01, abs=1e-6)


def test_rolling_resistance_holds_a_ball_on_a_gentle_slope(vacuum):
    slope = (Obstacle((-10, 1.2), (10, 0.8), 0.0),)
    world = vacuum([(0, 1.1001)], friction=0.5, rolling_resistance=0.05, obstacles=slope)
    assert abs(world.at(5.0)[0][0, 0]) < 1e-3


def test_a_ball_splashes_once_as_it_falls_in(scene):
    world = scene([(3, 3.1)], mass=2, fluid_density=1000, fluid_depth=2, drag_coefficient=0.47)
    world.advance_to(5.0)
    splash = next(event for event in world.events if isinstance(event, Splashed))
    assert splash.time == approx(np.sqrt(2 / G), abs=0.005)
    assert (*splash.bodies, *splash.positions[0], *splash.radii) == (1, 3, 2, 0.1)
    assert splash.speeds == approx([np.sqrt(2 * G)], rel=0.02)


def test_an_emitter_makes_each_ball_at_its_own_time(vacuum):
    tap = Emitter(position=(0, 50), velocity=(3, 0), rate=7, mass=2, radius=0.1, start=1, stop=2)
    world = vacuum([]).built(tap)
    position, _ = world.at(2.5)
    ages = 1.5 - np.arange(1, 7) / 7
    assert position == approx(np.column_stack([3 * ages, 50 - G / 2 * ages**2]), abs=1e-9)
    assert (world.bodies.mass == 2).all()


def test_an_emitter_waits_for_room_and_aims_within_its_spread(vacuum):
    tap = Emitter(position=(0, 5), velocity=(1, 0), rate=100, mass=1, radius=0.0975, spread=0.2)
    world = vacuum([], gravity=0).built(tap)
    _, velocity = world.at(3.9)
    angles = np.arctan2(velocity[:, 1], velocity[:, 0])
    assert len(angles) == 20 and 0.1 < abs(angles).max() < 0.2 and not world.bounces


def test_an_emitter_has_room_inside_a_concave_body(vacuum):
    ell = Shape.polygon([(0, 0), (2, 0), (2, 0.1), (0.1, 0.1), (0.1, 2), (0, 2)])
    taps = (Emitter(position=(x, 5), mass=1, radius=0.1) for x in (0.2, -0.5))
    world = vacuum([(0, 5)], gravity=0).shaped(0, ell).built(*taps)
    assert world.at(1.5)[0][1:].tolist() == [[0.2, 5]]


@pytest.mark.parametrize("speed", [1.0, 1000.0])
def test_a_drain_takes_a_body_as_its_centre_comes_in(vacuum, speed):
    world = vacuum([(0, 5), (0, 5.7), (-1, 5)], (speed, 0), gravity=0)
    world.shaped(2, Shape.box(0.2, 0.2)).built(Drain(position=(2, 5), radius=0.05))
    world.advance_to(4 / speed)
    drained = [event for event in world.events if isinstance(event, Drained)]
    assert [event.bodies.tolist() for event in drained] == [[1], [3]]
    assert [event.time for event in drained] == approx([1.95 / speed, 2.95 / speed])
    assert world.bodies.serial.tolist() == [2]


def test_a_drain_that_opens_under_a_sleeping_pile_empties_it(scene, grid):
    world = scene(grid(40, 2, 0.25), borders=(0.55, 8))
    assert not world.at(8.0)[1].any()
    world.built(Drain(position=(0, 0), radius=0.4)).advance_to(14.0)
    assert not len(world.bodies)
