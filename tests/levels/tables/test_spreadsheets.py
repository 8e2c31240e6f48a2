"""`table: {file}` with CSV, as `gravbox run` writes it and as spreadsheets save it."""

import math
import os
import pickle

import numpy as np
import pytest
from level_files import write
from pytest import approx

from gravbox.components import Name, Trail
from gravbox.game import Simulation
from gravbox.game.cli import main
from gravbox.game.window.storage.watcher import POLL, Watcher
from gravbox.levels import LevelError, limits, load, make_level, populate

AU = 149_597_870_700
SUN = "{name: Sun, mass: 1 Msun, radius: 1 Rsun, position: [1 AU, 0], velocity: [0, 1 km/s]}"
CLEAN = "name,x (AU),y (AU),vx (km/s),vy (km/s),mass\nA,1.5,0,0,24.25,6e23\nÉris,-2,1250,3,0,0\n"


def level_with(folder, table, keys="", top="", first=None):
    (folder / "t.csv").write_bytes(table.encode() if isinstance(table, str) else table)
    entries = [*filter(None, [first]), f"table: {{file: t.csv, {keys}}}"]
    return write(folder, f"{top}\nbodies:\n" + "".join(f"  - {entry}\n" for entry in entries))


def read(folder, table, keys="", top="", first=None):
    return populate(load(level_with(folder, table, keys, top, first)))


def refusal(folder, *arguments, **keys):
    with pytest.raises(LevelError) as caught:
        read(folder, *arguments, **keys)
    return str(caught.value).replace(f"{folder}{os.sep}", "")


def states(bodies):
    return np.hstack([bodies.position, bodies.velocity])


def test_what_a_run_writes_comes_back_bit_for_bit_at_its_last_time(tmp_path):
    names = ["=1+1", "-x", 'a, "b";\nc', "#1", "'tis", "\tTab"]
    draws = np.random.default_rng(1).normal(size=(6, 2, 3)).tolist()
    entries = [
        {"name": name, "mass": 1 / 3, "radius": 1e-3, "position": r, "velocity": v}
        for name, (r, v) in zip(names, draws, strict=True)
    ]
    sim = Simulation(G=1, bodies=entries)
    sim.save(tmp_path / "start.yaml")
    options = ["--until", "0.3", "--every", "0.1", "--columns", "a,e,primary,spin"]
    assert main(["run", f"{tmp_path}/start.yaml", *options, "--out", f"{tmp_path}/run.csv"]) == 0
    sim.advance_to(0.3)
    bodies = read(tmp_path, (tmp_path / "run.csv").read_bytes(), top="G: 1\nwatch: =1+1")
    assert bodies.column(Name).tolist() == names
    assert states(bodies).tolist() == states(sim.bodies).tolist()
    assert (bodies.mass.tolist(), bodies.radius.tolist()) == ([1 / 3] * 6, [1e-3] * 6)


def test_derived_columns_are_passed_over_beside_states(tmp_path):
    derived = "a,e,inclination,node,periapsis_argument,true_anomaly,mean_anomaly,period,distance"
    table = f"time,name,x,y,z,vx,vy,vz,mass,radius,{derived},speed,energy,spin,Heat.joules"
    row = "0.0,A,1,2,3,4,5,6,7,8,-1,,nan,1,1,1,99,inf,1,1,-1,3,4,inf,2"
    bodies = read(tmp_path, f"{table},density,color_index\n{row}")
    assert states(bodies).tolist() == [[1, 2, 3, 4, 5, 6]]


@pytest.mark.parametrize(
    "table",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", ";").replace(".", ",").replace("6e23", "6,00E+23"),
        CLEAN.replace(",", ";").replace(".", ",").replace("1250", "1.250"),
        CLEAN.replace(",", "\t").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "My planets, 2027,,\n,,\n" + CLEAN.replace("\n", ",,\n") + ",,,,,,,\n\n# the end\n",
        '"' + CLEAN.replace(",", '","').replace("\n", '"\n"')[:-1],
        CLEAN.replace(",", " , ").replace("1250", "1 250").replace("-2", "−2"),
        CLEAN.replace("1250", '"1,250"'),
        CLEAN.replace("1250", "1250 AU"),
        "name,x,y,vx,vy,mass\n,AU,[AU],km/s,km/s,kg\n" + CLEAN.partition("\n")[2],
        CLEAN.replace("(AU)", "[au]").replace("vx (km/s)", "V_x / km/s").replace("name", "Planet"),
        CLEAN.replace("mass", "Mass (10^24 kg)").replace("6e23", "0.6"),
        CLEAN.replace("x (AU)", "x").replace("1.5", "1.5 AU").replace("-2", "-2 AU"),
        CLEAN.replace("mass", "mass,notes").replace("6e23", "6e23,red").replace("0,0\n", "0,,\n"),
    ],
)
def test_a_sheet_gives_the_same_bodies_however_it_was_saved(tmp_path, table):
    bodies = read(tmp_path, table)
    assert bodies.column(Name).tolist() == ["A", "Éris"]
    assert states(bodies).tolist() == [[1.5 * AU, 0, 0, 24250], [-2 * AU, 1250 * AU, 3000, 0]]
    assert bodies.mass == approx([6e23, 0], rel=1e-15)


@pytest.mark.parametrize(
    ("table", "line", "cause"),
    [
        (CLEAN.encode("cp1252"), 3, "CSV UTF-8"),
        (CLEAN.replace("1.5", "1,5"), 2, "decimals with a point"),
        (CLEAN.replace(",", ";").replace("1250", "0,5"), 3, "line 2 has a decimal point"),
        ("x;y;vx;vy\n0;0;0;0\n384.400;0;0;1", 3, "thousands or decimals"),
        ("x\ty\tvx\tvy\n384,400\t0\t0\t1", 2, "thousands or decimals"),
        (CLEAN.replace("1250", ""), 3, "y (AU): found nothing"),
        (CLEAN.replace("1250", "inf"), 3, "finite"),
        (CLEAN.replace("1250", "#REF!"), 3, "'#REF!'"),
        (CLEAN.replace("1250", "3 km"), 3, "heading has another unit"),
        (CLEAN.replace("6e23", "-1"), 2, "0 or more"),
        (CLEAN.replace("A,", '"A,'), 2, "quote"),
        (CLEAN[:-5], 3, "4 cells under 6"),
        (CLEAN.replace("x (AU)", "x (kg)"), 1, "which is a mass"),
        (CLEAN.replace("y (AU)", "y"), 1, "has no unit"),
        (CLEAN.replace("mass", "mas"), 1, "if it is `mass`"),
        (CLEAN.replace("mass", "Weight (kg)"), 1, "if it is `mass`"),
        (CLEAN.replace("mass", "x"), 1, "repeats the column"),
        (CLEAN.replace("mass", "z"), 1, "no column vz"),
        (CLEAN.splitlines()[0], 1, "no row"),
        ("1,2,3,4\n", 1, "start with a header"),
        ("", 1, "start with a header"),
        ("a (AU),i\n1,3\n1,17", 3, "(deg)"),
        ("a (AU),i,node (deg)\n1,3,80", 1, "has no unit"),
        ("a (AU),M\n1,3", 1, "unknown column"),
        ("a (AU),Long. asc. (deg)\n1,3", 1, "unknown column"),
        ("a,e\n1e11,0\n2.7,0", 3, "check the unit"),
        ("a (AU),e\n1,0\n1,1", 3, "give a periapsis"),
        ("q (AU),e,true_anomaly (deg)\n1,2,150", 2, "never gets there"),
        ("a (AU),epoch\n1,2460000.5", 1, "(JD)"),
        (CLEAN + "Total,-0.5,1250,3,24.25,6e23", 4, "row of totals"),
        ("a (AU),epoch\n1,2020-01-01", 2, "no `date`"),
        ("x,y,vx,vy,epoch (s)\n1,1,1,1,5", 2, "another time"),
    ],
)
def test_a_mistake_names_the_tables_file_its_line_and_the_cause(tmp_path, table, line, cause):
    found = refusal(tmp_path, table, "around: Sun", first=SUN)
    assert found.startswith(f"t.csv:{line}: ") and cause in found


def test_a_body_that_does_not_suit_the_level_is_named_by_its_line(tmp_path):
    table = "x,y,vx,vy,mass,radius\n0,2,0,0,1,1\n\n0,-5,0,0,1,1"
    assert refusal(tmp_path, table, top="mode: earth").startswith("t.csv:4: position: found y = -5")


def test_keys_fill_in_what_the_rows_leave_out(tmp_path):
    table = "x,y,vx,vy,mass,diameter,color\n0,0,0,0,2,,#f00\n9,0,0,0,,4,\n0,9,0,0,5,6,"
    bodies = read(tmp_path, table, "density: 3, color: '#00f', shared: {trail: 7}")
    assert bodies.mass == approx([2, 32 * math.pi, 5])
    assert bodies.radius == approx([(2 * math.pi) ** (-1 / 3), 2, 3])
    assert bodies.color.tolist() == [[1, 0, 0], [0, 0, 1], [0, 0, 1]]
    assert bodies.column(Trail).tolist() == [7, 7, 7]


@pytest.mark.parametrize("top", ["", "softening: 0.1 AU"])
@pytest.mark.parametrize("anomaly", ["mean_anomaly", "true_anomaly", "mean_longitude"])
def test_rows_of_elements_are_the_orbits_with_those_keys(tmp_path, anomaly, top):
    random = np.random.default_rng(2)
    names = ["periapsis", "e", "inclination", "node", "periapsis_argument", anomaly, "epoch"]
    rows = random.uniform(0, 1, (12, 7)) * [AU, 1, math.pi, 6, 6, 1.5, 1e8] + [AU, *[0] * 6]
    rows[:5, 1] = 0, 0.989, 0.9999, 1, 3
    table = "\n".join(
        ",".join(map(str, row)) for row in [[*names[:-1], "epoch (s)"], *rows.tolist()]
    )
    bodies = read(tmp_path, table, "around: Sun, mass: 1e29", top, SUN)
    orbits = (", ".join(map("{}: {}".format, names, row)) for row in rows.tolist())
    listed = "".join(f"\n  - {{mass: 1e29, orbit: {{around: Sun, {x}}}}}" for x in orbits)
    singles = populate(load(write(tmp_path, f"{top}\nbodies:\n  - {SUN}{listed}")))
    assert bodies.position == approx(singles.position, abs=1e-12 * AU)
    assert bodies.velocity == approx(singles.velocity, abs=1e-7)


@pytest.mark.parametrize(
    "table",
    [
        "Semi-major axis (AU),Eccentricity,M (deg)\n2,0.5,180",
        "q (AU),Q (AU),true anomaly (°)\n1,3,180",
        f"P (days),e,a (AU),tp (JD)\n{2**1.5 * 365.256898},0.5,,{2451545 - 2**0.5 * 365.256898}",
        f"Perihelion (AU),e,ma,epoch (TDB)\n1,0.5,{math.pi},2000-Jan-01 12:00",
    ],
)
def test_an_orbit_in_other_words(tmp_path, table):
    """The Gaussian year, of 365.256898 days, is the period at 1 AU."""
    bodies = read(tmp_path, table, "around: Sun", "date: JD 2451545", SUN)
    assert bodies.position[1] / AU == approx([1 - 3, 0], abs=1e-8)


def test_elements_need_a_primary_and_units_need_si(tmp_path):
    assert refusal(tmp_path, "a (AU)\n1").startswith(
        "level.yaml:2: bodies[1].table.around: is miss"
    )
    assert refusal(tmp_path, CLEAN, top="G: 1").startswith("t.csv:1: x (AU): found 'AU', but")


def test_a_level_reads_only_ordinary_files_in_or_below_its_folder(tmp_path):
    home, outside = tmp_path / "home", tmp_path / "outside.csv"
    (home / "data").mkdir(parents=True)
    for path in (outside, home / "data" / "t.csv"):
        path.write_text(CLEAN, encoding="utf-8")
    refused = {"../outside.csv": "own folder", outside: "own folder", "data": "ordinary file"}
    refused |= {"data/../../outside.csv": "own folder", "data/t.cvs": "did you mean 't.csv'"}
    if os.name == "posix":
        (home / "link.csv").symlink_to(outside)
        (home / "up").symlink_to(tmp_path)
        os.mkfifo(home / "pipe")
        refused |= {"link.csv": "own folder", "up/outside.csv": "own folder", "pipe": "ordinary"}
    for name, cause in refused.items():
        with pytest.raises(LevelError, match=f"level.yaml:1: .*{cause}"):
            load(write(home, f"bodies: [table: {{file: '{name}'}}]"))
    for name in ("data/t.csv", r".\data\t.csv"):
        assert len(populate(load(write(home, f"bodies: [table: {{file: '{name}'}}]")))) == 2


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="needs a path for a pipe")  # noqa: PTH112
def test_a_level_that_comes_through_a_pipe_reads_no_file(tmp_path, monkeypatch):
    text = level_with(tmp_path, CLEAN).read_bytes()
    monkeypatch.chdir(tmp_path)
    outlet, inlet = os.pipe()
    with os.fdopen(outlet, "rb"), pytest.raises(LevelError, match="has no folder"):
        with os.fdopen(inlet, "wb") as pipe:
            pipe.write(text)
        load(f"/dev/fd/{outlet}")


def test_a_level_from_python_reads_below_the_working_directory(tmp_path, monkeypatch):
    level_with(tmp_path, CLEAN)
    monkeypatch.chdir(tmp_path)
    copies = {"count": 2, "of": {"table": {"file": "t.csv"}}}
    level = make_level(bodies=[{"copies": copies}], watch="éris 2")
    assert pickle.loads(pickle.dumps(level)).bodies == level.bodies
    assert len(populate(level)) == 4
    with pytest.raises(LevelError, match="own folder"):
        make_level(bodies=[{"table": {"file": tmp_path / "t.csv"}}])


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    level = level_with(tmp_path, CLEAN)
    os.truncate(tmp_path / "t.csv", limits.TABLE_BYTES + 1)
    with pytest.raises(LevelError, match="limit of 64 MiB"):
        load(level)


def test_a_save_holds_the_bodies_and_the_watcher_sees_the_table_change(tmp_path):
    path = level_with(tmp_path, "name,a (AU),i (deg)\nComet,2,30", "around: Sun", first=SUN)
    sim = Simulation.load(path)
    sim.save(tmp_path / "save.yaml")
    watcher = Watcher(path, sim.level.source.tables)
    assert not any(watcher.changed(POLL) for _ in range(3))
    (tmp_path / "t.csv").write_text("changed")
    assert [watcher.changed(POLL) for _ in range(3)] == [False, True, False]
    assert states(Simulation.load(tmp_path / "save.yaml").bodies).tolist() == (
        states(sim.bodies).tolist()
    )


def test_a_textbooks_table_of_moons_keeps_its_names_and_its_orbits(tmp_path):
    table = "Moon\tOrbital radius (AU)\nIo\t1.5\nEuropa\t2\n"
    bodies = read(tmp_path, table, "around: Sun", first=SUN)
    assert bodies.column(Name).tolist() == ["Sun", "Io", "Europa"]
    assert bodies.position[1:, 0] == approx([2.5 * AU, 3 * AU]) and not bodies.radius[1:].any()


@pytest.mark.parametrize("cells", [("rock", "rock"), ("1", "2")])
def test_a_first_column_of_kinds_or_of_numbers_gives_no_names(tmp_path, cells):
    table = "Sort,x,y,vx,vy\n{},0,0,0,0\n{},1,0,0,0".format(*cells)
    assert not read(tmp_path, table).has(Name).any()


@pytest.mark.parametrize("heading", ["Distance from Sun (AU)", "mean distance", "Dist. [AU]"])
def test_a_distance_beside_a_period_is_not_passed_over(tmp_path, heading):
    said = refusal(tmp_path, f"name,{heading},period (yr)\nA,4,8\n", "around: Sun", first=SUN)
    assert heading in said and "if it is `a`, call it that" in said
