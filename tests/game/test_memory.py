"""Work that is repeated leaves nothing behind. `benchmarks/memory.py` does far more of it."""

import gc
import sys
import tracemalloc

import esper
import numpy as np
import pytest

from gravbox.components import Mass, Position, Velocity
from gravbox.game import Simulation
from gravbox.systems.events import Entered

ROUNDS = 40


def frames():
    sim = Simulation.load("figure-eight")
    return lambda: sim.advance(0.01)


def bodies_of_esper():
    sim = Simulation(G=1, bodies=[{"mass": 1}])

    def live_and_die():
        entity = esper.create_entity(Position(1, 0), Velocity(0, 1), Mass(0))
        sim.advance(0.01)
        esper.delete_entity(entity)

    return live_and_die


def shots():
    sim = Simulation(G=0, bodies=[{"mass": 0, "radius": 1, "sensor": True}])
    sim.on(Entered, lambda _: None)

    def shoot():
        sim.spawn(name=f"Shot at {sim.time}", mass=0, velocity=(1, 0), lifetime=0.015, layer="shot")
        sim.advance(0.01)

    return shoot


def emitted_balls():
    emitter = {"position": (0, 1), "velocity": (30, 0), "rate": 100, "mass": 1, "radius": 0.01}
    sim = Simulation(mode="earth", emitters=emitter, drains={"position": (2, 1), "radius": 1})
    return lambda: sim.advance(0.01)


def simulations():
    return lambda: Simulation(G=1, bodies=[{"mass": 1}]).advance(0.01)


@pytest.mark.parametrize("case", [frames, bodies_of_esper, shots, emitted_balls, simulations])
def test_nothing_is_left_of_a_round(case):
    """A leak shows in every batch of rounds. A table that doubles its size shows in only one."""
    work = case()

    def used_after(rounds):
        for _ in range(rounds):
            work()
        gc.collect()
        sys._clear_type_cache()  # it holds thousands of names that numba and numpy look up
        return tracemalloc.get_traced_memory()[0]

    for _ in range(10):  # to import and compile
        work()
    gc.freeze()  # so that each collection is quick
    tracemalloc.start()
    try:
        used = [used_after(ROUNDS) for _ in range(4)]
    finally:
        tracemalloc.stop()
        gc.unfreeze()
    assert np.diff(used).min() / ROUNDS < 50  # bytes; an empty list takes more
