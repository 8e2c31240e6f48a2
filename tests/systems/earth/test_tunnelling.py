"""Nothing passes through anything, at any speed, alone or in a crowd."""

import numpy as np
import pytest
from pytest import approx

from gravbox.components import Obstacle

both = pytest.mark.parametrize("lanes", [8, 60], ids=["few", "crowd"])
speeds = pytest.mark.parametrize("speed", [3.0, 40.0, 1000.0])


def shots(lanes):
    """Starts, 10 m apart and at many distances, for shots toward x = 0."""
    return np.column_stack([np.linspace(-1, -0.5, lanes), 10.0 * np.arange(lanes)])


def test_a_fast_ball_is_mirrored_by_a_thin_wall(vacuum):
    wall = Obstacle((1, -5), (1, 5), 0.01)
    world = vacuum(
        [(0, 0)], (100, 0), 0.05, gravity=0, bounce=1, floor=False, obstacles=(wall,), step=1 / 60
    )
    assert np.ravel(world.at(0.1)) == approx([-8.12, 0, -100, 0], abs=1e-6)
    assert world.bounces[0].time == approx(0.0094)


@both
@speeds
@pytest.mark.parametrize("thing", ["peg", "ramp", "ball"])
def test_a_shot_hits_what_it_is_aimed_at(vacuum, lanes, speed, thing):
    starts, half = shots(lanes), (thing == "ramp") * 0.5
    targets = starts * (0, 1)
    rules = {"gravity": 0, "floor": False, "friction": 0, "bounce": 1, "radius": 0.0025}
    if thing == "ball":
        velocity = np.repeat([(speed, 0), (0, 0)], lanes, 0)
        world = vacuum(np.vstack([starts, targets]), velocity, **rules)
    else:
        things = tuple(Obstacle((-half, y - half), (half, y + half), 0.001) for _, y in targets)
        world = vacuum(starts, (speed, 0), obstacles=things, **rules)
    expected = {"peg": (-speed, 0), "ramp": (0, speed), "ball": (0, 0)}[thing]
    _, velocity = world.at(1.5 / speed + 1 / 200)
    assert velocity[:lanes] == approx(np.tile(expected, (lanes, 1)), abs=1e-6 * speed)


@both
def test_a_near_miss_is_a_miss(vacuum, lanes):
    starts = shots(lanes)
    pegs = tuple(Obstacle((0, y + 0.111), (0, y + 0.111), 0.01) for _, y in starts)
    world = vacuum(starts, (1000, 0), gravity=0, floor=False, obstacles=pegs)
    assert world.at(0.1)[0] == approx(starts + np.array([100, 0]))


@speeds
@pytest.mark.parametrize("count", [10, 70])
@pytest.mark.parametrize("fluid", [{}, {"fluid_density": 1000, "fluid_depth": 1}], ids=str)
def test_a_storm_stays_on_its_side_of_a_thin_wall(scene, grid, count, speed, fluid):
    rng = np.random.default_rng(count)
    radius = rng.uniform(0.005, 0.04, count)
    world = scene(
        grid(count, 10, 0.09) - (0.5, 0),
        rng.normal(0, speed, (count, 2)),
        radius,
        radius**3 * 10 ** rng.uniform(2, 4.5, count),
        bounce=0.9,
        borders=(2, 2),
        obstacles=(Obstacle((0, -1), (0, 3), 0.0),),
        **fluid,
    )
    for time in np.arange(0.01, 1, 0.01):
        position, _ = world.at(time)
        assert (abs(position - (-0.5, 1)) < (0.5, 1) - 0.5 * radius[:, None]).all()


@pytest.mark.parametrize("count", [6, 60])
def test_a_train_of_fast_balls_keeps_its_order_at_a_wall(vacuum, count):
    places = [(-0.21 * k, 1) for k in range(count)]
    world = vacuum(places, (1000, 0), gravity=0, friction=0, borders=(30, 2))
    for time in np.arange(0.002, 0.3, 0.002):
        x = world.at(time)[0][:, 0]
        assert (np.diff(x) < -0.1).all() and abs(x).max() < 14.95
