"""Real signals, at seeded moments."""

import os
import signal
import threading
import time

import numpy as np
import pytest
from scenes import bits, heard, orbiter, swarm

from gravbox.game import Simulation, System
from gravbox.systems.core import interrupts
from gravbox.systems.events import Merged


@pytest.fixture(autouse=True)
def _ctrl_c_raises():
    """A shell starts a background job with that signal ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def drag(stage):
    stage.acceleration[:] -= 0.1 * stage.velocity


class Shrink(System):
    period = 0.01

    def process(self):
        for row in range(len(self.world.bodies)):
            self.world.bodies.radius[row] *= 0.999


def with_users_code():
    sim = swarm(20, radius=0.05)
    sim.add_force(drag)
    sim.add_system(Shrink())
    return sim


BOX = {"width": 3, "height": 3}
SCENES = {
    "merging": (lambda: Simulation.load("cluster"), 2),
    "bouncing": (lambda: swarm(12, 1, 0.1, collisions="bounce", borders=BOX), 9),
    "swarm": (lambda: swarm(2600, 0, 4e-4, step=0.01, integrator="leapfrog", softening=0.05), 0.6),
    "earth": (lambda: Simulation.load("galton-board", {"seed": 1}), 1),
    "user's code": (with_users_code, 0.6),
}


def interrupted(work, delay):
    """Whether Ctrl-C, pressed after a delay, came before the work was done."""
    timer, done = threading.Timer(delay, os.kill, (os.getpid(), signal.SIGINT)), False
    try:
        timer.start()
        work()
        done = True
        timer.join()
        time.sleep(5)
    except KeyboardInterrupt:
        timer.join()
        return not done
    pytest.fail("the signal was lost")


@pytest.mark.parametrize("scene", SCENES)
def test_a_run_carries_on_with_the_same_bits_after_ctrl_c(scene):
    make, end = SCENES[scene]
    whole, sim = make(), make()
    whole_merges, merges = heard(whole, Merged), heard(sim, Merged)
    whole.advance_to(end)
    random, stops = np.random.default_rng(0), 0
    while sim.time < end:
        stops += interrupted(lambda: sim.advance_to(end), random.uniform(0, 0.003))
        assert len(sim.entities) == len(sim.masses)
    assert stops >= 5
    assert bits(sim) == bits(whole)
    assert sum(len(m.absorbed) for m in merges) == sum(len(m.absorbed) for m in whole_merges)


def test_spawning_and_restoring_are_all_or_nothing():
    sim, random = orbiter(1), np.random.default_rng(0)
    start, places = sim.snapshot(), random.normal(size=(500, 2))

    def churn():
        for _ in range(20):
            sim.spawn_many(mass=0, position=places)
            sim.restore(start)

    for _ in range(20):
        interrupted(churn, random.uniform(0, 0.005))
        assert len(sim.entities) == len(sim.positions) and len(sim.masses) % 500 == 2
    sim.restore(start)
    sim.advance(1)
    assert sim.positions[1] == pytest.approx((np.cos(1), np.sin(1)))


class Raiser(System):
    period = 0.1

    def __init__(self, times=1):
        self.times = times

    def process(self):
        for _ in range(self.times):
            signal.raise_signal(signal.SIGINT)
            time.sleep(0.01)


def test_a_handler_that_does_not_raise_is_called_and_the_run_goes_on():
    sim, seen = orbiter(1), []
    sim.add_system(Raiser())
    handler = lambda *_: seen.append(sim.time)  # noqa: E731
    before = signal.signal(signal.SIGINT, handler)
    try:
        sim.advance(0.35)
        assert signal.getsignal(signal.SIGINT) is handler
    finally:
        signal.signal(signal.SIGINT, before)
    assert (sim.time, seen) == (0.35, [0.1, 0.2, 0.3])


def test_a_system_that_never_returns_can_still_be_stopped(monkeypatch):
    monkeypatch.setattr(interrupts, "PATIENCE", 0.03)
    sim = orbiter(1)
    sim.add_system(Raiser(times=1000))
    with pytest.raises(KeyboardInterrupt) as caught:
        sim.advance(1)
    assert "process" in [entry.name for entry in caught.traceback]
