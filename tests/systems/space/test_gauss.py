"""The `gauss` integrator, against closed forms and runs in quadruple precision."""

import math
import pickle

import numpy as np
import pytest
from scenes import PUBLISHED, bits, heard, momentum
from scenes import space as any_space

from gravbox.game import SimulationError
from gravbox.systems.events import Bounced
from gravbox.systems.physics import assistance, table
from gravbox.systems.physics.integrators.gauss import coefficients as method
from gravbox.systems.physics.threads import WorkerPool


def space(*bodies, **settings):
    return any_space(*bodies, integrator="gauss", **settings)


def comet(e, radius=0, **settings):
    """A massless body at the apoapsis of an ellipse with a = 1."""
    start = (-1 - e, 0), (0, -math.sqrt((1 - e) / (1 + e)))
    return space((1, (0, 0), (0, 0), radius), (0, *start), **settings)


def on_ellipse(e, anomaly):
    """The time, the position and the velocity of `comet` at an eccentric anomaly from π on."""
    cos, sin, minor = math.cos(anomaly), math.sin(anomaly), math.sqrt(1 - e * e)
    velocity = np.array([-sin, minor * cos]) / (1 - e * cos)
    return anomaly - e * sin - math.pi, np.array([cos - e, minor * sin]), velocity


def belt(count, **settings):
    random, sim = (
        np.random.default_rng(0),
        space((1, (0, 0)), (1e-3, (5, 0), (0, 0.45)), **settings),
    )
    place = random.uniform(1, 3, count) * np.exp(7j * random.random(count))
    speed = 1j * place / abs(place) ** 1.5
    position, velocity = (np.column_stack([z.real, z.imag]) for z in (place, speed))
    sim.spawn_many(mass=0, position=position, velocity=velocity)
    return sim


def test_the_coefficients_are_those_of_a_symplectic_method_of_order_16():
    c, b, a = method.NODES, method.WEIGHTS, method.STAGE_VELOCITY.T
    assert [b @ c**k for k in range(16)] == pytest.approx(1 / np.arange(1, 17), abs=3e-16)
    weighted = b[:, None] * a
    np.testing.assert_allclose(weighted + weighted.T, np.outer(b, b), atol=1e-17)
    mu = method.STAGE_POSITION.T
    np.testing.assert_allclose(mu * b, a @ a, atol=5e-17)
    np.testing.assert_array_equal(mu - mu.T, c[:, None] - c)


@pytest.mark.parametrize("problem", PUBLISHED, ids=lambda problem: problem["name"])
def test_published_problems(problem):
    sim = space(bodies=problem["bodies"])
    sim.advance(problem["time"])
    assert abs(sim.positions - problem["expected"]).max() < 1e-10


@pytest.mark.parametrize("accuracy", [0.05, 1])
def test_a_loose_accuracy_still_follows_close_passes(accuracy):
    sim = space(bodies=PUBLISHED[2]["bodies"], accuracy=accuracy)
    sim.advance(PUBLISHED[2]["time"])
    assert abs(sim.positions - PUBLISHED[2]["expected"]).max() < 1e-6


def test_an_eccentric_orbit_is_right_at_any_time():
    sim = comet(0.9)
    for anomaly in np.sort(np.random.default_rng(0).uniform(math.pi, 21 * math.pi, 300)):
        time, position, velocity = on_ellipse(0.9, anomaly)
        sim.advance_to(time)
        assert abs(sim.positions[1] - position).max() < 1e-11
        assert abs(sim.velocities[1] - velocity).max() < 1e-10


def test_states_inside_a_long_step_and_starts_from_them_are_as_exact_as_its_ends():
    """The polynomial alone is off by 1e-10 on this step."""
    sim = comet(0, step=1)
    for edit, time in enumerate(np.arange(0.37, 20, 1.3)):
        sim.advance_to(time)
        assert sim.positions[1] == pytest.approx((-math.cos(time), -math.sin(time)), abs=1e-12)
        sim.spawn(mass=0, position=(100 + edit, 0))


def test_the_giant_planets_keep_their_energy_for_a_million_years():
    """A symplectic method's error swings about a constant. Only rounding adds a random walk."""
    giants = [(9.548e-4, 5.203, 0.0484), (2.859e-4, 9.537, 0.0539), (4.37e-5, 19.19, 0.0473)]
    sim = space(G=4 * math.pi**2, step=2, bodies=[{"name": "Sun", "mass": 1}])
    for k, (mass, a, e) in enumerate([*giants, (5.15e-5, 30.07, 0.0086)]):
        sim.spawn(mass=mass, orbit={"around": "Sun", "a": a, "e": e, "mean_longitude": 2 * k})
    sim.velocities[:] -= momentum(sim) / sim.masses.sum()
    drifts = []
    for _ in range(200):
        sim.advance(5000)
        drifts.append(sim.energy_drift())
    assert abs(np.mean(drifts[-20:]) - np.mean(drifts[:20])) < 1e-12
    assert np.abs(drifts).max() < 1e-11


def test_a_fixed_step_that_cannot_converge_is_shortened():
    sim = comet(0, step=100)
    sim.advance(20)
    assert sim.positions[1] == pytest.approx((-math.cos(20), -math.sin(20)), abs=1e-4)


def test_points_that_fall_into_each_other_stop_the_run_by_name():
    sim = space((1, (-0.5, 0)), (1, (0.5, 0)))
    with pytest.raises(SimulationError, match="body 1 and body 2 fall"):
        sim.advance(1)
    assert sim.time == pytest.approx(math.pi / 4, abs=1e-4)


def test_a_close_pair_keeps_its_digits_far_from_the_origin():
    near, far = (space((1, (x, 0)), (0, (x + 1, 0), (0, 0.1))) for x in (0, 2**20))
    near.advance(2), far.advance(2)
    np.testing.assert_allclose(far.velocities, near.velocities, atol=1e-11)


def test_softening_and_a_pinned_body():
    rate, sim = (1 + 0.5**2) ** -0.75, space(softening=0.5)
    sim.spawn(mass=1, pinned=True)
    sim.spawn(mass=5, position=(1, 0), velocity=(0, rate))
    sim.advance(10)
    expected = [[0, 0], [math.cos(10 * rate), math.sin(10 * rate)]]
    np.testing.assert_allclose(sim.positions, expected, atol=1e-13)


def test_worlds_in_which_nothing_pulls():
    empty, dust = space(), space(*[(0, (k, 0), (1, 2)) for k in range(3)])
    empty.advance(1e9), dust.advance(1e9)
    np.testing.assert_allclose(dust.positions, [(1e9 + k, 2e9) for k in range(3)], rtol=1e-15)


@pytest.mark.parametrize("step", ["auto", 0.6])
@pytest.mark.parametrize("outcome", ["halt", "merge", "bounce"])
def test_a_contact_comes_on_time(outcome, step):
    e, anomaly = 0.2, 2 * math.pi - 0.9
    sim = comet(e, radius=1 - e * math.cos(anomaly), collisions=outcome, step=step)
    time, position, _ = on_ellipse(e, anomaly)
    bounces = heard(sim, Bounced)
    sim.advance_to(time - 1e-12)
    assert sim.positions[1] == pytest.approx(position, abs=1e-11)
    assert not (sim.halted or bounces)
    sim.advance_to(time + 1e-12)
    assert {"halt": sim.halted, "merge": len(sim.masses) == 1, "bounce": bounces}[outcome]


def test_a_wall_is_met_on_time():
    sim = comet(0, step=1, borders={"width": 4, "height": 1.2})
    bounces = heard(sim, Bounced)
    sim.advance(1)
    assert bounces[0].time == pytest.approx(math.asin(0.6), abs=1e-13)


def test_the_bits_are_the_same_across_frames_snapshots_and_pickles():
    whole, cut = (space(bodies=PUBLISHED[2]["bodies"]) for _ in range(2))
    whole.advance_to(10)
    for time in np.sort(np.random.default_rng(0).uniform(0, 10, 12)):
        cut.advance_to(time)
        cut.restore(cut.snapshot())
        cut = pickle.loads(pickle.dumps(cut))
    cut.advance_to(10)
    assert bits(cut) == bits(whole)


def test_a_pickle_opens_where_vectors_have_another_width(monkeypatch):
    whole, cut = belt(20), belt(20)
    whole.advance_to(2), cut.advance_to(1)
    saved = pickle.dumps(cut)
    monkeypatch.setattr(table, "LANES", 32)
    cut = pickle.loads(saved)
    cut.advance_to(2)
    assert bits(cut) == bits(whole)


def test_the_bits_are_the_same_for_any_number_of_threads(monkeypatch):
    results = []
    for threads in (1, 2, 4):
        monkeypatch.setattr(assistance, "usable_cores", lambda threads=threads: threads)
        monkeypatch.setattr(assistance, "_POOL", WorkerPool())
        sim = belt(1100)
        sim.advance(20)
        results.append(bits(sim))
    assert results[0] == results[1] == results[2]


def test_each_massless_body_of_a_belt_moves_as_it_would_alone():
    sim = belt(100)
    alone = [belt(0) for _ in range(3)]
    for each, row in zip(alone, rows := (2, 50, 101), strict=True):
        each.spawn(mass=0, position=tuple(sim.positions[row]), velocity=tuple(sim.velocities[row]))
        each.advance(20)
    sim.advance(20)
    np.testing.assert_allclose(sim.positions[[*rows]], [s.positions[2] for s in alone], atol=1e-12)


@pytest.mark.parametrize("step", ["auto", 1])
@pytest.mark.parametrize("time", [2.7, 500.3])
def test_a_trail_is_smooth_up_to_the_body_and_no_further(step, time):
    sim = comet(0, step=step)
    sim.advance(time)
    x, y, times = sim.world.trails.path(2).T
    np.testing.assert_allclose([x, y], [-np.cos(times), -np.sin(times)], atol=1e-8)
    turns = np.diff([*times, time])
    assert turns.min() >= 0 and turns.max() < 0.035


def test_a_trail_does_not_depend_on_the_frames():
    whole, cut = comet(0.7), comet(0.7)
    whole.advance_to(300)
    for time in np.linspace(0, 300, 200):
        cut.advance_to(time, budget=10)
    np.testing.assert_array_equal(whole.world.trails.path(2), cut.world.trails.path(2))


def test_a_trail_is_smooth_in_a_turning_frame():
    sim = space((1, (3, 0)), (0, (4, 0), (0, 1)), (0, (7, 0), (0, 0.5)), step=1)
    sim.world.trails.set_frame(1, 3)
    sim.advance(6.5)
    x, y, times = sim.world.trails.path(2).T
    np.testing.assert_allclose(x + 1j * y, np.exp(1j * (1 - 1 / 8) * times), atol=1e-8)
    assert np.diff(times).max() < 0.04
