"""The preview is the flight."""

import numpy as np
import pytest
from pytest import approx

from gravbox.components import Ship
from gravbox.components.batch import make_batch
from gravbox.game import Simulation
from gravbox.game.forecast import Forecast


def ball(position, velocity, mass=0.01, radius=0.05):
    return make_batch([position], [velocity], mass, radius, None, None)


def flown(sim, new, duration, budget=np.inf):
    forecast = Forecast(sim.world, duration, new=new)
    while not forecast.done:
        forecast.advance(budget)
    sim.bodies.extend(new)
    return forecast, forecast.points[forecast.serials[0]]


@pytest.mark.parametrize("budget", [0, np.inf])
def test_preview_and_flight_agree_while_the_others_move(budget):
    sim = Simulation(G=1)
    sim.spawn(mass=1, radius=0.05)
    sim.spawn(mass=0.1, radius=0.05, position=(2, 0), velocity=(0, 0.75))
    _, points = flown(sim, ball((0, -1.2), (1, 0)), 5, budget)
    # IAS15 and DOP853 agree on this; with the others frozen it would end at (2.288, 1.574).
    assert points[-1] == approx([0.342555978, 2.064156750, 5], abs=1e-7)
    for x, y, time in points[1:]:
        sim.advance_to(time)
        assert sim.positions[-1] == approx([x, y], abs=1e-12)
    assert sim.positions[-1].tolist() == points[-1, :2].tolist()


@pytest.mark.parametrize("collisions", ["merge", "halt", "bounce"])
def test_a_contact_is_marked_where_it_happens(collisions):
    sim = Simulation(G=0, collisions=collisions)
    sim.spawn(name="Rock", mass=1, radius=0.45)
    forecast, points = flown(sim, ball((-2, 0), (1, 0)), 5)
    (contact,) = forecast.contacts
    assert (contact.time, contact.place) == approx((1.5, -0.5))
    assert (contact.other, contact.final) == ("Rock", collisions != "bounce")
    assert points[-1, 2] == approx(5 if collisions == "bounce" else 1.5)


def test_a_throw_bounces_where_the_parabola_meets_the_floor():
    sim = Simulation(mode="earth", fluid_density=0)
    forecast, points = flown(sim, ball((0, 0.05), (3, 4), mass=1), 1.0)
    assert forecast.contacts[0].place == approx(2 * 3 * 4 / 9.81 + 0.05j, abs=1e-3)
    sim.advance(1.0)
    assert sim.positions[0].tolist() == points[-1, :2].tolist()


def test_a_path_in_a_rotating_frame_stands_still_for_a_body_that_turns_with_it():
    sim = Simulation(G=1, collisions="none")
    sim.spawn(mass=1)
    sim.spawn(mass=0, position=(1, 0), velocity=(0, 1))
    sim.world.trails.set_frame(1, 2)
    _, points = flown(sim, ball((0, 1), (-1, 0), mass=0), 3)
    assert abs(points[:, :2] - (0, 1)).max() < 1e-8


@pytest.mark.parametrize(
    ("mass", "caveat"), [(0, ""), (1e-9, "leaves out the small"), (1e-3, "Too many")]
)
def test_in_a_crowd_it_says_what_it_leaves_out(mass, caveat):
    sim = Simulation(G=1, collisions="none")
    sim.spawn(mass=1)
    sim.spawn_many(mass=mass, position=np.random.default_rng(0).uniform(5, 9, (3000, 2)))
    forecast = Forecast(sim.world, np.pi, new=ball((1, 0), (0, 1), mass=0))
    forecast.advance()
    assert caveat in forecast.caveat and bool(caveat) == bool(forecast.caveat)
    ends = [forecast.path(serial, sim.world)[-1] for serial in forecast.serials]
    assert ends == ([] if caveat == "Too many" else [approx([-1, 0], abs=1e-7)])


def test_a_programs_force_on_ships_is_not_taken_for_an_engine():
    def sail(stage):
        stage.acceleration[:, :1] += stage.columns

    sim = Simulation(G=0, bodies=[{"mass": 1, "thrust": 4}])
    sim.add_force(sail, reads=(Ship,))
    sim.mission.steer("prograde")
    forecast = Forecast(sim.world, 1, [1])
    forecast.advance()
    assert forecast.points[1][-1] == pytest.approx([2, 0, 1])
