"""The goals about tilted orbits, rings and break-ups."""

import math

import pytest

from gravbox.game import Simulation
from gravbox.levels import LevelError, load, make_level

SUN = {"name": "Sun", "mass": 1, "radius": 0.1, "pinned": True}


def is_won(sim):
    return sim.mission.attempt.state == "won"


@pytest.mark.parametrize(
    ("tilt", "wanted", "won"),
    [(84, 90, False), (86, 90, True), (94, 90, True), (96, 90, False), (180, 180, True),
     (0, 180, False), (0, 0, True)],
)  # fmt: skip
def test_an_orbit_can_ask_for_a_tilt(tilt, wanted, won):
    orbit = {"around": "Sun", "a": 1, "inclination": f"{tilt} deg"}
    goal = {"body": "Probe", "around": "Sun", "inclination": f"{wanted} deg"}
    probe = {"name": "Probe", "mass": 0, "orbit": orbit}
    sim = Simulation(G=1, bodies=[SUN, probe], goals=[{"orbit": goal}])
    assert is_won(sim) == won
    assert f"tilt {tilt}°" in sim.level.goals[0].reading(sim.mission.referee.now, 1)


@pytest.mark.parametrize(
    ("speed", "pieces", "won"), [(1, 12, True), (1, 13, False), (0.8, 12, False), (1.2, 12, False)]
)
def test_a_ring_counts_the_orbits_that_stay_between_its_heights(speed, pieces, won):
    """The other apsis is at v² / (2 − v²): 0.47 for the slow ring, and 2.57 for the fast one."""
    ring = {"around": "Sun", "count": 12, "distance": 1, "speed": speed}
    goal = {"body": "Sun", "around": "Sun", "above": 0.5, "below": 2, "pieces": pieces}
    assert is_won(Simulation(G=1, bodies=[SUN, {"ring": ring}], goals=[{"ring": goal}])) == won


@pytest.mark.parametrize(("severity", "won"), [(0.7, False), (1.3, True)])
def test_a_body_shrinks_to_half_at_a_severity_of_one(severity, won):
    """For equal bodies Q = v²/8, and Q* = 1.9 × 3GM/5R."""
    speed = math.sqrt(8 * severity * 1.9 * 0.6 * 2 / 2 ** (1 / 3))
    rock = {"name": "Rock", "mass": 1.0001, "radius": 1}
    shot = {"mass": 1, "radius": 1, "position": [-2.001, 0], "velocity": [speed, 0]}
    goals = [{"shrink": {"body": "Rock", "mass": 0.99}}]
    sim = Simulation(G=1, collisions="shatter", bodies=[rock, shot], goals=goals)
    assert not is_won(sim)
    sim.advance(0.5)
    assert len(sim.masses) > 10 and is_won(sim) == won


@pytest.mark.parametrize(
    ("goal", "complaint"),
    [
        ({"shrink": {"mass": 1}}, "body: is missing"),
        ({"orbit": {"around": "Sun", "within": "5 deg"}}, "`within` needs it"),
        ({"orbit": {"around": "Sun", "inclination": 0, "within": 10}}, "write `deg`"),
    ],
)
def test_mistakes_are_explained(goal, complaint):
    with pytest.raises(LevelError, match=complaint):
        make_level(bodies=[SUN], goals=[goal])


@pytest.mark.parametrize("name", ["polar-orbit", "plane-change", "ring-maker", "break-up"])
def test_they_save_whole(name, tmp_path):
    Simulation.load(name).save(tmp_path / "copy.yaml")
    assert load(tmp_path / "copy.yaml").goals == load(name).goals


def test_softening_does_not_make_a_body_pull_on_itself():
    """At a distance of 1 from a unit mass, the free-fall time is 1."""
    moon = {"name": "Moon", "mass": 1e-3, "position": [1, 0]}
    goals = [{"survive": {"body": "Moon", "time": 1}}]
    sim = Simulation(G=1, softening=1e-3, bodies=[SUN, moon], goals=goals)
    assert sim.mission.referee.now.pace(1) == pytest.approx(1, rel=1e-3)
