"""What a program meets when it makes a game: events, typing slips and arcade's own types."""

import esper
import pytest

from gravbox.components import BodyError, CollisionLayer, Hinge, Lifetime, Position, Spin
from gravbox.game import Simulation
from gravbox.systems.events import Merged


def test_the_serials_of_an_event_lead_to_entities():
    sim, seen = Simulation(G=0), []
    esper.create_entity(object())  # so that entities and serials differ
    sim.bodies  # noqa: B018
    heavy = sim.spawn(mass=2, radius=1)
    sim.spawn(mass=1, radius=1, position=(3, 0), velocity=(-2, 0))
    sim.on(Merged, lambda e: seen.extend(map(sim.entities_of, (e.survivors, e.absorbed))))
    sim.advance(1)
    serial = sim.bodies.serial[0]
    assert seen == [[heavy], []] and serial != heavy
    assert sim.entities_of([0, serial, serial]) == sim.entities_of(serial) == [heavy]


def test_a_write_to_a_misspelt_field_fails():
    sim = Simulation(mode="earth")
    wheel = sim.spawn(mass=1, radius=1, position=(0, 2), spin=0)
    hinge = esper.component_for_entity(sim.add_part(hinge={"to": wheel}), Hinge)
    with pytest.raises(AttributeError, match=r"no field 'motor_spin'; it has .* spin, torque"):
        hinge.motor_spin = 3
    with pytest.raises(AttributeError, match="speed"):
        esper.component_for_entity(wheel, Spin).speed = 3


def test_a_component_unpacks():
    sim = Simulation(G=0)
    x, y = esper.component_for_entity(sim.spawn(mass=1, position=(3, 4)), Position)
    assert (x, y, *Position(1, 2, 3)) == (3, 4, 1, 2, 3)


def test_many_bodies_take_components():
    sim, places = Simulation(G=0), [(0, 0), (1, 0)]
    sparks = sim.spawn_many(Lifetime(2), CollisionLayer("spark"), mass=0, position=places)
    assert [esper.component_for_entity(x, CollisionLayer).name for x in sparks] == ["spark"] * 2
    with pytest.raises(BodyError, match="not Columnar"):
        sim.spawn_many(object(), mass=0, position=places)
    sim.advance(1.9)
    assert len(sim.bodies) == 2
    sim.advance(0.2)
    assert len(sim.bodies) == 0
