"""Time, the view, the keys and the HUD, with no GL."""

import pickle
import subprocess
import sys
import threading

import numpy as np
import pytest
from pytest import approx

from gravbox.components import Camera
from gravbox.game import Simulation
from gravbox.game.window.controls.bindings import Binding
from gravbox.game.window.model import warmup
from gravbox.game.window.model.introduction import Introduction
from gravbox.game.window.model.pace import Pace
from gravbox.game.window.model.scene import Scene


def test_a_long_stall_counts_as_a_tenth_of_a_second(sit):
    ball = {"mass": 1, "radius": 0.1, "position": [0, 1.1]}
    session = sit(mode="earth", fluid_density=0, bodies=[ball])
    session.press("space")
    session.frame(5.0)
    sim = session.scene.sim
    assert 0 < sim.time <= 0.1
    assert sim.positions[0, 1] == approx(1.1 - 9.81 * sim.time**2 / 2, abs=1e-4)
    before = sim.time
    session.frame(0.01)
    assert sim.time <= before + 0.01


def test_watching_does_not_change_the_bits(sit):
    session, alone = sit("sandbox"), Simulation.load("sandbox")
    session.press("space")
    for key in ["plus", "t", "f", "o", "plus", "space", "space", "minus", "home"] * 3:
        session.press(key)
        session.frame(0.037)
    alone.advance_to(session.scene.sim.time)
    assert alone.time > 1
    assert alone.positions.tobytes() == session.scene.sim.positions.tobytes()


def test_reset_leaves_nothing_behind_not_even_a_held_drag(star):
    sim = star.scene.sim
    star.press("space")
    star.frame(0.1)
    star.drag((100, 100), (150, 100))
    star.gestures.press((200, 200), "left")
    star.gestures.move((300, 200))
    star.press("r")
    assert (sim.time, sim.world.trails.written.sum()) == (0, 0)
    star.gestures.release((300, 200), "left")
    star.frame(0)
    assert sim.positions.tolist() == [[0, 0], [1, 0]]
    assert not star.scene.modified


def test_the_warp_climbs_a_ladder_between_the_levels_limits(sit):
    session, seen = sit(warp={"start": 300, "min": 10, "max": 50_000}), []
    for key in ["minus"] * 7 + ["equal"] * 14:
        session.press(key)
        seen.append(session.scene.pace.warp)
    assert seen[:7] == [200, 100, 50, 20, 10, 10, 10]
    assert seen[7:] == [20, 50, 100, 200, 300, 500, 1e3, 2e3, 5e3, 1e4, 2e4, 5e4, 5e4, 5e4]


def test_the_achieved_warp_shows_when_frames_are_slow(star):
    star.press("space")
    for _ in range(3):
        star.frame(0.5)
    assert star.readings.general["Warp"] == "1×"
    assert star.readings.general["Achieved"] == "0.2×"


def test_the_hud_reads_the_low_orbit(sit):
    details = sit("leo").readings.details
    # GM = 6.674e-11 × 5.972e24 and r = 6,771 km give v = √(GM/r), E = −v²/2 and h = rv.
    assert details["Orbit"] == "circular"
    assert details["Speed"] == "7.672 km/s"
    assert details["Energy"] == "-29.43 MJ/kg"
    assert details["Ang. momentum"] == "51 949 km²/s"
    assert details["Period"] == "92.42 min"


@pytest.mark.parametrize(("keys", "shown"), [({}, 0), ({"accuracy": 0.05}, 1), ({"step": 0.1}, 1)])
def test_drift_is_shown_where_a_level_gave_up_accuracy(sit, keys, shown):
    session = sit(G=1, bodies=[{"mass": 1}, {"mass": 1, "position": [1, 0]}], **keys)
    session.readings.refresh()
    assert ("Energy drift" in session.readings.general) == shown


def test_the_hud_says_when_massless_bodies_are_not_covered_or_not_followed(sit):
    planet = {"mass": 1e-3, "position": [5, 0], "velocity": [0, 0.4]}
    dust = {"mass": 0, "position": [1, 0], "velocity": [0, 1]}
    session = sit(G=1, bodies=[{"mass": 1}, planet, dust], integrator="leapfrog", step=0.2)
    session.scene.sim.advance(500)
    session.readings.update(60)
    assert session.readings.general["Massless drift"] == "not covered"
    assert any("step is too long" in note for note in session.readings.notes)


def test_reset_draws_anew_and_shows_the_seed(sit):
    session = sit("five-body")
    session.press("r")
    session.readings.refresh()
    again = Simulation.load("five-body", {"seed": session.readings.general["Seed"]})
    assert again.positions.tolist() == session.scene.sim.positions.tolist()


def test_a_singularity_is_a_message_and_reset_plays_on(sit):
    bodies = [{"name": "A", "mass": 1}, {"name": "B", "mass": 1, "position": [1, 0]}]
    session = sit(G=1, warp=10, bodies=bodies)
    session.press("space")
    while not session.scene.paused:
        session.frame(0.1)
    assert "A" in session.scene.notices["stopped"].text
    session.press("r")
    assert not session.scene.paused and not session.scene.notices


def test_the_camera_passes_from_an_absorbed_body_to_its_heir(sit):
    bodies = [
        {"name": "Big", "mass": 3, "radius": 1, "velocity": [1, 0]},
        {"name": "Small", "mass": 1, "radius": 0.5, "position": [1.6, 0], "velocity": [-2, 0]},
    ]
    session = sit(G=0, warp=1, camera={"follow": "Small"}, watch="Small", bodies=bodies)
    session.click((640, 360))
    session.press("space")
    session.frame(0.1)
    scene = session.scene
    assert len(scene.sim.bodies) == 1
    assert scene.camera.to_screen(scene.sim.positions[0]) == approx([640, 360])
    assert session.readings.subject == "Big"
    session.save()
    assert len(Simulation.load(session.store.saved()[0]).bodies) == 1
    middle = scene.camera.middle
    session.press("delete")
    session.frame(0)
    assert scene.camera.middle == middle


@pytest.mark.parametrize("seed", range(5))
def test_zoom_keeps_the_point_under_the_pointer(seed):
    random = np.random.default_rng(seed)
    center, origin = (tuple(pair) for pair in random.normal(size=(2, 2)))
    camera = Camera(center, 50, origin=origin, angle=random.uniform(-3, 3))
    at = tuple(random.uniform(0, 700, 2))
    under = camera.to_world(at)
    camera.zoom(random.uniform(0.1, 10), at)
    assert camera.to_screen(under) == approx(at)


def test_a_level_with_no_camera_frames_the_whole_orbit(sit):
    comet = {"mass": 0, "orbit": {"around": "Sun", "a": 10, "e": 0.9}}
    camera = sit(G=1, bodies=[{"name": "Sun", "mass": 1}, comet]).scene.camera
    (left, _), (right, _) = camera.to_screen([(-19, 0), (1, 0)])
    assert 0 < left < 200 and 1080 < right < 1280


def test_no_key_has_two_meanings_and_a_users_key_wins(star):
    keys = [key for binding in star.bindings.values() for key in binding.keys.split()]
    assert len(keys) == len(set(keys))
    star.bindings["mine"] = Binding("k", "Mine", lambda session: session.toggle_menu("help"))
    star.press("k", shift=True)
    assert star.menu is star.menus["help"]
    assert star.bindings.rows()["More"] == {"Mine": ["K"]}
    star.press("escape")
    assert not star.finished
    star.press("escape")
    assert star.finished


def test_time_waits_for_the_compiler_but_edits_do_not(monkeypatch, star):
    go = threading.Event()
    monkeypatch.setattr(warmup, "warm_up", lambda _: go)
    star.open("leo")
    try:
        star.drag((100, 100), (150, 100))
        star.frame(0.1)
        assert (star.scene.sim.time, len(star.scene.sim.bodies)) == (0, 3)
        assert Introduction.of(star.scene).waited == 0.1
    finally:
        go.set()
    star.compiled().frame(0.01)
    assert star.scene.sim.time > 0


def test_the_simulation_comes_back_as_it_went_in():
    sim = Simulation.load("leo")
    before = sim.systems
    scene = Scene(sim)
    assert sim.systems == ["input", *before, "camera"]
    scene.close()
    assert pickle.loads(pickle.dumps(sim)).systems == before


def test_with_no_screen_play_says_so_in_one_line_and_imports_no_arcade():
    code = """if True:
        import os, sys
        os.environ.pop("DISPLAY", None), os.environ.pop("ARCADE_HEADLESS", None)
        sys.platform = "linux"
        from gravbox.game import play
        from gravbox.game.window import NoScreenError
        try:
            play(None)
        except NoScreenError as error:
            print(error, "arcade" in sys.modules)
    """
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "`gravbox run" in said and said.endswith("False\n") and said.count("\n") == 1


@pytest.mark.parametrize(("natural", "start"), [(1, 1), (0.23, 0.2), (40, 50), (900, 1000)])
def test_a_level_with_no_warp_starts_at_the_round_one_nearest_to_its_own_pace(natural, start):
    assert Pace(Simulation().level, natural).warp == start


def test_the_achieved_warp_shows_for_a_lasting_lag_and_not_for_a_stall(star):
    star.scene.paused = False

    def shown_after(*warps):
        shown = []
        for warp in warps:
            star.scene.pace.measure(1.0, warp)
            star.readings.update(1.0)
            shown.append("Achieved" in star.readings.pressing)
        return shown

    assert not any(shown_after(0.1, 1, 1, 1, 1, 0.1, 0.1, 1, 1, *[0.93] * 5))
    assert shown_after(0.5, 0.5, 0.5)[-1]
    assert all(shown_after(1, *[0.93] * 5))  # neither one good moment nor a near miss ends it
    assert not shown_after(1, 1, 1)[-1]


@pytest.mark.parametrize(("warp", "achieved", "is_told"), [(1, 0.01, True), (100, 1, False)])
def test_a_scene_that_looks_frozen_says_why(star, warp, achieved, is_told):
    star.scene.paused, star.scene.pace.warp = False, warp
    for _ in range(3):
        star.scene.pace.measure(1.0, achieved)
    star.readings.update(60)  # one stall is no crawl
    assert not star.readings.notes
    for _ in range(30):
        star.readings.update(0.1)
    assert any("crawls" in note for note in star.readings.notes) == is_told
