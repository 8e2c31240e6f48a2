"""Levels whose states hold at another time than their date, and real bodies."""

import math
import pickle

import numpy as np
import pytest
from level_files import mistakes

from gravbox.components import Spin
from gravbox.game import Simulation
from gravbox.game.cli import main
from gravbox.levels import LevelError

GM, DAY = 3.986e14, 86400
EARTH = {"name": "Earth", "gm": GM, "radius": 6e6, "spin": 1e-5}
MOON = {"mass": 0, "orbit": {"around": "Earth", "period": 8 * DAY}}
REAL = [{"name": name, "real": True} for name in ("Sun", "Earth")]


@pytest.mark.parametrize("days", [3, -3, 0])
def test_loading_runs_from_the_epoch_to_the_date(days):
    sim = Simulation(epoch="JD 2460000", date=f"JD {2460000 + days}", bodies=[EARTH, MOON])
    turned = math.tau * days / 8
    way = np.array([math.cos(turned), math.sin(turned)])
    assert sim.time == 0 and sim.positions[1] / math.hypot(*sim.positions[1]) == pytest.approx(way)
    assert sim.velocities[1] @ [-way[1], way[0]] == pytest.approx(math.hypot(*sim.velocities[1]))
    assert sim.bodies.column(Spin)[0, 0] == pytest.approx(1e-5 * days * DAY)


def test_a_save_has_no_epoch_and_keeps_the_calendar(tmp_path):
    sim = Simulation(epoch="2020-01-01", date="2020-01-05", bodies=[*REAL, MOON])
    sim.advance_to("2020-01-06 12:00")
    sim.advance_to(sim.date)
    sim.save(tmp_path / "a.yaml")
    text = (tmp_path / "a.yaml").read_text("utf-8")
    assert "epoch" not in text and "real" not in text
    for again in (Simulation.load(tmp_path / "a.yaml"), pickle.loads(pickle.dumps(sim))):
        assert again.date == "2020-01-06 12:00" and (again.positions == sim.positions).all()
    with pytest.raises(ValueError, match="`date` cannot change"):
        sim.configure(date="2021-01-01")


def test_a_few_real_bodies_stand_where_they_do_among_all_and_can_be_changed_and_orbited():
    whole = Simulation.load("solar-system", {"date": "2026-12-01", "Earth.mass": "1 Mjup"})
    few = Simulation(date="2026-12-01", bodies=[*REAL, MOON])
    assert (few.positions[:2] == whole.positions[[0, 3]]).all()
    assert whole.masses[3] / few.masses[1] == pytest.approx(317.8, abs=0.1)
    radius = (398600.4355e9 * (8 * DAY / math.tau) ** 2) ** (1 / 3)
    assert math.dist(*few.positions[1:]) == pytest.approx(radius)
    with pytest.raises(LevelError, match="only for a body that a level lists"):
        few.spawn(name="Mars", real=True)


def test_a_contact_cannot_be_undone():
    rising = {"name": "Rock", "mass": 0, "position": [7e6, 0], "velocity": [1e3, 0]}
    with pytest.raises(LevelError, match=r"epoch: .* run back for only .*Rock"):
        Simulation(epoch="2020-01-02", date="2020-01-01", bodies=[EARTH, rising])


AIR = "{mass: 6e24, radius: 6e6, atmosphere: {density: 1, scale_height: 8 km}}"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("bodies: [{name: Mars, real: true}]", "real: needs the level's `date`"),
        ("date: today\nbodies: [{name: Marz, real: true}]", "did you mean 'Mars'"),
        ("date: today\nbodies: [{real: true}]", "needs a `name`"),
        ("date: today\nbodies: [{name: Mars, real: true, position: [1, 0]}]", "the date sets"),
        ("date: today\ntime: 1e30\nbodies: [{name: Mars, real: true}]", "time: lies beyond"),
        ("date: today\nbodies: [{copies: {count: 2, of: {name: Mars, real: true}}}]", "itself"),
        (
            f"date: 2020-01-01\nepoch: 2020-01-02\nbodies: [{AIR}, {{mass: 1, radius: 1}}]",
            "date: lies before `epoch`, and drag cannot be run backwards",
        ),
    ],
)
def test_what_cannot_be_brought_to_its_date_is_refused(tmp_path, text, words):
    (found,) = mistakes(tmp_path, text)
    assert words in found and found.startswith("level.yaml:")


def test_until_takes_a_date(capsys):
    command = ["run", "solar-system", "--set", "date=2027-01-01", "--until"]
    assert main([*command, "2027-01-03"]) == 0
    last_row = capsys.readouterr().out.splitlines()[-1]
    assert float(last_row.split(",")[0]) == pytest.approx(2 * DAY, abs=1e-3)
    assert main([*command, "2026-01-01"]) == 2
    assert "--until: found 2026-01-01, but the calendar stands at" in capsys.readouterr().err
