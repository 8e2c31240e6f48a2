"""Bodies that are removed after a time."""

import pickle

import esper
import numpy as np
import pytest
from pytest import approx

from gravbox.components import Lifetime
from gravbox.game import Simulation, System
from gravbox.game.forecast import Forecast
from gravbox.systems.events import Expired

BALL = {"mass": 1, "radius": 0.1, "velocity": (1, 0)}
MODES = [{"G": 0}, {"mode": "earth", "gravity": 0, "fluid_density": 0, "floor": False}]


@pytest.mark.parametrize("settings", MODES)
def test_a_body_goes_at_the_end_of_its_lifetime(settings, tmp_path):
    sim, events = Simulation(**settings), []
    shot = sim.spawn(name="Shot", lifetime="3 s", **BALL)
    sim.advance(1.25)
    assert esper.component_for_entity(shot, Lifetime).left == 1.75
    forecast, snapshot = Forecast(sim.world, 9, [1]), sim.snapshot()
    forecast.advance()
    assert forecast.points[1][-1] == approx([3, 0, 3])
    sim.save(tmp_path / "saved.yaml")
    copies = Simulation.load(tmp_path / "saved.yaml"), pickle.loads(pickle.dumps(sim))
    sim.advance(5)
    sim.restore(snapshot)
    for each in (sim, *copies):
        each.on(Expired, events.append)
        each.advance_to(3)
        assert not len(each.bodies)
    assert [(event.time, event.names) for event in events] == [(3, ["Shot"])] * 3
    assert events[0].positions[0] == approx([3, 0])


@pytest.mark.parametrize("settings", MODES)
def test_bodies_spawned_inside_a_frame_expire_on_time(settings):
    sim, times = Simulation(**settings), []

    class Gun(System):
        period = 1

        def process(self, dt):
            sim.spawn(lifetime=0.25, **BALL)

    def split(event):
        times.append(event.time)
        if event.time % 1 == 0.25:
            sim.spawn(lifetime=0.5, **BALL)

    sim.add_system(Gun())
    sim.on(Expired, split)
    sim.advance(2.9)
    assert times == [1.25, 1.75, 2.25, 2.75]


def test_a_lifetime_can_be_given_changed_and_taken_away():
    sim = Simulation(G=0)
    first, second = (sim.spawn(position=(0, y), **BALL) for y in (0, 1))
    sim.advance(0.25)
    for entity in (first, second):
        esper.add_component(entity, Lifetime(0.5))
    left = sim.record(0.25, every=0.125, columns=("lifetime",))["lifetime"]
    assert left.tolist() == [0.5, 0.5, 0.375, 0.375, 0.25, 0.25]
    esper.remove_component(first, Lifetime)
    esper.component_for_entity(second, Lifetime).left = 2
    sim.advance_to(2.499)
    assert len(sim.bodies) == 2
    sim.advance_to(2.5)
    assert sim.entities.tolist() == [first]


def test_lifetimes_and_merges_give_the_same_bits_at_any_frame_rate():
    def end(frames):
        random, sim = np.random.default_rng(1), Simulation(G=1)
        sim.spawn(name="Sun", mass=1, radius=0.5)
        sim.spawn(mass=1e-3, position=(3, 0), velocity=(0, 0.5))
        places, lifetimes = random.normal(size=(12, 2)), random.uniform(0, 2, 12)
        for place, lifetime in zip(places, lifetimes, strict=True):
            sim.spawn(mass=1e-3, position=place, lifetime=lifetime)
        for time in np.linspace(0, 2, frames + 1)[1:].tolist():
            sim.advance_to(time)
        return sim.positions.tolist()

    assert end(1) == end(41)
    assert len(end(1)) == 2  # the Sun took no lifetime from what it absorbed


def test_an_emitter_gives_its_balls_a_lifetime(tmp_path):
    hose = {"position": (0, 0), "velocity": (1, 0), "rate": 2, "lifetime": 0.75}
    Simulation(**MODES[1], emitters=[BALL | hose]).save(tmp_path / "saved.yaml")
    sim, events = Simulation.load(tmp_path / "saved.yaml"), []
    sim.on(Expired, events.append)
    sim.advance(2)
    assert [event.time for event in events] == [1.25, 1.75]


def test_no_time_is_lost_when_a_force_fails():
    def failing(stage):
        if stage.time > 0.5:
            raise KeyError

    sim = Simulation(G=0)
    sim.spawn(lifetime=3, **BALL)
    sim.add_force(failing, longest_step=0.125)
    with pytest.raises(KeyError):
        sim.advance(1)
    sim.remove_force(failing)
    sim.advance_to(1)
    assert sim.bodies.column(Lifetime) == [2]
