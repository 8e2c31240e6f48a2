"""The example games, played with key events from their titles to their ends."""

import importlib
import math
from pathlib import Path

import esper
import pytest
from screen import ctx  # noqa: F401 (a fixture)

from gravbox.components import Lifetime, Position, Spin, Velocity

# ruff: noqa: F811


class Keyboard:
    def __init__(self, window):
        self.window = window

    def hold(self, name, down=True):
        from arcade import key

        event = "on_key_press" if down else "on_key_release"
        self.window.dispatch_event(event, getattr(key, name), 0)

    def tap(self, name):
        self.hold(name)
        self.hold(name, down=False)

    def wait(self, seconds):
        for _ in range(round(10 * seconds)):
            self.window.dispatch_event("on_update", 0.1)

    def look(self):
        self.window.current_view.on_draw()
        return self.window.current_view


@pytest.fixture
def keyboard(ctx, monkeypatch):
    import arcade

    arcade.set_window(ctx.window)
    ctx.window.switch_to()
    monkeypatch.setattr(ctx.window, "_enable_event_queue", False)  # as in pyglet's event loop
    yield Keyboard(ctx.window)
    ctx.window.hide_view()


@pytest.mark.parametrize(("name", "limit"), [("spacewar", 200), ("hill_climb", 120)])
def test_a_game_is_short(name, limit):
    source = Path(__file__).parent.parent / "examples" / f"{name}.py"
    assert len(source.read_bytes().splitlines()) < limit


def test_spacewar_is_played_from_the_title_to_a_rematch(keyboard):
    keyboard.window.show_view(importlib.import_module("spacewar").title())
    assert keyboard.look().heading.text == "SPACEWAR"
    keyboard.tap("SPACE")
    duel = keyboard.look()
    (blue, orange), sim = duel.players, duel.sim

    def put(ship, position, velocity):
        sim.positions[sim.row(ship)], sim.velocities[sim.row(ship)] = position, velocity

    # Blue shoots Orange across the seam. It faces down, and its shot starts on its own hull.
    put(blue.ship, (20, -11), (0, 0))
    put(orange.ship, (20, 11), (0, 0))
    keyboard.hold("S")
    keyboard.wait(0.1)
    keyboard.hold("S", down=False)
    assert sim.bodies.has(Lifetime).sum() == 1
    keyboard.wait(0.4)
    assert (blue.lives, orange.lives, orange.ship) == (3, 2, None)
    put(blue.ship, (-12, 0), (0, -((260 / 12) ** 0.5)))  # a circular orbit, out of the way
    keyboard.wait(2.1)
    assert orange.ship and len(sim.bodies) == 3  # the sparks have gone

    # Orange turns round, burns off its orbital speed, and falls into the star. It does so twice.
    for lives in (1, 0):
        keyboard.hold("LEFT")
        keyboard.wait(1.1)
        keyboard.hold("LEFT", down=False)
        keyboard.hold("UP")
        keyboard.wait(0.7)
        keyboard.hold("UP", down=False)
        for _ in range(40):
            if orange.lives > lives:
                keyboard.wait(0.1)
        assert orange.lives == lives
        keyboard.wait(2.2)
    assert keyboard.look().heading.text == "Blue wins"
    keyboard.tap("SPACE")
    assert [player.lives for player in keyboard.look().players] == [3, 3]


def test_a_careful_driver_finishes_the_hill_climb(keyboard):
    keyboard.window.show_view(importlib.import_module("hill_climb").Climb())
    keyboard.wait(0.5)
    climb = keyboard.look()
    assert climb.sim.time == 0 and "gas" in climb.banner.text
    keyboard.hold("RIGHT")
    while not climb.paused and climb.sim.time < 90:
        keyboard.hold("RIGHT", down=esper.component_for_entity(climb.car, Velocity).x < 6)
        keyboard.wait(0.1)
    assert keyboard.look().banner.text.startswith("Finished!")
    assert climb.score.text.startswith("30") and 30 < climb.coins <= 45


def test_a_driver_who_lands_upside_down_starts_again(keyboard):
    keyboard.window.show_view(climb := importlib.import_module("hill_climb").Climb())
    keyboard.tap("LEFT")
    car = [row for row in range(len(climb.sim.bodies)) if climb.sim.masses[row]]
    climb.sim.positions[car] = (0, 3) - climb.sim.positions[car]  # half a turn, in the air
    climb.sim.bodies.column(Spin)[car, 0] += math.pi
    keyboard.wait(1)
    assert keyboard.look().banner.text.startswith("Ouch!") and climb.paused
    keyboard.tap("R")
    again = keyboard.look()
    assert again.sim.time == 0 and esper.component_for_entity(again.head, Position).y == 1.75
