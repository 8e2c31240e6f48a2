"""A programmer's simulation in the window: the player stays on it, and esper sees it."""

import esper
import pytest

from gravbox.game import Binding, System
from gravbox.game.window.editing.commands import Clear, Edit
from gravbox.game.window.preview.path_preview import PathPreview


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("G: 1\nbodies: [{name: Sun, mass: 1, radius: 0.1}]\n")
    return path


def test_no_key_offer_or_edit_of_the_file_leads_away(sit, file):
    earlier = sit(file)
    earlier.scene.perform(Edit(1, mass=2))
    earlier.close()
    assert "kept" in sit(file).scene.notices

    session = sit(file, browse=False)
    sim = session.scene.sim
    assert not session.scene.notices
    file.write_text("G: 25\n")
    for binding in list(session.bindings.values()):
        for chord in binding.keys.split():
            *held, key = chord.split("+")
            session.press(key, ctrl="ctrl" in held, shift="shift" in held)
            session.frame(0.3)
            assert session.scene.sim is sim and session.menu is not session.menus["levels"]
    assert len(session.store.saved()) == 1
    assert not any(session.bindings.find(key) for key in ("tab", "1", "l", "pagedown"))
    session.scene.perform(Clear())
    session.press("r")
    assert (sim.masses.tolist(), sim.level.G) == ([1], 1)


def test_esper_has_the_world_on_show_whatever_else_was_made(sit, tmp_path):
    session, seen = sit("sandbox"), []

    class Owner:
        def __init__(self, scene):
            self.name = scene.title

    def look(*_):
        seen.append([owner.name for _, owner in esper.get_component(Owner)])

    class Looking(System):
        process = staticmethod(look)

    def mark(scene):
        esper.create_entity(Owner(scene))
        scene.sim.add_system(Looking())

    session.on_scene(mark)
    session.each_frame.append(look)
    session.bindings["look"] = Binding("f8", "Look", look)
    for source in ("earth", "sandbox", "leo", tmp_path / "missing.yaml", "geo", "earth"):
        seen.clear()
        session.open(source)
        look()  # as a panel does, later in the same frame
        session.press("f8")
        session.compiled().frame()
        assert len(seen) >= 4 and all(names == [session.scene.title] for names in seen)


def test_a_force_that_counts_on_every_body_does_not_break_the_preview(star):
    sim = star.scene.sim
    sim.spawn_many(mass=0, position=[(2 + k, 0) for k in range(500)])

    def push_the_last(stage):
        stage.acceleration[501] += 1

    sim.add_force(push_the_last)
    PathPreview.of(star.scene).always = {2}
    star.compiled().frame()
    assert PathPreview.of(star.scene).shown.done
