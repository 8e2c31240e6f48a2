"""Simulations on several threads, and in other processes, share nothing."""

import gc
import math
import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import esper
import pytest
from esper import create_entity
from scenes import bits, orbiter, swarm

from gravbox.components import Mass, Position, Velocity
from gravbox.game import Simulation, System


def on_a_thread(function):
    with ThreadPoolExecutor(1) as executor:
        return executor.submit(function).result()


def test_each_thread_keeps_its_world_while_the_others_switch():
    meeting = threading.Barrier(3, timeout=120)

    class Counter(System):
        period = 0.25

        def process(self):
            meeting.wait()  # so each thread is inside a frame, and the others have called since
            self.counts.append(len(esper.get_component(Position)))
            esper.dispatch_event("counted")

    def run(added):
        sim, counter, heard = orbiter(1), Counter(), []
        counter.counts = []
        sim.add_system(counter)
        meeting.wait()

        def hear():
            heard.append(added)

        esper.set_handler("counted", hear)
        for k in range(added):
            create_entity(Position(9 + k, 0), Velocity(0, 0), Mass(0))  # imported by its name
        sim.advance(1)
        assert counter.counts == [2 + added] * 4 and heard == [added] * 4
        assert sim.positions[1] == pytest.approx((math.cos(1), math.sin(1)))

    with ThreadPoolExecutor(2) as executor:
        others = executor.map(run, (1, 2))
        run(0)
        list(others)


def test_a_simulation_passes_between_threads_with_its_unseen_changes():
    sim = orbiter(1)
    for count in (3, 5):
        esper.create_entity(Position(count, 0), Mass(0))

        def work(count=count):
            assert len(sim.bodies) == count
            esper.create_entity(Position(0, count), Mass(0))

        on_a_thread(work)
        assert len(esper.get_component(Position)) == len(sim.bodies) == count + 1


def test_a_thread_that_uses_no_simulation_sees_the_main_threads_world():
    on_a_thread(lambda: swarm(5))
    sim = orbiter(1)
    assert on_a_thread(lambda: sorted(esper.get_entities())) == sim.entities.tolist()


def test_the_worlds_of_other_threads_are_freed():
    orbiter(1)
    gc.collect()
    worlds = len(esper.list_worlds())
    for _ in range(5):
        on_a_thread(lambda: orbiter(1).advance(0.1))
    gc.collect()
    assert len(esper.list_worlds()) <= worlds


def ending(seed):
    sim = Simulation.load("earth") if seed % 3 == 0 else swarm(15, seed, radius=0.1)
    for frame in range(1, 21):
        sim.advance_to(frame / 10)
    return bits(sim)


def test_threads_give_the_bits_of_a_single_one():
    alone, interval = list(map(ending, range(6))), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(3) as executor:
            assert list(executor.map(ending, range(6))) == alone
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.slow
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_worker_threads_serve_several_simulations_and_survive_a_fork():
    program = """
import multiprocessing, os, threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from gravbox.game import Simulation

def ending(_):
    disc = {"count": 5000, "mass": 1e-4, "box": {"width": 9, "height": 9}}
    sim = Simulation(G=1, softening=0.1, collisions="none", bodies=[{"random": disc}])
    assert sim.approximate
    sim.advance(0.05)
    return sim.positions.tobytes()

alone = ending(0)
with ThreadPoolExecutor(3) as executor:
    assert set(executor.map(ending, range(3))) == {alone}
assert threading.active_count() <= 1 + os.cpu_count()
with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as executor:
    assert set(executor.map(ending, range(2))) == {alone}
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=900)
