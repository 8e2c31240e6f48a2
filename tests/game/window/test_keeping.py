"""What the player built outlasts a crash, a full disk, a wrong clock and a second window."""

import errno
import os
import time

import pytest
from PIL import Image

from gravbox import levels
from gravbox.components.sprite import sprites_in
from gravbox.game import Simulation
from gravbox.game.window.missions.record import StarRecord
from gravbox.game.window.storage import autosave
from gravbox.game.window.storage.organizing import rename_save
from gravbox.game.window.storage.save_store import MAX_OLDER_SCENES, SaveStore

LEVEL = "G: 1\nwarp: 1\ncamera: {width: 9}\nbodies:\n  - {name: Sun, mass: 1, radius: 0.1}\n"


def build(session):
    x = 1100 - 60 * len(session.scene.sim.bodies)
    session.drag((x, 500), (x, 580))
    return len(session.scene.sim.bodies)


def bodies_on_offer(session):
    return len(levels.load(session.store.offer(session.scene)).bodies)


def fill_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", refuse)


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "saves").mkdir()
    (path := tmp_path / "saves" / "mine.yaml").write_text(LEVEL)
    return path


def test_edits_that_never_pause_are_still_written(sit, mine):
    session = sit(mine)
    build(session)
    for _ in range(int(autosave.LONGEST_WAIT) + 1):
        session.undo()
        session.press("y", ctrl=True)
        session.frame(1)
    assert bodies_on_offer(session) == 2


def test_declining_an_old_scene_does_not_hide_one_that_was_kept_since(sit, mine):
    first = sit(mine)
    build(first)
    first.close()
    second, third = sit(mine), sit(mine)
    build(third)
    built = build(third)
    third.close()
    second.scene.notices.choose("kept", "No thanks")
    assert bodies_on_offer(second) == built == 3


def test_a_clock_that_was_set_back_does_not_cost_the_latest_scene(sit, mine):
    session, tomorrow = sit(mine), time.time() + 86400
    (folder := session.store.kept_folder(session.scene)).mkdir(parents=True)
    for number in range(MAX_OLDER_SCENES + 1):
        (path := folder / f"{number}.yaml").write_text(LEVEL)
        os.utime(path, (tomorrow, tomorrow))
    build(session)
    session.close()
    assert bodies_on_offer(session) == 2
    assert len(list(folder.iterdir())) == MAX_OLDER_SCENES + 1


def test_a_scene_that_was_left_on_a_full_disk_is_kept_when_the_window_closes(sit, monkeypatch):
    session = sit("sandbox")
    built = build(session)
    with monkeypatch.context() as patch:
        fill_disk(patch)
        session.press("tab")
    assert "No space left" in session.notices["keep"].text
    session.close()
    assert bodies_on_offer(sit("sandbox")) == built


def test_a_scene_that_a_full_disk_refused_outlasts_two_reloads(sit, mine, monkeypatch):
    session = sit(mine)
    with monkeypatch.context() as patch:
        fill_disk(patch)
        for count in (2, 1):
            for _ in range(count):
                build(session)
            session.navigator.reload()
    session.open("leo")
    kept = [len(levels.load(path).bodies) for path in session.store.kept.rglob("*.yaml")]
    assert sorted(kept) == [2, 3] and session.navigator.scenes == [session.scene]


def test_an_offer_still_restores_after_the_other_window_has_built_on(sit, mine):
    first = sit(mine)
    build(first)
    first.navigator.keep(first.scene)
    second = sit(mine)
    built = build(first)
    first.close()
    second.scene.notices.choose("kept", "Restore")
    assert len(second.scene.sim.bodies) == built


def test_stars_won_on_a_full_disk_are_written_with_the_next(tmp_path, monkeypatch):
    record = StarRecord(path := tmp_path / "progress.json")
    record.note("basket", 1)
    with monkeypatch.context() as patch:
        fill_disk(patch)
        record.note("basket", 3)
    assert "not writable" in record.problem
    record.note("skim", 2)
    assert [StarRecord(path).stars(name) for name in ("basket", "skim")] == [3, 2]


def test_kept_scenes_follow_a_renamed_save_with_their_pictures(sit, mine):
    Image.new("RGB", (2, 2)).save(mine.with_name("sun.png"))
    mine.write_text(LEVEL.replace("mass: 1", "mass: 1, sprite: sun.png"))
    session = sit(mine)
    build(session)
    session.navigator.keep(session.scene)
    rename_save(session, mine, "ours")
    assert bodies_on_offer(session) == 2


@pytest.mark.parametrize(
    "entry",
    [
        "{mass: 1, position: [2, 0], sprite: sun.png}",
        "{mass: 1, position: [2, 0], Sprite: {file: sun.png, scale: 2}}",
        '{table: {columns: [x, y, mass], rows: "2,0,1", sprites: {1: sun.png}}}',
    ],
)
def test_a_document_takes_its_pictures_to_another_folder_or_does_without(sit, tmp_path, entry):
    (folder := tmp_path / "project").mkdir()
    Image.new("RGB", (2, 2)).save(folder / "sun.png")
    (folder / "mine.yaml").write_text(f"{LEVEL}  - {entry}\n")
    session = sit(folder / "mine.yaml")
    session.press("c", ctrl=True, shift=True)
    session.scene.made_in, session.scene.modified = session.scene, True
    session.navigator.keep(session.scene)
    session.save()
    for path in (session.store.offer(session.scene), *session.store.saved()):
        (sprite,) = sprites_in(Simulation.load(path).bodies.extras).values()
        assert sprite.path.read_bytes() == (folder / "sun.png").read_bytes()
    session.press("v", ctrl=True)
    assert session.scene.source.parent == session.store.saves
    assert len(session.scene.sim.bodies) == 2


@pytest.mark.parametrize("name", ["a [1]*.yaml", "\U0001fa90" * 60 + ".yaml", "caf\udce9.yaml"])
def test_a_level_with_an_odd_name_is_saved_and_kept(sit, tmp_path, name):
    try:
        (path := tmp_path / name).write_text(LEVEL)
    except (OSError, UnicodeError):
        pytest.skip("this system allows no such name")
    session = sit(path)
    build(session)
    session.navigator.keep(session.scene)
    session.save()
    assert bodies_on_offer(session) == len(levels.load(session.store.saved()[0]).bodies) == 2
    path.write_text("bodies: [")
    session.navigator.reload()
    assert session.scene.title.encode() and session.notices["file"].text.encode()  # as imgui does


def test_a_hidden_file_or_a_broken_link_is_no_save(mine):
    mine.with_name("._mine.yaml").write_bytes(b"\0\5\26\7")
    mine.with_name("link.yaml").symlink_to("gone")
    assert SaveStore(mine.parent, mine.parent).saved() == [mine]


def test_a_save_clears_away_only_the_drafts_that_a_killed_process_left(star):
    folder = star.store.save(star.scene).parent
    old, recent, other = (
        folder / x for x in (".a.yaml.0123abcd.part", ".b.yaml.0123abcd.part", ".film.part")
    )
    for path in (old, recent, other):
        path.touch()
    for path in (old, other):
        os.utime(path, (time.time() - 86400,) * 2)
    star.store.save(star.scene)
    assert set(folder.glob(".*")) == {recent, other}
