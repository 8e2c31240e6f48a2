"""Drive over the hills, and mind your head: `python examples/hill_climb.py`."""

import math
from dataclasses import replace

import arcade
import esper
from arcade import key

from gravbox.components import Hinge, Position
from gravbox.game import Simulation, SimulationView, play_tone
from gravbox.systems.events import Bounced, Entered

FINISH, TOP_SPIN, TORQUE = 300, 42, 520  # metres, radians a second, and newton metres
CHASSIS = [(-1.4, 0.7), (1.3, 0.7), (1.55, 1), (0.6, 1.3), (-0.8, 1.25), (-1.5, 1.5)]
ART = ":resources:images/"


def height(x: float) -> float:
    """Hills that grow along the way, between two steep banks."""
    waves = 3.2 * math.sin(x / 8) + 1.35 * math.sin(x / 3.3) + 0.15 * math.sin(x)
    banks = max(-8 - x, x - FINISH - 20, 0)
    return waves * math.tanh(max(x - 4, 0) / 110) + banks


class Climb(SimulationView):
    hidden_layers = ("trails", "markers", "pivots", "links")

    def __init__(self) -> None:
        ground = {"profile": [(x, height(x)) for x in range(-40, FINISH + 60, 2)], "smooth": True}
        sim = Simulation(mode="earth", ground=ground, floor=False, friction=1.3, bounce=0.1)
        sim.configure(pass_through={"car": "car"}, warp=1)
        super().__init__(sim, background_color=(0, 0, 0, 0))  # no sky, so that ours shows
        soil, grass = (0.4, 0.26, 0.2, 1), (0.45, 0.75, 0.25, 1)
        self.renderer.theme = replace(self.renderer.theme, ground=soil, turf=grass)
        self.car = sim.spawn(mass=140, shape={"polygon": CHASSIS}, color="red", layer="car")
        driver = arcade.Sprite(f"{ART}alien/alienBlue_front.png", scale=1.5)
        self.head = sim.spawn(driver, mass=6, radius=0.4, position=(-0.15, 1.75), layer="car")
        sim.add_part(weld={"from": self.car, "to": self.head})
        self.axles = [self.add_wheel(x) for x in (-1.05, 1.05)]
        coin, flag = f"{ART}items/coinGold.png", f"{ART}items/flagRed1.png"
        for x in [x for x in range(FINISH - 5) if x % 20 in (10, 12, 14)]:
            sim.spawn(sensor=True, radius=0.6, position=(x, height(x) + 1.3), sprite=coin)
        sim.spawn(sensor=True, radius=1.5, position=(FINISH + 1, height(FINISH) + 1), sprite=flag)
        sim.on(Entered, self.on_enter)
        sim.on(Bounced, self.on_bounce)
        self.follow(self.car)
        self.scene.camera.frame((4, 1), (21, 12))  # it looks ahead of the car
        self.coins, self.distance, self.paused = 0, 0.0, True
        self.score = arcade.Text("", 24, 24, font_size=24, bold=True)
        self.banner = arcade.Text("", 0, 0, (80, 35, 60), 28, bold=True, anchor_x="center")
        self.banner.text = "Hill climb!  → gas,  ← brake,  R restart"

    def add_wheel(self, x: float) -> Hinge:
        """A wheel on an arm that swings against a spring. Returns its axle, which has a motor."""
        sim, tyre = self.sim, arcade.Sprite(f"{ART}enemies/saw.png", scale=1.1)
        tyre.color = 110, 110, 125
        wheel = sim.spawn(tyre, mass=16, radius=0.45, position=(x, 0.45), layer="car")
        bar = {"box": (abs(x), 0.1)}
        arm = sim.spawn(mass=10, shape=bar, position=(x / 2, 0.45), color="gray", layer="car")
        sim.add_part(hinge={"from": self.car, "to": arm, "at": (0, 0.45), "limits": (-0.4, 0.4)})
        top = {"body": self.car, "at": (x, 1.1)}
        sim.add_part(spring={"from": top, "to": wheel, "stiffness": 6000, "damping": 450})
        return esper.component_for_entity(sim.add_part(hinge={"from": arm, "to": wheel}), Hinge)

    def on_enter(self, event: Entered) -> None:
        if self.distance < FINISH - 5:  # beyond that there is only the flag
            coins = self.sim.entities_of(event.sensors)
            self.coins += len(coins)
            self.sim.delete(coins)
            play_tone("goal", volume=0.4, depth=-2)

    def on_bounce(self, event: Bounced) -> None:
        if self.head in self.sim.entities_of(event.bodies):
            self.end("Ouch!", "loss")

    def end(self, words: str, tone: str) -> None:
        self.paused, self.banner.text = True, f"{words}  Press R to drive again"
        play_tone(tone)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.R:
            self.window.show_view(Climb())
        elif symbol in (key.LEFT, key.RIGHT) and self.sim.time == 0:
            self.paused, self.banner.text = False, ""

    def on_update(self, delta_time: float) -> None:
        gas = (key.RIGHT in self.held_keys) - (key.LEFT in self.held_keys)
        for axle in self.axles:  # in the air, the motors tilt the car
            axle.spin, axle.torque = -TOP_SPIN * gas, TORQUE * abs(gas)
        super().on_update(delta_time)
        self.distance = max(esper.component_for_entity(self.car, Position).x, 0)
        if self.distance >= FINISH and not self.paused:
            self.end("Finished!", "win")

    def on_draw(self) -> None:
        self.window.clear(color=(255, 208, 160))
        arcade.draw_circle_filled(0.8 * self.width, 0.68 * self.height, 70, (255, 240, 205))
        for speed, top, color in ((3, 0.64, (240, 170, 150)), (8, 0.54, (205, 135, 140))):
            for k in range(12):  # distant hills, which pass more slowly than near ones
                x, y = (330 * k - speed * self.distance) % 3960 - 500, 50 * math.sin(k * k + speed)
                arcade.draw_ellipse_filled(x, y, 800, 2 * top * self.height, color, num_segments=80)
        super().on_draw()
        seconds = self.sim.time
        self.score.text = f"{self.distance:.0f} / {FINISH} m    ● {self.coins}    {seconds:.1f} s"
        self.banner.position = self.center_x, 0.86 * self.height
        self.score.draw()
        self.banner.draw()


if __name__ == "__main__":
    arcade.Window(1280, 720, "Hill climb", resizable=True).run(Climb())
