"""Running a scene again with what the player built, and clearing it."""

import math

import pytest
from builder import builder
from screen import screen, xvfb  # noqa: F401

from gravbox.components import Ship
from gravbox.game import Simulation
from gravbox.game.window.editing.commands import Configure, Edit
from gravbox.game.window.flight.ship_tool import ShipTool
from gravbox.game.window.laws.sliders import Slide
from gravbox.game.window.maker.maker import Maker
from gravbox.game.window.missions.game import MissionGame


def test_a_marble_run_starts_again_from_the_top_with_the_ramps_as_they_are_now(sit, tmp_path):
    hand = builder(sit)
    session, sim = hand.session, hand.sim
    assert not session.scene.can_run_again
    sim.advance(1)
    hand.use("ramp", (-1, 2), (1, 1.5))
    hand.use("ball", (-0.5, 3), (-0.3, 3))
    hand.use("rod", (3, 3), (4, 3))
    hand.use("emitter", (-3, 3), (-3.2, 3))
    sim.advance(2)
    hand.use("ramp", (3, 1), (1, 0.5))
    (tmp_path / "built.yaml").write_text(session.scene.history.draft.document.text)
    fresh = Simulation.load(tmp_path / "built.yaml")
    fresh.advance(1.5)
    for _ in range(2):
        session.press("r", shift=True)
        assert sim.time == 0 and not session.scene.paused and session.scene.modified
        assert sim.positions.tolist() == [[-0.5, 3], [4, 3]]
        assert len(sim.world.rules.obstacles) == len(sim.bodies.parts) == 2
        sim.advance(1.5)
        assert sim.positions == pytest.approx(fresh.positions, abs=1e-6)
    session.undo(), session.undo()
    assert sim.time == pytest.approx(3)


def test_a_reset_drops_the_edits_and_offers_to_run_with_them(star):
    scene, sim = star.scene, star.scene.sim
    scene.perform(Configure({"G": 4}))
    scene.perform(Edit(2, velocity=(0, 2)))  # which is a circle again, of period π
    sim.advance(1)
    star.press("r")
    assert sim.level.G == 1 and not scene.can_run_again
    scene.notices.choose("undo", "Run it with my changes")
    sim.advance_to(math.pi / 2)
    assert sim.positions[1] == pytest.approx((-1, 0), abs=1e-6)


def test_running_again_keeps_the_sliders_until_an_edit_or_a_reset_overrules_them(sit):
    session = sit("collision")
    scene, sim = session.scene, session.scene.sim
    bounce, mass = sim.level.sliders
    sim.advance(3)
    for slider, value in ((mass, 5), (bounce, 0), (mass, 3)):
        scene.perform(Slide(slider, value))
    for _ in range(2):
        session.press("r", shift=True)
        sim.advance_to(3)
        assert sim.velocities[:, 0] == pytest.approx([3 * 0.75 / 4] * 2, rel=1e-3)
    session.press("r")
    assert sim.masses[0] == 2 and not scene.can_run_again
    session.undo(), session.press("r", shift=True)
    assert (sim.time, sim.masses[0]) == (0, 3)
    scene.perform(Edit(1, mass=4))
    session.press("r", shift=True)
    assert (sim.masses[0], sim.level.bounce) == (4, 0)


def test_a_ship_that_the_player_added_can_be_flown_again(star):
    star.tools["fly"] = ShipTool()
    star.tools.select("fly")
    star.click((640, 660))
    sim = star.scene.sim
    sim.advance(1)
    first = sim.positions.copy()
    star.press("r", shift=True)
    sim.advance(1)
    assert sim.bodies.any_has(Ship) and sim.positions == pytest.approx(first)


def test_clear_takes_what_was_drawn_and_then_the_levels_own_scenery(sit):
    session = sit("earth")
    scene, own = session.scene, session.scene.sim.level.obstacles
    scene.perform(Configure({"obstacles": [*own, {"peg": {"position": [0, 4]}}]}))
    session.clear()
    assert own and scene.sim.level.obstacles == own and not len(scene.sim.bodies)
    scene.notices.choose("undo", "Clear the scenery too")
    assert not scene.sim.level.obstacles
    session.undo(), session.undo()
    assert len(scene.sim.level.obstacles) == len(own) + 1


def test_a_body_that_was_swallowed_before_a_clear_does_not_come_back(star):
    scene = star.scene
    scene.perform(Edit(2, velocity=(0, 0)))
    scene.sim.advance(2)  # it falls in within π / √8
    assert len(scene.sim.bodies) == 1
    star.clear()
    star.press("r", shift=True)
    assert scene.sim.time == 0 and not len(scene.sim.bodies)
    assert "Tracer" not in scene.history.draft.document.text


def test_an_edited_endless_game_cannot_be_run_again_for_a_score(sit):
    scene = sit("endless").scene
    scene.perform(Configure({"G": 0}))
    assert not scene.can_run_again


def test_closing_the_mission_maker_returns_to_what_was_built(sit):
    session = sit("earth")
    MissionGame(session, lambda: None)
    maker = Maker(session)
    session.clear()
    session.scene.perform(Configure({"obstacles": [{"peg": {"position": [0, 4]}}]}))
    maker.edit()
    assert not session.scene.can_run_again
    assert session.scene.perform(Configure({"gravity": 3}))  # work that an undo must lead back to
    maker.leave()
    scene = session.scene
    assert not scene.made_in and scene.modified
    assert (len(scene.sim.bodies), len(scene.sim.level.obstacles)) == (0, 1)
    session.undo()
    assert session.scene.made_in
    session.press("y", ctrl=True), session.reset()
    assert len(session.scene.sim.bodies) == len(Simulation.load("earth").bodies)


@pytest.mark.slow
def test_the_button_runs_again_and_a_tilt_turns_the_view_of_this_scene_only(screen):  # noqa: F811
    game = screen("sandbox")
    game.run("window.renderer.layers.clear()")  # which makes the frames quick
    game.key("c")
    game.wait("scene.can_run_again")
    game.run("scene.paused = True")
    game.click("run again")
    game.wait("not scene.paused and len(scene.history.undos) == 2")
    x, y = game.read("ui.controls['tilt']")
    game.click((x + 30, game.read("camera.size[1]") - y))
    game.wait("scene.camera.perspective is not None")
    game.run("session.open('sandbox'), session.navigator.reload()")
    assert game.read("scene.camera.perspective is None")
