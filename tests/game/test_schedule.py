import math

import esper
import numpy as np
import pytest
from scenes import bits, heard, orbiter, space

from gravbox.game import Simulation
from gravbox.systems.core.system import System
from gravbox.systems.events import Merged, Spawned
from gravbox.systems.gravity import GravitySystem

SPACE = ["gravity", "relativity", "oblateness", "atmosphere"]
SPACE += ["engines", "integration", "turning", "collisions", "tides", "borders", "wrapping"]
SPACE += ["sensors", "lifetimes", "trails"]


class Clock(System):
    def __init__(self, period=None):
        self.period, self.times = period, []

    def process(self):
        self.times.append(self.world.time)


class Brake(System):
    period = 0.25

    def process(self):
        self.world.bodies.velocity[:] *= 0.9


def test_the_order_is_visible_and_is_esper_s():
    assert space().systems == SPACE
    assert esper.get_processor(GravitySystem).name == "gravity"
    earth = ["gravity", "drag", "engines", "joints", "integration", "bounce", "emitters"]
    earth += ["sensors", "lifetimes", "trails"]
    assert space(G=None, mode="earth").systems == earth


def test_plain_processors_run_once_a_frame_with_or_without_the_time():
    calls = []

    class Bare(esper.Processor):
        def process(self):
            calls.append("bare")

    class Timed(esper.Processor):
        def process(self, dt):
            calls.append(dt)

    sim = orbiter(1)
    esper.add_processor(Bare())
    esper.add_processor(Timed(), priority=1)
    sim.advance(50)
    esper.remove_processor(Timed)
    sim.idle()
    assert calls == [50, "bare", "bare"]


@pytest.mark.parametrize(("place", "seen"), [({"before": "gravity"}, 0), ({"after": "trails"}, 2)])
def test_a_frame_system_runs_on_its_side_of_the_physics(place, seen):
    sim, clock = orbiter(1), Clock()
    sim.add_system(clock, **place)
    sim.advance(2)
    assert clock.times == [seen]


def test_systems_are_replaced_and_removed_by_name():
    sim = orbiter(1)
    sim.add_system(Clock(), replace="borders")
    assert sim.systems == SPACE and esper.get_processor(Clock)
    sim.remove_system("borders")
    assert "borders" not in sim.systems and not esper.get_processor(Clock)
    with pytest.raises(LookupError, match="there are gravity, relativity"):
        sim.add_system(Clock(), after="gravty")


@pytest.mark.parametrize("step", ["auto", 0.03])
def test_a_periodic_system_runs_on_each_multiple(step):
    sim, clock = orbiter(1, step=step), Clock(0.1)
    sim.add_system(clock)
    for time in (0.05, 0.3, 0.3, 0.61):
        sim.advance_to(time)
    assert clock.times == [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]


def test_a_periodic_edit_gives_the_same_bits_at_any_frame_rate():
    results = set()
    for frames in (1, 7, 120):
        sim = orbiter(1.2)
        sim.add_system(Brake())
        for time in np.linspace(0, 2, frames + 1):
            sim.advance_to(time)
        results.add(bits(sim))
    assert len(results) == 1


def test_a_listener_acts_at_the_time_of_the_merge():
    sim = space((1, (0, 0), (0, 0), 0.5), (1, (-2, 0), (1, 0), 0.5), G=0)
    spawns = heard(sim, Spawned)
    sim.on(Merged, lambda _: sim.spawn(mass=0, position=(0, 5), velocity=(1, 0)))
    sim.advance(3)
    assert sim.positions[1] == pytest.approx([2, 5])
    assert [event.bodies.tolist() for event in spawns] == [[1, 2], [3]]


def test_a_system_that_raises_shows_its_own_line():
    class Broken(System):
        def process(self):
            raise KeyError("mine")

    sim = orbiter(1)
    sim.add_system(Broken())
    with pytest.raises(KeyError) as caught:
        sim.advance(1)
    assert caught.traceback[-1].path.name == "test_schedule.py"


def test_a_user_s_own_integrator_can_replace_ours():
    class Drift(System):
        period = 0.5

        def process(self, dt):
            self.world.bodies.position[:] += dt * self.world.bodies.velocity

    sim = orbiter(1)
    sim.add_system(Drift(), replace="integration")
    sim.advance(2)
    assert (sim.time, sim.positions[1].tolist()) == (2, [1, 2])


@pytest.mark.parametrize("mode", ["space", "earth"])
def test_time_passes_whichever_system_is_removed(mode):
    for place in range(len(Simulation(mode=mode).systems)):
        sim = Simulation(mode=mode, borders={"width": 4, "height": 4})
        for x in (-1, 1):
            sim.spawn(mass=1, radius=0.1, position=(x, 1 + x / 20), velocity=(-3 * x, 0))
        sim.remove_system(sim.systems[place])
        sim.advance(2, budget=30)
        assert sim.time == 2 and np.isfinite(sim.positions).all()


def test_without_the_gravity_system_nothing_pulls():
    sim = orbiter(1)
    sim.advance(math.pi / 2)
    sim.remove_system("gravity")
    sim.advance(1)
    assert sim.positions[1] == pytest.approx([-1, 1])


def test_a_listener_may_be_stopped_twice():
    sim, events = space(), []
    stop, _ = (sim.on(Spawned, events.append) for _ in range(2))
    stop()
    stop()
    sim.spawn(mass=1)
    sim.advance(0)
    assert len(events) == 1


def test_a_function_is_no_system():
    with pytest.raises(TypeError, match="give a System"):
        space().add_system(print)
