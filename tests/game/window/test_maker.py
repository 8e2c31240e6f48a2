"""Making a mission with the window's tools, winning it, and proving the file."""

import subprocess
import sys

import pytest
from screen import screen, xvfb  # noqa: F401

from gravbox.game import Simulation
from gravbox.game.cli import main
from gravbox.game.window.editing.commands import Configure, Delete, Edit
from gravbox.game.window.maker.fields import fields_of
from gravbox.game.window.maker.goals import add_goal
from gravbox.game.window.maker.kit import PART_KINDS, add_part
from gravbox.game.window.maker.maker import Maker
from gravbox.game.window.maker.plan import Plan
from gravbox.game.window.maker.proving import Proof, level_of
from gravbox.game.window.missions.game import MissionGame
from gravbox.game.window.storage.shared_text import shared_text
from gravbox.levels import LevelError, load
from gravbox.levels.document.rewriting import Rewriter
from gravbox.levels.missions import GOALS, Goal, register_goal
from gravbox.levels.model.keys import key
from gravbox.levels.model.values import Speed

LEVEL = """\
# Nothing pulls much here.
G: 1
warp: 10
camera: {center: [0, 0], width: 12.8}  # 100 window units to the unit
bodies:
  - {name: Rock, mass: 1e-6, radius: 0.3, position: [0, -1]}
"""
ROCK = 640, 260


@pytest.fixture
def making(sit, tmp_path):
    def start(source=None):
        (tmp_path / "scene.yaml").write_text(LEVEL)
        session = sit(source or tmp_path / "scene.yaml")
        MissionGame(session, lambda: None)
        session.maker = Maker(session)
        session.maker.edit()
        session.frame()
        return session.compiled()

    return start


def use(session, tool, start, end=None):
    session.tools.select(tool)
    session.drag(start, end or start)
    session.frame()
    return Plan.of(session.scene).mission


def run_until(session, condition):
    for _ in range(3000):
        session.frame(0.1)
        if condition():
            return
    raise AssertionError(session.notices)


def checked(session):
    proof = Proof.of(session.scene)
    session.frame()
    run_until(session, lambda: proof.state != "checking")
    return proof


def win(session, move):
    session.press("space")  # which is the toolbar's Play
    session.frame()
    session.compiled().frame()
    attempt = session.scene.sim.mission.attempt
    move()
    run_until(session, lambda: attempt.state != "playing")
    assert attempt.state == "won"
    run_until(session, lambda: not Proof.of(session.scene.made_in).replaying)
    session.press("enter")
    session.frame()


def won_with_a_launcher(session):
    use(session, "place launcher", (440, 360))
    use(session, "goal enter", (840, 360), (890, 360))
    win(session, lambda: session.drag((100, 100), (300, 100)))


def saved(session):
    session.bindings["save level"].action(session)
    return session.store.saved()[0]


def test_a_launcher_a_goal_and_a_win_make_a_proven_mission(making, tmp_path, capsys):
    won_with_a_launcher(session := making())
    assert checked(session).state == "proven"
    assert main(["check", "--solve", str(path := saved(session))]) == 0
    assert "wins 3 stars" in capsys.readouterr().out
    assert load(path).stars.launches[1] == 1
    assert path.read_text().startswith(LEVEL)
    assert shared_text(session) == path.read_text()
    assert (tmp_path / "scene.yaml").read_text() == LEVEL


def test_burns_are_recorded_at_their_times(making, capsys):
    session = making()
    use(session, "place ship", (640, 460))
    assert Plan.of(session.scene).attempt({("steering",): "fixed"}) is None
    use(session, "goal enter", (940, 460), (1040, 460))
    times = []

    def burn():
        session.press("right")
        times.append(session.scene.sim.time)
        run_until(session, lambda: session.scene.sim.time > 25)
        session.release("right")
        times.append(session.scene.sim.time)

    win(session, burn)
    (action,) = load(path := saved(session)).solution
    assert (action.thrust, action.at, action.at + action.duration) == ("right", *times)
    assert main(["check", "--solve", str(path)]) == 0
    assert "wins 3 stars" in capsys.readouterr().out


def test_an_edit_that_breaks_the_solution_is_noticed_and_can_be_undone(making):
    won_with_a_launcher(session := making())
    assert use(session, "goal enter", (840, 360), (840, 560)).goals[0].zone.center == (2, 2)
    assert "no longer wins" in checked(session).flaw
    session.undo()
    assert checked(session).state == "proven"


def test_reset_does_not_wipe_the_mission(making):
    use(session := making(), "place launcher", (440, 360))
    session.reset()
    assert level_of(session.scene).launcher


def test_a_mission_that_wins_by_itself_is_pointed_out(making):
    session = making()
    use(session, "goal avoid", (840, 360))
    assert "doing nothing" in checked(session).flaw


def test_zones_are_sized_and_deleted_and_goals_follow_their_bodies(making):
    session = making()
    use(session, "goal enter", (840, 360), (890, 360))
    assert use(session, "goal hit", (890, 360), (940, 360)).goals[0].zone.radius == 1
    assert use(session, "goal hit", ROCK).goals[1].target == "Rock"
    session.click((840, 380), "right")
    session.scene.perform(Edit(1, name="Stone"))
    assert [goal.target for goal in level_of(session.scene).goals] == ["Stone"]
    session.scene.perform(Delete(1))
    session.frame()
    assert not level_of(session.scene).goals
    for _ in range(3):
        session.undo()
    assert [goal.heading for goal in level_of(session.scene).goals] == ["enter", "hit"]


def test_every_kind_of_goal_has_a_form_and_first_values(making, monkeypatch):
    class Dash(Goal):
        speed: Speed = key(..., "How fast.")

    monkeypatch.setitem(GOALS, "dash", Dash)
    register_goal("dash", Dash)
    scene = making().scene
    for kind in GOALS:
        assert add_goal(scene, kind, 1) is None
    assert [type(goal) for goal in level_of(scene).goals] == list(GOALS.values())
    field = fields_of(Dash)[0]
    assert field.tooltip(si=True).startswith("How fast. In m/s")
    path = *Plan.of(scene).goal_keys(len(GOALS) - 1), field.key
    assert "give a speed above 0" in Plan.of(scene).attempt({path: field.typed("-1")})


def test_a_mission_file_is_edited_in_place(making, tmp_path):
    text = LEVEL + "name: Mine\nlauncher: {zone: {center: [-2, 0]}, speed: 1}  # weak\n"
    text += "goals:\n  - enter: {zone: {center: [2, 0], radius: 0.5}}\nlimits: {time: 9}\n"
    (path := tmp_path / "mine.yaml").write_text(text)
    use(session := making(path), "goal enter", (440, 360), (440, 460))
    session.bindings["save level"].action(session)
    assert path.read_text() == text.replace("[-2, 0]", "[-2, 1]")


@pytest.mark.parametrize("way_out", ["quit", "crash", "play", "leave"])
def test_work_in_progress_is_kept(making, way_out):
    use(session := making(), "place launcher", (440, 360))
    scene = session.scene
    if way_out == "crash":
        for _ in range(3):
            session.frame(60)
    else:
        {"quit": session.quit, "play": session.maker.play, "leave": session.maker.leave}[way_out]()
    assert load(session.store.offer(scene)).launcher.zone.center == (-2, 0)


@pytest.mark.slow
def test_a_mission_is_made_won_and_shared_with_the_real_mouse(screen, tmp_path, capsys):  # noqa: F811
    (tmp_path / "scene.yaml").write_text(LEVEL)
    game = screen(tmp_path / "scene.yaml")
    game.click("shelf mission")
    game.wait("session.tools.selected == 'place launcher'")
    game.click((440, 400))
    game.drag((700, 400), (760, 400))
    game.click("part words")
    game.click("hint")
    game.type("Go: east")
    game.click("play mission")
    game.wait("scene.ready and bool(sim.level.goals)")
    game.drag((400, 300), (600, 300))
    game.wait("scene.made_in.history.draft.keys.get('solution')")
    game.click("back to editing")
    game.click("save mission")
    path = game.wait("list(map(str, session.store.saved()))")[0]
    assert load(path).hint == "Go: east"
    game.process.kill()
    picture = str(tmp_path / "shared.png")
    share = [sys.executable, "-c", "from gravbox.game.cli import main; main()", "share", path]
    subprocess.run([*share, "--out", picture, "--until", "1"], check=True)
    assert main(["check", "--solve", picture]) == 0
    assert "wins 3 stars" in capsys.readouterr().out


def test_a_kit_is_kept_and_a_machine_becomes_the_solution(making):
    session = making("catapult")
    editing = session.scene

    def build():
        session.click(session.scene.camera.to_screen((-3.06, 3.38)))
        session.press("space")

    win(session, build)
    level = level_of(editing)
    assert level.kit == load("catapult").kit and level.stars.parts == (2, 1)
    assert level.solution[0].place.position == pytest.approx((-3.06, 3.38))


@pytest.mark.parametrize("refreshed", [True, False])
def test_a_machine_that_no_longer_fits_is_dropped_and_the_scene_is_kept(making, refreshed):
    session = making("bungee")
    scene = session.scene
    scene.perform(Edit(1, position=(2, 3)))  # the spring of the solution was on this egg
    if refreshed:
        session.frame()
        assert not level_of(scene).solution
    session.quit()
    kept = load(session.store.offer(scene))
    assert session.finished and kept.bodies[0].position == (2, 3)
    assert (kept.kit, kept.goals) == (load("bungee").kit, load("bungee").goals)
    session.undo()
    assert level_of(scene).solution == load("bungee").solution


def test_a_kit_that_contradicts_the_scene_is_saved_as_a_comment(making):
    session = making("bungee")
    session.scene.perform(Edit(1, name="Spring 1"))  # which the kit needs for its own spring
    assert "give another `name`" in checked(session).flaw
    session.quit()
    for path in (session.store.offer(session.scene), saved(session)):
        assert load(path).goals[0].body == "Spring 1" and "\n# kit: {zone:" in path.read_text()
    assert session.finished and "only as a comment" in session.notices["incomplete"].text


def test_a_change_of_steering_or_of_laws_leaves_a_mission_that_loads(making):
    session = making("moon-and-back")
    assert Plan.of(session.scene).attempt({("steering",): "fixed"}) is None
    assert session.scene.perform(Configure({"collisions": "bounce"}))
    assert not level_of(session.scene).solution  # it burned prograde


def test_a_kit_is_drawn_filled_and_won_with(making, tmp_path, capsys):
    text = "mode: earth\nwarp: 1\nbounce: 0\ncamera: {center: [0, 2], width: 12.8}\nbodies:\n"
    (path := tmp_path / "drop.yaml").write_text(
        text + "  - {mass: 1, radius: 0.1, position: [0, 4]}"
    )
    session = making(path)
    scene, plan = session.scene, Plan.of(session.scene)
    zone = use(session, "place kit", (440, 200), (840, 500)).kit.zone
    assert (zone.center, zone.width, zone.height) == ((0, 1.9), 4, 3)
    assert use(session, "place kit", (640, 350), (640, 360)).kit.zone.center == (0, 2)
    for kind in PART_KINDS:
        assert add_part(scene, kind) is None
    assert [part.kind for part in level_of(scene).kit.stock] == ["ramp", *PART_KINDS]
    mission = use(session, "goal enter", (820, 230), (920, 230))  # it starts inside the kit's zone
    assert mission.goals[0].body and not mission.launcher
    assert "has a" in plan.attempt({(*plan.part_keys(0), "name"): mission.goals[0].body[:-2]})

    def build():
        session.drag((600, 420), (700, 362))
        session.press("space")

    win(session, build)
    assert main(["check", "--solve", str(saved(session))]) == 0
    assert "wins 3 stars" in capsys.readouterr().out
    assert plan.remove(("kit",)) is None and not level_of(scene).stars


def test_a_scene_whose_text_cannot_be_written_is_kept_as_a_save(making, monkeypatch):
    def refuse(*_):
        raise LevelError("the level's text cannot be made to fit the scene")

    session = making("bungee")
    session.scene.perform(Edit(1, mass=7))
    monkeypatch.setattr(Rewriter, "rewritten", refuse)
    session.quit()
    assert session.finished and Simulation.load(session.store.offer(session.scene)).masses[0] == 7
