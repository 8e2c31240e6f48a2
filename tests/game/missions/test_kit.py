"""Machines that the player builds from a kit."""

import math
import pickle

import numpy as np
import pytest

from gravbox.components import Hinge, Rope
from gravbox.game import Simulation
from gravbox.game.cli import main
from gravbox.game.missions import Refused
from gravbox.levels import LevelError

LEVEL = """\
mode: earth
fluid_density: 0
friction: 0
bounce: 0
obstacles: {peg: {position: [-2, 3], radius: 0.2}}
bodies:
  - {name: Ball, mass: 1, radius: 0.1, position: [0, 3]}
kit:
  zone: {center: [0, 2], width: 6, height: 4}
  parts:
    - ramp: {length: 2, count: 2}
    - block: {name: Plank, shape: {box: [1, 0.2]}, mass: 2, turns: true}
    - ball: {name: Stone, radius: 0.2, density: 2500}
    - rope: {longest: 2}
    - spring: {stiffness: 50}
    - hinge: {}
    - motor: {spin: 2, torque: 100}
goals:
  - enter: {body: Ball, zone: {center: [2.5, 0.2], radius: 0.5}}
limits: {time: 3}
stars: {parts: [2, 1]}
solution:
  - place: {part: Ramp, position: [0.5, 2], angle: -30 deg}
"""


@pytest.fixture
def path(tmp_path):
    (file := tmp_path / "kit.yaml").write_text(LEVEL)
    return file


@pytest.fixture
def sim(path):
    return Simulation.load(path)


def place_of(sim, name):
    return sim.positions[sim.bodies.named(name)].tolist()


def test_a_ramp_is_an_incline_and_stars_go_by_parts(sim):
    machine = sim.mission.machine
    machine.place("ramp", (0.5, 2), "-30 deg")
    sim.advance(0.45)
    before = sim.velocities[0].copy()
    sim.advance(0.1)
    assert math.dist(sim.velocities[0], before) == pytest.approx(9.81 / 2 * 0.1, rel=0.02)
    sim.advance(2)
    assert sim.mission.attempt.stars == 3
    sim.reset()
    assert machine.left("Ramp") == 1
    machine.place("Ramp", -2 + 1j)
    sim.advance(3)
    assert sim.mission.attempt.stars == 2


def test_a_rope_a_spring_and_a_motor_do_what_their_keys_say(sim):
    machine = sim.mission.machine
    machine.place("Rope", (0.05, 3), to=(1, 3))  # a ball is held by its centre
    machine.place("Plank", (-2, 1.5))
    machine.place("Motor", (-2, 1.5))
    machine.place("Stone", (2.5, 3))
    machine.place("Spring", (2.5, 3), to=(2.5, 3.9))
    mass = 2500 * 4 / 3 * math.pi * 0.2**3
    sim.advance(0.592)  # a quarter of the period of a pendulum of 1 m that starts level
    assert place_of(sim, "Ball") == pytest.approx([1, 2], abs=0.01)
    fallen = mass * 9.81 / 50 * (1 - math.cos(math.sqrt(50 / mass) * 0.592))
    assert place_of(sim, "Stone 1")[1] == pytest.approx(3 - fallen, abs=0.01)
    (motor,) = (part for part in sim.bodies.parts.values() if isinstance(part, Hinge))
    assert (motor.spin, motor.torque) == (2, 100) and place_of(sim, "Plank 1") == pytest.approx(
        [-2, 1.5], abs=0.01
    )


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        (("Ramp", (2.5, 1)), "inside the blue zone"),
        (("Ramp", (0.5, 3)), "Ball is in the way"),
        (("Ramp", (-1.5, 3)), "An obstacle is in the way"),
        (("Ramp", (0, 0)), "The floor is in the way"),
        (("Ramp", (1, 1), 1), "Plank 1 is in the way"),
        (("Plank", (0, 2)), "No Plank is left"),
        (("Rump", (0, 2)), "did you mean 'Ramp'"),
        (("Stone", (0, 2), 1), "cannot be turned"),
        (("Rope", (0, 3)), "has two ends"),
        (("Rope", (1, 2), None, (2, 2)), "would hold nothing"),
        (("Rope", (0, 3), None, (2.5, 3)), "reaches only 2 m"),
        (("Rope", (0, 3), None, (0, 4.5)), "fixed end of the Rope must lie inside"),
        (("Hinge", (2, 2)), "must go on a loose body"),
    ],
)
def test_a_part_that_cannot_go_there_changes_nothing(sim, keys, reason):
    machine = sim.mission.machine
    machine.place("Plank", (1, 1))
    with pytest.raises(Refused, match=reason):
        machine.place(*keys)
    assert len(machine.layout) == 1 and len(sim.bodies) == 2 and not sim.bodies.parts


def test_a_loose_part_is_raised_out_of_what_it_stands_on(sim):
    machine = sim.mission.machine
    machine.place("Plank", (1, 0.04))
    machine.place("Stone", (1, 0.3))
    heights = [place_of(sim, name)[1] for name in ("Plank 1", "Stone 1")]
    assert heights == pytest.approx([0.1, 0.4])


def test_joints_go_with_the_part_that_they_are_on(sim):
    machine = sim.mission.machine
    plank = machine.place("Plank", (1, 1))
    machine.place("Rope", (1.4, 1), to=(2, 2))
    machine.place("Hinge", (0.6, 1))
    machine.place("Motor", (1.1, 1.05))  # it drives the hinge
    machine.move(plank, (2, 1), "90 deg")
    assert [each.points[0] for each in machine.layout] == pytest.approx(
        [2 + 1j, 2 + 1.4j, 2 + 0.6j, 2 + 0.6j]
    )
    (rope,) = (part for part in sim.bodies.parts.values() if isinstance(part, Rope))
    assert rope.length == pytest.approx(0.6)
    machine.take_back(plank)
    assert not machine.layout and len(sim.bodies) == 1 and not sim.bodies.parts


def test_a_run_depends_only_on_the_layout(sim, path):
    machine, random = sim.mission.machine, np.random.default_rng(3)
    for _ in range(60):
        part = machine.kit.stock[random.integers(3)].title
        try:
            if machine.layout and random.random() < 0.2:
                machine.take_back(random.integers(len(machine.layout)))
            machine.place(part, random.uniform((-2, 0), (2, 3)))
        except Refused:
            sim.advance(0.2), sim.reset()
    fresh = Simulation.load(path)
    fresh.mission.machine.build(machine.layout)
    sim.advance(1), fresh.advance(1)
    assert len(machine.layout) >= 3 and np.array_equal(sim.positions, fresh.positions)


def test_the_parts_stay_once_the_clock_has_started_even_through_a_save(sim, tmp_path):
    sim.mission.machine.place("Ramp", (0.5, 2), "-390 deg")
    sim.mission.machine.place("Spring", (0, 3), to=(0, 3.9))
    sim.save(tmp_path / "waiting.yaml")
    again = Simulation.load(tmp_path / "waiting.yaml")
    again.mission.machine.take_back(1)
    assert len(again.bodies) == 2 and not again.bodies.parts
    again.advance(0.2)
    again.save(tmp_path / "running.yaml")
    for later in (again, Simulation.load(tmp_path / "running.yaml")):
        with pytest.raises(Refused, match="has started"):
            later.mission.machine.take_back(0)
        later.advance(2.5)
        assert later.mission.attempt.stars == 3
    again.save(tmp_path / "over.yaml")
    assert Simulation.load(tmp_path / "over.yaml").mission is None


def test_snapshots_pickles_and_watching_keep_the_players_parts(sim):
    machine, empty = sim.mission.machine, sim.snapshot()
    machine.place("Stone", (-1, 1))
    assert pickle.loads(pickle.dumps(sim)).mission.machine.layout == (own := machine.layout)
    for _ in range(2):
        sim.mission.watch()
        sim.advance(3)
        assert (sim.mission.attempt.state, sim.mission.attempt.stars) == ("won", 0)
        assert sim.bodies.named("Stone 1") is None
    sim.reset()
    assert machine.layout == own and sim.bodies.named("Ramp 1") is None
    sim.restore(empty)
    sim.reset()
    assert not machine.layout and len(sim.bodies) == 1 and not sim.mission.attempt.aided


def test_check_proves_it(path, capsys):
    assert main(["check", "--solve", str(path)]) == 0
    assert "the solution wins 3 stars" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("- ramp:", "- rampe:", 11, "did you mean 'ramp'"),
        ("length: 2, ", "", 11, "length: is missing"),
        ("count: 2", "count: 50", 10, "the limit is 50"),
        ("name: Stone", "name: plank", 13, "two parts are called"),
        (", width: 6, height: 4", "", 9, "has no size"),
        ("center: [0, 2]", "around: Ball", 9, "nothing moves"),
        ("part: Ramp", "part: Rump", 23, "did you mean 'Ramp'"),
        ("[0.5, 2]", "[0, 3]", 23, "Ball is in the way"),
        ("- place:", "- at: 1\n    place:", 23, "found with place"),
        (
            "bodies:",
            "bodies:\n  - {name: Ramp 2, mass: 1, radius: 1, position: [9, 1]}",
            12,
            "has a",
        ),
    ],
)
def test_a_mistake_has_its_line_and_its_cause(path, old, new, line, cause):
    path.write_text(LEVEL.replace(old, new))
    with pytest.raises(LevelError, match=rf"kit.yaml:{line}: .*{cause}"):
        Simulation.load(path)
