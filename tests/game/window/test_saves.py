"""Naming, deleting and restoring saves, and what the browser lists."""

import errno
import os
import time
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from gravbox import levels
from gravbox.game.window.editing.commands import Delete
from gravbox.game.window.missions.game import MissionGame
from gravbox.game.window.missions.record import StarRecord, campaign
from gravbox.game.window.storage import thumbnail_cache
from gravbox.game.window.storage.level_file import save_to_level_file
from gravbox.game.window.storage.organizing import delete_save, rename_save, restore_save
from gravbox.game.window.storage.save_store import SaveStore
from gravbox.game.window.storage.thumbnail_cache import Thumbnail, ThumbnailCache
from gravbox.game.window.views.listing import found, sections
from gravbox.systems.drawing.theme import DARK, LIGHT
from gravbox.systems.events import Won

TEXT = "# mine\nname: Old  # the title\nG: 1\ncamera: {width: 9}\nbodies:\n  - {mass: 1}\n"


@pytest.fixture
def saves(tmp_path):
    (folder := tmp_path / "saves").mkdir()
    for name in ("a", "Other"):
        (folder / f"{name}.yaml").write_text(TEXT)
    return folder


def contents(folder):
    return {path.name: path.read_text() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("typed", "name"), [("  Zoë's  moon ", "Zoë's moon"), ("A", "A"), ("1.5.YAML", "1.5")]
)
def test_a_rename_changes_the_file_and_its_title_and_nothing_else(star, saves, typed, name):
    os.utime(saves / "a.yaml", (1e9, 1e9))
    path = rename_save(star, saves / "a.yaml", typed)
    assert sorted(contents(saves)) == sorted([f"{name}.yaml", "Other.yaml"])
    assert (levels.load(path).name, path.stat().st_mtime) == (name, 1e9)
    before, after = TEXT.split("Old")
    assert path.read_text("utf-8").startswith(before) and path.read_text("utf-8").endswith(after)


@pytest.mark.parametrize(
    "name",
    ["Other", "oTHER", "", " ", "../x", "a\\b", "why?", "nul", "Com1.x", ".x", "x" * 61, "\0"],
)
def test_a_bad_name_is_refused_and_changes_nothing(star, saves, name):
    before = contents(saves)
    assert rename_save(star, saves / "a.yaml", name) is None
    assert star.notices["file"].tone == "problem" and contents(saves) == before


def test_a_name_that_another_window_takes_at_the_last_moment_is_kept(star, saves, monkeypatch):
    monkeypatch.setattr(Path, "iterdir", lambda _: iter(()))
    assert rename_save(star, saves / "a.yaml", "Other") is None
    assert contents(saves) == {"a.yaml": TEXT, "Other.yaml": TEXT}


@pytest.mark.parametrize("act", [delete_save, lambda *both: rename_save(*both, "b")])
def test_a_save_that_cannot_be_moved_or_is_gone_gets_a_message(star, saves, monkeypatch, act):
    act(star, saves / "gone.yaml")
    assert "something else has moved it" in star.notices["file"].text

    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Path, "replace", refuse)
    act(star, saves / "a.yaml")
    assert "Permission denied" in star.notices["file"].text
    assert contents(saves) == {"a.yaml": TEXT, "Other.yaml": TEXT}


def test_a_broken_save_is_renamed_as_it_is(star, saves):
    (saves / "a.yaml").write_text("bodies: [")
    assert rename_save(star, saves / "a.yaml", "b").read_text() == "bodies: ["


def test_a_delete_is_taken_back_after_a_restart_and_replaces_nothing(sit, star, saves):
    delete_save(star, saves / "a.yaml")
    star.notices.choose("file", "Undo")
    assert (saves / "a.yaml").read_text() == TEXT
    delete_save(star, saves / "a.yaml")
    (saves / "a.yaml").write_text("newer")
    later = sit(G=1)
    restore_save(later, *later.store.deleted())
    assert contents(saves) == {"a.yaml": "newer", "a-1.yaml": TEXT, "Other.yaml": TEXT}


def test_a_deleted_save_lasts_thirty_days_however_old_it_is(saves, monkeypatch):
    store, now = SaveStore(saves, saves.with_name("kept")), time.time()
    os.utime(saves / "a.yaml", (1e9, 1e9))
    path = store.delete(saves / "a.yaml")
    monkeypatch.setattr(time, "time", lambda: now + 29.5 * 86400)
    assert store.deleted() == [path]
    monkeypatch.setattr(time, "time", lambda: now + 30.5 * 86400)
    assert store.deleted() == [] and list(contents(saves)) == ["Other.yaml"]


def test_the_open_level_follows_its_file(sit, saves):
    session = sit(saves / "a.yaml")
    session.click((900, 500))
    scene = session.scene
    session.navigator.keep(scene)
    path = rename_save(session, saves / "a.yaml", "b")
    for _ in range(4):
        session.frame(0.3)
    assert (session.scene, scene.source, scene.title) == (scene, path, "b")
    first = session.store.offer(scene)
    session.navigator.keep(scene)
    assert first and list(session.store.kept.rglob("*.yaml")) == [session.store.offer(scene)]
    save_to_level_file(session)
    assert (levels.load(path).name, len(levels.load(path).bodies)) == ("b", 2)
    assert sorted(contents(saves)) == ["Other.yaml", "b.yaml"]
    delete_save(session, path)
    session.click((300, 200))
    save_to_level_file(session)
    assert len(levels.load(session.store.saved()[0]).bodies) == 3
    assert len(levels.load(*session.store.deleted()).bodies) == 2


def test_stars_follow_a_save(sit, saves):
    old, new = saves / "a.yaml", saves / "b.yaml"
    old.write_bytes(levels.load("first-orbit").source.text)
    session = sit(old)
    game = MissionGame(session, session.menus["levels"].open)

    def stars():
        record = StarRecord(saves.with_name("progress.json"))
        assert record.stars(new) == game.record.stars(new)
        return record.stars(old), record.stars(new)

    game.record.note(old, 1)
    rename_save(session, old, "b")
    assert stars() == (0, 1)
    session.scene.sim.world.events.append(Won(time=0.0, stars=2))
    session.scene.paused = False
    session.frame()
    assert stars() == (0, 2)
    delete_save(session, new)
    assert stars() == (0, 0)
    session.notices.choose("file", "Undo")
    assert stars() == (0, 2)


def test_the_browser_lists_the_campaign_and_then_the_saves_and_finds_by_words(saves):
    (saves / "a.yaml").rename(saves / "Zoë's ring.yaml")
    listed = sections(SaveStore(saves, saves.with_name("kept")))
    sources = [entry.source for section in listed for entry in section.entries]
    games = [*campaign(), "endless"]
    assert sources[: len(games)] == games
    assert set(sources[len(games) :][:2]) == set(saves.iterdir())
    assert len(sources) == len(set(sources)) == len(levels.shipped()) + 2

    def search(query):
        matches = found(listed, query, lambda entry: entry.description)
        return [entry.title for section in matches for entry in section.entries]

    assert search("RING zoes") == ["Zoë's ring"]
    assert search("cradle")[0] == "Newton's cradle" and "Seesaw" in search("workshop")
    assert search("no such words anywhere") == []


def test_the_cache_of_pictures_notices_changes_and_damage_and_is_bounded(saves, monkeypatch):
    cache, level, table = ThumbnailCache(saves / "cache"), saves / "a.yaml", saves / "Other.yaml"
    thumbnail = Thumbnail(Image.new("RGB", (48, 27), "navy"), "Zoë", "About")
    cache.write(path := cache.path_for(level, DARK), thumbnail, [table])
    read = cache.read(path)
    assert replace(read, image=None) == replace(thumbnail, image=None)
    assert read.image.getpixel((5, 5)) == pytest.approx((0, 0, 128), abs=3)
    whole = path.read_bytes()
    for damaged in (b"", whole[:-9], whole[:-20] + b"?" + whole[-19:]):
        path.write_bytes(damaged)
        assert cache.read(path) is None
    path.write_bytes(whole)
    table.write_text("other rows")
    assert cache.read(path) is None

    paths = {path, cache.path_for(level, LIGHT)}
    level.write_text(TEXT.replace("9", "8"))
    paths.add(cache.path_for(level, DARK))
    monkeypatch.setattr(thumbnail_cache, "drawing_version", lambda: "next")
    paths.add(cache.path_for(level, DARK))
    assert len(paths) == 4
    monkeypatch.setattr(thumbnail_cache, "MAX_FILES", 2)
    for each in paths:
        cache.write(each, thumbnail)
    assert len(list(cache.folder.iterdir())) == 2
    ThumbnailCache(level).write(level / "x.jpg", thumbnail)  # which cannot be a folder


@pytest.mark.parametrize("way", ["save", "save level"])
def test_a_shipped_description_does_not_outlive_an_edit_but_the_players_own_does(
    sit, tmp_path, way
):
    def saved_description(source, edited):
        session = sit(source)
        if edited:
            session.scene.perform(Delete(1))
        session.bindings[way].action(session)
        return levels.load(session.notices["file"].text.removeprefix("Saved as ")).description

    assert saved_description("sandbox", edited=False) == levels.load("sandbox").description
    assert saved_description("sandbox", edited=True) == "Built from “Sandbox”."
    (own := tmp_path / "own.yaml").write_text("description: Mine\nbodies: [{mass: 1}]\n")
    assert saved_description(own, edited=True) == "Mine"
