"""Each kind of goal, against closed forms."""

import math

import numpy as np
import pytest

from gravbox.game import Simulation
from gravbox.levels.missions import GOALS, Goal, register_goal
from gravbox.systems.events import GoalReached, Lost, Missed, Won

SUN = {"name": "Sun", "mass": 1, "radius": 0.1, "pinned": True}
GUN = {"zone": {"center": [0, 0]}, "speed": 10, "radius": 0.01}


def ending(sim, until, frames=1):
    """The event that ended the attempt."""
    ends = []
    sim.on(Won, ends.append), sim.on(Lost, ends.append)
    for time in np.linspace(sim.time, until, frames + 1)[1:]:
        sim.advance_to(time)
    assert len(ends) == 1
    return ends[0]


def free(*goals, bodies=(), **keys):
    return Simulation(G=0, units="own", goals=list(goals), bodies=list(bodies), **keys)


def ball(name="Ball", **keys):
    return {"name": name, "mass": 1, **keys}


@pytest.mark.parametrize("seed", range(10))
def test_a_fast_body_cannot_slip_through_a_small_zone(seed):
    random = np.random.default_rng(seed)
    speed, radius = 10 ** random.uniform(2, 6), 10 ** random.uniform(-4, -1)
    for miss, state in ((0.95, Won), (1.05, Lost)):
        sim = free(
            {"enter": {"body": "Ball", "zone": {"center": [50, miss * radius], "radius": radius}}},
            bodies=[ball(velocity=[speed, 0])],
            limits={"time": 100},
        )
        end = ending(sim, 100)
        assert type(end) is state
        assert end.time == (100 if state is Lost else pytest.approx(50 / speed, abs=radius / speed))


def test_nor_one_that_falls_from_rest():
    zone = {"center": [0, 5], "width": 1, "height": 0.001}
    sim = Simulation(
        mode="earth",
        fluid_density=0,
        goals=[{"enter": {"body": "Ball", "zone": zone}}],
        bodies=[ball(radius=0.1, position=[0, 25])],
    )
    assert ending(sim, 3).time == pytest.approx(math.sqrt(2 * 20 / 9.81), abs=1e-4)


def test_a_hold_starts_again_after_a_break():
    goal = {"enter": {"body": "Ball", "zone": {"radius": 1}, "hold": 2.5}}
    keys = {"borders": {"width": 10, "height": 10}, "limits": {"time": 40}}
    assert type(ending(free(goal, bodies=[ball(velocity=[1, 0])], **keys), 40)) is Lost
    slow = free(goal, bodies=[ball(position=[-2, 0], velocity=[0.5, 0])], **keys)
    assert ending(slow, 40).time == pytest.approx(2 + 2.5, abs=0.05)


@pytest.mark.parametrize(("speed", "state"), [(1.0, Won), (1.05, Won), (1.1, Lost), (0.9, Lost)])
def test_an_orbit_is_judged_by_both_apsides(speed, state):
    # The other apsis is at v² / (2 − v²): 1, 1.23, 1.53 and 0.68.
    sim = Simulation(
        G=1,
        bodies=[SUN, ball(position=[1, 0], velocity=[0, speed])],
        goals=[{"orbit": {"body": "Ball", "around": "Sun", "above": 0.7, "below": 1.3, "hold": 1}}],
        limits={"time": 2},
    )
    assert type(ending(sim, 2)) is state


@pytest.mark.parametrize("collisions", ["merge", "halt", "bounce"])
@pytest.mark.parametrize(("margin", "state"), [(1.0001, Won), (0.9999, Lost)])
def test_a_landing_is_judged_by_the_speed_at_contact(collisions, margin, state):
    speed = math.sqrt(2 * (1 / 0.1 - 1))
    sim = Simulation(
        G=1,
        collisions=collisions,
        bodies=[SUN, ball(mass=0, position=[1, 0])],
        goals=[{"land": {"body": "Ball", "target": "Sun", "below": margin * speed}}],
    )
    end = ending(sim, 2)
    assert type(end) is state and (state is Won or "came down at 4.24" in end.reason)
    assert end.time == pytest.approx((math.acos(0.1**0.5) + 0.3) / 2**0.5)


@pytest.mark.parametrize(("height", "state"), [(1e-7, Won), (0.2, Won), (0.21, Lost)])
def test_a_landing_on_the_floor(height, state):  # 2 m/s is a fall of 0.204 m
    sim = Simulation(
        mode="earth",
        fluid_density=0,
        bodies=[ball(radius=0.1, position=[0, 0.1 + height])],
        goals=[{"land": {"body": "Ball", "below": 2, "then": True}}],
    )
    sim.advance(1)
    assert sim.mission.attempt.state == state.__name__.lower()


def test_avoiding_is_won_at_the_deadline_and_lost_at_the_touch():
    def run(y):
        bodies = [ball(radius=0.5, position=[-5, y], velocity=[1, 0]), ball("Rock", radius=0.5)]
        goal = {"avoid": {"body": "Ball", "target": "Rock"}}
        return ending(free(goal, bodies=bodies, limits={"time": 9}), 10)

    assert (type(run(1.01)), run(1.01).time) == (Won, 9)
    assert (run(0).reason, run(0).time) == ("Ball hit Rock", pytest.approx(4))


@pytest.mark.parametrize("goal", [{"grow": {"mass": 1.5}}, {"survive": {"time": 5}}])
def test_the_heavier_body_grows_and_survives(goal):
    def run(mass):
        rock = ball("Rock", mass=mass, radius=0.5, position=[3, 0], velocity=[-1, 0])
        return ending(free(goal, bodies=[ball(radius=0.5, thrust=1), rock]), 6)

    assert (type(run(0.5)), run(0.5).time) == (Won, pytest.approx(2 if "grow" in goal else 5))
    assert run(2).reason == "Ball crashed into Rock"


def test_a_zone_turns_with_a_pair():
    zone = {"around": "Sun", "toward": "Moon", "center": [0, 1], "radius": 0.01}
    moon = ball("Moon", mass=0, position=[1, 0], velocity=[0, 1])
    sim = Simulation(
        G=1,
        bodies=[SUN, moon, ball(mass=0, position=[0, 1], velocity=[-1, 0])],
        goals=[{"enter": {"body": "Ball", "zone": zone, "below": 1e-6, "hold": 7}}],
    )
    assert ending(sim, 8).time == 7


def test_a_course_is_run_in_order_and_by_one_shot():
    near = {"enter": {"zone": {"center": [2, 0], "radius": 0.5}}}
    far = {"enter": {"zone": {"inner": 5, "radius": 6}, "then": True}}
    sim, heard = free(near, far, launcher=GUN | {"lifetime": 7}), []
    sim.on(GoalReached, lambda event: heard.append((event.index, event.name)))
    sim.on(Missed, lambda event: heard.append(event.reason))
    for velocity in (0.5, 1j, 1):  # too slow for the second goal, past the first, and right
        sim.mission.launch(0, velocity)
        sim.advance(7.5)
    first, missed = (0, "Probe 1"), ["Probe 1 missed", "Probe 2 missed"]
    assert heard == [first, *missed, (0, "Probe 3"), (1, "Probe 3")]


def test_a_shot_that_breaks_a_rule_is_spent_and_the_last_one_loses():
    sim = free(
        {"enter": {"zone": {"center": [9, 0], "radius": 1}}},
        {"avoid": {"zone": {"center": [5, 0], "radius": 1}}},
        launcher=GUN,
        limits={"launches": 2},
    )
    sim.mission.launch(0, 10)
    sim.advance(1)
    assert sim.mission.attempt.state == "playing" and not len(sim.masses)
    sim.mission.launch(0, 10)
    assert ending(sim, 2).reason == "Probe 2 entered the red zone, and no launches are left"


def test_a_programs_own_goal_loads_wins_and_saves(tmp_path):
    class Fast(Goal):
        speed: float

        def met(self, now, row):
            return abs(now.motion(row)) >= self.speed

    register_goal("fast", Fast)
    try:
        free({"fast": {"speed": 3}}, bodies=[ball(thrust=2)], steering="fixed").save(
            tmp_path / "fast.yaml"
        )
        sim = Simulation.load(tmp_path / "fast.yaml")
        sim.mission.steer("up")
        assert ending(sim, 3).time == pytest.approx(1.5, abs=0.11)
    finally:
        del GOALS["fast"]
