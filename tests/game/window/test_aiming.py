"""A ball goes where the player aims it, and is never made inside another. No GL is needed."""

import cmath
import math

import numpy as np
import pytest
from pytest import approx

from gravbox.components.axes import as_complex
from gravbox.components.camera import CENTER_OF_MASS
from gravbox.components.perspective import Perspective
from gravbox.game.window.editing.commands import Edit
from gravbox.game.window.missions.game import MissionGame
from gravbox.game.window.preview.path_preview import PathPreview
from gravbox.systems.physics.orbits import orbit_of

BOX = {"mode": "earth", "borders": {"width": 8, "height": 4}}
MOVING = {
    "G": 1,
    "warp": 1,
    "camera": {"center": [0, 0], "width": 8},
    "bodies": [
        {"name": "Star", "mass": 1, "radius": 0.05, "velocity": [0.3, -0.2]},
        {"name": "Planet", "mass": 0.01, "position": [1, 1], "velocity": [-0.3, 0.4]},
    ],
}
VIEWS = {
    "still": lambda scene: None,
    "following": lambda scene: scene.camera_system.follow(2),
    "following without trails": lambda scene: scene.camera_system.follow(2, trails=False),
    "centre of mass": lambda scene: scene.camera_system.follow(CENTER_OF_MASS),
    "rotating": lambda scene: scene.camera_system.follow(1, 2),
}


def on_screen(session, row):
    scene = session.scene
    return complex(*scene.camera.to_screen(scene.sim.positions[row]))


def seen_to_move(session, row, time=1e-4):
    """In 3D the sheet itself rises and sinks as heavy bodies pass, which is left out here."""
    before, perspective = on_screen(session, row), session.scene.camera.perspective
    sheet = perspective and perspective.sheet
    session.scene.sim.advance(time)
    if perspective:
        perspective.sheet = sheet
    return on_screen(session, row) - before


def previewed(session):
    """The way that the previewed path starts on the screen."""
    for _ in range(5):
        session.frame(0)
    scene, forecast = session.scene, PathPreview.of(session.scene).shown
    path = as_complex(scene.camera.to_screen(forecast.path(forecast.serials[0], scene.sim.world)))
    return path[np.argmax(abs(path - path[0]) > 0)] - path[0]


def overlaps(bodies):
    """How many pairs of balls overlap. Dust takes up no room."""
    balls = bodies.radius > 0
    places, radii = as_complex(bodies.position)[balls], bodies.radius[balls]
    return np.triu(abs(places[:, None] - places) < radii[:, None] + radii, 1).sum()


@pytest.fixture
def empty(sit):
    session = sit("sandbox")
    session.press("c")
    return session


def test_two_planets_flung_at_each_other_smash(empty):
    empty.body_options.size = 3.0
    empty.drag((400, 340), (500, 340))
    empty.drag((880, 340), (780, 340))
    sim = empty.scene.sim
    assert sim.velocities[0, 0] > 0 and sim.velocities[1] == approx(-sim.velocities[0])
    sim.advance(10)
    assert len(sim.bodies) == 1


@pytest.mark.parametrize("deep", [False, True])
@pytest.mark.parametrize("view", VIEWS)
def test_a_ball_and_its_preview_leave_along_the_drag(sit, view, deep):
    session, random = sit(**MOVING), np.random.default_rng(5)
    VIEWS[view](session.scene)
    if deep:
        session.scene.camera.perspective = Perspective(azimuth=0.8)
    session.body_options.material, session.body_options.size = 0, 0.3
    for _ in range(4):
        session.frame(0)
        start = complex(random.uniform(100, 400), random.uniform(100, 400))
        pull = cmath.rect(random.uniform(80, 250), random.uniform(0, math.tau))
        end = start + pull
        session.gestures.press((start.real, start.imag), "left")
        session.gestures.move((end.real, end.imag))
        assert abs(cmath.phase(previewed(session) / pull)) < 0.15  # its first chord bends already
        session.gestures.release((end.real, end.imag), "left")
        session.frame(0)
        assert abs(cmath.phase(seen_to_move(session, -1) / pull)) < 0.02
        session.undo()


def test_each_turned_copy_leaves_along_the_drag_turned(sit):
    session = sit(**MOVING)
    session.scene.camera_system.follow(1)
    session.body_options.symmetry = 3
    session.frame(0)
    session.drag((1000, 300), (1060, 380))
    for copy in range(3):
        arrow = (60 + 80j) * cmath.rect(1, math.tau * copy / 3)
        assert abs(cmath.phase(seen_to_move(session, 2 + copy) / arrow)) < 0.01


def test_a_throw_leaves_along_the_drag_while_a_fast_ball_is_followed(sit):
    ball = {"mass": 1, "radius": 0.1, "position": [0, 2], "velocity": [20, 0]}
    session = sit(mode="earth", gravity=0, fluid_density=0, camera={"width": 8}, bodies=[ball])
    session.scene.camera_system.follow(1)
    session.frame(0)
    session.gestures.press((300, 400), "left")
    session.gestures.move((400, 500))
    assert cmath.phase(previewed(session)) == approx(math.pi / 4, abs=0.01)
    session.gestures.release((400, 500), "left")
    session.frame(0)
    assert cmath.phase(seen_to_move(session, 1, 0.05)) == approx(math.pi / 4, abs=0.01)


def test_a_moon_is_flung_onto_a_circle_round_a_planet_that_is_followed(sit):
    session = sit(**MOVING)
    session.scene.camera_system.follow(2)
    session.scene.camera.zoom(10, (640, 360))
    session.frame(0)
    session.drag((720, 360), (720, 460))
    world = session.scene.sim.world
    assert orbit_of(world.bodies, world.rules, 2, 1).eccentricity < 1e-9


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("pull", [60j, -500, 150 - 90j])
def test_a_launch_from_a_moving_pad_leaves_along_the_drag(sit, view, pull):
    launcher = {"zone": {"around": "Planet", "center": [0.5, 0]}, "speed": 1.5}
    session = sit(**MOVING, launcher=launcher, goals=[{"survive": 9}])
    MissionGame(session, session.menus["levels"].open)
    VIEWS[view](session.scene)
    session.frame(0)
    session.drag((600, 200), (600 + pull.real, 200 + pull.imag))
    velocities = session.scene.sim.velocities
    assert math.dist(velocities[2], velocities[1]) <= 1.5 + 1e-9
    assert abs(cmath.phase(seen_to_move(session, 2) / pull)) < 0.01


def test_a_moon_of_the_orbit_tool_stays_with_its_planet(empty):
    for material, kind, x in ((2, "fling", 640), (1, "orbit", 880), (0, "orbit", 900)):
        empty.body_options.material, empty.tools.selected = material, kind
        empty.click((x, 340))
    sim = empty.scene.sim
    names = {sim.bodies.label(row) for row in range(3)}
    assert len(names) == 3 and all(name.isalpha() for name in names)
    year = orbit_of(sim.bodies, sim.world.rules, 1, 0).period
    for _ in range(100):
        sim.advance(year / 2)
        assert math.dist(*sim.positions[1:]) * empty.scene.camera.scale < 30


def test_an_orbit_just_outside_the_zone_is_announced_as_unlikely_to_last(empty):
    for material, kind, x in ((2, "fling", 640), (1, "orbit", 880), (0, "orbit", 915)):
        empty.body_options.material, empty.tools.selected = material, kind
        assert "hint" not in empty.scene.notices
        empty.click((x, 340))
    planet = empty.scene.sim.bodies.label(1)
    assert f"too near the orbit of {planet}" in empty.scene.notices["hint"].text


@pytest.mark.parametrize("kind", ["ring", "brush"])
def test_dust_that_is_put_round_a_planet_stays_there(empty, kind):
    for material, tool, x in ((2, "fling", 340), (1, "orbit", 880)):
        empty.body_options.material, empty.tools.selected = material, tool
        empty.click((x, 340))
    empty.tools.selected, empty.body_options.random = kind, np.random.default_rng(1)
    empty.click((880, 380))
    sim = empty.scene.sim
    count = len(sim.bodies)
    sim.advance(3 * orbit_of(sim.bodies, sim.world.rules, 1, 0).period)
    assert len(sim.bodies) == count > 6
    distances = np.hypot(*(sim.positions[2:] - sim.positions[1]).T)
    assert distances.max() * empty.scene.camera.scale < 58  # the Hill radius


def test_the_sun_is_not_said_to_go_around_a_planet(sit):
    session = sit("sandbox")
    session.click((on_screen(session, 0).real, on_screen(session, 0).imag))
    assert session.readings.subject == "Sun" and "Around" not in session.readings.details


@pytest.mark.parametrize("kind", ["fling", "orbit"])
@pytest.mark.parametrize("keys", [{"G": 1, "camera": {"center": [0, 2], "width": 8}}, BOX])
def test_a_drag_from_any_ball_moves_it_and_can_be_undone(sit, keys, kind):
    session = sit(**keys, bodies=[{"mass": 1, "radius": 0.2, "position": [0, 2]}])
    session.tools.selected, at = kind, on_screen(session, 0)
    session.drag((at.real + 9, at.imag), (at.real + 109, at.imag + 40))
    assert len(session.scene.sim.bodies) == 1 and on_screen(session, 0) == approx(at + 100 + 40j)
    session.undo()
    assert on_screen(session, 0) == approx(at)


def test_a_guarded_ball_is_neither_moved_nor_doubled(star):
    star.scene.guards.append(lambda command: "Hands off" if type(command) is Edit else None)
    star.drag((640, 360), (700, 400))
    assert star.scene.sim.positions.tolist() == [[0, 0], [1, 0]]
    assert star.scene.notices["refused"].text == "Hands off"


def test_a_ball_that_is_dragged_through_another_goes_round_it(sit):
    session = sit(**BOX, bodies=[{"mass": 1, "radius": 0.3, "position": [x, 2]} for x in (-1, 0)])
    at = on_screen(session, 0)
    session.gestures.press((at.real, at.imag), "left")
    for step in range(10, 401, 10):
        session.gestures.move((at.real + step, at.imag))
        session.frame(0)
        assert not overlaps(session.scene.sim.bodies)
    assert on_screen(session, 0) == approx(at + 400)


@pytest.mark.parametrize("level", ["sandbox", "earth"])
def test_no_tool_makes_a_ball_inside_another(sit, level):
    session, random = sit(level), np.random.default_rng(2)
    session.press("c")
    session.body_options.random = random
    for _ in range(60):
        tool = session.body_options
        session.tools.selected, tool.symmetry = (
            random.choice(["fling", "orbit", "brush"]),
            random.choice([1, 6]),
        )
        tool.material, tool.size = random.integers(3), random.uniform(0.5, 3)
        session.scene.overlays.selected = None
        session.click(random.normal((640, 300), 70))
        assert not overlaps(session.scene.sim.bodies)
    assert np.count_nonzero(session.scene.sim.bodies.radius) > 15
