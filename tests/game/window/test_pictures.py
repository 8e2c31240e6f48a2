"""Playing in the 3D view, making black holes, and screenshots."""

import math

import numpy as np
import pytest
from PIL import Image
from pytest import approx
from screen import screen, xvfb  # noqa: F401 (fixtures)

from gravbox.components import BlackHole, Perspective
from gravbox.systems.physics.orbits import orbit_of


@pytest.fixture
def deep(star):
    star.scene.camera.perspective = Perspective(azimuth=0.7, elevation=0.8)
    star.frame(0)
    return star


def make_hole(session, at=(1000, 500)):
    session.body_options.material = 3
    session.drag(at, (at[0], at[1] + 50))
    return session.scene.sim


def test_a_click_selects_and_a_right_drag_goes_round(deep):
    camera = deep.scene.camera
    deep.drag((300, 300), (400, 300), "right")
    assert camera.perspective.azimuth != 0.7 and camera.center == (0, 0)
    deep.click(camera.to_screen((1, 0)))
    assert deep.scene.overlays.selected == 2


def test_a_drag_to_the_ring_flings_into_a_circle_from_the_place_under_the_pointer(deep):
    camera, sim = deep.scene.camera, deep.scene.sim
    start, ahead = camera.to_screen([(0, 2), (-0.01, 2)])
    deep.drag(start, start + 100 * (ahead - start) / math.dist(start, ahead))
    assert sim.positions[2] == approx((0, 2), abs=1e-5)
    assert orbit_of(sim.bodies, sim.world.rules, 2, 0).eccentricity < 0.05


def test_the_brush_sprays_under_the_pointer(deep):
    deep.tools.selected = "brush"
    deep.click((900, 300))
    dust = deep.scene.camera.to_screen(deep.scene.sim.positions[2:])
    assert len(dust) > 5 and abs(dust - (900, 300)).max() < 45


def test_a_black_hole_in_the_sandbox_is_seen_and_keeps_the_levels_light(sit):
    session = sit("sandbox")
    total, c = session.scene.sim.masses.sum(), session.scene.sim.world.rules.c
    sim = make_hole(session)
    assert sim.bodies.has(BlackHole)[-1] and sim.masses[-1] == approx(total / 2)
    assert sim.world.rules.c == c and sim.bodies.radius[-1] == approx(total / c**2)
    assert sim.bodies.radius[-1] * session.scene.camera.scale > 5


def test_a_level_in_its_own_units_gets_a_speed_of_light_once_and_undo_takes_it_back(star):
    sim = make_hole(star)
    c = sim.world.rules.c
    assert 2 * 0.5 / c**2 * 200 == approx(7, rel=0.01)
    assert make_hole(star, (300, 200)).world.rules.c == c
    star.undo()
    star.undo()
    assert (len(sim.bodies), sim.world.rules.c) == (2, 299_792_458)


def test_in_real_units_the_horizon_is_the_real_one(sit):
    sim = make_hole(sit("solar-system"))
    assert sim.world.rules.c == 299_792_458
    assert sim.bodies.radius[-1] == approx(2953.25 * 1.00134 / 2, rel=1e-4)


def test_earth_mode_has_no_black_holes(sit):
    sim = make_hole(sit(mode="earth"), (640, 400))
    assert len(sim.bodies) == 1 and not sim.bodies.has(BlackHole).any()


@pytest.mark.slow
def test_the_key_the_button_and_screenshots_in_a_real_window(screen, tmp_path):  # noqa: F811
    game = screen("sandbox")
    game.key("space")
    flat = np.asarray(game.screenshot(), int)
    game.key("d")
    assert game.read("camera.perspective is not None")
    assert abs(np.asarray(game.screenshot(), int) - flat).mean() > 3
    game.key("p")
    (first,) = tmp_path.rglob("sandbox-1.png")
    kept = first.read_bytes()
    game.click("3d")
    assert game.read("camera.perspective is None")
    game.key("p")
    second = first.with_name("sandbox-2.png")
    assert str(second) in game.read("session.notices['file'].text")
    assert first.read_bytes() == kept != second.read_bytes()
    x, y = game.read("camera.to_screen(sim.positions[0])")
    with Image.open(second) as image:
        assert image.size == (1280, 720) and min(image.getpixel((x, 720 - y))) > 200  # the Sun
