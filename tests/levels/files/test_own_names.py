"""A program may use a name that gravbox took up later, and its levels and saves still open."""

import pytest

from gravbox import components
from gravbox.components import Bodies, Columnar
from gravbox.game import Simulation, System
from gravbox.levels import register_component, register_generator
from gravbox.levels.generators import registry
from gravbox.levels.model import components as model


class Atmosphere(Columnar):
    oxygen: float = 0.0


@pytest.fixture(autouse=True)
def _own_registries(monkeypatch):
    monkeypatch.setattr(model, "_REGISTERED", {})
    monkeypatch.setattr(registry, "GENERATORS", dict(registry.GENERATORS))


@pytest.mark.parametrize("others", [0, 300])
def test_two_components_of_one_name_are_saved_apart(others, tmp_path):
    register_component(Atmosphere)
    own, air = {"Atmosphere": {"oxygen": 0.2}}, {"density": 1.2, "scale_height": 3}
    sim = Simulation(G=1, bodies=[{"mass": 1, "radius": 1, "atmosphere": air, "components": own}])
    if others:
        sim.spawn_many(mass=0, position=[(50 + k, 0) for k in range(others)])
    sim.save(tmp_path / "save.yaml")
    bodies = Simulation.load(tmp_path / "save.yaml").bodies
    assert bodies.column(Atmosphere)[0] == 0.2
    assert bodies.column(components.Atmosphere)[0].tolist() == [1.2, 3]


def test_a_generator_may_be_named_like_a_key_of_a_body():
    def pole(site, count: int = 1):
        (bodies := Bodies()).append(count)
        bodies.position[:, 0] = range(5, 5 + count)
        return bodies

    register_generator("pole", pole)
    sim = Simulation(G=1, bodies=[{"pole": {"count": 2}}, {"mass": 1, "pole": [0, 0, 1]}])
    assert sim.positions[:, 0].tolist() == [5, 6, 0]


def test_a_name_that_two_systems_have_means_the_programs():
    class Air(System):
        name = "atmosphere"

    sim = Simulation(G=1)
    usual = sim.systems
    sim.add_system(Air())
    sim.remove_system("atmosphere")
    assert sim.systems == usual
