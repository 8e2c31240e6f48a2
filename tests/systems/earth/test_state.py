"""Frames, snapshots, pickles, edits and trails."""

import pickle
import subprocess
import sys

import esper
import numpy as np
import pytest
from pytest import approx

from gravbox.components import BodyError, Spin
from gravbox.game import Simulation
from gravbox.systems.events import Bounced


def state(sim):
    return np.hstack([sim.positions, sim.velocities, sim.bodies.column(Spin)]).tobytes()


@pytest.fixture(params=[10, 90], ids=["few", "crowd"])
def heap(request, grid):
    def make():
        sim = Simulation(mode="earth", borders={"width": 1.3, "height": 6}, friction=0.5)
        sim.spawn_many(mass=1, radius=0.1, position=grid(request.param, 5, 0.25), velocity=(1, 0))
        return sim

    return make


class Ticker(esper.Processor):
    period = 0.07

    def __init__(self):
        self.heights = []

    def process(self):
        self.heights.append(self.sim.positions[0, 1])


@pytest.mark.parametrize("periodic", [False, True])
def test_the_bits_are_the_same_however_time_is_cut(heap, periodic):
    results = set()
    for times in ([], np.arange(1, 90) / 60, np.sort(np.random.default_rng(0).random(700))):
        sim, ticker, heard = heap(), Ticker(), []
        sim.on(Bounced, lambda event, heard=heard: heard.append((event.time, *event.speeds)))
        if periodic:
            ticker.sim = sim
            sim.add_system(ticker)
        for time in (*times, 1.5):
            sim.advance_to(time)
        assert heard and len(ticker.heights) == 21 * periodic
        results.add((state(sim), *heard, *ticker.heights))
    assert len(results) == 1


def test_a_snapshot_returns_exactly_and_changes_nothing(heap):
    unbroken, sim = heap(), heap()
    unbroken.advance_to(2.0)
    sim.advance_to(1.0)
    snapshot, then, pickled = sim.snapshot(), state(sim), pickle.dumps(sim)
    sim.advance_to(2.0)
    assert state(sim) == state(unbroken)
    ends = set()
    for again in (sim, sim, pickle.loads(pickled)):
        if again is sim:
            sim.restore(snapshot)
        assert state(again) == then
        again.advance_to(2.0)
        ends.add(state(again))
    assert len(ends) == 1


def test_a_reset_replays_the_run(heap):
    sim = heap()
    sim.advance_to(1.0)
    first = state(sim)
    sim.spawn(mass=5, radius=0.2, position=(0, 5))
    sim.advance_to(2.0)
    sim.reset()
    sim.advance_to(1.0)
    assert state(sim) == first


def test_a_fling_neither_rebuilds_nor_jolts_a_pile(heap):
    sim = heap()
    sim.advance_to(5.0)
    scene = sim.world.physics.motion.scene
    before, places = scene.space.bodies.copy(), sim.positions.copy()
    sim.spawn(mass=1, radius=0.1, position=(0, 5.8))
    sim.advance(0.2)
    assert all(scene.space.bodies[serial] is made for serial, made in before.items())
    assert sim.positions[:-1] == approx(places, abs=1e-3)


def test_edits_reach_the_contacts():
    sim = Simulation(mode="earth", fluid_density=0, bounce=0)
    balls = [sim.spawn(mass=1, radius=0.1, position=(x, 0.1)) for x in (-5, 0, 1)]
    sim.advance(0.1)
    sim.delete(balls[0])
    sim.masses[1], sim.velocities[0] = 3, (4, 0)
    sim.configure(friction=0)
    sim.advance(1.0)
    assert sim.velocities[:, 0] == approx([1, 1])
    sim.bodies.radius[:] = 0.3
    sim.advance(1.0)
    assert sim.positions[:, 1] == approx([0.3, 0.3], abs=0.004)


@pytest.mark.parametrize("mass", [0, -1, np.nan])
def test_a_mass_that_pymunk_cannot_take_never_reaches_it(mass):
    sim = Simulation(mode="earth")
    sim.spawn(name="Ball", mass=1, radius=0.1, position=(0, 0.1))
    sim.advance(0.1)
    sim.masses[0] = mass
    with pytest.raises(BodyError, match=r"Ball.*mass"):
        sim.advance(0.1)
    sim.advance(0.1)
    assert sim.positions[0] == approx([0, 0.1])


@pytest.mark.parametrize(("removed", "fallen"), [("drag", 9.81 / 2), ("gravity", None)])
def test_each_force_goes_with_its_system(removed, fallen):
    sim = Simulation(mode="earth")
    sim.spawn(mass=0.141, radius=0.2, position=(0, 50))
    sim.remove_system(removed)
    sim.advance(1.0)
    assert (
        sim.positions[0, 1] > 50 if fallen is None else sim.positions[0, 1] == approx(50 - fallen)
    )


def test_a_trail_follows_the_arc_and_has_the_bounce(vacuum):
    world = vacuum([(0, 1.1)], (2, 0))
    world.advance_to(0.8)
    x, y, time = world.world.trails.path(1).T
    early = time <= np.sqrt(2 / 9.81) + 1e-6
    assert early.sum() > 10 and y.min() == approx(0.1, abs=1e-5)
    assert y[early] == approx(1.1 - 9.81 / 8 * x[early] ** 2, abs=1e-5)


def test_pymunk_is_silent_when_the_program_ends():
    program = (
        "from gravbox.game import Simulation; import scipy.stats;"
        "sim = Simulation.load('earth'); sim.advance(2)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
