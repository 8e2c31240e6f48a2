"""A player who leaves a scene, on purpose or by a slip, can find the way back to it."""

import os

from gravbox.game.window.controls.standard_keys import PRESETS
from gravbox.game.window.editing.commands import Edit
from gravbox.game.window.maker.maker import Maker
from gravbox.game.window.missions.game import MissionGame
from gravbox.game.window.storage.catalog import catalog
from gravbox.game.window.views.listing import AUTOSAVES, MAX_AUTOSAVES, sections


def mark(session, name="Mine"):
    assert session.scene.perform(Edit(1, name=name))


def first_name(session):
    return session.scene.sim.bodies.label(0)


def autosaves(session):
    listed = sections(session.store)
    return [entry for each in listed if each.group == AUTOSAVES for entry in each.entries]


def resume(session, entry):
    session.navigator.resume(entry.built_in, entry.file)


def test_leaving_a_changed_scene_offers_the_way_back(sit):
    session = sit("leo")
    session.press("2")
    assert "attempt" not in session.notices
    mark(session)
    session.press("tab")
    session.notices.choose("attempt", "Back to it")
    assert (session.scene.source.stem, first_name(session)) == ("elliptical", "Mine")


def test_the_browser_lists_what_was_left_in_an_earlier_sitting(sit):
    earlier = sit("leo")
    assert not autosaves(earlier)
    mark(earlier)
    earlier.close()
    (entry,) = autosaves(session := sit("sandbox"))
    resume(session, entry)
    assert entry.title == "Low Earth orbit"
    assert (session.scene.source.stem, first_name(session)) == ("leo", "Mine")


def test_the_autosave_of_an_open_scene_leads_to_that_scene(sit):
    session = sit("sandbox")
    scene = session.scene
    mark(session)
    session.press("1")
    for _ in range(2):  # from another level, and then from the scene itself
        resume(session, *autosaves(session))
        assert session.scene is scene


def test_an_older_autosave_takes_the_place_of_a_playground_and_loses_neither(sit):
    earlier = sit("sandbox")
    mark(earlier, "Old")
    earlier.close()
    (old,) = autosaves(session := sit("sandbox"))
    mark(session, "New")
    session.press("tab")
    resume(session, old)
    session.press("tab"), session.press("tab")
    assert first_name(session) == "Old" and len(session.navigator.scenes) == 2
    resume(session, *(entry for entry in autosaves(session) if entry.file != old.file))
    assert first_name(session) == "New"


def test_many_autosaves_of_one_level_do_not_hide_that_of_another(star):
    for time, level in enumerate(["leo"] + ["sandbox"] * MAX_AUTOSAVES, 1):
        (path := star.store.kept / level / f"{time}.yaml").parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        os.utime(path, (time, time))
    assert [entry.changed for entry in autosaves(star)] == [*range(MAX_AUTOSAVES + 1, 2, -1), 1]


def test_escape_quits_at_once_and_the_changed_scene_is_among_the_autosaves(sit):
    session = sit("leo")
    mark(session)
    session.press("escape")
    assert session.finished and autosaves(session)


def test_a_look_at_the_mission_maker_leaves_the_scene_as_it_was(sit):
    session = sit("leo")
    MissionGame(session, lambda: None)
    maker, scene = Maker(session), session.scene
    scene.sim.advance(100)
    mark(session)
    maker.edit()
    session.frame(0)
    assert session.scene.sim.time == 0
    maker.leave()
    assert session.scene is scene and scene.sim.time == 100 and scene.modified
    assert len(autosaves(session)) == 1 and session.navigator.scenes == [scene]


def test_another_attempt_at_a_restored_mission_stays_in_that_mission(star):
    (path := star.store.kept / "empty-space" / "1.yaml").parent.mkdir(parents=True)
    path.write_bytes(catalog()["curveball"].path.read_bytes())
    resume(star, *autosaves(star))
    star.press("r")
    assert star.scene.title == "Curveball"


def test_the_menu_names_the_levels_on_the_number_keys(star):
    titles = {level.key: level.name for level in catalog().values() if level.key}
    assert titles == dict(enumerate(PRESETS, 1))
    assert star.bindings["level 3"].about == titles[3]


def test_the_menu_leads_to_the_endless_game(star):
    star.bindings["endless game"].action(star)
    assert star.scene.sim.endless
