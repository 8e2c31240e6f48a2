"""A simulation's world is real esper."""

import gc
import math
import pickle
from dataclasses import dataclass

import esper
import numpy as np
import pytest
from scenes import bits, orbiter, space

from gravbox.components import Collider, Columnar, Mass, Name, Pinned, Position, Trail, Velocity
from gravbox.game import Simulation
from gravbox.levels import register_component


@dataclass
class Cargo:
    crates: list


@register_component
@dataclass
class Ledger:
    entries: list


class Heat(Columnar):
    kelvin: float = 0.0


def test_entities_made_with_esper_move_and_their_components_follow():
    sim = space()
    place = Position(1, 0)
    esper.create_entity(Position(0, 0), Velocity(0, 0), Mass(1))
    moon = esper.create_entity(place, Velocity(0, 1), Mass(0))
    sim.advance(1)
    assert (place.x, place.y) == pytest.approx((math.cos(1), math.sin(1)))
    assert sim.entities[1] == moon and esper.component_for_entity(moon, Position) is place


def test_spawned_bodies_have_the_five_components():
    sim = orbiter(1)
    many = sim.spawn_many(mass=[3, 4], position=[[5, 0], [6, 0]])
    found = dict(esper.get_components(Position, Velocity, Mass, Trail, Collider))
    assert sorted(found) == sim.entities.tolist()
    assert [found[entity][2].mass for entity in many] == [3, 4]


@pytest.mark.parametrize("immediate", [False, True])
def test_deleting_through_esper(immediate):
    sim = orbiter(1)
    sim.advance(math.pi / 2)
    esper.delete_entity(sim.entities[0], immediate)
    sim.advance(1)
    np.testing.assert_allclose(sim.positions, [[-1, 1]], atol=1e-8)


def test_writing_replacing_and_removing_components():
    sim = space((1, (0, 0), (1, 0)))
    ball = sim.entities[0]
    sim.advance(1)
    esper.component_for_entity(ball, Velocity).x = 2
    sim.advance(1)
    esper.add_component(ball, Velocity(0, 3))
    sim.advance(1)
    taken = esper.remove_component(ball, Velocity)
    sim.advance(1)
    assert sim.positions[0] == pytest.approx([3, 3])
    esper.add_component(ball, taken)
    sim.advance(1)
    esper.add_component(ball, Pinned())
    sim.advance(1)
    assert sim.positions[0] == pytest.approx([3, 6])
    esper.remove_component(ball, Position)
    assert len(sim.masses) == 0 and esper.entity_exists(ball)


def test_one_component_given_to_two_entities_becomes_two():
    sim, mass = space(), Mass(2)
    _, second = (esper.create_entity(Position(x, 0), mass) for x in (0, 1))
    sim.advance(0)
    esper.component_for_entity(second, Mass).mass = 5
    assert sim.masses.tolist() == [2, 5]


def test_a_component_put_in_a_column_reaches_esper():
    sim = orbiter(1)
    sim.bodies.put(Heat, 1, 300)
    sim.advance(0)
    assert [(e, heat.kelvin) for e, heat in esper.get_component(Heat)] == [(sim.entities[1], 300)]


def test_changes_that_physics_does_not_read_leave_the_bits_alone():
    plain, fussed = orbiter(0.5), orbiter(0.5)
    plain.advance_to(3)
    for frame in range(1, 31):
        fussed.advance_to(frame / 10)
        esper.add_component(fussed.entities[1], Name(str(frame)))
        esper.add_component(fussed.entities[0], Heat(frame))
        esper.create_entity(Cargo([]))
    assert bits(fussed) == bits(plain)


def test_users_components_survive_a_rewind():
    sim = orbiter(1)
    ship = sim.spawn(Cargo(["ore"]), Heat(300), name="Ship", mass=0, position=(3, 0))
    depot = esper.create_entity(Cargo(["fuel"]))
    snapshot = sim.snapshot()
    for _ in range(2):
        esper.component_for_entity(depot, Cargo).crates.clear()
        esper.create_entity(Cargo(["later"]))
        sim.delete(ship)
        sim.restore(snapshot)
        ship = sim.find("Ship")
        assert dict(esper.get_component(Cargo)) == {ship: Cargo(["ore"]), depot: Cargo(["fuel"])}
        assert esper.component_for_entity(ship, Heat).kelvin == 300


def test_a_pickle_keeps_entity_ids_and_components():
    sim = orbiter(1)
    depot = esper.create_entity(Cargo(["fuel"]))
    ship = sim.spawn(Cargo(["ore"]), mass=7, position=(3, 0))
    sim.delete(sim.entities[0])
    twin = pickle.loads(pickle.dumps(sim))
    assert twin.entities.tolist() == [2, ship]
    assert dict(esper.get_component(Cargo)) == {ship: Cargo(["ore"]), depot: Cargo(["fuel"])}
    esper.component_for_entity(ship, Mass).mass = 8
    assert (twin.masses[1], sim.masses[1]) == (8, 7)


def test_two_simulations_share_nothing():
    a, b = orbiter(1), space((4, (0, 0)), (0, (1, 0), (0, 2)))
    for frame in range(1, 11):
        a.advance_to(frame / 10)
        if frame == 5:
            esper.create_entity(Position(9, 0), Velocity(0, 0), Mass(0))
        b.advance_to(frame / 10)
    assert (len(a.masses), len(b.masses)) == (3, 2)
    assert a.positions[1] == pytest.approx((math.cos(1), math.sin(1)))
    assert b.positions[1] == pytest.approx((math.cos(2), math.sin(2)))


def test_the_worlds_of_dropped_simulations_are_freed():
    gc.collect()
    space()
    worlds = len(esper.list_worlds())
    for _ in range(20):
        orbiter(1).advance(0.1)
    gc.collect()
    space()
    assert len(esper.list_worlds()) <= worlds


def test_registered_components_of_other_entities_survive_saves(tmp_path):
    sim = orbiter(1)
    esper.create_entity(Ledger(["fuel"]), Position(3, 4))
    for name in ("first.yaml", "second.yaml"):
        sim.save(tmp_path / name, name="Depot")
        sim = Simulation.load(tmp_path / name)
        sim.configure(G=2)
        ((_, (ledger, place)),) = esper.get_components(Ledger, Position)
        assert (ledger, place.values(), len(sim.masses)) == (Ledger(["fuel"]), (3, 4), 2)


def test_esper_s_own_process_leaves_the_physics_alone():
    sim = orbiter(1, time=5)
    esper.process()
    sim.advance(1e9, budget=0)
    sim.delete(sim.entities[0])
    before = bits(sim)
    esper.process(0.1)
    assert bits(sim) == before
