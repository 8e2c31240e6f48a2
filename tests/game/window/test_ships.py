"""A ship has a flame while it thrusts, and a crash leaves a wreck."""

import numpy as np
import pytest
from screen import ctx  # noqa: F401 (a fixture)

from gravbox.components import Camera
from gravbox.game import Simulation
from gravbox.game.window.model.scene import Scene


@pytest.fixture
def look(ctx):  # noqa: F811
    """Gives a function that draws only the ship, which is in the middle and 20 pixels in radius."""
    from gravbox.game.window.missions.ship_layer import ShipLayer
    from gravbox.systems.rendering import RenderSystem

    def attach(sim):
        scene, target = Scene(sim), ctx.framebuffer(color_attachments=[ctx.texture((200, 200))])
        renderer = RenderSystem(ctx, Camera(size=(200, 200), scale=20 / 1.2), target=target)
        renderer.world, renderer.layers = sim.world, [ShipLayer(lambda: scene)]
        for kind in renderer.hears:
            sim.on(kind, renderer.hear)

        def draw(seconds, at=None):
            renderer.clock = lambda: seconds
            renderer.camera.center = at or tuple(sim.positions[-1])
            target.clear()
            renderer.draw()
            return np.frombuffer(target.read(components=3), np.uint8).reshape(200, 200, 3).T

        return draw

    return attach


def cabin(picture):
    """How much of the place of an upright lander's cabin has the colour of its hull."""
    return (picture[:, 94:106, 103:116].min(0) > 200).mean()


def test_the_flame_is_opposite_to_the_thrust_and_only_while_it_lasts(look):
    draw = look(sim := Simulation.load("moon-landing"))
    assert draw(0)[0, :, :75].max() == 0
    sim.mission.steer("up")
    assert draw(1)[0, 100, 70] > 200
    sim.mission.steer("right")
    red = draw(2)[0]
    assert red[70, 100] > 200 and red[125:].max() == 0


def test_a_hard_landing_is_a_wreck_until_it_is_undone_and_a_soft_one_is_not(look):
    draw = look(sim := Simulation.load("moon-landing"))
    assert cabin(draw(0)) > 0.4
    sim.advance(20)
    draw(1)
    wreck = draw(5)
    assert sim.halted and cabin(wreck) < 0.05
    assert wreck[:, :60, 75:90].max() > 60 < wreck[:, 140:, 75:90].max()  # debris on both sides
    assert wreck[:, :, 135:].max() > 40  # smoke
    sim.mission.watch()
    sim.advance(60)
    assert sim.mission.attempt.state == "won" and cabin(draw(6)) > 0.4


def test_a_ship_that_a_planet_absorbs_leaves_a_wreck_on_it(look):
    draw = look(sim := Simulation.load("moon-landing", {"collisions": "merge"}))
    sim.advance(20)
    assert len(sim.masses) == 1
    assert draw(5, at=(6, 1.2))[:, :, 75:].max() > 100
