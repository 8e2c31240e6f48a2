"""Drag and buoyancy, against the closed forms for a sphere."""

import numpy as np
import pytest
from pytest import approx
from scipy.integrate import solve_ivp
from scipy.optimize import brentq

from gravbox.components import Surface

# Table tennis, basketball, beach ball and steel.
MASS, RADIUS = np.array([0.0027, 0.624, 0.141, 0.0329]), np.array([0.02, 0.12, 0.2, 0.01])
# For each gravity and density: terminal speed, speed at 2 s and distance at 2 s, downward.
FALLS = {
    (9.81, 1.22): [
        (8.5091, 8.3297, 11.903),
        (21.571, 15.416, 17.198),
        (5.2212, 5.1712, 7.7485),
        (59.856, 18.944, 19.276),
    ],
    (3.71, 0.02): [
        (41.178, 7.3389, 7.3784),
        (104.33, 7.4058, 7.4120),
        (29.690, 7.2361, 7.3098),
        (287.51, 7.4183, 7.4192),
    ],
    (9.81, 1000.0): [
        (-1.0117, -1.0117, -2.0170),
        (-2.4705, -2.4705, -4.9003),
        (-3.3294, -3.3294, -6.6555),
        (1.9532, 1.9532, 3.5976),
    ],
}


def volume(radius):
    return 4 / 3 * np.pi * radius**3


def in_a_row(count, height=0.0):
    return np.column_stack([np.arange(count), np.full(count, height)])


@pytest.mark.parametrize(("gravity", "density"), FALLS)
def test_sports_balls_fall_as_tabulated(scene, gravity, density):
    terminal, speed, distance = np.transpose(FALLS[gravity, density])
    world = scene(in_a_row(4), 0, RADIUS, MASS, gravity=gravity, fluid_density=density, floor=False)
    position, velocity = world.at(2.0)
    assert -position[:, 1] == approx(distance, rel=2e-4)
    assert -velocity[:, 1] == approx(speed, rel=2e-4)
    assert -world.at(500 if density < 1 else 40)[1][:, 1] == approx(terminal, rel=2e-4)


@pytest.mark.parametrize("fluid", [1.22, 1000.0])
def test_terminal_speed_at_any_size_and_density(scene, fluid):
    sizes = np.meshgrid([0.0025, 0.005, 0.03, 0.4], [0.01, 3, 80, 900, 7850])
    radius, density = (grid.ravel() for grid in sizes)
    world = scene(
        in_a_row(20), 0, radius, density * volume(radius), fluid_density=fluid, floor=False
    )
    net = 9.81 * (fluid - density)
    expected = np.sign(net) * np.sqrt(8 * radius * abs(net) / (3 * fluid * 0.47))
    assert world.at(200 if fluid < 2 else 40)[1][:, 1] == approx(expected, rel=2e-4)


def test_a_light_ball_is_slowed_and_never_turned_back(scene):
    world = scene([(0, 0)], (50, 0), 0.25, 0.005, gravity=0, fluid_density=1.225, floor=False)
    assert world.at(1 / 60)[1][0, 0] == approx(4.798148, rel=1e-4)
    position, velocity = world.at(1.0)
    assert (position[0, 0], velocity[0, 0]) == approx((0.560735820, 0.088301587), rel=1e-4)


@pytest.mark.parametrize(("density", "speed"), [(1.22, 40.0), (1000.0, 1000.0)])
def test_a_slanted_throw_agrees_with_scipy(scene, density, speed):
    mass, radius = 0.0027, 0.02
    k, net = density * 0.47 * np.pi * radius**2 / (2 * mass), density * volume(radius) / mass - 1

    def slope(_, state):
        return [*state[2:], *((0, 9.81 * net) - k * np.hypot(*state[2:]) * state[2:])]

    start = [0, 0, 0.8 * speed, -0.6 * speed]
    expected = solve_ivp(slope, (0, 1), start, "LSODA", rtol=1e-10, atol=1e-12).y[:, -1]
    world = scene([(0, 0)], start[2:], radius, mass, fluid_density=density, floor=False)
    assert np.ravel(world.at(1.0)) == approx(expected, rel=1e-3, abs=1e-4)


def test_a_ball_may_have_its_own_drag_coefficient(scene):
    world = scene(in_a_row(2), 0, 0.02, 0.0027, floor=False)
    world.bodies.put(Surface, 1, (np.nan, 4 * 0.47))
    assert world.at(20)[1][:, 1] == approx([-8.5091, -8.5091 / 2], rel=1e-4)


@pytest.mark.parametrize("height", [0.3, 3.0])
@pytest.mark.parametrize("radius", [0.0025, 0.02, 0.2])
def test_floating_balls_settle_at_the_depth_of_archimedes(scene, radius, height):
    density = np.array([4.2, 80, 500, 900])
    world = scene(
        in_a_row(4, height),
        0,
        radius,
        density * volume(radius),
        fluid_density=1000,
        fluid_depth=2,
    )
    shares = (density - 1.22) / (1000 - 1.22)
    caps = [brentq(lambda d, s=share: d * d * (3 - d) / 4 - s, 0, 2) for share in shares]
    position, velocity = world.at(25)
    assert (2 - position[:, 1]) / radius + 1 == approx(caps, abs=1e-3)
    assert abs(velocity).max() < 1e-3


def test_air_is_above_the_surface(scene):
    world = scene([(0, 100)], 0, 0.02, 0.0027, fluid_density=1000, fluid_depth=2)
    assert world.at(2.0)[0][0, 1] == approx(100 - 11.903, abs=2e-3)


@pytest.mark.parametrize(("count", "seed"), [(1, 0), (12, 0), *((60, seed) for seed in range(6))])
def test_light_balls_rest_under_the_ceiling_of_a_full_tank(scene, grid, count, seed):
    world = scene(grid(count, 6, 0.45, seed), 0, 0.2, 0.141, fluid_density=1000, borders=(2.8, 6))
    position, velocity = world.at(6.0)
    assert position[:, 1].max() == approx(5.8, abs=0.005)
    assert world.overlap() < 0.05
    assert abs(velocity).max() < 0.1


def test_a_raft_of_light_balls_calms_down(scene, grid):
    world = scene(
        grid(20, 5, 0.45), 0, 0.2, 0.141, fluid_density=1000, fluid_depth=2, borders=(2.3, 6)
    )
    position, velocity = world.at(12.0)
    assert position[:, 1].min() > 2
    assert abs(velocity).max() < 0.05
