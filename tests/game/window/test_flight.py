"""The Ship tool, planned burns and the endless game, as a player meets them."""

import math
import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest
from scenes import bits

from gravbox.components import Camera, Ship
from gravbox.game import Simulation
from gravbox.game.burns import PlannedBurn
from gravbox.game.course import Course
from gravbox.game.window.endless.play import EndlessPlay
from gravbox.game.window.flight.layer import _draw_planned_path
from gravbox.game.window.flight.node_tool import handles
from gravbox.game.window.flight.planner import Planner
from gravbox.game.window.maker.recording import Recording
from gravbox.game.window.missions.game import MissionGame
from gravbox.systems.drawing.theme import DARK
from gravbox.systems.physics.orbits import orbit_of


def flying(session):
    MissionGame(session, lambda: None)
    return Planner.of(session.scene)


def settle(session, planner):
    """Let frames pass, with the clock stopped, until the paths are complete."""
    session.frame(0)
    while not (
        (coast := planner.coast)
        and coast.done
        and coast.start == session.scene.sim.time
        and (not (burn := planner.burn) or not burn.duration or is_true(planner.course, burn))
    ):
        session.frame(0)
        time.sleep(0.001)


def is_true(course, burn):
    return course and course.burn == burn and not course.draft


def run_while(session, condition):
    for _ in range(1000):
        if not condition():
            return
        session.frame(0.1)
    raise AssertionError("it never ends")


def pair(point):
    return point.real, point.imag


@pytest.mark.parametrize("level", ["leo", "two-body", "kozai"])
def test_a_click_makes_a_ship_that_flies_undoes_and_saves(sit, level, tmp_path):
    session = sit(level)
    flying(session)
    sim, count = session.scene.sim, len(session.scene.sim.bodies)
    session.tools.select("fly")
    session.click((1150, 360))
    assert len(sim.bodies) == count + 1 and sim.bodies.column(Ship)[-1] > 0
    session.compiled().frame(0)
    session.press("up")
    for _ in range(2):
        session.frame(0.1)
    session.release("up")
    session.frame(0.1)
    thrust, warp = sim.bodies.column(Ship)[-1], session.scene.pace.warp
    assert 0 < sim.mission.engine.spent <= 1.001 * 0.2 * warp * thrust
    sim.save(tmp_path / "flown.yaml")
    assert Simulation.load(tmp_path / "flown.yaml").bodies.column(Ship)[-1] == thrust
    session.undo()
    assert sim.mission.engine.spent == 0 and len(sim.bodies) == count + 1
    session.undo()
    session.frame(0)
    assert len(sim.bodies) == count and session.bindings["up"].about.startswith("Pan")


def test_a_burn_is_planned_with_the_mouse_and_the_ship_ends_on_its_path(star):
    planner, scene = flying(star), star.scene
    star.tools.select("fly")
    star.click((640, 660))
    settle(star, planner)
    assert orbit_of(scene.sim.bodies, scene.sim.world.rules, 2, 0).kind == "circular"
    before, revision = bits(scene.sim), scene.history.revision
    star.click((340, 360))  # a quarter of a lap on
    assert planner.burn.time == pytest.approx(math.pi / 2 * 1.5**1.5, rel=1e-3)
    grip = handles(scene)[0]
    star.drag(pair(grip.place), pair(grip.place + 70 * grip.way))
    star.drag((340, 360), (640, 60))
    assert planner.burn.time == pytest.approx(math.pi * 1.5**1.5, rel=1e-3)
    assert planner.burn.delta_v[0] > 0 == planner.burn.delta_v[1]
    settle(star, planner)
    assert (bits(scene.sim), scene.history.revision) == (before, revision)
    top = next(mark for mark in planner.course.marks if mark.kind == "highest")

    planner.hurry()
    run_while(star, lambda: not scene.paused)
    assert 0 < planner.burn.ignition - scene.sim.time <= 0.1 and scene.pace.warp == 1
    planner.arm()
    run_while(star, lambda: planner.burn)
    scene.sim.advance_to(top.time)
    assert scene.sim.positions[2] == pytest.approx(top.place, abs=1e-5)
    star.undo()
    assert planner.burn and not planner.armed


def test_dust_on_the_path_does_not_take_the_click(star):
    planner, sim = flying(star), star.scene.sim
    sim.spawn(mass=0, thrust=0.1, position=(0, 1.5), velocity=(-(1.5**-0.5), 0))
    sim.spawn(mass=0, radius=0.01, position=(-1.5, 0), velocity=(0, -(1.5**-0.5)))
    settle(star, planner)
    star.click((340, 360))
    assert planner.burn and len(sim.bodies) == 4


def test_planned_burns_win_three_stars_and_are_recorded_as_a_solution(sit):
    session = sit("hohmann")
    planner, scene, recording = flying(session), session.scene, Recording.of(session.scene)
    settle(session, planner)
    planner.plan(1500, (1e6, 0, 0))
    assert planner.burn.fuel == pytest.approx(scene.sim.level.limits.fuel)
    for first, speed in ((True, 1130), (False, 960)):
        tops = [mark.time for mark in planner.coast.marks if mark.kind == "highest"]
        planner.plan(1500 if first else tops[0], (speed, 0, 0))
        planner.arm()
        planner.hurry()
        run_while(session, lambda: planner.burn)
        if first:
            scene.paused = True
            settle(session, planner)
    run_while(session, lambda: scene.sim.mission.attempt.state == "playing")
    assert scene.sim.mission.attempt.stars == 3
    again = Simulation(scene.sim.level, solution=recording.actions())
    again.mission.watch()
    again.advance_to(scene.sim.time)
    assert again.mission.attempt.state == "won"


def test_a_thrust_key_calls_a_burn_off_and_a_goal_gives_the_target(sit):
    session = sit("rendezvous")
    planner, sim = flying(session), session.scene.sim
    settle(session, planner)
    assert sim.bodies.label(sim.bodies.row(planner.target)) in sim.level.goals[0].needs()
    planner.plan(2000, (-5, 0, 0))
    planner.arm()
    session.frame(0.01)
    assert planner.armed
    session.press("left")
    session.frame(0.01)
    assert not planner.armed and sim.mission.engine.burn.throttle == -1j


@pytest.mark.parametrize("aided", [False, True])
def test_only_an_unaided_game_sets_the_best_score(sit, aided):
    session = sit("endless")
    play, scene = EndlessPlay(session), session.scene
    session.frame(0)
    seed, opening = play.game.seed, scene.sim.positions.copy()
    session.gestures.press((1000, 360), "left")
    for _ in range(2):
        session.frame(0.1)
    assert play.game.heading == pytest.approx(1, abs=0.02)
    session.press("up")
    for _ in range(2):
        session.frame(0.1)
    assert play.game.heading == pytest.approx(1j)  # the keys come before the mouse
    if aided:
        scene.seek(0.1)
        run_while(session, lambda: scene.replaying)
    scene.sim.masses[0] *= 4.5
    scene.sim.advance(0.1)
    scene.sim.delete(scene.sim.entities[0])
    scene.sim.advance(0.1)
    session.frame(0)
    assert play.game.ending and play.game.score >= 200
    assert session.tools.advice_left["steer"] == 0  # the dead need no advice on steering
    assert EndlessPlay(sit("endless")).best("endless") == (0 if aided else play.game.score)
    session.press("enter")
    session.frame(0)
    assert (play.game.seed, play.game.score, play.game.ending) == (seed, 0, "")
    assert np.array_equal(scene.sim.positions, opening)


def test_the_planned_path_is_not_drawn_across_a_world_that_wraps_round():
    ship = {"mass": 0, "velocity": [3, 0], "thrust": 1}
    sim = Simulation(G=0, borders={"width": 10, "height": 10, "wrap": True}, bodies=[ship])
    course = Course(sim.world, 1, 5, burn=PlannedBurn(0.5, 1, (0.5, 0, 0)))
    course.advance()
    lines = []
    picture = SimpleNamespace(world=sim.world, camera=Camera(), theme=DARK)
    picture.lines = lambda path, *_: lines.append(path[:, 0])
    _draw_planned_path(picture, course)
    assert len(lines) == 4  # the burn, and a coast of 17.5 from x = 2.4, over two seams
    assert all((np.diff(x) >= 0).all() for x in lines)


def test_no_ship_is_flown_while_the_marks_of_a_new_integrator_are_compiled(sit, monkeypatch):
    """The scene may become ready between the planner's turn and the preview's, in one frame."""
    session = sit("hohmann")
    settle(session, planner := flying(session))
    monkeypatch.setattr(type(session.scene), "ready", False)
    planner.update()
    assert planner.ship
    monkeypatch.setattr(f"{Planner.__module__}.warm_up", lambda _trial: threading.Event())
    planner.update()
    assert planner.ship is None
