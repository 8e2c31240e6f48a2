"""Systems and forces that a level names, and that a save keeps."""

from __future__ import annotations

import math
import pickle
import random
import sys
from dataclasses import dataclass, field

import esper
import numpy as np
import pytest
from level_files import write
from scenes import bits

from gravbox.components import Columnar
from gravbox.game import Force, ForceSystem, Simulation, System
from gravbox.game.cli import main
from gravbox.game.forecast import Forecast
from gravbox.game.saving import SaveWarning
from gravbox.game.window.model.session import Session
from gravbox.game.window.storage.save_store import SaveStore
from gravbox.game.window.storage.shared_text import shared_text
from gravbox.game.world_copy import WorldCopy
from gravbox.levels import (
    LevelError,
    load,
    make_level,
    populate,
    reference,
    register_component,
    register_force,
    register_system,
)
from gravbox.systems.events import Merged, Periapsis

pytestmark = pytest.mark.filterwarnings("error::gravbox.game.saving.SaveWarning")
BALL = [{"name": "Ball", "mass": 8, "position": (1, 0)}]


@register_system
@dataclass
class Decay(System):
    kept: float = 0.5
    times: list[float] = field(default_factory=list)
    period: float = 1.0

    def process(self):
        self.world.bodies.mass[:] *= self.kept
        self.times.append(self.world.time)


@register_system
@dataclass
class Frames(esper.Processor):
    count: int = 0

    def process(self):
        self.count += 1


@register_system
class Sideways(ForceSystem):
    def forces(self):
        return [Force(Push(2.0))]


@register_force
@dataclass
class Push:
    strength: float = 1.0

    def __call__(self, stage):
        stage.acceleration[:, 1] += self.strength

    def potential(self, stage):
        return -self.strength * stage.mass * stage.position[:, 1]


@register_component
class Grip(Columnar):
    stiffness: float = 0.0


@register_force(reads=(Grip,), longest_step=0.1)
def grip(stage):
    stage.acceleration -= stage.columns * stage.position


def reloaded(sim, folder):
    sim.save(folder / "a.yaml", overwrite=True)
    return Simulation.load(folder / "a.yaml")


def test_a_file_gives_fields_and_places(tmp_path):
    text = """
        G: 0
        systems:
          - frames
          - Decay: {kept: 0.25}
            after: Collisions
          - remove: collisions
        added_forces: [grip, Push: {strength: 0}]
        bodies: [{mass: 16, position: [1, 0], components: {Grip: {stiffness: 4}}}]
    """
    sim = Simulation.load(write(tmp_path, text))
    sim.advance(2)
    usual = [name.replace("collisions", "Decay") for name in Simulation().systems]
    assert sim.systems == [*usual, "Frames"]
    assert sim.masses.tolist() == [1] and esper.get_processor(Frames).count == 1
    assert sim.positions[0, 0] == pytest.approx(math.cos(4), abs=1e-6)
    other = Simulation.load(write(tmp_path, text), {"Decay.kept": "1", "frames.count": "7"})
    other.advance(2)
    assert other.masses.tolist() == [16] and esper.get_processor(Frames).count == 8


def test_simulations_share_no_state_with_each_other_or_the_level():
    mine = Decay()
    level = make_level(G=0, bodies=BALL, systems=[mine, Frames], added_forces=[Push(3)])
    first, second = Simulation(level), Simulation(pickle.loads(pickle.dumps(level)))
    first.advance(2)
    first.added_forces[0].strength = 9
    second.advance(1)
    assert esper.get_processor(Decay).times == [1] and mine.times == []
    assert Simulation(level).added_forces == [Push(3)] and second.level.systems == level.systems


def test_fields_go_back_with_snapshots_and_resets_and_survive_a_pickle():
    sim = Simulation(G=0, bodies=BALL, systems=["Decay", "Frames"], added_forces=["Push"])
    sim.advance(1.5)
    snapshot = sim.snapshot()
    sim.advance(2)
    straight = bits(sim)
    sim.added_forces[0].strength = 5
    for _ in range(2):
        sim.restore(snapshot)
        assert esper.get_processor(Decay).times == [1] and esper.get_processor(Frames).count == 1
        twin = pickle.loads(pickle.dumps(sim))
        twin.advance(2)
        sim.advance(2)
        assert bits(sim) == straight and twin.positions == pytest.approx(sim.positions)
    sim.reset()
    assert esper.get_processor(Decay).times == []


def test_a_force_with_unchanged_fields_gives_the_same_bits_at_any_frame_rate():
    @register_force
    @dataclass
    class Table:
        values: np.ndarray
        lookup: object

        def __call__(self, stage):
            stage.acceleration -= self.values[0] * stage.position

    results = set()
    for frames in (1, 7):
        sim = Simulation(G=0, bodies=BALL, added_forces=[Table(np.ones(3), object())])
        for frame in range(frames):
            sim.advance_to((frame + 1) / frames)
        results.add(bits(sim))
    assert len(results) == 1


def test_a_change_to_a_force_acts_at_once_and_its_potential_counts():
    sim = Simulation(G=0, bodies=BALL, added_forces=[Push(2)])
    sim.advance(1.2345)
    assert sim.energy() == pytest.approx(0, abs=1e-9)
    sim.added_forces[0].strength = 0
    sim.advance(1)
    assert sim.velocities[0, 1] == pytest.approx(2 * 1.2345, rel=1e-12)


@pytest.mark.parametrize("keys", [{"G": 0}, {"mode": "earth"}])
def test_a_save_carries_on_with_all_that_was_added(tmp_path, keys):
    sim = Simulation(bodies=[{"mass": 8, "radius": 0.1, "position": (1, 50)}], **keys)
    sim.add_system(Decay(0.9), before="gravity")
    sim.add_system(Sideways(), replace="gravity")
    sim.add_force(Push(0.1))
    sim.add_force(Push(0.2))
    sim.add_force(grip)
    sim.remove_system("trails")
    sim.advance_to(2)
    later = reloaded(sim, tmp_path)
    for each in (sim, later):
        each.advance_to(4)
        assert esper.get_processor(Decay).times == [1, 2, 3, 4]
    assert later.systems == sim.systems and later.masses.tolist() == sim.masses.tolist()
    assert later.positions == pytest.approx(sim.positions, rel=1e-9)


@pytest.mark.parametrize("seed", range(25))
def test_any_order_of_systems_comes_back(tmp_path, seed):
    draw = random.Random(seed)
    sim = Simulation(bodies=[{"mass": 1, "thrust": seed % 2 or None}])
    for system in draw.sample([Decay(), Frames(), Sideways()], 3):
        relation = draw.choice(["before", "after", "replace"])
        sim.add_system(system, **{relation: draw.choice(sim.systems)})
        if draw.random() < 0.3:
            sim.remove_system(draw.choice(sim.systems))
    kinds = list(map(type, esper._processors))
    reloaded(sim, tmp_path)
    assert list(map(type, esper._processors)) == kinds


def test_a_program_may_set_up_a_loaded_save_as_it_did_the_first_run(tmp_path):
    class Own(esper.Processor):
        def process(self):
            pass

    def set_up(sim):
        sim.add_system(Own(), replace="tides")
        sim.remove_system("collisions")
        return sim

    sim = set_up(Simulation())
    with pytest.warns(SaveWarning, match=r"system Own \(use register_system\)"):
        assert set_up(reloaded(sim, tmp_path)).systems == sim.systems


def test_a_save_warns_of_what_a_registration_does_not_cover(tmp_path):
    sim = Simulation(systems=[Sideways])
    esper.get_processor(Sideways).tally = 3
    sim.add_force(grip, longest_step=5)
    with pytest.warns(SaveWarning, match="keywords of the force grip.*make it a dataclass"):
        sim.save(tmp_path / "a.yaml")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("systems:\n- Decai", ":2: systems[1]: no system is registered as 'Decai'"),
        ("systems: [Decai]", "did you mean 'Decay'? If not, load the level from the program"),
        ("added_forces: [this.s]", "no force is registered as 'this.s'"),
        ("systems:\n- Decay:\n    kep: 1", ":3: systems[1].Decay.kep: unknown field; did you mean"),
        ("systems:\n- Decay: {kept: much}", ":2: systems[1].Decay.kept: found 'much'"),
        ("systems:\n- Decay: {period: 0}", "period: found 0; give a time above 0"),
        ("systems:\n- Decay:\n  kept: 1", ":3: systems[1].kept: stands beside 'Decay'"),
        ("systems:\n- Decay:\n  after: gravty", ":3: systems[1].after: no system is named"),
        ("systems:\n- Decay:\n  after: tides\n  before: tides", "leave one of them out"),
        ("systems:\n- Decay\n- Decay", ":3: systems[2]: there is a Decay already"),
        ("systems:\n- remove: tide", "did you mean 'tides'?"),
        ("systems:\n- after: tides", "put it in that system's entry"),
        ("systems: [[Decay]]", "give a name"),
        ("added_forces: [grip: {k: 1}]", "it has no fields"),
        ("date: 2027-01-02\nepoch: 2027-01-01\nadded_forces: [grip]", "only the built-in forces"),
    ],
)
def test_a_mistake_gets_its_line_and_a_remedy(tmp_path, capsys, text, says):
    assert main(["check", str(write(tmp_path, text))]) == 2
    assert says in capsys.readouterr().err and "this" not in sys.modules


def test_what_a_level_could_not_make_cannot_be_registered():
    class Needy(System):
        def __init__(self, sim):
            self.sim = sim

    for register, thing in (
        (register_system, Needy),
        (register_system, Push),
        (register_force, Grip),
    ):
        with pytest.raises(TypeError):
            register(thing)
    with pytest.raises(LevelError, match="Needy is not registered"):
        Simulation(systems=[Needy(None)])


def test_a_definition_that_is_run_again_takes_over(tmp_path):
    def run_cell(factor):
        @register_system
        @dataclass
        class Swell(System):
            ticks: int = 0
            period = 1

            def process(self):
                self.ticks += 1
                self.world.bodies.mass[:] *= factor

        return Swell

    level = make_level(G=0, bodies=BALL, systems=[run_cell(2)])
    old = Simulation(level)
    old.advance(1)
    kind = run_cell(3)
    with pytest.raises(ValueError, match="there is a Swell already"):
        old.add_system(kind())
    for sim, mass, ticks in ((Simulation(level), 24, 1), (reloaded(old, tmp_path), 48, 2)):
        sim.advance(1)
        assert sim.masses.tolist() == [mass] and esper.get_processor(kind).ticks == ticks


def test_previews_and_thumbnails_feel_the_forces_that_a_level_names():
    level = make_level(G=0, bodies=BALL, systems=[Sideways], added_forces=[Push(4)])
    forecast = Forecast(Simulation(level).world, 1, [1])
    forecast.advance()
    thumbnail = WorldCopy.of_level(level, populate(level))
    thumbnail.advance_to(1)
    assert [forecast.points[1][-1, 1], thumbnail.world.bodies.position[0, 1]] == pytest.approx(
        [3, 3]
    )


def test_the_window_saves_them_and_takes_away_only_its_own_systems(tmp_path):
    @register_system
    class Controls(System):
        name = "input"

    sim = Simulation(G=0, bodies=BALL, systems=[Decay(0.7), Controls])
    before, session = sim.systems, Session(sim, SaveStore(tmp_path, tmp_path))
    saved = session.store.save(session.scene)
    assert load(saved).systems == sim.level.systems
    sim.add_force(Push(3))
    assert load(write(tmp_path, shared_text(session))).added_forces[0].model == Push(3)
    session.scene.close()
    assert sim.systems == before and esper.get_processor(Controls)


@pytest.mark.parametrize("browse", [False, True])
@pytest.mark.parametrize(
    "keys", ["", "goals: [{enter: {body: Ball, zone: {center: [9, 9], radius: 1}}}]\n"]
)
def test_a_shared_document_gains_what_the_program_added_as_it_started(tmp_path, browse, keys):
    text = f"# mine\nG: 0\n{keys}bodies: [{{name: Ball, mass: 8}}]\nsystems: [Frames]\n"
    sim = Simulation.load(write(tmp_path, text))
    session = Session(sim, SaveStore(tmp_path, tmp_path), browse=browse)
    assert "systems: [Frames]" in shared_text(session)
    sim.add_force(Push(3))
    sim.add_system(Decay(0.7))
    sim.advance(2.5 if keys or browse else 0)
    theirs = Simulation.load(write(tmp_path, shared := shared_text(session)))
    assert shared.startswith("# mine") and theirs.added_forces == [Push(3)]
    assert (esper.get_processor(Decay).kept, esper.get_processor(Decay).times) == (0.7, [])
    assert theirs.masses.tolist() == [8] and esper.get_processor(Frames).count == 0


def test_the_schema_lists_what_is_registered():
    entry = reference.schema()["$defs"]["SystemEntry"]["anyOf"][1]["properties"]
    assert [*entry["Decay"]["properties"]] == ["kept", "times", "period"] and "endless" in entry


@register_system
@dataclass
class Tally(System):
    hears = Merged, Periapsis
    merges: int = 0
    laps: int = 0

    def hear(self, event):
        self.merges += isinstance(event, Merged)
        self.laps += isinstance(event, Periapsis)

    def process(self):
        pass


def test_a_named_system_hears_events_until_it_is_removed(tmp_path):
    sun, planet = {"name": "Sun", "mass": 1, "radius": 0.1}, {"mass": 0}
    planet["orbit"] = {"around": "Sun", "a": 1, "e": 0.3, "mean_anomaly": "180 deg"}
    sim = Simulation(G=1, bodies=[sun, planet, {"mass": 0, "position": (0, 0.5)}], systems=[Tally])
    sim.advance(2 * math.pi)
    sim.save(tmp_path / "tally.yaml")
    for later in Simulation.load(tmp_path / "tally.yaml"), pickle.loads(pickle.dumps(sim)):
        later.advance(2 * math.pi)
        assert (tally := esper.get_processor(Tally)) == Tally(merges=1, laps=2)
        later.remove_system("Tally")
        later.advance(2 * math.pi)
        assert tally.laps == 2
