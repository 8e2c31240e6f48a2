"""A scene's document follows its edits, and is saved into the level's file."""

import re
from dataclasses import dataclass

import numpy as np
import pytest

from gravbox.components import Name, Shape, Ship, Spin
from gravbox.game import Simulation
from gravbox.game.window.editing.commands import Command, Configure, Delete, Edit, Spawn
from gravbox.game.window.maker.ship import MakeShip, PlaceShip
from gravbox.game.window.model.scene import Scene
from gravbox.levels.files.loader import load_text, locate
from gravbox.levels.files.part_writer import write_parts
from gravbox.levels.model.source import Source

SPACE = """\
# A small system
name: Mine
recenter: true
watch: Moon  # its readings
sliders:
  - {label: Mass, sets: Moon.mass, min: 0, max: 1 Mearth}  # try it
bodies:
  - name: Earth
    mass: 1 Mearth   # home
    radius: 6371 km
  - {name: Moon, mass: 1 Mmoon, density: 3.3 g/cm3, orbit: {around: Earth, a: 384400 km}}  # near
  - {name: Orbiter, mass: 0, orbit: {around: Moon, altitude: 900 km}}
  # dust
  - ring: {around: Earth, count: 5, distance: [50000 km, 60000 km]}
  - random: {count: 4, within: [1e6 km, 2e6 km], mass: 1 t}  # far
"""
EARTH = """\
mode: earth  # a workshop
obstacles:
  - ramp: {from: [-9, 1], to: [-7, 50 cm]}  # first
  - peg: {position: [-6, 1]}  # second
bodies:
  - &ball {name: A, radius: 10 cm, density: 900, position: [0, 3]}  # the model
  - {<<: *ball, name: B, position: [1, 3]}
  - {name: C, mass: 2 kg, shape: {polygon: [[0, 0], [1, 0], [0, 0.5]]}, position: [3, 2]}
  - grid: {columns: 3, spacing: 0.5, mass: 1, radius: 0.1, position: [6, 1]}  # a row
joints:
  - rod: {from: [0, 4], to: A}  # hangs
  - spring: {from: A, to: B, stiffness: 5 N/m, name: Coil}
  - hinge: {to: C, at: [3.2, 2.1]}
  - rope: {from: {index: 4}, to: {index: 6}}
emitters:
  - {position: [-3, 3], radius: 5 cm, density: 500, spread: 5 deg}  # rain
sliders:
  - {label: Coil, sets: Coil.stiffness, min: 1, max: 9}
"""


@dataclass
class Do(Command):
    action: object

    def apply(self, sim):
        self.action(sim)


@pytest.fixture
def opened(tmp_path):
    def scene(text):
        (tmp_path / "mine.yaml").write_bytes(text.encode())
        return Scene(Simulation.load(tmp_path / "mine.yaml"))

    return scene


def text_of(scene):
    return scene.history.draft.document.text


def assert_loads_to(scene):
    """To rounding, which an orbit or a joint's length may show when it is worked out again."""
    ours = scene.sim.bodies
    again = Simulation(load_text(text_of(scene).encode(), Source()))
    theirs = again.bodies
    assert again.world.rules == scene.sim.world.rules
    assert theirs.column(Name).tolist() == ours.column(Name).tolist()
    assert theirs.objects(Shape) == ours.objects(Shape)
    for column in ("position", "velocity"):
        size = abs(getattr(ours, column)).max(initial=0)
        np.testing.assert_allclose(getattr(theirs, column), getattr(ours, column), 0, 1e-12 * size)
    np.testing.assert_allclose([theirs.mass, theirs.radius], [ours.mass, ours.radius], 1e-12)
    np.testing.assert_allclose(theirs.column(Spin), ours.column(Spin), 1e-12)
    rounded = [
        re.sub(r"-?\d+\.\d+(e-\d+)?", lambda x: f"{float(x[0]):z.9f}", repr(write_parts(each)))
        for each in (ours, theirs)
    ]
    assert rounded[0] == rounded[1]


def random_command(scene, chance):
    sim = scene.sim
    bodies, earth = sim.bodies, sim.level.environment.has_ground
    reach, speed = (8, 1) if earth else (4e8, 1e3)
    place, motion = tuple(chance.uniform(0.2, 1, 2) * reach), tuple(chance.normal(0, speed, 2))
    commands = [Spawn(np.array([place]), np.array([motion]), 1.0, 0.1, np.ones(3), name="New")]
    if len(bodies):
        row, other = chance.integers(len(bodies), size=2).tolist()
        serial = bodies.serial.item(row)
        commands += [Delete(serial), Edit(serial, position=place), Edit(serial, velocity=motion)]
        commands += [Edit(serial, name=f"Named {chance.integers(3)}")]
    if len(bodies) and earth:
        rope = {"from": {"index": row + 1}, "to": {"index": other + 1}}
        pegs = (*sim.level.obstacles[chance.integers(2) :], {"peg": {"position": place}})
        commands += [
            Edit(serial, mass=chance.uniform(1, 2), angle=chance.uniform(-1, 1)),
            Configure({"gravity": chance.uniform(1, 9), "obstacles": pegs}),
            Do(lambda sim: sim.add_part(rope=rope)),
            Do(lambda sim: [sim.bodies.remove_part(key) for key in [*sim.bodies.parts][1:2]]),
        ]
    return commands[chance.integers(len(commands))]


@pytest.mark.parametrize("text", [SPACE, EARTH], ids=["space", "earth"])
@pytest.mark.parametrize("seed", range(12))
def test_after_random_edits_the_document_loads_to_the_scene(opened, text, seed):
    scene, chance = opened(text), np.random.default_rng(seed)
    for _ in range(1 + seed):
        scene.attempt(random_command(scene, chance))
        if chance.random() < 0.2:
            scene.history.undo()
    assert_loads_to(scene)
    assert all(comment in text_of(scene) for comment in re.findall("# .*", text))
    while scene.history.undos:
        scene.history.undo()
    assert text_of(scene) == text


@pytest.mark.parametrize("seed", range(3))
def test_the_document_follows_every_tool(sit, tmp_path, seed):
    (tmp_path / "mine.yaml").write_text(EARTH)
    session, chance = sit(tmp_path / "mine.yaml"), np.random.default_rng(seed)
    scene, tools = session.scene, [tool.name for tool in session.tools.available]
    for name in chance.permutation(2 * tools).tolist():
        session.tools.select(name)
        spots = [
            *scene.camera.to_screen(scene.sim.bodies.position),
            *chance.uniform(200, 700, (9, 2)),
        ]
        session.drag(*chance.choice(spots, 2).tolist())
    assert len(scene.history.undos) > 5
    assert_loads_to(scene)
    assert all(comment in text_of(scene) for comment in re.findall("# .*", EARTH))


def test_after_the_clock_has_run_a_new_mass_changes_one_key(opened):
    scene = opened(SPACE)
    scene.sim.advance(3600)
    scene.perform(Edit(1, mass=2 * scene.sim.bodies.mass[0], radius=7e6))
    expected = SPACE.replace("1 Mearth   #", "2 Mearth   #").replace("6371 km", "7000 km")
    assert text_of(scene) == expected


def test_a_new_name_is_followed_and_what_needs_a_deleted_body_is_mended(opened):
    scene = opened(SPACE)
    scene.perform(Edit(2, name="Luna"))
    assert text_of(scene) == SPACE.replace("Moon", "Luna")
    scene.perform(Delete(2))
    assert "Luna" not in text_of(scene)
    assert re.search(r"ring: .*stream: 4}\n  - random: .*# far", text_of(scene))
    assert_loads_to(scene)


def test_a_generator_that_loses_a_member_is_written_out_under_its_old_text(opened):
    scene = opened(SPACE)
    scene.perform(Delete(5))
    assert "  # Written out from {ring: {around: Earth, count: 5," in text_of(scene)
    assert_loads_to(scene)


def test_a_joint_between_bodies_that_have_moved_starts_as_it_was_made(opened):
    scene = opened(EARTH)
    scene.sim.advance(1.5)
    ball = len(scene.sim.bodies)  # the emitter's
    scene.perform(Do(lambda sim: sim.add_part(rod={"from": "B", "to": {"index": ball}})))
    again = Simulation(load_text(text_of(scene).encode(), Source())).bodies
    assert again.position[[0, 1, -1]].tolist() == scene.sim.bodies.position[[0, 1, -1]].tolist()
    assert "position: [3, 2]" in text_of(scene)


def test_a_scene_with_no_file_starts_from_a_save():
    scene = Scene(Simulation(G=1, bodies=[{"mass": 1}, {"mass": 2, "position": [1, 0]}]))
    scene.perform(Delete(1))
    assert_loads_to(scene)


def test_saving_writes_the_file_and_reloads_nothing(sit, tmp_path):
    (path := tmp_path / "mine.yaml").write_bytes(SPACE.replace("\n", "\r\n").encode())
    session = sit(path)
    scene, save = session.scene, session.bindings["save level"].action
    for radius in (7000, 8000):
        scene.perform(Edit(1, radius=radius * 1e3))
        save(session)
        assert path.read_bytes().decode() == SPACE.replace("\n", "\r\n").replace(
            "6371", f"{radius}"
        )
        for _ in range(3):
            session.frame(0.3)
        assert session.scene is scene and not scene.modified
    path.write_text("name: Theirs\n")
    save(session)
    assert path.read_text() == "name: Theirs\n"
    assert "changed by something else" in session.notices["file"].text


def test_a_shipped_level_is_saved_as_one_copy(sit):
    session, before = sit("sandbox"), locate("sandbox").read_bytes()
    for serial in (2, 3):
        session.scene.perform(Delete(serial))
        session.bindings["save level"].action(session)
    (copy,) = session.store.saved()
    assert locate("sandbox").read_bytes() == before
    assert "# Two companions" in copy.read_text() and "Tide" not in copy.read_text()
    assert "- ring:" in copy.read_text()


def test_a_copy_for_another_folder_holds_the_rows_of_its_tables(opened, tmp_path):
    (tmp_path / "rocks.csv").write_text("mass,x,y,vx,vy\n1,0,0,0,0\n2,1,0,0,1\n")
    scene = opened(text := "G: 1\nbodies:\n  - table: {file: rocks.csv}  # measured\n")
    assert text_of(scene) == text
    portable = scene.history.draft.portable.text
    assert Simulation(load_text(portable.encode(), Source())).masses.tolist() == [1, 2]
    assert "# measured" in portable


@pytest.mark.parametrize("played", [0, 3], ids=["in flight", "after its crash"])
@pytest.mark.parametrize(
    "command", [MakeShip(3, 0.2), PlaceShip(np.array([3.0, 0]), 0.2, {"mass": 0})]
)
def test_a_new_ship_takes_the_place_of_the_old_one(opened, command, played):
    scene = opened("""G: 1
bodies:
  - {name: Sun, mass: 1, radius: 0.5}
  - {name: Faller, mass: 0, position: [1, 0], thrust: 0.1}
  - {name: Moon, mass: 0, position: [5, 0], velocity: [0, 0.4]}
""")
    scene.sim.advance(played)
    scene.history.apply(command)
    level = load_text(scene.history.draft.document.text.encode(), Source())
    thrusts = Simulation(level).bodies.column(Ship)
    assert thrusts[thrusts > 0].tolist() == [0.2] and thrusts[-1] == 0.2
