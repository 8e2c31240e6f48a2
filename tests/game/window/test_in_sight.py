"""Cards and labels keep clear of what the player must see."""

import numpy as np
import pytest
from screen import screen, xvfb  # noqa: F401

from gravbox.game.window.flight.labels import Box as LabelBox
from gravbox.game.window.flight.labels import place_label
from gravbox.game.window.model.free_view import Box, Cards, OpeningView

CARDS = Cards(Box(0, 200, 290, 576), Box(654, 480, 1024, 576), 90)


def wide_scene(sit, x, *z):
    bodies = [{"mass": 0, "radius": 0.1, "position": [side * x, 1, *z]} for side in (-1, 1)]
    scene = sit(G=1, camera={"center": [0, 0], "width": 10}, bodies=bodies).scene
    view = OpeningView.of(scene)
    scene.camera.resize((1024, 576))
    view.keep_clear_of(CARDS)
    return scene, view, lambda: scene.camera.to_screen(scene.sim.positions)


def test_a_wide_scene_opens_beside_the_cards_until_the_player_moves_the_view(sit):
    scene, view, places = wide_scene(sit, 4.5)
    opened = places()
    assert (
        opened.min(0)[1] > 90 and opened.max(0)[0] < 1024 and not CARDS.top_left.holds(opened).any()
    )
    scene.camera.pan(-100, 0)
    view.keep_clear_of(CARDS)
    assert places() == pytest.approx(opened - (100, 0))
    scene.camera_control.home()
    view.keep_clear_of(CARDS)
    assert places() == pytest.approx(opened)


def test_a_scene_in_three_dimensions_opens_beside_the_cards_too(sit):
    scene, view, places = wide_scene(sit, 3, 0.5)
    assert scene.camera.perspective and not CARDS.top_left.holds(places()).any()
    with view.ignoring_cards():
        assert CARDS.top_left.holds(places()).any()
    assert Box(0, 90, 1024, 576).holds(places()).all()


def test_a_view_that_no_card_covers_stays_as_the_level_gives_it(sit):
    camera = wide_scene(sit, 1)[0].camera
    assert camera.center == (0, 0) and camera.scale == pytest.approx(102.4)


def test_labels_cover_neither_a_body_nor_each_other():
    random = np.random.default_rng(0)
    for _ in range(50):
        taken = [LabelBox(500 + 300j, 30 + 30j)]
        for way in np.exp(1j * random.uniform(0, 2 * np.pi, 3)):
            new = place_label(500 + 300j + 90 * way, -way, 90 + 21j, taken, (1024, 576))
            for old in taken:
                gap, room = new.middle - old.middle, new.half + old.half
                assert abs(gap.real) >= room.real or abs(gap.imag) >= room.imag
            taken.append(new)


@pytest.mark.slow
def test_both_ends_of_a_long_ramp_can_be_dragged_while_it_is_inspected(screen):  # noqa: F811
    game = screen("empty-earth", ready=False)
    game.run("scene.paused = True; window.renderer.layers.clear(); session.tools.select('ramp')")
    game.resize(1024, 576)
    game.drag((100, 320), (900, 320))
    game.run("session.tools.select('select')")
    game.click((500, 320))
    ends = "camera.to_screen([(x := sim.world.rules.obstacles[0]).start, x.end])"
    for index in (0, 1):
        x, y = game.read(ends)[index]
        game.drag((x, y), (x, y + 40))
        assert game.read(ends)[index][1] > y + 20


@pytest.mark.slow
def test_the_first_frame_of_a_level_already_shows_it_beside_the_cards(screen):  # noqa: F811
    game = screen("empty-earth", ready=False)
    game.resize(900, 500)
    game.run("""
        window.seen = []
        def note(_, window=window):
            scene = window.session.scene
            if scene.source.stem == "trappist-1":
                window.seen.append((*scene.camera.center, scene.camera.scale))
        session.after_draw.append(note)
        session.open("trappist-1")
    """)
    game.wait("len(window.seen) > 6")
    assert game.read("len(set(window.seen))") == 1
    assert game.read("scene.camera.extent[0] > sim.level.camera.width")
