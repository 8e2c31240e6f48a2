"""Work grows no faster than the job. These tests count calls and objects, and never time them."""

import cProfile
import gc
import pickle
import pstats
import tracemalloc
from dataclasses import dataclass

import esper
import numpy as np
import pytest

from gravbox.components import Bodies, BodyError, Rod, Sensor, Shape, Sprite, Trail, part_checks
from gravbox.game import Simulation
from gravbox.levels import load
from gravbox.levels.model import sprites
from gravbox.systems import collisions
from gravbox.systems.core import trail_store
from gravbox.systems.events import Entered, Exited
from gravbox.systems.physics.sensing import sweep

STAR = ":resources:images/items/star.png"


@dataclass
class Mark:
    number: int = 0


def python_calls(work):
    with cProfile.Profile() as profile:
        work()
    return pstats.Stats(profile).total_calls


def spy(monkeypatch, owner, name):
    """The arguments of each call from now on."""
    calls, function = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or function(*given))
    return calls


def grid(side, **each):
    return [{"grid": {"columns": side, "rows": side, "spacing": 1, **each}}]


def test_a_spawn_and_a_frame_make_as_many_calls_among_many_sprites_as_among_few():
    def calls(side):
        sim = Simulation(G=0, bodies=grid(side, mass=0, sprite=STAR, trail=0))

        def work():
            sim.spawn(Sprite(STAR), mass=0, position=(99, 99), trail=0)
            sim.advance(0)

        work()
        return python_calls(work)

    assert calls(20) < calls(2) + 100


def test_esper_follows_components_that_are_replaced_added_and_removed_in_the_table():
    sim = Simulation(G=0)
    first, second, third = (sim.spawn(Mark(), mass=0) for _ in range(3))
    extras, equal = sim.bodies.extras, Mark()
    extras[1][Mark], extras[2][Sprite] = equal, Sprite(STAR)
    del extras[3]
    sim.spawn(mass=0)
    assert esper.component_for_entity(first, Mark) is equal
    assert esper.has_components(second, Mark, Sprite) and not esper.has_component(third, Mark)


def test_unpickling_makes_each_entity_at_once_under_its_old_id(monkeypatch):
    sim = Simulation(G=0, bodies=grid(5, mass=1))
    sim.delete(sim.entities[::2])
    data, added = pickle.dumps(sim), spy(monkeypatch, esper, "add_component")
    assert pickle.loads(data).entities.tolist() == sim.entities.tolist()
    assert not added


def test_memory_does_not_grow_with_sensors_times_bodies():
    def peak(count):
        sim = Simulation(G=0, collisions="none")
        places = np.c_[3 * np.arange(count), np.zeros(count)]
        for entity in sim.spawn_many(mass=0, radius=1, position=places)[::2]:
            esper.add_component(int(entity), Sensor())
        tracemalloc.start()
        try:
            sim.advance(0.1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(400)  # to compile
    assert peak(4000) < 15 * peak(400)


def test_the_crossings_of_a_long_step_are_found_in_one_search(monkeypatch):
    sim, events = Simulation(G=0, collisions="none", time=100), []
    sim.spawn(sensor=True, radius=1, pinned=True)
    starts = 2 + np.arange(40) / 7
    sim.spawn_many(mass=0, position=np.c_[-starts, 0 * starts], velocity=(10, 0))
    for kind in (Entered, Exited):
        sim.on(kind, events.append)
    searches = spy(monkeypatch, sweep.Sweep, "crossings")
    sim.advance(1)
    expected = 100 + np.sort(np.r_[starts - 1, starts + 1]) / 10
    times = [event.time for event in events for _ in event.bodies]
    assert times == pytest.approx(expected, abs=1e-9)
    assert len(searches) < 10


@pytest.mark.parametrize("outcome", ["bounce", "merge"])
def test_a_gas_tries_few_pairs_for_each_contact_and_ends_with_the_same_bits(monkeypatch, outcome):
    tried = spy(monkeypatch, collisions.CollisionSystem, "_shares")

    def run():
        tried.clear()
        box = {"width": 24, "height": 24}
        sim = Simulation(G=0, collisions=outcome, borders=box, bodies=grid(24, mass=1, radius=0.3))
        sim.velocities[:] = np.random.default_rng(0).normal(size=(24 * 24, 2))
        sim.advance(0.2)
        return sim.positions.tobytes(), sum(len(pairs) for *_, pairs in tried)

    state, pairs = run()
    monkeypatch.setattr(collisions, "MANY_CANDIDATES", np.inf)
    plain_state, all_pairs = run()
    assert state == plain_state and pairs < all_pairs / 5


def test_trails_keep_their_points_as_bodies_come_and_go():
    random, bodies, trails, paths = np.random.default_rng(0), Bodies(), trail_store.Trails(), {}
    for time in range(300):
        bodies.put(Trail, bodies.append(random.integers(3)), 8)
        bodies.remove(random.random(len(bodies)) < 0.05)
        if time % 7 == 0:  # an older body gets a trail, or loses it
            bodies.column(Trail)[random.random(len(bodies)) < 0.1] = random.choice([0, 8])
        if time % 50 == 0:
            trails = pickle.loads(pickle.dumps(trails))
        trails.fit(bodies, 1.0)
        bodies.position[:] = random.random((len(bodies), 2))
        trails.record(time, bodies, bodies.position, bodies.velocity)
        paths = {
            serial: [*paths.get(serial, [])[-7:], [*bodies.position[row], time]]
            for row, serial in enumerate(bodies.serial.tolist())
            if bodies.column(Trail)[row]
        }
        assert {serial: trails.path(serial).tolist() for serial in trails.serials} == paths


def test_a_stream_of_bodies_seldom_copies_the_trails(monkeypatch):
    bodies, trails = Bodies(), trail_store.Trails()
    bodies.append(100)
    copies = spy(monkeypatch, trail_store, "copy_points")
    for time in range(100):
        bodies.remove(0)
        bodies.append(1)
        trails.fit(bodies, 1.0)
        trails.record(time, bodies, bodies.position, bodies.velocity)
    assert sum(len(old) for _, old, *_ in copies) < 5 * 100


def test_an_edit_checks_only_the_joints_that_changed(monkeypatch):
    sim = Simulation(mode="earth", bodies=grid(3, mass=1, radius=0.1, position=(0, 5)))
    rods = [sim.add_part(rod={"from": (0, 9), "to": bob}) for bob in sim.entities.tolist()]
    sim.advance(0)
    checked, rod = (
        spy(monkeypatch, part_checks, "part_flaw"),
        esper.component_for_entity(rods[4], Rod),
    )
    sim.velocities[0] = 1
    rod.length += 0.01
    sim.advance(0)
    assert [part for part, _ in checked] == [rod]
    rod.length = -1
    with pytest.raises(BodyError, match="length is -1"):
        sim.advance(0)


def test_a_save_looks_for_a_picture_once_however_many_bodies_show_it(monkeypatch, tmp_path):
    Simulation(bodies=grid(15, mass=0, sprite=STAR)).save(tmp_path / "stars.yaml")
    searches = spy(monkeypatch, sprites, "locate")
    loaded = Simulation.load(tmp_path / "stars.yaml").bodies.objects(Sprite)
    assert list(loaded.values()) == [Sprite(STAR)] * 225 and len(searches) == 1


def test_listed_bodies_share_equal_shapes():
    boxes = [{"mass": 1, "shape": {"box": [1, 1 + k % 2]}, "position": [k, 5]} for k in range(6)]
    shapes = Simulation(mode="earth", bodies=boxes).bodies.objects(Shape).values()
    assert len(set(map(id, shapes))) == 2


def test_reading_a_level_does_not_set_off_the_garbage_collector_again_and_again(tmp_path):
    (file := tmp_path / "many.yaml").write_text("bodies:\n" + "  - {mass: 0}\n" * 2000)
    load(file)
    before = sum(each["collections"] for each in gc.get_stats())
    load(file)
    assert sum(each["collections"] for each in gc.get_stats()) - before <= 2 and gc.isenabled()
