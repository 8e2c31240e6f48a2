"""The marks on a ship's path, and burns that are planned and then flown."""

import math
import random

import numpy as np
import pytest
from scenes import bits

from gravbox.components import Ship
from gravbox.game import Simulation
from gravbox.game.burns import PlannedBurn
from gravbox.game.course import Course

EARTH = {"name": "Earth", "mass": 5.972e24, "radius": 6371e3, "pinned": True}
LOW, HIGH, MU = 6771e3, 42_157e3, 6.674e-11 * 5.972e24


def in_low_orbit(thrust, *others, **settings):
    ship = {"name": "Ship", "mass": 0, "thrust": thrust, "orbit": {"around": "Earth", "a": LOW}}
    return Simulation(G=6.674e-11, bodies=[EARTH, ship, *others], **settings)


def marks_of(sim, burn=None, target=None):
    course = Course(sim.world, 2, 1e4, target, burn=burn)
    course.advance()
    return course, {mark.kind: mark for mark in course.marks}


def test_a_hohmann_transfer_has_the_marks_of_the_closed_form():
    """From vis-viva: 2399.264 m/s, 19 040.93 s to an apogee at 1617.636 m/s, then 1457.173 m/s."""
    sim = in_low_orbit(200)
    assert marks_of(sim)[1] == {}  # a circle has no highest point
    first = PlannedBurn(1000, 200, (2399.264, 0, 0))
    top = marks_of(sim, first)[1]["highest"]
    # A burn of 12 s loses (ωT)²/24 = 1e-5 of its delta-v, and as much to the engine's fading.
    # The height of the apogee is four times as sensitive.
    assert (top.height, top.speed) == pytest.approx((HIGH - 6371e3, 1617.636), rel=1e-4)
    assert top.time == pytest.approx(1000 + 19_040.93, abs=2)
    sim.mission.play(first.actions())
    sim.advance(2000)
    assert marks_of(sim)[1]["lowest"].height == pytest.approx(400e3, abs=50)
    sim.bodies.column(Ship)[1] = 100
    course, marks = marks_of(sim, second := PlannedBurn(top.time, 100, (1457.173, 0, 0)))
    after = course.points[2][course.points[2][:, -1] > second.cutoff]
    assert marks == {} and np.hypot(*after[:, :2].T) == pytest.approx(HIGH, rel=1e-3)


def test_the_closest_approach_of_two_circles_is_their_conjunction():
    outer, lead = 9000e3, 1.0
    orbit = {"around": "Earth", "a": outer, "mean_longitude": f"{lead} rad"}
    sim = in_low_orbit(1, {"name": "Station", "mass": 0, "orbit": orbit})
    mark = marks_of(sim, target=3)[1]["closest"]
    fast, slow = (math.sqrt(MU / r**3) for r in (LOW, outer))
    time = lead / (fast - slow)
    expected = time, outer - LOW, fast * LOW - slow * outer
    assert (mark.time, mark.distance, mark.speed) == pytest.approx(expected, rel=1e-6)
    way = np.array([math.cos(fast * time), math.sin(fast * time)])
    assert [*mark.place, *mark.other_place] == pytest.approx([*LOW * way, *outer * way], abs=20)


def test_a_ship_that_is_stopped_dead_hits_after_the_time_of_a_radial_fall():
    sim, x = in_low_orbit(1), 6371e3 / LOW
    sim.velocities[1] = 0
    marks = marks_of(sim)[1]
    fall = math.sqrt(LOW**3 / 2 / MU) * (math.sqrt(x * (1 - x)) + math.acos(math.sqrt(x)))
    assert (marks["impact"].other, marks["impact"].time) == (
        "Earth",
        pytest.approx(fall, 1e-6),
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_ship_ends_on_the_path_that_was_shown_and_planning_changes_nothing(seed):
    draw = random.Random(seed).uniform
    delta_v = draw(600, 900), draw(-200, 200), draw(-400, 400) * (seed == 0)
    sim, unwatched = (in_low_orbit(5, dimensions=3 if seed == 0 else 2) for _ in range(2))
    burn = PlannedBurn(draw(500, 3000), 5, delta_v)
    top = marks_of(sim, burn)[1]["highest"]
    draft = Course(sim.world, 2, 1e4, burn=burn, draft=True)
    draft.advance()
    assert draft.marks[0].place == pytest.approx(top.place, abs=1e4)  # less than a pixel
    for each in (sim, unwatched):
        each.mission.play(burn.actions())
        each.advance_to(top.time)
    assert bits(sim) == bits(unwatched)
    assert sim.positions[1] == pytest.approx(top.place, abs=5)  # of some 10 000 km
    assert sim.mission.engine.spent == pytest.approx(burn.fuel)


def test_the_keys_of_a_burn_add_up_to_its_delta_v():
    burn, total = (
        PlannedBurn(50, 2, (30, -10, 20)),
        dict.fromkeys(("prograde", "inward", "normal"), 0),
    )
    for (start, held), (end, _) in zip(burn.changes(), burn.changes()[1:], strict=False):
        for direction in held:
            total[direction] += 2 * (end - start) / math.sqrt(len(held))
    assert list(total.values()) == pytest.approx([30, 10, 20])
    assert (burn.ignition + burn.cutoff) / 2 == pytest.approx(50)
    fitted = burn.within(fuel=10, now=49)
    assert fitted.fuel == pytest.approx(10) and 49 <= fitted.ignition < 49 + 1e-9


def test_a_ship_that_is_added_later_flies_and_rewinds():
    sim = Simulation(G=1)
    before = sim.snapshot()
    sim.spawn(mass=0, thrust=2, position=(0, 1))
    sim.mission.steer("outward")
    sim.advance(3)
    assert sim.positions[0] == pytest.approx([0, 10])
    sim.restore(before)
    assert not sim.world.forces.all and sim.mission.engine.spent == 0
