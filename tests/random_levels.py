"""Seeded random levels, in which each feature meets each other. Lengths and times are near 1."""

import math
import random
from dataclasses import dataclass
from itertools import pairwise

from gravbox.game import System
from gravbox.levels import register_force, register_system
from gravbox.systems.physics.integrators import INTEGRATORS

SPRITE = ":resources:images/items/star.png"
LAYERS = "red", "green"


@register_force
@dataclass
class Bowl:
    stiffness: float = 1.0

    def __call__(self, stage):
        stage.acceleration -= self.stiffness * stage.position


@register_system
@dataclass
class Nudge(System):
    """It edits a body at regular times, by an amount that depends on its own state."""

    count: int = 0
    period = 0.17

    def process(self, dt):
        self.count += 1
        if len(bodies := self.world.bodies):
            bodies.mass[self.count % len(bodies)] *= 1.01


class Dice(random.Random):
    def chance(self, share):
        return self.random() < share

    def some(self, share, **keys):
        """Each key is kept with this chance."""
        return {name: value for name, value in keys.items() if self.chance(share)}

    def vector(self, size, axes=2):
        return [self.uniform(-size, size) for _ in range(axes)]


def random_level(seed, crowds=True):
    """A level's keys. `crowds` of hundreds of bodies need more kernels, and more time."""
    dice = Dice(seed)
    level = earth_level(dice, crowds) if dice.chance(0.35) else space_level(dice, crowds)
    level |= dice.some(0.15, added_forces=[{"Bowl": {"stiffness": 0.3}}], systems=["Nudge"])
    singles = [body for body in level["bodies"] if "name" in body]
    for share, keys in [
        (0.25, lambda: {"lifetime": dice.uniform(0.05, 1)}),
        (0.25, lambda: {"engine": 2, "angle": dice.uniform(-3, 3)}),
        (0.25, lambda: {"sprite": SPRITE}),
        (0.4, lambda: {"spin": dice.uniform(-2, 2)}),
        (0.25, lambda: {"sensor": True}),
    ]:
        if dice.chance(share):
            for body in dice.sample(singles, dice.choice([1, 2])):
                body |= keys()
    if dice.chance(0.3):
        level["pass_through"] = {"red": dice.choice(["red", "green", [*LAYERS]]), "green": []}
        for body in level["bodies"]:
            body.get("random", body).update(dice.some(0.7, layer=dice.choice(LAYERS)))
    if dice.chance(0.25):
        add_mission(dice, level)
    return level


def space_level(dice, crowds):
    axes, integrator = dice.choice([2, 3]), dice.choice([*INTEGRATORS, "rk4", "rk4", "gauss"])
    collisions = dice.choice(["merge", "shatter", "shatter", "bounce", "halt", "none"])
    level = {"G": 1, "dimensions": axes, "integrator": integrator, "collisions": collisions}
    level |= {"step": 0.005} if dice.chance(0.2) or integrator == "euler" else {"accuracy": 0.03}
    if collisions == "shatter":
        level["max_fragments"] = 60
    if dice.chance(0.35):
        level["borders"] = {"width": 4, "height": 3.5, **dice.some(0.5, wrap=True)}
    star = {"name": "A", "mass": 1, "radius": 0.15, **dice.some(0.15, pinned=True)}
    if integrator != "kepler":
        if dice.chance(0.15):
            level["c"], star = 10, {"name": "A", "mass": 1, "black_hole": True}
        else:
            level |= {"relativity": True, "c": 30} if dice.chance(0.15) else {}
            star |= dice.some(0.15, j2=0.02, atmosphere={"density": 0.1, "scale_height": 0.2})
        if collisions == "none" or dice.chance(0.15):
            level["softening"] = 0.05
    masses = [0] if integrator == "kepler" else [0, 1e-4, 0.01, 0.2]
    level["bodies"] = [star]
    for k, name in enumerate("BCDEFGHIJ"[: dice.choice([1, 2, 4, 9])]):
        x, y = 0.8 * math.cos(0.69 * k), 0.8 * math.sin(0.69 * k)
        speed = dice.choice([0, 0.5, 1.3, 4])
        velocity = dice.choice([[-speed * y, speed * x, 0.2], dice.vector(speed, 3)])
        body = {"name": name, "mass": dice.choice(masses), "radius": dice.choice([0, 0.03, 0.15])}
        body |= {"position": [x, y, dice.uniform(-0.1, 0.1)][:axes], "velocity": velocity[:axes]}
        level["bodies"].append(body)
    most = 450 if "step" in level and integrator != "gauss" else 45  # or it would take long
    if count := dice.choice([0, 0, 0, 45, *[45, most] * crowds]):  # 45 take steps of their own
        swarm = {"count": count, "within": [1.1, 1.6], "speed": [0.3, 1], "radius": 0.004}
        level["bodies"].append({"random": swarm | {"mass": dice.choice(masses) / count}})
    return level


def earth_level(dice, crowds):
    level = {"mode": "earth", "bounce": dice.choice([0, 0.5, 1]), "friction": dice.choice([0, 0.6])}
    level |= dice.choice([{"fluid_density": 0}, {"fluid_density": 30, "fluid_depth": 1}, {}])
    level |= dice.some(
        0.3,
        borders={"width": 6, "height": 6},
        gravity=0,
        obstacles=[{"ramp": {"from": [-2, 0.8], "to": [0, 0.4]}}, {"peg": {"position": [1, 0.5]}}],
        ground={"profile": [[-2.5, 0.1], [0, 0.2], [2.5, 0.1]]},
        drains={"position": [0, 1], "radius": 0.5},
        emitters={"position": [0, 4], "velocity": [0, -5], "rate": 15, "spread": 0.5, "mass": 1}
        | {"radius": 0.1, **dice.some(0.4, lifetime=0.3)},
    )
    outlines = [{"radius": 0.2}, {"radius": 0.05}, {"shape": {"box": [0.4, 0.2]}}]
    outlines.append({"shape": {"polygon": [[-0.2, -0.2], [0.2, -0.2], [0, 0], [-0.2, 0.2]]}})
    names = "ABCDEFGH"[: dice.choice([2, 4, 8])]
    level["bodies"] = [
        {"name": name, "mass": dice.choice([0.1, 1, 20]), **dice.choice(outlines)}
        | {"position": [0.7 * (k % 4) - 1, 1.3 + 0.7 * (k // 4)]}
        | ({"pinned": True} if dice.chance(0.1) else {"velocity": dice.vector(3)})
        for k, name in enumerate(names)
    ]
    if count := dice.choice([0, 0, 12, 150 * crowds]):
        balls = {"count": count, "box": {"width": 3, "height": 1}, "position": [0, 3.1]}
        level["bodies"].append({"random": balls | {"mass": 0.1, "radius": 0.03, "speed": 4}})
    joints = []
    for first, second in pairwise(names):
        kind = dice.choice(["rod", "rope", "spring", "hinge", "weld"])
        joint = {"from": dice.choice([first, first, [0, 2.5]]), "to": second}
        joint |= {"stiffness": 40} if kind == "spring" else {}
        joint |= dice.some(0.5, motor={"spin": 3, "torque": 5}) if kind == "hinge" else {}
        joints += [{kind: joint | dice.some(0.3, breaks_at=30)}] * dice.chance(0.4)
    return level | ({"joints": joints} if joints else {})


def add_mission(dice, level):
    """Its solution seldom wins, but it launches or steers."""
    goals = [{"enter": {"zone": {"center": [1, 1], "radius": 0.6}}}, {"hit": {"target": "A"}}]
    goals += [{"survive": {"time": 0.7}}, {"land": {"target": "A", "below": 1}}]
    in_space = "mode" not in level
    goals += [{"orbit": {"around": "A", "hold": 0.4}}] * in_space
    level["goals"] = dice.sample(goals, dice.choice([1, 2]))
    if in_space and dice.chance(0.6):
        level["bodies"][1]["thrust"] = 1
        level["solution"] = [{"at": 0.1, "thrust": "prograde", "for": 0.25}]
    else:
        mass = 0 if level.get("integrator") == "kepler" else 0.01
        zone = {"center": [-1.8, 1.2]}
        level["launcher"] = {"zone": zone, "speed": 5, "mass": mass, "radius": 0.05}
        level["solution"] = [{"at": at, "launch": [3, dice.uniform(-3, 0)]} for at in (0, 0.3)]
