"""Zones, goals and launches of bodies that leave the plane."""

import math
import pickle

import numpy as np
import pytest
from pytest import approx

from gravbox.components import Vector
from gravbox.components.vector import as_vector
from gravbox.game import Simulation
from gravbox.levels import LevelError, make_level, populate
from gravbox.levels.missions import Situation, Zone
from gravbox.levels.model.keys import Names, Scope


def situation(*bodies):
    level = make_level(G=1, dimensions=3, bodies=bodies)
    return Situation(populate(level), level.rules(), 0.0)


def area(now, **keys):
    return Zone.read(keys, Scope("space", names=Names(["Sun", "Planet"]))).at(now)


def test_a_vector_is_a_complex_number_with_a_height():
    vector = pickle.loads(pickle.dumps(Vector(1, 2, 3)))
    assert 1j - vector / 2 + 2 * vector == Vector(1.5, 4, 4.5) != 1.5 + 4j
    assert -1 * vector == -vector and Vector(0, 0, 1) and not vector - vector


@pytest.mark.parametrize(
    ("keys", "point", "outside", "nearest"),
    [
        ({"radius": 1}, (0, 3, 4), 4, (0, 0.6, 0.8)),
        ({"radius": 3, "inner": 2, "center": [0, 0, 5]}, (0, 0, 4), 1, (0, 0, 3)),
        ({"width": 2, "height": 4}, (4, 0, 6), 5, (1, 0, 2)),
        ({"width": 2, "height": 4, "depth": 1}, (0, 0, 0.25), -0.25, (0, 0, 0.25)),
    ],
)
def test_zones_are_balls_shells_and_boxes(keys, point, outside, nearest):
    zone = area(situation(), **keys)
    assert zone.outside(as_vector(point)) == approx(outside)
    assert abs(zone.nearest(as_vector(point)) - as_vector(nearest)) < 1e-15


@pytest.mark.parametrize("degrees", [0, 40, 90])
def test_a_zone_turns_with_a_tilted_orbit_and_so_holds_a_trojan(degrees):
    orbit = {"around": "Sun", "a": 4, "inclination": f"{degrees} deg", "node": 1}
    now = situation(
        {"name": "Sun", "mass": 1, "position": [1, 2, 3], "velocity": [3, 1, 2]},
        {"name": "Planet", "mass": 0, "orbit": orbit | {"mean_anomaly": "20 deg"}},
        {"mass": 0, "orbit": orbit | {"mean_anomaly": "80 deg"}},
    )
    ahead = {"distance": 4, "angle": "60 deg"}
    zone = area(now, around="Sun", toward="Planet", center=ahead, radius=1)
    assert zone.outside(now.place(2)) == approx(-1, abs=1e-13)
    assert abs(zone.flow(now.place(2)) - now.motion(2)) < 1e-13


@pytest.mark.parametrize(("launch", "state"), [([3, 0, 4], "won"), ([3, 0, 0], "lost")])
@pytest.mark.parametrize(
    "goal",
    [
        {"enter": {"zone": {"center": [6, 0, 8], "radius": 2}}},
        {"land": {"target": "Rock", "below": 5.01, "zone": {"around": "Rock", "radius": 1.1}}},
    ],
)
def test_a_launch_must_rise_to_a_goal_above_the_plane(goal, launch, state):
    sim = Simulation(
        G=0,
        bodies=[{"name": "Rock", "mass": 1, "radius": 1, "position": [6, 0, 8]}],
        launcher={"zone": {}, "speed": 5},
        goals=[goal],
        limits={"time": 3},
        solution=[{"launch": launch}],
    )
    sim.mission.play(sim.level.solution)
    sim.advance(3)
    assert sim.mission.attempt.state == state


def test_a_launch_is_limited_by_its_whole_speed():
    goals = [{"survive": 1}]
    sim = Simulation(G=0, launcher={"zone": {}, "speed": 1}, goals=goals)
    with pytest.raises(LevelError, match="no faster"):
        sim.mission.launch(0, Vector(0.8, 0, 0.8))
    sim.mission.launch(0, Vector(0.5, 0, math.sqrt(0.75)))
    assert np.linalg.norm(sim.velocities[0]) == approx(1)


def test_a_level_that_stays_flat_has_no_zone_above_it():
    with pytest.raises(LevelError, match="dimensions: 2"):
        zone = {"center": [0, 0, 1]}
        Simulation(dimensions=2, launcher={"zone": zone, "speed": 1}, goals=[{"survive": 1}])
