"""What a level or a command is given has an effect, or is refused."""

import numpy as np
import pytest
from level_files import mistakes, write

from gravbox.game import Simulation
from gravbox.game.cli import main
from gravbox.levels import LevelError, load, make_level, populate

SHIP = "bodies: [{name: A, mass: 1, thrust: 1}]\n"
RING = "count: 3, distance: 9"
PEGS = "position: [0, 1], rows: 2, spacing: 1"
TABLE = "columns: [mass, radius, has BlackHole], rows: '1,5,1'"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("bodies: [{mass: 1, radius: 5, black_hole: true}]", "radius"),
        ("bodies: [{mass: 1, density: 5, black_hole: true}]", "radius"),
        ("bodies: [{mass: 1, radius: 5, components: {BlackHole: {}}}]", "radius"),
        (f"bodies: [{{ring: {{{RING}, mass: 1, radius: 1, black_hole: true}}}}]", "radius"),
        (f"bodies: [{{table: {{{TABLE}}}}}]", "radius"),
        ("integrator: kepler\nbodies: [{mass: 1, black_hole: true}]", "black_hole"),
        ("bodies: [{mass: 1, components: {Mass: {mass: 2}}}]", "components"),
        ("bodies: [{mass: 1, pinned: true, thrust: 1}]", "thrust"),
        (f"bodies: [{{ring: {{{RING}, pinned: true, speed: 2}}}}]", "speed"),
        (f"bodies: [{{ring: {{{RING}, pinned: true, velocity: [1, 0]}}}}]", "velocity"),
        (f"bodies: [{{ring: {{{RING}, mass: 1, total_mass: 5}}}}]", "total_mass"),
        (f"bodies: [{{ring: {{{RING}, speed: 0, dispersion: 0.1}}}}]", "dispersion"),
        ("bodies: [{ring: {count: 3, distance: [1, 2], start_angle: 1}}]", "start_angle"),
        ("bodies: [{random: {count: 3, within: 1, direction: inward}}]", "direction"),
        ("bodies: [{cluster: {count: 3, size: 1, virial: 0, rotation: 1}}]", "rotation"),
        ("bodies: [{grid: {columns: 3, spacing: 1, row_spacing: 2}}]", "row_spacing"),
        (f"mode: earth\nobstacles: [{{pegs: {{{PEGS}, stagger: false}}}}]", "stagger"),
        ("mode: earth\nfloor: false\nborders: {width: 1, height: 1}", "floor"),
        ("mode: earth\nshow: [orbits]", "show"),
        ("step: 1\naccuracy: 0.1", "accuracy"),
        ("hint: Aim high.", "hint"),
        ("systems: [endless]", "systems"),
        ("bodies: [{mass: 1, components: {'gravbox:Forager': {}}}]", "bodies"),
        ("limits: {time: 5}", "limits"),
        ("steering: fixed", "steering"),
        (SHIP + "goals: [{survive: 5}]\nlimits: {launches: 2}", "launches"),
        (SHIP + "goals: [{survive: 5}, {avoid: {target: A, hold: 1}}]", "hold"),
        (
            "bodies: [{name: A, mass: 1, black_hole: true}]\n"
            "sliders: [{label: R, sets: A.radius, min: 1, max: 2}]",
            "sets",
        ),
    ],
)
def test_a_key_with_no_effect_is_refused(tmp_path, text, key):
    (found,) = mistakes(tmp_path, text)
    assert f"{key}: " in found and found.startswith("level.yaml:")


def test_a_black_hole_may_give_its_horizon():
    hole = {"mass": "1 Msun", "radius": "2.953 km", "black_hole": True}
    assert populate(make_level(bodies=[hole])).radius == pytest.approx(2953.25, abs=0.01)


def test_a_save_may_hold_keys_that_do_nothing_now(tmp_path):
    text = """
        format: 1
        G: 1.0
        c: 2.0
        step: 0.1
        accuracy: 0.01
        steering: fixed
        time: 0.0
        bodies:
          - {mass: 1.0, radius: 2.0, position: [0.0, 0.0], black_hole: true}
    """
    assert populate(load(write(tmp_path, text))).radius == 0.5


def test_a_setting_may_be_overruled_later_but_not_given_in_vain(tmp_path):
    sim = Simulation.load(write(tmp_path, "accuracy: 0.1"), {"step": "2"})
    sim.configure(step=1)
    assert sim.world.rules.step == 1
    assert "fixed step" in mistakes(tmp_path, "step: 1", {"accuracy": "0.1"})[0]


@pytest.mark.parametrize(
    "override",
    ["Hole.radius=5", "hint=Aim", "steering=fixed", "Rock.drag_coefficient=2", "Rock.thrust=1"],
)
def test_an_override_of_a_save_acts_or_is_refused(tmp_path, override):
    text = """
        format: 1
        G: 1.0
        c: 2.0
        limits: {time: 1}
        time: 0.0
        bodies:
          - {name: Hole, mass: 1.0, radius: 2.0, black_hole: true}
          - {name: Rock, mass: 1.0, position: [9, 0], pinned: true}
    """
    (found,) = mistakes(tmp_path, text, dict([override.split("=")]))
    assert found.startswith(f"--set {override}: ")
    assert populate(load(write(tmp_path, text), {"Hole.mass": "2"})).radius[0] == 1


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ({"step": 1}, {"accuracy": 0.1}),
        ({"mode": "earth", "borders": {"width": 1, "height": 1}}, {"floor": False}),
        ({}, {"hint": "Aim high."}),
    ],
)
def test_a_program_cannot_give_a_setting_in_vain(first, later):
    with pytest.raises(LevelError, match=f"{min(later)}: "):
        Simulation(**first, **later)
    with pytest.raises(LevelError, match=f"{min(later)}: "):
        Simulation(**first).configure(**later)


@pytest.mark.parametrize("settings", [{"seed": 4}, {"Time": 3}, {"systems": [{"remove": "tides"}]}])
def test_configure_refuses_what_acts_only_at_the_start(settings):
    with pytest.raises(ValueError, match="cannot change"):
        Simulation().configure(**settings)


def test_a_log_range_and_a_dispersion_act_in_every_generator():
    scattered = {"count": 2000, "within": {"min": 1, "max": 100, "log": True}}
    distance = np.hypot(*populate(make_level(bodies=[{"random": scattered}])).position.T)
    assert np.median(distance) == pytest.approx(10, rel=0.15)
    belt = {"count": 2000, "distance": [1, 2], "speed": 3, "dispersion": 0.1}
    speed = np.hypot(*populate(make_level(bodies=[{"ring": belt}])).velocity.T)
    assert speed.std() == pytest.approx(0.3, rel=0.1)


@pytest.mark.parametrize(
    "words",
    [
        "plot leo --until 1 --out a.png --set show=grid",
        "plot leo --until 1 --out a.png --set Satellite.trail=5",
        "run leo --until 1 --set camera.width=4AU",
        "render leo --out a.png --fps 5",
        "render leo --out a.png --seconds 5",
        "render leo --out a.gif --until 5 --set warp=3",
    ],
)
def test_a_command_refuses_what_it_would_ignore(tmp_path, monkeypatch, capsys, words):
    monkeypatch.chdir(tmp_path)
    assert main(words.split()) == 2
    assert "does nothing" in capsys.readouterr().err and not list(tmp_path.iterdir())
