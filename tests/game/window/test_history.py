"""Undo, redo and the timeline."""

import numpy as np
import pytest
from pytest import approx

from gravbox.game import Simulation
from gravbox.game.window.editing import history, timeline
from gravbox.game.window.editing.commands import Configure, Restore
from gravbox.game.window.inspector.readings import Readings
from gravbox.game.window.model.session import Session
from gravbox.game.window.rules_of_play import add_rules_of_play


def bits(session):
    sim = session.scene.sim
    return sim.time, sim.positions.tobytes(), sim.velocities.tobytes(), sim.masses.tobytes()


def play(session, frames):
    session.scene.paused = False
    for _ in range(frames):
        session.frame(0.1)
    session.scene.paused = True


def seek(session, time):
    session.scene.seek(time)
    while session.scene.replaying:
        session.frame()


@pytest.mark.parametrize("seed", range(3))
def test_any_time_on_the_timeline_has_the_bits_that_it_had_edits_and_merges_included(sit, seed):
    session, random, seen = sit("sandbox"), np.random.default_rng(seed), []
    for _ in range(8):
        start = random.uniform((400, 150), (900, 600))
        session.drag(start, start + random.uniform(20, 50, 2))
        for _ in range(random.integers(1, 12)):
            seen.append(bits(session))
            play(session, 1)
    for k in random.permutation(len(seen)):
        seek(session, seen[k][0])
        assert bits(session) == seen[k]


def test_playing_on_from_a_rewind_gives_the_same_bits(sit):
    session, alone = sit("pythagorean"), Simulation.load("pythagorean")
    play(session, 30)
    seek(session, 0.37 * session.scene.sim.time)
    play(session, 40)
    alone.advance_to(session.scene.sim.time)
    assert alone.positions.tobytes() == session.scene.sim.positions.tobytes()
    assert session.scene.history.span == (0, alone.time)


def test_single_steps_go_both_ways(star):
    for key, frames in [("period", 1), ("period", 2), ("comma", 1), ("comma", 0), ("comma", 0)]:
        star.press(key)
        star.frame()
        time = frames / 60
        assert star.scene.sim.positions[1] == approx([np.cos(time), np.sin(time)], abs=1e-9)


def test_every_kind_of_edit_is_undone_and_redone(star):
    states = []
    for edit in (
        lambda: star.drag((100, 100), (150, 100)),
        lambda: star.scene.perform(Configure({"G": 2})),
        lambda: star.click((640, 360), "right"),
        lambda: star.press("c"),
        lambda: star.press("r"),
    ):
        play(star, 2)
        states.append((bits(star), star.scene.sim.level.G, star.scene.modified))
        edit()
    last = bits(star)
    for state in reversed(states):
        star.press("z", ctrl=True)
        assert (bits(star), star.scene.sim.level.G, star.scene.modified) == state
    for _ in states:
        star.press("z", ctrl=True, shift=True)
    assert bits(star) == last


def test_edits_that_a_rewind_left_behind_come_back_with_undo(star):
    play(star, 5)
    star.drag((100, 100), (150, 100))
    play(star, 5)
    built = bits(star)
    seek(star, 0.3)
    seek(star, 0.2)
    play(star, 10)
    assert len(star.scene.sim.bodies) == 2
    star.undo()
    assert bits(star) == built


def test_a_stroke_of_the_brush_is_one_edit(star):
    star.press("b")
    star.gestures.press((900, 500), "left")
    for _ in range(5):
        star.frame(0.06)
    star.gestures.release((900, 500), "left")
    assert len(star.scene.sim.bodies) > 100
    star.undo()
    assert len(star.scene.sim.bodies) == 2


def test_a_guard_can_forbid_going_back(star):
    star.drag((100, 100), (150, 100))
    play(star, 3)
    star.scene.guards.append(lambda edit: "No way back" if isinstance(edit, Restore) else None)
    before = bits(star)
    star.undo()
    seek(star, 0)
    assert bits(star) == before and star.scene.notices["refused"].text == "No way back"


def test_memory_is_bounded(sit, monkeypatch):
    monkeypatch.setattr(timeline, "MEMORY", 4 << 20)
    monkeypatch.setattr(history, "MEMORY", 2 << 20)
    session = sit(G=0, warp=1, collisions="none")
    session.scene.sim.spawn_many(mass=0, position=np.zeros((3000, 2)))
    for k in range(12):
        session.scene.perform(Configure({"c": k + 1}))
        play(session, 2)
    kept = session.scene.history
    assert kept.timeline.frames[-1].size > 3000 * 64  # at least its position, velocity and so on
    assert sum(frame.size for frame in kept.timeline.frames) == kept.timeline.size <= 4 << 20
    assert 0 < sum(mark.frame.size for mark in kept.undos) <= 2 << 20
    seek(session, 0)
    assert session.scene.sim.time == kept.span[0] > 0


def test_long_play_takes_no_more_keyframes_and_every_time_can_still_be_reached(star, monkeypatch):
    monkeypatch.setattr(timeline, "MAX_PLAIN", 12)
    monkeypatch.setattr(timeline, "RECENT", 4)
    seen = []
    for k in range(20):
        if k == 5:
            edited = bits(star)
            star.scene.perform(Configure({"G": 1.1}))
        seen.append(bits(star))
        play(star, 21)
    frames = star.scene.history.timeline.frames
    assert len(frames) == 12 + 4  # the first, the last, and two for the edit
    gaps = np.diff([frame.time for frame in frames])
    assert gaps[-4:].max() < 0.7 and gaps.max() < 2 * 42 / 8  # twice those of an even spread
    now = star.scene.sim.time
    for state in (*seen[::-3], *seen[1::4]):
        seek(star, state[0])
        assert bits(star) == state
    star.undo()  # the rewind
    assert star.scene.sim.time == now
    star.undo()
    assert bits(star) == edited and star.scene.history.span == (0, edited[0])


@pytest.mark.parametrize(("stroke", "most"), [(None, 2 * (5 + 1)), (object(), 20)])
def test_endless_edits_and_an_endless_drag_take_no_more_keyframes(star, monkeypatch, stroke, most):
    monkeypatch.setattr(history, "DEPTH", 5)
    monkeypatch.setattr(timeline, "MAX_KEYFRAMES", 20)
    for k in range(30):
        star.scene.perform(Configure({"G": 1 + k / 100}, stroke))
        play(star, 1)
    assert len(star.scene.history.timeline.frames) == most


def test_resetting_a_restored_scene_can_be_undone(sit):
    session = sit("leo")
    session.drag((1100, 500), (1100, 580))
    session.close()
    session = sit("leo")
    session.scene.notices.choose("kept", "Restore")
    session.press("r")
    assert len(session.scene.sim.bodies) == 2
    session.undo()
    assert len(session.scene.sim.bodies) == 3


def test_a_reload_keeps_the_overrides(star, tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("G: 1\nbodies: [{name: Sun, mass: 1}]\n")
    session = Session(
        Simulation.load(path, {"Sun.mass": "7"}), star.store, star.settings, browse=True
    )
    add_rules_of_play(session)
    path.write_text("G: 20\nseed: 5\nbodies: [{name: Sun, mass: 1}]\n")
    session.prepare(0.3)
    session.prepare(0.3)
    assert (session.scene.sim.level.G, session.scene.sim.masses.tolist()) == (20, [7])
    assert "Seed" not in Readings.of(session.scene).general  # it was given, not drawn
