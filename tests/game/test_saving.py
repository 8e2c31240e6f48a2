"""A save holds everything exactly, or says what it lacks."""

import enum
import math
from collections import deque
from dataclasses import dataclass, field
from typing import Any

import esper
import numpy as np
import pytest

from gravbox.components import Columnar
from gravbox.game import Simulation, System
from gravbox.game.saving import SaveWarning
from gravbox.game.window.model.session import Session
from gravbox.game.window.storage.files import save_scene
from gravbox.game.window.storage.save_store import SaveStore
from gravbox.levels import LevelError, register_component, register_generator

pytestmark = pytest.mark.filterwarnings("error::gravbox.game.saving.SaveWarning")


class Side(enum.Enum):
    LEFT = 1
    RIGHT = (2, "r")


@dataclass(frozen=True)
class Crate:
    weight: float
    tag: Any = None


@register_component
@dataclass
class Hold:
    anything: Any = None
    table: dict = field(default_factory=dict)
    count: int = 0
    samples: np.ndarray | None = None
    side: Side = Side.LEFT
    crates: list[Crate] = field(default_factory=list)


def reloaded(sim, folder):
    sim.save(folder / "a.yaml", overwrite=True)
    return Simulation.load(folder / "a.yaml")


def wind(stage):
    stage.acceleration[:] += 1


class Idle(System):
    def process(self):
        pass


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (lambda sim: sim.add_force(wind), r"the force wind \(use register_force\)"),
        (lambda sim: sim.add_system(Idle()), "the system Idle"),
        (
            lambda sim: sim.add_system(Idle(), replace="gravity"),
            "replacement of the system gravity",
        ),
        (lambda sim: esper.create_entity(Crate(1.0)), "unregistered component Crate"),
    ],
)
def test_what_a_file_cannot_hold_is_named_in_a_warning(tmp_path, change, says):
    sim = Simulation(bodies=[{"mass": 3}])
    change(sim)
    with pytest.warns(SaveWarning, match=says) as caught:
        assert reloaded(sim, tmp_path).masses.tolist() == [3]
    assert caught[0].filename == __file__


@pytest.mark.parametrize("level", ["leo", "earth", "hohmann"])
def test_the_window_gives_a_notice_but_not_for_its_own_systems(tmp_path, level):
    session = Session(Simulation.load(level), SaveStore(tmp_path, tmp_path))
    save_scene(session)
    assert "Saved as" in session.notices["file"].text and "incomplete" not in session.notices
    session.scene.sim.add_force(wind)
    save_scene(session)
    assert "the force wind" in session.notices["incomplete"].text


@pytest.mark.parametrize(
    "fields",
    [
        {"table": {1: 2, (3, "4"): {5.5: None}, "<<": "1"}},
        {"anything": (1, [2, (3,)], {4}, frozenset("a"), b"\xff", 1 + 2j, deque([1], 3))},
        {"anything": [math.nan, -math.inf, -0.0, 10**30, "NaN", "", "null"]},
        {"anything": {"$exact": 1}},
        {"anything": np.float32(0.1), "count": np.int8(3)},
        {"count": 1.5, "table": None},
        {"samples": np.arange(6, dtype=np.float32).reshape(2, 3)},
        {"side": Side.RIGHT, "anything": Side.LEFT},
        {"crates": [Crate(math.nan, (1, 2))], "anything": Crate(2.0)},
    ],
    ids=repr,
)
def test_fields_return_with_their_types(tmp_path, fields):
    sim = Simulation()
    sim.spawn(Hold(**fields), mass=1)
    esper.create_entity(Hold(**fields))
    reloaded(sim, tmp_path)
    assert [repr(hold) for _, hold in esper.get_component(Hold)] == [repr(Hold(**fields))] * 2


@pytest.mark.parametrize("value", [len, object(), "\ud800", np.array([None])], ids=type)
def test_a_field_that_cannot_return_is_refused_before_writing(tmp_path, value):
    sim = Simulation()
    sim.spawn(Hold(value), mass=1)
    with pytest.raises(LevelError, match=r"Hold cannot be saved \(in its field anything"):
        sim.save(tmp_path / "a.yaml")
    assert not list(tmp_path.iterdir())


def test_the_settings_of_a_save_act_or_are_refused(tmp_path):
    Simulation().save(tmp_path / "a.yaml", group="Mine")
    assert Simulation.load(tmp_path / "a.yaml").level.group == "Mine"
    with pytest.raises(LevelError, match="time: a save takes"):
        Simulation().save(tmp_path / "b.yaml", time=5)


@pytest.mark.parametrize("register", [register_component, lambda kind: kind])
def test_a_column_component_defined_again_keeps_its_column(tmp_path, register):
    def run_cell(number):
        @register
        class Tally(Columnar):
            marks: float = 0.0

            def values(self):
                return super().values()

            def version(self):
                return number

        return Tally

    sim = Simulation(bodies=[{"mass": 0}] * 2)
    sim.spawn(run_cell(1)(2), mass=0)
    kind = run_cell(2)
    sim.spawn(kind(3), mass=0)
    assert sim.bodies.column(kind).tolist() == [0, 0, 2, 3]
    found = {(part.values(), part.version()) for _, part in esper.get_component(kind)}
    assert found == {((2,), 2), ((3,), 2)}
    register_component(kind)
    assert reloaded(sim, tmp_path).bodies.column(kind).tolist() == [0, 0, 2, 3]


def test_new_fields_take_their_defaults_in_tables_and_snapshots():
    class Fin(Columnar):
        area: float = 0.0

    sim = Simulation()
    sim.spawn(Fin(2), mass=0)
    snapshot = sim.snapshot()

    class Fin(Columnar):
        angle: float = 0.5
        area: float = 0.0

    assert sim.bodies.column(Fin).tolist() == [[0.5, 2]]
    sim.restore(snapshot)
    assert sim.bodies.column(Fin).tolist() == [[0.5, 2]]


def test_a_dataclass_and_a_generator_defined_again_take_over(tmp_path):
    def run_cell(count):
        @register_component
        @dataclass
        class Badge:
            rank: int

        def some(site):
            return Simulation(bodies=[{"mass": 0}] * count).bodies

        register_generator("some", some)
        return Badge

    sim = Simulation()
    sim.spawn(run_cell(1)(2), mass=0)
    kind = run_cell(2)
    sim.spawn(kind(3), mass=0)
    assert sorted(badge.rank for _, badge in esper.get_component(kind)) == [2, 3]
    reloaded(sim, tmp_path)
    assert sorted(badge.rank for _, badge in esper.get_component(kind)) == [2, 3]
    assert len(Simulation(bodies=[{"some": {}}]).bodies) == 2
