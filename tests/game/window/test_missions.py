"""Missions and sounds as the player meets them."""

import cmath
import json
import math

import numpy as np
import pytest
from screen import screen, xvfb  # noqa: F401

from gravbox.game import Simulation
from gravbox.game.window.editing.commands import Clear, Configure, Delete, Edit
from gravbox.game.window.missions.cards import _duration
from gravbox.game.window.missions.game import MissionGame
from gravbox.game.window.missions.record import StarRecord, campaign
from gravbox.game.window.model.introduction import Introduction
from gravbox.game.window.preview.path_preview import PathPreview
from gravbox.game.window.sound.effects import REST
from gravbox.game.window.sound.feature import add_sounds
from gravbox.game.window.sound.tones import RATE, TONES


@pytest.fixture
def play(sit):
    def start(source):
        session = sit(source)
        game = MissionGame(session, session.menus["levels"].open)
        session.frame(0)
        return session, game

    return start


def throw(session, pixels, degrees):
    pull = cmath.rect(pixels, math.radians(degrees))
    session.drag((700, 400), (700 + pull.real, 400 + pull.imag))


def run(session, seconds):
    for _ in range(round(seconds / 0.1)):
        session.frame(0.1)
    return session.scene.sim.mission and session.scene.sim.mission.attempt


def test_a_win_is_remembered_and_leads_on(play, tmp_path):
    session, game = play("basket")
    run(session, 1)
    assert game.waiting
    throw(session, 171, 45)
    assert (
        run(session, 3).stars == 3 and StarRecord(tmp_path / "progress.json").stars("basket") == 3
    )
    session.press("r")
    assert game.waiting and game.mission.attempt.launches == 0
    throw(session, 60, 80), run(session, 1), throw(session, 171, 45)
    assert run(session, 3).stars == 2 and game.record.stars("basket") == 3
    session.press("enter")
    assert session.scene.source.stem == campaign()[campaign().index("basket") + 1]


def test_a_long_drag_is_capped_and_launches_run_out(play):
    session, game = play("first-orbit")
    throw(session, 900, 60)
    assert np.hypot(*session.scene.sim.velocities[1]) == pytest.approx(9500)
    assert session.scene.sim.positions[1] == pytest.approx([-11e6 * 0.75**0.5, 5.5e6])
    for _ in range(5):
        run(session, 0.3), throw(session, 10, 0)
    assert session.scene.notices["refused"].text == "No launches are left."
    assert "no launches are left" in run(session, 13).reason and not game.record.stars(
        "first-orbit"
    )


def test_the_sandbox_is_shut_in_a_mission_and_open_after(play):
    session, _ = play("sandbox")
    before = dict(session.bindings)
    session.press("b"), session.open("deflection"), session.compiled().frame(0)
    scene = session.scene
    for command in (Clear(), Delete(2), Edit(2, velocity=(0, 9e3)), Configure({"G": 0})):
        assert not scene.perform(command)
    for key in "bqec":
        session.press(key), session.click((640, 600))
    session.click(scene.camera.to_screen(scene.sim.positions[1]), "right")
    assert scene.sim.masses.tolist() == Simulation.load("deflection").masses.tolist()
    session.open("sandbox"), session.frame(0)
    assert list(session.bindings.items()) == list(before.items())
    count = len(session.scene.sim.masses)
    session.compiled(), throw(session, 50, 0)
    assert len(session.scene.sim.masses) == count + 1


@pytest.mark.parametrize("help_", ["watched", "rewound", "edited"])
def test_help_earns_no_stars(play, help_):
    session, game = play("basket")
    if help_ == "watched":
        session.press("s", shift=True)
    elif help_ == "rewound":
        throw(session, 171, 45), run(session, 0.5), throw(session, 50, 0)
        session.undo()
    else:
        session.scene.overrides = {"bounce": "0.5"}
        session.navigator.reload(), session.compiled(), throw(session, 171, 45)
    attempt = run(session, 3)
    assert (attempt.state, attempt.aided, game.record.stars("basket")) == ("won", help_, 0)


def test_keys_steer_and_the_preview_coasts(play):
    session, game = play("hohmann")
    session.press("up")
    run(session, 1)
    sim = session.scene.sim
    assert game.mission.engine.spent == pytest.approx(0.55 * 600)
    session.scene.paused = True
    while (
        not PathPreview.of(session.scene).shown.done
        or PathPreview.of(session.scene).shown.start < sim.time
    ):
        session.frame(0)
    path = PathPreview.of(session.scene).shown.points[2]
    assert path[-1, :2] == pytest.approx(path[0, :2], abs=1e3)  # one closed lap
    session.scene.paused = False
    session.release("up")
    run(session, 1)
    assert game.mission.engine.spent == pytest.approx(0.55 * 600)


def test_escape_opens_a_pause_menu_and_quits_only_from_there(play):
    session, _ = play("basket")
    throw(session, 171, 45), run(session, 0.3), session.press("escape"), run(session, 1)
    assert session.menu and not session.finished
    assert session.scene.sim.time == pytest.approx(0.3)
    session.press("enter")
    assert run(session, 3).stars == 3
    session.press("escape"), session.frame(0), session.press("r"), run(session, 1)
    assert session.menu is None and session.scene.sim.time == 0
    session.press("escape"), session.press("escape")
    assert session.finished


def test_escape_quits_a_preset_that_follows_a_mission(play):
    session, _ = play("basket")
    session.press("1"), session.frame(0), session.press("escape")
    assert session.finished


@pytest.mark.parametrize("key", ["tab", "3", "pageup", "pagedown"])
def test_an_attempt_waits_while_another_level_is_open(play, key):
    session, _ = play("basket")
    throw(session, 171, 45), run(session, 0.3), session.press(key), session.frame(0)
    assert session.scene.source.stem != "basket"
    session.notices.choose("attempt", "Back to it"), session.frame(0)
    assert session.scene.paused and session.scene.sim.time == pytest.approx(0.3)
    session.open("basket"), session.press("space")
    assert run(session, 3).stars == 3


@pytest.mark.parametrize(("key", "shift"), [("r", False), ("s", True)])
def test_an_attempt_that_a_key_ended_can_be_brought_back(play, key, shift):
    session, game = play("basket")
    throw(session, 171, 45), run(session, 0.3), session.press(key, shift=shift), run(session, 0.1)
    session.scene.notices.choose("undo", "Bring it back")
    assert session.scene.sim.time == pytest.approx(0.3) and game.mission.attempt.launches == 1
    assert session.scene.attempt_in_progress


def test_a_drag_from_a_ball_launches_and_moves_nothing(play):
    session, game = play("first-orbit")
    earth = session.scene.camera.to_screen((0, 0))
    session.drag(earth, earth + 50)
    assert game.mission.attempt.launches == 1 and not session.scene.sim.positions[0].any()


def test_figures_have_units_and_an_orbit_names_its_heights():
    assert all(Simulation.load(name).level.si for name in campaign())
    assert Simulation.load("absorb").mission.referee.now.say(28, "time") == "28 s"
    mission = Simulation.load("hohmann").mission
    heights = mission.objectives[0].goal.requirement(mission.referee.now)
    assert heights == "Height 10 000 km to 18 000 km"
    own = Simulation(G=1, bodies=[{"mass": 1, "thrust": 1}], goals=[{"survive": 28}])
    assert own.mission.referee.now.say(28, "time") == "28 time units"


def test_a_save_carries_the_attempt_on(play):
    session, _ = play("basket")
    throw(session, 171, 45), run(session, 1), session.save(), session.navigator.open_last_save()
    session.compiled().press("space")
    assert session.scene.source.parent == session.store.saves
    assert (run(session, 2).state, session.scene.sim.mission.attempt.launches) == ("won", 1)


@pytest.mark.parametrize("damage", [b"{", b"[1]", b"\xff\xfe\x00"])
def test_a_damaged_record_is_kept(tmp_path, damage):
    (path := tmp_path / "progress.json").write_bytes(damage)
    record = StarRecord(path)
    assert record.problem and record.stars("basket") == 0 and path.read_bytes() == damage
    record.note("basket", 2)
    assert (tmp_path / "progress.damaged-1.json").read_bytes() == damage
    assert json.loads(path.read_text()) == {"basket": 2}


def test_an_unwritable_record_lasts_the_sitting(tmp_path):
    (tmp_path / "file").touch()
    record = StarRecord(tmp_path / "file" / "progress.json")
    record.note("basket", 2)
    assert record.stars("basket") == 2 and "not writable" in record.problem


def test_two_windows_keep_the_best_of_both(tmp_path):
    first, second = StarRecord(tmp_path / "progress.json"), StarRecord(tmp_path / "progress.json")
    first.note("basket", 3), first.note("hohmann", 1), second.note("basket", 1)
    assert json.loads((tmp_path / "progress.json").read_text()) == {"basket": 3, "hohmann": 1}


class Ear(list):
    works = True

    def play(self, name, volume, depth):
        assert 0 < volume <= 1
        self.append(name)


def test_events_sound_unless_muted(play):
    session, _ = play("bank-shot")
    add_sounds(session, ear := Ear())
    session.press("s", shift=True), run(session, 4)
    assert set(ear) == {"launch", "bounce", "goal", "win"}
    session.open("deflection"), session.compiled().press("s", shift=True), run(session, 6)
    assert ear[-1] == "merge"
    ear.clear(), session.press("m", shift=True), session.press("s", shift=True), run(session, 6)
    assert not ear and json.loads(session.settings.path.read_text()) == {"muted": True}


def test_a_crowd_sounds_sparingly(sit):
    balls = {"count": 40, "box": {"width": 3, "height": 3}, "position": [0, 2], "speed": 9}
    session = sit(
        mode="earth",
        bounce=1,
        borders={"width": 4, "height": 4},
        bodies=[{"random": balls | {"radius": 0.1, "mass": 1}}],
    )
    add_sounds(session, ear := Ear())
    session.scene.paused = False
    for _ in range(60):
        session.frame()
    assert 5 <= len(ear) <= 1 + 1 / REST


@pytest.mark.parametrize("name", TONES)
def test_a_tone_is_short_and_neither_clips_nor_clicks(name):
    samples = TONES[name]()
    assert len(samples) < RATE and 0.3 < abs(samples).max() <= 1
    assert abs(samples[[0, -1]]).max() < 1e-3


@pytest.mark.slow
def test_a_newcomer_finds_the_campaign_and_wins_in_the_real_window(screen, capfd):  # noqa: F811
    game = screen("sandbox")
    game.click("missions")
    game.move("level first-orbit")
    game.run("import time; time.sleep(0.7)")
    game.frames()
    shown = "[w.name for w in window.interface._context.windows if w.active]"
    assert not any("Tooltip" in name for name in game.read(shown))  # it would cover other cards
    game.click("level first-orbit")
    game.wait("scene.ready and scene.title == 'A round orbit'")
    game.drag((600, 300), (663, 410))
    game.wait("sim.mission.attempt.state != 'playing'")
    progress = game.home / "data_home" / "gravbox" / "progress.json"
    assert json.loads(progress.read_text()) == {"first-orbit": 3}
    game.click("go on")
    following = campaign()[campaign().index("first-orbit") + 1]
    game.wait(f"scene.source.stem == {following!r}")
    game.key("Escape")
    game.click("resume")
    assert game.read("[session.menu, session.finished]") == [None, False]
    game.key("Escape")
    assert game.quit() == 0 and capfd.readouterr().err == ""


def test_a_levels_own_time_is_shown_as_seconds_of_play(sit):
    assert _duration(sit(G=1, warp=4).scene, 28) == "7 s"
    assert _duration(sit(warp=4).scene, 28) == "28 s"


def test_a_description_stays_when_the_level_hands_over_its_kit(play):
    session, _ = play("bungee")
    run(session, 1)
    intro = Introduction.of(session.scene)
    assert session.tools.selected == "kit" and intro.description_left > 10
    session.tools.select("ruler")
    run(session, 1)
    assert intro.description_left <= 0
