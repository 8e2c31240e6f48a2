import csv
import io
import math
import os
import signal
import subprocess
import sys
from dataclasses import fields

import numpy as np
import pytest
from level_files import write

from gravbox.game import Simulation
from gravbox.game.cli import main, report
from gravbox.game.cli.output import csv_cell
from gravbox.systems.events import Shattered

CIRCLE = """
    G: 1
    bodies:
      - {name: Sun, mass: 1}
      - {mass: 0, position: [1, 0], velocity: [0, 1]}
"""
FALL = """
    G: 1
    bodies:
      - {name: A, mass: 1, radius: 0.01, position: [-0.5, 0]}
      - {name: B, mass: 1, radius: 0.01, position: [0.5, 0]}
"""
TILTED = """
    G: 1
    bodies:
      - {name: =Sun, mass: 1, radius: 0.1}
      - {name: Comet, mass: 0, orbit: {around: =Sun, a: 1, e: 0.5, inclination: 30 deg}}
"""
CONTACT = (math.sqrt(0.02 * 0.98) + math.acos(math.sqrt(0.02))) / 2  # of a radial fall
SINGULAR = FALL.replace("0.01", "0")
COMMAND = [sys.executable, "-c", "import sys, gravbox.game.cli as c; sys.exit(c.main())"]


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *options):
        status = main(["run", str(write(tmp_path, text)), *map(str, options)])
        out, err = capsys.readouterr()
        return status, out, err

    return run


def rows(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_csv_has_the_simulations_own_bits_at_each_time(run, tmp_path):
    status, out, _ = run(CIRCLE, "--until", 0.35, "--every", 0.1)
    assert status == 0 and out.startswith("time,name,x,y,vx,vy,mass,radius\n0.0,Sun,")
    tracer = [row for row in rows(out) if row["name"] == "body 2"]
    assert [row["time"] for row in tracer] == ["0.0", "0.1", "0.2", "0.3", "0.35"]
    end = [float(tracer[-1][name]) for name in ("x", "y", "vx", "vy")]
    assert end[:2] == pytest.approx([math.cos(0.35), math.sin(0.35)], abs=1e-8)
    sim = Simulation.load(tmp_path / "level.yaml")
    sim.advance_to(0.35)
    assert end == [*sim.positions[1], *sim.velocities[1]]


def test_three_dimensions_and_more_columns(run):
    status, out, _ = run(
        TILTED, "--until", 2, "--every", 0.01, "--columns", "e,inclination,primary"
    )
    assert status == 0
    assert out.startswith("time,name,x,y,z,vx,vy,vz,mass,radius,e,inclination,primary\n")
    sun, comet = rows(out)[-2:]
    assert (sun["e"], sun["primary"], comet["primary"]) == ("", "", "'=Sun")
    assert [float(comet["e"]), float(comet["inclination"])] == pytest.approx([0.5, math.pi / 6])


def test_a_terminal_shows_more_columns_with_angles_in_degrees(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    lines = run(TILTED, "--until", 1, "--columns", "inclination,primary")[1].splitlines()
    assert " ".join(lines[0].split()) == "time name x y z vx vy vz distance inclination primary"
    assert lines[1].split() == ["deg"] and lines[-1].split()[-2:] == ["30.000", "=Sun"]


def test_events_are_listed_in_order_of_time(run, tmp_path):
    path, transit = tmp_path / "events.csv", ["--transit", "Comet", "=Sun", "[-1,0,0]"]
    assert run(TILTED, "--until", 7, "--events", path, *transit)[0] == 0
    start, *middle, end, periapsis = rows(path.read_text())
    assert [start["event"], end["event"]] == ["transit_start", "transit_end"]
    assert {row["event"] for row in middle} == {"apoapsis", "transit_middle"}
    assert [float(row["time"]) for row in middle] == pytest.approx([math.pi] * 2)
    assert (periapsis["name"], periapsis["other"]) == ("Comet", "'=Sun")
    numbers = [float(periapsis[name]) for name in ("time", "distance", "speed")]
    assert numbers == pytest.approx([math.tau, 0.5, 3**0.5])


def test_times_take_units_and_a_saved_clock_carries_on(run):
    _, out, _ = run("time: 90\nbodies: [{mass: 1}]", "--until", "3 min", "--every", "1min")
    assert [row["time"] for row in rows(out)] == ["90.0", "120.0", "180.0"]
    assert len(rows(run(CIRCLE, "--until", 0)[1])) == 2


def test_a_swarm_returns_exactly(run, tmp_path):
    text = "G: 1\nbodies: [{disc: {count: 10500, total_mass: 1, outer: 1, radius: [0, 1e-9]}}]"
    _, out, err = run(text, "--until", 0)
    table = np.loadtxt(io.StringIO(out), delimiter=",", skiprows=1, usecols=range(2, 8))
    bodies = Simulation.load(tmp_path / "level.yaml").bodies
    columns = [bodies.position, bodies.velocity, bodies.mass, bodies.radius]
    assert (table == np.column_stack(columns)).all() and "approximate" in err


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", '=A("x,y")'])
def test_a_formula_stays_text(name):
    assert next(csv.reader([csv_cell(name)])) == ["'" + name]


def test_awkward_names_stay_in_one_cell(run):
    text = 'bodies: [{name: "a,\\"é\\"\\n%s", mass: 0}, {name: =1+1, mass: 0}]'
    assert [row["name"] for row in rows(run(text, "--until", 0)[1])] == ['a,"é"\n%s', "'=1+1"]


def test_a_terminal_gets_a_table_with_distances(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    text = """
        G: 1
        softening: 0.1
        step: 0.01
        integrator: taylor2
        bodies:
          - {name: Sun, mass: 1000}
          - {name: "Earth\\e", mass: 1, position: [100, 0], velocity: [0, 3.16]}
    """
    lines = run(text, "--until", 3)[1].splitlines()
    assert lines[0].split() == ["time", "name", "x", "y", "vx", "vy", "distance"]
    assert lines[-1].split() == ["3", "Earth", "99.550", "9.466", "-0.300", "3.146", "99.999"]


def test_an_si_table_has_one_unit_to_a_column(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    text = "bodies: [{mass: 0, position: [400 km, 0], velocity: [0, 2 km/s]}]"
    lines = run(text, "--until", "3 min")[1].splitlines()
    assert lines[1].split() == ["km", "km", "km/s", "km/s", "km"]
    assert lines[3].split() == [
        "3",
        "min",
        "body",
        "1",
        "400.000",
        "360.000",
        "0.000",
        "2.000",
        "0.000",
    ]


def test_a_merge_and_the_drift_are_reported(run):
    status, out, err = run(FALL, "--until", 1)
    assert status == 0 and [row["mass"] for row in rows(out)] == ["1.0", "1.0", "2.0"]
    assert "B merged into A" in err and "1 merge in all; 1 body left" in err
    assert "drift of energy" in err


def test_many_merges_are_counted_and_not_listed(run):
    text = "G: 0\nbodies: [{grid: {columns: 50, spacing: 1, mass: 1, radius: 0.6}}]"
    err = run(text, "--until", 1)[2]
    assert err.count("merged into") == 10 and "49 merges in all" in err


@pytest.mark.parametrize("count", [1, 12])
def test_break_ups_are_listed_and_then_counted(count, capsys):
    sim = Simulation(G=1)
    messages = report.Report(sim)
    event = dict.fromkeys(field.name for field in fields(Shattered))
    event |= {"time": 0, "names": ["A"], "bodies": [1], "fragments": [2, 3], "cause": "tide"}
    sim.world.events += [Shattered(**event)] * count
    sim.advance(1)
    messages.summary()
    err = capsys.readouterr().err
    assert err.count("A gave 2 fragments") == min(count, 10) and f"{count} break-up" in err


def test_a_file_name_may_start_with_a_tilde(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(CIRCLE, "--until", 1, "--out", "~copy of rows.csv")[0] == 0
    assert len(rows((tmp_path / "~copy of rows.csv").read_text())) == 4


def test_a_halt_ends_the_rows_at_the_contact(run):
    status, out, err = run(FALL, "--until", 9, "--every", 0.5, "--set", "collisions=halt")
    times = [float(row["time"]) for row in rows(out)][::2]
    assert status == 0 and times == pytest.approx([0, 0.5, CONTACT], abs=1e-6) and "Halted" in err


def test_a_singular_fall_prints_the_last_rows_and_fails(run):
    status, out, err = run(SINGULAR, "--until", 1)
    assert status == 1 and "A" in err and "B" in err
    assert float(rows(out)[-1]["time"]) == pytest.approx(math.pi / 4, abs=1e-6)


def test_the_seed_that_is_shown_repeats_the_run(run):
    text = "seed: random\nbodies: [{random: {count: 2, within: 1}}]"
    _, out, err = run(text, "--until", 0)
    setting = next(word for word in err.split() if word.startswith("seed="))
    assert run(text, "--until", 0, "--set", setting)[1] == out


@pytest.mark.parametrize(("terminal", "says"), [(False, "50% done"), (True, "50% |")])
def test_a_long_run_shows_progress(run, monkeypatch, terminal, says):
    monkeypatch.setattr(report, "PROGRESS_DELAY", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert says in run(CIRCLE, "--until", 2, "--every", 1)[2]


def test_out_replaces_a_file_on_success(run, tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("old")
    assert run(CIRCLE, "--until", 1, "--out", path)[:2] == (0, "")
    assert path.read_text() == run(CIRCLE, "--until", 1)[1]


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--until", "1 km"], "--until: found '1 km'"),
        (["--until", "1 day"], "its own units"),
        (["--until", "nan"], "--until"),
        (["--until", "-1"], "clock starts at 0"),
        (["--until", "1", "--every", "0"], "--every"),
        (["--until", "1", "--every", "1e-300"], "--every"),
        (["--until", "1e12", "--every", "1"], "--every: that would give 2e+12 rows"),
        (["--until", "1", "--columns", "a,perod"], "--columns: found the unknown quantity 'perod'"),
        (["--until", "1", "--columns", "a", "--around", "Son"], "did you mean 'Sun'"),
        (["--until", "1", "--around", "Sun"], "--around: it acts only"),
        (["--until", "1", "--transit", "a", "b", "c"], "give --events"),
        (["--until", "1", "--events", "-", "--transit", "a", "Sun", "1,0"], "--transit: no body"),
        (["--until", "1", "--set", "G=-1"], "--set G=-1"),
    ],
)
def test_bad_input_exits_2_and_touches_nothing(run, tmp_path, options, says):
    path = tmp_path / "rows.csv"
    path.write_text("old")
    status, out, err = run(CIRCLE, *options, "--out", path)
    assert (status, out, path.read_text()) == (2, "", "old") and says in err


def test_a_failed_run_keeps_the_old_file_and_its_own_rows(run, tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("old")
    status, _, err = run(SINGULAR, "--until", 1, "--out", path)
    assert (status, path.read_text()) == (1, "old") and "rows.partial-1.csv" in err
    assert len(rows((tmp_path / "rows.partial-1.csv").read_text())) == 4
    assert len(list(tmp_path.iterdir())) == 3


def test_out_is_never_the_level_or_an_impossible_place(run, tmp_path):
    level = write(tmp_path, CIRCLE)
    before = level.read_text()
    os.link(level, tmp_path / "alias.csv")
    for out in (level, tmp_path / "alias.csv", tmp_path, tmp_path / "no" / "rows.csv"):
        status, _, err = run(CIRCLE, "--until", 1, "--out", out)
        assert status == 2 and out.name in err and level.read_text() == before


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("ending", ["closed pipe", "Ctrl-C"])
def test_an_endless_run_streams_and_ends_cleanly(tmp_path, ending):
    every = "1" if ending == "closed pipe" else "1e11"
    command = [*COMMAND, "run", write(tmp_path, CIRCLE), "--until", "1e12", "--every", every]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stdout.readline().startswith("time,")
            if ending == "closed pipe":
                process.stdout.close()
            else:
                process.send_signal(signal.SIGINT)
            assert process.wait(120) == (0 if ending == "closed pipe" else 130)
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()


def test_the_table_in_earth_mode_has_no_distance_from_the_heaviest(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    text = "{mode: earth, bodies: [{mass: 1, radius: 1, position: [3, 4]}]}"
    assert run(text, "--until", 0)[1].split("\n")[0].split()[-1] == "vy"
    assert run(text, "--until", 0, "--columns", "distance")[1].split()[-1] == "5.000"
