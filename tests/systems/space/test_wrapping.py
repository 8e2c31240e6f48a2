"""Borders that wrap round."""

import pickle

import numpy as np
import pytest
from level_files import mistakes
from pytest import approx

from gravbox.game import Simulation
from gravbox.game.forecast import Forecast
from gravbox.systems.events import Bounced, Entered, Exited, Merged

BOX = {"width": 10, "height": 6, "wrap": True}


def torus(*bodies, **settings):
    keys = ("mass", "radius", "position", "velocity")
    listed = [dict(zip(keys, body, strict=True)) for body in bodies]
    return Simulation(**{"G": 0, "borders": BOX} | settings, bodies=listed)


def wrapped(places, box=(10, 6)):
    return np.remainder(np.add(places, np.divide(box, 2)), box) - np.divide(box, 2)


def test_a_body_comes_in_opposite_at_the_instant_at_which_its_centre_leaves(tmp_path):
    sim = torus((1, 0.5, (0, 0), (5, 3)), (1, 0, (24, 1), (0, 0)), collisions="none")
    sim.advance(1 - 1e-9)
    assert sim.positions == approx(np.array([(5, 3), (4, 1)]))
    sim.advance(2e-9)
    assert sim.positions[0] == approx([-5, -3])
    sim.save(tmp_path / "saved.yaml")
    for each in (sim, Simulation.load(tmp_path / "saved.yaml")):
        each.advance_to(20.5)
        assert each.positions[0] == approx([2.5, 1.5])


def test_the_jump_is_no_error_of_the_energy():
    sim = torus((1, 0, (2, 0), (0, 0)), (0.5, 0, (3, 1), (3, 1)), G=1)
    first = sim.energy()
    sim.advance(6)
    assert abs(sim.energy() - first) > 1e-3 and abs(sim.energy_drift()) < 1e-7


@pytest.mark.parametrize("speed", [1, 1e6])
@pytest.mark.parametrize("way", [(1, 0), (0, -1), (0.6, 0.8)])
def test_bodies_bounce_across_a_seam_or_a_corner(way, speed):
    way, events = np.array(way), []
    seam = np.sign(way) * (5, 3)
    places = wrapped([seam - 1.5 * way, seam + 0.25 * way]).tolist()
    sim = torus(
        (1, 0.25, places[0], (speed * way).tolist()),
        (1, 0.5, places[1], (0, 0)),
        collisions="bounce",
    )
    sim.on(Bounced, events.append)
    sim.advance(2 / speed)
    assert [event.time * speed for event in events] == approx([1])
    assert sim.positions == approx(wrapped([seam - 0.5 * way, seam + 1.25 * way]))


def test_a_merge_across_a_seam_keeps_the_centre_of_mass():
    sim, events = torus((1, 0.5, (3.25, 0), (1, 0)), (3, 0.5, (-4.75, 0), (0, 0))), []
    sim.on(Merged, events.append)
    sim.advance(2)
    assert events[0].time == approx(1) and sim.positions == approx(np.array([(-4.75, 0)]))


def test_one_body_pushes_another_through_a_seam():
    sim = torus((1, 0.5, (4.25, 0), (0, 0)), collisions="bounce")
    sim.spawn(mass=1, radius=0.5, position=(3.25, 0), engine=2)
    sim.advance(2.5, budget=60)
    assert sim.positions[:, 0] == approx(np.array([4.25, 3.25]) + 2.5**2 / 2 - 10, abs=1e-3)


def test_a_sensor_reaches_across_a_seam():
    sim, events = torus((1, 0.25, (2.25, 0), (1, 0))), []
    sim.spawn(mass=0, radius=1, position=(-4.5, 0), sensor=True)
    for kind in (Entered, Exited):
        sim.on(kind, events.append)
    sim.advance(6)
    assert [type(event) for event in events] == [Entered, Exited]
    assert [event.time for event in events] == approx([2, 4.5])


def gas():
    random = np.random.default_rng(3)
    places = [(x, y) for x in np.linspace(-4.6, 3.8, 6) for y in (-2.7, -0.7, 1.3)]
    balls = [(1, 0.45, place, random.normal(size=2).tolist()) for place in places]
    return torus(*balls, collisions="bounce")


def test_no_balls_of_a_gas_overlap_and_frames_change_nothing():
    sim, other = gas(), gas()
    momentum = sim.velocities.sum(0)
    for time in np.linspace(0, 4, 81)[1:].tolist():
        sim.advance_to(time)
        gaps = np.linalg.norm(wrapped(sim.positions[:, None] - sim.positions), axis=2)
        assert np.sort(gaps)[:, 1].min() > 0.9 - 1e-9
        if time == 2:
            snapshot, twin = sim.snapshot(), pickle.loads(pickle.dumps(sim))
    end = sim.positions.tolist()
    sim.restore(snapshot)
    for each in (sim, other, twin):
        each.advance_to(4)
        assert each.positions.tolist() == end
    assert sim.velocities.sum(0) == approx(momentum)


def test_the_previewed_path_breaks_at_each_seam():
    sim = torus((1, 0, (0, 1), (5, 0)))
    forecast = Forecast(sim.world, 4, [1])
    forecast.advance()
    pieces = np.split(forecast.path(1, sim.world), forecast.jumps(1, sim.world))
    ends = [piece[[0, -1], 0] for piece in pieces if np.ptp(piece[:, 0]) > 1e-9]
    assert np.array(ends) == approx(np.array([(0, 5), (-5, 5), (-5, 0)]), abs=1e-9)


@pytest.mark.slow
def test_the_depth_wraps_too():
    balls = (1, 0.5, (0, 0, 0.25), (0, 0, 1)), (1, 0.5, (0, 0, -1.75), (0, 0, 0))
    sim = torus(*balls, borders=BOX | {"depth": 4})
    sim.advance(2)  # they merge at time 1, at a height of 1.75
    assert sim.positions == approx(np.array([(0, 0, -1.75)]))


def test_earth_mode_says_why_it_cannot_wrap(tmp_path):
    (found,) = mistakes(tmp_path, "mode: earth\nborders: {width: 1, height: 1, wrap: true}")
    assert "wrap: " in found and "joints" in found


@pytest.mark.parametrize("speed", [1e7, 1e9, 1e13])
@pytest.mark.parametrize("sensor", [False, True])
def test_a_body_wraps_round_although_one_step_would_take_it_through_very_many_laps(speed, sensor):
    sim = torus((1, 0.1, (0, 2), (speed, 0)), step=0.01)
    sim.spawn(mass=0, radius=1, position=(0, 0), sensor=sensor)
    sim.advance(32 / speed)
    assert sim.positions[0] == approx([2, 2], abs=0.01)
