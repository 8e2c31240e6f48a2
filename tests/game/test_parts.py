"""Joints and shapes as esper entities and components."""

import math
import pickle

import esper
import numpy as np
import pytest

from gravbox.components import GROUND, Anchor, Rod, Shape, Spring
from gravbox.game import Simulation


@pytest.fixture
def hung():
    sim = Simulation(mode="earth")
    bob = sim.spawn(mass=1, radius=0.1, position=(0, 2))
    rod = esper.create_entity(Rod(Anchor(GROUND, (0, 3)), Anchor(1), length=1))
    sim.advance(0.01)
    return sim, bob, rod


@pytest.mark.parametrize("how", ["sim", "esper", "columns"])
def test_a_joint_goes_with_its_body_and_comes_back_with_it(hung, how):
    sim, bob, rod = hung
    snapshot = sim.snapshot()
    {"sim": sim.delete, "esper": esper.delete_entity, "columns": lambda _: sim.bodies.remove(0)}[
        how
    ](bob)
    assert not sim.bodies.parts and not esper.entity_exists(rod)
    sim.restore(snapshot)
    assert [part for _, part in esper.get_component(Rod)] == list(sim.bodies.parts.values()) != []


def test_a_change_to_a_joint_is_an_edit_and_rewinds(hung):
    sim, _, rod = hung
    snapshot = sim.snapshot()
    assert not sim.world.edited()
    esper.component_for_entity(rod, Rod).length = 2
    assert sim.world.edited()
    sim.restore(snapshot)
    assert esper.component_for_entity(rod, Rod).length == 1 and not sim.world.edited()


def test_joints_are_added_and_removed_from_either_side_and_pickle(hung):
    sim, _, rod = hung
    sim.bodies.add_part(Spring(Anchor(), Anchor(1), length=1, stiffness=2))
    sim = pickle.loads(pickle.dumps(sim))
    assert [type(part) for part in sim.bodies.parts.values()] == [Rod, Spring]
    esper.delete_entity(rod)
    assert list(sim.bodies.parts.values()) == [part for _, part in esper.get_component(Spring)]


@pytest.mark.parametrize("sides", [3, 4, 7, 40])
def test_a_regular_polygon_has_its_textbook_figures(sides):
    turns = -math.tau * np.arange(sides) / sides
    shape = Shape.polygon(2 * np.column_stack([np.cos(turns), np.sin(turns)]) + (1e6, 5))
    half = math.pi / sides
    assert shape.area == pytest.approx(2 * sides * math.sin(2 * half))
    assert shape.inertia == pytest.approx(2 * (1 - 2 / 3 * math.sin(half) ** 2))
    assert shape.radius == pytest.approx(2)
    assert shape.thickness == pytest.approx(
        2 * math.cos(half) + 2 * (1 if sides % 2 else math.cos(half))
    )
