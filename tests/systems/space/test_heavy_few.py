"""The heavy bodies of a swarm on a fixed step take the shorter steps that they need."""

import math
import pickle

import numpy as np
import pytest
from scenes import bits, heard, momentum, space

from gravbox.game import Simulation
from gravbox.systems.events import Merged
from gravbox.systems.physics.gravity.multipole import method

STEP = 0.025
STAR = {"mass": 2.37, "position": (-9, -1), "velocity": (0.85, 0.14)}  # the toolbar's, at the core


def galaxy(count, **settings):
    disc = {"around": "Core", "count": count, "total_mass": 0.8, "inner": 0.1, "outer": 11}
    bodies = [{"name": "Core", "mass": 4}, STAR, {"disc": disc | {"scale_length": 2.4}}]
    rules = {"integrator": "leapfrog", "step": STEP, "softening": 0.2, "collisions": "none"}
    return Simulation(G=1, bodies=bodies, **rules | settings)


def binary_in_a_ring(ring_mass=1e-6, radius=0.0, star_radius=0.0, count=500, **settings):
    """Two unit masses 0.02 apart, which go round each other twice in a step."""
    pair = [(1, (0.01 * side, 0), (0, 5 * side), radius) for side in (-1, 1)]
    sim = space(*pair, integrator="leapfrog", step=STEP, **settings)
    random = np.random.default_rng(count)
    size, turn = random.uniform(2, 3, count), np.exp(2j * np.pi * random.random(count))
    motion = size * turn, 1j * turn * np.sqrt(2 / size)
    place, speed = (np.column_stack([z.real, z.imag]) for z in motion)
    sim.spawn_many(mass=ring_mass / count, position=place, velocity=speed, radius=star_radius)
    return sim


def test_a_star_through_the_core_is_as_right_as_on_a_fifth_of_the_step():
    # Plain leapfrog is off by 100% here, and by about 1e-5 on a fifth of the step.
    sim, fine = galaxy(2100), galaxy(2100, integrator="rk4", step=STEP / 4)
    before = momentum(sim)
    sim.advance(7)
    fine.advance(7)
    assert abs(sim.positions[:2] - fine.positions[:2]).max() < 2e-3
    sim.advance(6)
    assert sim.approximate and abs(sim.energy_drift()) < 5e-5
    assert momentum(sim) == pytest.approx(before, abs=1e-4)


@pytest.mark.parametrize("ring_mass", [0, 1e-6])
@pytest.mark.parametrize("time", [0.01, 0.5, 0.5123])
def test_a_tight_binary_keeps_to_its_circle_at_any_time(ring_mass, time):
    sim = binary_in_a_ring(ring_mass)
    sim.advance(time)
    expected = 0.02 * np.array([math.cos(500 * time), math.sin(500 * time)])
    # A cubic over half a radian is right to 2e-4 of the circle's size.
    assert math.dist(sim.positions[1] - sim.positions[0], expected) < 3e-4 * 0.02


def test_a_tight_binary_does_not_make_the_swarm_sum_its_pull_more_often(monkeypatch):
    sums, accelerate = [], method.Multipole.accelerate
    monkeypatch.setattr(method.Multipole, "accelerate", lambda *a: sums.append(1) or accelerate(*a))
    sim = binary_in_a_ring(0.5, count=2100, softening=0.005)
    sim.advance(20 * STEP)
    assert len(sums) == 21


def test_a_massive_ring_around_a_binary_moves_as_on_short_steps():
    sim, fine = binary_in_a_ring(0.5, softening=0.01), binary_in_a_ring(0.5, softening=0.01)
    fine.configure(integrator="rk4", step=STEP / 100)
    before = momentum(sim)
    for each in (sim, fine):
        each.advance(4.4 * STEP)
    for ours, theirs in ((sim.positions, fine.positions), (sim.velocities, fine.velocities)):
        assert np.median(abs(ours - theirs)) < 2e-4  # h² times the ring's own pull of about 0.3
    sim.advance_to(5 * STEP)
    assert momentum(sim) == pytest.approx(before, abs=1e-11)


def test_a_binary_that_almost_touches_does_not_merge_and_one_that_falls_does():
    sim = binary_in_a_ring(radius=0.0099)
    merges = heard(sim, Merged)
    sim.advance(0.2)
    assert not merges
    sim.velocities[:2] = 0
    sim.positions[:2] = (-0.1, 0), (0.1, 0)
    sim.advance(0.2)
    share = 0.0198 / 0.2
    fall = math.sqrt(0.2**3 / 4) * (math.sqrt(share * (1 - share)) + math.acos(math.sqrt(share)))
    assert len(merges) == 1 and len(sim.masses) == 501
    assert merges[0].time == pytest.approx(0.2 + fall, abs=1e-6)


def test_frames_and_snapshots_change_no_bit_while_the_swarm_merges():
    whole, framed = (binary_in_a_ring(0.5, star_radius=0.01, softening=0.01) for _ in range(2))
    mass, before = whole.masses.sum(), momentum(whole)
    whole.advance_to(0.5)
    for time in np.sort(np.random.default_rng(0).uniform(0, 0.5, 12)):
        framed.advance_to(time)
        framed = pickle.loads(pickle.dumps(framed))
    framed.advance_to(0.5)
    assert bits(framed) == bits(whole) and len(whole.masses) < 495
    assert whole.masses.sum() == pytest.approx(mass)
    assert momentum(whole) == pytest.approx(before, abs=1e-10)


def test_an_added_force_moves_the_binary_as_a_whole():
    def fall(stage):
        stage.acceleration[:, 1] -= 2

    sim = binary_in_a_ring()
    sim.add_force(fall)
    sim.advance(0.1)
    assert sim.positions[:2].mean(0) == pytest.approx((0, -0.01), abs=1e-8)
    assert math.dist(*sim.positions[:2]) == pytest.approx(0.02, rel=1e-5)


def test_a_pinned_heavy_body_stays_and_its_companion_circles_it():
    sim = binary_in_a_ring()
    sim.delete(sim.entities[0])
    sim.positions[0], sim.velocities[0] = (0.01, 0), (0, 10)
    sim.spawn(mass=1, pinned=True)
    sim.advance(0.1)
    assert not sim.positions[-1].any()
    assert sim.positions[0] == pytest.approx((0.01 * math.cos(100), 0.01 * math.sin(100)), abs=1e-6)


def test_a_small_scene_takes_the_plain_step():
    sim = binary_in_a_ring(0, count=398)
    sim.advance(STEP)
    assert sim.positions[1] == pytest.approx((0.01 - 0.5 * STEP**2 / 0.02**2, 5 * STEP))
