"""What a program meets when it makes a game: events, typing slips and arcade's own types."""

import pickle

import esper
import pytest

from gravbox.components import (
    BodyError,
    Collider,
    CollisionLayer,
    Color,
    Hinge,
    Lifetime,
    Mass,
    Position,
    Spin,
)
from gravbox.game import Simulation
from gravbox.levels import LevelError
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


@pytest.mark.parametrize("made_by", ["level", "spawn", "spawn_many", "esper"])
def test_every_body_in_earth_mode_has_a_spin(made_by):
    """A ball that slides on a rough floor ends up rolling, at a rate of -v / r."""
    ball = {"mass": 1, "radius": 0.5, "position": (0, 0.5)}
    listed = [ball] if made_by == "level" else []
    sim = Simulation(mode="earth", friction=1, fluid_density=0, bodies=listed)
    if made_by == "spawn":
        sim.spawn(**ball)
    elif made_by == "spawn_many":
        sim.spawn_many(**ball | {"position": [(0, 0.5)]})
    elif made_by == "esper":
        esper.create_entity(Position(0, 0.5), Mass(1), Collider(0.5))
    (entity,) = sim.entities.tolist()
    sim.velocities[0] = 2, 0
    sim.advance(1)
    for each in (sim, pickle.loads(pickle.dumps(sim))):
        speed = each.velocities[0, 0]
        assert esper.component_for_entity(entity, Spin).rate == pytest.approx(-speed / 0.5, 1e-3)
    sim.reset()
    assert esper.component_for_entity(entity, Spin).rate == 0
    esper.component_for_entity(entity, Spin).rate = -4
    sim.advance(1)
    assert sim.positions[0, 0] > 2


@pytest.mark.parametrize("color", ["#ff0033", (1, 0, 0.2)])
def test_a_burst_has_one_place_one_layer_and_one_color(color):
    sim = Simulation(G=0)
    speeds = [[1, 0], [0, 1], [-1, 0]]
    sparks = sim.spawn_many(mass=0, position=(3, 4), velocity=speeds, layer="spark", color=color)
    assert tuple(esper.component_for_entity(sparks[0], Color)) == pytest.approx((1, 0, 0.2))
    assert sim.positions.tolist() == [[3, 4]] * 3 and sim.velocities.tolist() == speeds
    assert esper.component_for_entity(sparks[2], CollisionLayer).name == "spark"


@pytest.mark.parametrize(
    ("keys", "register"),
    [
        ({"systems": ["Unheard"]}, "register_system"),
        ({"bodies": [{"mass": 1, "components": {"Nail": {}}}]}, "register_component"),
    ],
)
def test_a_name_of_another_program_gets_no_far_fetched_suggestion(keys, register):
    with pytest.raises(LevelError, match=f"passes it to {register}$") as raised:
        Simulation(**keys)
    assert "did you mean" not in str(raised.value)
