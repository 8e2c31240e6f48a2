"""A programmer's own game: a SimulationView in a plain window, with sprites and controllers."""

import gc
import math
import pickle
import sys
import warnings

import esper
import numpy as np
import pytest
from pyglet.event import EventDispatcher
from pyglet.math import Vec2
from pytest import approx
from screen import ctx  # noqa: F401 (a fixture)

from gravbox import game
from gravbox.components import Position, Spin
from gravbox.game import Simulation
from gravbox.game.saving import SaveWarning
from gravbox.systems.events import Merged

# ruff: noqa: F811

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)


@pytest.fixture
def arcade(ctx):
    import arcade

    arcade.set_window(ctx.window)
    ctx.window.switch_to()
    yield arcade
    ctx.window.hide_view()


def space(**keys):
    """The window is 64 wide, so a unit of length is 4 pixels, and the origin is at (32, 32)."""
    return Simulation(G=0, warp=2, camera={"center": (0, 0), "width": 16}, **keys)


def shown(sim, kind=None):
    view = (kind or game.SimulationView)(sim, background_color=BLACK)
    view.hidden_layers = {"trails"}
    view.window.show_view(view)
    return view


def flag(arcade):
    """Twice as wide as high: green on the left, and red on the right."""
    from PIL import Image

    image = Image.new("RGBA", (32, 16), RED)
    image.paste(GREEN, (0, 0, 16, 16))
    return arcade.Texture(image)


def colors(arcade, view, *points):
    view.on_draw()
    return [tuple(arcade.get_pixel(*point)) for point in points]


def test_the_world_moves_in_on_update_and_the_view_keeps_its_camera(arcade):
    sim = space()
    ball = sim.spawn(mass=1, radius=1, velocity=(1, 0), color="#ff0000")
    systems, view = sim.systems, shown(sim)
    view.on_update(0.5)
    assert sim.positions[0] == approx([1, 0]) and view.to_screen((1, 0)) == approx([36, 32])
    view.follow(ball)
    view.warp = 4
    view.window.show_view(arcade.View())
    (red, green, _), corner = colors(arcade, view, (32, 32), (0, 0))  # as a pause view does
    assert red > green + 50 and max(corner) < 3 and sim.time == 1
    view.window.show_view(view)
    view.on_update(1)
    assert view.to_world((32, 32)) == approx([5, 0])
    assert tuple(view.world_camera.project((6, 1))) == approx((36, 36))
    view.paused = True
    view.on_update(1)
    assert pickle.loads(pickle.dumps(sim)).time == 5 and sim.systems == systems


def test_a_listener_may_start_the_next_round_in_mid_frame(arcade):
    sim, following = space(), []
    for side in (-1, 1):
        sim.spawn(mass=1, radius=1, position=(2 * side, 0), velocity=(-side, 0))
    view = shown(sim)

    def next_round(_):
        following.append((other := space()).spawn(mass=1, position=(7, 7)))
        shown(other)

    sim.on(Merged, next_round)
    view.on_update(1)
    assert len(sim.world.bodies) == 1
    assert esper.component_for_entity(following[0], Position).x == 7


def test_new_views_make_no_more_gl_objects(arcade, ctx):
    def created():
        sim = space()
        sim.spawn(arcade.SpriteSolidColor(4, 4), mass=1, radius=1)
        shown(sim).on_draw()
        return [getattr(ctx.stats, kind)[0] for kind in ("texture", "program", "buffer")]

    assert created() == created()
    gc.collect()


def test_arcades_own_drawing_works_before_and_after(arcade, ctx):
    sim = space()
    sim.spawn(arcade.SpriteSolidColor(4, 4, color=RED), mass=1, radius=2)
    view = shown(sim)
    view.background_color = (0, 0, 0, 0)
    view.clear(BLUE)
    with arcade.Camera2D(position=(1000, 1000)).activate():
        view.on_draw()
        arcade.draw_lrbt_rectangle_filled(1020, 1030, 1020, 1030, (0, 255, 0, 128))
    found = [arcade.get_pixel(*at) for at in ((32, 32), (2, 2), (57, 57))]
    assert np.array(found) == approx(np.array([RED, BLUE, (0, 128, 127)]), abs=1)


def test_held_keys_need_no_super_and_are_dropped_with_the_focus_or_the_view(arcade):
    class Game(game.SimulationView):
        def on_key_press(self, symbol, modifiers):
            self.seen = self.held_keys
            return True

    view, up = shown(space(), Game), arcade.key.UP

    def send(*event):
        EventDispatcher.dispatch_event(view.window, *event)

    for lose in (
        lambda: send("on_key_release", up, 0),
        lambda: send("on_deactivate"),
        lambda: (view.window.show_view(arcade.View()), view.window.show_view(view)),
    ):
        send("on_key_press", up, 0)
        assert view.held_keys == view.seen == {up}
        lose()
        assert not view.held_keys


def test_a_sprite_is_fitted_and_turned_and_survives_a_reset_and_a_pickle(arcade):
    sim, sprite = space(), arcade.Sprite(flag(arcade))
    arcade.SpriteList().append(sprite)
    body = sim.spawn(mass=1, radius=4)
    esper.add_component(body, sprite)
    view, right, left, above = shown(sim), (45, 32), (19, 32), (32, 45)
    view.on_update(0.1)
    assert colors(arcade, view, right, left) == [RED, GREEN]
    assert max(*colors(arcade, view, above)) < 3  # the ball is not drawn
    esper.add_component(body, Spin(math.pi / 2))
    assert colors(arcade, view, above) == [RED]
    sim.reset()
    assert esper.component_for_entity(body, arcade.Sprite) is sprite
    sprite.angle, sprite.scale = 90, 1.5  # clockwise, as always in arcade
    assert colors(arcade, view, (32, 54), (32, 10)) == [GREEN, RED]
    assert colors(arcade, shown(pickle.loads(pickle.dumps(sim))), (32, 54)) == [GREEN]


def test_a_sprite_covers_a_shape_and_animates_while_time_runs(arcade):
    frames = [arcade.make_soft_square_texture(8, x, 255, 255) for x in ((*RED, 255), (*BLUE, 255))]
    animation = arcade.TextureAnimation([arcade.TextureKeyframe(x, 100) for x in frames])
    sim = Simulation(mode="earth", camera={"center": (0, 20), "width": 16})
    sprite = arcade.TextureAnimationSprite(animation=animation)
    sim.spawn(sprite, shape={"box": (12, 2)}, mass=1, pinned=True, position=(0, 20))
    view = shown(sim)
    end, above = colors(arcade, view, (54, 34), (32, 38))
    assert end == RED and max(above) < 3
    view.on_update(0.15)
    assert colors(arcade, view, (54, 34)) == [BLUE]
    view.paused = True
    view.on_update(0.1)
    assert colors(arcade, view, (54, 34)) == [BLUE]


def test_a_sprite_shows_on_both_sides_of_a_seam_and_replaces_a_sensors_outline(arcade):
    sim = space(borders={"width": 12, "height": 12, "wrap": True})
    sim.spawn(sprite=arcade.Sprite(flag(arcade)), sensor=True, radius=4, position=(5, 0))
    near, far, above = colors(arcade, shown(sim), (44, 32), (14, 32), (50, 44))
    assert (near, far) == (GREEN, RED) and max(above) < 3


def test_a_save_keeps_a_sprite_that_has_a_file_and_a_film_shows_it(arcade, tmp_path):
    from PIL import Image

    flag(arcade).image.save(tmp_path / "flag.png")
    (tmp_path / "saves").mkdir()
    sim = space()
    sim.spawn(arcade.Sprite(tmp_path / "flag.png", angle=180), mass=1, radius=4)
    sim.spawn(arcade.SpriteCircle(4, RED), name="Dot", mass=1, position=(50, 0))
    with pytest.warns(SaveWarning, match="the sprite of Dot"):
        sim.save(tmp_path / "saves/one.yaml")
    (tmp_path / "flag.png").unlink()
    with warnings.catch_warnings(action="error"):
        (loaded := Simulation.load(tmp_path / "saves/one.yaml")).save(tmp_path / "two.yaml")
    picture = Image.open(game.render(loaded, tmp_path / "look.png", size=(160, 90)))
    assert [picture.getpixel((x, 45)) for x in (50, 110)] == [RED, GREEN]


def new_controller():
    """pyglet's own class, on a device with no controls."""
    if sys.platform == "linux":  # pyglet.input needs this, and a headless window has not loaded it
        import pyglet.window.xlib  # noqa: F401
    from pyglet.input.base import Controller, Device

    class Unplugged(Device):
        def get_controls(self):
            return []

    return Controller(Unplugged(None, "pad"), {})


def plug_in(window, *controllers):
    from pyglet.input.base import ControllerManager

    manager = ControllerManager()
    manager.get_controllers = lambda: controllers
    return game.Controllers(window, manager), manager


def test_controllers_keep_their_numbers_and_have_a_dead_zone(arcade, ctx):
    class Title(arcade.View):
        def on_button_release(self, controller, button):
            heard.append(button)

    heard, first, second = [], new_controller(), new_controller()
    ctx.window.show_view(Title())
    controllers, manager = plug_in(ctx.window, first)
    manager.dispatch_event("on_connect", second)
    first.dispatch_event("on_stick_motion", first, "leftstick", Vec2(0.1, -0.1))
    first.dispatch_event("on_button_press", first, "a")
    second.dispatch_event("on_stick_motion", second, "leftstick", Vec2(0, 0.6))
    assert controllers[0].leftstick == (0, 0) and controllers[0].buttons == {"a"}
    manager.dispatch_event("on_disconnect", first)
    assert heard == ["a"] and not controllers[0].buttons and len(controllers) == 1
    assert tuple(controllers[1].leftstick) == approx((0, 0.5))


def test_a_controller_flies_the_ship_and_pauses(ctx, star):
    from gravbox.game.window.controls.controller_keys import ControllerKeys, press_button
    from gravbox.game.window.missions.game import MissionGame

    missions, pad = MissionGame(star, print), new_controller()
    ControllerKeys(star, plug_in(ctx.window, pad)[0])
    star.tools.select("fly")
    star.click((1150, 360))
    pad.dispatch_event("on_stick_motion", pad, "leftstick", Vec2(0.2, 1))
    star.frame(0)
    assert missions.held == {"up"} and not star.scene.paused
    pad.dispatch_event("on_stick_motion", pad, "leftstick", Vec2())
    press_button(star, "start")
    star.frame(0)
    assert not missions.held and star.scene.paused


def test_a_view_plays_the_built_in_effects_only_if_asked(arcade, monkeypatch):
    from gravbox.game.window.sound.speaker import shared_speaker

    played = []
    monkeypatch.setattr(shared_speaker(), "works", True)
    monkeypatch.setattr(shared_speaker(), "play", lambda name, *_: played.append(name))
    for wanted in (False, True):
        view = shown(sim := space())
        view.sound_effects = wanted
        for side in (-1, 1):
            sim.spawn(mass=1, radius=1, position=(2 * side, 0), velocity=(-side, 0))
        view.on_update(1)
        assert ("merge" in played) == wanted
    with pytest.raises(ValueError, match="there are launch"):
        game.play_tone("boing")


def test_a_body_takes_one_of_arcades_colours(arcade):
    sim = space(bodies=[{"grid": {"columns": 1, "spacing": 1, "color": arcade.color.BLUE}}])
    sim.spawn(mass=1, position=(1, 0), color=arcade.types.Color(255, 51, 0))
    assert sim.bodies.color.tolist() == [[0, 0, 1], [1, 0.2, 0]]


def test_a_misspelt_hidden_layer_is_refused(arcade):
    view = shown(space())
    view.hidden_layers = {"trail"}
    with pytest.raises(ValueError, match=r"'trail', which is no layer.*markers.*trails"):
        view.on_draw()


def test_hills_with_no_floor_have_no_bottom_and_a_polygon_has_one(arcade):
    ground = [{"profile": [(-8, 4), (0, 5)]}, {"polygon": [(1, -1), (8, -1), (8, 5), (1, 5)]}]
    camera = {"center": (0, 0), "width": 16}
    view = shown(Simulation(mode="earth", floor=False, ground=ground, camera=camera))
    under_hill, under_polygon, in_polygon = colors(arcade, view, (16, 2), (48, 2), (48, 36))
    assert max(under_polygon) < 3 and min(under_hill) > 10 and min(in_polygon) > 10
