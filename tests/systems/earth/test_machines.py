"""A scene with some of everything: its frames, snapshots, edits, sleep and systems."""

import pickle

import numpy as np
import pytest
from pytest import approx

from gravbox.components import (
    GROUND,
    Anchor,
    Drain,
    Emitter,
    Hinge,
    Pinned,
    Rod,
    Rope,
    Shape,
    Spin,
    Spring,
)
from gravbox.game import Simulation
from gravbox.systems.physics.forces import Force
from gravbox.systems.physics.rigid.layout import ASLEEP

G = 9.81


def machine(**rules):
    sim = Simulation(mode="earth", borders={"width": 6, "height": 6}, friction=0.4, **rules)
    sim.spawn(Shape.box(1.5, 0.1), mass=2, position=(0, 1))
    sim.spawn(Shape.box(0.4, 0.4), mass=1, position=(2, 2), velocity=(-2, 0))
    for place in ((-2, 4), (-1, 4), (2, 4)):
        sim.spawn(mass=1, radius=0.15, position=place)
    for part in (
        Hinge(Anchor(GROUND, (0, 1)), Anchor(1), spin=3, torque=20),
        Rod(Anchor(GROUND, (-1.5, 4)), Anchor(3), length=0.5),
        Rope(Anchor(GROUND, (-1.5, 4)), Anchor(4), length=1, breaks_at=100),
        Spring(Anchor(GROUND, (2, 5.5)), Anchor(5), length=1, stiffness=30, damping=0.1),
        Emitter(position=(0.3, 3), velocity=(0, -3), rate=13, mass=0.2, radius=0.08, spread=0.3),
        Drain(position=(-2.5, 0), radius=0.6),
    ):
        sim.bodies.add_part(part)
    return sim


def state(sim):
    return np.hstack([sim.positions, sim.velocities, sim.bodies.column(Spin)]).tobytes()


def test_the_bits_are_the_same_however_time_is_cut():
    results = set()
    for times in ([], np.arange(1, 170) / 60, 3 * np.sort(np.random.default_rng(0).random(500))):
        sim = machine()
        for time in (*times, 3.0):
            sim.advance_to(time)
        results.add(state(sim))
    assert len(results) == 1 and 20 < len(sim.masses) < 44


def test_restores_and_pickles_agree_and_a_snapshot_changes_nothing():
    unbroken, sim = machine(), machine()
    unbroken.advance_to(2.0)
    sim.advance_to(1.234)
    snapshot, pickled, ends = sim.snapshot(), pickle.dumps(sim), set()
    sim.advance_to(2.0)
    assert state(sim) == state(unbroken)
    for again in (sim, sim, pickle.loads(pickled)):
        if again is sim:
            sim.restore(snapshot)
        again.advance_to(2.0)
        ends.add(state(again))
    assert len(ends) == 1


@pytest.mark.parametrize("seed", range(6))
def test_any_edits_leave_a_scene_whole(seed):
    rng = np.random.default_rng(seed)
    sim = machine(rolling_resistance=0.02 * (seed % 2))
    snapshot = sim.snapshot()
    for _ in range(60):
        bodies = sim.bodies
        row, other = rng.choice(len(bodies), 2, replace=False)
        match rng.integers(9):
            case 0 if len(bodies) > 4:
                bodies.remove(row)
            case 1:
                bodies.velocity[row] = rng.normal(0, 3, 2)
            case 2:
                bodies.position[row] = rng.uniform((-2, 1), (2, 5))
            case 3:
                bodies.mass[row] = rng.uniform(0.2, 3)
            case 4:
                (bodies.drop if bodies.has(Pinned)[row] else bodies.put)(Pinned, row)
            case 5:
                ends = (Anchor(bodies.serial.item(k)) for k in (row, other))
                length = np.linalg.norm(bodies.position[row] - bodies.position[other])
                bodies.add_part((Rod, Rope)[row % 2](*ends, length=length))
            case 6:
                bodies.extras[bodies.serial.item(row)] = {Shape: Shape.box(0.3, 0.2)}
            case 7:
                sim.configure(gravity=rng.uniform(1, 12))
            case 8:
                snapshot = (
                    sim.snapshot() if rng.random() < 0.7 else sim.restore(snapshot) or snapshot
                )
        sim.advance(rng.choice([0.001, 0.03, 0.3]))
        assert (abs(sim.positions - (0, 3)) < 3).all()


def test_a_pile_sleeps_through_edits_elsewhere_and_wakes_at_a_touch(scene, grid):
    world = scene(np.vstack([grid(60, 7, 0.25), (0, 60)]), borders=(1.8, 1e3))
    world.bodies.put(Pinned, 60)
    world.advance_to(6.0)
    physics, places = world.world.physics.motion.scene, world.bodies.position[:60].copy()
    space = physics.space
    world.built(Emitter(position=(0, 40), rate=3, mass=1, radius=0.1))
    world.bodies.drop(Pinned, 60)
    assert (world.at(8.0)[0][:60] == places).all()
    assert physics.space is space and (physics.bodies["state"][:60] == ASLEEP).all()
    assert (world.at(10.0)[0][:60] != places).any()


def test_what_slept_on_a_body_falls_when_that_goes(vacuum):
    world = vacuum([(0, 0.1), (0, 0.3), (0, 0.5)], bounce=0).shaped(slice(3), Shape.box(0.5, 0.2))
    assert not world.at(3.0)[1].any()
    world.bodies.remove(0)
    assert world.at(3.1)[0][:, 1] == approx(np.array([0.3, 0.5]) - G / 200, abs=3e-3)


def test_a_slow_ball_is_not_put_to_sleep(vacuum):
    assert vacuum([(0, 0.1)], (1e-5, 0), friction=0).at(10.0)[0][0, 0] == approx(1e-4)


@pytest.mark.parametrize("removed", [None, "gravity", "drag", "joints", "bounce", "emitters"])
def test_just_its_own_effect_goes_with_a_system(removed):
    sim = Simulation(mode="earth", fluid_density=100, drag_coefficient=0)
    for place in ((0, 0.1), (2, 3), (4, 3)):
        sim.spawn(mass=1, radius=0.1, position=place)
    sim.bodies.add_part(Rod(Anchor(GROUND, (2, 4)), Anchor(2), length=1))
    sim.bodies.add_part(Spring(Anchor(GROUND, (4, 5)), Anchor(3), length=1, stiffness=6))
    sim.bodies.add_part(Emitter(position=(9, 9), rate=3, mass=1, radius=0.1))
    if removed:
        sim.remove_system(removed)
    net = G * (100 * 4 / 3 * np.pi * 1e-3 * (removed != "drag") - (removed != "gravity"))
    pull = 6 * (removed != "joints")
    assert sim.accelerations()[:, 1] == approx([net, net, net + pull])
    assert sim.energy() == approx(-net * 6.1 + pull / 2)
    sim.advance(0.5)
    moves = [net / 8 * (removed in ("bounce", "gravity")), net / 8 * (removed == "joints")]
    assert sim.positions[:2, 1] - (0.1, 3) == approx(moves, abs=1e-4)
    assert len(sim.masses) == 3 + (removed != "emitters")


def test_without_integration_nothing_moves():
    sim = machine()
    sim.remove_system("integration")
    before = state(sim)
    sim.advance(0.5)
    assert state(sim) == before and sim.time == 0.5


@pytest.mark.parametrize("height", [5, 0.1], ids=["flying", "on the floor"])
def test_added_dry_friction_stops_a_ball_and_holds_it(vacuum, height):
    calls = []

    def friction(stage):
        calls.append(stage.time)
        stage.acceleration[:, 0] += 0.2 - 0.7 * np.sign(stage.velocity[:, 0])

    world = vacuum([(0, height)], (1, 0), gravity=G * (height < 1), friction=0)
    world.world.forces.add(Force(friction))
    assert np.ravel(world.at(3.5)) == approx([1, height, 0, 0], abs=1e-3)
    assert len(calls) < 100_000


def test_an_added_force_acts_on_shapes_and_jointed_bodies(vacuum):
    def spring(stage):
        stage.acceleration[:, 0] -= 9 * stage.position[:, 0]

    world = vacuum([(1, 5)], gravity=0).shaped(0, Shape.box(0.4, 0.4))
    world.world.forces.add(Force(spring))
    assert world.at(3.0)[0][0, 0] == approx(np.cos(9), abs=1e-3)
