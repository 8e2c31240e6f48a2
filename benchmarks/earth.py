"""Time Earth mode beside bare pymunk and Box2D v3: `python benchmarks/earth.py [SCENE ...]`.

The scenes are pit, big-pit, gas and big-gas. It needs the `bench` group, and prints Markdown.

All three start from the same balls, and are timed in CPU time. The peers have only gravity: no
air, no trails, no events, and nothing is read back while the clock runs. Each peer takes more and
more steps in a frame, until it is as good as gravbox: in a pit until its worst overlap is as
small, and in a gas until it keeps the energy to 1%. An overlap is in radii of the smaller ball.
"""

import sys
from collections.abc import Callable, Iterator
from math import pi, sqrt
from time import process_time
from typing import NamedTuple

import numpy as np
import pyb2d3 as box2d
import pymunk
from scipy.spatial import KDTree

from gravbox.game import Simulation

FRAME = 1 / 60
STEPS = 1, 2, 4, 6, 8, 12, 16, 24, 32, 48, 64  # in a frame


class Engine(NamedTuple):
    frame: Callable[[], object]
    state: Callable[[], tuple[np.ndarray, np.ndarray]]
    """Positions and velocities."""


class Result(NamedTuple):
    milliseconds: float
    """The mean for a frame."""
    overlap: float
    energy_error: float
    """Of the energy of motion alone, which is all that a gas without gravity has."""


def pit(copies: int) -> Simulation:
    """The level `ball-pit`, or so many of its heaps side by side in one wider pit."""
    level = Simulation.load("ball-pit")
    if copies == 1:
        return level
    (width, height), bounce = level.world.rules.borders, level.world.rules.bounce
    sim = Simulation(
        mode="earth", bounce=bounce, borders={"width": copies * width, "height": height}
    )
    for shift in width * (np.arange(copies) - (copies - 1) / 2):
        sim.spawn_many(
            mass=level.masses,
            radius=level.bodies.radius,
            position=level.positions + np.array([shift, 0]),
            velocity=level.velocities,
        )
    return sim


def gas(count: int) -> Simulation:
    """Elastic balls at 5 m/s, with a radius of 5 cm, that cover a fifth of their box."""
    side, across = sqrt(5 * count * pi * 0.05**2), int(sqrt(count - 1)) + 1
    rules = {"gravity": 0, "fluid_density": 0, "friction": 0, "bounce": 1}
    sim = Simulation(mode="earth", borders={"width": side, "height": side}, **rules)
    places = (np.column_stack(np.divmod(np.arange(count), across)) + 0.5) * side / across
    turns = np.random.default_rng(0).uniform(0, 2 * pi, count)
    velocity = 5 * np.column_stack([np.cos(turns), np.sin(turns)])
    sim.spawn_many(mass=1, radius=0.05, position=places - (side / 2, 0), velocity=velocity, trail=0)
    return sim


def gravbox(sim: Simulation) -> Engine:
    sim.advance(1e-9)  # which builds its tables, as the peers do before their clocks start
    return Engine(lambda: sim.advance(FRAME), lambda: (sim.bodies.position, sim.bodies.velocity))


def bare_pymunk(sim: Simulation, steps: int) -> Engine:
    """With its default of 10 iterations. It mends overlaps as fast, step for step, as gravbox."""
    rules, space, bodies, shapes = sim.world.rules, pymunk.Space(), [], []
    space.gravity, space.collision_slop = (0, -rules.gravity), 0.005 * sim.bodies.radius.min()
    space.collision_bias = max(0.8 ** (steps / FRAME), 1e-300)
    for (x, y), (wide, tall) in walls(sim):
        shapes.append(
            pymunk.Poly.create_box_bb(
                space.static_body, pymunk.BB(x - wide, y - tall, x + wide, y + tall)
            )
        )
    for mass, radius, position, velocity in balls(sim):
        bodies.append(body := pymunk.Body(mass, 0.4 * mass * radius**2))
        body.position, body.velocity = position, velocity
        shapes.append(pymunk.Circle(body, radius))
    for shape in shapes:  # pymunk multiplies the coefficients of both shapes
        shape.elasticity, shape.friction = sqrt(rules.bounce), sqrt(rules.friction)
    space.add(*bodies, *shapes)
    return Engine(
        lambda: [space.step(FRAME / steps) for _ in range(steps)],
        lambda: (np.array([b.position for b in bodies]), np.array([b.velocity for b in bodies])),
    )


def box2d_v3(sim: Simulation, steps: int) -> Engine:
    """With its usual 4 substeps, on one thread. A shorter step gets stiffer contacts."""
    rules, bodies = sim.world.rules, []
    world = box2d.World(gravity=(0, -rules.gravity))
    world.set_contact_tuning(30 * steps, 10, 3)
    if rules.bounce == 1:
        world.restitution_threshold = 0
    material = box2d.surface_material(friction=rules.friction, restitution=rules.bounce)
    for centre, half in walls(sim):
        wall = world.create_static_body(position=centre)
        wall.create_shape(box2d.shape_def(material=material), box2d.box(*half))
    for mass, radius, position, velocity in balls(sim):
        bodies.append(
            body := world.create_dynamic_body(
                position=tuple(position), linear_velocity=tuple(velocity)
            )
        )
        body.create_shape(box2d.shape_def(material=material), box2d.circle(radius=radius))
        inertia = body.mass_data
        inertia.mass, inertia.rotational_inertia = mass, 0.4 * mass * radius**2
        body.mass_data = inertia
    return Engine(
        lambda: [world.step(FRAME / steps, 4) for _ in range(steps)],
        lambda: (
            np.array([tuple(b.position) for b in bodies]),
            np.array([tuple(b.linear_velocity) for b in bodies]),
        ),
    )


def walls(sim: Simulation) -> list[tuple[tuple[float, float], tuple[float, float]]]:
    """The centre and the half sides of four thick boxes."""
    width, height = sim.world.rules.borders
    flat = [((0, y), (width / 2 + 2, 1)) for y in (-1, height + 1)]
    return flat + [((x, height / 2), (1, height / 2)) for x in (-width / 2 - 1, width / 2 + 1)]


def balls(sim: Simulation) -> Iterator[tuple[float, float, list[float], list[float]]]:
    columns = sim.masses, sim.bodies.radius, sim.positions, sim.velocities
    return zip(*(column.tolist() for column in columns), strict=True)


def worst_overlap(sim: Simulation, position: np.ndarray) -> float:
    """Of two balls, or of a ball and a wall."""
    radius, (width, height) = sim.bodies.radius, sim.world.rules.borders
    i, j = KDTree(position).query_pairs(2 * radius.max(), output_type="ndarray").T
    depth = radius[i] + radius[j] - np.hypot(*(position[i] - position[j]).T)
    beyond = (abs(position - (0, height / 2)) - (width / 2, height / 2)).max(1)
    return max(
        (depth / np.minimum(radius[i], radius[j])).max(initial=0), (1 + beyond / radius).max()
    )


def measure(engine: Engine, sim: Simulation, seconds: float, look_every: int) -> Result:
    def energy() -> float:
        return float(sim.masses @ np.square(engine.state()[1]).sum(1))

    start, spent, overlap, frames = energy(), 0.0, 0.0, round(seconds / FRAME)
    for number in range(frames):
        began = process_time()
        engine.frame()
        spent += process_time() - began
        if number % look_every == 0:
            overlap = max(overlap, worst_overlap(sim, engine.state()[0]))
    return Result(1e3 * spent / frames, overlap, abs(energy() / (start or 1) - 1))


def compare(
    name: str,
    make: Callable[[], Simulation],
    seconds: float,
    is_as_good: Callable[[Result, Result], bool],
) -> tuple[Simulation, Result]:
    """Print a row for gravbox, and one for each try of each peer. Returns gravbox's run."""

    def row(engine: str, result: Result) -> None:
        elastic = sim.world.rules.bounce == 1
        error = f"{result.energy_error:.0e}" if elastic else ""
        print(
            f"| {name} | {engine} | {result.milliseconds:.2f} | {result.overlap:.3f} | {error} "
            f"| {own.milliseconds / result.milliseconds:.2f}× |",
            flush=True,
        )

    sim, look_every = make(), 1 if seconds < 5 else 20
    row("gravbox", own := measure(gravbox(sim), sim, seconds, look_every))
    for label, peer in (("pymunk", bare_pymunk), ("Box2D", box2d_v3)):
        for steps in STEPS:
            result = measure(peer(make(), steps), sim, seconds, look_every)
            row(f"{label}, {steps} steps a frame", result)
            if is_as_good(result, own) or result.milliseconds > 10 * own.milliseconds:
                break
    return sim, own


def compare_pit(copies: int) -> None:
    name = f"{1000 * copies:,} balls"
    sim, pouring = compare(
        f"{name}, pouring", lambda: pit(copies), 3, lambda peer, own: peer.overlap <= own.overlap
    )
    sim.advance_to(15)
    settled = measure(gravbox(sim), sim, 1, 10)
    print(
        f"| {name}, settled | gravbox | {settled.milliseconds:.2f} | {settled.overlap:.3f} | "
        f"| {settled.milliseconds / pouring.milliseconds:.1%} of pouring |",
        flush=True,
    )


def compare_gas(count: int) -> None:
    compare(f"gas of {count:,}", lambda: gas(count), 20, lambda peer, _: peer.energy_error <= 0.01)


SCENES = {
    "pit": lambda: compare_pit(1),
    "big-pit": lambda: compare_pit(10),
    "gas": lambda: compare_gas(2000),
    "big-gas": lambda: compare_gas(20_000),
}

if __name__ == "__main__":
    gas(10).advance(1)  # so that no compiling is timed
    print("| scene | engine | ms a frame | worst overlap | energy error | gravbox's time over it |")
    print("|---" * 6 + "|")
    for scene in sys.argv[1:] or SCENES:
        SCENES[scene]()
