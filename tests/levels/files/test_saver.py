from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest

from gravbox.components import Bodies, Color, Columnar, Name, Pinned, Spin, Star, Surface, Trail
from gravbox.levels import (
    LevelError,
    add_body,
    load,
    make_level,
    populate,
    register_component,
    save,
)
from gravbox.levels.files import saver

NAMES = ["No", "2001", "null", "~", "a: b", "#1", " x ", "twin", "twin"]
NAMES += ['q"\\n', "é🌍", "a\nb", "\u2028\x00\x85", "=1+1", "100%", "x,y"]


@register_component
class Dipole(Columnar):
    north: float = 0.0
    south: float = 1.0


@register_component
class Motto(Columnar):
    text: str = ""


@register_component
@dataclass
class Cargo:
    label: str
    crates: int = 0
    stops: tuple[float, ...] = ()
    notes: dict = field(default_factory=dict)
    owner: str | None = None


def scene(count, seed):
    """Every kind of component, on some bodies, with awkward values and gaps in the serials."""
    random, bodies = np.random.default_rng(seed), Bodies()
    bodies.append(count + 3)
    bodies.remove(np.array([0, 2, 5]))

    def some():
        return np.flatnonzero(random.random(count) < 0.4)

    def numbers(*shape):
        return random.standard_normal(shape) * 10.0 ** random.integers(-30, 30, shape)

    bodies.position[:], bodies.velocity[:] = numbers(count, 2), numbers(count, 2)
    bodies.mass[:], bodies.radius[:] = abs(numbers(count)), abs(numbers(count))
    bodies.put(Trail, some(), 7)
    bodies.put(Color, some(), [1 / 255, 0.2, 1])
    bodies.put(Color, some(), random.random(3) * 2)
    bodies.put(Spin, some(), [100.1, -3])
    bodies.put(Surface, some(), [0.9, np.nan])
    bodies.put(Dipole, some(), numbers(2))
    bodies.put(Motto, some(), "010")
    bodies.put(Motto, some(), "")
    bodies.put(Pinned, some())
    bodies.put(Star, some())
    bodies.put(Name, slice(0, len(NAMES)), NAMES)
    bodies.put(Name, slice(count - len(NAMES), count), NAMES)
    for serial in bodies.serial[some()].tolist():
        notes = {"n": 1, "s": "1", "x": [1.5, True, None, "true"]}
        bodies.extras[serial] = {Cargo: Cargo("12", np.int64(serial), (0.1, np.inf), notes)}
    return bodies


@pytest.mark.parametrize("mode", ["space", "earth"])
@pytest.mark.parametrize("count", [40, 400])
def test_everything_returns_exactly(tmp_path, count, mode):
    bodies = scene(count, seed=count)
    save(tmp_path / "a.yaml", make_level(mode=mode), bodies, 0.1 + 0.2)
    level = load(tmp_path / "a.yaml")
    again = populate(level)
    assert level.time == 0.1 + 0.2 and set(again.kinds) == set(bodies.kinds)
    for kind in bodies.kinds:
        np.testing.assert_array_equal(again.column(kind), bodies.column(kind), kind.__name__)
        assert kind is Color or (again.has(kind) == bodies.has(kind)).all()
    assert [again.extras.get(s) for s in again.serial] == [
        bodies.extras.get(s) for s in bodies.serial
    ]


@pytest.mark.parametrize("count", [2, 300])
def test_a_spin_gained_in_play_returns(tmp_path, count):
    grid = {"columns": count, "spacing": 3, "mass": 1, "radius": 1}
    level = make_level(mode="earth", floor=False, bodies=[{"grid": grid}])
    bodies = populate(level)
    bodies.column(Spin)[1] = 40.5, -2  # as the physics writes it, with no component added
    save(tmp_path / "a.yaml", level, bodies)
    assert (populate(load(tmp_path / "a.yaml")).column(Spin) == bodies.column(Spin)).all()
    assert not bodies.has(Spin).any()


def test_settings_return_and_do_not_act_twice(tmp_path):
    level = make_level(
        name="A: b", description="One.\nTwo.", G=1, step="auto", recenter=True, key=1, seed=5,
        borders={"width": 3, "height": 4}, warp=5, show=["orbits"], trails={"length": 9},
        watch="Gone", camera={"follow": "Gone", "rotate_with": "Here", "center": (1, 2)},
        bodies=[{"name": "Gone", "mass": 1}, {"name": "Here", "mass": 1, "position": (2, 0)}],
    )  # fmt: skip
    bodies = populate(level)
    bodies.remove(0)
    save(tmp_path / "a.yaml", level, bodies)
    again = load(tmp_path / "a.yaml")
    assert again.rules() == level.rules()
    for name in ("name", "description", "seed", "warp", "show", "trails", "si"):
        assert getattr(again, name) == getattr(level, name)
    assert (again.watch, again.camera.follow, again.camera.rotate_with) == (None, None, "Here")
    assert populate(again).position.tolist() == [[1, 0]]


def test_obstacles_and_an_empty_scene_return(tmp_path):
    fixtures = [{"ramp": {"from": (0, 1), "to": (2, 0)}}, {"peg": {"position": (1, 1)}}]
    level = make_level(mode="earth", floor=False, gravity=0, obstacles=fixtures)
    save(tmp_path / "a.yaml", level, Bodies())
    again = load(tmp_path / "a.yaml")
    assert again.rules() == level.rules() and len(populate(again)) == 0


def test_a_small_save_is_readable(tmp_path):
    level, bodies = make_level(G=1), Bodies()
    add_body(level, bodies, name="Sun", mass=2, position=(1, 0), color="gold", star=True)
    save(tmp_path / "a.yaml", level, bodies, 3)
    assert (tmp_path / "a.yaml").read_text().splitlines() == [
        "format: 1",
        "G: 1.0",
        "time: 3.0",
        "bodies:",
        "  - {name: Sun, mass: 2.0, position: [1.0, 0.0], star: true, color: gold}",
    ]


def test_format_1_loads_for_ever():
    level = load(Path(__file__).with_name("format-1.yaml"))
    bodies = populate(level)
    assert level == load(level.path)
    assert (level.time, level.G, level.camera.follow) == (12.5, 1, "Sun")
    assert [bodies.label(row) for row in range(4)] == ["Sun", "No", "body 3", 'Dust, "fine"']
    assert bodies.position.tolist() == [[0.1, -0.2], [0.1 + 0.2, 100], [1, 2], [3, 4]]
    assert bodies.velocity.tolist() == [[0, 0], [-3.16, 5e-324], [0, 1.5], [0, 1.5]]
    assert bodies.mass.tolist() == [1000, 1e-5, 0.25, 0.25]
    assert bodies.has(Star).tolist() == [True, False, False, True]
    assert bodies.column(Trail).tolist() == [2000, 10, 0, 0]


def test_another_file_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text("mine")
    with pytest.raises(FileExistsError, match="already exists"):
        save(path, make_level(), Bodies())
    assert path.read_text() == "mine"
    save(path, make_level(G=2), Bodies(), overwrite=True)
    assert load(path).G == 2 and list(tmp_path.iterdir()) == [path]


def test_a_save_that_fails_midway_leaves_the_old_file(tmp_path, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    path = tmp_path / "a.yaml"
    path.write_text("mine")
    monkeypatch.setattr(saver, "format_rows", full)
    with pytest.raises(OSError, match="No space"):
        save(path, make_level(), scene(400, 1), overwrite=True)
    assert path.read_text() == "mine" and list(tmp_path.iterdir()) == [path]


def test_no_component_is_silently_dropped(tmp_path):
    @dataclass
    class Unregistered:
        size: int

    class Opaque:
        pass

    level, bodies = make_level(), Bodies()
    bodies.append(1)
    bodies.extras[1] = {Unregistered: Unregistered(3)}
    save(tmp_path / "a.yaml", level, bodies)
    assert "Unregistered: {size: 3}" in (tmp_path / "a.yaml").read_text()
    with pytest.raises(LevelError, match="register_component"):
        load(tmp_path / "a.yaml")
    bodies.extras[1] = {Opaque: Opaque()}
    with pytest.raises(LevelError, match="Opaque cannot be saved"):
        save(tmp_path / "b.yaml", level, bodies)
    assert not (tmp_path / "b.yaml").exists()


def test_what_could_not_be_loaded_is_not_saved(tmp_path):
    bodies = Bodies()
    bodies.append(1)
    bodies.mass[0] = np.nan
    with pytest.raises(LevelError, match="body 1: mass is nan"):
        save(tmp_path / "a.yaml", make_level(), bodies)
