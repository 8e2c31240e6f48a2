"""Seeded properties of the loader, and of saving in the middle of a run."""

import random
import re
from dataclasses import replace

import numpy as np
import pytest

from gravbox.components import Color
from gravbox.game import Simulation
from gravbox.levels import LevelError, load, populate, shipped
from gravbox.levels.building.controls import is_working
from gravbox.levels.files.loader import SHIPPED, locate

SMALL = [
    name for name in shipped() if not re.search(r"count: [\d ]{4}", locate(name).read_text("utf-8"))
]
WORDS = ["", "-1", "0", "1e400", "1e-400", "nan", "[]", "{}", "[1, 2]", "{a: 1}", "null", "yes"]
WORDS += ["1,5", "3 kg", "2 AU", '"\\0"', "*x", "[[0]]", "é", "1e30", "random", "[a, a]"]


def test_no_two_shipped_levels_share_a_name():
    stems = [path.stem.casefold() for path in SHIPPED.rglob("*.y*ml")]
    assert len(set(stems)) == len(stems) == len(shipped())


@pytest.mark.parametrize("name", SMALL)
def test_a_damaged_level_is_sound_or_refused_with_a_line(tmp_path, name):
    draw, path, refused = random.Random(name), tmp_path / "level.yaml", 0
    text = locate(name).read_text("utf-8")
    values = list(re.finditer(r"(?<=: )[^\s{\[][^,}\n]*|(?<=: )\[[^\]\n]*\]|\w+(?=:)", text))
    for _ in range(20):
        value = draw.choice(values)
        path.write_text(text[: value.start()] + draw.choice(WORDS) + text[value.end() :], "utf-8")
        try:
            bodies = populate(load(path))
        except LevelError as error:
            refused += 1
            assert all(each.file and each.line for each in error.mistakes), str(error)
        else:
            bodies.check()
    assert refused


def assert_same(sim, again):
    ours, theirs = sim.bodies, again.bodies
    assert (again.time, theirs.axes) == (sim.time, ours.axes)
    assert replace(again.world.rules, dimensions=sim.world.rules.dimensions) == sim.world.rules
    # A save leaves out the slider of a joint that has broken.
    assert again.level.sliders == tuple(x for x in sim.level.sliders if is_working(ours, x))
    assert list(map(theirs.label, range(len(theirs)))) == list(map(ours.label, range(len(ours))))
    for kind in {Color, *ours.kinds, *theirs.kinds}:
        np.testing.assert_array_equal(theirs.column(kind), ours.column(kind), kind.__name__)
        assert kind.fields or (theirs.has(kind) == ours.has(kind)).all()


@pytest.mark.parametrize("name", [*SMALL, "black-hole"])
def test_a_level_saved_at_any_time_returns_and_saves_alike(tmp_path, name):
    sim = Simulation.load(name)
    if sim.mission:
        sim.mission.play(sim.level.solution)
    sim.advance(random.Random(name).uniform(0.3, 1.5) * (sim.level.warp.start or 1))
    sim.save(tmp_path / "a.yaml")
    again = Simulation.load(tmp_path / "a.yaml")
    assert_same(sim, again)
    if sim.mission and sim.mission.attempt.state == "playing":
        assert again.level.goals == sim.level.goals
        assert again.mission.attempt.launches == sim.mission.attempt.launches
        assert again.mission.engine.spent == sim.mission.engine.spent
    again.save(tmp_path / "b.yaml")
    assert_same(sim, Simulation.load(tmp_path / "b.yaml"))


@pytest.mark.parametrize("count", [12, 600])
def test_unnamed_bodies_keep_their_numbers(tmp_path, count):
    sim = Simulation(bodies=[{"grid": {"columns": count, "spacing": 1}}])
    sim.delete(sim.entities[np.random.default_rng(count).random(count) < 0.4])
    sim.save(tmp_path / "a.yaml")
    assert_same(sim, Simulation.load(tmp_path / "a.yaml"))


@pytest.mark.parametrize(("count", "serials"), [(0, []), (2, [2, 3]), (5, [2, 3, 7, 8, 9])])
def test_a_numbered_save_can_be_edited_by_hand(count, serials):
    sim = Simulation(numbering="2-3 7", bodies=[{"mass": 0}] * count)
    assert sim.bodies.serial.tolist() == serials


@pytest.mark.parametrize("text", ["0", "3 2", "2-1", "1 1", "1-3 3", "one", "1-"])
def test_numbers_must_rise(text):
    with pytest.raises(LevelError, match="give rising numbers"):
        Simulation(numbering=text)


def test_settings_may_name_a_spawned_body(tmp_path):
    sim = Simulation(G=1, bodies=[{"name": "Sun", "mass": 1}])
    sim.spawn(name="Probe", mass=0, position=(1, 0))
    sim.configure(watch="probe", camera={"follow": "Probe"})
    sim.configure(sliders=[{"label": "M", "sets": "Sun.mass", "min": 0, "max": 2}])
    sim.save(tmp_path / "a.yaml")
    level = load(tmp_path / "a.yaml")
    assert (level.watch, level.camera.follow, level.sliders[0].sets) == (
        "Probe",
        "Probe",
        "Sun.mass",
    )
    sim.delete(sim.find("Probe"))
    sim.configure(G=2)
    assert sim.world.rules.G == 2
