"""Moving between levels, and never losing a scene, with no GL."""

import gc
import weakref

import pytest
from pytest import approx

from gravbox import levels
from gravbox.game.window.storage.catalog import catalog

LEVEL = "G: 1\nwarp: 1\nbodies:\n  - {name: Sun, mass: %s, radius: 0.1}\n"


def build(session):
    session.drag((1100, 500), (1100, 580))
    return session.scene.sim.positions.tolist()


def edit(session, path, text):
    path.write_text(text)
    for _ in range(2):
        session.frame(0.3)


def test_number_keys_open_the_presets(star):
    for key, name in enumerate(["leo", "elliptical", "geo", "escape", "two-body", "five-body"], 1):
        star.press(str(key))
        assert star.scene.source.stem == name


def test_paging_reaches_every_shipped_level(sit, monkeypatch):
    assert sorted(catalog()) == levels.shipped()
    names, opened = list(catalog()), []
    session = sit(names[0])
    monkeypatch.setattr(session.navigator, "open", opened.append)
    session.press("pagedown")
    session.press("pageup")
    assert opened == [names[1], names[-1]]


def test_tab_keeps_both_scenes(sit):
    session = sit("sandbox")
    space = build(session)
    session.press("tab")
    assert session.scene.sim.world.rules.mode == "earth"
    earth = build(session)
    session.press("tab")
    assert session.scene.sim.positions.tolist() == space
    session.press("1")
    session.open("earth")
    assert session.scene.sim.positions.tolist() == earth


def test_tab_goes_to_the_other_mode_from_any_level(sit):
    for level, other in (("leo", "earth"), ("mars", "space")):
        session = sit(level)
        session.press("tab")
        assert session.scene.sim.level.mode == other


def test_going_to_and_fro_keeps_one_file_of_a_scene(sit):
    session = sit("sandbox")
    build(session)
    for _ in range(5):
        session.press("tab")
    assert len(list(session.store.kept.glob("sandbox/*.yaml"))) == 1


def test_a_level_that_was_left_is_freed(sit):
    session = sit("leo")
    left = weakref.ref(session.scene.sim)
    session.press("2")
    gc.collect()
    assert left() is None


def test_saving_never_replaces_a_file_and_opens_as_it_was_seen(star):
    star.press("s", ctrl=True)
    (first,) = star.store.saved()
    text, built = first.read_text(), build(star)
    star.scene.camera_control.zoom(3, (100, 100))
    star.press("plus")
    corner = star.scene.camera.to_world((0, 0))
    star.press("s", ctrl=True)
    assert first.read_text() == text
    assert str(star.store.saved()[0]) in star.notices["file"].text
    star.press("1")
    star.press("o", ctrl=True)
    assert star.scene.sim.positions.tolist() == built
    assert star.scene.camera.to_world((0, 0)) == approx(corner)
    assert star.scene.pace.warp == 2


def test_a_save_that_fails_says_why_and_loses_nothing(star):
    star.store.saves.write_text("a file is in the way")
    build(star)
    star.save()
    assert "could not be saved" in star.notices["file"].text
    assert star.scene.modified


def test_a_built_scene_is_kept_on_quitting_and_offered_next_time(sit):
    session = sit("leo")
    built = build(session)
    session.close()
    session = sit("leo")
    session.scene.notices.choose("kept", "Restore")
    assert session.scene.sim.positions.tolist() == built
    session.press("r")
    assert len(session.scene.sim.bodies) == 2


def test_an_ignored_offer_survives_the_next_scene_and_a_declined_one_stays_away(sit):
    session = sit("leo")
    for _ in range(2):
        build(session)
        session.press("2")
        assert "kept" not in session.scene.notices
        session.press("1")
    assert len(list(session.store.kept.glob("leo/*.yaml"))) == 2
    session.scene.notices.choose("kept", "No thanks")
    assert "kept" not in sit("leo").scene.notices


def test_a_scene_that_was_only_watched_is_not_kept(sit):
    session = sit("leo")
    session.press("space")
    session.frame()
    session.close()
    assert not session.store.kept.exists()


def test_editing_the_file_reloads_it_and_a_mistake_leaves_the_scene_running(sit, tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text(LEVEL % 1)
    session = sit(path)
    session.press("space")
    scene = session.scene
    edit(session, path, LEVEL % "-20")
    assert "mine.yaml:4" in session.notices["file"].text
    assert session.scene is scene and scene.sim.time > 0
    build(session)
    edit(session, path, LEVEL % 300)
    assert session.scene.sim.masses.tolist() == [300]
    assert session.notices["file"].tone == "info"
    edit(session, path, LEVEL % 400)
    session.press("z", ctrl=True)
    assert session.scene is scene and len(scene.sim.bodies) == 2
    session.press("y", ctrl=True)
    assert session.scene.sim.masses.tolist() == [400]


def test_opening_what_is_no_level_says_so_and_stays(star, tmp_path):
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\x00\xff")
    scene = star.scene
    star.open(str(tmp_path / "photo.png"))
    assert star.scene is scene
    assert "photo.png" in star.notices["file"].text


@pytest.mark.parametrize(("shift", "mode"), [(False, "space"), (True, "earth")])
def test_a_new_scene_is_empty_and_the_one_before_it_is_kept(star, shift, mode):
    for _ in range(2):
        star.press("n", ctrl=True, shift=shift)
        assert star.scene.sim.level.mode == mode and star.scene.is_empty
        was_offered = "kept" in star.scene.notices
        star.click((640, 400))
        assert len(star.scene.sim.bodies) == 1
    assert was_offered and "kept" not in star.scene.notices  # building ends the offer


def test_news_stays_behind_with_its_level_and_a_problem_does_not(sit):
    session = sit("sandbox")
    session.press("tab")
    session.press("s", ctrl=True)
    assert session.notices["file"].text.startswith("Saved as")
    session.notices.problem("GIF", "The GIF could not be saved")
    session.press("tab")
    assert list(session.notices) == ["GIF"]
