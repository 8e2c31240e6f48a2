"""Scenes in which each body takes steps of its own. Default settings must choose them."""

import math
import pickle

import numpy as np
import pytest
from scenes import PUBLISHED, bits, heard, momentum, space, swarm

from gravbox.components import Trail
from gravbox.systems.core.errors import SimulationError
from gravbox.systems.events import Merged
from gravbox.systems.physics import assistance
from gravbox.systems.physics.integrators.own_steps import predictor_corrector
from gravbox.systems.physics.threads import WorkerPool


def has_own_steps(sim):
    return sim.world.physics.motion.step.module == ".own_steps.windows"


def last_steps(sim):
    """The length of each body's present step, in order of spawning."""
    step = sim.world.physics.motion.step
    lengths = step.columns[predictor_corrector.DUE] - step.columns[predictor_corrector.LAST]
    return lengths[step.places]


def add_circles(sim, radii, mass):
    """Bodies that go round a unit mass at the origin."""
    turn = np.exp(2j * np.pi * np.random.default_rng(1).random(len(radii)))
    position, velocity = (
        np.column_stack([z.real, z.imag]) for z in (radii * turn, 1j * turn / np.sqrt(radii))
    )
    sim.spawn_many(mass=mass, position=position, velocity=velocity)
    return sim


def with_far_dust(sim):
    """Add enough bodies for own steps. They have no mass, so they change nobody's path."""
    sim.spawn_many(mass=0, position=[(1e9 + 1e7 * k, 1e9) for k in range(24)])
    return sim


def close_moon(**settings):
    speed = 20**-0.5
    planet, moon = (1e-3, (20, 0), (0, speed)), (1e-6, (20.001, 0), (0, speed + 1.001**0.5))
    sim = space((1, (0, 0)), planet, moon, collisions="none", **settings)
    return add_circles(sim, np.linspace(1, 10, 40), 1e-9)


def sungrazer(**settings):
    jupiter, comet = (1e-3, (5.2, 0), (0, 5.2**-0.5)), (0, (0.005, 0), (0, math.sqrt(399)))
    sim = space((1, (0, 0)), jupiter, comet, **settings)
    return add_circles(sim, np.linspace(2, 3.3, 100), 0)


def around_a_pin(**settings):
    sim = space(**settings)
    sim.spawn(mass=1, pinned=True)
    return add_circles(sim, np.geomspace(0.1, 10, 30), 1e-4)


def gas(**settings):
    """Balls that start apart, because overlapping ones would rest on each other."""
    sim = space(collisions="bounce", borders={"width": 7, "height": 7}, **settings)
    grid = [(x - 2.5, y - 2.5) for x in range(6) for y in range(6)]
    velocity = np.random.default_rng(2).normal(size=(36, 2))
    sim.spawn_many(mass=0.01, position=grid, velocity=velocity, radius=0.2)
    return sim


SCENES = {
    "close moon": (close_moon, 0.2),
    "sungrazer": (sungrazer, 10),
    "pinned star": (around_a_pin, 3),
    "cluster": (lambda **settings: swarm(60, collisions="none", **settings), 0.2),
    "softened": (lambda **settings: swarm(60, collisions="none", softening=0.05, **settings), 1),
    "merging": (lambda **settings: swarm(60, 1, **settings), 0.5),
    "bouncing": (gas, 1),
}


@pytest.mark.parametrize("name", SCENES)
def test_own_steps_agree_with_gauss(name):
    scene, time = SCENES[name]
    sim, exact = scene(), scene(integrator="gauss")
    sim.advance(time)
    exact.advance(time)
    assert has_own_steps(sim)
    assert abs(sim.positions - exact.positions).max() < 1e-5


@pytest.mark.parametrize("name", SCENES)
def test_frames_and_snapshots_change_no_bit(name):
    scene, time = SCENES[name]
    whole, pieces = scene(), scene()
    whole.advance_to(time)
    for k, share in enumerate(np.sort(np.random.default_rng(0).random(40))):
        pieces.advance_to(share * time)
        if k % 10 == 0:
            pieces = pickle.loads(pickle.dumps(pieces))
    pieces.advance_to(time)
    assert bits(pieces) == bits(whole)


def test_threads_change_no_bit(monkeypatch):
    results = []
    for cores in (1, 3):
        monkeypatch.setattr(assistance, "usable_cores", lambda cores=cores: cores)
        monkeypatch.setattr(assistance, "_POOL", WorkerPool())  # a used one may have given up
        sim = add_circles(sungrazer(), np.linspace(1, 2, 25_000), 0)
        sim.advance(1)
        results.append(bits(sim))
    assert results[0] == results[1]


@pytest.mark.parametrize("problem", PUBLISHED, ids=lambda problem: problem["name"])
def test_published_problems(problem):
    sim = with_far_dust(space(bodies=problem["bodies"]))
    sim.advance(problem["time"])
    assert abs(sim.positions[: len(problem["bodies"])] - problem["expected"]).max() < 1e-6


@pytest.mark.parametrize("accuracy", [0.0037, 0.005, 0.02])
@pytest.mark.parametrize("e", [0, 0.5, 0.9, 0.997])
def test_an_ellipse_closes_at_least_as_well_as_on_a_shared_step(e, accuracy):
    bodies = (1, (0, 0)), (0, (1 + e, 0), (0, math.sqrt((1 - e) / (1 + e))))
    own, shared = (space(*bodies, accuracy=accuracy) for _ in range(2))
    with_far_dust(own).advance(60 * math.pi)
    shared.advance(60 * math.pi)
    assert (has_own_steps(own), has_own_steps(shared)) == (True, False)
    assert math.dist(own.positions[1], (1 + e, 0)) <= math.dist(shared.positions[1], (1 + e, 0))


@pytest.mark.parametrize(("x", "wait"), [(0, 0), (1024, 0), (0, 1e9 + 0.1)])
def test_a_close_binary_far_from_the_origin_or_late_in_a_run(x, wait):
    """The binary makes 29 turns. RK4 on a shared step ends within 1e-8 of its size."""
    sim, size, time = with_far_dust(space()), 2.0**-10, 2.0**-8
    spin = math.sqrt(2 / size**3)
    sim.advance(wait)
    for side in (size / 2, -size / 2):
        sim.spawn(mass=1, position=(x + side, 0), velocity=(0, spin * side))
    sim.advance(time)
    gap = complex(*(sim.positions[-2] - sim.positions[-1]))
    assert abs(gap / size - np.exp(1j * spin * time)) < 1e-8


def test_a_tight_pair_slows_only_itself():
    sim = close_moon()
    sim.advance(0.1)
    star, planet, moon, *others = last_steps(sim)
    assert planet == moon < 0.005 * 1e-3  # the moon turns by a radian in 0.001
    assert min(star, *others) > 100 * moon


def test_massless_bodies_never_slow_the_others():
    grazed, calm = sungrazer(), sungrazer()
    calm.delete(calm.entities[2])
    for sim in (grazed, calm):
        sim.advance(2 * math.pi)  # the comet is back at the star
    assert last_steps(grazed)[2] < 1e-3 * last_steps(grazed)[0]
    assert np.delete(last_steps(grazed), 2).tolist() == last_steps(calm).tolist()


@pytest.mark.parametrize("accuracy", [0.005, 0.1])
def test_momentum_and_the_centre_of_mass_are_kept_across_merges(accuracy):
    sim = swarm(200, radius=0.01, accuracy=accuracy)
    push, moment = momentum(sim), sim.masses @ sim.positions
    for time in (0.013, 0.1, 0.277):
        sim.advance_to(time)
        np.testing.assert_allclose(momentum(sim), push, rtol=0, atol=1e-12)
        np.testing.assert_allclose(sim.masses @ sim.positions, moment + push * time, 0, 1e-12)
    assert has_own_steps(sim)
    assert len(sim.masses) < 180


def test_a_fall_from_rest_merges_at_the_time_of_contact():
    sim = with_far_dust(space((1, (-0.5, 0), (0, 0), 0.01), (1, (0.5, 0), (0, 0), 0.01)))
    merges = heard(sim, Merged)
    sim.advance(1)
    expected = (math.sqrt(0.02 * 0.98) + math.acos(0.02**0.5)) / 2
    assert merges[0].time == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(("y", "merges"), [(0.2000001, 0), (0.1999999, 1)])
def test_a_bullet_neither_tunnels_nor_hits_what_it_misses(y, merges):
    sim = with_far_dust(space((1e-9, (0, 0), (0, 0), 0.1), (0, (-1.5, y), (100, 0), 0.1)))
    events = heard(sim, Merged)
    sim.advance(0.1)
    assert len(events) == merges


def test_an_edit_in_every_frame_costs_no_accuracy():
    sim = with_far_dust(space((1, (0, 0)), (0, (1, 0), (0, 1))))
    for time in np.linspace(0, 1, 301)[1:]:
        sim.advance_to(time)
        sim.bodies.velocity[-1, 0] += 1e-3
    assert math.dist(sim.positions[1], (math.cos(1), math.sin(1))) < 1e-10


def test_the_trail_of_the_fastest_body_is_smooth():
    sim = with_far_dust(space((1, (0, 0)), (0, (1, 0), (0, 1))))
    sim.bodies.column(Trail)[1] = 500
    sim.advance(6)
    store = sim.world.physics.recorder.store()
    ring = store.rows.tolist().index(1)
    x, y, time = store.points[ring, : store.rings[ring, 2]].T
    np.testing.assert_allclose([x, y], [np.cos(time), np.sin(time)], atol=1e-6)
    assert np.diff([0, *time, 6]).max() < 0.05


@pytest.mark.parametrize("accuracy", [0.005, 0.1])
@pytest.mark.parametrize("shift", [0, 100])
def test_points_that_fall_into_each_other_stop_the_run_by_name(shift, accuracy):
    sim = with_far_dust(space(collisions="none", accuracy=accuracy))
    sim.spawn(name="Castor", mass=1, position=(shift - 0.5, 0))
    sim.spawn(name="Pollux", mass=1, position=(shift + 0.5, 0))
    with pytest.raises(SimulationError, match="Castor and Pollux fall exactly into each other"):
        sim.advance(1)
    assert sim.time == pytest.approx(math.pi / 4, abs=1e-4)
    assert np.isfinite(sim.velocities).all()


def test_a_fixed_step_and_an_added_force_keep_the_shared_step():
    fixed, pushed = swarm(30, step=0.01), swarm(30)
    pushed.add_force(lambda stage: None)
    for sim in (fixed, pushed):
        sim.advance(1e-3)
        assert not has_own_steps(sim)


def test_a_narrow_ring_keeps_the_shared_step_until_a_body_dives_out_of_it():
    sim = add_circles(space((1, (0, 0))), np.linspace(1, 1.5, 40), 0)
    sim.advance(1e-3)
    assert not has_own_steps(sim)
    sim.spawn(mass=0, position=(1.2, 0), velocity=(-0.9, 0.1))
    sim.advance(1e-3)
    assert has_own_steps(sim)
