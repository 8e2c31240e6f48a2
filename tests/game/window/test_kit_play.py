"""Building a machine with the mouse."""

import math

import pytest

from gravbox.game.window.editing.commands import Delete
from gravbox.game.window.missions.game import MissionGame
from gravbox.game.window.missions.kit_layer import LastRun
from gravbox.game.window.missions.kit_tool import Choice

KIT = {
    "zone": {"center": [0, 2], "width": 6, "height": 4},
    "parts": [{"ramp": {"length": 2}}, {"rope": {}}],
}
LEVEL = {
    "mode": "earth",
    "friction": 0,
    "bounce": 0,
    "warp": 1,
    "camera": {"center": [0, 2], "width": 12.8},
    "bodies": [{"name": "Ball", "mass": 1, "radius": 0.1, "position": [0, 3]}],
    "kit": KIT,
    "goals": [{"enter": {"body": "Ball", "zone": {"center": [2.5, 0.2], "radius": 0.5}}}],
    "limits": {"time": 3},
}


@pytest.fixture
def build(sit):
    def start(**keys):
        session = sit(**LEVEL | keys)
        machine = MissionGame(session, lambda: None).mission.machine
        session.frame(0)

        def drag(start, end, button="left"):
            session.drag(*session.scene.camera.to_screen([start, end]), button)

        return session, machine, drag

    return start


def pose(machine):
    return pytest.approx((*machine.layout[0].position, math.degrees(machine.layout[0].angle)))


def test_a_part_is_placed_moved_turned_and_taken_back(build):
    session, machine, drag = build()
    drag((-1, 1), (0, 1.02))
    assert pose(machine) == (0, 1, 0)
    drag((0, 3.12), (1, 3.8))  # the rope, which just misses the ball
    assert machine.layout[1].points == pytest.approx([3j, 1 + 3.8j])
    drag((0.3, 1), (0.8, 2))
    assert pose(machine) == (0.5, 2, 0)
    drag((1.5, 2), (-0.5, 1))
    assert pose(machine) == (-0.5, 1, -90)
    drag((-0.5, 1), (5, 1))
    assert pose(machine) == (-0.5, 1, -90) and "zone" in session.scene.notices["refused"].text
    drag((-0.5, 1), (-0.5, 1), "right")
    drag((0, 3.02), (0, 3.02), "right")
    assert not machine.layout and not session.scene.perform(Delete(1))
    session.undo(), session.undo()
    assert len(machine.layout) == 2 and len(session.scene.sim.bodies.parts) == 1


def test_trying_again_keeps_the_parts(build):
    session, machine, drag = build()
    drag((-0.3, 2.5), (1.43, 1.5))
    layout = machine.layout
    for _ in range(2):
        session.press("space")
        session.compiled().frame(0.1)
        drag((0.5, 2), (0.5, 1))
        for _ in range(30):
            session.frame(0.1)
        assert session.scene.sim.mission.attempt.stars == 3
        session.press("r")
        assert session.scene.paused and machine.building and machine.layout == layout


def test_with_a_launcher_a_drag_launches_unless_it_has_a_part(build):
    launcher = {"zone": {"center": [-4, 1]}, "speed": 5, "mass": 1, "radius": 0.1}
    session, machine, drag = build(launcher=launcher)
    Choice.of(session.scene).name = "Ramp"
    drag((-1, 1), (0, 1))
    attempt = session.scene.sim.mission.attempt
    assert len(machine.layout) == 1 and not attempt.launches
    session.gestures.move((100, 100))
    drag((-4, 2), (-3, 3))
    assert len(machine.layout) == 1 and attempt.launches == 1 and not machine.building


def test_the_path_of_the_last_run_stays_while_one_builds(build):
    session, _, _ = build(fluid_density=0)
    session.press("space")
    for _ in range(7):
        session.frame(0.1)
    session.press("r"), session.frame(0)
    heights = [y for _, y in LastRun.of(session.scene).paths["Ball"]]
    times = [math.sqrt(2 * (3 - y) / 9.81) for y in heights]
    assert times == pytest.approx([0.1, 0.2, 0.3, 0.4, 0.5, 0.6])
