"""Spacewar for two, with the keyboard or game controllers: `python examples/spacewar.py`."""

import math
import random
from dataclasses import dataclass

import arcade
import esper
from arcade import key
from arcade.types import Color
from pyglet.math import Vec2

from gravbox.components import Engine, Position, Spin, Velocity
from gravbox.game import Simulation, SimulationView, play_tone
from gravbox.systems.events import Merged

WIDTH, HEIGHT = 48, 27
TURN, THRUST, SHOT_SPEED = 3.4, 7.0, 14.0
RELOAD, SHOT_LIFE, RESPAWN = 0.35, 1.8, 2.0  # seconds
HELP = """Blue:  A and D turn, W thrusts, S fires
Orange:  ← and → turn, ↑ thrusts, ↓ fires
Controller:  the stick turns, the right trigger thrusts, A fires"""


@dataclass
class Player:
    name: str
    color: Color
    picture: str
    keys: tuple[int, int, int, int]  # left, right, thrust and fire
    lives: int = 3
    ship: int | None = None
    ready_at: float = 0.0  # the time of the next shot or, after a loss, of the next ship


class Duel(SimulationView):
    def __init__(self) -> None:
        sim = Simulation(
            G=1,
            warp=1,
            borders={"width": WIDTH, "height": HEIGHT, "wrap": True},
            trails={"duration": 0.8},
            # A ship and its shots share a layer, so they pass through each other.
            pass_through={name: [name, "spark"] for name in ("Blue", "Orange", "spark")},
            bodies=[{"name": "Star", "mass": 260, "radius": 1.4, "star": True, "pinned": True}],
        )
        super().__init__(sim)
        self.scene.camera.frame((0, 0), (WIDTH, HEIGHT))
        wasd, arrows = (key.A, key.D, key.W, key.S), (key.LEFT, key.RIGHT, key.UP, key.DOWN)
        self.players = [
            Player("Blue", Color(90, 190, 255), "playerShip1_blue", wasd),
            Player("Orange", Color(255, 150, 70), "playerShip3_orange", arrows),
        ]
        for player in self.players:
            self.launch(player)
        sim.on(Merged, self.on_hit)
        self.laser = arcade.Sound(":resources:sounds/laser2.wav")
        self.scores = [arcade.Text("", 0, 0, each.color, 20, bold=True) for each in self.players]
        self.scores[1].anchor_x = "right"

    def launch(self, player: Player) -> None:
        """Put a new ship in orbit, across the star from the enemy."""
        enemies = [each.ship for each in self.players if each.ship]
        x, y = esper.component_for_entity(enemies[0], Position) if enemies else (1, 0)
        bearing = math.atan2(-y, -x)
        picture = f":resources:images/space_shooter/{player.picture}.png"
        player.ship = self.sim.spawn(
            arcade.Sprite(picture, scale=1.25, angle=90),
            layer=player.name,
            color=player.color,
            mass=0,
            radius=0.8,
            orbit={"around": "Star", "a": 10, "true_anomaly": bearing},
            angle=bearing + math.pi / 2,
            engine=0,
        )

    def on_update(self, delta_time: float) -> None:
        for number, player in enumerate(self.players):
            pad, is_ready = self.controllers[number], self.sim.time >= player.ready_at
            if player.ship:
                left, right, thrust, fire = (each in self.held_keys for each in player.keys)
                turn, thrust = left - right - pad.leftstick.x, max(thrust, pad.righttrigger)
                esper.component_for_entity(player.ship, Spin).rate = TURN * turn
                esper.component_for_entity(player.ship, Engine).acceleration = THRUST * thrust
                if is_ready and (fire or "a" in pad.buttons):
                    self.fire(player, player.ship)
            elif is_ready and player.lives:
                self.launch(player)
            elif is_ready:
                winner = next((each for each in self.players if each.lives), None)
                words = f"{winner.name} wins" if winner else "A draw"
                self.window.show_view(Message(words, "Press Space for a rematch", self))
                play_tone("win")
                return
        super().on_update(delta_time)

    def fire(self, player: Player, ship: int) -> None:
        heading = Vec2.from_polar(esper.component_for_entity(ship, Spin).angle)
        self.sim.spawn(
            layer=player.name,
            color=player.color,
            mass=0,
            radius=0.15,
            position=Vec2(*esper.component_for_entity(ship, Position)) + heading * 0.8,
            velocity=Vec2(*esper.component_for_entity(ship, Velocity)) + heading * SHOT_SPEED,
            lifetime=SHOT_LIFE,
        )
        player.ready_at = self.sim.time + RELOAD
        self.laser.play(volume=0.3)

    def on_hit(self, event: Merged) -> None:
        """Bodies that touch merge. A ship is lost whether it absorbed or was absorbed."""
        survivors = self.sim.entities_of(event.survivors)
        for player in self.players:
            if player.ship and (player.ship in survivors or player.ship not in self.sim.entities):
                self.sim.delete(player.ship)
                player.ship, player.ready_at = None, event.time + RESPAWN
                player.lives -= 1
                self.explode(Vec2(*event.positions[0]), player.color)

    def explode(self, place: Vec2, color: Color) -> None:
        play_tone("smash")
        for _ in range(36):
            self.sim.spawn(
                layer="spark",
                color=random.choice([color, "gold", "white"]),
                mass=0,
                position=place,
                velocity={"speed": random.uniform(2, 11), "angle": random.uniform(0, math.tau)},
                lifetime=random.choice([0.5, 0.8, 1.1]),
            )

    def on_draw(self) -> None:
        super().on_draw()
        for player, score, x in zip(self.players, self.scores, (24, self.width - 24), strict=True):
            score.text = f"{player.name}  {'▲' * player.lives}{'△' * (3 - player.lives)}"
            score.position = x, self.height - 44
            score.draw()


class Message(arcade.View):
    """The title or the result, in front of a duel that stands still."""

    def __init__(self, heading: str, words: str, behind: Duel) -> None:
        super().__init__()
        self.behind = behind
        self.heading = arcade.Text(heading, 0, 0, font_size=64, bold=True, anchor_x="center")
        self.words = arcade.Text(
            words, 0, 0, font_size=18, width=900, align="center", anchor_x="center", multiline=True
        )

    def on_draw(self) -> None:
        self.behind.on_draw()
        arcade.draw_rect_filled(self.window.rect, (0, 0, 10, 110))
        for text, height in ((self.heading, 0.68), (self.words, 0.3)):
            text.position = self.center_x, height * self.height
            text.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.SPACE:
            self.window.show_view(Duel())

    def on_button_press(self, controller: object, button: str) -> None:
        if button == "start":
            self.window.show_view(Duel())


def title() -> Message:
    return Message("SPACEWAR", f"{HELP}\n\nPress Space or Start", Duel())


if __name__ == "__main__":
    arcade.Window(1280, 720, "Spacewar", resizable=True).run(title())
