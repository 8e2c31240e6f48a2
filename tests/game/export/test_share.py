import numpy as np
import pytest
from PIL import Image
from screen import ctx  # noqa: F401 (a fixture)

from gravbox.game import Simulation
from gravbox.game.cli import main
from gravbox.game.epochs import start_of
from gravbox.levels.document import State
from gravbox.levels.document.standalone import standalone_text

TEXT = """\
# yaml-language-server: $schema=/home/ann/level.schema.json
G: 1  # own units
warp: 1
bodies:
  - {name: Star, mass: 1, radius: 0.1}
  - {name: Moon, mass: 0, orbit: {around: Star, a: 1}}
  - ring: {around: Star, count: 5, distance: 2}
"""
TABLE = "  - table: {file: rows.csv}\n"


@pytest.fixture
def level(tmp_path):
    (folder := tmp_path / "private").mkdir()
    (folder / "rows.csv").write_text("name,x,y,vx,vy,mass\nA,5,0,0,0.4,0\nB,6,0,0,0.3,0\n")
    (folder / "pair.yaml").write_text(TEXT + TABLE)
    return folder / "pair.yaml"


def assert_same(first, second):
    assert (first.level.name, first.world.rules) == (second.level.name, second.world.rules)
    for name in ("position", "velocity", "mass", "radius"):
        assert np.array_equal(getattr(first.bodies, name), getattr(second.bodies, name))


@pytest.mark.parametrize("table", ["", TABLE], ids=["alone", "with a table"])
@pytest.mark.parametrize(
    "overrides",
    [
        {"G": "2", "Moon.orbit.e": "0.5", "ring.count": "7"},
        {"name": "No: #1", "Moon.color": "#ff0000", "description": "007", "warp.max": "9"},
        {"Moon.orbit": "null", "Moon.position": "[4, 4]", "borders": "{width: 40, height: 30}"},
    ],
)
def test_overrides_and_tables_are_written_into_the_text(level, tmp_path, overrides, table):
    level.write_text(TEXT + table)
    ours = Simulation.load(level, overrides)
    text = standalone_text(State(ours.level, ours.bodies, 0.0), lambda x: start_of(x).bodies)
    (tmp_path / "other.yaml").write_text(text)
    theirs = Simulation.load(tmp_path / "other.yaml")
    assert_same(ours, theirs)
    assert (ours.level.warp, ours.level.description) == (
        theirs.level.warp,
        theirs.level.description,
    )
    assert "# own units" in text and "ring: {around: Star" in text


@pytest.mark.parametrize("table", ["", TABLE], ids=["alone", "with a table"])
def test_a_key_that_an_override_makes_useless_is_left_out(level, tmp_path, table):
    level.write_text(f"Accuracy: 0.01\n{TEXT}{table}")
    ours = Simulation.load(level, {"step": "0.125"})
    text = standalone_text(State(ours.level, ours.bodies, 0.0), lambda x: start_of(x).bodies)
    (tmp_path / "other.yaml").write_text(text)
    assert Simulation.load(tmp_path / "other.yaml").world.rules.step == 0.125


@pytest.mark.usefixtures("ctx")
def test_the_picture_opens_elsewhere_and_holds_nothing_else(level, tmp_path, capsys):
    out, plain = tmp_path / "out.png", tmp_path / "plain.png"
    assert main(["share", str(level), "--set", "Star.mass=2", "--out", str(out)]) == 0
    assert_same(Simulation.load(level, {"Star.mass": "2"}), Simulation.load(out))
    with Image.open(out) as picture:
        (text,) = picture.text.values()
        assert len(picture.info) == 1 and "private" not in text and "/home" not in text
    assert main(["render", str(out), "--size", "64x36", "--out", str(plain)]) == 0
    assert Image.open(plain).text == {}
    before = out.read_bytes()
    capsys.readouterr()
    for command, says in (
        (["check", plain], "no level in it"),
        (["render", out, "--out", out], "the level itself"),
        (["share", out, "--out", tmp_path / "x.jpg"], "ends in .png"),
    ):
        assert main(list(map(str, command))) == 2
        assert says in "".join(capsys.readouterr())
    assert out.read_bytes() == before


def test_a_level_that_is_too_large_is_not_blamed_on_an_option(level, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("gravbox.levels.limits.SHARED_BYTES", 10)
    assert main(["share", str(level), "--out", str(tmp_path / "a.png")]) == 2
    assert capsys.readouterr().err.startswith("the level is over the limit")
